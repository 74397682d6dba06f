#!/usr/bin/env bash
# rustfmt and clippy, on the tests and the benchmark too.
set -euo pipefail

if ! cargo fmt --version || ! cargo clippy --version; then rustup component add rustfmt clippy; fi
cargo fmt --check
cargo clippy --locked --all-targets -- -D warnings
