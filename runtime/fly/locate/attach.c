// Joins a place where the flier fits to a voxel that is open to it, and that to a cluster.
#include "runtime/fly/locate/home.h"
#include "runtime/fly/trace/clearance.h"
#include "runtime/fly/trace/sweep.h"
#include "runtime/search/heap.h"

#include <stdlib.h>

// How far along each axis an open voxel is looked for. Those voxels lie in at most eight blocks.
enum { RING = 3, SIDE = 2 * RING + 1, MOST_SWEEPS = 48 };

static bool is_closed(const wendi_flier* flier, wendi_voxel voxel) {
    return flier->airspace.volumes && wendi_airspace_closes(&flier->airspace, voxel);
}

// Quick, but says no of a voxel that is only just open.
static bool is_plainly_open(const wendi_flier* flier, wendi_f4 point, wendi_voxel voxel,
                            wendi_work* work) {
    wendi_sight sight = wendi_flier_sight(flier, work);
    wendi_f4 centre = wendi_voxel_centre(voxel);
    if (is_closed(flier, voxel) || !wendi_sees(&sight, point, centre)) return false;
    float slack = wendi_step_slack(flier->flight), reach = (float)flier->radius + WENDI_SKIN;
    if (slack == 0) return true;
    sight = wendi_sight_for(flier->flight, sqrtf(reach * reach + slack), work);
    return wendi_sees(&sight, centre, centre);
}

// Tests the centre as the path will report it.
static bool can_go_straight(const wendi_flier* flier, wendi_exact from, wendi_voxel voxel,
                            wendi_work* work) {
    const wendi_flight* flight = flier->flight;
    wendi_sweep sweep = {
        .from = from,
        .to = wendi_to_voxels(flight, wendi_to_level(flight, wendi_exact_in(voxel, 0.5)))};
    work->spent += WENDI_SWEEP_CYCLES;
    return !is_closed(flier, voxel) && !wendi_flier_hits(flier, 0, false, &sweep);
}

typedef struct surroundings {
    wendi_voxel first;
    wendi_block open[8];
    uint32_t known; // a bit for each of those
} surroundings;

static bool is_open(const wendi_flier* flier, surroundings* near, wendi_voxel voxel,
                    wendi_work* work) {
    if (!wendi_in_bounds(&flier->flight->tree, voxel)) return false;
    uint32_t slot = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        slot |= (uint32_t)((voxel.at[axis] ^ near->first.at[axis]) >> 3 & 1) << axis;
    if (!(near->known >> slot & 1))
        near->open[slot] = wendi_open_voxels(flier->flight, wendi_block_voxel(voxel, 0),
                                             (float)flier->radius, work);
    near->known |= 1U << slot;
    return wendi_block_has(&near->open[slot], wendi_block_index(voxel));
}

// By their distance from `offset`, with all counted from the first voxel of the outermost ring.
static void queue_ring(wendi_heap* queue, int32_t ring, wendi_f4 offset, wendi_work* work) {
    for (int32_t z = RING - ring; z <= RING + ring; z++)
        for (int32_t y = RING - ring; y <= RING + ring; y++) {
            bool is_rim = ring == 1 || abs(z - RING) == ring || abs(y - RING) == ring;
            for (int32_t x = RING - ring; x <= RING + ring; x += is_rim ? 1 : 2 * ring) {
                wendi_f4 step = wendi_voxel_corner((wendi_voxel){{x, y, z}});
                wendi_heap_push(queue, wendi_f4_distance_squared(step, offset),
                                (uint32_t)(x | y << 3 | z << 6));
                work->spent += WENDI_END_VOXEL_CYCLES;
            }
        }
}

// The nearest open voxel whose centre the flier can go straight to.
static bool find_open_voxel(const wendi_flier* flier, wendi_exact from, wendi_voxel* voxel,
                            wendi_work* work) {
    surroundings near = {
        .first = {{voxel->at[0] - RING, voxel->at[1] - RING, voxel->at[2] - RING}}};
    uint64_t entries[SIDE * SIDE * SIDE + WENDI_HEAP_SPARE];
    wendi_heap queue = {entries, 0, SIDE * SIDE * SIDE};
    wendi_f4 offset = wendi_f4_sub(wendi_rounded(from), wendi_voxel_centre(near.first));
    // Ring by ring, since the first nearly always has one.
    for (int32_t ring = 1, sweeps = 0; ring <= RING; ring++) {
        queue_ring(&queue, ring, offset, work);
        while (queue.count > 0 && sweeps < MOST_SWEEPS) {
            uint32_t step = wendi_heap_pop(&queue);
            for (uint32_t axis = 0; axis < 3; axis++)
                voxel->at[axis] = near.first.at[axis] + (int32_t)(step >> 3 * axis & 7);
            if (!is_open(flier, &near, *voxel, work) || is_closed(flier, *voxel)) continue;
            if (can_go_straight(flier, from, *voxel, work)) return true;
            sweeps++;
        }
    }
    return false;
}

// The way out of a crevice that is too narrow for any voxel near by to be open.
static bool find_hub(const wendi_flier* flier, wendi_exact from, wendi_voxel* voxel,
                     wendi_work* work) {
    const wendi_cluster_graph* graph = &flier->flight->graph;
    wendi_voxel own = wendi_voxel_at(&flier->flight->tree, from);
    for (int32_t i = 0; i < 27; i++) {
        const int32_t steps[3] = {i % 3, i / 3 % 3, i / 9};
        wendi_voxel near = own;
        for (uint32_t axis = 0; axis < 3; axis++)
            near.at[axis] += ((steps[axis] + 1) % 3 - 1) * WENDI_BLOCK_SIDE;
        if (!wendi_in_bounds(&flier->flight->tree, near)) continue;
        wendi_cluster_run run = wendi_clusters_at(graph, near);
        for (uint32_t cluster = run.first; cluster < run.end; cluster++) {
            *voxel = wendi_cluster_hub(graph, cluster);
            if (graph->places[cluster].hub_width > flier->girth &&
                can_go_straight(flier, from, *voxel, work))
                return true;
        }
    }
    return false;
}

bool wendi_attach_end(const wendi_flier* flier, wend_vec3 place, wendi_work* work,
                      wendi_fly_end* end) {
    const wendi_flight* flight = flier->flight;
    if (!wendi_is_in_bounds(flight, place)) return false;
    wendi_exact exact = wendi_to_voxels(flight, place);
    wendi_voxel voxel = wendi_voxel_at(&flight->tree, exact);
    wendi_f4 point = wendi_rounded(exact);
    work->spent += WENDI_END_LOCATE_CYCLES;

    bool is_offset = !is_plainly_open(flier, point, voxel, work), is_tight = false;
    if (is_offset) {
        wendi_sweep here = {.from = exact, .to = exact};
        work->spent += WENDI_SWEEP_CYCLES;
        if (wendi_flier_hits(flier, 0, false, &here)) return false;
        is_tight = !find_open_voxel(flier, exact, &voxel, work);
        if (is_tight && !find_hub(flier, exact, &voxel, work)) return false;
        wendi_sight sight = wendi_flier_sight(flier, work);
        is_offset = !wendi_sees(&sight, point, wendi_voxel_centre(voxel));
    }
    *end = (wendi_fly_end){.point = is_offset ? wendi_voxel_centre(voxel) : point,
                           .place = place,
                           .voxel = voxel,
                           .is_offset = is_offset,
                           .is_tight = is_tight};
    return wendi_find_home(flier, end, work);
}
