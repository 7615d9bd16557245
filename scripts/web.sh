#!/usr/bin/env bash
# The npm package and its playground. docs/web.md says what each command does.
set -euo pipefail
cd "$(dirname "$0")/../bindings/web"
PATH=$PWD/node_modules/.bin:$PATH

build_package() {
    # npm leaves this file behind, so a newer lock file shows that the packages are out of date.
    if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
        echo "Installing the packages of bindings/web/package-lock.json" >&2
        npm ci --ignore-scripts --loglevel=error >&2
    fi
    node tools/build.mjs
}

build_playground() {
    vite build --config playground/vite.config.ts --logLevel warn >&2
    echo "The playground is in build/web/playground" >&2
}

lint() {
    tsc --project playground
    tsc --project examples
    # All of the project's JavaScript, since only this package has the tools.
    local folders=(bindings/web bindings/{dotnet/tools,unity/tools,unity/tests} scripts/{amalgamate,api,docs} tests/{golden,release})
    prettier --log-level warn --config .prettierrc.json --check "${folders[@]/#/../../}"
    (cd ../.. && eslint --config bindings/web/eslint.config.js "${folders[@]}")
}

command=${1:-serve}
shift || true
case $command in
serve)
    build_package
    build_playground
    exec vite preview --config playground/vite.config.ts "$@"
    ;;
build)
    build_package
    build_playground
    ;;
test)
    build_package
    lint
    node ../../tests/release/declarations.mjs typescript dist/generated
    ../../scripts/trace.sh
    build_playground
    # One file at a time: a software rasteriser takes every core.
    for file in tests/*.test.mjs; do
        node --test-reporter=spec "$file"
    done
    ;;
bench)
    build_package
    node bench/bolts.mjs "$@"
    ../../run.sh bench --help >/dev/null # It builds the native battle.
    node bench/battle.mjs "$@"
    ;;
*)
    echo "usage: scripts/web.sh [serve|build|test|bench]" >&2
    exit 2
    ;;
esac
