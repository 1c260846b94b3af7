// Measures every cube of free space, and joins each to its neighbours. The cubes go in batches, in
// Morton order, and a relief is kept only until its last neighbour has been measured.
#include "bake/clusters/relief.h"
#include "bake/clusters/threads.h"
#include "runtime/fly/trace/box_gap.h"
#include "runtime/fly/trace/clearance.h"

enum { CUBES_PER_TASK = 32, BATCH_TASKS = 64, BATCH_CUBES = CUBES_PER_TASK * BATCH_TASKS };

typedef struct site {
    uint32_t key;
    int32_t side;
    uint32_t last_neighbour;
    uint32_t first_contact; // of those in which it is the later cube
    wendi_relief* relief;
} site;

// The smaller cube has a contact; of two equals, the lower.
typedef struct contact {
    uint32_t own, other, face;
} contact;

typedef struct surveyor {
    const wendi_bake* bake;
    const wendi_flight* flight;
    WENDI_ARRAY(site) sites; // and one more
    uint32_t count;
    contact* contacts;
    uint32_t first; // of the batch
    wendi_findings found[BATCH_TASKS];
    WENDI_ARRAY(void*) spare;
    wendi_indices kept; // the sites that have a relief
} surveyor;

// The widest way past a wall runs along the bounds, and a cube's cells can miss it. True if they
// miss it by more than a sixteenth of the room there.
static bool misses_edge(const wendi_octree* tree, wendi_cube cube) {
    wendi_voxel_span box = {cube.corner, cube.corner};
    wendi_voxel first = wendi_first_sample(tree, cube);
    int32_t step = cube.side / WENDI_BLOCK_SIDE, least_gap = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t extent = wendi_min_i32(tree->counts[axis] - cube.corner.at[axis], cube.side);
        box.last.at[axis] += extent - 1;
        int32_t missed =
            wendi_clamp_i32((box.last.at[axis] - first.at[axis]) % step, step / 2, step);
        least_gap = wendi_clamp_i32(16 * missed - extent, least_gap, INT32_MAX);
    }
    float square = (float)(least_gap * least_gap);
    return least_gap > 0 && wendi_box_gap_squared(tree, box, wendi_all_voxels(tree), square,
                                                  &(wendi_work){0}) < square;
}

// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static void list_open(surveyor* state, wendi_voxel corner, int32_t side) {
    if (!wendi_in_bounds(&state->flight->tree, corner)) return;
    if (side <= WENDI_MAX_CLUSTER_SIDE &&
        !misses_edge(&state->flight->tree, (wendi_cube){corner, side})) {
        (void)WENDI_PUSH(state->bake->pool, state->sites,
                         (site){.key = wendi_block_key(corner), .side = side});
        return;
    }
    for (uint32_t slot = 0; slot < 8; slot++)
        list_open(state, wendi_child_corner(corner, slot, side / 2), side / 2);
}

// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static void list_sites(surveyor* state, uint32_t branch) {
    const wendi_octree* tree = &state->flight->tree;
    for (wendi_node node = branch * 8; node < branch * 8 + 8; node++) {
        int32_t side = wendi_node_side(tree, node);
        if (wendi_node_is_mixed(tree, node) && side > WENDI_BLOCK_SIDE)
            list_sites(state, wendi_node_content(tree, node));
        else if (!wendi_node_is_solid(tree, node))
            list_open(state, wendi_node_corner(tree, node), side);
    }
}

// The cube with which site `index` has a contact across `face`, or WENDI_NONE.
static uint32_t neighbour_of(const surveyor* state, uint32_t index, uint32_t face) {
    const site *sites = state->sites.items, *own = &sites[index];
    wendi_voxel beyond = wendi_key_corner(own->key);
    beyond.at[face >> 1] += face & 1 ? own->side : -own->side;
    if (!wendi_in_bounds(&state->flight->tree, beyond)) return WENDI_NONE;
    uint32_t key = wendi_block_key(beyond), last = 0;
    for (uint32_t span = state->count; span > 1; span -= span / 2)
        last = sites[last + span / 2].key <= key ? last + span / 2 : last;
    bool covers = key - sites[last].key < wendi_blocks_in_cube(sites[last].side);
    return covers && sites[last].side + (int32_t)(face & 1) > own->side ? last : WENDI_NONE;
}

