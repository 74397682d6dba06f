# shellcheck shell=bash
# Sourced by the CI jobs: finds tools, or gets them from Debian's packages and conda-forge.
# Each function fails if it cannot, unless it says otherwise.

# from_debian PROGRAM PACKAGE...    installs the packages unless PROGRAM is there already.
from_debian() {
  command -v "$1" >/dev/null && return
  shift
  command -v apt-get >/dev/null || return
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# from_conda PACKAGE...    installs the packages in the user's cache, and puts their programs first on PATH.
from_conda() {
  # Each list of packages has a folder of its own, so that a changed list is installed anew.
  local name prefix
  name=${1%%=*}-$(echo "$*" | cksum | cut -d ' ' -f 1)
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/aoci-driver-ci/$name
  if [[ ! -f $prefix/complete ]]; then
    command -v micromamba >/dev/null || return
    rm -rf "$prefix"
    micromamba create -y -p "$prefix" -c conda-forge "$@" >/dev/null || return
    touch "$prefix/complete"
  fi
  PATH=$prefix/bin:$PATH
}

# has_pre_commit    succeeds if pre-commit is 3.2 or later, which named the stages as the hooks do. Debian 12 has 3.0.
has_pre_commit() {
  [[ $(pre-commit run --help 2>/dev/null) == *,pre-push,* ]]
}

# has_sandbox    succeeds if bubblewrap is installed and may make namespaces.
has_sandbox() {
  bwrap --ro-bind / / --proc /proc --unshare-pid true 2>/dev/null
}

# install_test_programs    installs what the ignored tests run. It never fails: test-ignored.sh names what is missing.
install_test_programs() {
  from_debian bwrap bubblewrap || true
  from_debian fish fish || true
  from_debian zsh zsh || true
  has_pre_commit || from_conda pre-commit || true
  command -v pwsh >/dev/null || from_conda powershell || true
}

# use_real_aoci    exports the path of a real aoci: the one that AOCI_DRIVER_TEST_AOCI names, or else the one on PATH.
use_real_aoci() {
  local path
  if ! path=$(command -v "${AOCI_DRIVER_TEST_AOCI:-aoci}"); then
    [[ -n ${AOCI_DRIVER_TEST_AOCI:-} ]] || return 1
    echo "error: AOCI_DRIVER_TEST_AOCI=$AOCI_DRIVER_TEST_AOCI is no program" >&2
    exit 2
  fi
  export AOCI_DRIVER_TEST_AOCI=$path
  "$path" --version
}

# prepare_hosts    installs and builds what DSH and Pi need. It ends the job if DSH's sandbox cannot run.
prepare_hosts() {
  from_debian bwrap bubblewrap || true
  if ! has_sandbox; then
    echo "skipped: real DSH and Pi, because bubblewrap does not run here"
    exit 0
  fi
  node -e 'process.exit(+(process.versions.node.localeCompare("22.19", "en", {numeric: true}) < 0))' || from_conda nodejs=22
  command -v pwsh >/dev/null || from_conda powershell || echo "skipped: the PowerShell agent, because pwsh could not be installed"
  [[ -n ${AOCI_DRIVER_TEST_PI:-} ]] || echo "skipped: the dsh-pi-compatible agents, because AOCI_DRIVER_TEST_PI is not set"
  cargo build --locked --bin aoci-driver --example standin
  npm ci --no-audit --no-fund
}

# oldest_rust    prints the rust-version of Cargo.toml.
oldest_rust() {
  sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml | grep .
}
