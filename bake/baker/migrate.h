// Brings a blob of release 1 up to date. Its flight graph has no widths, so that is built anew.
#ifndef WENDI_BAKE_BAKER_MIGRATE_H
#define WENDI_BAKE_BAKER_MIGRATE_H

#include "bake/pack/pack.h"

// `*blob` is left as it is unless it needs this; the new one is allocated from `blob_pool`.
wend_status wendi_migrate(const wendi_bake* bake, bool is_shape_only, wendi_pool* blob_pool,
                          wendi_packed* blob);

#endif
