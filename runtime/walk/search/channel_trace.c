// Lists the sides and links that the search's way went by.
#include "runtime/walk/search/channel.h"

// Where a partial path may end at a node: the middle of its side, if the walker fits there.
static bool find_stop(wendi_walk_search* walk, const wendi_search_node* node) {
    const wendi_navmesh* mesh = walk->query.mesh;
    wendi_funnel* funnel = &walk->funnel;
    if (node->key == WENDI_START_KEY) {
        funnel->end = walk->start.point;
        return true;
    }
    if (!wendi_is_side_key(node->key)) {
        funnel->end = wendi_link_end(&mesh->links[node->key - WENDI_LINK_KEY], 1);
        return true;
    }
    wendi_xy middle =
        wendi_xy_lerp(wendi_side_start(mesh, node->key), wendi_side_end(mesh, node->key), 0.5);
    funnel->end = wendi_settle_in(mesh, node->key >> 2, middle);
    wendi_probe probe = {.mesh = mesh,
                         .from = funnel->end,
                         .to = funnel->end,
                         .radius = walk->query.radius,
                         .triangle = node->key >> 2};
    return wendi_probe_is_clear(&probe);
}

// Turns the parents round, so that from the start each names the next node.
void wendi_channel_trace_begin(wendi_walk_search* walk) {
    wendi_search_node* nodes = walk->search.nodes;
    walk->funnel.end = walk->goal.point;
    walk->funnel.channel_count = 0;
    uint32_t index = walk->closest, next = WENDI_NONE;
    while (walk->is_partial && !find_stop(walk, &nodes[index])) index = nodes[index].parent;
    while (index != WENDI_NONE) {
        uint32_t parent = nodes[index].parent;
        nodes[index].parent = next;
        next = index;
        index = parent;
    }
    walk->closest = nodes[next].parent;
}

static bool add_step(wendi_funnel* funnel, uint32_t step) {
    if (funnel->channel_count == funnel->channel_capacity) return false;
    funnel->channel[funnel->channel_count++] = step;
    return true;
}

static bool add_run(wendi_walk_search* walk, const wendi_search_node* node) {
    const wendi_portal_test* portals = &walk->portals;
    wendi_side exit = node->detail;
    wendi_walk_portal portal = wendi_portal_at(&portals->mesh, wendi_across(&portals->mesh, exit));
    while (add_step(&walk->funnel, exit)) {
        walk->work.spent += WENDI_TRACE_STEP_CYCLES;
        if (portal.entry == node->key) return true;
        wendi_spot apex = wendi_side_spot(&portals->mesh, wendi_previous_side(portal.entry));
        uint32_t hand = wendi_may_cross(portals, wendi_exit_for(portal.entry, WENDI_LEFT),
                                        portal.ends[WENDI_RIGHT], apex);
        exit = wendi_exit_for(portal.entry, hand);
        portal.ends[hand] = apex;
        portal.entry = wendi_across(&portals->mesh, exit);
    }
    return false;
}

wend_status wendi_channel_trace(wendi_walk_search* walk) {
    for (; walk->closest != WENDI_NONE; walk->closest = walk->search.nodes[walk->closest].parent) {
        if (wendi_must_stop(&walk->work)) return WEND_PENDING;
        const wendi_search_node* node = &walk->search.nodes[walk->closest];
        if (node->key == WENDI_GOAL_KEY) continue;
        if (!(wendi_is_side_key(node->key) ? add_run(walk, node)
                                           : add_step(&walk->funnel, node->key)))
            return WEND_OUT_OF_NODES;
    }
    return WEND_OK;
}
