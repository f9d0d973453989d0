# shellcheck shell=bash
# One container of bare Debian for a test of installing.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

# start_container NAME RELEASE. DOCKER_RUN_FLAGS adds words to `docker run`.
start_container() {
  container=$1
  "$root/tests/containers/stand-ins/debian" "$2"
  # The volumes keep builds and databases off the image's layers, which may be slow.
  # shellcheck disable=SC2086
  docker start "$container" 2>/dev/null ||
    docker run --detach --init --name "$container" --env DEBIAN_FRONTEND=noninteractive \
      --volume /tmp --volume /root ${DOCKER_RUN_FLAGS:-} "madang-stand-in-debian:$2" sleep 4h
}

# inside COMMANDS: as root.
inside() {
  say "== $1"
  docker exec --env CMAKE_BUILD_PARALLEL_LEVEL="$jobs" "$container" bash -euo pipefail -c "$1"
}

# check_installation PREFIX
check_installation() {
  docker exec --interactive "$container" bash -s "$1" <"$root/tests/install/check-installation"
}
