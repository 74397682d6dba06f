#!/usr/bin/env bash
# Builds the driver and the stand-in for Windows, and runs them under Wine.
#
#   scripts/wine.sh                the main job, in a folder with spaces and Chinese in its name
#   scripts/wine.sh test [ARGS]    cargo test with ARGS
#
# Needs wine, x86_64-w64-mingw32-gcc, and a Rust with either that target or its library's source.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-gnu
build=(--locked --target "$target")
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target/wine}
if [[ ! -d $(rustc --print sysroot)/lib/rustlib/$target ]]; then
  export RUSTC_BOOTSTRAP=1
  build+=(-Zbuild-std)
fi
cargo build "${build[@]}" --bin aoci-driver --example standin

export WINEPREFIX=$CARGO_TARGET_DIR/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
system=$WINEPREFIX/drive_c/windows/system32
mailbox=$(mktemp -d)
mkdir -p "$WINEPREFIX"
# Wine's own processes start first and stay, or they would hold the first caller's pipes open.
wineserver --persistent
trap 'wineserver --kill; rm -rf "$mailbox"' EXIT
WINEDLLOVERRIDES='mscoree,mshtml=' wineboot --init >/dev/null 2>&1

[[ -f $system/bcryptprimitives.dll ]] ||
  x86_64-w64-mingw32-gcc -shared -o "$system/bcryptprimitives.dll" tests/install/wine/prng.c -ladvapi32
cp tests/install/wine/git.sh "$mailbox"
x86_64-w64-mingw32-gcc "-DMAILBOX=L\"Z:$mailbox\"" -o "$system/git.exe" tests/install/wine/git.c -lshlwapi

if [[ ${1:-} == test ]]; then
  shift
  # On drive Z:, the only one that the host's Git can be led to.
  export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
  wine reg add 'HKCU\Environment' /f /v TMP /d "Z:${mailbox//\//\\}" >/dev/null
  cargo test "${build[@]}" "$@"
else
  programs=$CARGO_TARGET_DIR/$target/debug
  scripts/smoke.sh "$programs/aoci-driver.exe" "$programs/examples/standin.exe"
fi
