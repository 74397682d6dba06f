#!/usr/bin/env bash
# The bundle in a real DSH and a real Pi with a scripted model: against the stand-in, then against a real aoci if there is one.
set -euo pipefail
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

from_debian bwrap bubblewrap
if ! bwrap --ro-bind / / --proc /proc --unshare-pid true; then
  echo "skipped: real DSH, because its sandbox does not run here"
  exit 0
fi
node -e 'process.exit(+(process.versions.node.localeCompare("22.19", "en", {numeric: true}) < 0))' || from_conda nodejs=22
command -v pwsh >/dev/null || from_conda powershell || echo "skipped: the PowerShell agent, because pwsh could not be installed"
[[ -n ${AOCI_DRIVER_TEST_PI:-} ]] || echo "skipped: the dsh-pi-compatible agents, because AOCI_DRIVER_TEST_PI is not set"

real=${AOCI_DRIVER_TEST_AOCI:-$(command -v aoci || true)}
cargo build --locked --bin aoci-driver --example standin
npm ci --no-audit --no-fund
AOCI_DRIVER_TEST_AOCI='' npm run test:dsh
if [[ -n $real ]]; then
  AOCI_DRIVER_TEST_AOCI=$real node --test tests/dsh/real-agents.test.js
  AOCI_DRIVER_TEST_AOCI=$real node --test --test-name-pattern='ends aligned' tests/dsh/real-{hooks,pi}.test.js
else
  echo "skipped: real DSH with a real aoci, because none is on PATH"
fi
