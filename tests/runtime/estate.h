// A square floor with boxes on it, baked in tiles or whole for walkers and fliers, and a plain list
// of the boxes to judge paths by. Y is up, and the floor is at 0.
#ifndef WEND_TESTS_RUNTIME_ESTATE_H
#define WEND_TESTS_RUNTIME_ESTATE_H

#include "platform/random.h"
#include "tests/support/scene.h"

#include <wend/host.h>

enum { ESTATE_SIDE = 48, ESTATE_HEIGHT = 16, ESTATE_BOXES = 96, ESTATE_POINTS = 1024 };

typedef struct estate {
    wend_box_def boxes[ESTATE_BOXES];
    uint32_t box_count;
    bool has_no_fliers; // which saves most of a bake
} estate;

// Each is tall enough that walkers go round it.
void estate_add(estate* site, double x, double z, double width, double depth, double height);

// Blocks, long walls and a sealed yard.
estate estate_random(uint64_t seed);

// A `tile_size` of 0 bakes it whole.
wend_baker* estate_baker(const estate* site, double tile_size, const wend_baker_def* def);

// The least distance from a segment to the boxes and, for a flier, the floor; for a walker on the
// ground plane, and to the floor's edge too.
double estate_gap(const estate* site, bool flies, wend_vec3 from, wend_vec3 to);

// Where an agent fits with a little to spare.
wend_vec3 estate_place(const estate* site, bool flies, double radius, uint64_t* seed);

// A loaded blob, whose tiles may stream.
typedef struct tenancy {
    test_blob blob;
    wend_level* level;
    void *block, *scratch;
    size_t scratch_bytes;
} tenancy;

// Takes over the blob. With a `tile_room` of 0 it loads every tile, and else none.
tenancy tenancy_of(test_blob blob, size_t tile_room);
void tenancy_free(tenancy* held);

// In slices, unless `work_slice` is 0. Returns how many calls it took.
uint32_t tenancy_load_blob(const tenancy* held, const void* blob, size_t bytes,
                           uint32_t work_slice);
uint32_t tenancy_load(const tenancy* held, uint32_t tile, uint32_t work_slice);

// Loads what `def` wants, as far as it fits.
void tenancy_keep(const tenancy* held, wend_residency_def def);

// Bakes the tiles that a box meets from `site`, and swaps them in.
void tenancy_rebake(const tenancy* held, const estate* site, wend_vec3 low, wend_vec3 high);

// A walker or a flier, with its context and its last path.
typedef struct tenant {
    bool flies;
    float radius;
    wend_walk_options walker; // These take the radius.
    wend_fly_options flier;
    wend_walk_context* walk_context;
    wend_fly_context* fly_context;
    wend_path path;
    wend_vec3 points[ESTATE_POINTS];
    wend_point_detail details[ESTATE_POINTS];
    uint32_t tiles[64];
} tenant;

tenant* tenant_new(bool flies, float radius);
void tenant_free(tenant* agent);

wend_status tenant_find(tenant* agent, const wend_level* level, wend_vec3 start, wend_vec3 goal);
wend_status tenant_resume(tenant* agent, const wend_level* level, uint32_t work_slice);
wend_status tenant_reaches(tenant* agent, const wend_level* level, wend_vec3 start, wend_vec3 goal);

// Fails the test unless the last path keeps the radius, apart from its links, and is as long as it
// says. Returns that length.
double tenant_judge(const tenant* agent, const estate* site);

double estate_distance(wend_vec3 a, wend_vec3 b);

#endif
