#!/usr/bin/env bash
# Runs page.mjs, if all that it needs is there.
# shellcheck source=tests/project/common.sh
source "$(dirname "$0")/../../project/common.sh"
# shellcheck source=cmake/packages.sh
source "$root/cmake/packages.sh"

[[ $WEND_HAS_PAGE == TRUE ]] || skip "the viewer's page (it was built without Node.js)"
browser=$(find_browser) || skip "the viewer's page (no Chromium; ./dev test installs it)"
[[ -d $root/bake/viewer/node_modules/playwright-core ]] ||
    skip "the viewer's page (no browser driver; ./dev test installs it)"
[[ -f $WEND_SHARED/data/fly/BA1.3dmap ]] || echo "SKIPPED: the viewer on BA1 (no real levels)"
WEND_BROWSER=$browser WEND_TOOL=$wend node "$root/tests/bake/viewer/page.mjs"
