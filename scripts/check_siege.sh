#!/usr/bin/env bash
# Plays the game `siege` to its end: an idle player must lose, and the scripted one must win. The replay of the loss must
# end in the same state. On a software device this takes about a quarter of an hour. It needs build/ built.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

lost=$("$root/build/examples/siege" idle "$work/idle.replay")
echo "Idle: $lost"
[[ $lost == lost* ]]
"$root/build/scree" simulate siege --replay "$work/idle.replay" | grep "^state hash  ${lost##* }"

won=$("$root/build/examples/siege" script)
echo "Scripted: $won"
[[ $won == won* ]]
