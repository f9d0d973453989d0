# What docker-compose.yml and production/compose.yaml both extend. It is not run by itself.

x-container: &container
  restart: unless-stopped
  # Unlike the default driver, this one rotates its files.
  logging: { driver: local }

x-health: &health
  interval: 3s
  timeout: 10s
  retries: 5
  start_period: 2m

x-madang: &madang
  <<: *container
  image: ${MADANG_IMAGE:-madang:local}
  pull_policy: never
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Looking up PostgreSQL's or Redis's name has no other timeout.
  dns_opt: ["timeout:1"]
  environment:
    MADANG_DATABASE: host=postgres user=madang dbname=madang passfile=/run/database/pgpass
    MADANG_ROOM_ADDRESS: room:7400
    MADANG_QUEST_ADDRESS: quest:7401
    MADANG_INVENTORY_ADDRESS: inventory:7402

x-service: &service
  <<: *madang
  entrypoint:
    - sh
    - -ec
    - MADANG_REDIS=redis://:$$(cat /run/redis-password/password)@redis:6379 exec madang "$$@"
    - madang
  volumes:
    - database-password:/run/database:ro
    - redis-password:/run/redis-password:ro
    - keys:/var/lib/madang/keys:ro
  depends_on:
    init: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  stop_grace_period: 30s

services:
  postgres:
    <<: *container
    image: ${POSTGRES_IMAGE:-postgres:15-bookworm}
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
    stop_grace_period: 1m
    volumes:
      - database:/var/lib/postgresql/data
      - database-password:/run/database
    healthcheck:
      <<: *health
      # By TCP, which stays closed while the first start is still making the database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, madang]

  redis:
    <<: *container
    image: ${REDIS_IMAGE:-redis:7.2-bookworm}
    # It holds only hints, so it saves nothing. The password stays off the command line.
    entrypoint:
      - sh
      - -ec
      - |
        if [ ! -s /run/redis-password/password ]; then (
          cd /run/redis-password
          umask 077
          od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >draft
          chown 10001 draft
          mv draft password
        ) fi
        exec docker-entrypoint.sh redis-server - <<END
        save ""
        requirepass $$(cat /run/redis-password/password)
        END
    tmpfs: [/data]
    volumes: ["redis-password:/run/redis-password"]
    healthcheck:
      <<: *health
      test: REDISCLI_AUTH=$$(cat /run/redis-password/password) redis-cli ping | grep PONG

  # Applies the migrations and makes the signing key. It also builds the image that the services use.
  init:
    <<: *madang
    restart: "no"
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
    healthcheck:
      <<: *health
      test: [CMD, madang, health, inventory]

  quest:
    <<: *service
    command: [serve, quest]
    healthcheck:
      <<: *health
      test: [CMD, madang, health, quest]

  room:
    <<: *service
    command: [serve, room]
    # Rounds in play get 150 s to end. The rest is for storing and paying their results.
    stop_grace_period: 3m
    healthcheck:
      <<: *health
      test: [CMD, madang, health, room]
