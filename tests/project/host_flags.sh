#!/usr/bin/env bash
# A game's compiler flags change none of Wend's code under add_subdirectory, and are refused elsewhere.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

[[ $(uname -m) == x86_64 ]] || skip "a game's flags (needs x86-64)"

mkdir game
cat >game/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(game C)
separate_arguments(OPTIONS)
add_compile_options(\${OPTIONS})
add_subdirectory("$root" wend)
add_executable(answers "$root/tests/ports/answers.c")
target_compile_options(answers PRIVATE "SHELL:-fno-fast-math -ffp-contract=off -mno-fma")
target_link_libraries(answers PRIVATE wend::host)
add_executable(game game.c)
target_link_libraries(game PRIVATE wend::host)
END
cat >game/game.c <<'END'
#include <stdio.h>
#include <string.h>
#include <wend/plugin.h>

int main(void) {
    static char blob[1 << 22];
    size_t bytes = fread(blob, 1, sizeof blob, stdin);
    volatile float tiny = 1e-30F;
    printf("flushes %d\n", tiny * 1e-10F == 0);
    const wend_api* api; // This build has no baker.
    if (wend_get_api(WEND_API_VERSION, &api, NULL) || api->baker_create || !api->level_load) return 1;
    wend_level* level;
    wend_overlay* overlay;
    wend_squad* squad;
    if (wend_host_load_level(NULL, blob, bytes, NULL, &level, NULL) ||
        wend_host_create_overlay(NULL, level, NULL, &overlay, NULL) ||
        wend_host_create_squad(NULL, level, NULL, &squad, NULL))
        return 1;
    const uint32_t nan_and_infinity[] = {0x7FC00000, 0x7F800000};
    for (int i = 0; i < 2; i++) {
        wend_volume_def ball = {.struct_size = sizeof ball, .position = {1, 1, 1}, .radius = 1};
        memcpy(&ball.position.x, &nan_and_infinity[i], sizeof(float));
        wend_handle made;
        if (!wend_overlay_add_volume(level, overlay, &ball, &made, NULL) ||
            !wend_squad_add_agent(level, squad, NULL, ball.position, &made, NULL))
            return 2;
    }
}
END

level=-O3

# configure FOLDER CMAKE_ARG...: the flags of earlier calls are forgotten.
configure() {
    cmake -S game -B "$1" -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_C_FLAGS= -DOPTIONS= -DCMAKE_C_FLAGS_RELEASE="$level" -G "Unix Makefiles" \
        "${@:2}" >log 2>&1 || fail "$(cat log)"
}

# [few=FILE] sample FOLDER CMAKE_ARG...: prints a hash of the code of two files, or of FILE twice.
sample() {
    configure "$@"
    python3 - "$1/compile_commands.json" "${few:-}" <<'END'
import hashlib, json, os, re, subprocess, sys
for entry in json.load(open(sys.argv[1])):
    if re.search(r"runtime/(walk/locate/probe|crowd/profiles)\.c$", entry["file"]):
        # -Ofast also lets more be inlined, which does no harm.
        command = re.sub(r" -o \S+", " -Werror -fno-semantic-interposition -S -o code.s", entry["command"])
        if sys.argv[2]:
            command = re.sub(r" /Fo.*", f" /WX /clang:-ffreestanding /Facode.s /c -- {sys.argv[2]}", command)
        subprocess.run(command, shell=True, check=True)
        print(hashlib.sha256(open("code.s", "rb").read()).hexdigest())
        os.remove("code.s")
END
}

# overrides FOLDER COMPILER FLAGS CMAKE_ARG...
overrides() {
    local place
    sample "$1" -DCMAKE_C_COMPILER="$2" "${@:4}" >expected
    [[ $(wc -l <expected) == 2 ]] || fail "the sample's files are gone"
    for place in CMAKE_C_FLAGS= OPTIONS= "CMAKE_C_FLAGS_RELEASE=$level "; do
        sample "$1" "-D$place$3" | diff expected - || fail "$2: $place$3 changes the code"
    done
}

# The first two are Wend's own too, which CMake would leave out as repeats.
loose=(-fno-fast-math -ffp-contract=off -ffast-math -Ofast -funsafe-math-optimizations
    -ffinite-math-only -ffp-contract=fast -fassociative-math -freciprocal-math -fno-signed-zeros
    -march=x86-64-v3 -mfma -mavx512f -flto)

# refuses COMPILER FLAGS...
refuses() {
    local flags compile=("$1" -std=c17 -O2 -fsyntax-only -I "$root" -I "$root/plugin_api/include"
        "$root/runtime/walk/locate/probe.c")
    "${compile[@]}"
    for flags in "${@:2}"; do
        if "${compile[@]}" "$flags" 2>message; then fail "$1 $flags was not refused"; fi
        expect message 'Wend needs exact arithmetic'
    done
}

detected=(-ffast-math -Ofast -funsafe-math-optimizations -ffinite-math-only -march=x86-64-v3)
overrides by_gcc gcc "${loose[*]} -mfpmath=387 -fsingle-precision-constant"
refuses gcc "${detected[@]}" -ffp-contract=fast -mfpmath=387
if command -v clang >/dev/null; then
    overrides by_clang clang "${loose[*]}"
    refuses clang "${detected[@]}"
else
    echo "SKIPPED: a game's flags under Clang (needs clang)"
fi

# With no Windows headers here, a few lines stand for the sources.
if clang_cl=$(compgen -c clang-cl | grep -Em 1 '^clang-cl(-[0-9]+)?$'); then
    printf '%s\n' '#include "platform/bits.h"' 'float f(float a, float b) { return a * b + a / 3; }' \
        'int g(float a) { return a != a; }' >few.c
    level=/O2 few=$scratch/few.c overrides by_clang_cl "$clang_cl" "/fp:fast /arch:AVX2 -flto" \
        -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER_WORKS=ON -DWEND_IS_X86_64=1 \
        -DWEND_ZSTD_LIBRARY=zstd.lib -DWEND_ZSTD_INCLUDE_DIR="$scratch"
else
    echo "SKIPPED: a game's flags under clang-cl (needs clang-tools)"
fi

# GCC 12 gives even a shared library the start-up code that turns on flush-to-zero.
configure with_plugin -DCMAKE_C_COMPILER=gcc -DWEND_BUILD_PLUGIN=ON \
    -DCMAKE_C_FLAGS_RELEASE="-Ofast -ffast-math -funsafe-math-optimizations"
read -ra link <with_plugin/wend/plugin_api/CMakeFiles/wend_plugin.dir/link.txt
"${link[@]}" -### 2>steps || true
expect steps 'collect2.*libwend_plugin'
if grep -o crtfastmath steps; then fail "the plugin would change its host's arithmetic"; fi

# The whole game, which its link with -ffast-math also starts in flush-to-zero.
flags="-ffast-math -ffp-contract=fast"
if grep -qw avx2 /proc/cpuinfo; then flags+=" -march=x86-64-v3"; fi
configure by_gcc -DCMAKE_C_FLAGS="$flags" -DCMAKE_C_FLAGS_RELEASE=-O2 \
    -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
cmake --build by_gcc --parallel 2 >log 2>&1 || fail "$(tail -n 40 log)"
make_port_levels
by_gcc/game <field.wend >printed || fail "exit $?, where 2 is NaN or infinity taken for a place"
expect printed '^flushes 1$'
by_gcc/answers field.wend building.wend | diff expected - || fail "the game gets other answers"
