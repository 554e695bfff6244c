# docs/hosting.md says how to run this.
services:
  web:
    build: .
    environment:
      DATABASE_URL: postgres://swapsite@postgres/swapsite
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random secret}
      SWAPSITE_URL: ${SWAPSITE_URL:?Set SWAPSITE_URL to the address that players will open}
    ports:
      - "8000:8000"
    volumes:
      - site:/data
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: swapsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random secret}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, swapsite]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  site:
  postgres:
