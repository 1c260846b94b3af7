// A search from the start would have to exhaust the level to learn that a door has shut the goal
// in. A flood from the goal learns it from the goal's room alone. It borrows the search's table,
// which is empty so early.
#include "runtime/walk/search/drive.h"

enum { MOST_LINK_ROUNDS = 8 };

static void reach(wendi_walk_search* walk, wendi_walk_cell cell) {
    wendi_enclosure* flood = &walk->enclosure;
    if (!wendi_cell_is_closed(&walk->query, cell.patch) && wendi_record_cell(walk, cell, 3))
        flood->cells[flood->count++] = cell;
}

static void spread(wendi_walk_search* walk, wendi_walk_cell from) {
    wendi_exit exits[WENDI_MAX_CELL_EXITS];
    walk->work.spent += WENDI_ENCLOSURE_CELL_CYCLES;
    for (uint32_t i = 0, count = wendi_cell_exits(&walk->cells, from, exits); i < count; i++) {
        wendi_walk_cell cell = from;
        wendi_step_to_cell(&walk->cells, &cell, exits[i].step);
        // A partial path must know the room's dead ends too.
        if (walk->cells.areas || wendi_allows_partial(walk) ||
            wendi_may_visit(&walk->portals, cell.triangle))
            reach(walk, cell);
    }
}

static void follow_link_back(wendi_walk_search* walk, uint32_t link) {
    walk->work.spent += walk->cells.areas ? WENDI_PATCH_LOCATE_CYCLES : WENDI_TABLE_CYCLES;
    if (wendi_link_cost(&walk->query, &walk->query.mesh->links[link]) < INFINITY &&
        wendi_is_recorded(walk, wendi_link_cell(walk, link, 1)))
        reach(walk, wendi_link_cell(walk, link, 0));
}

// Makes one step. WEND_OK if it is over and has proved nothing.
static wend_status advance(wendi_walk_search* walk, uint32_t most_cells) {
    wendi_enclosure* flood = &walk->enclosure;
    if (flood->count + WENDI_MAX_CELL_EXITS > most_cells || walk->recycler.table.is_full)
        return WEND_OK;
    if (flood->next_link < walk->query.mesh->link_count) {
        follow_link_back(walk, flood->next_link++);
    } else if (flood->done == flood->count) {
        return WEND_UNREACHABLE;
    } else {
        wendi_walk_cell cell = flood->cells[flood->done++];
        if (cell.triangle == walk->start.triangle && cell.patch == walk->start.patch)
            return WEND_OK;
        spread(walk, cell);
        if (flood->done == flood->count) {
            if (flood->link_rounds++ == MOST_LINK_ROUNDS) return WEND_OK;
            flood->next_link = 0;
        }
    }
    return WEND_PENDING;
}

wend_status wendi_look_for_enclosure(wendi_walk_search* walk) {
    wendi_enclosure* flood = &walk->enclosure;
    if (flood->count == 0 && walk->recycler.evicted_count == 0) {
        flood->done = flood->link_rounds = 0;
        flood->next_link = WENDI_NONE;
        reach(walk, wendi_stand_cell(&walk->goal));
    }
    wend_status status =
        flood->count == 0
            ? WEND_OK
            : advance(walk, wendi_min_u32(2 * wendi_max_u32(flood->next_look, WENDI_FIRST_LOOK),
                                          flood->capacity));
    if (status != WEND_OK) return status;
    if (flood->count > 0) wendi_empty_table(&walk->recycler.table);
    flood->count = 0;
    flood->next_look = flood->next_look < WENDI_LAST_LOOK ? WENDI_LAST_LOOK : UINT32_MAX;
    return WEND_PENDING;
}
