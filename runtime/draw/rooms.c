// The rooms and cells of route graphs, and an overlay's influence regions.
#include "runtime/draw/painter.h"
#include "runtime/search/overlay.h"
#include "runtime/walk/edit/changes.h"
#include "runtime/walk/locate/room_place.h"

// An outline is drawn this part of the way in from its corners, so that neighbours stand apart.
#define INSET 0.02

typedef struct pen {
    const wendi_painter* painter;
    wend_vec3 ends[2];
    uint32_t id;
} pen;

static void draw_to(void* user, wendi_footing footing) {
    pen* line = user;
    line->ends[0] = line->ends[1];
    line->ends[1] = wendi_from_ground(line->painter->ground, footing.point);
    wendi_paint(line->painter, WEND_SHAPE_LINE, line->ends, line->id);
}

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
        pen line = {painter,
                    {[1] = wendi_from_ground(ground, at.point)},
                    method == WEND_WALK_NAVIGATOR ? index
                                                  : ground->floor.triangles[room->triangle].layer};
        for (uint32_t k = 0; k < count; k++) {
            wendi_xy next = wendi_xy_lerp(wendi_room_xy(corners[k]), centre, INSET);
            at = wendi_follow_floor(ground, at, next, draw_to, &line);
            draw_to(&line, at);
        }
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

void wendi_draw_influences(const wendi_painter* painter) {
    const wend_overlay* overlay = painter->def.overlay;
    for (uint32_t slot = 0; overlay && slot < overlay->ground->influences.handles.end; slot++) {
        if (!wendi_slot_is_used(&overlay->ground->influences.handles, slot)) continue;
        const wendi_region* region = &overlay->ground->influences.items[slot].region;
        for (uint32_t k = 0; k < region->corner_count; k++)
            wendi_paint_fence(painter, wendi_region_corner(region, k),
                              wendi_region_corner(region, k + 1),
                              region->low[2] + WENDI_FLOOR_MARGIN,
                              region->high[2] - WENDI_FLOOR_MARGIN, region->area);
    }
}
