#!/usr/bin/env bash
# Builds the core into build/core, plays the golden scenarios on it, and records every call that they
# make in build/core/golden.trace. The tests of each binding replay that.
set -euo pipefail
cd "$(dirname "$0")/.."
core=build/core

cmake -S . -B "$core" -G Ninja -DCMAKE_SHARED_LINKER_FLAGS=-s >/dev/null
cmake --build "$core" --target groundwork_shared -- --quiet
node tests/golden/tools/recorder.mjs >"$core/recorder.h"
cc -std=c17 -ffp-contract=off -Iinclude -include "$core/recorder.h" tests/golden/*.c \
    -L"$core/lib" -lgroundwork -lm -o "$core/recorded_replay"
GW_TRACE=$core/golden.trace LD_LIBRARY_PATH=$core/lib "$core/recorded_replay" tests/golden >&2
