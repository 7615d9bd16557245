#!/usr/bin/env bash
# Builds the native code of the NuGet and Unity packages into build/dotnet: the two-file source, and
# libraries for Linux with this machine's compiler, for Windows with MinGW, and for macOS with zig.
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

node scripts/amalgamate/write.mjs build/dotnet/two-files
if ! command -v zig >/dev/null; then
    echo "skipped: the libraries for macOS, which need zig on the PATH"
    exit
fi
for target in x64:x86_64 arm64:aarch64; do
    folder=build/dotnet/runtimes/osx-${target%:*}/native
    mkdir -p "$folder"
    zig cc -target "${target#*:}-macos.11.0" -O2 -s -shared -fvisibility=hidden -DGW_BUILD_SHARED \
        build/dotnet/two-files/groundwork.c -o "$folder/libgroundwork.dylib"
done
