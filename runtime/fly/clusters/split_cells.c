#include "runtime/fly/clusters/split_cells.h"

#include "runtime/fly/trace/clearance.h"
#include "runtime/format/flight/grown.h"

#include <string.h>

// A part is the level of a whole cube or PIECE, the block within the cluster's cube, and the
// piece's first voxel.
enum { LEVEL_SHIFT = 18, BLOCK_SHIFT = 9, PIECE = 4, NINE_BITS = 511 };

static wendi_cube cube_round(wendi_voxel voxel, int32_t side) {
    return (wendi_cube){{{voxel.at[0] & -side, voxel.at[1] & -side, voxel.at[2] & -side}}, side};
}

static wendi_split_cell part_of(uint32_t cluster, wendi_voxel corner, uint32_t level,
                                uint32_t seed) {
    wendi_voxel block = {{corner.at[0] >> 3, corner.at[1] >> 3, corner.at[2] >> 3}};
    return (wendi_split_cell){cluster, level << LEVEL_SHIFT |
                                           wendi_block_index(block) << BLOCK_SHIFT | seed};
}

void wendi_splitter_begin(wendi_splitter* splitter, const wendi_flight* flight, float radius,
                          const wendi_airspace* air, wendi_work* work) {
    splitter->flight = flight;
    splitter->air = air;
    splitter->work = work;
    splitter->radius = radius;
    splitter->loose[0] = splitter->loose[1] = wendi_no_voxels();
    splitter->firm[0] = splitter->firm[1] = (wendi_cube){.side = 0};
    memset(splitter->keys, 0xFF, sizeof splitter->keys);
    if (air || radius > 0) memset(splitter->states, 0, sizeof splitter->states);
}

static bool meets(wendi_cube cube, wendi_voxel_span span) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (span.last.at[axis] < cube.corner.at[axis] ||
            span.first.at[axis] >= cube.corner.at[axis] + cube.side)
            return false;
    return true;
}

// For a cube within an open one.
static wendi_cube_state measure_state(const wendi_splitter* splitter, wendi_cube cube) {
    wendi_cube_state state = splitter->air ? wendi_airspace_cube(splitter->air, cube.corner,
                                                                 cube.side, 0, splitter->work)
                                           : WENDI_CUBE_EVEN;
    wendi_wall_rule walls = wendi_wall_rule_for(splitter->flight, splitter->radius);
    float reach = walls.radius + WENDI_SKIN;
    const wendi_octree* tree = walls.tree;
    float needed = reach * reach * 1.0001F + wendi_step_slack(splitter->flight);
    if (state != WENDI_CUBE_EVEN || (needed < 0.25F && tree == &splitter->flight->tree))
        return state;
    wendi_voxel_span box = {cube.corner, cube.corner};
    for (uint32_t axis = 0; axis < 3; axis++) box.last.at[axis] += cube.side - 1;
    if (wendi_gap_to_spill(splitter->flight, box.first, box.last) <= reach + 0.5F)
        return WENDI_CUBE_SPLIT;
    return wendi_box_gap_squared(tree, box, wendi_all_voxels(tree), needed, splitter->work) < needed
               ? WENDI_CUBE_SPLIT
               : WENDI_CUBE_EVEN;
}

// A search asks about the same cubes again and again. With a rim, the question is of volumes alone.
static wendi_cube_state state_of(wendi_splitter* splitter, wendi_cube cube, bool has_rim) {
    if (!splitter->air && splitter->radius == 0) return measure_state(splitter, cube);
    // No two cubes have one centre, and multiplying by an odd number loses nothing.
    uint64_t name = has_rim;
    for (uint32_t axis = 0; axis < 3; axis++)
        name = name << 12 | (uint32_t)(cube.corner.at[axis] + cube.side / 2) >> 2;
    name = name * 0x7F4A7C159E3779B1ULL & ((1ULL << 37) - 1);
    uint32_t *kept = &splitter->states[name >> 28], tag = (uint32_t)name << 4 | 4;
    splitter->work->spent += WENDI_SPLIT_STATE_CYCLES;
    if ((*kept & ~3U) != tag)
        *kept = tag | (has_rim ? wendi_airspace_cube(splitter->air, cube.corner, cube.side, 1,
                                                     splitter->work)
                               : measure_state(splitter, cube));
    return (wendi_cube_state)(*kept & 3);
}

