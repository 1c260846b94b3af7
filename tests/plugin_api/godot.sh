#!/usr/bin/env bash
# The Godot add-on builds against an installed Wend, keeps its own zstd and passes its tests in a
# headless Godot, where the sample's agents arrive. With an argument, it then photographs the sample
# into that file, which needs godot3-runner and xvfb.
picture=${1:+$(realpath -m "$1")}
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/../project/common.sh"
# shellcheck source=cmake/packages.sh
source "$root/cmake/packages.sh"

has_command godot3-server || skip "godot3-server is not installed"
headers=${GODOT_HEADERS:-$root/build-ports/godot-source}
[[ ${GODOT_HEADERS:-} ]] || debian_source godot "$headers"

addon=$root/plugin_api/godot
if ! { cmake --install "$build" --prefix installed &&
    cmake -S "$addon" -B addon -DCMAKE_PREFIX_PATH="$scratch/installed" -DCMAKE_C_FLAGS=-Werror \
        -DGODOT_HEADERS="$headers" &&
    cmake --build addon --parallel "$(getconf _NPROCESSORS_ONLN)" --target all old_engine; } >log 2>&1; then
    fail "the add-on does not build: $(tail -n 40 log)"
fi
project=$scratch/addon/sample

# It holds a zstd, and neither imports nor exports one, so Godot's cannot take its place.
library=$project/addons/wend/bin/wend_godot.so
nm "$library" >symbols
expect symbols ' t ZSTD_decompressDCtx$'
nm --dynamic --undefined-only "$library" >imports
readelf --dynamic "$library" >>imports
! grep -i zstd imports || fail "the add-on imports those"
exports=$(nm --dynamic --defined-only --format=just-symbols "$library" | xargs)
[[ $exports == 'wend_gdnative_init wend_gdnative_terminate wend_nativescript_init' ]] ||
    fail "the add-on exports $exports"

addon/old_engine "$library" >log
[[ $(grep -c '^Wend needs GDNative 1.1' log) == 2 ]] || fail "other versions are not refused"

cp -r "$addon/tests" "$project"
printf 'v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n' >y_up.obj
printf 'v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4\n' >z_up.obj
"$wend" bake y_up.obj --walk -o "$project/y_up.wend" >log 2>&1 || fail "$(cat log)"
"$wend" bake z_up.obj --walk --up z -o "$project/z_up.wend" >log 2>&1 || fail "$(cat log)"
echo '{"boxes": [{"min": [-10, -1, -10], "max": [10, 0, 10]}, {"min": [-0.5, 0, -11], "max": [0.5, 6, 6]}],
    "bounds": {"min": [-10, -1, -10], "max": [10, 4, 10]}}' >yard.json
"$wend" bake yard.json --voxel 0.25 --tile 4 --max-radius 1 -o "$project/world.wend" >log 2>&1 || fail "$(cat log)"

cp "$root/tests/releases/v1/levels/field.wend" "$project/release_1.wend"

mkdir home
export XDG_DATA_HOME=$scratch/home XDG_CONFIG_HOME=$scratch/home XDG_CACHE_HOME=$scratch/home
godot=(env LC_ALL= LANG=en_US timeout 90)
options=(--path "$project" --fixed-fps 60)

# Each error must hold the text of an EXPECT line before it, and each of those must get its error.
# The headless renderer's complaints about freed meshes are Godot's own.
check_errors() {
    awk '
        function miss() { if (wanted != "") { print "no error says: " wanted; bad = 1 } wanted = "" }
        /^EXPECT: / { miss(); wanted = substr($0, 9); next }
        /^(TEST|DONE): / { miss() }
        /^ERROR: (getornull|mesh_get_[a-z_]*): / { next }
        /(ERROR|WARNING): / {
            if (wanted == "" || !index($0, wanted)) { print "unexpected: " $0; bad = 1 }
            wanted = ""
        }
        END { exit bad }' "$1"
}

for name in sample classes misuse; do
    status=0
    "${godot[@]}" godot3-server "${options[@]}" --script "res://tests/$name.gd" >log 2>&1 || status=$?
    if ! check_errors log || ((status != 0)); then fail "$name.gd gave $status: $(cat log)"; fi
    expect log '^DONE: [1-9][0-9]* tests, 0 failures'
    echo "$name.gd: $(grep '^DONE' log)"
done

if [[ $picture ]]; then
    # xvfb-run sometimes reports a failure after a good run, so the file is the judge.
    "${godot[@]}" xvfb-run --auto-servernum --server-args='-screen 0 1400x700x24' godot3-runner \
        "${options[@]}" --audio-driver Dummy --script res://tests/screenshot.gd \
        "$scratch/picture.png" >log 2>&1 || true
    [[ -s picture.png ]] || fail "there is no picture: $(cat log)"
    mv picture.png "$picture"
fi

mkdir "$project/addons/test"
mv "$project/tests/editor.gd" "$project/addons/test"
printf '[plugin]\nname="Test"\ndescription=""\nauthor=""\nversion=""\nscript="editor.gd"\n' \
    >"$project/addons/test/plugin.cfg"
sed -i 's/( "wend" )/( "wend", "test" )/' "$project/project.godot"
"${godot[@]}" godot3-server "${options[@]}" --editor res://building.tscn >log 2>&1 || fail "the editor: $(cat log)"
expect log '^EDITOR: saved True, undone True'
! grep -E 'SCRIPT ERROR|ERROR: Wend' log || fail "the editor reports those"
echo "editor.gd: Bake works"