static wend_status find_contacts(surveyor* state) {
    site* sites = state->sites.items;
    WENDI_ARRAY(contact) found = {0};
    for (uint32_t index = 0; index < state->count; index++)
        for (uint32_t face = 0; face < WENDI_FACES; face++) {
            uint32_t other = neighbour_of(state, index, face);
            if (other == WENDI_NONE) continue;
            if (!WENDI_PUSH(state->bake->pool, found, (contact){index, other, face}))
                return wendi_out_of_memory(state->bake);
            site* earlier = &sites[wendi_min_u32(index, other)];
            uint32_t later = wendi_max_u32(index, other);
            earlier->last_neighbour = wendi_max_u32(earlier->last_neighbour, later);
            sites[later].first_contact++;
        }
    for (uint32_t index = 0; index < state->count; index++)
        sites[index + 1].first_contact += sites[index].first_contact;
    state->contacts = WENDI_NEW(state->bake->pool, contact, found.count);
    if (!state->contacts) return wendi_out_of_memory(state->bake);
    for (uint32_t i = 0; i < found.count; i++) {
        site* later = &sites[wendi_max_u32(found.items[i].own, found.items[i].other)];
        state->contacts[--later->first_contact] = found.items[i];
    }
    wendi_release(state->bake->pool, found.items);
    return WEND_OK;
}

static uint32_t first_of_task(const surveyor* state, uint32_t task) {
    return wendi_min_u32(state->first + task * CUBES_PER_TASK, state->count);
}

static void measure_sites(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    surveyor* state = task;
    for (uint32_t i = first_of_task(state, item); i < first_of_task(state, item + 1); i++) {
        const site* own = &state->sites.items[i];
        wendi_measure_relief(state->flight, (wendi_cube){wendi_key_corner(own->key), own->side},
                             own->relief, &state->found[item]);
    }
}

static void join_sites(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    surveyor* state = task;
    const site* sites = state->sites.items;
    uint32_t end = sites[first_of_task(state, item + 1)].first_contact;
    for (uint32_t i = sites[first_of_task(state, item)].first_contact; i < end; i++) {
        const contact* pair = &state->contacts[i];
        wendi_join_reliefs(state->flight, sites[pair->own].relief, pair->face,
                           sites[pair->other].relief, &state->found[item]);
    }
}

// Moves a task's findings into the survey. Its saddles' basins count from `first_basin`.
static bool gather(wendi_findings* found, uint32_t first_basin, wendi_survey* survey) {
    if (!WENDI_RESERVE(found->pool, survey->basins, found->basins.count) ||
        !WENDI_RESERVE(found->pool, survey->saddles, found->saddles.count) ||
        !WENDI_RESERVE(found->pool, survey->openings, found->saddles.count))
        return false;
    for (uint32_t i = 0; i < found->basins.count; i++)
        survey->basins.items[survey->basins.count++] = found->basins.items[i];
    for (uint32_t i = 0; i < found->saddles.count; i++) {
        wendi_saddle saddle = found->saddles.items[i];
        for (uint32_t end = 0; end < 2; end++) saddle.basins[end] += first_basin;
        survey->saddles.items[survey->saddles.count++] = saddle;
        survey->openings.items[survey->openings.count++] = found->openings.items[i];
    }
    found->basins.count = found->saddles.count = found->openings.count = 0;
    return true;
}

// Gives each site of the batch a relief, from those that no later site needs.
static bool share_reliefs(surveyor* state) {
    wendi_pool* pool = state->bake->pool;
    site* sites = state->sites.items;
    uint32_t still_kept = 0;
    for (uint32_t i = 0; i < state->kept.count; i++) {
        uint32_t index = state->kept.items[i];
        if (sites[index].last_neighbour >= state->first)
            state->kept.items[still_kept++] = index;
        else if (!WENDI_PUSH(pool, state->spare, sites[index].relief))
            return false;
    }
    state->kept.count = still_kept;
    for (uint32_t index = state->first; index < first_of_task(state, BATCH_TASKS); index++) {
        sites[index].relief = state->spare.count > 0 ? state->spare.items[--state->spare.count]
                                                     : WENDI_NEW(pool, wendi_relief, 1);
        if (!sites[index].relief || !WENDI_PUSH(pool, state->kept, index)) return false;
    }
    return true;
}

static wend_status survey_batch(surveyor* state, wendi_survey* survey) {
    // Progress is of the whole stage, not of each batch.
    wendi_bake quiet = *state->bake;
    quiet.progress = NULL;
    uint32_t cubes = first_of_task(state, BATCH_TASKS) - state->first;
    uint32_t tasks = (cubes + CUBES_PER_TASK - 1) / CUBES_PER_TASK;
    if (!share_reliefs(state)) return wendi_out_of_memory(state->bake);
    WENDI_TRY(wendi_run(&quiet, "clusters", measure_sites, state, tasks));
    for (uint32_t task = 0; task < tasks; task++) {
        for (uint32_t i = first_of_task(state, task); i < first_of_task(state, task + 1); i++)
            state->sites.items[i].relief->first_basin += survey->basins.count;
        if (!gather(&state->found[task], survey->basins.count, survey))
            return wendi_out_of_memory(state->bake);
    }
    WENDI_TRY(wendi_run(&quiet, "clusters", join_sites, state, tasks));
    for (uint32_t task = 0; task < tasks; task++)
        if (!gather(&state->found[task], 0, survey)) return wendi_out_of_memory(state->bake);
    return wendi_report(state->bake, "clusters",
                        (float)(state->first + cubes) / (float)state->count);
}

static void release(surveyor* state) {
    wendi_pool* pool = state->bake->pool;
    for (uint32_t i = 0; i < state->kept.count; i++)
        wendi_release(pool, state->sites.items[state->kept.items[i]].relief);
    for (uint32_t i = 0; i < state->spare.count; i++) wendi_release(pool, state->spare.items[i]);
    for (const wendi_findings* found = state->found; found < state->found + BATCH_TASKS; found++)
        WENDI_RELEASE(pool, found->basins.items, found->saddles.items, found->openings.items);
    WENDI_RELEASE(pool, state->sites.items, state->contacts, state->kept.items,
                  (void*)state->spare.items);
}

wend_status wendi_survey_space(const wendi_bake* bake, const wendi_flight* flight,
                               wendi_survey* survey) {
    surveyor state = {.bake = bake, .flight = flight};
    *survey = (wendi_survey){.flight = flight};
    for (uint32_t task = 0; task < BATCH_TASKS; task++) state.found[task].pool = bake->pool;
    list_sites(&state, 0);
    state.count = state.sites.count;
    if (state.count > WENDI_MAX_CLUSTERS) return wendi_too_many_clusters(bake, state.count);
    if (!WENDI_PUSH(bake->pool, state.sites, (site){0})) return wendi_out_of_memory(bake);
    WENDI_TRY(wendi_report(bake, "clusters", 0));
    WENDI_TRY(find_contacts(&state));
    for (; state.first < state.count; state.first += BATCH_CUBES) {
        WENDI_TRY(survey_batch(&state, survey));
        if (survey->saddles.count > WENDI_MAX_PORTALS / 4)
            return wendi_too_many_clusters(bake, survey->basins.count);
    }
    release(&state);
    survey->sorted_count = survey->basins.count;
    if (wendi_step_slack(flight) > 0) WENDI_TRY(wendi_unseal_passages(bake, survey));
    return wendi_widen_passages(bake, survey);
}
