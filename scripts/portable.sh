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

# check_two_files COMPILER: the two-file build, with no flag that keeps its arithmetic exact.
check_two_files() {
    printf '%-20s' "$1-two-files"
    "$1" -O2 -march=native -Wall -Wextra -Werror -c "$two/groundwork/groundwork.c" -o "$two/core.o"
    "$1" -ffp-contract=off -I"$two" tests/golden/*.c "$two/core.o" -lm -o "$two/golden_replay"
    "$two/golden_replay" tests/golden
    passed=$((passed + 1))
}

# Prints how many fused multiply-adds clang-cl makes of a file, for a processor that has them.
fused_by_clang_cl() {
    clang --driver-mode=cl --target=x86_64-pc-windows-gnu -w /O1 /fp:precise /arch:AVX2 /c \
        /imsvc /usr/x86_64-w64-mingw32/include /Fo"$two/cl.obj" -- "$1"
    objdump -d "$two/cl.obj" | grep -cE 'vfn?m(add|sub)' || true
}

windows() {
    WINEPREFIX=$PWD/build/portable/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" wine "$@"
}

passed=0
two=build/portable/two-files
node scripts/amalgamate/write.mjs "$two/groundwork"
for compiler in gcc clang; do
    with=-DCMAKE_C_COMPILER=$compiler
    check "$compiler-O0" env "$with" -DCMAKE_BUILD_TYPE=Debug
    # Tuned for this processor, so that fused multiply-adds would creep in if they could.
    check "$compiler-O3-native" env "$with" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS=-march=native
    check "$compiler-O3-scalar" env "$with" -DCMAKE_BUILD_TYPE=Release -DGW_SIMD=OFF
    check_two_files "$compiler"
done
check aarch64 qemu-aarch64 -DCMAKE_BUILD_TYPE=Release -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_EXE_LINKER_FLAGS=-static
check windows windows -DCMAKE_BUILD_TYPE=Release -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_EXE_LINKER_FLAGS=-static

echo 'float f(float a, float b) { return a * b + a; }' >"$two/fusing.c"
test "$(fused_by_clang_cl "$two/fusing.c")" -gt 0
test "$(fused_by_clang_cl "$two/groundwork/groundwork.c")" -eq 0
echo "clang-cl            fuses no multiply-add"
echo "portable: $passed passed, 0 failed"
