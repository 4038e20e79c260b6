#!/usr/bin/env bash
# Builds the preset `sanitize`, and runs its tests: those that are mostly host code, or with `all` every one. The
# others spend their time in the software driver, which is not instrumented.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
cmake -S "$root" --preset sanitize --log-level=WARNING >/dev/null
cmake --build "$root/build-sanitize" >"$root/build-sanitize/log" || ! tail -n 40 "$root/build-sanitize/log"
chosen=(--label-regex '^(core|io|scene|scans|mesh|engine|physics|land)$' --exclude-regex 'TenMinutes|ValleyLand|^Stream')
[[ ${1:-} != all ]] || chosen=()
export LSAN_OPTIONS=suppressions=$root/tests/leaks.txt:print_suppressions=0
ctest --test-dir "$root/build-sanitize" --output-on-failure --no-tests=error --parallel "$(nproc)" "${chosen[@]}"
