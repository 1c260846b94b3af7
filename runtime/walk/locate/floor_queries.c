// The public queries that find a floor.
#include "platform/error.h"
#include "platform/sized.h"
#include "runtime/walk/locate/locate.h"

#include <wend/walk.h>

static wend_status check_query(const wend_level* level, wend_vec3 point, float distance,
                               const wend_floor_point* floor, const wendi_ground** ground) {
    WENDI_TRY(wendi_ground_of(level, ground));
    if (!wendi_is_sized(floor) || !(distance >= 0)) return WEND_BAD_ARGUMENT;
    return wendi_is_finite(point) ? WEND_OK : WEND_BAD_START;
}

wend_status wendi_write_floor_point(const wendi_ground* ground, wendi_footing footing,
                                    wend_floor_point* floor) {
    wend_floor_point found = {.layer = wendi_floor_layer(&ground->floor, footing.triangle),
                              .point = wendi_from_ground(ground, footing.point)};
    wendi_write_sized(floor, &found, sizeof found);
    return WEND_OK;
}

wend_status wendi_walk_floor_below(const wend_level* level, wend_vec3 point, float max_drop,
                                   wend_floor_point* floor) {
    const wendi_ground* ground;
    WENDI_TRY(check_query(level, point, max_drop, floor, &ground));
    wendi_exact top = wendi_to_ground(ground, point);
    double lowest = top.at[2] - max_drop / ground->lattice.unit - WENDI_GROUND_TOLERANCE;
    double highest = top.at[2] + ground->record->step_height / ground->lattice.unit;
    top.at[2] = wendi_min_f64(highest, WENDI_LATTICE_SIDE);
    wendi_footing footing;
    return wendi_floor_at(&ground->floor, top, lowest, highest, &footing)
               ? wendi_write_floor_point(ground, footing, floor)
               : WEND_NOT_FOUND;
}

wend_status wendi_walk_nearest_floor(const wend_level* level, wend_vec3 point, float max_distance,
                                     wend_floor_point* floor) {
    const wendi_ground* ground;
    WENDI_TRY(check_query(level, point, max_distance, floor, &ground));
    double reach = max_distance / ground->lattice.unit + WENDI_GROUND_TOLERANCE;
    wendi_footing footing;
    return wendi_floor_near(&ground->floor, wendi_to_ground(ground, point), reach, INFINITY,
                            &footing)
               ? wendi_write_floor_point(ground, footing, floor)
               : WEND_NOT_FOUND;
}
