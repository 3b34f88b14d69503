# Tokentab with Postgres and Valkey. The first start prints its keys, once, to the log:
#
#   POSTGRES_PASSWORD=… docker compose -f infra/compose.yaml up -d
#   POSTGRES_PASSWORD=… docker compose -f infra/compose.yaml logs tokentab
#
# The password goes into a URL, so use letters and digits. For `npm start` beside the two servers alone, add
# `postgres valkey` to the first command.
name: tokentab

services:
  tokentab:
    build: { context: .., dockerfile: infra/Dockerfile }
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      DATABASE_URL: postgres://tokentab:${POSTGRES_PASSWORD}@postgres/tokentab
      REDIS_URL: redis://valkey
      PUBLIC_URL: ${PUBLIC_URL:-http://127.0.0.1:4318}
      # The first organisation takes this time zone.
      TZ: ${TZ:-UTC}
      # Passed on where they are set.
      TRUSTED_PROXIES: ${TRUSTED_PROXIES:-}
      METRICS_TOKEN: ${METRICS_TOKEN:-}
      OIDC_ISSUER: ${OIDC_ISSUER:-}
      OIDC_CLIENT_ID: ${OIDC_CLIENT_ID:-}
      OIDC_CLIENT_SECRET: ${OIDC_CLIENT_SECRET:-}
    # On loopback, for a proxy that adds TLS.
    ports: ['127.0.0.1:4317:4317', '127.0.0.1:4318:4318']
    volumes: ['secrets:/data']
    depends_on:
      postgres: { condition: service_healthy }
      valkey: { condition: service_healthy }

  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: tokentab
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    ports: ['127.0.0.1:5432:5432']
    volumes: ['postgres:/var/lib/postgresql']
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tokentab]
      interval: 2s

  # It holds only wake-ups, so it needs no disk. BullMQ requires that keys are never evicted.
  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, '', --maxmemory-policy, noeviction]
    ports: ['127.0.0.1:6379:6379']
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s

volumes:
  postgres:
  secrets:
