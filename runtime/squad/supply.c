// The tiles that agents rest on: which they want, and what they do when one comes, goes or changes.
#include "runtime/squad/squad.h"
#include "runtime/world/rays.h"

// In seconds. A tile that was swapped just as a search ended shows only as a stall.
#define LONGEST_STALL 3.0F

static void want(wendi_supply* supply, uint32_t tile) {
    for (uint32_t i = 0; i < supply->wanted_count; i++)
        if (supply->wanted[i] == tile) return;
    if (supply->wanted_count < WENDI_WANTED_TILES) supply->wanted[supply->wanted_count++] = tile;
}

// With those under it, if the agent's ground may lie there.
static void want_cell(wendi_pilot* pilot, uint32_t cell) {
    const wendi_world* world = pilot->wing->chart.world;
    const wendi_tiling* tiling = wendi_flight_tiling(world);
    want(&pilot->agent->supply, wendi_tile_of(world, cell).number);
    double left = wendi_lookout_depth(&pilot->look);
    if (left < 0) return;
    left += tiling->apron + 2 * tiling->voxel_size;
    wendi_cell below = wendi_numbered_cell(tiling, cell);
    while (left > 0 && wendi_cell_beyond(tiling, 2 * tiling->up_axis, &below)) {
        cell = wendi_cell_number(tiling, below);
        if (wendi_tile_of(world, cell).number == cell) want(&pilot->agent->supply, cell);
        left -= tiling->side;
    }
}

typedef struct survey {
    uint32_t newest; // of the tiles' generations; UINT32_MAX if one is not loaded
    double left;     // of the distance within which they are wanted
} survey;

static void survey_way(wendi_pilot* pilot, wendi_f4 from, wendi_f4 to, survey* found) {
    const wendi_air_chart* chart = &pilot->wing->chart;
    wendi_cell_span span =
        wendi_first_exact_span(&chart->cells, wendi_exact_of(from), wendi_exact_of(to));
    double length = wendi_exact_length(span.step);
    do {
        uint32_t cell = wendi_cell_number(&chart->cells, span.cell);
        wendi_tile tile = wendi_lookout_tile(&pilot->look, cell);
        pilot->work.spent += WENDI_SURVEY_TILE_CYCLES;
        found->newest = wendi_max_u32(found->newest, tile.level ? tile.generation : UINT32_MAX);
        if (span.first * length < found->left) want_cell(pilot, cell);
    } while (wendi_next_span(&span));
    found->left -= length;
}

// Returns the newest generation, and lists the tiles that the agent wants.
static uint32_t survey_course(wendi_pilot* pilot) {
    wendi_agent* agent = pilot->agent;
    const wendi_course* course = &agent->course;
    wendi_supply* supply = &agent->supply;
    wendi_f4 from = wendi_course_at(course, course->lookahead);
    survey found = {.left = 2 * wendi_horizon_of(pilot->squad, agent)};
    supply->wanted_count = 0;
    survey_way(pilot, agent->position, from, &found);
    for (uint32_t i = wendi_course_next(course, course->lookahead); i < course->count; i++) {
        survey_way(pilot, from, course->points[i], &found);
        from = course->points[i];
    }
    // A slanting way spends about half a side in each tile.
    bool has_passed = false;
    for (uint32_t i = 0; course->goes_on && i < supply->awaited_count && found.left > 0; i++) {
        want_cell(pilot, supply->awaited[i]);
        has_passed |= supply->awaited[i] == supply->missing;
        if (has_passed) found.left -= pilot->wing->chart.cells.side / 2;
    }
    return found.newest;
}

void wendi_note_tiles(wendi_pilot* pilot) {
    if (pilot->wing->chart.world) pilot->agent->supply.course_generation = survey_course(pilot);
}

// A tile that joins has a greater generation than any that is there.
void wendi_check_tiles(wendi_pilot* pilot) {
    if (!pilot->wing->chart.world) return;
    wendi_agent* agent = pilot->agent;
    uint32_t newest = survey_course(pilot);
    agent->course.is_outdated |= newest > agent->supply.course_generation || newest == UINT32_MAX ||
                                 agent->stalled_for > LONGEST_STALL;
}

bool wendi_awaits_tile(const wendi_pilot* pilot) {
    const wendi_supply* supply = &pilot->agent->supply;
    if (supply->awaited_count == 0) return false;
    return !wendi_lookout_tile(&pilot->look, supply->missing).level;
}

