#include "runtime/walk/search/trace.h"

wendi_walk_cell wendi_link_cell(const wendi_walk_search* walk, uint32_t link, uint32_t end) {
    const wendi_walk_query* query = &walk->query;
    const wendi_link* item = &query->mesh->links[link];
    if (!query->prices.areas) return (wendi_walk_cell){item->triangles[end], 0};
    uint32_t home =
        query->link_bases ? query->link_bases[link].triangles[end] : item->triangles[end];
    return (wendi_walk_cell){item->triangles[end],
                             wendi_patch_at(query->prices.areas, home, wendi_link_end(item, end))};
}

wendi_walk_cell wendi_node_cell(const wendi_walk_search* walk, const wendi_search_node* node) {
    if (node->key == WENDI_START_KEY) return wendi_stand_cell(&walk->start);
    if (node->key == WENDI_GOAL_KEY) return wendi_stand_cell(&walk->goal);
    if (!wendi_is_side_key(node->key)) return wendi_link_cell(walk, node->key - WENDI_LINK_KEY, 1);
    return walk->cells.areas
               ? (wendi_walk_cell){(node->detail & WENDI_PORTAL_BITS) / 4U, node->key / 4}
               : (wendi_walk_cell){node->key / 4, 0};
}

static uint32_t patch_plane(const wendi_walk_search* walk, wendi_walk_cell cell) {
    return wendi_is_whole_patch(&walk->cells, cell) ? WENDI_PATCH_PLANE : cell.triangle;
}

bool wendi_record_cell(wendi_walk_search* walk, wendi_walk_cell cell, uint32_t step_back) {
    wendi_page_table* table = &walk->recycler.table;
    walk->work.spent += WENDI_TABLE_CYCLES;
    return walk->cells.areas
               ? wendi_table_put(table, patch_plane(walk, cell), cell.patch, 4, step_back + 1)
               : wendi_table_put(table, WENDI_SIDE_PLANE, cell.triangle, 2, step_back / 4 + 1);
}

uint32_t wendi_recorded_step(const wendi_walk_search* walk, wendi_walk_cell cell) {
    const wendi_page_table* table = &walk->recycler.table;
    return walk->cells.areas ? wendi_table_get(table, patch_plane(walk, cell), cell.patch, 4) - 1
                             : wendi_table_get(table, WENDI_SIDE_PLANE, cell.triangle, 2) * 4 - 1;
}

bool wendi_is_recorded(const wendi_walk_search* walk, wendi_walk_cell cell) {
    return wendi_recorded_step(walk, cell) != WENDI_NONE;
}

static void record_step(wendi_walk_search* walk, wendi_walk_cell* cell, uint32_t side) {
    uint32_t back = wendi_step_to_cell(&walk->cells, cell, 4 * side + 3);
    wendi_record_cell(walk, *cell, back);
}

// Records the side by which a node's run entered each triangle.
static void record_run(wendi_walk_search* walk, const wendi_search_node* node) {
    const wendi_leaps* leaps = &walk->portals.leaps;
    uint64_t trail = wendi_node_trail(node);
    wendi_walk_cell cell = {node->detail / 4U, 0};
    for (uint32_t left = wendi_trail_steps(trail); left-- > 0;) {
        uint32_t side = (uint32_t)(trail >> 2 * left & 3);
        if (side == WENDI_LEAP) {
            wendi_side exit = wendi_leap_exit(leaps, leaps->starts[cell.triangle]);
            while (cell.triangle != exit >> 2)
                record_step(walk, &cell, wendi_side_toward(walk->cells.mesh, cell.triangle, exit));
            side = exit & 3;
        }
        record_step(walk, &cell, side);
    }
}

