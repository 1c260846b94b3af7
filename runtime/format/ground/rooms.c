#include "runtime/format/ground/rooms.h"

#include "platform/error.h"

static wend_status malformed(wend_error* error) {
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the rooms of a route graph are malformed");
}

static bool room_is_sound(const wendi_rooms* rooms, uint32_t index, const wendi_floor* floor) {
    const wendi_room* room = &rooms->items[index];
    uint32_t count = wendi_room_corner_count(rooms, index);
    return count >= 3 && count <= WENDI_MAX_ROOM_CORNERS &&
           (uint64_t)room->first_corner + count <= rooms->corner_count &&
           room->triangle < floor->triangle_count && room->centre[0] >= 0 && room->centre[1] >= 0 &&
           room->centre[0] <= WENDI_LATTICE_SIDE && room->centre[1] <= WENDI_LATTICE_SIDE;
}

wend_status wendi_rooms_link(wendi_rooms* rooms, uint32_t method, const wendi_contents* contents,
                             const wendi_floor* floor, wendi_slice* slice, wend_error* error) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    *rooms = (wendi_rooms){.items = spans[WENDI_ROOMS][method].items,
                           .corners = spans[WENDI_ROOM_CORNERS][method].items,
                           .crossings = spans[WENDI_ROOM_CROSSINGS][method].items,
                           .count = spans[WENDI_ROOMS][method].count,
                           .corner_count = spans[WENDI_ROOM_CORNERS][method].count,
                           .crossing_count = spans[WENDI_ROOM_CROSSINGS][method].count};
    if (rooms->count > WENDI_MAX_ROOMS) return malformed(error);
    WENDI_PASS(slice, i, rooms->count, WENDI_LOAD_ROOM_CYCLES) {
        if (!room_is_sound(rooms, i, floor)) return malformed(error);
    }
    WENDI_PASS(slice, i, rooms->crossing_count, WENDI_LOAD_CROSSING_CYCLES) {
        const uint32_t* pair = rooms->crossings[i].rooms;
        if (pair[0] >= rooms->count || pair[1] >= rooms->count) return malformed(error);
    }
    return WEND_OK;
}
