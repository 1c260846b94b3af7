#include "runtime/fly/clusters/split_cells.h"

#include "runtime/fly/clusters/block_flood.h"

#include <string.h>

// A part is a marker bit, the level of a whole cube or PIECE, the block within the cluster, and
// the piece's first voxel.
enum { IS_PART = 1 << 20, LEVEL_SHIFT = 18, BLOCK_SHIFT = 9, PIECE = 3, NINE_BITS = 511 };

typedef struct cube {
    wendi_voxel corner;
    int32_t side;
} cube;

static wendi_voxel aligned(wendi_voxel voxel, int32_t side) {
    return (wendi_voxel){{voxel.at[0] & -side, voxel.at[1] & -side, voxel.at[2] & -side}};
}

static wendi_split_cell part_of(uint32_t cluster, wendi_voxel corner, uint32_t level,
                                uint32_t seed) {
    wendi_voxel block = {{corner.at[0] >> 3, corner.at[1] >> 3, corner.at[2] >> 3}};
    return (wendi_split_cell){cluster, IS_PART | level << LEVEL_SHIFT |
                                           wendi_block_index(block) << BLOCK_SHIFT | seed};
}

void wendi_splitter_begin(wendi_splitter* splitter, const wendi_flier_size* size,
                          const wendi_airspace* air, wendi_work* work) {
    splitter->size = size;
    splitter->air = air;
    splitter->work = work;
    memset(splitter->keys, 0xFF, sizeof splitter->keys);
}

// Valid until the next call.
static wendi_split_block* block_at(wendi_splitter* splitter, wendi_voxel corner) {
    uint32_t key = wendi_block_key(corner), slot = key % WENDI_KEPT_BLOCKS;
    wendi_split_block* block = &splitter->blocks[slot];
    if (splitter->keys[slot] == key) return block;
    splitter->keys[slot] = key;
    splitter->work->spent += WENDI_SPLIT_BLOCK_CYCLES;
    wendi_cube_state state =
        wendi_airspace_cube(splitter->air, corner, WENDI_BLOCK_SIDE, splitter->work);
    *block = (wendi_split_block){.is_split = state != WENDI_CUBE_EVEN};
    if (state != WENDI_CUBE_CLOSED)
        block->free_voxels = wendi_block_free(&splitter->size->tree, corner);
    if (state == WENDI_CUBE_SPLIT)
        wendi_airspace_carve(splitter->air, corner, &block->free_voxels, splitter->work);
    return block;
}

// Makes the block's piece the one with the voxel `index`.
static void choose_piece(wendi_splitter* splitter, wendi_split_block* block, wendi_voxel corner,
                         uint32_t index) {
    if (wendi_block_has(&block->piece, index)) return;
    splitter->work->spent += WENDI_SPLIT_PIECE_CYCLES + WENDI_SPLIT_LOOK_UP_CYCLES;
    block->piece = wendi_block_piece(&block->free_voxels, index);
    wendi_block_add(&block->piece, index); // even if the overlay has changed under the search
    uint32_t cluster = wendi_cluster_at(&splitter->size->graph, &splitter->size->tree,
                                        wendi_block_voxel(corner, index));
    block->cell = block->is_split
                      ? part_of(cluster, corner, PIECE, wendi_block_first(&block->piece))
                      : (wendi_split_cell){cluster, 0};
}

// Looks in an open cluster for the largest cube round `inner` that no volume splits.
static wendi_cube_state find_even_cube(wendi_splitter* splitter, uint32_t cluster, cube inner,
                                       wendi_split_cell* cell) {
    uint32_t top = splitter->size->graph.clusters[cluster].cube >> 30;
    for (uint32_t level = top;; level--) {
        int32_t side = WENDI_BLOCK_SIDE << level;
        wendi_voxel corner = aligned(inner.corner, side);
        wendi_cube_state state = wendi_airspace_cube(splitter->air, corner, side, splitter->work);
        *cell = level == top ? (wendi_split_cell){cluster, 0} : part_of(cluster, corner, level, 0);
        if (state != WENDI_CUBE_SPLIT || side <= inner.side) return state;
    }
}

wendi_split_cell wendi_split_cell_at(wendi_splitter* splitter, uint32_t cluster,
                                     wendi_voxel voxel) {
    cube inner = {aligned(voxel, WENDI_BLOCK_SIDE), WENDI_BLOCK_SIDE};
    wendi_split_cell cell;
    if (find_even_cube(splitter, cluster, inner, &cell) == WENDI_CUBE_EVEN) return cell;
    wendi_split_block* block = block_at(splitter, inner.corner);
    choose_piece(splitter, block, inner.corner, wendi_block_index(voxel));
    return block->cell.cluster == WENDI_NONE ? cell : block->cell;
}

