#!/usr/bin/env bash
# Two minutes of the soak leak nothing, touch no wall, strand no agent and stay within the stack.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

python3 -B "$root/perf/bench.py" --build "$build" --sections soak --rows 120 >report
[[ $(grep -c '^| .*seed [123]' report) == 12 ]] || fail "rows are missing from: $(cat report)"
# The work of so short a game is mostly that of its start.
if grep '^- ' report | grep -v 'Work, last over first'; then fail "missed those targets"; fi

# Walkers cross a world that streams. Their trace must not pass on other ground, or for wider ones.
python3 -B "$root/perf/bench.py" --build "$build" --sections world-crossing --meshes terrain-512 \
    --rows 4 --check >report || fail "the crossing failed: $(cat report)"
"$build/bin/wend" generate terrain --size 256 -o land.json >/dev/null
"$build/bin/wend" bake land.json --walk --tile 64 -o land.wend >/dev/null
"$build/bin/wend" simulate land.wend --crowd 30 --steps 1000 --trace land.csv >/dev/null
judge() { "$build/bin/wend_world_judge" 256 "$1" land.csv 30 "$2"; }
[[ $(judge 0 0.25) == *'"off_floor": 0, "over_ledge": 0, "wall_gap": 0.'* ]] || fail "$(judge 0 0.25)"
[[ $(judge 1 0.25) != *'"off_floor": 0,'* ]] || fail "accepted steps on other ground"
[[ $(judge 0 0.7) == *'"wall_gap": -'* ]] || fail "accepted walkers too wide for their way"
