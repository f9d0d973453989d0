# shellcheck shell=bash
# What the container tests share. Sourcing it moves to the repository's root, and chooses the images,
# a Compose project name and twenty free ports on loopback. The project is removed when the test ends.
#
# tests/containers/images makes the default images. MADANG_IMAGE, DEBIAN_IMAGE, POSTGRES_IMAGE,
# REDIS_IMAGE and CADDY_IMAGE choose others.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"
cd "$root" || exit

export MADANG_IMAGE=${MADANG_IMAGE:-madang:test}
export DEBIAN_IMAGE=${DEBIAN_IMAGE:-madang-stand-in-debian:12}
export POSTGRES_IMAGE=${POSTGRES_IMAGE:-madang-stand-in-postgres:15}
export REDIS_IMAGE=${REDIS_IMAGE:-madang-stand-in-redis:7}
export CADDY_IMAGE=${CADDY_IMAGE:-madang-stand-in-caddy:2}
export COMPOSE_PROJECT_NAME=madang-test-$$-$RANDOM
unset COMPOSE_FILE MADANG_BIND

# Room gRPC, quest, inventory and HTTP are at $port + 0 to 3, and the three services' metrics at + 4
# to 6. Their second replicas are ten higher.
until MADANG_PORT_PREFIX=$((100 + RANDOM % 220)) && port=${MADANG_PORT_PREFIX}00 &&
  ! grep -qE ":($(printf '%04X|' $(seq "$port" $((port + 19))))none) " /proc/net/tcp*; do :; done
export MADANG_PORT_PREFIX

# A folder for the test's files.
scratch=$(mktemp --directory)

compose_words=$(find_compose)
compose() { $compose_words "$@"; }

# use_production [FILE...]: from here on `compose` runs deploy/production, with those files over it.
# Its door is https://localhost:$MADANG_HTTPS_PORT, with a certificate from Caddy's own authority.
use_production() {
  local files=("$root/deploy/production/compose.yaml" "$root/tests/containers/offline.yml" "$@")
  COMPOSE_FILE=$(IFS=: && echo "${files[*]}")
  export COMPOSE_FILE MADANG_DOMAIN=localhost MADANG_GAME=$root/content MADANG_DOOR_BIND=127.0.0.1
  export MADANG_HTTPS_PORT=$((port + 18)) MADANG_REDIRECT_PORT=$((port + 19))
}

up() { compose up --detach --no-build --wait --wait-timeout 300; }

# follow HEADING: runs the commands under that heading of docs/operations.md, in the scratch folder.
follow() (
  set -e
  commands=$(tests/support/doc-commands operations "$1")
  cd "$scratch" || exit
  eval "${commands//docker compose/compose}"
)

sql() { compose exec -T postgres psql --username madang --tuples-only --no-align --command "$1"; }

redis() {
  # shellcheck disable=SC2016
  compose exec -T redis sh -c 'REDISCLI_AUTH=$(cat /run/redis-password/password) redis-cli "$@"' - "$@"
}

fail() {
  failure=$*
  exit 1
}

# eventually WHAT COMMAND...: repeats the command until it succeeds, and fails after a minute.
eventually() {
  local deadline=$((SECONDS + 60))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "waited in vain for $1"
    sleep 0.2
  done
}

# check_variables SERVICE: a misspelt variable would be ignored in silence.
check_variables() {
  local variable known
  known=$(compose exec -T "$1" sh -c "madang serve --help; madang player --help")
  for variable in $(compose exec -T "$1" env | grep -o '^MADANG_[A-Z_]*'); do
    [[ $known == *"[$variable]"* ]] || fail "madang does not read $variable"
  done
}

# Compose would hide a crash by starting the service again.
check_no_restarts() {
  local restarted
  restarted=$(compose ps --quiet |
    xargs docker inspect --format '{{if .RestartCount}}{{.Name}}{{end}}' | xargs)
  [[ -z $restarted ]] || fail "restarted: $restarted"
}

clean_up() {
  local status=$?
  jobs -p | xargs --no-run-if-empty kill 2>/dev/null || true
  ((status == 0)) || compose logs --tail 30
  compose --progress quiet down --volumes --timeout 0
  rm -r "$scratch"
  [[ -z ${failure:-} ]] || say "FAILED: $failure"
}
trap clean_up EXIT
