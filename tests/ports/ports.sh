#!/usr/bin/env bash
# Each port that is named gives the answers of the default build. See ./dev ports.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/../project/common.sh"

ports=$root/build-ports
jaguar=Opteron_G3,+ssse3,+sse4.1,+sse4.2,+xsave,+avx,+bmi1,+f16c,+movbe,+aes,+pclmulqdq

# compile PORT CMAKE_ARG...: ISO C and no variable-length arrays keep to what MSVC accepts.
compile() {
    local port=$1
    shift
    if ! { cmake -S "$root/tests/ports" -B "$ports/$port" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG" \
        -DCMAKE_C_FLAGS="-Werror -Wpedantic -Wvla" "$@" &&
        cmake --build "$ports/$port" --parallel "$(getconf _NPROCESSORS_ONLN)"; } >log 2>&1; then
        fail "$port does not build: $(grep -v '^\[' log | tail -n 40)"
    fi
}

# cross_compile PORT TOOLCHAIN CMAKE_ARG...
cross_compile() {
    compile "$1" --toolchain "$root/cmake/toolchains/$2.cmake" \
        -DWEND_ZSTD_SOURCE_DIR="$ports/zstd" "${@:3}"
}

# Sets `command` to what runs that port.
prepare() {
    command=("$ports/$1/wend_answers")
    case $1 in
        clang) compile clang -DCMAKE_C_COMPILER=clang ;;
        scalar) command=("$root/build-scalar/bin/wend_answers") ;;
        jaguar) command=(qemu-x86_64 -cpu "$jaguar" "$build/bin/wend_answers") ;;
        aarch64)
            cross_compile aarch64 aarch64-linux
            command=(qemu-aarch64 -L /usr/aarch64-linux-gnu "${command[@]}")
            ;;
        windows)
            cross_compile windows windows-mingw -DWEND_BUILD_PLUGIN=ON
            command=(env WINEPREFIX="$ports/wine" WINEDEBUG=-all wine "${command[0]}.exe")
            ;;
        *) fail "there is no port called $1" ;;
    esac
}

"$wend" generate debris --size 96 --seed 1 -o field.3dmap >log
"$wend" bake field.3dmap --radius 1 -o field.wend >log
"$wend" generate building --seed 1 -o building.obj >log
"$wend" bake building.obj --fly --walk --radius 0.25 --voxel 0.25 -o building.wend \
    --graph={visibility,voronoi-visibility,waypoint,navigator,quadtree,grid} >log
"$build/bin/wend_answers" field.wend building.wend | tee expected
[[ $(grep -Ec '^part [0245]: [1-9][0-9]+ paths' expected) == 5 ]] || fail "the script solves too little"

for port in "$@"; do
    prepare "$port"
    "${command[@]}" field.wend building.wend 2>log | tr -d '\r' >found || fail "$port: $(cat log)"
    diff expected found || fail "$port gives other answers"
    echo "$port gives the same."
done
