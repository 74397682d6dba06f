#!/usr/bin/env bash
# Lints the shell scripts and the workflow.
set -euo pipefail
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

mapfile -t scripts < <(git ls-files '*.sh' .ci/run)
if from_debian shellcheck shellcheck; then
  shellcheck --external-sources "${scripts[@]}"
else
  echo "skipped: shellcheck, because it could not be installed"
fi
if from_debian shfmt shfmt; then
  shfmt --indent 2 --diff "${scripts[@]}"
else
  echo "skipped: shfmt, because it could not be installed"
fi
if command -v actionlint >/dev/null || from_conda actionlint; then
  actionlint
else
  echo "skipped: actionlint, because it could not be installed"
fi
