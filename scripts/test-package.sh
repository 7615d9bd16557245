#!/usr/bin/env bash
# Uses the library as someone else's game would, in a folder outside the checkout: from the CPack
# archive through find_package and pkg-config, and from a git URL through FetchContent.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
prefix="$outside/unpacked here"

cmake --preset sandbox --log-level=WARNING >/dev/null
cmake --build build --target groundwork groundwork_shared -- --quiet
cpack --config build/CPackConfig.cmake -B "$outside/archive" >/dev/null
mkdir "$prefix"
tar -xzf "$outside"/archive/groundwork-*.tar.gz -C "$prefix" --strip-components=1
cp -r tests/package "$outside/game"

# A repository of the files as they stand, committed or not.
mkdir "$outside/source"
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$outside/source"
cd "$outside/source"
git init -q -b main
git add -A
git -c user.name=test -c user.email=test@localhost commit -qm Snapshot
cd "$outside"

echo "Exported names: those on record that are not an adapter's, and no others"
library_folder=$(dirname "$(find "$prefix" -name libgroundwork.a)")
nm -D --defined-only -j "$library_folder/libgroundwork.so" | sort >exported.txt
sed -n 's/^function .* \(gw_[a-z0-9_]*\)(.*/\1/p' "$root/tests/api-record.txt" |
    grep -vxFf <(grep -rhow 'gw_[a-z0-9_]*' "$root"/adapters/*/include | grep -vxFf exported.txt) |
    sort | diff - exported.txt
nm -g --defined-only -j "$library_folder/libgroundwork.a" >static.txt
if grep -v -e '^gw_' -e ':$' -e '^$' static.txt; then
    exit 1
fi
if readelf -d "$library_folder/libgroundwork.so" | grep NEEDED | grep -v -e '\[libc\.' -e '\[libm\.'; then
    exit 1
fi

echo "find_package"
cmake -S game/installed -B installed -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build installed -- --quiet
installed/game
installed/game_shared
installed/adapters "$prefix/share/groundwork/scenes/demo.obj"

echo "pkg-config"
PKG_CONFIG_PATH="$library_folder/pkgconfig" pkg-config --cflags --libs groundwork |
    xargs cc -o from_pkg_config game/game.c
LD_LIBRARY_PATH=$library_folder ./from_pkg_config

echo "The two files, with no flags"
mkdir -p two/groundwork
cp "$prefix"/share/groundwork/two-files/groundwork.[ch] two/groundwork
cc -Itwo game/game.c two/groundwork/groundwork.c -lm -o from_two_files
./from_two_files

echo "FetchContent, with no other package to be found"
cmake -S game/fetched -B fetched -G Ninja -DGROUNDWORK_URL="file://$outside/source" \
    -DCMAKE_FIND_ROOT_PATH=/nonexistent -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY \
    -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON --no-warn-unused-cli >/dev/null
cmake --build fetched -- --quiet
fetched/game

echo "The installed program, with no display, from another folder"
mkdir elsewhere
cd elsewhere
env -u DISPLAY -u WAYLAND_DISPLAY "$prefix/bin/groundwork"
test -s "$(find . -name '*.png')"
echo "package: 7 passed, 0 failed"
