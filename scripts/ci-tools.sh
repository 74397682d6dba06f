# shellcheck shell=bash
# Sourced by CI jobs and test-all.sh: finds tools, or gets them from Debian's packages and conda-forge.
# Each function fails if it cannot.

# from_debian PROGRAM PACKAGE...    installs the packages unless PROGRAM is there already.
from_debian() {
  command -v "$1" >/dev/null && return
  shift
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# from_conda PACKAGE...    installs the packages under target/, and puts their programs first on PATH.
from_conda() {
  # The version is in the name, because two jobs want two versions of Rust.
  local prefix=$PWD/target/tools/${1/=/-}
  [[ -d $prefix/bin ]] || micromamba create -y -p "$prefix" -c conda-forge "$@" >/dev/null || return
  PATH=$prefix/bin:$PATH
}

# has_pre_commit    succeeds if pre-commit is 3.2 or later, which named the stages as the hooks do. Debian 12 has 3.0.
has_pre_commit() {
  [[ $(pre-commit run --help 2>/dev/null) == *,pre-push,* ]]
}

# oldest_rust    prints the rust-version of Cargo.toml.
oldest_rust() {
  sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml | grep .
}
