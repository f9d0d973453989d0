# Over deploy/production: redirects name the nodes' loopback ports, for clients that have no TLS.
services:
  room-1:
    environment:
      MADANG_PUBLIC_ADDRESS: 127.0.0.1:${MADANG_PORT_PREFIX}00
      MADANG_PUBLIC_URL: ws://127.0.0.1:${MADANG_PORT_PREFIX}03/play
  room-2:
    environment:
      MADANG_PUBLIC_ADDRESS: 127.0.0.1:${MADANG_PORT_PREFIX}10
      MADANG_PUBLIC_URL: ws://127.0.0.1:${MADANG_PORT_PREFIX}13/play
