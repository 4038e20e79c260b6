#!/usr/bin/env bash
# Checks that a shared library exports the functions of a header, and nothing else: check_exports.sh NM LIBRARY HEADER
set -euo pipefail
declared=$(sed -n 's/^SCREE_API .*\b\(scree_[a-z_]*\)(.*/\1/p' "$3" | sort)
exported=$("$1" --dynamic --defined-only --format=just-symbols "$2" | sort)
diff <(echo "$declared") <(echo "$exported")
