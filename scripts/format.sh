#!/usr/bin/env bash
# Formats the C and C++ files given, or all of them.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ $# -gt 0 ]; then
    clang-format -i "$@"
else
    git ls-files -z --cached --others --exclude-standard '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format -i
fi
