#!/usr/bin/env bash
# Every Rust test that runs on the stand-in: the README's command, and then the ignored tests.
set -euo pipefail
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

unset AOCI_DRIVER_TEST_AOCI
install_test_programs

code=0
cargo test || code=1
scripts/test-ignored.sh || code=1
exit "$code"
