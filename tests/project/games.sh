#!/usr/bin/env bash
# Outside the checkout, a small game takes Wend from its archive, as a plugin and by FetchContent.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

cp -r "$root/plugin_api/examples/game" source

# build_game FOLDER CMAKE_ARG...
build_game() {
    cmake -S source -B "$@" && cmake --build "$1" --parallel 2
}

# Over the wall is 16.8 at best, and round it 23.3.
play() {
    "$@" >lengths
    expect lengths '^flying: 1(6\.[89]|7\.[0-4])$'
    expect lengths '^walking: 23\.[2-7]$'
}

cpack --config "$build/CPackConfig.cmake" -B packages
mkdir unpacked
tar -xf packages/*.tar.gz -C unpacked --strip-components 1
if [[ -f /etc/debian_version ]]; then
    dpkg-deb --contents packages/*.deb >contents
    expect contents 'usr/include/wend/wend\.h'
    dpkg-deb --field packages/*.deb Depends >depends
    expect depends libdraco
fi

build_game linked -DCMAKE_PREFIX_PATH="$scratch/unpacked"
play linked/game
"$wend" path linked/levels/yard.wend --walk --from 2,0,7 --to 18,0,7
sed -i 's/\[11, 3, 15\]/[11, 3, 20]/' source/yard.json
cmake --build linked
if "$wend" path linked/levels/yard.wend --walk --from 2,0,7 --to 18,0,7; then
    fail "a changed level was not baked again"
fi

plugin=$(find unpacked -name libwend_plugin.so)
build_game loading -DCMAKE_PREFIX_PATH="$scratch/unpacked" -DLOADS_PLUGIN=ON
play loading/game "$plugin"
grep -ohzE 'WEND_API [a-z_0-9 *]+\(' unpacked/include/wend/*.h | tr '\0' '\n' |
    grep -oE 'wend_[a-z_]+\(' | tr -d '(' | sort >declared
nm -D --defined-only "$plugin" | awk '{ print $3 }' | sort | diff declared - ||
    fail "the plugin's exports are not the public API"
if readelf -d "$plugin" | grep zstd; then fail "the plugin would share the host's zstd"; fi

# A repository of the tree as it stands, whether or not this is a checkout.
mkdir origin
tar -C "$root" --exclude node_modules -cf - CMakeLists.txt bake cmake platform plugin_api runtime |
    tar -C origin -xf -
git -C origin init -q -b main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@localhost commit -qm Wend
build_game fetched -DWEND_GIT_URL="file://$scratch/origin" -DWEND_SIMD=OFF
play fetched/game

mkdir bare
printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(bare C)' \
    "add_subdirectory($scratch/origin wend)" >bare/CMakeLists.txt
cmake -S bare -B bare/build
if grep -Ei '^WEND_.*(draco|meshopt|jansson|cbc).*PATH=' bare/build/CMakeCache.txt; then
    fail "the runtime alone needs more than zstd"
fi
