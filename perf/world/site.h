// The source triangles of a generated terrain, made a chunk at a time as a judge asks for them, so
// that a world of any size fits.
#ifndef WEND_PERF_WORLD_SITE_H
#define WEND_PERF_WORLD_SITE_H

#include "bake/generate/terrain.h"
#include "tests/support/triangle_oracle.h"

typedef struct site site;

site* site_new(wendi_landscape land);
void site_free(site* self);

// Those that come within `reach` of a point when seen from above, among others, and some more than
// once. They last until the next call.
size_t site_triangles_near(site* self, test_point point, double reach,
                           const test_triangle** triangles);

#endif
