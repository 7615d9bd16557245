#!/usr/bin/env bash
# Installs what is missing, and runs the stages named, or else all but the last two.
#
#   release   every test, optimised, with warnings as errors
#   lint      clang-format, clang-tidy, ShellCheck, the docs' snippets and the record of the API
#   sanitize  every test under AddressSanitizer and UBSan
#   threads   the threaded tests under ThreadSanitizer
#   portable  the golden hash on each compiler, optimisation level and machine
#   package   a game built outside the checkout, from the archive and from a git URL
#   web       the npm package and the playground
#   dotnet    the C# binding and the Unity package
#   full      the property tests at their full counts
#   fuzz      each fuzzer, for $GW_FUZZ_SECONDS (600)
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=scripts/packages.sh
. scripts/packages.sh
jobs=$(getconf _NPROCESSORS_ONLN)

configure() {
    need sandbox bench tests
    cmake --preset "$1" --log-level=WARNING >/dev/null
}

build_and_test() {
    configure "$1"
    cmake --build --preset "$1" -- --quiet
    ctest --preset "$1" -j "$jobs" --no-tests=error --test-output-size-passed 1000000
    grep -h '^skipped: ' "$2/Testing/Temporary/LastTest.log" | sort -u || true
}

stage() {
    case $1 in
    release) build_and_test release build ;;
    lint)
        need lint
        configure release
        scripts/lint.sh
        ;;
    sanitize) build_and_test sanitize build/sanitize ;;
    threads)
        configure threads
        cmake --build --preset threads -- --quiet
        # ThreadSanitizer cannot start under the widest address randomisation of newer kernels.
        setarch -R ctest --preset threads --no-tests=error
        ;;
    portable)
        need sandbox portable
        scripts/portable.sh
        ;;
    package)
        need sandbox tests
        scripts/test-package.sh
        ;;
    web)
        need sandbox web browser
        scripts/web.sh test
        ;;
    dotnet)
        need sandbox dotnet
        scripts/dotnet.sh test
        ;;
    full) GW_TEST_FULL=1 build_and_test release build ;;
    fuzz)
        need sandbox bench tests fuzz
        scripts/fuzz.sh
        ;;
    *)
        sed -n '2,/^set /s/^# \{0,1\}//p' test.sh >&2
        exit 2
        ;;
    esac
}

if [ $# -eq 0 ]; then
    set -- release lint sanitize threads portable package web dotnet
fi
for name in "$@"; do
    echo "== $name"
    stage "$name"
done
echo "Every stage passed: $*"
