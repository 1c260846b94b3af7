// From placed prefabs to the level's voxels.
// A box and a voxel overlap unless one of 15 axes separates them: the grid's three, the prefab's
// three, and the cross products of the two. Each axis allows a slab of voxel centres, so a row
// along x is stamped as one run. The axes are the same for every box of a placement.
#include "bake/prefabs/prefabs.h"
#include "bake/voxels/tally.h"

// An overlap must be this deep, in the smaller voxels, so that a prefab that is square to the grid
// keeps its size. That is far less than the skin that paths keep from voxels.
#define LEAST_OVERLAP (1.0 / 1024)

// An axis that leans less than this toward x counts as across it, which errs by far less again.
#define LEAST_LEAN 1e-9

enum { AXES = 12, ITEMS_PER_TASK = 2048 };

// Scaled so that its x, or failing that its y, is 1: a slab's faces are then values of that.
typedef struct axis {
    wendi_exact direction;
    double voxel_reach;
    double box_reach[3]; // for each voxel of the box's sides
} axis;

typedef struct stencil {
    wendi_body_frame frame; // into the grid's voxels
    double half_voxel;
    axis axes[AXES]; // first those along x; those across it come back from the end
    uint32_t along_count, first_across;
} stencil;

typedef struct share {
    uint32_t body;
    uint32_t first; // of its boxes of voxels, which its triangles follow
} share;

typedef struct stamper {
    wendi_pool* pool;
    const wendi_placed_bodies* placed;
    const wendi_grid_record* grid;
    WENDI_ARRAY(share) shares;
    wendi_voxel_set* sets; // by worker
} stamper;

// Remembers the last block, since most runs fall in it.
typedef struct pen {
    wendi_pool* pool;
    wendi_voxel_set* set;
    wendi_block* block;
    uint32_t place;
    wendi_tally* tally; // If not NULL, it takes the runs.
} pen;

static void add_axis(stencil* cut, wendi_exact direction) {
    direction = wendi_exact_unit(direction);
    uint32_t leanings = 0;
    for (uint32_t i = 0; i < 3; i++) leanings += fabs(direction.at[i]) >= LEAST_LEAN;
    if (leanings < 2) return; // one of the grid's own
    bool is_along = fabs(direction.at[0]) >= LEAST_LEAN;
    direction = wendi_exact_step((wendi_exact){{0, 0, 0}}, direction, 1 / direction.at[!is_along]);
    direction.at[0] = is_along;
    axis* added = &cut->axes[is_along ? cut->along_count++ : --cut->first_across];
    *added = (axis){.direction = direction};
    for (uint32_t i = 0; i < 3; i++) {
        added->voxel_reach += fabs(direction.at[i]) * cut->half_voxel;
        added->box_reach[i] = fabs(wendi_exact_dot(direction, cut->frame.steps[i])) / 2;
    }
}

static void cut_stencil(const wendi_body_frame* frame, stencil* cut) {
    const wendi_exact* steps = frame->steps;
    *cut = (stencil){.frame = *frame,
                     .half_voxel =
                         0.5 - LEAST_OVERLAP * wendi_min_f64(wendi_exact_length(steps[0]), 1),
                     .first_across = AXES};
    for (uint32_t i = 0; i < 3; i++) {
        add_axis(cut, wendi_exact_cross(steps[i], steps[(i + 1) % 3]));
        for (uint32_t j = 0; j < 3; j++)
            add_axis(cut, wendi_exact_cross(steps[i], (wendi_exact){{j == 0, j == 1, j == 2}}));
    }
}

// False if memory or the limit on blocks ran out.
WENDI_INLINE bool draw_run(pen* ink, wendi_range run, int32_t y, int32_t z) {
    if (ink->tally) return wendi_tally_add(ink->tally, run, y, z);
    for (int32_t x = run.first; x <= run.last; x = (x | 7) + 1) {
        uint32_t place = (uint32_t)(x >> 3 | y >> 3 << 10 | z >> 3 << 20);
        if (!ink->block || place != ink->place) {
            ink->place = place;
            ink->block = wendi_voxel_set_block(ink->pool, ink->set,
                                               wendi_block_key((wendi_voxel){{x, y, z}}));
            if (!ink->block || ink->set->blocks.count > WENDI_MAX_BLOCKS) return false;
        }
        int32_t last = wendi_clamp_i32(x | 7, 0, run.last);
        ink->block->planes[z & 7] |= ((2ULL << (last & 7)) - (1ULL << (x & 7))) << 8 * (y & 7);
    }
    return true;
}

// One box's slabs, about its centre.
typedef struct slabs {
    wendi_exact centre;
    double reaches[AXES];
} slabs;

// The rows of plane z that the axes across x allow. Each of those leans toward both y and z.
WENDI_INLINE wendi_range rows_of(const stencil* cut, const slabs* box, double z,
                                 wendi_range within) {
    double low = -INFINITY, high = INFINITY;
    for (uint32_t i = cut->first_across; i < AXES; i++) {
        const double* direction = cut->axes[i].direction.at;
        low = wendi_max_f64(low, -direction[2] * z - box->reaches[i]);
        high = wendi_min_f64(high, -direction[2] * z + box->reaches[i]);
    }
    return wendi_centres_between(box->centre.at[1] + low, box->centre.at[1] + high, within);
}

WENDI_INLINE wendi_range run_of(const stencil* cut, const slabs* box, double y, double z,
                                wendi_range within) {
    double low = -INFINITY, high = INFINITY;
    for (uint32_t i = 0; i < cut->along_count; i++) {
        const double* direction = cut->axes[i].direction.at;
        double middle = -(direction[1] * y + direction[2] * z);
        low = wendi_max_f64(low, middle - box->reaches[i]);
        high = wendi_min_f64(high, middle + box->reaches[i]);
    }
    return wendi_centres_between(box->centre.at[0] + low, box->centre.at[0] + high, within);
}

static bool stamp_box(const stencil* cut, const wendi_merged_box* box, const int32_t counts[3],
                      pen* ink) {
    wendi_bounds bounds = wendi_placed_bounds(&cut->frame, box);
    wendi_range ranges[3];
    for (uint32_t i = 0; i < 3; i++) {
        ranges[i] = wendi_centres_between(bounds.low.at[i] - cut->half_voxel,
                                          bounds.high.at[i] + cut->half_voxel,
                                          (wendi_range){0, counts[i] - 1});
        if (ranges[i].first > ranges[i].last) return true;
    }
    slabs own;
    own.centre = wendi_placed_centre(&cut->frame, box);
    for (uint32_t i = 0; i < AXES; i++) {
        const axis* along = &cut->axes[i];
        own.reaches[i] = along->voxel_reach + along->box_reach[0] * box->sides[0] +
                         along->box_reach[1] * box->sides[1] + along->box_reach[2] * box->sides[2];
    }
    for (int32_t z = ranges[2].first; z <= ranges[2].last; z++) {
        double depth = z + 0.5 - own.centre.at[2];
        wendi_range rows = rows_of(cut, &own, depth, ranges[1]);
        for (int32_t y = rows.first; y <= rows.last; y++)
            if (!draw_run(ink, run_of(cut, &own, y + 0.5 - own.centre.at[1], depth, ranges[0]), y,
                          z))
                return false;
    }
    return true;
}

static bool stamp_triangle(wendi_triangle triangle, const int32_t counts[3], pen* ink) {
    wendi_cover cover;
    if (!wendi_cover_init(&cover, &triangle, counts)) return true;
    for (int32_t z = cover.ranges[2].first; z <= cover.ranges[2].last; z++) {
        wendi_range rows = wendi_cover_rows(&cover, z);
        for (int32_t y = rows.first; y <= rows.last; y++)
            if (!draw_run(ink, wendi_cover_row(&cover, y, z), y, z)) return false;
    }
    return true;
}

static uint32_t item_count(const wendi_solid_body* body) {
    return body->voxels.count + body->triangles.count;
}

static bool stamp_items(const wendi_placed_body* placed, uint32_t first, uint32_t end,
                        const int32_t counts[3], pen* ink) {
    const wendi_solid_body* body = placed->body;
    stencil cut;
    cut_stencil(&placed->frame, &cut);
    for (uint32_t i = first; i < end; i++)
        if (!(i < body->voxels.count
                  ? stamp_box(&cut, &body->voxels.items[i], counts, ink)
                  : stamp_triangle(
                        wendi_placed_triangle(&placed->frame,
                                              &body->triangles.items[i - body->voxels.count]),
                        counts, ink)))
            return false;
    return true;
}

static void stamp_share(uint32_t item, uint32_t worker, void* task) {
    const stamper* state = task;
    share own = state->shares.items[item];
    const wendi_placed_body* placed = &state->placed->items[own.body];
    // A copy, as the workers' sets share cache lines.
    wendi_voxel_set set = state->sets[worker];
    pen ink = {state->pool, &set, NULL, WENDI_NONE, NULL};
    stamp_items(placed, own.first,
                wendi_min_u32(own.first + ITEMS_PER_TASK, item_count(placed->body)),
                state->grid->counts, &ink);
    state->sets[worker] = set;
}

// False is no promise: the blocks are counted only if the bodies' bounds hold too many.
static bool would_overfill(wendi_pool* pool, const wendi_placed_bodies* placed,
                           const wendi_grid_record* grid) {
    wendi_tally tally;
    if (!wendi_tally_begin(pool, grid, &tally)) return false;
    double volume = 0;
    for (uint32_t i = 0; i < placed->count; i++) {
        double blocks = wendi_exact_length(placed->items[i].frame.steps[0]) / WENDI_BLOCK_SIDE;
        const wendi_bounds* extent = &placed->items[i].body->extent;
        wendi_exact sides = wendi_exact_sub(extent->high, extent->low);
        volume +=
            (sides.at[0] * blocks + 1) * (sides.at[1] * blocks + 1) * (sides.at[2] * blocks + 1);
    }
    bool goes_on = volume > WENDI_MAX_BLOCKS;
    pen ink = {.tally = &tally};
    for (uint32_t i = 0; i < placed->count && goes_on; i++) {
        wendi_placed_body coarse = placed->items[i];
        for (uint32_t j = 0; j < 3; j++) {
            coarse.frame.origin.at[j] /= WENDI_BLOCK_SIDE;
            for (uint32_t k = 0; k < 3; k++) coarse.frame.steps[k].at[j] /= WENDI_BLOCK_SIDE;
        }
        goes_on = stamp_items(&coarse, 0, item_count(coarse.body), tally.grid.counts, &ink);
    }
    return wendi_tally_end(&tally);
}

// Each worker fills a set of its own, and their union does not depend on who stamped what.
wend_status wendi_stamp(const wendi_bake* bake, const wendi_placed_bodies* placed,
                        const wendi_grid_record* grid, wendi_voxel_set* stamped) {
    if (would_overfill(bake->pool, placed, grid))
        return wendi_too_many_blocks("prefabs", grid, bake->error);
    uint32_t workers = wendi_worker_count(bake);
    stamper state = {.pool = bake->pool,
                     .placed = placed,
                     .grid = grid,
                     .sets = WENDI_NEW(bake->pool, wendi_voxel_set, workers)};
    if (!state.sets) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < placed->count; i++) {
        for (uint32_t first = 0; first < item_count(placed->items[i].body); first += ITEMS_PER_TASK)
            if (!WENDI_PUSH(bake->pool, state.shares, (share){i, first}))
                return wendi_out_of_memory(bake);
    }
    WENDI_TRY(wendi_run(bake, "prefabs", stamp_share, &state, state.shares.count));
    *stamped = state.sets[0];
    for (uint32_t worker = 1; worker < workers; worker++) {
        wendi_voxel_set_add(bake->pool, stamped, &state.sets[worker]);
        wendi_voxel_set_release(bake->pool, &state.sets[worker]);
    }
    WENDI_RELEASE(bake->pool, state.sets, state.shares.items);
    if (stamped->blocks.count > WENDI_MAX_BLOCKS)
        return wendi_too_many_blocks("prefabs", grid, bake->error);
    return wendi_report(bake, "prefabs", 1);
}
