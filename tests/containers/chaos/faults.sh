# shellcheck shell=bash
# What can be done to the containers of a stack that stack.sh has brought up.

container() { echo "$COMPOSE_PROJECT_NAME-$1-1"; }

# The Compose services that make up "room", "quest", "inventory", "postgres" or "redis".
replicas() {
  case $1 in
  postgres | redis) echo "$1" ;;
  *) echo "$1-1 $1-2" ;;
  esac
}

# engine VERB SERVICE
engine() { docker "$1" "$(container "$2")" >/dev/null; }

is_ready() {
  case $1 in
  postgres) docker exec "$(container "$1")" pg_isready --quiet --host 127.0.0.1 ;;
  redis | caddy) ;;
  *) curl --silent --fail --output /dev/null "http://$(docker port "$(container "$1")" 7404)/readyz" ;;
  esac
}

await_ready() { eventually "$1 to be ready" is_ready "$1"; }

# firewall SERVICE ARGUMENT...: iptables, in that container's own network namespace.
firewall() {
  local pid
  pid=$(docker inspect --format '{{.State.Pid}}' "$(container "$1")")
  ((pid > 1)) || fail "$1 is not running"
  as_root nsenter --target "$pid" --net iptables "${@:2}"
}

# deafen A B: every replica of A drops what any replica of B sends it. The sender is told nothing.
deafen() {
  local service senders=() addresses
  for service in $(replicas "$2"); do senders+=("$(container "$service")"); done
  addresses=$(docker inspect --format '{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}' \
    "${senders[@]}" | paste --serial --delimiters ,)
  for service in $(replicas "$1"); do
    firewall "$service" --append INPUT --in-interface eth0 --source "$addresses" --jump DROP
  done
}

cut_network() {
  deafen "$1" "$2"
  [[ $1 == "$2" ]] || deafen "$2" "$1"
}

# Fails for a cut that nothing ran into, since that would test nothing.
restore_network() {
  local service dropped=0 packets
  for service in $(replicas "$1") $(replicas "$2"); do
    packets=$(firewall "$service" --list INPUT --numeric --verbose --exact |
      awk '$3 == "DROP" { sum += $1 } END { print sum + 0 }')
    dropped=$((dropped + packets))
  done
  for service in $(replicas "$1") $(replicas "$2"); do firewall "$service" --flush INPUT; done
  ((dropped > 0)) || fail "the cut between $1 and $2 dropped no packet"
}
