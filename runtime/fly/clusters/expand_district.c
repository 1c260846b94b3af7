// Districts as cells: when a cluster lies in one, and how to leave it.
#include "runtime/fly/clusters/expand.h"
#include "runtime/fly/clusters/expansion.h"

// Whether a district may hold something that its exits know nothing of.
static bool is_suspect(wendi_fast* state, uint32_t front, wendi_cube cube) {
    return wendi_cube_holds(cube, state->fronts[front].hub) ||
           wendi_classify_cube(&state->splitter, cube) != WENDI_CUBE_EVEN;
}

uint32_t wendi_coarsest_cell(const wendi_fly_query* query, wendi_fast* state, uint32_t front,
                             uint32_t cluster) {
    const wendi_cluster_graph* graph = &query->flight->graph;
    uint32_t key = wendi_node_key(front, WENDI_CLUSTER_NODE, cluster);
    if (state->grain == 0) return key;
    uint32_t index = graph->places[cluster].district;
    wendi_width width = graph->places[cluster].district_width;
    for (uint32_t level = 1; level <= state->grain && index != WENDI_NONE && width > query->girth;
         level++) {
        const wendi_district* district = &graph->districts[index];
        state->splitter.work->spent += WENDI_FAST_DISTRICT_CYCLES;
        if (is_suspect(state, front, wendi_district_cube(district))) break;
        key = wendi_node_key(front, WENDI_DISTRICT_NODE, index);
        index = district->district;
        width = district->district_width;
    }
    return key;
}

// The district of that level round a cluster, or WENDI_NONE.
static uint32_t district_above(const wendi_cluster_graph* graph, uint32_t cluster, uint32_t level) {
    uint32_t district = graph->places[cluster].district;
    for (; level > 1 && district != WENDI_NONE; level--)
        district = graph->districts[district].district;
    return district;
}

// Whether a portal leads out of the district `top`.
static bool leaves(const wendi_expansion* step, uint32_t top, uint32_t portal) {
    step->query->work.spent += WENDI_FAST_DISTRICT_CYCLES;
    return district_above(step->graph, wendi_portal_target(&step->graph->portals[portal]),
                          step->graph->districts[top].level) != top;
}

// Leaves `top` by the exits of one of its districts. Sets `*needs_more` if one way into some
// neighbour is not enough.
static bool take_exits(const wendi_expansion* step, uint32_t top, uint32_t index,
                       bool* needs_more) {
    const wendi_cluster_graph* graph = step->graph;
    const wendi_district* district = &graph->districts[index];
    for (uint32_t i = district->first_exit; i < district[1].first_exit; i++) {
        const wendi_district_exit* way = &graph->exits[i];
        if (index != top && !leaves(step, top, way->portal)) continue;
        uint32_t beyond = district_above(graph, wendi_portal_target(&graph->portals[way->portal]),
                                         district->level);
        if (beyond == WENDI_NONE) continue;
        if (is_suspect(step->state, step->side, wendi_district_cube(&graph->districts[beyond])))
            *needs_more = true;
        else if (way->width > step->query->girth &&
                 !wendi_leave_by(step, way->cluster, way->portal))
            return false;
    }
    return true;
}

// Leaves `top` by every portal of one of its districts' clusters.
static bool take_portals(const wendi_expansion* step, uint32_t top, uint32_t index) {
    const wendi_cluster_graph* graph = step->graph;
    wendi_width girth = step->query->girth;
    const wendi_district* district = &graph->districts[index];
    for (uint32_t child = district->first_child; child < district->end_child; child++) {
        step->query->work.spent += WENDI_FAST_CHILD_CYCLES;
        if (graph->places[child].district != index || graph->places[child].district_width <= girth)
            continue;
        for (uint32_t i = graph->clusters[child].first_portal;
             i < graph->clusters[child + 1].first_portal; i++) {
            step->query->work.spent += WENDI_FAST_CHILD_CYCLES;
            uint32_t target = wendi_portal_target(&graph->portals[i]);
            if (graph->portals[i].width <= girth || graph->places[target].district == index)
                continue;
            uint32_t beyond = graph->places[target].district;
            if (beyond != WENDI_NONE && leaves(step, top, i) &&
                is_suspect(step->state, step->side,
                           wendi_district_cube(&graph->districts[beyond])) &&
                !wendi_leave_by(step, child, i))
                return false;
        }
    }
    return true;
}

// Toward a suspect neighbour, a district is left by the exits of its children instead.
bool wendi_expand_district(const wendi_expansion* step, uint32_t top) {
    const wendi_district* districts = step->graph->districts;
    uint32_t parents[WENDI_DISTRICT_LEVELS], children[WENDI_DISTRICT_LEVELS], depth = 0;
    for (uint32_t index = top; index != WENDI_NONE;) {
        bool needs_more = false;
        if (!take_exits(step, top, index, &needs_more)) return false;
        if (needs_more && districts[index].level == 1) {
            if (!take_portals(step, top, index)) return false;
        } else if (needs_more) {
            parents[depth] = index;
            children[depth++] = districts[index].first_child;
        }
        for (index = WENDI_NONE; index == WENDI_NONE && depth > 0;) {
            uint32_t parent = parents[depth - 1], child = children[depth - 1]++;
            step->query->work.spent += WENDI_FAST_CHILD_CYCLES;
            if (child >= districts[parent].end_child)
                depth--;
            else if (districts[child].district == parent &&
                     districts[child].district_width > step->query->girth)
                index = child;
        }
    }
    return true;
}
