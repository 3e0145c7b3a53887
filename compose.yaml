# The whole production stack. Settings go in a .env file beside this one: see docs/settings.md.
name: burncard

x-burncard: &burncard
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://burncard:${POSTGRES_PASSWORD}@postgres:5432/burncard
    REDIS_URL: redis://redis:6379/0
    BURNCARD_SITE_URL: ${BURNCARD_SITE_URL:?Put the site's address in .env, as BURNCARD_SITE_URL=https://play.example.com}
  volumes:
    - data:/data
  depends_on:
    prepare: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  prepare:
    <<: *burncard
    command: burncard prepare
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *burncard
    command: burncard serve --host 0.0.0.0 --no-prepare
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      start_period: 30s

  worker:
    <<: *burncard
    command: celery --app=config.celery --quiet worker --concurrency=3 --without-gossip --without-mingle --without-heartbeat

  beat:
    <<: *burncard
    command: celery --app=config.celery --quiet beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: burncard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=burncard]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
