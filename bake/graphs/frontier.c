// Looks beyond walls and rooms' sides: for floor to plant more rooms on, and for crossings.
#include "bake/graphs/growth.h"
#include "runtime/search/heap.h"

#include <stdlib.h>

// How far from a line its own floor is sampled, in lattice units.
#define BESIDE 0.05

// Values of `run.room` that are no room.
#define BARE (WENDI_NONE - 1)
#define WALLED WENDI_NONE

// A line to look over, to its right.
typedef struct lookout {
    wendi_xy from, to;
    wendi_seed home; // sees all of it
    double offset;   // to the right, of the floor that `home` is on
} lookout;

// A part of a lookout with one thing beyond it.
typedef struct run {
    double from, to; // fractions
    uint32_t room;
} run;

typedef struct frontier {
    wendi_partition* partition;
    WENDI_ARRAY(double) cuts;
    WENDI_ARRAY(run) runs;
    WENDI_ARRAY(lookout) lookouts;
    WENDI_ARRAY(uint64_t) queue; // a heap's entries
} frontier;

static wendi_seed look_beyond(const wendi_floor* floor, const lookout* line, double fraction) {
    wendi_xy right = wendi_left_of(line->from, line->to).normal;
    wendi_xy at = wendi_xy_lerp(line->from, line->to, fraction);
    wendi_seed beside =
        wendi_cross_floor(floor, line->home, wendi_xy_step(at, right, line->offset));
    return wendi_cross_floor(floor, beside, wendi_xy_step(at, right, WENDI_ROOM_GAP));
}

static void add_cut(frontier* s, double fraction) {
    if (fraction > 0 && fraction < 1) (void)WENDI_PUSH(s->partition->pool, s->cuts, fraction);
}

// Returns whether a connection is among the borders that are beside the line.
static bool cut_at_borders(frontier* s, const lookout* line) {
    const wendi_partition* partition = s->partition;
    wendi_half_plane far = wendi_left_of(line->from, line->to);
    wendi_half_plane near = wendi_left_of(line->to, line->from);
    wendi_xy way = wendi_xy_sub(line->to, line->from);
    bool has_connection = false;
    for (uint32_t i = 0; i < partition->near_borders.count; i++) {
        const wendi_border* border = &partition->borders.items[partition->near_borders.items[i]];
        double range[2] = {0, 1};
        if (!wendi_clip_range(far, -WENDI_ROOM_GAP, border->from, border->to, range) ||
            !wendi_clip_range(near, line->offset, border->from, border->to, range))
            continue;
        has_connection |= !border->is_wall;
        for (uint32_t end = 0; end < 2; end++) {
            wendi_xy at = wendi_xy_lerp(border->from, border->to, range[end]);
            add_cut(s, wendi_xy_dot(wendi_xy_sub(at, line->from), way) / wendi_xy_dot(way, way));
        }
    }
    return has_connection;
}

static void cut_at_rooms(frontier* s, wendi_xy from, wendi_xy to) {
    const wendi_partition* partition = s->partition;
    for (uint32_t i = 0; i < partition->near_rooms.count; i++) {
        const wendi_convex* room = &partition->rooms.items[partition->near_rooms.items[i]].outline;
        double range[2] = {0, 1};
        bool is_met = true;
        for (uint32_t k = 0; is_met && k < room->count; k++)
            is_met = wendi_clip_range(wendi_left_of(room->corners[k], wendi_corner_after(room, k)),
                                      0, from, to, range);
        for (uint32_t end = 0; is_met && end < 2; end++) add_cut(s, range[end]);
    }
}

