#!/usr/bin/env bash
# A game can build the examples against an installed, moved Wend, by CMake or pkg-config.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

examples=$root/plugin_api/examples

# run_examples FOLDER
run_examples() {
    "$1/bake_in_memory" "$1/room.wend"
    "$1/find_path" "$1/room.wend" >"$1/path"
    # The straight line, of 109.1, is blocked.
    expect "$1/path" '^ok, length 1[12][0-9]\.'
    [[ $(sed -n 2p "$1/path") == '0.5 0.5 0.5' ]] || fail "the path misses the start"
    [[ $(tail -n 1 "$1/path") == '63.5 63.5 63.5' ]] || fail "the path misses the goal"
}

cmake --install "$build" --prefix "$scratch/installed"
mv installed moved

cmake -S "$examples" -B by_cmake -DCMAKE_PREFIX_PATH="$scratch/moved"
cmake --build by_cmake
run_examples by_cmake

mkdir by_pkg_config
PKG_CONFIG_PATH=$(dirname "$(find "$scratch/moved" -name wend.pc)")
export PKG_CONFIG_PATH
for pair in find_path:wend bake_in_memory:wend-bake; do
    read -ra flags < <(pkg-config --cflags --libs "${pair#*:}")
    "$CC" -std=c17 "$examples/${pair%:*}.c" "${flags[@]}" -o "by_pkg_config/${pair%:*}"
done
run_examples by_pkg_config

moved/bin/wend info by_cmake/room.wend --json >facts
expect facts '"blocked_voxels": ?4096\b'

# by_pkg_config COMPILER FILE PACKAGE...: builds and runs it.
by_pkg_config() {
    read -ra flags < <(pkg-config --cflags --libs "${@:3}")
    "$1" "$2" "${flags[@]}" -ldl -Wl,-rpath,"$PKG_CONFIG_PATH/.." -o host
    ./host || fail "$2 with ${*:3}: exit $?"
}

# As Unity links where it has no shared libraries: C# asks for the table, then calls by name.
cat >table.c <<'END'
#include <wend/by_ref.h>
#include <wend/plugin.h>

int main(void) {
    const wend_api* api;
    return wend_get_api(WEND_API_VERSION, &api, NULL) || api->baker_bake != wend_baker_bake ||
           wend_squad_remove_agent_by_ref(NULL, NULL) != WEND_BAD_ARGUMENT;
}
END
by_pkg_config "$CC" table.c wend-host
by_pkg_config "$CC" table.c wend-bake wend-host
by_pkg_config "$CC" table.c wend-any-cpu

cat >heap.cpp <<'END'
#include <cstdio>
#include <dlfcn.h>
#include <wend/host.h>

int main() {
    delete new int;
    wend_allocator heap;
    if (wend_get_fast_allocator(&heap) != WEND_OK) return 1;
    heap.release(heap.allocate(1, heap.user), heap.user);
    const char* names[] = {"malloc", "free", "_Znwm", "_ZdlPv"};
    for (const char* name : names) {
        Dl_info info;
        if (dladdr(dlsym(RTLD_DEFAULT, name), &info)) std::puts(info.dli_fname);
    }
}
END
# keeps_heap PRINTED
keeps_heap() {
    [[ $(grep -Ec '/lib(c|stdc\+\+|c\+\+(abi)?)\.so' "$1") == 4 ]] || fail "the heap is $(cat "$1")"
}
for package in wend-host wend-any-cpu wend-plugin; do
    pkg-config --exists $package || continue
    by_pkg_config "${CXX:-c++}" heap.cpp $package >printed
    keeps_heap printed
done

printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(hosts C CXX)' \
    'find_package(wend REQUIRED)' 'link_libraries(wend::host dl)' 'add_executable(table table.c)' \
    'add_executable(heap heap.cpp)' >CMakeLists.txt
cmake -S . -B hosts -DCMAKE_PREFIX_PATH="$scratch/moved"
cmake --build hosts
hosts/table
hosts/heap >printed
keeps_heap printed
if nm hosts/heap | grep wend_baker; then fail "a game that never bakes holds the baker"; fi
