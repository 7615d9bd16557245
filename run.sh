#!/usr/bin/env bash
# Installs what is missing, builds, and runs. It talks on standard error only.
#
#   ./run.sh [ARGS]        the groundwork program; see ./run.sh --help
#   ./run.sh bench [ARGS]  groundwork-bench
#   ./run.sh web           the playground, served on localhost
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=scripts/packages.sh
. "$root/scripts/packages.sh"

# build PROGRAM OPTION: quiet when there is nothing to do.
build() (
    cd "$root"
    mkdir -p build
    if command -v flock >/dev/null; then
        exec 9>build/.lock
        flock 9
    fi
    if [ ! -f build/build.ninja ] || ! grep -qx "$2:BOOL=ON" build/CMakeCache.txt; then
        echo "Configuring in $root/build" >&2
        cmake --preset sandbox "-D$2=ON" --log-level=WARNING >/dev/null
    fi
    if [ ! -x "build/bin/$1" ]; then
        echo "Building $1" >&2
        cmake --build build --target "$1" groundwork_shared >&2
    elif ! cmake --build build --target "$1" groundwork_shared >build/build.log 2>&1; then
        cat build/build.log >&2
        exit 1
    fi
)

case ${1-} in
bench)
    need sandbox bench
    build groundwork-bench GW_BUILD_BENCH
    exec "$root/build/bin/groundwork-bench" "${@:2}"
    ;;
web)
    need web
    exec "$root/scripts/web.sh" serve "${@:2}"
    ;;
*)
    need sandbox
    build groundwork GW_BUILD_SANDBOX
    exec "$root/build/bin/groundwork" "$@"
    ;;
esac
