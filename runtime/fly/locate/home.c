// Nearly always a hub is in view, or the block's open voxels lead to one. But a wide flier may be
// on a slope whose cluster lies in a cube nearby, or in a pocket that has none.
#include "runtime/fly/locate/home.h"

#include "runtime/fly/trace/clearance.h"
#include "runtime/format/flight/window.h"

enum { MOST_PIECES = 24, MOST_HUBS = 12, MOST_HOMES = 6 };

// In a component's number: it is a pocket, and the rest is a hash of its first voxel.
#define IS_POCKET (1U << 31)

typedef struct piece {
    wendi_block voxels;
    wendi_voxel corner;
    uint32_t faces; // those not yet crossed
} piece;

typedef struct seeker {
    const wendi_flier* flier;
    const wendi_cluster_graph* graph;
    wendi_sight sight;
    wendi_fly_end* end;
    wendi_work* work;
    uint32_t piece_count;
    piece pieces[MOST_PIECES];
} seeker;

static bool sees_hub(seeker* state, wendi_f4 point, uint32_t cluster) {
    wendi_f4 hub = wendi_voxel_centre(wendi_cluster_hub(state->graph, cluster));
    if (state->graph->places[cluster].hub_width <= state->flier->girth ||
        (wendi_f4_distance_squared(point, hub) > 0 && !wendi_sees(&state->sight, point, hub)))
        return false;
    state->end->cluster = cluster;
    state->end->anchor = hub;
    return true;
}

// A flier in a tight passage may see a hub that it cannot leave. So where it sees a bead, it takes
// another cluster only if that leads as far.
static bool sees_own_hub(seeker* state, wendi_f4 point, wendi_cluster_run run) {
    const wendi_cluster_graph* graph = state->graph;
    uint32_t component = WENDI_NONE;
    for (; run.end > run.first && graph->places[run.end - 1].is_bead; run.end--)
        if (component == WENDI_NONE && sees_hub(state, point, run.end - 1))
            component = wendi_component_of(graph, run.end - 1, state->flier->girth);
    for (uint32_t cluster = run.first; cluster < run.end; cluster++)
        if ((component == WENDI_NONE ||
             wendi_component_of(graph, cluster, state->flier->girth) == component) &&
            sees_hub(state, point, cluster))
            return true;
    return component != WENDI_NONE;
}

// Tries the hubs beyond the cube's portals, nearest first.
static bool sees_hub_beyond(seeker* state, wendi_f4 point, wendi_cluster_run run) {
    const wendi_cluster_graph* graph = state->graph;
    float tried = -1;
    for (uint32_t round = 0; round < MOST_HUBS; round++) {
        uint32_t best = WENDI_NONE;
        float least = INFINITY;
        for (uint32_t i = graph->clusters[run.first].first_portal;
             i < graph->clusters[run.end].first_portal; i++) {
            uint32_t cluster = wendi_portal_target(&graph->portals[i]);
            float gap = wendi_f4_distance_squared(
                point, wendi_voxel_centre(wendi_cluster_hub(graph, cluster)));
            state->work->spent += WENDI_HOME_PORTAL_CYCLES;
            if (gap <= tried || gap >= least ||
                graph->places[cluster].hub_width <= state->flier->girth)
                continue;
            best = cluster;
            least = gap;
        }
        if (best == WENDI_NONE) return false;
        if (sees_hub(state, point, best)) return true;
        tried = least;
    }
    return false;
}

static bool piece_holds(const piece* own, wendi_voxel voxel) {
    return wendi_cube_holds((wendi_cube){own->corner, WENDI_BLOCK_SIDE}, voxel) &&
           wendi_block_has(&own->voxels, wendi_block_index(voxel));
}

