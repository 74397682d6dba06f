#!/usr/bin/env bash
# Runs each ignored test whose program is here, and names the ones that it leaves out.
# Those that need a real aoci run only if AOCI_DRIVER_TEST_AOCI names one.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

# Tests are left out by name, so an ignored one with any other name is run and cannot be forgotten.
flags=(--ignored)
leave_out() {
  flags+=(--skip "with_$1_")
  echo "skipped: the with_$1_ tests, because $2"
}

[[ -n ${AOCI_DRIVER_TEST_AOCI:-} ]] || leave_out aoci "this run has no real aoci"
if [[ -z ${AOCI_DRIVER_TEST_AOCI:-} || -z ${AOCI_DRIVER_TEST_POSTGRES:-} ]]; then
  leave_out postgres "they need a real aoci and AOCI_DRIVER_TEST_POSTGRES"
fi
has_sandbox || leave_out bwrap "bubblewrap does not run here"
command -v "${AOCI_DRIVER_TEST_POWERSHELL:-pwsh}" >/dev/null || leave_out pwsh "PowerShell is not installed"
has_pre_commit || leave_out precommit "pre-commit 3.2 or later is not installed"
for shell in fish zsh; do
  command -v "$shell" >/dev/null || leave_out "$shell" "$shell is not installed"
done

cargo test --locked --no-fail-fast -- "${flags[@]}"
