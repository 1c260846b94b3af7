#!/usr/bin/env bash
# Dependencies run one way, as docs/architecture.md says.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/common.sh"

python3 -B "$root/tests/project/layering.py" "$root"

# The vector backends are alternatives, which their own front headers choose between.
(cd "$root" && find platform runtime bake -name node_modules -prune -o -name '*.h' -print) |
    grep -vE '_(sse|neon|scalar)\.h$|/ilp/|/import/mesh/' | sort | sed 's/.*/#include "&"/' >all.c
[[ $(wc -l <all.c) -gt 100 ]] || fail "the search finds too few headers"
"$CC" -std=c17 -D_GNU_SOURCE -fsyntax-only -Werror -I "$root" -I "$root/plugin_api/include" all.c ||
    fail "the headers do not compile in one unit"
