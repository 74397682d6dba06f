#!/usr/bin/env bash
# Every Rust test whose program can be installed. With a real aoci, the scenarios run against it as well.
set -euo pipefail
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

# A scratch server on loopback, which ends with this job.
start_postgres() {
  local programs='/usr/lib/postgresql/*/bin' port=$((20000 + RANDOM % 10000))
  compgen -G "$programs/initdb" >/dev/null || from_debian initdb postgresql || return
  bin=$(compgen -G "$programs" | tail -n 1) && data=$(mktemp -d) || return
  # PostgreSQL refuses to run as root.
  owner=(env)
  if ((EUID == 0)); then owner=(runuser -u postgres --) && chown postgres "$data"; fi
  trap '"${owner[@]}" "$bin/pg_ctl" -s -D "$data" stop -m immediate; rm -rf "$data"' EXIT
  "${owner[@]}" "$bin/initdb" -A trust -U postgres -D "$data" >/dev/null &&
    "${owner[@]}" "$bin/pg_ctl" -s -w -D "$data" -l "$data/log" -o "-h 127.0.0.1 -p $port -k $data" start &&
    "$bin/createdb" -h 127.0.0.1 -p "$port" -U postgres app &&
    export AOCI_DRIVER_TEST_POSTGRES="postgres://postgres@127.0.0.1:$port/app?sslmode=disable"
}

# test-all.sh names the tests of each program that is still missing after this.
if command -v "${AOCI_DRIVER_TEST_AOCI:-aoci}" >/dev/null; then start_postgres || true; fi
from_debian bwrap bubblewrap || true
has_pre_commit || from_conda pre-commit || true
from_debian fish fish || true
from_debian zsh zsh || true
command -v pwsh >/dev/null || from_conda powershell || true

# On a real aoci these two take half an hour of two cores. Set the variable to nothing to include them.
export AOCI_DRIVER_TEST_STANDIN_ONLY=${AOCI_DRIVER_TEST_STANDIN_ONLY-promises teams}
scripts/test-all.sh
