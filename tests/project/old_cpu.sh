#!/usr/bin/env bash
# The tool and a host of the plugin give the same answers on CPUs that lack some of Jaguar's
# instructions, and take the tuned path on those that have them all.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

command -v qemu-x86_64 >/dev/null || skip "old CPUs (needs qemu-x86_64, of qemu-user)"

# on CPU COMMAND...
on() {
    qemu-x86_64 -cpu "$@" 2>log || fail "${*:2} on $1: exit $?, $(grep -v warning: log)"
}

make_port_levels
compile=("$CC" -std=c17 -O2 -I "$root" -I "$root/plugin_api/include" -L "$build/lib")
"${compile[@]}" "$root/tests/ports/answers.c" -lwend_plugin -Wl,-rpath,"$build/lib" -o linked
on qemu64 ./linked field.wend | diff <(head -n 2 expected) - || fail "the plugin's answers differ"
"${compile[@]}" -DLOADS_PLUGIN "$root/plugin_api/examples/game/game.c" -ldl -o loading
./loading "$build/lib/libwend_plugin.so" >native
on qemu64 ./loading "$build/lib/libwend_plugin.so" | diff native - || fail "its bake differs"

# The whole script would take half a minute under QEMU.
"${compile[@]}" "$root/tests/ports/answers.c" "$root/tests/project/portable_cpu.c" -o portable \
    -lwend_any_cpu -lwend_portable -lwend_bake -lwend -lzstd -lm
./portable field.wend building.wend | diff expected - || fail "the portable path's answers differ"

# work RUNNER...
work() {
    "$@" "$wend" generate debris --size 48 --seed 2 -o small.3dmap >/dev/null
    "$@" "$wend" bake small.3dmap -o small.wend >/dev/null
    "$@" "$wend" bake building.obj --walk --layers local -o floors.wend >/dev/null
    "$@" "$wend" run small.wend --random 20 --paths flights >/dev/null
    "$@" "$wend" run floors.wend --random 20 --radius 0.25 --paths walks >/dev/null
    "$@" "$wend" simulate floors.wend --crowd 10 --steps 50 --trace crowd.csv >/dev/null
    cksum small.3dmap small.wend floors.wend flights walks crowd.csv
}
work env >native
work on qemu64 | diff native - || fail "the tool's results differ"

# QEMU names the function of each block that it translates.
for pair in core2duo:portable Nehalem:portable SandyBridge:portable Haswell,-xsave:portable \
    Haswell,-popcnt:portable "$jaguar:tuned" Haswell:tuned; do
    on "${pair%:*}" -d in_asm -D blocks "$wend" run small.wend --random 20 --paths found >/dev/null
    cmp flights found
    [[ $(grep -Eo 'wend_fly_find_path_(tuned|portable)' blocks | sort -u) == \
        "wend_fly_find_path_${pair#*:}" ]] || fail "${pair%:*} did not take the ${pair#*:} path"
done