void wendi_evict(wendi_walk_search* walk) {
    wendi_search_node node;
    walk->work.spent += WENDI_TABLE_CYCLES;
    if (!wendi_evict_node(&walk->search, &walk->recycler, &node)) return;
    wendi_walk_cell cell = wendi_node_cell(walk, &node);
    if (!wendi_is_side_key(node.key)) {
        if (wendi_record_cell(walk, cell, 3) && node.key != WENDI_START_KEY)
            wendi_table_put(&walk->recycler.table, WENDI_LINK_PLANE - cell.triangle, cell.patch, 32,
                            node.key - WENDI_LINK_KEY + 1);
    } else if (walk->cells.areas) {
        wendi_record_cell(walk, cell, wendi_step_back(&node));
        // The first way into a cell may be far from the best for each way out. This matters less
        // than finding the goal, so it leaves half of the table.
        wendi_page_table* table = &walk->recycler.table;
        if (table->count < table->capacity / 2 && wendi_is_whole_patch(&walk->cells, cell))
            wendi_table_put(table, WENDI_TURN_PLANE, node.key, 4,
                            ((uint32_t)node.detail >> WENDI_TURN_SHIFT) + 1);
    } else {
        record_run(walk, &node);
    }
}

wend_status wendi_reopen(wendi_walk_search* walk, wendi_walk_cell* cell) {
    wendi_recycler* recycler = &walk->recycler;
    if (!recycler->has_dropped && recycler->scanned == 0) return WEND_UNREACHABLE;
    if (recycler->evicted_count < recycler->closed_count) {
        wendi_evict(walk);
        return WEND_PENDING;
    }
    uint32_t plane, index;
    walk->work.spent += WENDI_TABLE_CYCLES;
    if (!wendi_scan_table(recycler, walk->cells.areas ? 4 : 2, &plane, &index))
        return WEND_UNREACHABLE;
    if (plane > WENDI_MAX_NAVMESH_TRIANGLES && plane <= WENDI_TURN_PLANE) return WEND_PENDING;
    if (!wendi_table_get(&recycler->table, plane, index, walk->cells.areas ? 4 : 2))
        return WEND_PENDING;
    const wendi_area_mesh* areas = walk->cells.areas;
    if (areas && plane == WENDI_PATCH_PLANE) plane = areas->mesh.triangles[index].home;
    *cell = areas ? (wendi_walk_cell){plane, index} : (wendi_walk_cell){index, 0};
    return WEND_OK;
}

void wendi_trace_begin(wendi_walk_search* walk) {
    walk->steps.first = walk->steps.capacity;
    walk->traced.triangle = WENDI_NONE;
    walk->traced_side = 3;
}

// Each of the next six returns false if the steps have no room.

// Takes the first step off again. The way then begins in `triangle`, where it may not leap.
static bool drop_step(wendi_walk_search* walk, uint32_t triangle) {
    wendi_steps* steps = &walk->steps;
    steps->next = ++steps->first;
    bool leaps = wendi_peek_step(*steps) == 4 * WENDI_LEAP;
    steps->first += leaps;
    if (steps->first % 2) steps->pairs[steps->first / 2] &= 0xF0;
    if (!leaps) return true;
    wendi_side exit = wendi_leap_exit(&walk->portals.leaps, walk->portals.leaps.starts[triangle]);
    for (uint32_t at = exit >> 2;; at = at < triangle ? at + 1 : at - 1) {
        if (!wendi_put_step(steps, 4 * wendi_side_toward(walk->cells.mesh, at, exit))) return false;
        if (at == triangle) return true;
    }
}

static bool go_back(wendi_walk_search* walk, wendi_walk_cell* cell, uint32_t step_back) {
    wendi_steps* steps = &walk->steps;
    walk->work.spent += WENDI_TRACE_STEP_CYCLES;
    uint32_t step = wendi_step_to_cell(&walk->cells, cell, step_back);
    // The table's way may come in by the side that the rest leaves by. A channel never turns back.
    steps->next = steps->first;
    bool turns_back = !walk->cells.areas && wendi_peek_step(*steps) / 4 == step_back / 4;
    return turns_back ? drop_step(walk, cell->triangle) : wendi_put_step(steps, step);
}

