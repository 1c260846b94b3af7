// Meshes have cracks that nobody meant as a way, and a point could pass any of them.
#ifndef WENDI_BAKE_CLUSTERS_CRACK_H
#define WENDI_BAKE_CLUSTERS_CRACK_H

#include "bake/clusters/threads.h"

// Whether a ball one voxel across cannot follow a chain, keeping near it, from its first voxel to
// its last. The pool records a lack of memory.
bool wendi_is_crack(wendi_pool* pool, const wendi_flight* flight, const wendi_chain* chain);

#endif