static int compare_cuts(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

// Lists, in order, every place where what lies beyond the line may change, and its end.
static void find_cuts(frontier* s, const lookout* line) {
    wendi_partition* partition = s->partition;
    wendi_xy right = wendi_left_of(line->from, line->to).normal;
    wendi_convex strip = {4,
                          {wendi_xy_step(line->from, right, WENDI_ROOM_GAP),
                           wendi_xy_step(line->to, right, WENDI_ROOM_GAP), line->to, line->from}};
    s->cuts.count = 0;
    wendi_gather(partition, &strip, wendi_floor_layer(partition->floor, line->home.triangle));
    if (cut_at_borders(s, line)) {
        wendi_gather(partition, &strip, WENDI_NONE);
        cut_at_borders(s, line);
    }
    cut_at_rooms(s, strip.corners[0], strip.corners[1]);
    if (WENDI_PUSH(partition->pool, s->cuts, 1))
        qsort(s->cuts.items, s->cuts.count, sizeof *s->cuts.items, compare_cuts);
}

// Lists the runs that are long enough to count.
static void classify_line(frontier* s, const lookout* line) {
    double length = wendi_xy_distance(line->from, line->to), from = 0;
    s->runs.count = 0;
    if (length < WENDI_LEAST_CROSSING) return;
    find_cuts(s, line);
    for (uint32_t i = 0; i < s->cuts.count; i++) {
        double to = s->cuts.items[i];
        if ((to - from) * length < BESIDE) continue;
        wendi_seed beyond = look_beyond(s->partition->floor, line, (from + to) / 2);
        uint32_t room = WALLED;
        if (beyond.triangle != WENDI_NONE)
            room = wendi_min_u32(wendi_room_holding(s->partition, beyond), BARE);
        if (s->runs.count > 0 && s->runs.items[s->runs.count - 1].room == room)
            s->runs.items[s->runs.count - 1].to = to;
        else
            (void)WENDI_PUSH(s->partition->pool, s->runs, (run){from, to, room});
        from = to;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < s->runs.count; i++)
        if ((s->runs.items[i].to - s->runs.items[i].from) * length >= WENDI_LEAST_CROSSING)
            s->runs.items[kept++] = s->runs.items[i];
    s->runs.count = kept;
}

static lookout side_of(const wendi_grown_room* room, uint32_t side) {
    return (lookout){room->outline.corners[side], wendi_corner_after(&room->outline, side),
                     room->seed, -BESIDE};
}

static lookout part_of(lookout line, run part) {
    return (lookout){wendi_xy_lerp(line.from, line.to, part.from),
                     wendi_xy_lerp(line.from, line.to, part.to), line.home, line.offset};
}

static void enqueue(frontier* s, lookout line) {
    wendi_pool* pool = s->partition->pool;
    double length = wendi_xy_distance(line.from, line.to);
    if (length < WENDI_LEAST_CROSSING || !WENDI_RESERVE(pool, s->queue, 2 + WENDI_HEAP_SPARE) ||
        !WENDI_PUSH(pool, s->lookouts, line))
        return;
    wendi_heap heap = {s->queue.items, s->queue.count, s->queue.count + 1};
    wendi_heap_push(&heap, (float)(1 / length), s->lookouts.count - 1);
    s->queue.count = heap.count;
}

static lookout take_longest(frontier* s) {
    wendi_heap heap = {s->queue.items, s->queue.count, s->queue.count};
    s->queue.count--;
    return s->lookouts.items[wendi_heap_pop(&heap)];
}

static void enqueue_sides(frontier* s, uint32_t index) {
    const wendi_grown_room* room = &s->partition->rooms.items[index];
    for (uint32_t side = 0; side < room->outline.count; side++) enqueue(s, side_of(room, side));
}

static wendi_xy cell_corner(const wendi_partition* partition, wendi_xy point, double side) {
    wendi_xy offset = wendi_xy_sub(point, partition->low);
    return wendi_xy_step(partition->low, (wendi_xy){floor(offset.x / side), floor(offset.y / side)},
                         side);
}

// Returns the side of the cell.
static double keep_to_cell(wendi_partition* partition, wendi_planting planting,
                           wendi_growth* growth) {
    const wendi_grown_room* room = &partition->rooms.items[growth->room];
    double side = planting.cell_size;
    for (uint32_t i = 0; i < planting.doublings; i++) {
        if (!wendi_square_is_open(partition, room->layer,
                                  cell_corner(partition, room->seed.point, 2 * side), 2 * side))
            break;
        side *= 2;
    }
    wendi_confine(partition, growth, cell_corner(partition, room->seed.point, side), side);
    return side;
}

static bool plant_beyond(frontier* s, const lookout* line, wendi_planting planting) {
    // The middle may be too near a corner of something.
    static const double fractions[] = {0.499, 0.27, 0.73};
    wendi_partition* partition = s->partition;
    bool has_cells = planting.cell_size > 0;
    wendi_xy along = has_cells ? (wendi_xy){1, 0} : wendi_left_of(line->to, line->from).normal;
    for (size_t i = 0; i < sizeof fractions / sizeof *fractions; i++) {
        wendi_seed seed = look_beyond(partition->floor, line, fractions[i]);
        wendi_growth growth;
        if (seed.triangle == WENDI_NONE || !wendi_plant(partition, seed, along, &growth)) continue;
        double unity = has_cells ? keep_to_cell(partition, planting, &growth) : planting.unity;
        wendi_grow_rooms(partition, &growth, 1, unity);
        enqueue_sides(s, growth.room);
        return true;
    }
    return false;
}

static void release_frontier(frontier* s) {
    WENDI_RELEASE(s->partition->pool, s->cuts.items, s->runs.items, s->lookouts.items,
                  s->queue.items);
}

wend_status wendi_fill_floor(const wendi_bake* bake, wendi_partition* partition,
                             wendi_planting planting) {
    frontier s = {.partition = partition};
    for (uint32_t room = 0; room < partition->rooms.count; room++) enqueue_sides(&s, room);
    for (uint32_t i = 0; i < partition->borders.count; i++) {
        const wendi_border* wall = &partition->borders.items[i];
        wendi_seed home = {wendi_floor_centre(partition->floor, wall->triangle), wall->triangle};
        if (wall->is_wall) enqueue(&s, (lookout){wall->to, wall->from, home, BESIDE});
    }
    float progress = 0;
    for (uint32_t done = 0; s.queue.count > 0; done++) {
        progress = (float)wendi_max_f64(progress, 0.8 * done / s.lookouts.count);
        if (done % 1024 == 0) WENDI_TRY(wendi_report(bake, "rooms", progress));
        if (partition->rooms.count >= WENDI_MAX_ROOMS)
            return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                              "the floor needs over %d rooms or cells; raise the cell size, or "
                              "bake less of the level",
                              WENDI_MAX_ROOMS);
        lookout line = take_longest(&s);
        classify_line(&s, &line);
        for (uint32_t i = 0; i < s.runs.count; i++) {
            run part = s.runs.items[i];
            lookout bare = part_of(line, part);
            // What has shrunk since it was queued waits for its new turn.
            if (part.room == BARE &&
                (part.to - part.from < 0.9 || plant_beyond(&s, &bare, planting)))
                enqueue(&s, bare);
        }
    }
    release_frontier(&s);
    return wendi_report(bake, "rooms", 0.8F);
}

wend_status wendi_find_crossings(const wendi_bake* bake, wendi_partition* partition) {
    frontier s = {.partition = partition};
    for (uint32_t index = 0; index < partition->rooms.count; index++) {
        const wendi_grown_room* room = &partition->rooms.items[index];
        if (index % 1024 == 0) WENDI_TRY(wendi_report(bake, "rooms", 0.8F));
        for (uint32_t side = 0; side < room->outline.count; side++) {
            lookout line = side_of(room, side);
            classify_line(&s, &line);
            for (uint32_t i = 0; i < s.runs.count; i++) {
                uint32_t other = s.runs.items[i].room;
                lookout part = part_of(line, s.runs.items[i]);
                wendi_grown_crossing crossing = {{part.from, part.to}, {index, other}};
                if (other < index) (void)WENDI_PUSH(bake->pool, partition->crossings, crossing);
            }
        }
    }
    release_frontier(&s);
    return wendi_report(bake, "rooms", 1);
}
