#!/usr/bin/env bash
# The C# binding and the Unity package. docs/dotnet.md says what each command does.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
. scripts/packages.sh

root=$PWD
built=$root/build/dotnet
version=$(sed -n 's/^project(groundwork VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
test_arguments=("$PWD/tests/golden" "$built/layouts.txt" "$PWD/build/core/golden.trace")
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_HOME=$built/home NUGET_PACKAGES=$outside/packages
msbuild_options=(--configuration Release --verbosity quiet --disable-build-servers -p:NuGetAudit=false)

generate() {
    node bindings/dotnet/tools/generate.mjs "$built"
}

# Puts an SDK on the PATH, if there is one to be had. A package made by 8 serves every later .NET.
find_sdk() {
    local own=$built/sdk/lib/dotnet
    if ! command -v dotnet >/dev/null; then
        if [ ! -x "$own/dotnet" ] && command -v micromamba >/dev/null; then
            echo "Installing conda-forge's dotnet-sdk into build/dotnet/sdk" >&2
            micromamba create -y -q -p "$built/sdk" --override-channels -c conda-forge dotnet-sdk=8 >&2 ||
                echo "The SDK could not be installed." >&2
        fi
        PATH=$own:$PATH
    fi
    command -v dotnet >/dev/null
}

pack_nuget() {
    dotnet pack bindings/dotnet/Groundwork.csproj "${msbuild_options[@]}" -p:Version="$version" \
        --artifacts-path "$built/msbuild" --output "$built/packages"
    echo "Packed build/dotnet/packages/Groundwork.$version.nupkg"
}

# Copies the programs that use the binding, each to a folder of its own outside the checkout.
gather_programs() {
    local example
    tar -xzf tests/release/groundwork-1.0.0.tar.gz -C "$outside" bindings
    install -D -t "$outside/programs/release" "$outside"/bindings/dotnet/examples/*.cs
    for example in bindings/dotnet/examples/*.cs; do
        install -D -t "$outside/programs/$(basename "$example" .cs)" "$example"
    done
    install -D -t "$outside/programs/tests" bindings/dotnet/tests/*.cs "$built/Replay.g.cs"
}

# run_from_nuget FOLDER: builds a program with the package as its only source, and runs it.
run_from_nuget() {
    local game=$1
    cp bindings/dotnet/{examples/Game.csproj,nuget.config} "$game"
    dotnet build "$game" "${msbuild_options[@]}" --source "$built/packages" --output "$game/out" \
        >"$game/log" || { cat "$game/log" && false; }
    dotnet "$game/out/Game.dll" "${test_arguments[@]}"
}

compile() {
    mcs -langversion:7.2 -warnaserror -debug -r:System.Numerics "$@"
}

test_on_mono() {
    compile -unsafe -target:library -out:"$outside/Groundwork.Net.dll" \
        -recurse:'bindings/dotnet/src/*.cs' "$built"/generated/*.cs
    cp "$built"/runtimes/linux-*/native/libgroundwork.so "$outside"
    for game in "$outside"/programs/*; do
        compile -r:"$outside/Groundwork.Net.dll" -out:"$outside/game.exe" "$game"/*.cs
        mono --debug "$outside/game.exe" "${test_arguments[@]}"
    done
}

pack_unity() {
    node bindings/unity/tools/pack.mjs "$built" "$version"
    tar -czf "$built/packages/org.groundwork.unity-$version.tgz" -C "$built/unity" package
    echo "Packed build/dotnet/packages/org.groundwork.unity-$version.tgz"
}

# build_components DEFINES: builds each assembly of the unpacked package against a stand-in for Unity.
build_components() {
    local tests=$root/bindings/unity/tests options=(-define:"UNITY_5_3_OR_NEWER;$1" -r:Engine.dll)
    compile "${options[0]}" -target:library -out:Engine.dll "$tests"/Engine/*.cs
    for assembly in Core:Core Runtime:Components Editor:Editors; do
        compile "${options[@]}" -unsafe -target:library -out:"Groundwork.${assembly#*:}.dll" \
            -recurse:"package/${assembly%:*}/*.cs"
        options+=(-r:"Groundwork.${assembly#*:}.dll")
    done
    compile "${options[@]}" -out:tests.exe "$tests"/{.,../examples}/*.cs \
        "$root/bindings/dotnet/tests/Runner.cs"
    compile "${options[@]}" -target:library -out:release.dll "$outside"/bindings/unity/examples/*.cs
}

test_unity() (
    mkdir "$outside/unity"
    cd "$outside/unity"
    tar -xzf "$built/packages/org.groundwork.unity-$version.tgz"
    cp "$outside/libgroundwork.so" .
    build_components 'UNITY_6000_0_OR_NEWER;UNITY_EDITOR'
    mono --debug tests.exe "${test_arguments[@]}"
    rm libgroundwork.so
    mono --debug tests.exe "${test_arguments[@]}" WithoutPlugin

    echo "As a player into which the source plug-in is compiled"
    cc -shared -fPIC package/Plugins/Source/groundwork.c -lm -o player.so
    build_components 'UNITY_2022_3;UNITY_WEBGL'
    LD_PRELOAD=$PWD/player.so mono --debug tests.exe "${test_arguments[@]}"
    node --test-reporter=spec "$root/bindings/unity/tests/shaders.test.mjs"
    echo "skipped: Unity itself"
)

prepare() {
    need dotnet
    generate
    scripts/plugins.sh
    mkdir -p "$built/packages"
}

case ${1:-} in
generate) generate ;;
pack)
    prepare
    pack_unity
    if find_sdk; then
        pack_nuget
    else
        echo "skipped: the NuGet package, which needs dotnet or micromamba on the PATH"
    fi
    ;;
test)
    prepare
    node tests/release/declarations.mjs csharp "$built/generated"
    scripts/trace.sh
    gather_programs
    echo "Mono"
    test_on_mono
    echo "The Unity package, on a stand-in for the engine"
    pack_unity
    test_unity
    if find_sdk; then
        echo ".NET $(dotnet --version), from the NuGet package"
        pack_nuget
        for game in "$outside"/programs/*; do
            run_from_nuget "$game"
        done
    else
        echo "skipped: .NET and the NuGet package, which need dotnet or micromamba on the PATH"
    fi
    ;;
*)
    echo "usage: scripts/dotnet.sh test|pack|generate" >&2
    exit 2
    ;;
esac
