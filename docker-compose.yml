# citewell with PostgreSQL, Qdrant and a TLS proxy. docs/operating.md shows how to fill in .env.
name: citewell

x-citewell: &citewell
  build:
    context: .
    args:
      MODELS: ${MODELS:-downloaded}
  environment:
    CITEWELL_DATABASE_URL: postgresql://citewell:${POSTGRES_PASSWORD:?Set it in .env}@postgres/citewell
    CITEWELL_QDRANT_URL: http://qdrant:6333
    CITEWELL_QDRANT_API_KEY: ${QDRANT_API_KEY:?Set it in .env}
    CITEWELL_PUBLIC_URL: https://${DOMAIN:?Set it in .env}
  env_file:
    - path: .env # Any other CITEWELL_ setting.
      required: false
  volumes:
    - models:/models
    - ${DOCUMENTS:?Set it in .env}:/documents
  networks: [front, stores]
  depends_on:
    postgres: { condition: service_healthy }
    qdrant: { condition: service_healthy }
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 45s
  restart: unless-stopped

services:
  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?Set it in .env}
      TLS: ${TLS:-internal}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      citewell: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 15s
    restart: unless-stopped

  citewell:
    <<: *citewell

  sync:
    <<: *citewell
    command: [ingest, /documents, --watch]
    healthcheck:
      disable: true # It serves nothing. The alert SyncStale tells when it has stopped.

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: citewell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [stores]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=citewell]
      interval: 5s
      retries: 12
    restart: unless-stopped

  qdrant:
    image: qdrant/qdrant:v1.20.3
    environment:
      QDRANT__SERVICE__API_KEY: ${QDRANT_API_KEY:?Set it in .env}
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes:
      - qdrant:/qdrant/storage
    networks: [stores]
    healthcheck:
      test: [CMD, bash, -c, ":> /dev/tcp/127.0.0.1/6333"] # The image has no HTTP client.
      interval: 5s
      retries: 12
    restart: unless-stopped

networks:
  front:
  stores:
    internal: true

volumes:
  certificates:
  models:
  postgres:
  qdrant:
