// Groups clusters into regions, the coarse graph that guides long searches.
#include "bake/octree/graph.h"

enum { REGION_LEVEL = 2, REGION_KEY_BITS = 3 * REGION_LEVEL };

typedef struct grouper {
    wendi_pool* pool;
    wendi_built_graph* fine;
    wendi_built_graph* coarse;
    uint32_t* members; // the clusters, region by region
    uint32_t member_count;
    uint32_t* first_member; // by region
    WENDI_ARRAY(wendi_portal) portals;
} grouper;

static void gather_region(grouper* state, uint32_t seed) {
    wendi_built_graph *fine = state->fine, *coarse = state->coarse;
    uint32_t region = coarse->cluster_count++, home = fine->places[seed].key >> REGION_KEY_BITS;
    uint32_t level = wendi_max_u32(fine->clusters[seed].cube >> 30, REGION_LEVEL);
    coarse->clusters[region].cube = wendi_pack_cube(home << REGION_KEY_BITS, level);
    coarse->places[region] = (wendi_cluster_place){.key = home << REGION_KEY_BITS,
                                                   .component = fine->places[seed].component,
                                                   .seed = WENDI_WHOLE_CUBE};
    uint32_t next = state->first_member[region] = state->member_count;
    fine->places[seed].region = region;
    for (state->members[state->member_count++] = seed; next < state->member_count; next++) {
        const wendi_cluster* cluster = &fine->clusters[state->members[next]];
        for (uint32_t i = cluster->first_portal; i < cluster[1].first_portal; i++) {
            uint32_t target = wendi_portal_target(&fine->portals[i]);
            wendi_cluster_place* place = &fine->places[target];
            if (place->region != WENDI_NONE || place->key >> REGION_KEY_BITS != home) continue;
            place->region = region;
            state->members[state->member_count++] = target;
        }
    }
}

// A region has one portal to each neighbour, which bounds those of its clusters.
static void add_portal(grouper* state, uint32_t region, const wendi_cluster* cluster,
                       wendi_portal portal) {
    uint32_t axis = wendi_portal_axis(&portal);
    uint32_t target = state->fine->places[wendi_portal_target(&portal)].region;
    if (target == region) return;
    wendi_voxel inner = wendi_cluster_corner(cluster);
    wendi_voxel outer = wendi_cluster_corner(&state->coarse->clusters[region]);
    wendi_set_portal_target(&portal, target, axis);
    portal.plane += (uint8_t)(inner.at[axis] - outer.at[axis]);
    for (uint32_t i = 0; i < 2; i++) {
        uint8_t offset = (uint8_t)(inner.at[(axis + 1 + i) % 3] - outer.at[(axis + 1 + i) % 3]);
        portal.first[i] += offset;
        portal.last[i] += offset;
    }
    for (uint32_t at = state->coarse->clusters[region].first_portal; at < state->portals.count;
         at++) {
        wendi_portal* known = &state->portals.items[at];
        if (wendi_portal_target(known) != target) continue;
        for (uint32_t i = 0; i < 2; i++) {
            known->first[i] = (uint8_t)wendi_min_u32(known->first[i], portal.first[i]);
            known->last[i] = (uint8_t)wendi_max_u32(known->last[i], portal.last[i]);
        }
        return;
    }
    (void)WENDI_PUSH(state->pool, state->portals, portal);
}

wend_status wendi_find_regions(const wendi_bake* bake, wendi_built_graph* fine,
                               wendi_built_graph* coarse) {
    uint32_t count = fine->cluster_count;
    *coarse = (wendi_built_graph){.clusters = WENDI_NEW(bake->pool, wendi_cluster, count + 1),
                                  .places = WENDI_NEW(bake->pool, wendi_cluster_place, count),
                                  .component_count = fine->component_count};
    grouper state = {.pool = bake->pool,
                     .fine = fine,
                     .coarse = coarse,
                     .members = WENDI_NEW(bake->pool, uint32_t, count),
                     .first_member = WENDI_NEW(bake->pool, uint32_t, count + 1)};
    if (!coarse->clusters || !coarse->places || !state.members || !state.first_member)
        return wendi_out_of_memory(bake);
    for (uint32_t index = 0; index < count; index++) fine->places[index].region = WENDI_NONE;
    for (uint32_t index = 0; index < count; index++)
        if (fine->places[index].region == WENDI_NONE) gather_region(&state, index);
    state.first_member[coarse->cluster_count] = count;

    for (uint32_t region = 0; region < coarse->cluster_count; region++) {
        for (uint32_t at = state.first_member[region]; at < state.first_member[region + 1]; at++) {
            const wendi_cluster* cluster = &fine->clusters[state.members[at]];
            for (uint32_t i = cluster->first_portal; i < cluster[1].first_portal; i++)
                add_portal(&state, region, cluster, fine->portals[i]);
        }
        coarse->clusters[region + 1].first_portal = state.portals.count;
    }
    coarse->portals = state.portals.items;
    coarse->portal_count = state.portals.count;
    WENDI_RELEASE(bake->pool, state.members, state.first_member);
    return wendi_report(bake, "regions", 1);
}
