#!/usr/bin/env bash
# The C# binding under Mono: its lint, answers, errors, garbage and layouts, and its page's code.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/../project/common.sh"

binding=$root/plugin_api/csharp
include=$root/plugin_api/include

# The compiler is the linter: every warning is an error.
compile() {
    mcs -langversion:6 -warn:4 -warnaserror -debug "$@"
}

# compile_binding FOLDER ARG...: a plain member needs no comment, but each comment must be valid.
compile_binding() {
    compile -unsafe -optimize -target:library -out:"$1/Wend.dll" -doc:"$1/Wend.xml" \
        -nowarn:1573,1591 "${@:2}"
}

# run PROGRAM ARG...
run() {
    LD_LIBRARY_PATH=${libraries:-$build/lib} timeout 120 mono --debug "$@"
}

# refused PROGRAM PATTERN
refused() {
    local status=0
    run "$1" >message || status=$?
    ((status == 3)) || fail "exit $status, where an exception was due: $(cat message)"
    expect message "$2"
}

python3 -B "$root/plugin_api/generate/csharp.py" --check
compile_binding . "$binding"/*.cs
compile -r:Wend.dll -out:tests.exe "$root"/tests/plugin_api/csharp/*.cs
run tests.exe

run tests.exe layout >layout.c
"${CC:-cc}" -std=c17 -fsyntax-only -I "$include" layout.c
sed -n 's/^} \(wend_.*\);/\1/p' "$include"/wend/*.h | grep -vx wend_api | sort >declared
sed -n 's/.*sizeof(\(wend_[a-z0-9_]*\)).*/\1/p' layout.c | sort | diff declared - ||
    fail "C# and C have different structs"
echo "$(wc -l <declared) structs have the C compiler's layout."

mkdir missing foreign later
libraries=missing refused tests.exe '^IoError: cannot load the native library wend_plugin'
echo 'int other;' | "${CC:-cc}" -shared -x c - -o foreign/libwend_plugin.so
libraries=foreign refused tests.exe "^UnsupportedVersion: .* is not Wend's"
cp "$binding"/*.cs tests.exe later
sed -i 's/ApiVersion = [0-9]*/ApiVersion = 999/' later/Native.g.cs
compile_binding later later/*.cs
refused later/tests.exe '^UnsupportedVersion: .*version 999'

# The engines' own branches at least compile, beside a stand-in for their vectors.
for engine in UnityEngine:UNITY_5_3_OR_NEWER Godot:GODOT; do
    echo "namespace ${engine%:*} { public struct Vector3 { public Vector3(float x, float y, float z) {}
        public float this[int i] => 0; public Wend.Vec3 Trip(Wend.Vec3 v) => (Vector3)v; } }" >vector.cs
    compile_binding foreign -define:"${engine#*:};WEND_STATIC" "$binding"/*.cs vector.cs
done

awk '/^```/ { inside = 0 } inside { print } /^```csharp$/ { inside = 1 }' \
    "$root/docs/guide/bindings.md" >page.cs
compile -r:Wend.dll page.cs
run page.exe >printed
expect printed '^Ok: 2[34]\.[0-9] long'
expect printed '^Arrived'
