#!/bin/sh
# A stand-in for DSH's command line: `plugin --profile P add|remove X` and `--profile P --dump-config`.
set -eu
echo "$*" >>"$DSH_HOME/calls"
if [ "$1" != plugin ]; then
  printf -- '- id: tools\n%b' "${FAKE_ROW-- id: aoci-driver\n  name: dsh-aoci-driver\n}"
  exit
fi
if [ "${FAKE_FAILURE-}" ]; then
  echo "ERR_PNPM_EXAMPLE no space left"
  echo "dsh: pnpm failed" >&2
  exit 1
fi

mkdir -p "$DSH_HOME/profiles/$3/node_modules"
cd "$DSH_HOME/profiles/$3"
rm -rf node_modules/dsh-aoci-driver
if [ "$4" = add ]; then
  ln -s "${5#link:}" node_modules/dsh-aoci-driver
  printf '{"dependencies": {"dsh-aoci-driver": "%s"}, "dsh": {"profile": {"bundles": ["dsh-aoci-driver"]}}}' "$5"
else
  printf '{}'
fi >package.json
