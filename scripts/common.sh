# What the scripts share. All that it prints goes to standard error, and it leaves standard input alone.
# shellcheck shell=bash

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || echo 2)}
unchecked=()

fail() {
  echo "$*" >&2
  exit 2
}

# need PACKAGE...: installs the Debian packages that are missing. On another system a failed build names them.
need() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    unchecked+=("$@")
    return
  fi
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if [[ $(id -u) != 0 ]]; then
    command -v sudo >/dev/null || fail "As root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source fails the update, and need not fail the installation.
  "${apt[@]}" update </dev/null >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    fail "Could not install ${missing[*]}"
}

# need_to_build [PACKAGE...]: those, and what the command needs.
# shellcheck disable=SC2120
need_to_build() { need g++ cmake ninja-build libcli11-dev libfmt-dev nlohmann-json3-dev "$@"; }

# quietly COMMAND...: shows the output only of a command that fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  echo "$output" >&2
  ((${#unchecked[@]} == 0)) || echo "Install what Debian calls ${unchecked[*]}, and try again." >&2
  exit 2
}

configure() {
  local generator=()
  if [[ ! -e $root/build/$1/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  quietly cmake -S "$root" --preset "$1" "${generator[@]}"
}

# build PRESET [TARGET]: brings build/PRESET up to date, silently if it is.
build() (
  folder=$root/build/$1
  mkdir -p "$folder"
  # Both ends of a pipe may want the same build.
  if command -v flock >/dev/null; then exec 9<"$folder" && flock 9; fi
  if [[ ! -e $folder/build.ninja && ! -e $folder/Makefile ]]; then
    echo "Building in $folder" >&2
    configure "$1"
  fi
  quietly cmake --build "$folder" --parallel "$jobs" --target "${2:-all}"
)
