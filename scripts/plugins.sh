#!/usr/bin/env bash
# Builds the native libraries of the NuGet and Unity packages, for Linux with this machine's compiler
# and for Windows with MinGW, into build/dotnet/runtimes.
set -euo pipefail
cd "$(dirname "$0")/.."

# plugin RUNTIME FOLDER FILE CMAKE_OPTION...
plugin() {
    local runtime=$1 folder=$2 file=$3
    shift 3
    cmake -S . -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_SHARED_LINKER_FLAGS=-s "$@" >/dev/null
    cmake --build "$folder" --target groundwork_shared -- --quiet
    install -D -t "build/dotnet/runtimes/$runtime/native" "$folder/$file"
}

plugin "linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')" build/core lib/libgroundwork.so
plugin win-x64 build/dotnet/windows bin/groundwork.dll \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