// Whether a piece holds a cluster's hub, or a gate that the flier can pass.
static bool holds_cluster(seeker* state, const piece* own, wendi_cluster_run run) {
    const wendi_cluster_graph* graph = state->graph;
    for (uint32_t index = run.first; index < run.end && !graph->places[index].is_bead; index++) {
        state->end->cluster = index;
        if (piece_holds(own, wendi_cluster_hub(graph, index))) return true;
        const wendi_cluster* cluster = &graph->clusters[index];
        wendi_cube cube = wendi_cluster_cube(cluster);
        for (uint32_t i = cluster->first_portal; i < cluster[1].first_portal; i++) {
            wendi_f4 gate = wendi_portal_gate(&graph->portals[i], wendi_voxel_corner(cube.corner));
            state->work->spent += WENDI_HOME_PORTAL_CYCLES;
            if (graph->portals[i].width > state->flier->girth &&
                piece_holds(own, wendi_voxel_in_cube(cube, gate)))
                return true;
        }
    }
    return false;
}

static const piece* add_piece(seeker* state, const wendi_block* open, wendi_voxel voxel) {
    piece* added = &state->pieces[state->piece_count++];
    *added = (piece){wendi_block_piece(open, wendi_block_index(voxel)), wendi_block_voxel(voxel, 0),
                     (1U << WENDI_FACES) - 1};
    state->work->spent += WENDI_SPLIT_PIECE_CYCLES;
    return added;
}

static bool is_known(const seeker* state, wendi_voxel voxel) {
    for (uint32_t i = 0; i < state->piece_count; i++)
        if (piece_holds(&state->pieces[i], voxel)) return true;
    return false;
}

// Takes the face with the most voxels on it, which leads into the open. False if none is left.
static bool choose_face(seeker* state, wendi_voxel* corner, wendi_block* beside) {
    uint32_t most = 0, best = 0;
    for (uint32_t i = 0; i < WENDI_FACES * state->piece_count; i++) {
        const piece* own = &state->pieces[i / WENDI_FACES];
        if (!(own->faces >> i % WENDI_FACES & 1)) continue;
        wendi_block beyond = wendi_block_beside(&own->voxels, i % WENDI_FACES);
        uint32_t count = 0;
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) count += wendi_count_bits(beyond.planes[z]);
        state->work->spent += WENDI_HOME_PORTAL_CYCLES;
        if (count <= most) continue;
        most = count;
        best = i;
        *beside = beyond;
    }
    uint32_t face = best % WENDI_FACES;
    state->pieces[best / WENDI_FACES].faces &= ~(1U << face);
    *corner = state->pieces[best / WENDI_FACES].corner;
    corner->at[face >> 1] += face & 1 ? WENDI_BLOCK_SIDE : -WENDI_BLOCK_SIDE;
    return most > 0;
}

// Floods the pieces round the first until one leads to a cluster.
static bool flood_to_cluster(seeker* state) {
    const wendi_flight* flight = state->flier->flight;
    wendi_voxel corner;
    wendi_block beside;
    while (state->piece_count < MOST_PIECES && choose_face(state, &corner, &beside)) {
        if (!wendi_in_bounds(&flight->tree, corner)) continue;
        wendi_block open =
            wendi_open_voxels(flight, corner, (float)state->flier->radius, state->work);
        wendi_cluster_run run = wendi_clusters_at(state->graph, corner);
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
            for (uint64_t left = beside.planes[z] & open.planes[z]; left; left &= left - 1) {
                wendi_voxel voxel = wendi_block_voxel(corner, 64 * z + wendi_lowest_bit(left));
                if (state->piece_count == MOST_PIECES || is_known(state, voxel)) continue;
                const piece* added = add_piece(state, &open, voxel);
                left = (left & ~added->voxels.planes[z]) | (left & -left);
                state->end->loose = wendi_span_with(state->end->loose, voxel);
                if (holds_cluster(state, added, run) ||
                    sees_own_hub(state, wendi_voxel_centre(voxel), run))
                    return true;
            }
    }
    return false;
}

