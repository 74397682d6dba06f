#!/usr/bin/env bash
# Checks every target with the oldest Rust that Cargo.toml promises.
set -euo pipefail
# shellcheck source=scripts/ci-tools.sh
source scripts/ci-tools.sh

version=$(oldest_rust)
if ! from_conda "rust=$version"; then
  echo "skipped: Rust $version, because it could not be installed from conda-forge"
  exit
fi
# A newer compiler that came first on PATH would pass and prove nothing.
rustc --version | grep -F "rustc $version"
CARGO_TARGET_DIR=$PWD/target/oldest cargo check --locked --all-targets
