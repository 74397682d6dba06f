#!/usr/bin/env bash
# The bundle in a real DSH and a real Pi, with a scripted model and the stand-in.
set -euo pipefail
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

unset AOCI_DRIVER_TEST_AOCI
prepare_hosts
npm run test:dsh