bool wendi_has_new_tile(wendi_pilot* pilot, wendi_f4 claim) {
    wendi_agent* agent = pilot->agent;
    wendi_air_lookout* look = &pilot->look;
    const wendi_air_chart* chart = look->chart;
    wendi_f4 end = wendi_f4_add(agent->position, claim);
    uint32_t newest = look->generation;
    if (!wendi_lookout_holds(look, agent->position, end)) {
        wendi_cell_span span =
            wendi_first_exact_span(&chart->cells, agent->place, wendi_exact_of(end));
        do {
            uint32_t cell = wendi_cell_number(&chart->cells, span.cell);
            newest = wendi_max_u32(newest, wendi_tile_of(chart->world, cell).generation);
        } while (wendi_next_span(&span));
    }
    if (newest <= agent->supply.claim_generation) return false;
    agent->supply.claim_generation = newest;
    return true;
}

typedef struct tile_list {
    uint32_t* tiles;
    uint32_t capacity, count;
} tile_list;

static void list_tile(tile_list* list, uint32_t tile) {
    // Neighbours in a squad want the same, so the last is the likeliest.
    for (uint32_t i = list->count; i > 0; i--)
        if (list->tiles[i - 1] == tile) return;
    if (list->count < list->capacity) list->tiles[list->count++] = tile;
}

static void list_tile_at(tile_list* list, const wendi_air_chart* chart, wendi_f4 point) {
    wendi_cell cell = wendi_cell_at(&chart->cells, wendi_exact_of(point));
    list_tile(list, wendi_tile_of(chart->world, wendi_cell_number(&chart->cells, cell)).number);
}

// One that is near a dock also wants those along it.
static void list_tiles_under(tile_list* list, const wendi_wing* wing, const wendi_agent* agent) {
    const wendi_air_chart* chart = &wing->chart;
    list_tile_at(list, chart, wendi_rounded(wendi_between_wings(agent->wing, wing, agent->place)));
    if (agent->visit.queued_at == INFINITY) return;
    const wendi_pieces* pieces = wing->squad->overlay->pieces;
    uint32_t slot = wendi_slot_of(&pieces->dock_handles, agent->visit.dock);
    if (slot == WENDI_NONE) return;
    wendi_exact ends[2];
    for (uint32_t i = 0; i < 2; i++)
        ends[i] = wendi_to_voxels(
            &chart->frame, wendi_locus_in(pieces, pieces->docks[slot].ends[i], WENDI_MAIN_FRAME));
    wendi_cell_span span = wendi_first_exact_span(&chart->cells, ends[0], ends[1]);
    do {
        uint32_t cell = wendi_cell_number(&chart->cells, span.cell);
        list_tile(list, wendi_tile_of(chart->world, cell).number);
    } while (wendi_next_span(&span));
}

wend_status wend_squad_get_tiles(const wend_level* level, const wend_squad* squad, uint32_t* tiles,
                                 uint32_t capacity, uint32_t* count) {
    WENDI_TRY(wendi_squad_check(level, squad, NULL));
    if (!count || (!tiles && capacity)) return WEND_BAD_ARGUMENT;
    tile_list list = {.capacity = capacity};
    list.tiles = tiles;
    const wendi_wing* wing = squad->wings;
    const wendi_air_chart* chart = &wing->chart;
    *count = 0;
    if (!chart->world) return WEND_OK;
    bool has_hunters = false;
    for (const wendi_wing* each = wing; each < wing + squad->wing_count; each++) {
        has_hunters |= each->body_count > 0 && each->hunter_count > 0;
        for (uint32_t i = 0; i < each->body_count; i++)
            list_tiles_under(&list, wing, &squad->agents[each->bodies[i].slot]);
    }
    for (uint32_t turn = 0; turn < WENDI_WANTED_TILES && list.count < capacity; turn++) {
        for (uint32_t i = 0; i < wing->body_count; i++) {
            const wendi_supply* supply = &squad->agents[wing->bodies[i].slot].supply;
            if (turn < supply->wanted_count) list_tile(&list, supply->wanted[turn]);
        }
    }
    if (has_hunters && wing->target.is_known) list_tile_at(&list, chart, wing->target.position);
    *count = list.count;
    return WEND_OK;
}