wendi_cell_shape wendi_shape_of_cell(wendi_splitter* splitter, wendi_split_cell cell) {
    const wendi_cluster* cluster = &splitter->size->graph.clusters[cell.cluster];
    wendi_cell_shape shape = {.corner = wendi_cluster_corner(cluster),
                              .side = wendi_cluster_side(cluster)};
    uint32_t seed = splitter->size->graph.places[cell.cluster].seed;
    if (cell.part) {
        uint32_t level = cell.part >> LEVEL_SHIFT & 3;
        wendi_voxel block =
            wendi_block_voxel((wendi_voxel){{0, 0, 0}}, cell.part >> BLOCK_SHIFT & NINE_BITS);
        for (uint32_t axis = 0; axis < 3; axis++)
            shape.corner.at[axis] = (shape.corner.at[axis] & -WENDI_MAX_CLUSTER_SIDE) +
                                    block.at[axis] * WENDI_BLOCK_SIDE;
        shape.side = WENDI_BLOCK_SIDE << level % PIECE;
        seed = level == PIECE ? cell.part & NINE_BITS : WENDI_WHOLE_CUBE;
    }
    shape.is_whole =
        seed == WENDI_WHOLE_CUBE || !wendi_in_bounds(&splitter->size->tree, shape.corner);
    if (shape.is_whole) return shape;
    wendi_split_block* block = block_at(splitter, shape.corner);
    choose_piece(splitter, block, shape.corner, seed);
    shape.voxels = block->piece;
    return shape;
}

// The visits across one face of a cell.
typedef struct crossing {
    wendi_splitter* splitter;
    wendi_split_portal_fn* visit;
    void* user;
    uint32_t face;
    wendi_block beside; // the voxels of the next block that share a face with the cell's
} crossing;

static wendi_block beside_face(const wendi_cell_shape* shape, uint32_t face) {
    wendi_block beside = {{0}};
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
        uint64_t plane = shape->is_whole ? UINT64_MAX : shape->voxels.planes[z];
        switch (face) {
        case 0: beside.planes[z] = (plane & WENDI_FIRST_COLUMN) << 7; break;
        case 1: beside.planes[z] = plane >> 7 & WENDI_FIRST_COLUMN; break;
        case 2: beside.planes[z] = plane << 56; break;
        case 3: beside.planes[z] = plane >> 56; break;
        default:
            if (z == (face & 1) * 7) beside.planes[7 - z] = plane;
        }
    }
    return beside;
}

static bool visit_cube(const crossing* way, cube beyond, wendi_split_cell cell,
                       const wendi_block* voxels) {
    const int32_t* counts = way->splitter->size->tree.counts;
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
        {wendi_f4_load(low), wendi_f4_load(high)}, cell, across, voxels, beyond.corner};
    return cell.cluster == WENDI_NONE || way->visit(way->user, &portal);
}

static bool visit_pieces(const crossing* way, cube beyond) {
    wendi_split_block* block = block_at(way->splitter, beyond.corner);
    wendi_block left, entered;
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        left.planes[z] = way->beside.planes[z] & block->free_voxels.planes[z];
    for (uint32_t index; (index = wendi_block_first(&left)) != WENDI_NONE;) {
        choose_piece(way->splitter, block, beyond.corner, index);
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
            entered.planes[z] = left.planes[z] & block->piece.planes[z];
            left.planes[z] &= ~entered.planes[z];
        }
        if (!visit_cube(way, beyond, block->cell, &entered)) return false;
    }
    return true;
}

// Whether a cube lies in one cell, in none or perhaps in several.
static wendi_cube_state classify_cube(wendi_splitter* splitter, cube beyond,
                                      wendi_split_cell* cell) {
    const wendi_cluster_graph* graph = &splitter->size->graph;
    if (!wendi_in_bounds(&splitter->size->tree, beyond.corner)) return WENDI_CUBE_CLOSED;
    uint32_t key = wendi_block_key(beyond.corner);
    // A block is kept only if it is split or holds walls.
    if (beyond.side == WENDI_BLOCK_SIDE && splitter->keys[key % WENDI_KEPT_BLOCKS] == key)
        return WENDI_CUBE_SPLIT;
    splitter->work->spent += WENDI_SPLIT_LOOK_UP_CYCLES;
    uint32_t last_key = key + wendi_blocks_in_cube(beyond.side) - 1;
    uint32_t index = wendi_last_cluster_up_to(graph->places, graph->cluster_count, last_key);
    const wendi_cluster_place* place = &graph->places[index];
    int32_t side = wendi_cluster_side(&graph->clusters[index]);
    if (place->key > last_key || place->key + wendi_blocks_in_cube(side) <= key)
        return WENDI_CUBE_CLOSED;
    if (side < beyond.side || place->seed != WENDI_WHOLE_CUBE) return WENDI_CUBE_SPLIT;
    return find_even_cube(splitter, index, beyond, cell);
}

