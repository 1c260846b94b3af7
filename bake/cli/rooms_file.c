// NaviGator's rooms and crossings as JSON, as docs/guide/graphs.md gives it.
#include "bake/cli/writers.h"
#include "runtime/walk/locate/room_place.h"

#include <inttypes.h>

// With every digit, so that a reader finds the rooms convex and apart.
static void write_point(const wendi_ground* ground, const wendi_room* room, wendi_xy at,
                        const char* before, FILE* stream) {
    // A corner may be just past a wall, so the floor is followed to a unit short of it.
    wendi_xy inward = wendi_xy_unit(wendi_xy_sub(wendi_room_centre(room), at));
    uint32_t triangle = wendi_footing_in_room(ground, room, wendi_xy_step(at, inward, 1)).triangle;
    wendi_exact point = {{at.x, at.y, wendi_floor_height(&ground->floor, triangle, at.x, at.y)}};
    wendi_exact place = wendi_off_lattice(&ground->record->lattice, ground->up_axis, point);
    fprintf(stream, "%s[%.17g, %.17g, %.17g]", before, place.at[0], place.at[1], place.at[2]);
}

static void write_room(const wendi_ground* ground, const wendi_rooms* rooms, uint32_t index,
                       FILE* stream) {
    const wendi_room* room = &rooms->items[index];
    fprintf(stream, "%s\n    {\"layer\": %" PRIu32, index ? "," : "",
            wendi_floor_layer(&ground->floor, room->triangle));
    write_point(ground, room, wendi_room_centre(room), ", \"centre\": ", stream);
    for (uint32_t k = 0; k < wendi_room_corner_count(rooms, index); k++)
        write_point(ground, room, wendi_room_xy(rooms->corners[room->first_corner + k]),
                    k ? ", " : ", \"corners\": [", stream);
    fputs("]}", stream);
}

static void write_crossing(const wendi_ground* ground, const wendi_rooms* rooms, uint32_t index,
                           FILE* stream) {
    const wendi_room_crossing* crossing = &rooms->crossings[index];
    fprintf(stream, "%s\n    {\"rooms\": [%" PRIu32 ", %" PRIu32 "]", index ? "," : "",
            crossing->rooms[0], crossing->rooms[1]);
    for (uint32_t end = 0; end < 2; end++)
        write_point(ground, &rooms->items[crossing->rooms[0]], wendi_room_xy(crossing->ends[end]),
                    end ? ", " : ", \"ends\": [", stream);
    fputs("]}", stream);
}

void wendi_write_rooms(const wendi_ground* ground, FILE* stream) {
    const wendi_rooms* rooms = &ground->rooms[WEND_WALK_NAVIGATOR];
    const wendi_route_record* record = ground->graphs[WEND_WALK_NAVIGATOR].record;
    fprintf(stream,
            "{\n  \"up\": \"%s\",\n  \"unity\": %.7g,\n  \"coverage\": %.7g,\n  \"rooms\": [",
            ground->up_axis == 1 ? "y" : "z", (double)record->size, (double)record->coverage);
    for (uint32_t i = 0; i < rooms->count; i++) write_room(ground, rooms, i, stream);
    fputs("\n  ],\n  \"crossings\": [", stream);
    for (uint32_t i = 0; i < rooms->crossing_count; i++) write_crossing(ground, rooms, i, stream);
    fputs("\n  ]\n}\n", stream);
}
