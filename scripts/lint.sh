#!/usr/bin/env bash
# Every check that reads the code without running it. It needs the release preset configured.
set -euo pipefail
cd "$(dirname "$0")/.."

files() {
    git ls-files -z --cached --others --exclude-standard "$@"
}

echo "clang-format"
files '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror

echo "ShellCheck"
files '*.sh' .ci/run | xargs -0 shellcheck --external-sources

echo "Each public header alone, as C17 and as C++"
strict=(-Wall -Wextra -Wconversion -Wpedantic -Werror -fsyntax-only -Iinclude)
for header in include/groundwork/*.h; do
    cc -std=c17 "${strict[@]}" -x c "$header"
    c++ -std=c++11 "${strict[@]}" -x c++ "$header"
done

echo "The docs, and the record of the API"
node scripts/docs/check.mjs
node scripts/docs/parameters.mjs --check
node scripts/api/record.mjs --check

# One file a process: given several, version 14 reports va_list faults that are not there.
echo "clang-tidy"
clang-tidy --quiet bindings/web/native/*.c -- --target=wasm32-wasi -std=c17 -ffreestanding
files '*.c' '*.cpp' ':!bindings/web/native' | xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p build --quiet \
    2> >(grep -v 'warnings\{0,1\} generated' >&2)
