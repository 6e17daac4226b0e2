name: pagekin

x-pagekin: &pagekin
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  # Long enough for a worker to finish the pages that it holds.
  stop_grace_period: 90s
  depends_on:
    postgres:
      condition: service_healthy

x-database: &database
  DATABASE_URL: postgres://pagekin:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/pagekin
  # Encrypts the cookies and passwords of sites. Every container needs the same one.
  PAGEKIN_SECRET_KEY: ${PAGEKIN_SECRET_KEY:-}

services:
  postgres:
    image: postgres:15
    command: postgres -c max_connections=300
    restart: unless-stopped
    environment:
      POSTGRES_USER: pagekin
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username pagekin
      interval: 5s

  web:
    <<: *pagekin
    ports:
      - '3000:3000'
    environment:
      <<: *database
      # These create the owner at the first start, and are ignored after it.
      PAGEKIN_OWNER_EMAIL: ${PAGEKIN_OWNER_EMAIL:-}
      PAGEKIN_OWNER_PASSWORD: ${PAGEKIN_OWNER_PASSWORD:-}
      PAGEKIN_PUBLIC_URL: ${PAGEKIN_PUBLIC_URL:-}
      PAGEKIN_TRUSTED_PROXIES: ${PAGEKIN_TRUSTED_PROXIES:-}
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - fetch('http://localhost:3000/api/v1/health').then((response) => process.exit(Number(!response.ok)))
      interval: 30s

  worker:
    <<: *pagekin
    command: worker
    environment: *database

volumes:
  postgres:
