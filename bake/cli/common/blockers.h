// An overlay of what --blocker or --obstacle flags name.
#ifndef WENDI_BAKE_CLI_COMMON_BLOCKERS_H
#define WENDI_BAKE_CLI_COMMON_BLOCKERS_H

#include "bake/cli/common/flags.h"
#include "bake/import/baked_level.h"

#include <wend/host.h>

// Each is NULL if there are none. The caller gives it to wend_host_destroy, also after a failure.
wend_status wendi_make_blockers(const wendi_arguments* arguments, const wendi_baked_level* baked,
                                wend_overlay** overlay, wend_error* error);
wend_status wendi_make_obstacles(const wendi_arguments* arguments, wendi_baked_level* baked,
                                 wend_overlay** overlay, wend_error* error);

#endif
