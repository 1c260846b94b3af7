// Finds the floor in a room, which need not be flat.
#ifndef WENDI_WALK_LOCATE_ROOM_PLACE_H
#define WENDI_WALK_LOCATE_ROOM_PLACE_H

#include "runtime/walk/locate/follow_floor.h"

static inline wendi_footing wendi_footing_in_room(const wendi_ground* ground,
                                                  const wendi_room* room, wendi_xy point) {
    wendi_xy centre = wendi_room_centre(room);
    double height = wendi_floor_height(&ground->floor, room->triangle, centre.x, centre.y);
    return wendi_follow_floor(
        ground, (wendi_footing){{{centre.x, centre.y, height}}, room->triangle}, point, NULL, NULL);
}

#endif
