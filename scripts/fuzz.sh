#!/usr/bin/env bash
# scripts/fuzz.sh [calls|rollback|snapshot|scene]...: runs libFuzzer under sanitizers for
# $GW_FUZZ_SECONDS each. An input that fails is written to tests/fuzz/findings, and is then a test.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ $# -eq 0 ]; then
    set -- calls rollback snapshot scene
fi

cmake --preset fuzz --log-level=WARNING >/dev/null
for name in "$@"; do
    cmake --build build/fuzz --target "fuzz_$name" -- --quiet
    corpus=build/fuzz/corpus/$name
    mkdir -p "$corpus" "tests/fuzz/findings/$name"
    if [ "$name" = scene ]; then
        cp tests/scene/everything*.json "$corpus"
    fi
    "build/fuzz/bin/fuzz_$name" "$corpus" -max_total_time="${GW_FUZZ_SECONDS:-600}" -timeout=30 \
        -len_control=20 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
        -artifact_prefix="tests/fuzz/findings/$name/"
done
