# Madang on one machine. docs/running.md lists the variables, and shows how to bring your own game.
name: madang

x-settings: &settings
  MADANG_DATABASE: host=postgres user=madang dbname=madang passfile=/run/database/pgpass
  MADANG_REDIS: redis://redis:6379
  MADANG_ROOM_ADDRESS: room:7400
  MADANG_QUEST_ADDRESS: quest:7401
  MADANG_INVENTORY_ADDRESS: inventory:7402

x-madang: &madang
  image: ${MADANG_IMAGE:-madang:local}
  pull_policy: never
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment: *settings

x-service: &service
  <<: *madang
  restart: unless-stopped
  volumes:
    - database-password:/run/database:ro
    - keys:/var/lib/madang/keys:ro

x-health: &health
  interval: 3s
  timeout: 10s
  retries: 5
  start_period: 2m

services:
  postgres:
    image: ${POSTGRES_IMAGE:-postgres:15-bookworm}
    restart: unless-stopped
    # The first start makes a random password, and a copy in libpq's format for Madang's user.
    entrypoint:
      - sh
      - -ec
      - |
        if [ ! -s /run/database/password ]; then (
          cd /run/database
          umask 077
          od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >draft
          echo "*:*:*:madang:$$(cat draft)" >pgpass
          chown 10001 pgpass
          sync draft pgpass
          mv draft password
        ) fi
        exec docker-entrypoint.sh postgres
    environment:
      POSTGRES_USER: madang
      POSTGRES_DB: madang
      POSTGRES_PASSWORD_FILE: /run/database/password
    shm_size: 256m
    volumes:
      - database:/var/lib/postgresql/data
      - database-password:/run/database
    healthcheck:
      <<: *health
      # By TCP, which stays closed while the first start is still making the database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, madang]

  redis:
    image: ${REDIS_IMAGE:-redis:7.0-bookworm}
    restart: unless-stopped
    # It holds only hints, so it saves nothing. Its port is not published.
    command: [redis-server, --save, "", --appendonly, "no", --protected-mode, "no"]
    tmpfs: [/data]
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, ping]

  # Applies the migrations and makes the signing key. It also builds the image that the services use.
  init:
    <<: *madang
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args:
        DEBIAN_IMAGE: ${DEBIAN_IMAGE:-debian:12-slim}
    command: [init]
    volumes:
      - database-password:/run/database:ro
      - keys:/var/lib/madang/keys
    depends_on:
      postgres: { condition: service_healthy }

  inventory:
    <<: *service
    command: [serve, inventory]
    ports: ["${MADANG_BIND:-127.0.0.1}:${MADANG_INVENTORY_PORT:-7402}:7402"]
    healthcheck:
      <<: *health
      test: [CMD, madang, health, inventory]
    depends_on:
      init: { condition: service_completed_successfully }
      redis: { condition: service_healthy }

  quest:
    <<: *service
    command: [serve, quest]
    ports: ["${MADANG_BIND:-127.0.0.1}:${MADANG_QUEST_PORT:-7401}:7401"]
    healthcheck:
      <<: *health
      test: [CMD, madang, health, quest]
    depends_on:
      inventory: { condition: service_healthy }

  room:
    <<: *service
    command: [serve, room]
    environment:
      <<: *settings
      # Here the HTTP port is published no further than the quest and inventory ports are.
      MADANG_GATEWAY: ${MADANG_GATEWAY:-all}
      MADANG_ORIGINS: ${MADANG_ORIGINS:-}
      # JoinRoom tells clients where to connect.
      MADANG_PUBLIC_ADDRESS: ${MADANG_PUBLIC_HOST:-127.0.0.1}:${MADANG_ROOM_PORT:-7400}
      MADANG_PUBLIC_URL: ws://${MADANG_PUBLIC_HOST:-127.0.0.1}:${MADANG_HTTP_PORT:-7403}/play
    ports:
      - "${MADANG_BIND:-127.0.0.1}:${MADANG_ROOM_PORT:-7400}:7400"
      - "${MADANG_BIND:-127.0.0.1}:${MADANG_HTTP_PORT:-7403}:7403"
    healthcheck:
      <<: *health
      test: [CMD, madang, health, room]
    depends_on:
      quest: { condition: service_healthy }

volumes:
  database:
  database-password:
  keys:
