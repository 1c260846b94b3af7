#!/usr/bin/env bash
# The benchmark runs without outside data, and its referee accepts Wend's paths.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

command -v valgrind >/dev/null || skip "the benchmark (needs valgrind)"
python3 -B "$root/perf/bench.py" --build "$build" --maps debris-64 --rows 10 \
    --sections fly-bake,fly-paths,fly-console,fly-grid,fly-reference >report
[[ $(grep -c '^| debris-64' report) == 6 ]] || fail "rows are missing from: $(cat report)"
if grep -E '^- .*(Valid|Invalid|Optimal|Modelled max)' report; then fail "missed those targets"; fi

python3 -B "$root/perf/bench.py" --build "$build" --maps debris-96 --rows 30 \
    --sections fly-blockers,fly-sliced,fly-margins,squad-flights >report
[[ $(grep -c '^| debris-96' report) == 7 ]] || fail "rows are missing from: $(cat report)"
if grep -E '^- .*(Touch|gap|Speed|Acceleration|Turn)' report; then fail "missed those targets"; fi

# The climb finds a row that is slower than any of the random rows that it is written among.
python3 -B "$root/perf/bench.py" --build "$build" --maps maze-4 --rows 200 --keep kept \
    --sections fly-worst >report
python3 -B "$root/perf/bench.py" --build "$build" --meshes pillars-100 --rows 200 --keep kept \
    --sections walk-worst >>report
[[ $(grep -c '^| \(maze-4\|pillars-100\)' report) == 3 ]] || fail "rows are missing from: $(cat report)"
"$build/bin/wend_worst_rows" kept/maze-4.fly.wend fly 0 0 kept/maze-4.r0.3dscen |
    awk '$2 > most { most = $2; row = NR } END { exit row % 2 }' || fail "a random row is the worst"

# Paths for one field must not pass as paths through another, or the referee judges nothing.
make_field 64 20
{ head -n 1 field.3dmap | sed 's/^voxel/rev_voxel/' && tail -n +2 field.3dmap; } >inverse.3dmap
"$build/bin/wend_fly_trial" fast inverse.3dmap field.wend field.3dscen 20 >verdicts
[[ $(grep -c '"invalid"' verdicts) == 20 ]] || fail "accepted paths through solid voxels"

# The same for the judge of assembled fields, given the paths of another field.
for seed in 1 2; do "$build/bin/wend" generate debris --size 64 --seed $seed -o $seed.json >/dev/null; done
"$build/bin/wend" bake 1.json -o 1.wend >/dev/null
"$build/bin/wend" run 1.wend --random 50 --paths 1.paths >/dev/null
[[ $("$build/bin/wend_fly_field" 1.json 1.paths | grep -c '"valid"') == 50 ]] || fail "hit a prefab"
[[ $("$build/bin/wend_fly_field" 2.json 1.paths) == *invalid* ]] || fail "accepted paths through prefabs"

# Rooms at three flier sizes. mesh-bake is left out, as its largest field needs gigabytes.
python3 -B "$root/perf/bench.py" --build "$build" --meshes rooms-1 --rows 10 \
    --sections mesh-paths,mesh-console,mesh-passages >report
[[ $(grep -c '^| rooms-1' report) == 9 ]] || fail "rows are missing from: $(cat report)"
if grep -E '^- .*(Found|Within radius|Pairs|Modelled p99)' report; then fail "missed those targets"; fi
"$build/bin/wend_mesh_rocks" 2 4 64 | grep -q '"triangles": 128, "leaves": [1-9]' ||
    fail "the rocks were not baked"
