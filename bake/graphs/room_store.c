// Rounds grown rooms to the blob's form, and measures how much of the floor they cover.
#include "bake/graphs/room_graph.h"

#include <string.h>

double wendi_floor_area(const wendi_floor* floor) {
    double twice = 0;
    for (uint32_t i = 0; i < floor->triangle_count; i++) {
        twice += (double)wendi_turn(floor->vertices[wendi_floor_corner(floor, i, 0)].spot,
                                    floor->vertices[wendi_floor_corner(floor, i, 1)].spot,
                                    floor->vertices[wendi_floor_corner(floor, i, 2)].spot);
    }
    return twice / 2;
}

static double area_of(const wendi_convex* outline) {
    double twice = 0;
    for (uint32_t i = 2; i < outline->count; i++)
        twice += wendi_xy_turn(outline->corners[0], outline->corners[i - 1], outline->corners[i]);
    return twice / 2;
}

wendi_seed wendi_middle_of_room(const wendi_floor* floor, const wendi_grown_room* room) {
    const wendi_convex* outline = &room->outline;
    wendi_xy middle = {0, 0};
    for (uint32_t i = 0; i < outline->count; i++)
        middle = wendi_xy_step(middle, outline->corners[i], 1.0 / outline->count);
    wendi_seed found = wendi_cross_floor(floor, room->seed, middle);
    return found.triangle == WENDI_NONE ? room->seed : found;
}

static uint32_t to_steps(double at) {
    return (uint32_t)(wendi_max_f64(at, 0) * WENDI_ROOM_STEPS_PER_UNIT + 0.5);
}

static wendi_room_corner rounded(wendi_xy point) {
    return (wendi_room_corner){to_steps(point.x), to_steps(point.y)};
}

static bool turns_left(wendi_room_corner a, wendi_room_corner b, wendi_room_corner c) {
    return ((int64_t)b.x - a.x) * ((int64_t)c.y - b.y) >
           ((int64_t)b.y - a.y) * ((int64_t)c.x - b.x);
}

// Leaves out the corners that rounding made flat or hollow. Returns how many are left.
static uint32_t round_outline(const wendi_convex* outline, wendi_room_corner* corners) {
    uint32_t count = outline->count;
    for (uint32_t i = 0; i < count; i++) corners[i] = rounded(outline->corners[i]);
    for (uint32_t i = 0; i < count && count > 3;) {
        if (turns_left(corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count])) {
            i++;
            continue;
        }
        memmove(corners + i, corners + i + 1, (--count - i) * sizeof *corners);
        i = 0;
    }
    return count;
}

static wend_status store_crossings(wendi_graph_builder* builder, const wendi_partition* partition) {
    uint32_t count = partition->crossings.count;
    wendi_room_crossing* crossings = WENDI_NEW(builder->bake->pool, wendi_room_crossing, count);
    if (!crossings) return wendi_out_of_memory(builder->bake);
    for (uint32_t i = 0; i < count; i++) {
        const wendi_grown_crossing* grown = &partition->crossings.items[i];
        crossings[i] = (wendi_room_crossing){{rounded(grown->ends[0]), rounded(grown->ends[1])},
                                             {grown->rooms[0], grown->rooms[1]}};
    }
    builder->contents->spans[WENDI_ROOM_CROSSINGS][builder->def->method] =
        (wendi_span){crossings, count, true};
    return WEND_OK;
}

wend_status wendi_store_rooms(wendi_graph_builder* builder, const wendi_partition* partition) {
    wendi_pool* pool = builder->bake->pool;
    uint32_t count = partition->rooms.count, method = builder->def->method;
    wendi_room* rooms = WENDI_NEW(pool, wendi_room, count);
    WENDI_ARRAY(wendi_room_corner) corners = {0};
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wendi_grown_room* grown = &partition->rooms.items[i];
        if (!rooms || !WENDI_RESERVE(pool, corners, WENDI_MAX_ROOM_CORNERS))
            return wendi_out_of_memory(builder->bake);
        wendi_seed middle = wendi_middle_of_room(partition->floor, grown);
        rooms[i] = (wendi_room){
            {(float)middle.point.x, (float)middle.point.y}, middle.triangle, corners.count};
        corners.count += round_outline(&grown->outline, corners.items + corners.count);
        area += area_of(&grown->outline);
    }
    builder->record.coverage = (float)wendi_min_f64(area / wendi_floor_area(partition->floor), 1);
    builder->contents->spans[WENDI_ROOMS][method] = (wendi_span){rooms, count, true};
    builder->contents->spans[WENDI_ROOM_CORNERS][method] =
        (wendi_span){corners.items, corners.count, true};
    return method == WEND_WALK_NAVIGATOR ? store_crossings(builder, partition) : WEND_OK;
}
