# Madang on one machine, for development. docs/running.md lists the variables, and shows how to
# bring your own game.
name: madang

services:
  postgres:
    extends: { file: common.yml, service: postgres }

  redis:
    extends: { file: common.yml, service: redis }

  init:
    extends: { file: common.yml, service: init }

  inventory:
    extends: { file: common.yml, service: inventory }
    ports: ["${MADANG_BIND:-127.0.0.1}:${MADANG_INVENTORY_PORT:-7402}:7402"]

  quest:
    extends: { file: common.yml, service: quest }
    ports: ["${MADANG_BIND:-127.0.0.1}:${MADANG_QUEST_PORT:-7401}:7401"]
    depends_on:
      inventory: { condition: service_healthy }

  room:
    extends: { file: common.yml, service: room }
    environment:
      # Here the HTTP port is published no further than the quest and inventory ports are.
      MADANG_GATEWAY: ${MADANG_GATEWAY:-all}
      MADANG_ORIGINS: ${MADANG_ORIGINS:-}
      # With no other node to move to, stopping does not wait for rounds to end.
      MADANG_DRAIN_SECONDS: 0
      # JoinRoom tells clients where to connect.
      MADANG_PUBLIC_ADDRESS: ${MADANG_PUBLIC_HOST:-127.0.0.1}:${MADANG_ROOM_PORT:-7400}
      MADANG_PUBLIC_URL: ws://${MADANG_PUBLIC_HOST:-127.0.0.1}:${MADANG_HTTP_PORT:-7403}/play
    ports:
      - "${MADANG_BIND:-127.0.0.1}:${MADANG_ROOM_PORT:-7400}:7400"
      - "${MADANG_BIND:-127.0.0.1}:${MADANG_HTTP_PORT:-7403}:7403"
    depends_on:
      quest: { condition: service_healthy }

volumes:
  database:
  database-password:
  redis-password:
  keys:
