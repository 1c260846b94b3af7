// An overlay of the blockers that --blocker flags name.
#ifndef WENDI_BAKE_CLI_COMMON_BLOCKERS_H
#define WENDI_BAKE_CLI_COMMON_BLOCKERS_H

#include "bake/cli/common/flags.h"
#include "bake/import/baked_level.h"

typedef struct wendi_blockers {
    wend_overlay* overlay; // NULL if there are none.
    void* block;
} wendi_blockers;

// The caller frees the block, also after a failure.
wend_status wendi_make_blockers(const wendi_arguments* arguments, const wendi_baked_level* baked,
                                wendi_blockers* made, wend_error* error);

#endif
