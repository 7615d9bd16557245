#!/usr/bin/env bash
# Builds the core in every way that must give the same bits, and replays the golden scenario on each.
set -euo pipefail
cd "$(dirname "$0")/.."

# check NAME RUNNER CMAKE_OPTION...
check() {
    local name=$1 runner=$2 folder=build/portable/$1
    shift 2
    cmake -S tests/golden -B "$folder" -G Ninja -DGW_WERROR=ON "$@" >/dev/null
    cmake --build "$folder" -- --quiet
    printf '%-20s' "$name"
    "$runner" "$folder"/golden_replay* tests/golden
    passed=$((passed + 1))
}

windows() {
    WINEPREFIX=$PWD/build/portable/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" wine "$@"
}

passed=0
for compiler in gcc clang; do
    with=-DCMAKE_C_COMPILER=$compiler
    check "$compiler-O0" env "$with" -DCMAKE_BUILD_TYPE=Debug
    # Tuned for this processor, so that fused multiply-adds would creep in if they could.
    check "$compiler-O3-native" env "$with" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS=-march=native
    check "$compiler-O3-scalar" env "$with" -DCMAKE_BUILD_TYPE=Release -DGW_SIMD=OFF
done
check aarch64 qemu-aarch64 -DCMAKE_BUILD_TYPE=Release -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_EXE_LINKER_FLAGS=-static
check windows windows -DCMAKE_BUILD_TYPE=Release -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_EXE_LINKER_FLAGS=-static
echo "portable: $passed passed, 0 failed"
