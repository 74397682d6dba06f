#!/usr/bin/env bash
# Runs cargo test, with every ignored test whose program is here, and names the ones that it leaves out.
# Arguments go to cargo test.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

# Tests are left out by name, so an ignored one with any other name is run and cannot be forgotten.
flags=(--include-ignored)
leave_out() {
  flags+=(--skip "with_$1_")
  echo "skipped: the with_$1_ tests, because $2"
}

if AOCI_DRIVER_TEST_AOCI=${AOCI_DRIVER_TEST_AOCI:-$(command -v aoci)}; then
  export AOCI_DRIVER_TEST_AOCI
  # Most of a run is aoci's start, which takes a third less processor time with one thread and rarer garbage collection.
  export GOGC=${GOGC:-1000} GOMAXPROCS=${GOMAXPROCS:-1}
  echo "real server: $("$AOCI_DRIVER_TEST_AOCI" --version)"
  for area in ${AOCI_DRIVER_TEST_STANDIN_ONLY:-}; do
    echo "skipped: the real server in the scenarios of tests/$area, because AOCI_DRIVER_TEST_STANDIN_ONLY names it"
  done
else
  echo "skipped: the real server in each scenario, because no aoci is on PATH"
  leave_out aoci "no aoci is on PATH"
fi
if [[ -z $AOCI_DRIVER_TEST_AOCI || -z ${AOCI_DRIVER_TEST_POSTGRES:-} ]]; then
  leave_out postgres "they need a real aoci and AOCI_DRIVER_TEST_POSTGRES"
fi
bwrap --ro-bind / / --proc /proc --unshare-pid true 2>/dev/null || leave_out bwrap "bubblewrap does not run here"
command -v "${AOCI_DRIVER_TEST_POWERSHELL:-pwsh}" >/dev/null || leave_out pwsh "PowerShell is not installed"
has_pre_commit || leave_out precommit "pre-commit 3.2 or later is not installed"
for shell in fish zsh; do
  command -v "$shell" >/dev/null || leave_out "$shell" "$shell is not installed"
done

cargo test --locked --no-fail-fast "$@" -- "${flags[@]}"