static bool is_same(wendi_cube a, wendi_cube b) {
    return a.side == b.side && wendi_cube_holds(a, b.corner);
}

wendi_cube_state wendi_classify_cube(wendi_splitter* splitter, wendi_cube cube) {
    if (!wendi_cube_holds(splitter->within, cube.corner)) return WENDI_CUBE_CLOSED;
    if (meets(cube, splitter->loose[0]) || meets(cube, splitter->loose[1])) return WENDI_CUBE_SPLIT;
    if (!splitter->air || is_same(cube, splitter->firm[0]) || is_same(cube, splitter->firm[1]))
        return WENDI_CUBE_EVEN;
    return state_of(splitter, cube, true);
}

// Neighbours have different slots, and so, mostly, do the two fronts.
static uint32_t slot_of(uint32_t key) {
    return (key + key / WENDI_KEPT_BLOCKS * 73) % WENDI_KEPT_BLOCKS;
}

static bool is_kept(const wendi_splitter* splitter, uint32_t key) {
    return splitter->keys[slot_of(key)] == key;
}

// Valid until the next call.
static wendi_split_block* block_at(wendi_splitter* splitter, uint32_t cluster, wendi_voxel corner) {
    uint32_t key = wendi_block_key(corner), slot = slot_of(key);
    wendi_split_block* block = &splitter->blocks[slot];
    if (splitter->keys[slot] == key) return block;
    splitter->keys[slot] = key;
    splitter->work->spent += WENDI_SPLIT_BLOCK_CYCLES;
    *block = (wendi_split_block){
        .open = wendi_open_voxels(splitter->flight, corner, splitter->radius, splitter->work),
        .cluster = cluster};
    if (splitter->air) wendi_airspace_carve(splitter->air, corner, &block->open, splitter->work);
    return block;
}

// The piece with the voxel `index`, which is in it even if the overlay has changed under the
// search.
static wendi_block piece_at(wendi_splitter* splitter, wendi_split_block* block, uint32_t index) {
    wendi_block piece = block->piece;
    if (!wendi_block_has(&piece, index)) {
        wendi_block rest;
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
            rest.planes[z] = block->open.planes[z] & ~piece.planes[z];
        piece = rest;
        if (!block->is_rest_whole) {
            splitter->work->spent += WENDI_SPLIT_PIECE_CYCLES;
            piece = wendi_block_piece(&rest, index);
            block->is_rest_whole = wendi_blocks_equal(&piece, &rest);
        }
        if (!block->has_piece && !block->is_rest_whole && wendi_block_has(&rest, index)) {
            block->piece = piece;
            block->has_piece = true;
        }
    }
    wendi_block_add(&piece, index);
    return piece;
}

// Looks in a cluster's cube for the largest round `inner` that is not split.
static wendi_cube_state find_even_cube(wendi_splitter* splitter, uint32_t cluster, wendi_cube inner,
                                       wendi_split_cell* cell) {
    const wendi_cluster_graph* graph = &splitter->flight->graph;
    if (!graph->places[cluster].is_open) return WENDI_CUBE_SPLIT;
    for (uint32_t level = graph->clusters[cluster].cube >> 30;; level--) {
        wendi_cube cube = cube_round(inner.corner, WENDI_BLOCK_SIDE << level);
        wendi_cube_state state = state_of(splitter, cube, false);
        *cell = part_of(cluster, cube.corner, level, 0);
        if (state != WENDI_CUBE_SPLIT || cube.side <= inner.side) return state;
    }
}

bool wendi_split_cell_at(wendi_splitter* splitter, uint32_t cluster, wendi_voxel voxel,
                         wendi_split_cell* cell) {
    cluster = wendi_clusters_with(&splitter->flight->graph, cluster).first;
    wendi_cube inner = cube_round(voxel, WENDI_BLOCK_SIDE);
    wendi_cube_state state = find_even_cube(splitter, cluster, inner, cell);
    if (state != WENDI_CUBE_SPLIT) return state == WENDI_CUBE_EVEN;
    wendi_split_block* block = block_at(splitter, cluster, inner.corner);
    if (!wendi_block_has(&block->open, wendi_block_index(voxel))) return false;
    wendi_block piece = piece_at(splitter, block, wendi_block_index(voxel));
    *cell = part_of(cluster, inner.corner, PIECE, wendi_block_first(&piece));
    return true;
}

wendi_cell_shape wendi_shape_of_cell(wendi_splitter* splitter, wendi_split_cell cell) {
    uint32_t level = cell.part >> LEVEL_SHIFT;
    wendi_voxel corner = wendi_cluster_corner(&splitter->flight->graph.clusters[cell.cluster]);
    wendi_voxel block =
        wendi_block_voxel((wendi_voxel){{0, 0, 0}}, cell.part >> BLOCK_SHIFT & NINE_BITS);
    for (uint32_t axis = 0; axis < 3; axis++)
        corner.at[axis] =
            (corner.at[axis] & -WENDI_MAX_CLUSTER_SIDE) + block.at[axis] * WENDI_BLOCK_SIDE;
    wendi_cell_shape shape = {.cube = {corner, WENDI_BLOCK_SIDE << level % PIECE},
                              .is_whole = level != PIECE};
    if (shape.is_whole) return shape;
    wendi_split_block* kept = block_at(splitter, cell.cluster, corner);
    shape.voxels = piece_at(splitter, kept, cell.part & NINE_BITS);
    return shape;
}

// The visits across one face of a part.
typedef struct crossing {
    wendi_splitter* splitter;
    wendi_split_portal_fn* visit;
    void* user;
    uint32_t cluster, face;
    bool meets_baked;
    wendi_block beside; // the voxels of the next block that share a face with the part's
} crossing;

static bool visit_cube(const crossing* way, wendi_cube beyond, wendi_split_cell cell,
                       const wendi_block* voxels) {
    const int32_t* counts = way->splitter->flight->tree.counts;
    uint32_t across = way->face >> 1;
    float low[4] = {0}, high[4] = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t first = beyond.corner.at[axis];
        low[axis] = (float)first + 0.5F;
        high[axis] = (float)wendi_clamp_i32(first + beyond.side, 0, counts[axis]) - 0.5F;
    }
    low[across] = high[across] =
        (float)(beyond.corner.at[across] + (way->face & 1 ? 0 : beyond.side));
    wendi_split_portal portal = {
        {wendi_f4_load(low), wendi_f4_load(high)}, cell, way->face, voxels, beyond};
    return way->visit(way->user, &portal);
}

static bool visit_pieces(const crossing* way, uint32_t cluster, wendi_cube beyond) {
    wendi_split_block* block = block_at(way->splitter, cluster, beyond.corner);
    wendi_block left, entered;
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        left.planes[z] = way->beside.planes[z] & block->open.planes[z];
    for (uint32_t index; (index = wendi_block_first(&left)) != WENDI_NONE;) {
        wendi_block piece = piece_at(way->splitter, block, index);
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
            entered.planes[z] = left.planes[z] & piece.planes[z];
            left.planes[z] &= ~entered.planes[z];
        }
        wendi_split_cell cell = part_of(cluster, beyond.corner, PIECE, wendi_block_first(&piece));
        if (!visit_cube(way, beyond, cell, &entered)) return false;
    }
    return true;
}

// Whether a cube lies in one part, in none or perhaps in several. Gives a block's cluster either
// way.
static wendi_cube_state find_part(crossing* way, wendi_cube beyond, wendi_split_cell* cell) {
    wendi_splitter* splitter = way->splitter;
    const wendi_cluster_graph* graph = &splitter->flight->graph;
    if (!wendi_in_bounds(&splitter->flight->tree, beyond.corner)) return WENDI_CUBE_CLOSED;
    uint32_t key = wendi_block_key(beyond.corner);
    // A block is kept only if it is split.
    if (beyond.side == WENDI_BLOCK_SIDE && is_kept(splitter, key)) {
        cell->cluster = splitter->blocks[slot_of(key)].cluster;
        return WENDI_CUBE_SPLIT;
    }
    cell->cluster = way->cluster;
    if (!wendi_cube_holds(wendi_cluster_cube(&graph->clusters[way->cluster]), beyond.corner)) {
        splitter->work->spent += WENDI_SPLIT_LOOK_UP_CYCLES;
        uint32_t last_key = key + wendi_blocks_in_cube(beyond.side) - 1;
        uint32_t last = wendi_last_cluster_up_to(graph, last_key);
        wendi_cube cube = wendi_cluster_cube(&graph->clusters[last]);
        if (graph->places[last].key > last_key ||
            graph->places[last].key + wendi_blocks_in_cube(cube.side) <= key)
            return WENDI_CUBE_CLOSED;
        wendi_cube_state state =
            wendi_classify_cube(splitter, cube.side < beyond.side ? beyond : cube);
        way->meets_baked |= state == WENDI_CUBE_EVEN;
        if (state != WENDI_CUBE_SPLIT) return WENDI_CUBE_CLOSED;
        if (cube.side < beyond.side) return WENDI_CUBE_SPLIT;
        cell->cluster = wendi_clusters_with(graph, last).first;
    }
    return find_even_cube(splitter, cell->cluster, beyond, cell);
}

// The four eighths of a cube that touch the part whose face it lies across.
static void list_near_children(wendi_cube cube, uint32_t face, wendi_cube children[4]) {
    for (uint32_t slot = 0; slot < 8; slot++)
        if ((slot >> (face >> 1) & 1) != (face & 1))
            *children++ =
                (wendi_cube){wendi_child_corner(cube.corner, slot, cube.side / 2), cube.side / 2};
}

static bool cross(crossing* way, const wendi_cell_shape* shape) {
    uint32_t across = way->face >> 1, is_high = way->face & 1, depth = 1;
    wendi_cube stack[10] = {shape->cube}; // three more for each of three halvings
    stack[0].corner.at[across] += is_high ? shape->cube.side : -shape->cube.side;
    while (depth > 0) {
        wendi_cube beyond = stack[--depth];
        wendi_split_cell cell;
        wendi_cube_state state = find_part(way, beyond, &cell);
        if (state == WENDI_CUBE_CLOSED) continue;
        bool is_uncarved = state == WENDI_CUBE_SPLIT && beyond.side == WENDI_BLOCK_SIDE &&
                           !is_kept(way->splitter, wendi_block_key(beyond.corner));
        if (is_uncarved) cell.part = WENDI_UNCARVED;
        if (state == WENDI_CUBE_EVEN || is_uncarved) {
            if (!visit_cube(way, beyond, cell, shape->is_whole ? NULL : &way->beside)) return false;
        } else if (beyond.side == WENDI_BLOCK_SIDE) {
            if (!visit_pieces(way, cell.cluster, beyond)) return false;
        } else {
            list_near_children(beyond, way->face, &stack[depth]);
            depth += 4;
        }
    }
    return true;
}

static crossing crossing_of(wendi_splitter* splitter, uint32_t cluster,
                            const wendi_cell_shape* shape, uint32_t face,
                            wendi_split_portal_fn* visit, void* user) {
    wendi_block whole;
    memset(&whole, 0xFF, sizeof whole);
    return (crossing){splitter,
                      visit,
                      user,
                      cluster,
                      face,
                      false,
                      wendi_block_beside(shape->is_whole ? &whole : &shape->voxels, face)};
}

bool wendi_visit_pieces(wendi_splitter* splitter, uint32_t cluster, wendi_voxel voxel,
                        const wendi_cell_shape* shape, uint32_t face, wendi_split_portal_fn* visit,
                        void* user) {
    crossing way = crossing_of(splitter, cluster, shape, face, visit, user);
    return visit_pieces(&way, cluster, cube_round(voxel, WENDI_BLOCK_SIDE));
}

bool wendi_visit_split_portals(wendi_splitter* splitter, uint32_t cluster,
                               const wendi_cell_shape* shape, uint32_t face,
                               wendi_split_portal_fn* visit, void* user, bool* meets_baked) {
    crossing way = crossing_of(splitter, cluster, shape, face, visit, user);
    bool goes_on = cross(&way, shape);
    *meets_baked = way.meets_baked;
    return goes_on;
}

wendi_f4 wendi_split_portal_point(const wendi_split_portal* portal, wendi_f4 from, wendi_f4 to) {
    wendi_f4 point = wendi_window_crossing(portal->window, portal->face >> 1, from, to);
    wendi_voxel wanted = wendi_voxel_in_cube(portal->cube, point), best = wanted;
    bool is_open = !portal->voxels || wendi_block_has(portal->voxels, wendi_block_index(wanted));
    float least = INFINITY;
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE && !is_open; z++)
        for (uint64_t left = portal->voxels->planes[z]; left; left &= left - 1) {
            wendi_voxel voxel = wendi_block_voxel(wanted, z * 64 + wendi_lowest_bit(left));
            float gap = wendi_f4_distance_squared(wendi_voxel_centre(voxel), point);
            if (gap >= least) continue;
            least = gap;
            best = voxel;
        }
    return wendi_f4_clamp(wendi_voxel_centre(best), portal->window.low, portal->window.high);
}
