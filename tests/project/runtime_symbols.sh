#!/usr/bin/env bash
# The runtime imports no allocator, I/O or threads, and has no writable globals.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

allowed=(
    'mem(cpy|move|set|cmp)' '__mem(cpy|move|set)_chk'
    # IEEE 754 fixes the results of these, so they are the same on every platform.
    '(sqrt|floor|ceil|trunc|round|rint|fabs|fmin|fmax|copysign|nextafter)f?'
    # The part of zstd's decoder that works in a block that it is given.
    'ZSTD_(initStaticDCtx|estimateDCtxSize|decompressDCtx|isError|getErrorName)'
    'ZSTD_(getFrameContentSize|findFrameCompressedSize)'
    # The compiler's own.
    '__popcount[sd]i2' '__stack_chk_(fail|guard)' _GLOBAL_OFFSET_TABLE_
)

symbols() {
    nm --portability "$@" | awk 'NF > 1 { print $1 }' | sort -u
}

forbidden_imports() {
    comm -23 <(symbols --undefined-only "$1") <(symbols --defined-only --extern-only "$1") |
        grep -Evx -f <(printf '%s\n' "${allowed[@]}") || true
}

# .data.rel.ro holds constant pointers, which only the loader writes.
writable_sections() {
    size -A "$1" | awk '/:$/ { object = $1 }
        $1 ~ /^\.[st]?(data|bss)/ && $1 !~ /^\.data\.rel\.ro/ && $2 > 0 { print object, $1 }'
}

# First show that the checks can fail.
echo '#include <stdlib.h>
void* grab(void) { static size_t bytes; return malloc(++bytes); }' | "$CC" -x c -c - -o guilty.o
[[ $(forbidden_imports guilty.o) == malloc ]] || fail "a call of malloc went unseen"
[[ $(writable_sections guilty.o) ]] || fail "a static variable went unseen"

library=$build/lib/libwend.a
symbols --defined-only --extern-only "$library" >exports
expect exports '^wend_fly_find_path$'
found=$(forbidden_imports "$library")
[[ -z $found ]] || fail "the runtime imports: $found"
found=$(writable_sections "$library")
[[ -z $found ]] || fail "the runtime has writable globals: $found"
if grep -Ev '^wendi?_' exports; then fail "those names could clash with a game's"; fi

# A linker takes the first of two definitions in archives, and says nothing.
# wend::any_cpu stands in for some of the others' files, by design.
found=$(find "$build/lib" -name 'libwend*.a' ! -name libwend_any_cpu.a -exec \
    nm --portability --defined-only --extern-only {} + | awk 'NF > 1 { print $1 }' | sort | uniq -d)
[[ -z $found ]] || fail "these are defined twice: $found"

# The portable build and the tool's own code must never call into the tuned build.
[[ -f $build/lib/libwend_portable.a ]] || exit 0
symbols --defined-only --extern-only "$library" "$build/lib/libwend_bake.a" | grep ^wendi_ >tuned
found=$(symbols --undefined-only "$build"/lib/libwend_{portable,tools,viewer}.a | comm -12 - tuned)
[[ -z $found ]] || fail "portable code calls: $found"
