#!/usr/bin/env bash
# The SIMD build and its scalar twin bake the same bytes and find the same paths.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

scalar=$build/bin/wend_plain
objdump --disassemble=wendi_choose_cpu_path "$scalar" >choice
expect choice '<wendi_choose_cpu_path>:'
if grep cpuid choice; then fail "that tool asks the CPU, and may take the tuned path"; fi

# compare MAP SCENARIO METHOD:ROWS...
compare() {
    local map=$1 scenario=$2 pair
    shift 2
    "$wend" bake "$map" -o simd.wend
    "$scalar" bake "$map" -o scalar.wend
    cmp simd.wend scalar.wend
    for pair in "$@"; do
        local query=("$scenario" --method "${pair%:*}" --rows "${pair#*:}")
        "$wend" run simd.wend "${query[@]}" --paths simd.paths
        "$scalar" run scalar.wend "${query[@]}" --paths scalar.paths
        expect simd.paths '^[0-9]'
        cmp simd.paths scalar.paths || fail "$map: the paths of ${pair%:*} differ"
    done
}

make_field 128 300
compare field.3dmap field.3dscen fast:300 octree:300 theta:300 grid:50

if [[ -d ${WEND_SHARED:?}/data ]]; then
    for map in "$WEND_SHARED"/data/fly/*.3dmap; do
        compare "$map" "$map.3dscen" fast:1000 octree:20 theta:20
    done
else
    echo "SKIPPED: the scalar twin on real levels (needs $WEND_SHARED/data)"
fi
