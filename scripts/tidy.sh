#!/usr/bin/env bash
# Runs clang-tidy on all sources, or on the units whose paths match a pattern. It needs build/ built. It takes each
# folder as one unit, as the build does, because the standard headers cost most of its time. Version 22 is the first
# whose checks skip those headers, which makes them more than three times as fast as in version 19.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
mkdir -p "$root/build/tidy"
cd "$root/build/tidy"

# Checks that came after version 19, and that either enforce a taste or flag what Scree does on purpose.
off=(
    bugprone-{command-processor,derived-method-shadowing-base-method,exception-copy-constructor-throws,float-loop-counter}
    bugprone-{invalid-enum-default-initialization,random-generator-seed,throwing-static-initialization}
    bugprone-unchecked-string-to-number-conversion
    modernize-{avoid-c-style-cast,avoid-setjmp-longjmp,avoid-variadic-functions,use-integer-sign-comparison,use-scoped-lock}
    readability-{ambiguous-smartptr-reset-call,inconsistent-ifelse-braces,redundant-parentheses,redundant-typename}
    readability-use-concise-preprocessor-directives
)

# The analyzer looks into included sources only if the unit has this name.
sed 's#/Unity/unity_#/Unity/UnifiedSource_#g' ../compile_commands.json >compile_commands.json
find "$root/build" -path '*/Unity/unity_*.cxx' | while read -r unit; do cp "$unit" "${unit/\/Unity\/unity_//Unity/UnifiedSource_}"; done
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' compile_commands.json | grep -v /generated/ | grep -E "${1:-.}" | sort -u |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 -p . --quiet --checks="$(printf -- '-%s,' "${off[@]}")" \
        --extra-arg=-Wno-unknown-warning-option 2>&1 |
    sed -u '/^[0-9]* warnings\? generated\.$/d'
