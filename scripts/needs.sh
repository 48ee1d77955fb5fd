# shellcheck shell=bash
# Sourced by the other scripts. It moves to the top of the checkout, and installs what they need.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 66

# Installs the Debian packages that are missing, or else names them. Each argument is PACKAGE or PACKAGE:PROOF, where
# the proof is the program, or the absolute path, that shows the package to be there.
need_packages() {
  local entry proof missing=() as_root=()
  for entry in "$@"; do
    proof=${entry#*:}
    [ -e "$proof" ] && [[ $proof == /* ]] || type -P "$proof" >/dev/null || missing+=("${entry%%:*}")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  if command -v apt-get >/dev/null && { [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null; }; then
    echo "Installing ${missing[*]}" >&2
    ${as_root[@]+"${as_root[@]}"} apt-get update -qq >&2
    ${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >&2 && return
  fi
  echo "Install these, or your system's packages of the same, and try again: ${missing[*]}" >&2
  exit 69
}

need_toolchain() {
  if ! command -v swift >/dev/null; then
    echo "Install Swift 6 from https://www.swift.org/install, or Xcode 16 or later, and try again." >&2
    exit 69
  fi
  # macOS comes with both libraries.
  [ "$(uname)" = Darwin ] || need_packages libsqlite3-dev:/usr/include/sqlite3.h zlib1g-dev:/usr/include/zlib.h
}

# Sets $python to an interpreter that has the packages of scripts/requirements.txt.
need_python() {
  local folder=.build/python
  need_packages python3
  if ! cmp -s scripts/requirements.txt "$folder/requirements.txt"; then
    python3 -m venv "$folder" 2>/dev/null || { need_packages python3-venv && python3 -m venv "$folder"; }
    "$folder/bin/pip" install --quiet --disable-pip-version-check -r scripts/requirements.txt >&2
    cp scripts/requirements.txt "$folder"
  fi
  # shellcheck disable=SC2034
  python=$PWD/$folder/bin/python
}

# Builds the optimised binary, and sets $launchdb to it.
build_release() {
  local flags=(-c release)
  need_toolchain
  # macOS has the Swift runtime built in.
  [ "$(uname)" = Darwin ] || flags+=(--static-swift-stdlib)
  swift build --product launchdb "${flags[@]}" >&2
  # shellcheck disable=SC2034
  launchdb=$(swift build --show-bin-path "${flags[@]}")/launchdb
}

# Prints the object files of the modules that were built in the given folders. Those of removed sources stay there too.
objects_in() {
  local folder
  for folder in "$@"; do sed "s|.*/\(.*\)|$folder/\1.o|" "$folder/sources"; done
}
