#!/usr/bin/env bash
# The host's half of git.c: runs Git with Unix paths, and answers with Windows paths as Git for Windows does.
exchange=$1
shift
export PATH=/usr/local/bin:/usr/bin:/bin

unix() {
  if [[ $1 == [Zz]:[\\/]* ]]; then REPLY=${1:2} REPLY=${REPLY//\\//}; else REPLY=$1; fi
}

arguments=()
for argument; do
  unix "$argument"
  arguments+=("$REPLY")
done
for name in "${!GIT_@}"; do
  unix "${!name}"
  export "$name=$REPLY"
done

git "${arguments[@]}" <"$exchange.in" >"$exchange.out" 2>"$exchange.err"
echo $? >"$exchange.tmp"
[[ " $* " != *' rev-parse '* ]] || sed -i 's|^/|Z:/|' "$exchange.out"
mv "$exchange.tmp" "$exchange.status"
