#!/usr/bin/env bash
# Each folder includes only what docs/architecture.md allows.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

# included PATTERN PATH...: prints the include lines under PATH whose file matches PATTERN.
included() {
    (cd "$root" && grep -rnE --include='*.[ch]' --exclude-dir=node_modules \
        "^#include [\"<]($1)" "${@:2}") || true
}

forbid() {
    local found
    found=$(included "$@")
    [[ -z $found ]] || fail "these includes go the wrong way: $found"
}

[[ $(included runtime/ bake) ]] || fail "the search finds nothing, even where it should"

forbid 'platform/|runtime/|bake/|tests/|perf/|\.\.' plugin_api
forbid 'runtime/|bake/|tests/|perf/|\.\.' platform
forbid 'platform/os/|bake/|tests/|perf/|\.\.' runtime
forbid 'tests/|perf/|\.\.' bake
forbid 'runtime/(search|fly|squad|walk|graphs|crowd|overlay|draw)/' runtime/format
forbid 'runtime/(fly|squad|walk|graphs|crowd|overlay|draw)/' runtime/search
forbid 'runtime/(walk|graphs|crowd|overlay|draw)/' runtime/fly runtime/squad
forbid 'runtime/(fly|squad|overlay|draw)/' runtime/walk runtime/graphs runtime/crowd

# The bake library needs only zstd. The ILP is the tool's.
mapfile -t library < <(cd "$root" &&
    printf '%s\n' bake/{core,pack,voxels,prefabs,octree,surface,raster,layers,navmesh,medial,graphs,baker}/*.[ch])
forbid 'platform/os/|bake/(import|generate|viewer|cli|layers/ilp)/|assimp|jansson|mimalloc' "${library[@]}"
