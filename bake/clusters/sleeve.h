// The widest chain of voxels between two, within a sleeve round a rough way.
#ifndef WENDI_BAKE_CLUSTERS_SLEEVE_H
#define WENDI_BAKE_CLUSTERS_SLEEVE_H

#include "bake/clusters/threads.h"

// `chain` comes in as the rough way, which may be out by `error` voxels. Leaves there a chain with
// the same ends, and returns its clearance, up to `most`; or returns 0 if none has more than
// `least`. The pool records a lack of memory.
float wendi_find_widest_chain(wendi_pool* pool, const wendi_flight* flight, wendi_chain* chain,
                              int32_t error, float least, float most);

#endif
