#!/usr/bin/env bash
# Lints the shell scripts and the workflow, then tests the installers and printed commands in each shell.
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

# The tests name each shell that is still missing as skipped.
from_debian fish fish || true
from_debian zsh zsh || true
command -v pwsh >/dev/null || from_conda powershell || true
cargo test --locked --test install -- --nocapture install_ps1 shells
