#!/usr/bin/env bash
# Each port that is named gives the answers of the default build. See ./dev ports.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/../project/common.sh"

ports=$root/build-ports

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
        scalar) compile scalar -DWEND_SIMD=OFF ;;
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

make_port_levels
cat expected

for port in "$@"; do
    prepare "$port"
    "${command[@]}" field.wend building.wend 2>log | tr -d '\r' >found || fail "$port: $(cat log)"
    diff expected found || fail "$port gives other answers"
    echo "$port gives the same."
done
