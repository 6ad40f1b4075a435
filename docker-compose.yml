# Needs Compose 2.23.1 or newer.
# deploy/make-env && docker compose up --build --wait
# Any service but postgres, rabbitmq, migrate and nginx can be scaled: --scale scoring-worker=3
name: rtff

x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: "2"}

x-container: &container
  image: ${COMPOSE_PROJECT_NAME}:local
  pull_policy: never
  init: true
  read_only: true
  tmpfs: ["/tmp:mode=1777"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: *logging

x-process: &process
  <<: *container
  restart: unless-stopped
  depends_on:
    migrate: {condition: service_completed_successfully}
    rabbitmq: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -ISc, "import http.client as h; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/readyz'); assert c.getresponse().status == 200"]
    interval: 5s
    timeout: 5s
    start_period: 2m

# A setting with no value here is passed on if .env or the shell has it. See docs/settings.md.
x-settings: &settings
  RTFF_AMQP_URL: amqp://rtff:${RABBITMQ_PASSWORD:?run deploy/make-env}@rabbitmq/%2F
  RTFF_SIGNING_KEY: ${RTFF_SIGNING_KEY:?run deploy/make-env}
  RTFF_OPERATOR_TOKEN: ${RTFF_OPERATOR_TOKEN:?run deploy/make-env}
  RTFF_OTHER_SIGNING_KEYS:
  RTFF_AMQP_PREFIX:
  RTFF_CORS_ORIGINS:
  RTFF_LOG_LEVEL:
  RTFF_POOL_SIZE:
  RTFF_PUBLIC_URL:
  RTFF_QUEUE_TYPE:
  RTFF_RATE_LIMITS:
  RTFF_RETENTION_DAYS:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_HEADERS:

x-lobby: &lobby
  <<: *process
  environment:
    <<: *settings
    RTFF_DATABASE_URL: postgresql://rtff_lobby:${RTFF_LOBBY_DATABASE_PASSWORD:?run deploy/make-env}@postgres/rtff
    RTFF_PUSH_SERVICES:
    RTFF_PUSH_CONTACT:

x-draft: &draft
  <<: *process
  environment:
    <<: *settings
    RTFF_DATABASE_URL: postgresql://rtff_draft:${RTFF_DRAFT_DATABASE_PASSWORD:?run deploy/make-env}@postgres/rtff

x-scoring: &scoring
  <<: *process
  environment:
    <<: *settings
    RTFF_DATABASE_URL: postgresql://rtff_scoring:${RTFF_SCORING_DATABASE_PASSWORD:?run deploy/make-env}@postgres/rtff
    RTFF_DECKS:
    RTFF_GAMES_CACHED:
    RTFF_MATCH_FOLDS:
    RTFF_FEED_SILENCE_SECONDS:

x-feed: &feed
  <<: *process
  environment:
    <<: *settings
    RTFF_DATABASE_URL: postgresql://rtff_feed:${RTFF_FEED_DATABASE_PASSWORD:?run deploy/make-env}@postgres/rtff
    RTFF_SIMULATED_SPEED:
    RTFF_API_FOOTBALL_KEY:
    RTFF_API_FOOTBALL_LEAGUES:
    RTFF_API_FOOTBALL_POLL_SECONDS:
    RTFF_API_FOOTBALL_DELAY_SECONDS:
    RTFF_API_FOOTBALL_URL:
    RTFF_SPORTMONKS_KEY:
    RTFF_SPORTMONKS_LEAGUES:
    RTFF_SPORTMONKS_POLL_SECONDS:
    RTFF_SPORTMONKS_DELAY_SECONDS:
    RTFF_SPORTMONKS_URL:
    RTFF_FINAL_WAIT_SECONDS:
    RTFF_PROVIDER_TIMEOUT_SECONDS:

services:
  postgres:
    image: postgres:17.6
    restart: unless-stopped
    logging: *logging
    shm_size: 256m
    stop_grace_period: 30s
    environment:
      POSTGRES_USER: rtff
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-env}
    volumes:
      - postgres:/var/lib/postgresql/data
    configs:
      - {source: postgres-settings, target: /docker-entrypoint-initdb.d/settings.sql}
    healthcheck:
      # Over TCP, because the server that sets the database up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rtff]
      interval: 3s
      start_period: 2m

  rabbitmq:
    image: rabbitmq:4.1.4
    # Its files are kept under its host name.
    hostname: rabbitmq
    restart: unless-stopped
    logging: *logging
    stop_grace_period: 30s
    environment:
      RABBITMQ_DEFAULT_USER: rtff
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?run deploy/make-env}
    volumes:
      - rabbitmq:/var/lib/rabbitmq
    healthcheck:
      # The port opens last. Its own diagnostics would boot a second Erlang for every check.
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/5672"]
      interval: 3s
      start_period: 2m

  # Also runs `rtff backup` and `rtff restore`: no other container has the administrator's password.
  migrate:
    <<: *container
    build: .
    command: [rtff, migrate]
    depends_on:
      postgres: {condition: service_healthy}
      rabbitmq: {condition: service_healthy}
    environment:
      <<: *settings
      RTFF_DATABASE_URL: postgresql://rtff:${POSTGRES_PASSWORD:?run deploy/make-env}@postgres/rtff
      RTFF_LOBBY_DATABASE_PASSWORD: ${RTFF_LOBBY_DATABASE_PASSWORD:?run deploy/make-env}
      RTFF_DRAFT_DATABASE_PASSWORD: ${RTFF_DRAFT_DATABASE_PASSWORD:?run deploy/make-env}
      RTFF_SCORING_DATABASE_PASSWORD: ${RTFF_SCORING_DATABASE_PASSWORD:?run deploy/make-env}
      RTFF_FEED_DATABASE_PASSWORD: ${RTFF_FEED_DATABASE_PASSWORD:?run deploy/make-env}

  lobby-api: {<<: *lobby, command: [rtff, serve, lobby-api]}
  lobby-streams: {<<: *lobby, command: [rtff, serve, lobby-streams]}
  lobby-worker: {<<: *lobby, command: [rtff, serve, lobby-worker]}
  draft-api: {<<: *draft, command: [rtff, serve, draft-api]}
  draft-streams: {<<: *draft, command: [rtff, serve, draft-streams]}
  draft-worker: {<<: *draft, command: [rtff, serve, draft-worker]}
  scoring-api: {<<: *scoring, command: [rtff, serve, scoring-api]}
  scoring-streams: {<<: *scoring, command: [rtff, serve, scoring-streams]}
  scoring-worker: {<<: *scoring, command: [rtff, serve, scoring-worker]}
  feed-api: {<<: *feed, command: [rtff, serve, feed-api]}
  feed-streams: {<<: *feed, command: [rtff, serve, feed-streams]}
  feed-worker: {<<: *feed, command: [rtff, serve, feed-worker]}

  nginx:
    <<: *container
    command: [rtff, serve, nginx]
    restart: unless-stopped
    ports:
      - ${RTFF_HOST:-127.0.0.1}:${RTFF_PORT:-8080}:8000
    environment:
      RTFF_NGINX_WORKERS:
      RTFF_PUBLIC_URL:
      RTFF_TRUSTED_PROXIES:
      RTFF_WELL_KNOWN:
    depends_on:
      migrate: {condition: service_completed_successfully}
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/8001"]
      interval: 3s
      start_period: 3m

configs:
  postgres-settings:
    content: |
      ALTER SYSTEM SET max_connections = 500;
      ALTER SYSTEM SET shared_buffers = '256MB';

volumes:
  postgres:
  rabbitmq:
