#!/usr/bin/env bash
# The README's test command. With a real aoci, every scenario runs against it as well as the stand-in.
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

if AOCI_DRIVER_TEST_AOCI=${AOCI_DRIVER_TEST_AOCI:-$(command -v aoci)}; then
  export AOCI_DRIVER_TEST_AOCI
  echo "real server: $("$AOCI_DRIVER_TEST_AOCI" --version)"
  start_postgres || echo "skipped: the PostgreSQL scenario, because no server could be started"
else
  unset AOCI_DRIVER_TEST_AOCI
  echo "skipped: the real-server and PostgreSQL scenarios, because no aoci is on PATH"
fi
from_debian bwrap bubblewrap || echo "skipped: the sandbox scenarios, because bubblewrap could not be installed"

cargo test --locked --no-fail-fast
