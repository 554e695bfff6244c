# docs/hosting.md says how to run this.
x-lasting: &lasting
  restart: unless-stopped
  logging:
    driver: local # Unlike the default, it rotates.

x-web: &web
  build: .
  environment:
    DATABASE_URL: postgres://swapsite@postgres/swapsite
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random secret}
    REDIS_URL: redis://valkey:6379
    SWAPSITE_URL: ${SWAPSITE_URL:?Set SWAPSITE_URL to the address that players will open}
    SWAPSITE_SECRET_KEY: ${SWAPSITE_SECRET_KEY:?Set SWAPSITE_SECRET_KEY to 50 random characters or more}
    SWAPSITE_PROXIES: "1"
    SWAPSITE_EMAIL_URL: ${SWAPSITE_EMAIL_URL:-}
    SWAPSITE_EMAIL_FROM: ${SWAPSITE_EMAIL_FROM:-}
    SWAPSITE_LOG_LEVEL: ${SWAPSITE_LOG_LEVEL:-}
    SWAPSITE_PUSH_ORIGINS: ${SWAPSITE_PUSH_ORIGINS:-}
    SWAPSITE_METRICS_TOKEN: ${SWAPSITE_METRICS_TOKEN:-}
  depends_on:
    postgres:
      condition: service_healthy
    valkey:
      condition: service_healthy
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    start_period: 2m
  init: true
  <<: *lasting

services:
  caddy:
    image: caddy:2
    # Caddy would take a slash at the address's end for a path.
    command: [sh, -c, 'SWAPSITE_URL="$${SWAPSITE_URL%/}" exec caddy run --config /etc/caddy/Caddyfile']
    environment:
      SWAPSITE_URL: ${SWAPSITE_URL}
      UPSTREAMS: web1:8000 web2:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - web1
      - web2
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:2019/config/"]
    <<: *lasting

  web1:
    <<: *web
    volumes:
      - web1:/data
      - backups:/data/backups

  web2:
    <<: *web
    volumes:
      - web2:/data
      - backups:/data/backups

  postgres:
    image: postgres:17
    # A failed statement's values may be hidden cards.
    command: [postgres, -c, log_parameter_max_length=0, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: swapsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, swapsite]
      interval: 2s
      retries: 30
    <<: *lasting

  valkey:
    image: valkey/valkey:9
    command: [valkey-server, --save, ""] # It carries only invalidations, so it keeps nothing.
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s
    <<: *lasting

networks:
  default:
    enable_ipv6: true # Otherwise every IPv6 visitor comes from Docker's own address, and shares one rate limit.

volumes:
  backups:
  certificates:
  postgres:
  web1:
  web2:
