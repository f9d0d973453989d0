# shellcheck shell=bash
# What the scripts share. Sourcing it leaves the working folder as it is.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$PATH:$root/build/tools/bin:$root/build/prometheus/usr/bin
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

say() { echo "$*" >&2; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages PACKAGE...: installs those that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian, so nothing is installed. The equivalents of these are needed: $*"
    return
  fi
  local package missing=() installed
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
  for package; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  if ((${#missing[@]} > 0)); then
    say "Installing ${missing[*]}"
    as_root "$root/scripts/apt-install" "${missing[@]}" >&2
  fi
}

# install_lists NAME...: installs what is missing of scripts/packages/NAME.txt.
install_lists() {
  local name packages=()
  for name; do
    mapfile -t -O "${#packages[@]}" packages <"$root/scripts/packages/$name.txt"
  done
  # The lists are Debian 12's, whose default Boost is too old. Later releases lack that version.
  grep --quiet --no-messages '^12\.' /etc/debian_version ||
    packages=("${packages[@]/#libboost1.81-dev/libboost-dev}")
  install_packages "${packages[@]}"
}

# prepare TREE PRESET: leaves the tree ready to build.
prepare() {
  [[ -f $1/build.ninja ]] || cmake -S "$root" --preset "$2" >&2
  # An upgraded package's headers keep old dates, so Ninja would keep what Clang then refuses.
  local precompiled
  find "$1" -name cmake_pch.hxx.pch | while read -r precompiled; do
    [[ -z $(find /usr/include -type f -cnewer "$precompiled" -print -quit) ]] || rm "$precompiled"
  done
}

# build TARGET...: in the one optimised tree.
build() {
  prepare "$root/build" default
  cmake --build "$root/build" --parallel "$jobs" --target "$@" >&2
}

# install_tool PACKAGE: a program that Debian lacks, from conda-forge. Fails without micromamba.
install_tool() {
  command -v micromamba >/dev/null || return
  local action=create
  [[ -d $root/build/tools/conda-meta ]] && action=install
  micromamba "$action" --yes --quiet --prefix "$root/build/tools" \
    --override-channels --channel conda-forge "$1" >&2
}

# have_tool PROGRAM [PACKAGE]: succeeds if it is in PATH, or could be installed.
have_tool() { command -v "$1" >/dev/null || install_tool "${2:-$1}"; }

# install_browser: Debian's Chromium, and Playwright from PyPI in build/python.
install_browser() {
  install_lists browser && command -v chromium >/dev/null &&
    /usr/bin/python3 -m venv "$root/build/python" &&
    "$root/build/python/bin/pip" install --quiet --disable-pip-version-check \
      --requirement "$root/tests/browser/requirements.txt" >&2
}

# install_promtool: unpacks Debian's prometheus package, since installing it would start a server.
install_promtool() {
  command -v promtool >/dev/null || (
    mkdir -p "$root/build/prometheus" && cd "$root/build/prometheus" &&
      as_root apt-get update -qq && apt-get download -qq prometheus &&
      dpkg-deb --extract prometheus_*.deb . && rm prometheus_*.deb
  ) >&2
}

# skip WHAT WHY: says so. CI must run everything, so there it is a failure.
skip() {
  say "SKIPPED: $1, because $2."
  [[ ${CI:-} != true ]] || {
    say "In CI, that is a failure."
    exit 1
  }
}

# Prints the words that run a Compose of version 2 or later, or fails.
find_compose() {
  local candidate
  for candidate in "docker compose" docker-compose; do
    if $candidate ls >/dev/null 2>&1; then
      echo "$candidate"
      return
    fi
  done
  # Debian 12's version 1 would hide this one in PATH.
  [[ -x $root/build/tools/bin/docker-compose ]] && echo "$root/build/tools/bin/docker-compose"
}
