#include "bake/world/plan.h"

#include "bake/baker/flight.h"
#include "bake/world/hash.h"
#include "bake/world/tilings.h"

// The host adds to a baker that is only lent for it.
static wend_status fetch_part(const wendi_bake* bake, const void* source, uint32_t part,
                              wendi_soup* soup) {
    const wend_baker* baker = source;
    wend_baker* lent;
    WENDI_TRY(wend_baker_create(&(wend_baker_def){sizeof(wend_baker_def), baker->def.up_axis,
                                                  baker->def.allocator,
                                                  .unit_metres = baker->def.unit_metres},
                                &lent, bake->error));
    uint8_t before[sizeof *lent - offsetof(wend_baker, flight)];
    const uint8_t* rest = (const uint8_t*)lent + offsetof(wend_baker, flight);
    memcpy(before, rest, sizeof before);
    wend_error cause = {0};
    const wendi_world_host* host = &baker->world.host;
    wend_status status = host->add_part(part, lent, host->part_user, &cause);
    if (status != WEND_OK)
        status = wendi_host_failed(status, &cause, "add_part", part, bake->error);
    else if (memcmp(before, rest, sizeof before) != 0)
        status = WENDI_FAIL(bake->error, WEND_BAD_ARGUMENT,
                            "part %u holds more than meshes and boxes", part);
    *soup = lent->soup;
    bake->pool->newest = lent->input_pool.newest;
    lent->input_pool.newest = NULL;
    wend_baker_destroy(lent);
    return status;
}

typedef struct surveyor {
    const wend_baker* baker;
    wendi_world_plan* plan;
} surveyor;

static wend_status survey_part(const wendi_bake* bake, const wendi_soup* soup, uint32_t part,
                               void* user) {
    const surveyor* self = user;
    wendi_world_plan* plan = self->plan;
    wendi_shells shells;
    if (plan->finds_floors && !wendi_shells_of_part(bake->pool, &plan->part_shells, part, &shells))
        return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < plan->tilings.count; i++) {
        const wendi_tiling* tiling = &plan->tilings.items[i];
        wendi_mark_cells(self->baker, tiling, part + 1 < plan->parts.count ? soup : NULL,
                         plan->has_geometry);
        if (plan->finds_floors && tiling->height > 0)
            wendi_add_evidence(&plan->evidence[i], soup, &shells);
    }
    return WEND_OK;
}

static wend_status survey(const wendi_bake* bake, const wend_baker* baker, wendi_world_plan* plan) {
    for (uint32_t i = 0; i < plan->tilings.count; i++) {
        const wendi_tiling* tiling = &plan->tilings.items[i];
        const uint32_t* counts = tiling->counts;
        wendi_cell_range all = {.last = {{counts[0] - 1, counts[1] - 1, counts[2] - 1}}};
        WENDI_TRY(wendi_list_cells(bake, baker, tiling, NULL, all, &plan->lists[i]));
        wendi_agent_limits walker = *baker->ground.walkers;
        walker.height = tiling->height;
        plan->evidence[i] =
            wendi_begin_evidence(wendi_tiling_bounds(tiling), &walker, tiling->up_axis);
        plan->evidence[i].is_world = true;
    }
    plan->has_geometry = WENDI_NEW(bake->pool, bool, plan->cell_count);
    if (!plan->has_geometry) return wendi_out_of_memory(bake);
    WENDI_TRY(
        wendi_visit_parts(bake, "surveying", &plan->parts, survey_part, &(surveyor){baker, plan}));
    if (plan->finds_floors &&
        !wendi_shells_of_part(bake->pool, &plan->part_shells, plan->parts.count - 1, &plan->shells))
        return wendi_out_of_memory(bake);
    return WEND_OK;
}

static uint64_t hash_shape(const wendi_prefab_shape* shape) {
    uint64_t hash = WENDI_HASH_ITEMS(0, shape->boxes);
    for (uint32_t i = 0; i < shape->body_count; i++) {
        hash = WENDI_HASH_ITEMS(hash, shape->bodies[i].triangles);
        hash = WENDI_HASH_ITEMS(hash, shape->bodies[i].boxes);
        hash = WENDI_HASH_ITEMS(hash, shape->bodies[i].voxels);
    }
    for (uint32_t i = 0; i < shape->parts.count; i++) {
        const wendi_placed_body* part = &shape->parts.items[i];
        hash = wendi_hash_more(hash + (uint64_t)(part->body - shape->bodies), &part->frame,
                               sizeof part->frame);
    }
    return hash;
}

// Whether these reach a tile depends on all the others.
static wend_status check_input(const wend_baker* baker, wend_error* error) {
    const char* whole = baker->flight.seeds.count > 0              ? "seed points"
                        : baker->ground.footprint.points.count > 0 ? "a footprint"
                                                                   : NULL;
    for (uint32_t method = 0; method < WENDI_WALK_METHODS; method++)
        if (baker->ground.graphs[method].point_count > 0) whole = "a graph's own points";
    if (whole)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "a level with %s cannot be baked in tiles; bake it whole, or without",
                          whole);
    if (baker->world.host.part_count > 0 && baker->flight.grid.voxel_size > 0)
        return WENDI_BAD_CALL(error, WENDI_EITHER_OR);
    return wendi_check_placements(&baker->flight, error);
}

static wend_status make_plan(const wendi_bake* bake, const wend_baker* baker,
                             wendi_world_plan* plan) {
    WENDI_TRY(wendi_report(bake, "planning", 0));
    WENDI_TRY(check_input(baker, bake->error));
    plan->parts = (wendi_parts){.count = baker->world.host.part_count + 1,
                                .held = &baker->soup,
                                .fetch = fetch_part,
                                .source = baker};
    WENDI_TRY(wendi_measure_parts(bake, &plan->parts));
    WENDI_TRY(wendi_check_geometry(baker, plan->parts.triangle_count, bake->error));
    WENDI_TRY(wendi_choose_tilings(bake, baker, &plan->parts, &plan->tilings));
    const wendi_tiling* last = &plan->tilings.items[plan->tilings.count - 1];
    plan->cell_count = last->first_cell + wendi_cell_count(last);
    plan->finds_floors =
        plan->tilings.items->height > 0 && !(baker->ground.layers.flags & WEND_GROUND_AS_GIVEN);
    if (plan->finds_floors)
        WENDI_TRY(wendi_find_part_shells(bake, &plan->parts, &plan->part_shells));
    wendi_release_filters(bake->pool, &plan->parts);
    const wendi_prefabs* prefabs = &baker->flight.prefabs;
    plan->shape_hashes = WENDI_NEW(bake->pool, uint64_t, prefabs->shapes.count);
    if (!plan->shape_hashes) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < prefabs->shapes.count; i++)
        plan->shape_hashes[i] = hash_shape(&prefabs->shapes.items[i]);
    WENDI_TRY(survey(bake, baker, plan));
    return wendi_report(bake, "planning", 1);
}

// Input only grows, so its counts and settings tell whether it has changed.
wend_status wendi_plan_world(const wendi_bake* bake, wend_baker* baker,
                             const wendi_world_plan** plan) {
    wendi_world_input* world = &baker->world;
    const uint8_t* input = (const uint8_t*)baker + offsetof(wend_baker, soup);
    *plan = world->plan;
    if (*plan && memcmp((*plan)->made_from, input, sizeof(*plan)->made_from) == 0) return WEND_OK;
    world->plan = NULL;
    wendi_pool_release_all(&baker->plan_pool);
    wendi_bake own = *bake;
    own.pool = &baker->plan_pool;
    wendi_world_plan* made = WENDI_NEW(own.pool, wendi_world_plan, 1);
    if (!made) return wendi_out_of_memory(bake);
    WENDI_TRY(make_plan(&own, baker, made));
    memcpy(made->made_from, input, sizeof made->made_from);
    *plan = world->plan = made;
    return WEND_OK;
}
