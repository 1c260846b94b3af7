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

wend_status wendi_place_features(const wendi_bake* bake, const wendi_features* features,
                                 wendi_ground ground, wendi_built_navmesh* built) {
    built->mesh.links = built->links =
        WENDI_NEW(bake->pool, wendi_link, 2 * (size_t)features->links.count);
    if (!built->links) return wendi_out_of_memory(bake);
    ground.mesh = built->mesh;
    ground.homes = wendi_wide_table(built->homes);
    wendi_walk_query query = {.ground = &ground, .mesh = &ground.mesh};
    for (uint32_t i = 0; i < features->links.count; i++)
        WENDI_TRY(place_link(bake, &query, features, i, built));
    return WEND_OK;
}
