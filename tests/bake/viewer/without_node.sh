#!/usr/bin/env bash
# With no Node.js, or an npm that fails, the tool builds, and `wend view` says what to do.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/../../project/common.sh"

for setting in -DWEND_NODE= "-DWEND_NODE=node;-DWEND_NPM=false"; do
    IFS=';' read -ra flags <<<"$setting"
    cmake -S "$root" -B plain "${flags[@]}" >log 2>&1
    expect log "without the viewer's page"
    expect plain/compile_commands.json 'viewer/no_page\.c'
done

plain=$build/bin/wend_plain
if "$plain" view level.wend -o page.html 2>message; then fail "viewed with no page"; fi
expect message 'Install Node.js.*apt-get install nodejs npm'
[[ ! -e page.html ]] || fail "left a page behind"
