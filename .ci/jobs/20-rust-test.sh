#!/usr/bin/env bash
# The README's test command. With a real aoci, every scenario runs against it as well as the stand-in.
set -euo pipefail

if AOCI_DRIVER_TEST_AOCI=${AOCI_DRIVER_TEST_AOCI:-$(command -v aoci)}; then
  export AOCI_DRIVER_TEST_AOCI
  echo "real server: $("$AOCI_DRIVER_TEST_AOCI" --version)"
  if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null && ! command -v initdb >/dev/null; then
    apt-get install -y postgresql >/dev/null || echo "skipped: the PostgreSQL scenario, because no server could be installed"
  fi
else
  unset AOCI_DRIVER_TEST_AOCI
  echo "skipped: the real-server and PostgreSQL scenarios, because no aoci is on PATH"
fi
if ! command -v bwrap >/dev/null; then
  { apt-get update && apt-get install -y bubblewrap; } >/dev/null || echo "skipped: the sandbox scenarios, because bubblewrap could not be installed"
fi

cargo test --locked --no-fail-fast
