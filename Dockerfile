# One image for every process, nginx included. docker-compose.yml says which one a container runs.
FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
# Rattler fetches the servers for `rtff up`, which has no place in a container.
RUN python -m venv /opt/rtff \
    && /opt/rtff/bin/pip install --no-cache-dir --constraint requirements.lock '.[tracing]' \
    && /opt/rtff/bin/pip uninstall --yes py-rattler pip

FROM python:3.12-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends nginx \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --home-dir /tmp rtff
COPY --from=build /opt/rtff /opt/rtff
ENV PATH=/opt/rtff/bin:$PATH PYTHONUNBUFFERED=1 RTFF_LISTEN=0.0.0.0:8000 RTFF_PROGRAMS=machine
USER 10001
WORKDIR /tmp
CMD ["rtff", "--help"]
