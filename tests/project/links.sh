#!/usr/bin/env bash
# Every relative link and anchor in the Markdown resolves, and so does every docs/ path in the tree.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

export LC_ALL=C

prose() {
    awk '/^```/ { in_code = !in_code; next } !in_code' "$1"
}

# The anchors that GitHub gives a page's headings.
anchors() {
    prose "$1" | sed -nE 's/^#+ +//p' | tr '[:upper:]' '[:lower:]' | tr -cd 'a-z0-9 _\n-' | tr ' ' -
}

# check SOURCE FOLDER <TARGETS: prints each FILE#ANCHOR, relative to FOLDER, that leads nowhere.
check() {
    local target file
    while read -r target; do
        file=$2/${target%%#*}
        [[ $target != '#'* ]] || file=$1
        if [[ ! -e $file ]] ||
            { [[ $target == *'#'* ]] && ! grep -qxF -- "${target#*#}" <(anchors "$file"); }; then
            echo "$1: $target"
        fi
    done
}

broken_links() {
    prose "$1" | { grep -oE '\]\([^):]+\)' || true; } | sed -E 's/^..|.$//g' | check "$1" "$(dirname "$1")"
}

printf '%s\n' '# A title' '[a](#a-title) [b](#gone) [c](gone.md) [d](page.md#a-title)' >page.md
[[ $(broken_links page.md) == $'page.md: #gone\npage.md: gone.md' ]] ||
    fail "the check misjudges a page with two broken links"

cd "$root"
path='\bdocs/[A-Za-z0-9_/-]+\.[a-z]+(#[a-z0-9_-]+)?'
broken=$(
    find ./*.md docs -name '*.md' | while read -r page; do broken_links "$page"; done
    # A release's own files never change, so they may name the pages of their day.
    grep -rIlE --exclude-dir={node_modules,'v[0-9]*'} "$path" ./*.md CMakeLists.txt dev .ci \
        bake cmake docs perf platform plugin_api runtime tests |
        while read -r file; do grep -oE "$path" "$file" | check "$file" .; done
)
[[ -z $broken ]] || fail "these lead nowhere:"$'\n'"$broken"
