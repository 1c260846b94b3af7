# shellcheck shell=bash disable=SC2034
# Starts a test script in an empty folder that is removed when it ends.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${WEND_BUILD:?run this through ctest}
wend=$build/bin/wend
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "SKIPPED: $*"
    exit 77
}

# expect FILE PATTERN
expect() {
    grep -Eq -- "$2" "$1" || fail "nothing matches '$2' in: $(cat "$1")"
}

# make_field SIZE ROWS: writes field.3dmap, field.wend and field.3dscen.
make_field() {
    "$wend" generate debris --size "$1" --seed 1 -o field.3dmap
    "$wend" bake field.3dmap -o field.wend
    "$wend" scenario field.wend --rows "$2" -o field.3dscen
}

jaguar=Opteron_G3,+ssse3,+sse4.1,+sse4.2,+xsave,+avx,+bmi1,+f16c,+movbe,+aes,+pclmulqdq

# Writes field.wend and building.wend, and in `expected` the default build's answers on them.
make_port_levels() {
    "$wend" generate debris --size 96 --seed 1 -o field.3dmap >log
    "$wend" bake field.3dmap --radius 1 -o field.wend >log
    "$wend" generate building --seed 1 -o building.obj >log
    "$wend" bake building.obj --fly --walk --radius 0.25 --voxel 0.25 -o building.wend \
        --graph={visibility,voronoi-visibility,waypoint,navigator,quadtree,grid} >log
    "$build/bin/wend_answers" field.wend building.wend >expected
    [[ $(grep -Ec '^part [0245]: [1-9][0-9]+ paths' expected) == 5 ]] ||
        fail "the script solves too little"
}
