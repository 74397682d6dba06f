#!/usr/bin/env bash
# On a real aoci: the tests that the stand-in behaves as it does, and one journey for each of the driver's jobs.
set -euo pipefail
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

if ! use_real_aoci; then
  echo "skipped: the fidelity tests and the journeys on a real aoci, because none is on PATH"
  exit
fi
echo "skipped: the other scenarios on a real aoci, which the job named scenarios runs"
cargo test --locked --test scenarios -- standin_fidelity:: journeys::