static bool cross(crossing* way, const wendi_cell_shape* shape) {
    uint32_t across = way->face >> 1, is_high = way->face & 1, depth = 1;
    way->beside = beside_face(shape, way->face);
    if (wendi_block_first(&way->beside) == WENDI_NONE) return true;
    cube stack[10] = {{shape->corner, shape->side}}; // three more for each of three halvings
    stack[0].corner.at[across] += is_high ? shape->side : -shape->side;
    while (depth > 0) {
        cube beyond = stack[--depth];
        wendi_split_cell cell;
        wendi_cube_state state = classify_cube(way->splitter, beyond, &cell);
        if (state == WENDI_CUBE_CLOSED) continue;
        if (state == WENDI_CUBE_EVEN) {
            if (!visit_cube(way, beyond, cell, shape->is_whole ? NULL : &way->beside)) return false;
        } else if (beyond.side == WENDI_BLOCK_SIDE) {
            if (!visit_pieces(way, beyond)) return false;
        } else {
            for (uint32_t slot = 0; slot < 8; slot++)
                if ((slot >> across & 1) != is_high)
                    stack[depth++] = (cube){
                        wendi_child_corner(beyond.corner, slot, beyond.side / 2), beyond.side / 2};
        }
    }
    return true;
}

// Visits a whole cluster's portals to others that are whole. Leaves the faces that need a search.
static bool visit_portals(const crossing* way, uint32_t index, uint32_t* faces) {
    const wendi_cluster_graph* graph = &way->splitter->size->graph;
    const wendi_cluster* cluster = &graph->clusters[index];
    wendi_f4 corner = wendi_voxel_corner(wendi_cluster_corner(cluster));
    *faces = 0;
    for (uint32_t i = cluster->first_portal; i < cluster[1].first_portal; i++) {
        const wendi_portal* baked = &graph->portals[i];
        wendi_split_portal portal = {.window = wendi_portal_window(baked, corner),
                                     .cell.cluster = wendi_portal_target(baked),
                                     .axis = wendi_portal_axis(baked)};
        const wendi_cluster* beyond = &graph->clusters[portal.cell.cluster];
        wendi_cube_state state =
            wendi_airspace_cube(way->splitter->air, wendi_cluster_corner(beyond),
                                wendi_cluster_side(beyond), way->splitter->work);
        if (state == WENDI_CUBE_SPLIT) *faces |= 1U << (2 * portal.axis + (baked->plane != 0));
        if (state == WENDI_CUBE_EVEN && !way->visit(way->user, &portal)) return false;
    }
    return true;
}

bool wendi_visit_split_portals(wendi_splitter* splitter, wendi_split_cell cell,
                               wendi_split_portal_fn* visit, void* user) {
    crossing way = {.splitter = splitter, .visit = visit, .user = user};
    uint32_t faces = (1 << WENDI_FACES) - 1;
    if (!cell.part && !visit_portals(&way, cell.cluster, &faces)) return false;
    if (!faces) return true;
    wendi_cell_shape shape = wendi_shape_of_cell(splitter, cell);
    for (; faces; faces &= faces - 1) {
        way.face = wendi_lowest_bit(faces);
        if (!cross(&way, &shape)) return false;
    }
    return true;
}

wendi_f4 wendi_split_portal_point(const wendi_split_portal* portal, wendi_f4 from, wendi_f4 to) {
    wendi_f4 point = wendi_window_crossing(portal->window, portal->axis, from, to);
    if (!portal->voxels) return point;
    wendi_voxel wanted = wendi_voxel_in_cube(portal->corner, WENDI_BLOCK_SIDE, point);
    wendi_voxel best = wanted;
    float least = wendi_block_has(portal->voxels, wendi_block_index(wanted)) ? 0 : INFINITY;
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE && least > 0; z++)
        for (uint64_t left = portal->voxels->planes[z]; left; left &= left - 1) {
            wendi_voxel voxel = wendi_block_voxel(wanted, z * 64 + wendi_lowest_bit(left));
            float gap = wendi_f4_distance_squared(wendi_voxel_centre(voxel), point);
            if (gap >= least) continue;
            least = gap;
            best = voxel;
        }
    return wendi_f4_clamp(wendi_voxel_centre(best), portal->window.low, portal->window.high);
}
