#include "bake/graphs/partition.h"

enum { LEAST_BUCKETS = 4096, MOST_BUCKETS_ALONG = 2048 };

typedef void bucket_visitor(wendi_partition* partition, uint32_t* bucket, uint32_t value);

static wendi_xy corner_of(const wendi_floor* floor, uint32_t triangle, uint32_t corner) {
    return wendi_xy_of(wendi_floor_point(floor, wendi_floor_corner(floor, triangle, corner)));
}

static void widen(wendi_xy* low, wendi_xy* high, wendi_xy point) {
    *low = (wendi_xy){wendi_min_f64(low->x, point.x), wendi_min_f64(low->y, point.y)};
    *high = (wendi_xy){wendi_max_f64(high->x, point.x), wendi_max_f64(high->y, point.y)};
}

static void find_bounds(const wendi_convex* area, wendi_xy* low, wendi_xy* high) {
    *low = *high = area->corners[0];
    for (uint32_t i = 1; i < area->count; i++) widen(low, high, area->corners[i]);
}

// Row by row, so that a long, slanted shape does not cost its whole bounds.
static void visit_buckets(wendi_partition* partition, const wendi_convex* area,
                          bucket_visitor* visit, uint32_t value) {
    const wendi_cell_grid* grid = &partition->grid;
    wendi_xy low, high;
    find_bounds(area, &low, &high);
    uint32_t first = wendi_cell_along(grid, 1, low.y), last = wendi_cell_along(grid, 1, high.y);
    for (uint32_t row = first; row <= last; row++) {
        double bottom = row << grid->shift;
        wendi_half_plane above = {{0, -1}, 1 - bottom};
        wendi_half_plane below = {{0, 1}, bottom + (1U << grid->shift) + 1};
        wendi_xy least = first == last ? low : high, most = first == last ? high : low;
        for (uint32_t i = 0; first < last && i < area->count; i++) {
            wendi_xy a = area->corners[i], b = wendi_corner_after(area, i);
            double range[2] = {0, 1};
            if (!wendi_clip_range(above, 0, a, b, range) ||
                !wendi_clip_range(below, 0, a, b, range))
                continue;
            widen(&least, &most, wendi_xy_lerp(a, b, range[0]));
            widen(&least, &most, wendi_xy_lerp(a, b, range[1]));
        }
        uint32_t* buckets = partition->buckets + (size_t)row * grid->counts[0];
        uint32_t end = wendi_cell_along(grid, 0, most.x + 1);
        for (uint32_t column = wendi_cell_along(grid, 0, least.x - 1); column <= end; column++)
            visit(partition, &buckets[column], value);
    }
}

static void insert(wendi_partition* partition, uint32_t* bucket, uint32_t item) {
    if (WENDI_PUSH(partition->pool, partition->entries, (wendi_bucket_entry){item, *bucket}))
        *bucket = partition->entries.count - 1;
}

static void note(wendi_partition* partition, wendi_indices* list, uint32_t index, uint32_t* visit) {
    if (*visit != partition->visit && WENDI_PUSH(partition->pool, *list, index))
        *visit = partition->visit;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is a visitor's
static void collect(wendi_partition* partition, uint32_t* bucket, uint32_t layer) {
    for (uint32_t entry = *bucket; entry; entry = partition->entries.items[entry].next) {
        uint32_t item = partition->entries.items[entry].item;
        if (item & 1) {
            wendi_grown_room* room = &partition->rooms.items[item / 2];
            if (layer == WENDI_NONE || room->layer == layer)
                note(partition, &partition->near_rooms, item / 2, &room->visit);
        } else {
            wendi_border* border = &partition->borders.items[item / 2];
            if (layer == WENDI_NONE || border->layer == layer)
                note(partition, &partition->near_borders, item / 2, &border->visit);
        }
    }
}

void wendi_gather(wendi_partition* partition, const wendi_convex* area, uint32_t layer) {
    wendi_indices* near = &partition->near_rooms;
    partition->visit++;
    near->count = partition->near_borders.count = 0;
    if (area->count == 0) return;
    visit_buckets(partition, area, collect, layer);
    for (uint32_t i = partition->settled_count; i < partition->rooms.count; i++)
        if (layer == WENDI_NONE || partition->rooms.items[i].layer == layer)
            note(partition, near, i, &partition->rooms.items[i].visit);
    wendi_xy low, high;
    find_bounds(area, &low, &high);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        const wendi_grown_room* room = &partition->rooms.items[near->items[i]];
        if (room->low.x <= high.x && room->high.x >= low.x && room->low.y <= high.y &&
            room->high.y >= low.y)
            near->items[kept++] = near->items[i];
    }
    near->count = kept;
}

static void list_borders(wendi_partition* partition) {
    const wendi_floor* floor = partition->floor;
    for (uint32_t index = 0; index < floor->triangle_count; index++)
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t next = wendi_floor_neighbour(floor, index, k);
            wendi_border border = {.from = corner_of(floor, index, k),
                                   .to = corner_of(floor, index, wendi_next_corner(k)),
                                   .triangle = index,
                                   .layer = wendi_floor_layer(floor, index),
                                   .is_wall = next == WENDI_NONE};
            widen(&partition->low, &partition->high, border.from);
            if ((border.is_wall || wendi_floor_layer(floor, next) != border.layer) &&
                !WENDI_PUSH(partition->pool, partition->borders, border))
                return;
        }
}

wend_status wendi_partition_init(const wendi_bake* bake, const wendi_floor* floor,
                                 wendi_partition* partition) {
    wendi_xy any = corner_of(floor, 0, 0);
    *partition = (wendi_partition){.pool = bake->pool, .floor = floor, .low = any, .high = any};
    list_borders(partition);
    wendi_xy size = wendi_xy_sub(partition->high, partition->low);
    double least_side =
        wendi_max_f64(sqrt(size.x * size.y / (partition->borders.count + LEAST_BUCKETS)),
                      wendi_max_f64(partition->high.x, partition->high.y) / MOST_BUCKETS_ALONG);
    wendi_cell_grid* grid = &partition->grid;
    while ((1U << grid->shift) < least_side) grid->shift++;
    grid->counts[0] = ((uint32_t)partition->high.x >> grid->shift) + 1;
    grid->counts[1] = ((uint32_t)partition->high.y >> grid->shift) + 1;
    partition->buckets = WENDI_NEW(bake->pool, uint32_t, (size_t)grid->counts[0] * grid->counts[1]);
    if (!partition->buckets || !WENDI_PUSH(bake->pool, partition->entries, (wendi_bucket_entry){0}))
        return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < partition->borders.count; i++) {
        const wendi_border* border = &partition->borders.items[i];
        visit_buckets(partition, &(wendi_convex){2, {border->from, border->to}}, insert, 2 * i);
    }
    return wendi_report(bake, "rooms", 0);
}

void wendi_partition_release(wendi_partition* partition) {
    WENDI_RELEASE(partition->pool, partition->borders.items, partition->rooms.items,
                  partition->crossings.items, partition->buckets, partition->entries.items,
                  partition->near_borders.items, partition->near_rooms.items);
}

void wendi_shape_room(wendi_grown_room* room, const wendi_convex* outline) {
    room->outline = *outline;
    find_bounds(outline, &room->low, &room->high);
}

void wendi_settle_rooms(wendi_partition* partition) {
    for (uint32_t i = partition->settled_count; i < partition->rooms.count; i++)
        visit_buckets(partition, &partition->rooms.items[i].outline, insert, 2 * i + 1);
    partition->settled_count = partition->rooms.count;
}

uint32_t wendi_room_holding(wendi_partition* partition, wendi_seed place) {
    wendi_gather(partition, &(wendi_convex){1, {place.point}},
                 wendi_floor_layer(partition->floor, place.triangle));
    for (uint32_t i = 0; i < partition->near_rooms.count; i++) {
        uint32_t room = partition->near_rooms.items[i];
        if (wendi_convex_holds(&partition->rooms.items[room].outline, place.point)) return room;
    }
    return WENDI_NONE;
}

// The side by which the way leaves a triangle, or WENDI_NONE if it ends there.
static uint32_t find_exit(const wendi_floor* floor, uint32_t triangle, wendi_xy from, wendi_xy to) {
    uint32_t exit = WENDI_NONE;
    for (uint32_t k = 0; k < 3; k++) {
        wendi_xy a = corner_of(floor, triangle, k);
        wendi_xy b = corner_of(floor, triangle, wendi_next_corner(k));
        // Both triangles of a side must round alike, or a way that ends on it would never stop.
        bool is_ordered = a.x < b.x || (a.x == b.x && a.y < b.y);
        if ((is_ordered ? wendi_xy_turn(a, b, to) : -wendi_xy_turn(b, a, to)) >= 0) continue;
        if (wendi_xy_turn(from, to, a) <= 0 && wendi_xy_turn(from, to, b) > 0) return k;
        exit = k;
    }
    return exit;
}

wendi_seed wendi_cross_floor(const wendi_floor* floor, wendi_seed from, wendi_xy to) {
    uint32_t triangle = from.triangle;
    for (uint32_t step = 0; triangle != WENDI_NONE && step < floor->triangle_count; step++) {
        uint32_t exit = find_exit(floor, triangle, from.point, to);
        if (exit == WENDI_NONE) return (wendi_seed){to, triangle};
        triangle = wendi_floor_neighbour(floor, triangle, exit);
    }
    return (wendi_seed){to, WENDI_NONE};
}
