#!/usr/bin/env bash
# Builds the preset `sanitize`, and runs its tests: those that are mostly host code, or with `all` every one. The
# others spend their time in the software driver, which is not instrumented.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
build=$root/build-sanitize
export LSAN_OPTIONS=suppressions=$root/tests/leaks.txt:print_suppressions=0
targets=(fuzzer test_{core,formats,mesh,engine,physics,stream})
chosen=(--label-regex '^(core|formats|mesh|engine|physics|stream)$' --exclude-regex 'TenMinutes|^Stream|^Grass|Corpus')
if [[ ${1:-} == all ]]; then
    targets=(all)
    chosen=()
fi
cmake -S "$root" --preset sanitize --log-level=WARNING >/dev/null
if ! cmake --build "$build" --target "${targets[@]}" >"$build/log"; then
    tail -n 40 "$build/log"
    exit 1
fi
ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(nproc)" "${chosen[@]}"
