// The ways into, through and out of a cube that is split.
#include "runtime/fly/clusters/expand.h"
#include "runtime/fly/clusters/expansion.h"

enum { ALL_FACES = (1 << WENDI_FACES) - 1 };

static bool enter_part(const wendi_expansion* step, wendi_split_cell cell, wendi_f4 point) {
    wendi_search* search = &step->query->search;
    uint32_t key = wendi_part_key(step->side, cell), head = wendi_search_bucket(search, key);
    uint32_t index = wendi_find_node(step, head, key);
    while (index != WENDI_NONE && wendi_part_of(&search->nodes[index]).part != cell.part)
        index = wendi_find_node(step, search->nodes[index].next_in_bucket, key);
    if (index == WENDI_NONE) index = wendi_search_add(search, head, key);
    return index != WENDI_NONE &&
           (search->nodes[index].closed ||
            wendi_take_way(step, index, cell.part, wendi_cross_at(step, point)));
}

static bool sees_gate(const wendi_expansion* step, wendi_voxel voxel, wendi_f4 gate) {
    step->query->sight.most_cost = FLT_MAX;
    return wendi_sees(&step->query->sight, wendi_voxel_centre(voxel), gate);
}

// Settles which voxel the way goes through the portal to, and enters its part.
bool wendi_expand_gate(wendi_expansion* step, uint32_t portal) {
    uint32_t cluster = wendi_portal_target(&step->graph->portals[portal]);
    wendi_cube cube = wendi_cluster_cube(&step->graph->clusters[cluster]);
    wendi_f4 gate = wendi_gate_of(step->graph, wendi_portal_owner(step->graph, portal), portal);
    wendi_voxel voxel = wendi_voxel_in_cube(cube, step->from);
    wendi_splitter* splitter = &step->state->splitter;
    wendi_split_cell cell;
    if (!sees_gate(step, voxel, gate) || !wendi_split_cell_at(splitter, cluster, voxel, &cell)) {
        voxel = wendi_voxel_in_cube(cube, gate);
        if (!wendi_split_cell_at(splitter, cluster, voxel, &cell)) return true;
    }
    wendi_search_node* node = &step->query->search.nodes[step->index];
    step->cost += wendi_f4_distance(step->from, wendi_voxel_centre(voxel));
    step->from = wendi_voxel_centre(voxel);
    wendi_node_arrive(node, step->from, step->cost, node->parent);
    return enter_part(step, cell, step->from);
}

static bool offer_part(void* user, const wendi_split_portal* portal) {
    const wendi_expansion* step = user;
    wendi_search* search = &step->query->search;
    step->query->work.spent += WENDI_SPLIT_PORTAL_CYCLES;
    wendi_f4 point = wendi_split_portal_point(portal, step->from, step->toward);
    if (portal->cell.part != WENDI_UNCARVED) return enter_part(step, portal->cell, point);
    // A part comes to each block once, so the node is new.
    uint32_t key =
        wendi_node_key(step->side, WENDI_GATE_NODE, WENDI_BLOCK_GATE | portal->cell.cluster);
    uint32_t index = wendi_search_add(search, wendi_search_bucket(search, key), key);
    return index != WENDI_NONE &&
           wendi_take_way(step, index, portal->face, wendi_cross_at(step, point));
}

// The block's pieces are offered as the parent's own neighbours, so no route has such a gate.
bool wendi_expand_block_gate(wendi_expansion* step) {
    const wendi_search_node *gate = &step->query->search.nodes[step->index],
                            *parent = &step->query->search.nodes[gate->parent];
    uint32_t face = gate->detail & WENDI_NODE_INDEX,
             cluster = wendi_cluster_entered(step->graph, gate);
    wendi_voxel voxel = wendi_voxel_in_cube((wendi_cube){.side = WENDI_MAX_SIDE}, step->from);
    voxel.at[face >> 1] -= !(face & 1);
    step->index = gate->parent;
    step->from = wendi_node_position(parent);
    step->cost = parent->cost;
    wendi_cell_shape shape = wendi_shape_of_cell(&step->state->splitter, wendi_part_of(parent));
    return wendi_visit_pieces(&step->state->splitter, cluster, voxel, &shape, face, offer_part,
                              step);
}

// Leaves a part for a cube that is not split, from one of its voxels that has the gate in view.
static bool leave_part(const wendi_expansion* step, const wendi_cell_shape* shape, wendi_cube cube,
                       uint32_t index) {
    const wendi_portal* portal = &step->graph->portals[index];
    wendi_f4 corner = wendi_voxel_corner(cube.corner), gate = wendi_portal_gate(portal, corner);
    wendi_window window = wendi_narrowed_window(portal, corner, step->query->radius);
    wendi_voxel at_gate = wendi_voxel_in_cube(cube, gate);
    wendi_f4 best =
        wendi_window_crossing(window, wendi_portal_axis(portal), step->from, step->toward);
    wendi_voxel voxel = wendi_voxel_in_cube(shape->cube, best);
    bool has_gate = wendi_shape_holds(shape, at_gate);
    wendi_f4 centre = wendi_voxel_centre(voxel);
    bool has_window =
        wendi_shape_holds(shape, voxel) &&
        wendi_f4_distance_squared(centre, wendi_f4_clamp(centre, window.low, window.high)) < 1;
    if (!has_gate && !has_window) return true;
    step->query->work.spent += WENDI_SPLIT_PORTAL_CYCLES;
    if (wendi_classify_cube(
            &step->state->splitter,
            wendi_cluster_cube(&step->graph->clusters[wendi_portal_target(portal)])) !=
        WENDI_CUBE_EVEN)
        return true;
    uint32_t next = wendi_reach_beyond(step, index);
    if (next == WENDI_SHUT || next == WENDI_NONE) return next == WENDI_SHUT;
    if (has_window &&
        wendi_is_better_way(step, wendi_cross_at(step, centre), &step->query->search.nodes[next]) &&
        sees_gate(step, voxel, gate))
        return wendi_take_way(step, next, index, wendi_cross_at(step, centre));
    return !has_gate ||
           wendi_take_way(step, next, index, wendi_cross_at(step, wendi_voxel_centre(at_gate)));
}

static bool cross_face(wendi_expansion* step, wendi_split_cell cell, const wendi_cell_shape* shape,
                       uint32_t face) {
    bool meets_baked;
    if (!wendi_visit_split_portals(&step->state->splitter, cell.cluster, shape, face, offer_part,
                                   step, &meets_baked))
        return false;
    if (!meets_baked) return true;
    const wendi_cluster* clusters = step->graph->clusters;
    wendi_cube cube = wendi_cluster_cube(&clusters[cell.cluster]);
    uint32_t end = clusters[wendi_clusters_with(step->graph, cell.cluster).end].first_portal;
    for (uint32_t i = clusters[cell.cluster].first_portal; i < end; i++) {
        const wendi_portal* portal = &step->graph->portals[i];
        step->query->work.spent += WENDI_FAST_CHILD_CYCLES;
        if (2 * wendi_portal_axis(portal) + (portal->plane != 0) == face &&
            portal->width > step->query->girth && !leave_part(step, shape, cube, i))
            return false;
    }
    return true;
}

// Offers a bead's own voxel, as the end of each stitch that leads to it.
static bool enter_bead(const wendi_expansion* step, uint32_t bead) {
    const wendi_cluster* clusters = step->graph->clusters;
    const wendi_portal* portals = step->graph->portals;
    for (uint32_t out = clusters[bead].first_portal; out < clusters[bead + 1].first_portal; out++) {
        uint32_t from = wendi_portal_target(&portals[out]);
        for (uint32_t i = clusters[from].first_portal; i < clusters[from + 1].first_portal; i++)
            if (wendi_portal_target(&portals[i]) == bead && portals[i].width > step->query->girth &&
                !wendi_leave_by(step, from, i))
                return false;
    }
    return true;
}

