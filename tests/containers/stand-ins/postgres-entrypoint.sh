#!/bin/bash
# On an empty PGDATA, makes POSTGRES_USER and POSTGRES_DB. Connections from other containers need
# the password in POSTGRES_PASSWORD_FILE.
set -euo pipefail

as_postgres=(setpriv --reuid postgres --regid postgres --clear-groups)
install --directory --owner postgres --mode 700 "$PGDATA"

if [[ ! -s $PGDATA/PG_VERSION ]]; then
  install --owner postgres --mode 600 "$POSTGRES_PASSWORD_FILE" /tmp/password
  "${as_postgres[@]}" initdb --username "$POSTGRES_USER" --pwfile /tmp/password --encoding UTF8
  rm /tmp/password
  echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"
  echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
  echo "CREATE DATABASE \"$POSTGRES_DB\"" | "${as_postgres[@]}" postgres --single postgres
fi

exec "${as_postgres[@]}" "$@"
