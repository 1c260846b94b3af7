// The rooms and cells of route graphs.
#include "runtime/draw/pen.h"
#include "runtime/walk/locate/room_place.h"

// An outline is drawn this part of the way in from its corners, so that neighbours stand apart.
#define INSET 0.02

static void draw_outlines(const wendi_painter* painter, uint32_t method) {
    const wendi_ground* ground = painter->ground;
    const wendi_rooms* rooms = &ground->rooms[method];
    for (uint32_t index = 0; index < rooms->count; index++) {
        const wendi_room* room = &rooms->items[index];
        const wendi_room_corner* corners = rooms->corners + room->first_corner;
        uint32_t count = wendi_room_corner_count(rooms, index);
        wendi_xy centre = wendi_room_centre(room);
        wendi_footing at = wendi_footing_in_room(
            ground, room, wendi_xy_lerp(wendi_room_xy(corners[count - 1]), centre, INSET));
        uint32_t layer = wendi_floor_layer(&ground->floor, room->triangle);
        wendi_pen pen = {painter, at, method == WEND_WALK_NAVIGATOR ? index : layer};
        for (uint32_t k = 0; k < count; k++)
            wendi_pen_follow_floor(&pen, wendi_xy_lerp(wendi_room_xy(corners[k]), centre, INSET));
    }
}

void wendi_draw_rooms(const wendi_painter* painter) {
    draw_outlines(painter, WEND_WALK_NAVIGATOR);
}

void wendi_draw_quadrants(const wendi_painter* painter) {
    draw_outlines(painter, WEND_WALK_QUADTREE);
}

void wendi_draw_cells(const wendi_painter* painter) {
    draw_outlines(painter, WEND_WALK_GRID);
}
