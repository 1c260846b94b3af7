#!/usr/bin/env bash
# A release's program, blobs, level files and command lines still work, and give its answers.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/../project/common.sh"

release=$root/tests/releases/$1
program=$build/bin/release_$1

# same_answers EXPECTED ACTUAL: words must be equal, and decimals nearly so. A length that starts
# with ~ is that of a route, which a later release may choose better, or up to a tenth worse.
same_answers() {
    awk 'function agrees(want, got) {
             if (want ~ /^~/) return got ~ /^~[0-9]/ && substr(got, 2) + 0 <= 1.1 * substr(want, 2)
             if (want ~ /^-?[0-9]+\.[0-9]+$/)
                 return got ~ /^-?[0-9]+\.[0-9]+$/ && (want - got) ^ 2 <= 0.005 ^ 2
             return want == got
         }
         NR == FNR { expected[++count] = $0; next }
         {
             same = split(expected[++seen], words) == NF
             for (i = 1; same && i <= NF; i++) same = agrees(words[i], $i)
             if (!same) { print "expected: " expected[seen] "\n     got: " $0; wrong = 1 }
         }
         END { exit wrong || seen != count }' "$1" "$2"
}

# First show that the comparison can fail.
echo 'ok 1.000 ~10.0' >sample
for wrong in 'blocked 1.000 ~10.0' 'ok 1.010 ~10.0' 'ok nan ~10.0' 'ok 1.000 ~11.5' 'ok 1.000'; do
    if same_answers sample <(echo "$wrong") >/dev/null; then fail "'$wrong' passed"; fi
done

# The program's blobs take the changelog's upgrade step. The tool's command lines need none.
mkdir migrated
for blob in "$release"/levels/*.wend; do
    "$build/bin/wend" migrate "$blob" -o "migrated/${blob##*/}" >/dev/null
done
"$program" migrated/*.wend >answers
same_answers "$release/answers.txt" answers || fail "the answers differ from those of $1"

cp -r "$release/levels" .
export PATH=$build/bin:$PATH
bash -euo pipefail "$release/commands.sh" >log 2>&1 || fail "a command failed: $(tail log)"