// The flier's nearest hub in a cube of the largest size, or WENDI_NONE.
static uint32_t nearest_hub_in(const seeker* state, wendi_voxel corner) {
    const wendi_cluster_graph* graph = state->graph;
    uint32_t key = wendi_block_key(corner), best = WENDI_NONE;
    uint32_t end = key + wendi_blocks_in_cube(WENDI_MAX_CLUSTER_SIDE);
    float least = INFINITY;
    for (uint32_t i = wendi_last_cluster_up_to(graph, end - 1) + 1;
         i-- > 0 && graph->places[i].key >= key && graph->places[i].key < end;) {
        state->work->spent += WENDI_HOME_PORTAL_CYCLES;
        if (graph->places[i].hub_width <= state->flier->girth) continue;
        float gap = wendi_f4_distance_squared(state->end->point,
                                              wendi_voxel_centre(wendi_cluster_hub(graph, i)));
        if (gap >= least) continue;
        least = gap;
        best = i;
    }
    return best;
}

// Between two broad walls that a flier only just fits, its hubs are the beads of a single thread.
static bool sees_far_hub(seeker* state) {
    for (int32_t i = 0; i < 27; i++) {
        const int32_t steps[3] = {i % 3, i / 3 % 3, i / 9};
        wendi_voxel corner = state->end->voxel;
        for (uint32_t axis = 0; axis < 3; axis++)
            corner.at[axis] = (corner.at[axis] & -WENDI_MAX_CLUSTER_SIDE) +
                              ((steps[axis] + 1) % 3 - 1) * WENDI_MAX_CLUSTER_SIDE;
        if (!wendi_in_bounds(&state->flier->flight->tree, corner)) continue;
        uint32_t cluster = nearest_hub_in(state, corner);
        if (cluster == WENDI_NONE || !sees_hub(state, state->end->point, cluster)) continue;
        state->end->loose = wendi_no_voxels();
        return true;
    }
    return false;
}

static uint32_t name_pocket(const seeker* state) {
    uint64_t first = UINT64_MAX;
    for (const piece* own = state->pieces; own < state->pieces + state->piece_count; own++) {
        uint64_t name =
            (uint64_t)wendi_block_key(own->corner) << 9 | wendi_block_first(&own->voxels);
        if (name < first) first = name;
    }
    return (uint32_t)(first * 0x9E3779B97F4A7C15ULL >> 34) | IS_POCKET;
}

static bool find_cluster(seeker* state, wendi_cluster_run run) {
    wendi_fly_end* end = state->end;
    if (sees_own_hub(state, end->point, run)) return true;
    bool is_large = wendi_cluster_side(&state->graph->clusters[run.first]) > WENDI_BLOCK_SIDE;
    if (is_large && sees_hub_beyond(state, end->point, run)) return true;
    wendi_block open = wendi_open_voxels(state->flier->flight, wendi_block_voxel(end->voxel, 0),
                                         (float)state->flier->radius, state->work);
    end->anchor = wendi_voxel_centre(end->voxel);
    wendi_block_add(&open, wendi_block_index(end->voxel));
    if (holds_cluster(state, add_piece(state, &open, end->voxel), run) ||
        (!is_large && sees_hub_beyond(state, end->point, run)))
        return true;
    end->loose = wendi_span_between(end->voxel, end->voxel);
    return flood_to_cluster(state) || (state->piece_count == MOST_PIECES && sees_far_hub(state));
}

bool wendi_find_home(const wendi_flier* flier, wendi_fly_end* end, wendi_work* work) {
    seeker state; // too large to clear for every end
    state.flier = flier;
    state.graph = &flier->flight->graph;
    state.sight = wendi_sight_for(flier->flight, (float)flier->radius, work);
    state.end = end;
    state.work = work;
    state.piece_count = 0;
    wendi_cluster_run run = wendi_clusters_at(state.graph, end->voxel);
    if (run.first == run.end) return false;
    end->loose = wendi_no_voxels();
    if (find_cluster(&state, run)) {
        end->component = wendi_component_of(state.graph, end->cluster, flier->girth);
    } else {
        end->cluster = run.first;
        end->component = name_pocket(&state);
    }
    return true;
}

typedef struct homes {
    uint32_t clusters[MOST_HOMES], components[MOST_HOMES], count;
} homes;

static uint32_t find_among(const homes* known, uint32_t component) {
    for (uint32_t i = 0; i < known->count; i++)
        if (known->components[i] == component) return i;
    return WENDI_NONE;
}

static bool any_holds(const wendi_cube* cubes, uint32_t count, wendi_voxel voxel) {
    for (uint32_t i = 0; i < count; i++)
        if (wendi_cube_holds(cubes[i], voxel)) return true;
    return false;
}

// The end's own comes first. Then one hub of each component, in the cubes within half a block.
static homes list_homes(const wendi_flier* flier, const wendi_fly_end* end, wendi_work* work) {
    const wendi_cluster_graph* graph = &flier->flight->graph;
    homes found = {{end->cluster}, {end->component}, 1};
    wendi_sight sight = wendi_sight_for(flier->flight, (float)flier->radius, work);
    wendi_sight stout = wendi_sight_for(flier->flight, WENDI_CRACK_RADIUS, work);
    wendi_voxel low = end->voxel;
    for (uint32_t axis = 0; axis < 3; axis++) low.at[axis] -= WENDI_BLOCK_SIDE / 2;
    wendi_cube cubes[8] = {0};
    for (uint32_t slot = 0; slot < 8; slot++) {
        wendi_voxel near = wendi_child_corner(low, slot, WENDI_BLOCK_SIDE);
        if (!wendi_in_bounds(&flier->flight->tree, near) || any_holds(cubes, slot, near)) continue;
        work->spent += WENDI_SPLIT_LOOK_UP_CYCLES;
        wendi_cluster_run run = wendi_clusters_at(graph, near);
        if (run.first < run.end) cubes[slot] = wendi_cluster_cube(&graph->clusters[run.first]);
        for (uint32_t cluster = run.first; cluster < run.end && found.count < MOST_HOMES;
             cluster++) {
            uint32_t component = wendi_component_of(graph, cluster, flier->girth);
            wendi_f4 hub = wendi_voxel_centre(wendi_cluster_hub(graph, cluster));
            if (graph->places[cluster].hub_width <= flier->girth ||
                find_among(&found, component) != WENDI_NONE || !wendi_sees(&sight, end->point, hub))
                continue;
            if (!graph->places[cluster].is_bead &&
                !wendi_sees(&stout, wendi_voxel_centre(end->voxel), hub))
                continue; // it is seen through a crack
            found.clusters[found.count] = cluster;
            found.components[found.count++] = component;
        }
    }
    return found;
}

static void move_home(const wendi_cluster_graph* graph, wendi_fly_end* end, const homes* known,
                      uint32_t index) {
    if (index == 0) return;
    end->cluster = known->clusters[index];
    end->component = known->components[index];
    end->anchor = wendi_voxel_centre(wendi_cluster_hub(graph, end->cluster));
    end->loose = wendi_no_voxels();
}

bool wendi_share_home(const wendi_flier* flier, wendi_fly_end* from, wendi_fly_end* to,
                      wendi_work* work) {
    // Among voxels, a point can step to all that it sees.
    if (flier->radius == 0 && wendi_step_slack(flier->flight) == 0) return false;
    homes first = list_homes(flier, from, work), second = list_homes(flier, to, work);
    for (uint32_t i = 0; i < first.count; i++) {
        uint32_t same = find_among(&second, first.components[i]);
        if (same == WENDI_NONE) continue;
        move_home(&flier->flight->graph, from, &first, i);
        move_home(&flier->flight->graph, to, &second, same);
        return true;
    }
    return false;
}
