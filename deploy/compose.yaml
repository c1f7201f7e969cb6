# Untested: no Docker engine was available. docs/deployment.md explains how to use it.
name: foodsite

x-foodsite: &foodsite
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  init: true
  environment:
    FOODSITE_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
    FOODSITE_SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in deploy/.env}
    FOODSITE_PROXY: "*" # only the containers here can reach port 8000
    FOODSITE_EMAIL_URL: ${EMAIL_URL:-}
    DATABASE_URL: postgres://foodsite:${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in deploy/.env}@database/foodsite
    REDIS_URL: redis://redis:6379/0
  depends_on:
    database: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *foodsite
    volumes: [storage:/storage, home:/data]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:8000/healthz')"]
      start_period: 5m

  worker:
    <<: *foodsite
    command: [worker]
    volumes: [storage:/storage]
    deploy: { replicas: 2 }

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${DOMAIN}", --to, "web:8000"]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: foodsite
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, foodsite]
      interval: 3s
      retries: 20

  # Jobs live in the database, so Redis has nothing worth saving.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  home:
  storage:
  database:
  certificates:
