#!/usr/bin/env bash
# Runs every `sh` block of the README and the docs, on stand-ins for the user's files. Pictures and runs are made
# small, so that a software device can do them. Blocks marked `console` are left to the other checks.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin" "$work/samples"

cat >"$work/bin/scree" <<'WRAPPER'
#!/usr/bin/env bash
# Of an option that is given twice, the last counts.
set -- "${@:-play}"
small=()
[[ " $* " == *" --ticks "* ]] && small+=(--ticks 2)
[[ $1 == map && " $* " != *--region* ]] && small+=(--step 2000)
[[ $1 == render ]] && small+=(--resolution 64x36)
[[ $1 == render && " $* " =~ \ (--seconds|[^\ ]*\.mp4)\  ]] && small+=(--ticks-per-frame 0 --resolution 16x16)
[[ " $* " == *" --samples "* ]] && small+=(--samples 2)
[[ $1 == render && ! " $* " =~ \ --(samples|preset|real-time)\  ]] && small+=(--preset low --antialias 1)
[[ $1 == play ]] || exec "$SCREE_REAL" "$@" "${small[@]}"
# The sandbox has started when its window shows. Pages run side by side, so each looks for a free display from another number.
# A server that resets when xdotool leaves would refuse the sandbox.
exec xvfb-run -n $((100 + $$ % 10000)) -a -s '-screen 0 1280x1024x24 -noreset' \
    bash -c '"$@" & until xdotool search --onlyvisible --name "Scree" >/dev/null; do kill -0 $! || exit 1; sleep 0.3; done; kill $!' \
    - "$SCREE_REAL" "$@" --render-percent 10
WRAPPER
chmod +x "$work/bin/scree"
export SCREE_REAL=$root/build/scree PATH=$work/bin:$PATH work
(cd "$work/samples" && "$root/scripts/sample_files.sh" && ln -s ../bin/scree run && ln -s "$root/examples" examples)

check_page() {
    local folder
    folder=$(mktemp -d -p "$work")
    cp -a "$work/samples/." "$folder"
    # ./test would come back here.
    awk '/^```/ { inside = $0 == "```sh"; next } inside && !/^\.\/test/' "$1" >"$folder/page.sh"
    (cd "$folder" && bash -euxo pipefail page.sh </dev/null >log 2>&1) && return
    echo "A command of $1 failed:"
    tail -n 8 "$folder/log"
    return 1
}
export -f check_page
(($# > 0)) || set -- "$root/README.md" "$root"/docs/*.md
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -P "$(nproc)" -I{} bash -c 'check_page "$0"' {}
echo "The commands of $# pages work."