// Leaves a part for the beads among its voxels.
static bool take_stitches(const wendi_expansion* step, wendi_split_cell cell,
                          const wendi_cell_shape* shape) {
    const wendi_cluster_graph* graph = step->graph;
    wendi_cluster_run run = wendi_clusters_with(graph, cell.cluster);
    for (; run.end > run.first && graph->places[run.end - 1].is_bead; run.end--)
        if (wendi_shape_holds(shape, wendi_cluster_hub(graph, run.end - 1)) &&
            !enter_bead(step, run.end - 1))
            return false;
    return true;
}

bool wendi_leave_thread(const wendi_expansion* step, uint32_t bead) {
    wendi_splitter* splitter = &step->state->splitter;
    wendi_voxel hub = wendi_cluster_hub(step->graph, bead);
    wendi_split_cell cell;
    return wendi_classify_cube(splitter, wendi_cluster_cube(&step->graph->clusters[bead])) !=
               WENDI_CUBE_SPLIT ||
           !wendi_split_cell_at(splitter, bead, hub, &cell) ||
           enter_part(step, cell, wendi_voxel_centre(hub));
}

// The priority of the best way across a face of a cube, by the straight line.
static float face_priority(const wendi_expansion* step, wendi_cube cube, uint32_t face) {
    wendi_f4 low = wendi_voxel_corner(cube.corner);
    wendi_f4 high = wendi_f4_add(low, wendi_f4_xyz(wendi_f4_splat((float)cube.side)));
    static const float axes[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    wendi_f4 across = wendi_f4_scale(wendi_f4_load(axes[face >> 1]), (float)cube.side);
    wendi_window window = {face & 1 ? wendi_f4_add(low, across) : low,
                           face & 1 ? high : wendi_f4_sub(high, across)};
    wendi_cell_crossing way =
        wendi_cross_at(step, wendi_window_crossing(window, face >> 1, step->from, step->toward));
    return way.cost + step->front->heuristic.weight * way.gap;
}

// Splitting what lies beyond a face is dear, so a part crosses its faces only while nothing in the
// heap promises more, and then waits there.
bool wendi_expand_part(wendi_expansion* step) {
    wendi_search_node* node = &step->query->search.nodes[step->index];
    wendi_split_cell cell = wendi_part_of(node);
    wendi_cell_shape shape = wendi_shape_of_cell(&step->state->splitter, cell);
    uint32_t left = ~(uint32_t)node->detail >> WENDI_FACES_SHIFT & ALL_FACES;
    if (left == ALL_FACES && !take_stitches(step, cell, &shape)) return false;
    if (!shape.is_whole) left &= wendi_faces_touched(&shape.voxels);
    float priorities[WENDI_FACES];
    for (uint32_t faces = left; faces; faces &= faces - 1)
        priorities[wendi_lowest_bit(faces)] =
            face_priority(step, shape.cube, wendi_lowest_bit(faces));
    // Whatever landmarks add for the part, they add beyond it too.
    float excess = wendi_priority_of(step->query, step->state, step->index) - step->cost -
                   step->front->heuristic.weight * wendi_f4_distance(step->from, step->toward);
    wendi_heap* open = &step->front->open;
    for (bool is_first = true; left; is_first = false) {
        uint32_t best = wendi_lowest_bit(left);
        for (uint32_t faces = left; faces; faces &= faces - 1)
            best = priorities[wendi_lowest_bit(faces)] < priorities[best] ? wendi_lowest_bit(faces)
                                                                          : best;
        float priority = wendi_max_f32(priorities[best] + excess, 0);
        if (!is_first && open->count > 0 && priority > wendi_heap_least(open))
            return wendi_heap_push(open, priority, step->index | WENDI_UNFINISHED);
        left ^= 1U << best;
        node->detail = (node->detail | 1U << (WENDI_FACES_SHIFT + best)) & INT32_MAX;
        step->query->work.spent += WENDI_SPLIT_FACE_CYCLES;
        if (!cross_face(step, cell, &shape, best)) return false;
    }
    return true;
}