static bool go_back_by_link(wendi_walk_search* walk, wendi_walk_cell* cell, uint32_t link) {
    *cell = wendi_link_cell(walk, link, 0);
    return wendi_put_link_step(&walk->steps, link);
}

static bool put_trail(wendi_walk_search* walk, uint64_t trail) {
    wendi_steps* steps = &walk->steps;
    uint32_t count = wendi_trail_steps(trail);
    walk->work.spent += WENDI_TRACE_STEP_CYCLES;
    if (count > steps->first) return false;
    if (steps->first % 2) {
        wendi_put_step(steps, (uint32_t)(trail & 3) * 4);
        trail >>= 2;
        count--;
    }
    uint8_t* pair = steps->pairs + steps->first / 2;
    steps->first -= count;
    for (; trail > 1; trail >>= 4) *--pair = (uint8_t)(trail << 6 | (trail & 12));
    if (count % 2) *pair &= 0xF0;
    return true;
}

static bool trace_node(wendi_walk_search* walk) {
    const wendi_search_node* node = &walk->closest;
    wendi_walk_cell cell = wendi_node_cell(walk, node);
    bool has_room = true;
    walk->traced_side = 3;
    if (node->key >= WENDI_LINK_KEY) {
        has_room = go_back_by_link(walk, &cell, node->key - WENDI_LINK_KEY);
    } else if (wendi_is_side_key(node->key) && walk->cells.areas) {
        has_room = go_back(walk, &cell, wendi_step_back(node));
        walk->traced_side = node->detail >> WENDI_TURN_SHIFT;
    } else if (wendi_is_side_key(node->key)) {
        has_room = put_trail(walk, wendi_node_trail(node));
        cell.triangle = node->detail / 4U;
    }
    const wendi_search_node* parent = wendi_parent_of(&walk->search, &walk->recycler, node);
    if (parent)
        walk->closest = *parent;
    else
        walk->traced = cell;
    return has_room;
}

// The step out of the traced cell by `traced_side`, or WENDI_NONE.
static uint32_t turn_back(const wendi_walk_search* walk) {
    wendi_exit exits[WENDI_MAX_CELL_EXITS];
    uint32_t count =
        walk->traced_side == 3 ? 0 : wendi_cell_exits(&walk->cells, walk->traced, exits);
    for (uint32_t i = 0; i < count; i++)
        if (exits[i].step % 4 == walk->traced_side) return exits[i].step;
    return WENDI_NONE;
}

static bool trace_table(wendi_walk_search* walk) {
    const wendi_page_table* table = &walk->recycler.table;
    wendi_walk_cell* cell = &walk->traced;
    uint32_t back = turn_back(walk);
    walk->work.spent += 3 * (uint64_t)WENDI_TABLE_CYCLES;
    walk->traced_side = 3;
    if (back == WENDI_NONE) {
        uint32_t link = wendi_table_get(table, WENDI_LINK_PLANE - cell->triangle, cell->patch, 32);
        if (link) return go_back_by_link(walk, cell, link - 1);
        back = wendi_recorded_step(walk, *cell);
    }
    if (walk->cells.areas && wendi_is_whole_patch(&walk->cells, *cell))
        walk->traced_side =
            (wendi_table_get(table, WENDI_TURN_PLANE, 4 * cell->patch + back % 4, 4) - 1) % 4;
    // Only a table that has run full lacks the cell.
    return back != WENDI_NONE && !table->is_full && go_back(walk, cell, back);
}

wend_status wendi_trace(wendi_walk_search* walk) {
    while (walk->traced.triangle != walk->start.triangle ||
           walk->traced.patch != walk->start.patch) {
        if (wendi_must_stop(&walk->work)) return WEND_PENDING;
        if (!(walk->traced.triangle == WENDI_NONE ? trace_node(walk) : trace_table(walk)))
            return WEND_OUT_OF_NODES;
    }
    return WEND_OK;
}
