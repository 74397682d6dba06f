#!/usr/bin/env bash
# Every Rust test. Each scenario runs once on each stand-in, and once on a real aoci if there is one.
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

install_test_programs
if use_real_aoci; then
  start_postgres || true
else
  echo "skipped: the real aoci in each scenario, because none is on PATH"
fi

code=0
cargo test --locked --no-fail-fast || code=1
scripts/test-ignored.sh || code=1
exit "$code"
