#!/usr/bin/env bash
# Paths and traces give the same page however they were saved, and bad ones name their fault.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/../../project/common.sh"

[[ $WEND_HAS_PAGE == TRUE ]] || skip "the viewer's inputs (it was built without Node.js)"
printf 'voxel 16 16 16\n8 8 8\n' >level.3dmap
"$wend" bake level.3dmap -o level.wend >/dev/null

# view FLAG TEXT, where TEXT may hold backslash escapes.
view() {
    printf '%b' "$2" >input
    "$wend" view level.wend -o page.html "$1" input >report 2>message
}

# same FLAG CLEAN UNTIDY...
same() {
    view "$1" "$2"
    mv page.html clean.html
    for text in "${@:3}"; do
        view "$1" "$text" || fail "refused $text: $(cat message)"
        cmp -s clean.html page.html || fail "misread $text"
    done
}

# refused FLAG TEXT PATTERN
refused() {
    echo earlier >page.html
    local status=0
    view "$1" "$2" || status=$?
    ((status == 1)) || fail "exit status $status for $2"
    expect message "$3"
    expect page.html '^earlier$'
}

same --paths '1 2 3 4 5 6 7 8 9 10 11 12.5\nnone\n1 1 1\n' \
    '\xEF\xBB\xBF1 2 3 4 5 6 7 8 9 10 11 12.5\r\nNONE\r\n\r\n1 1 1' \
    ' 1\t2  3 4 5 6 7 8 9 1E+1 11.0 12.50 \rnone\t\r1 1 1\r'
expect report 'paths +2$'
refused --paths '' 'input:1: .*is empty'
refused --paths 'none\n1 2 3 4\n' 'input:2: expected three values a point'
refused --paths '1,2,3\n' 'separate values with spaces'
refused --paths '1 2 3 4 5 6 7 8 9 10 nan 12\n' 'input:1: y is "nan"'
refused --paths '1 2 1e30\n' 'z is 1e\+?30, but the level lies between 0 and 16'

header='step,agent,x,y,z\n'
same --trace "${header}0,-1,1.5,2,3\n0,0,4,5,6\n1,0,4,5,7\n" \
    '\xEF\xBB\xBFStep, Agent, X, Y, Z\r\n0, -1, 1.5, 2, 3\r\n1,0,4,5,7\r\n,,,,\r\n0,0,4,5,6' \
    'sep=;\nstep;agent;x;y;z\n0;-1;1,5;2;3\n0;0;4;5;6\n1;0;4;5;7;\n' \
    'Run 4\n\n"z","note","y","x","agent","step"\n3,"a, b",2,"1.5",-1,0\n6,,5,4,0,0\n7,,5,4,0,1\n' \
    '\tstep\tagent\tx\ty\tz\n0\t0\t-1\t1.5\t2\t3\n1\t0\t0\t4\t5\t6\n2\t1.0\t0\t4\t5\t7\n'
expect report 'agents +2$'
refused --trace '' 'is empty'
refused --trace '0,0,1,2,3\n' 'input:1: expected the header "step,agent,x,y,z"'
refused --trace "$header" 'expected rows below the header'
refused --trace "${header}0,0,1,2\n" 'input:2: the row has no z'
refused --trace "${header}0,0,1,5,2,3\n" 'input:2: the row has 6 values'
refused --trace "${header}0.5,0,1,2,3\n" 'step is "0.5", which is not a whole number'
refused --trace "${header}3,7,1,2,3\n3,7,1,2,4\n" 'input:3: line 2 already has agent 7 at step 3'

cp input kept
if "$wend" view level.wend --trace input -o ./input 2>message; then fail "wrote over a trace"; fi
expect message 'would overwrite the input'
cmp input kept
