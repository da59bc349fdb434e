# docs/operating.md says how to run this, and how to put TLS in front of it.
services:
  app:
    build: .
    command: ["starledger", "serve"]
    environment:
      STARLEDGER_DATABASE: postgresql://starledger@postgres:5432/starledger
      STARLEDGER_REDIS: redis://redis:6379
      STARLEDGER_WORKERS: ${STARLEDGER_WORKERS:-2}
      STARLEDGER_OPERATOR_KEY: ${STARLEDGER_OPERATOR_KEY:?Set STARLEDGER_OPERATOR_KEY in .env}
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      # The port is published on loopback alone, so what comes over Docker's network is the proxy.
      FORWARDED_ALLOW_IPS: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 5s
      start_period: 20s
    stop_grace_period: 20s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: starledger
      POSTGRES_DB: starledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--port=5432", "--username=starledger"]
      interval: 5s
      timeout: 5s
    restart: unless-stopped

  redis:
    image: redis:7
    command: ["redis-server", "--port", "6379", "--save", "", "--maxmemory", "64mb"]
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD", "redis-cli", "-p", "6379", "ping"]
      interval: 5s
      timeout: 5s
    restart: unless-stopped

volumes:
  postgres:
  redis:
