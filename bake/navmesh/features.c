#include "bake/navmesh/features.h"

#include "runtime/walk/query/link.h"

static void add_link(wendi_built_navmesh* built, wendi_link link) {
    uint32_t* first = &built->triangles[link.triangles[0]].first_link;
    link.next = *first;
    *first = built->mesh.link_count;
    built->links[built->mesh.link_count++] = link;
}

static wend_status place_link(const wendi_bake* bake, const wendi_walk_query* query,
                              const wendi_features* features, uint32_t index,
                              wendi_built_navmesh* built) {
    const wend_link_def* def = &features->links.items[index];
    if (features->are_links_gone[index]) return WEND_OK;
    wendi_link link;
    wend_status status = wendi_make_link(query, def, &link);
    if (status != WEND_OK && wendi_may_miss(features->link_misses, index)) return WEND_OK;
    const double* at = status == WEND_BAD_START ? def->from : def->to;
    if (status != WEND_OK)
        return WENDI_FAIL(
            bake->error, WEND_BAD_INPUT,
            "link %u has an end at (%g, %g, %g), and no floor is within %g above or below it",
            def->id, at[0], at[1], at[2], query->ground->record->agent_height / 2);
    add_link(built, link);
    if (!def->is_one_way) add_link(built, wendi_reverse_link(&link));
    return WEND_OK;
}

// The room at a corner, if the floor leads from there straight to the middle.
static float corner_clearance(const wendi_walk_query* query, const wendi_region* region,
                              uint32_t index, wendi_xy middle) {
    wendi_xy corner = wendi_region_corner(region, index);
    wendi_footing footing;
    wendi_stand stand;
    if (!wendi_floor_at(&query->ground->floor, (wendi_exact){{corner.x, corner.y, region->low[2]}},
                        region->low[2], region->high[2], &footing) ||
        !wendi_stand_at(query, footing, &stand))
        return -1;
    wendi_probe inward = wendi_probe_from(query, &stand, middle, 0),
                around = wendi_probe_from(query, &stand, corner, INFINITY);
    if (!wendi_probe_is_clear(&inward)) return -1;
    wendi_probe_nearest(&around);
    return (float)around.radius;
}

static wendi_region place_region(const wendi_walk_query* query, const wendi_region_input* input) {
    const wendi_ground* ground = query->ground;
    wendi_region region = {.low = {INFINITY, INFINITY, INFINITY},
                           .high = {-INFINITY, -INFINITY, -INFINITY},
                           .cost = input->cost,
                           .area = input->area,
                           .corner_count = input->corner_count};
    wendi_xy middle = {0, 0};
    for (uint32_t i = 0; i < input->corner_count; i++) {
        wendi_exact point =
            wendi_onto_lattice(&ground->lattice, ground->up_axis, input->corners[i]);
        middle = wendi_xy_step(middle, wendi_xy_of(point), 1.0 / input->corner_count);
        for (uint32_t axis = 0; axis < 3; axis++) {
            float at = (float)wendi_min_f64(wendi_max_f64(point.at[axis], -1e14), 1e14);
            if (axis < 2) region.corners[i][axis] = at;
            region.low[axis] = wendi_min_f32(region.low[axis], at);
            region.high[axis] = wendi_max_f32(region.high[axis], at);
        }
    }
    region.low[2] -= WENDI_FLOOR_MARGIN;
    region.high[2] += (float)(input->height_range / ground->lattice.unit) + WENDI_FLOOR_MARGIN;
    for (uint32_t i = 0; i < region.corner_count; i++)
        region.clearances[i] = corner_clearance(query, &region, i, middle);
    return region;
}

wend_status wendi_place_features(const wendi_bake* bake, const wendi_features* features,
                                 wendi_ground ground, wendi_built_navmesh* built,
                                 wendi_region** regions) {
    built->mesh.links = built->links =
        WENDI_NEW(bake->pool, wendi_link, 2 * (size_t)features->links.count);
    *regions = WENDI_NEW(bake->pool, wendi_region, features->regions.count);
    if (!built->links || !*regions) return wendi_out_of_memory(bake);
    ground.mesh = built->mesh;
    ground.homes = built->homes;
    wendi_walk_query query = {.ground = &ground, .mesh = &ground.mesh};
    for (uint32_t i = 0; i < features->links.count; i++)
        WENDI_TRY(place_link(bake, &query, features, i, built));
    for (uint32_t i = 0; i < features->regions.count; i++)
        (*regions)[i] = place_region(&query, &features->regions.items[i]);
    return WEND_OK;
}
