#!/usr/bin/env bash
# Runs clang-tidy on all sources, or on the units whose paths match a pattern. It needs build/ built. It takes each
# folder as one unit, as the build does, because the standard headers cost most of its time. Version 22 is the first
# whose checks skip those headers, which makes them more than three times as fast as in version 19.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
mkdir -p "$root/build/tidy"
cd "$root/build/tidy"

# The analyzer looks into included sources only if the unit has this name.
sed 's#/Unity/unity_#/Unity/UnifiedSource_#g' ../compile_commands.json >compile_commands.json
find "$root/build" -path '*/Unity/unity_*.cxx' | while read -r unit; do cp "$unit" "${unit/\/Unity\/unity_//Unity/UnifiedSource_}"; done
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' compile_commands.json | grep -v /generated/ | grep -E "${1:-.}" | sort -u |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 -p . --quiet --extra-arg=-Wno-unknown-warning-option 2>&1 |
    sed -u '/^[0-9]* warnings\? generated\.$/d'
