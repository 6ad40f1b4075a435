# Needs only Python 3.11+ and make. ARGS goes to the command: make run ARGS="--host 0.0.0.0"
VENV ?= .venv
BIN = $(VENV)/bin
NEW_ENOUGH = import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11 python3.14 python; do \
	$$p -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$p && break; done)
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock
BIOME = npx --yes @biomejs/biome@2.6.11
TRIAL_IMAGES = postgres:17.6 rabbitmq:4.1.4
# Without bytecode on disk, each of a stack's processes would compile the checkout anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run demo test lint lint-web format bench faults lock \
	compose-check monitoring-check browsers-check upgrade-check kotlin-check kubernetes-images kubernetes-check

help:
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/make \1: \2/p' Makefile

run: $(VENV)/.run ## run the whole stack until Ctrl-C
	@exec $(BIN)/rtff up $(ARGS)

demo: $(VENV)/.run ## watch bots play a game
	@exec $(BIN)/rtff demo $(ARGS)

test: $(VENV)/.dev ## run the tests, on real PostgreSQL, RabbitMQ and Chromium
	@# Fetched here, Chromium counts against no test's time limit. Without it, only its own tests fail.
	-@$(BIN)/python -m tests.web.browser
	$(BIN)/pytest $(ARGS)

lint: $(VENV)/.dev ## check style, types and the boundaries between packages
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: ## check JavaScript's style and the web client's types (needs Node with npm)
	$(BIOME) ci --error-on-warnings
	npx --yes --package typescript@5.9.3 tsc --noEmit --project web/jsconfig.json

format: $(VENV)/.dev ## put style right
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	if command -v npx >/dev/null; then $(BIOME) check --write; fi

bench: $(VENV)/.dev ## run the benchmarks
	$(BIN)/python -m benchmarks $(ARGS)

faults: $(VENV)/.dev ## play many games while killing, freezing and restarting everything
	$(BIN)/python -m tests.faults $(ARGS)

compose-check: $(VENV)/.dev ## play a game on Docker Compose, scaled, with containers killed
	$(BIN)/python -m tests.cli.compose_game

monitoring-check: $(VENV)/.dev ## test the alerts with promtool, and the dashboard's queries on Prometheus
	$(BIN)/pytest tests/cli/check_prometheus.py

browsers-check: $(VENV)/.dev ## play a game of each kind in WebKit and in Firefox
	@$(INSTALL) selenium
	$(BIN)/python -m tests.browsers $(ARGS)

kubernetes-images: ## build the image, and save it with the trial servers' as images.tar
	docker build --quiet --tag rtff:local .
	for image in $(TRIAL_IMAGES); do docker image inspect $$image >/dev/null 2>&1 || docker pull $$image; done
	docker save --output images.tar rtff:local $(TRIAL_IMAGES)

kubernetes-check: $(VENV)/.dev ## play on the cluster that KUBECONFIG names, while it scales, loses pods and upgrades
	$(BIN)/python -m tests.cli.kubernetes_game

upgrade-check: $(VENV)/.dev ## run the last release on a data folder, then play on from it with this code
	$(BIN)/python -m tests.releases.upgrade $(ARGS)

kotlin-check: $(VENV)/.dev ## generate Kotlin models, and read every route's traffic with them
	$(BIN)/pytest tests/clients/check_kotlin.py $(ARGS)

lock: $(BIN)/pip ## rewrite requirements.lock (ARGS=--upgrade takes the newest versions)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --extra browsers --universal --python-version 3.11 --system-certs \
		--no-annotate --custom-compile-command "make lock" --quiet --output-file requirements.lock $(ARGS)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "RTFF needs Python 3.11 or newer. Name yours: make PYTHON=/path/to/python"; exit 1; }
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing RTFF and its libraries into $(VENV) ..." >&2
	@$(INSTALL) --editable . >&2
	@touch $@

$(VENV)/.dev: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing RTFF, its libraries and the development tools into $(VENV) ..." >&2
	@$(INSTALL) --editable '.[dev]' >&2
	@touch $@ $(VENV)/.run
