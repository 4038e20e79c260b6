#!/usr/bin/env bash
# Plays the game `siege` to its end: the scripted player must win, and must lose with the cannon alone. The replay of the
# loss must end in the same state. On a software device this takes about a quarter of an hour. It needs build/ built.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

lost=$("$root/build/examples/siege" cannon "$work/cannon.replay")
echo "The cannon alone: $lost"
grep -q '^lost' <<<"$lost"
"$root/build/scree" simulate siege --replay "$work/cannon.replay" | grep "^state hash  ${lost##* }"

won=$("$root/build/examples/siege" script)
echo "Scripted: $won"
# The hash is lavapipe's, and every device must give it. It changes with the rules of the engine or of the game.
grep -q '^won.*state hash 06572f68a8d70861' <<<"$won"
