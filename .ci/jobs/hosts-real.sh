#!/usr/bin/env bash
# The agents of a real DSH and a real Pi, with a scripted model and a real aoci.
set -euo pipefail
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

if ! use_real_aoci; then
  echo "skipped: real DSH and Pi with a real aoci, because none is on PATH"
  exit
fi
prepare_hosts
for host in host pi; do
  npx --no-install pnpm --dir "tests/dsh/$host" install --frozen-lockfile --ignore-scripts
done
node --test tests/dsh/real-agents.test.js
node --test --test-name-pattern='ends aligned' tests/dsh/real-{hooks,pi}.test.js
