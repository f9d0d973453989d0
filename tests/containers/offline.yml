# Over deploy/production: a name that is no container's is asked of nobody outside.
x-offline: &offline { dns: [127.0.0.1] }

services:
  caddy: *offline
  inventory-1: *offline
  inventory-2: *offline
  quest-1: *offline
  quest-2: *offline
  room-1: *offline
  room-2: *offline
