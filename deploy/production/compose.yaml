# Madang for the public: two of each service, behind Caddy. Only Caddy's ports are published beyond
# loopback. docs/operations.md lists the variables, which go in .env beside this file.
name: madang-production

x-game:
  volumes: &game
    - type: bind
      source: ${MADANG_GAME:?set it to your content folder}
      target: /game
      read_only: true
      bind: { create_host_path: false }
  environment: &settings
    MADANG_CONTENT: /game
    MADANG_METRICS_PORT: 7404

# Replicas have names of their own, so that they can be replaced one at a time. Callers use the
# name that they share.
x-inventory: &inventory
  extends: { file: ../common.yml, service: inventory }
  volumes: *game
  environment: *settings
  networks: { default: { aliases: [inventory] } }

x-quest: &quest
  extends: { file: ../common.yml, service: quest }
  volumes: *game
  environment: *settings
  networks: { default: { aliases: [quest] } }
  depends_on:
    inventory-1: { condition: service_healthy }
    inventory-2: { condition: service_healthy }

x-room: &room
  extends: { file: ../common.yml, service: room }
  volumes: *game
  environment: &room-settings
    <<: *settings
    # For the console, on loopback. What comes through Caddy is treated as under `players`.
    MADANG_GATEWAY: all
    MADANG_ORIGINS: ${MADANG_ORIGINS:-}
  networks: { default: { aliases: [room] } }
  depends_on:
    quest-1: { condition: service_healthy }
    quest-2: { condition: service_healthy }
    # So that Caddy is stopped only after the rounds in play have ended.
    caddy: { condition: service_started }

services:
  postgres:
    extends: { file: ../common.yml, service: postgres }

  redis:
    extends: { file: ../common.yml, service: redis }

  init:
    extends: { file: ../common.yml, service: init }

  inventory-1:
    <<: *inventory
    ports:
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}02:7402
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}06:7404

  inventory-2:
    <<: *inventory
    ports:
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}12:7402
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}16:7404

  quest-1:
    <<: *quest
    ports:
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}01:7401
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}05:7404

  quest-2:
    <<: *quest
    ports:
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}11:7401
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}15:7404

  room-1:
    <<: *room
    environment:
      <<: *room-settings
      MADANG_PUBLIC_ADDRESS: room-1.${MADANG_DOMAIN}:${MADANG_HTTPS_PORT:-443}
      MADANG_PUBLIC_URL: wss://room-1.${MADANG_DOMAIN}:${MADANG_HTTPS_PORT:-443}/play
    ports:
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}00:7400
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}03:7403
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}04:7404

  room-2:
    <<: *room
    environment:
      <<: *room-settings
      MADANG_PUBLIC_ADDRESS: room-2.${MADANG_DOMAIN}:${MADANG_HTTPS_PORT:-443}
      MADANG_PUBLIC_URL: wss://room-2.${MADANG_DOMAIN}:${MADANG_HTTPS_PORT:-443}/play
    ports:
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}10:7400
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}13:7403
      - 127.0.0.1:${MADANG_PORT_PREFIX:-74}14:7404

  caddy:
    image: ${CADDY_IMAGE:-caddy:2.11}
    restart: unless-stopped
    logging: { driver: local }
    read_only: true
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    environment:
      DOMAIN: ${MADANG_DOMAIN:?set it to the name that players use}
    ports:
      - ${MADANG_DOOR_BIND:-0.0.0.0}:${MADANG_HTTPS_PORT:-443}:443
      - ${MADANG_DOOR_BIND:-0.0.0.0}:${MADANG_REDIRECT_PORT:-80}:80
    volumes:
      - ../caddy:/etc/caddy:ro
      - certificates:/data
    tmpfs: [/config]

volumes:
  certificates:
  database:
  database-password:
  redis-password:
  keys:
