// A taut path leaves no room inside a bend, so each leg becomes a cubic that swings outward, and by
// less each time that it meets something.
#include "runtime/fly/smooth/smooth.h"

#include "runtime/fly/trace/sweep.h"
#include "runtime/search/result.h"

enum { LEG_PIECES = 12, HALVINGS = 5 };

// A leg whose ends turn by less than about a degree stays straight.
#define STRAIGHT_COSINE 0.99985

static wendi_exact corner_at(const wend_path* path, uint32_t index) {
    wend_vec3 point = path->points[wendi_min_u32(index, path->point_count - 1)];
    return (wendi_exact){{point.x, point.y, point.z}};
}

static wendi_exact tangent_at(const wend_path* path, uint32_t index) {
    wendi_exact corner = corner_at(path, index), before = corner_at(path, index - (index > 0));
    return wendi_exact_unit(
        wendi_exact_step(wendi_exact_unit(wendi_exact_sub(corner, before)),
                         wendi_exact_unit(wendi_exact_sub(corner_at(path, index + 1), corner)), 1));
}

static wend_vec3 point_of_cubic(const wendi_exact controls[4], double share) {
    wendi_exact points[4] = {controls[0], controls[1], controls[2], controls[3]};
    for (uint32_t count = 3; count > 0; count--)
        for (uint32_t i = 0; i < count; i++)
            points[i] = wendi_exact_lerp(points[i], points[i + 1], share);
    return wendi_rounded_vec3(points[0]);
}

// False for NaN.
static bool is_within(const wendi_curve_room* room, wend_vec3 place) {
    return place.x >= room->low.x && place.y >= room->low.y && place.z >= room->low.z &&
           place.x <= room->high.x && place.y <= room->high.y && place.z <= room->high.z;
}

// Tests the very floats that it gives. `points` begins and ends with the leg's own ends.
static bool try_cubic(const wendi_curve_room* room, const wendi_exact controls[4],
                      wend_vec3 points[LEG_PIECES + 1]) {
    for (uint32_t i = 1; i <= LEG_PIECES; i++) {
        // Closer together near the ends, where the curve bends most.
        double share = (double)i / LEG_PIECES;
        if (i < LEG_PIECES) points[i] = point_of_cubic(controls, share * share * (3 - 2 * share));
        if (!is_within(room, points[i]) || !room->is_clear(room->user, points[i - 1], points[i]))
            return false;
    }
    return true;
}

static bool curve_leg(const wendi_curve_room* room, const wend_path* path, uint32_t leg,
                      wend_vec3 points[LEG_PIECES + 1]) {
    wendi_exact from = corner_at(path, leg), to = corner_at(path, leg + 1);
    wendi_exact out = tangent_at(path, leg), in = tangent_at(path, leg + 1);
    wendi_exact along = wendi_exact_unit(wendi_exact_sub(to, from));
    double handle = wendi_exact_distance(from, to) / 3;
    if (handle == 0 || (wendi_exact_dot(out, along) > STRAIGHT_COSINE &&
                        wendi_exact_dot(in, along) > STRAIGHT_COSINE))
        return false;
    points[0] = path->points[leg];
    points[LEG_PIECES] = path->points[leg + 1];
    for (uint32_t i = 0; i <= HALVINGS; i++) {
        const wendi_exact controls[4] = {from, wendi_exact_step(from, out, handle),
                                         wendi_exact_step(to, in, -handle), to};
        if (try_cubic(room, controls, points)) return true;
        handle /= 2;
    }
    return false;
}

wend_status wendi_curve_path(const wendi_curve_room* room, const wend_path* path,
                             wend_path* smooth) {
    wend_path result;
    if (!wendi_holds_route(path) || path == smooth || !wendi_open_result(&result, smooth) ||
        result.points == path->points)
        return WEND_BAD_ARGUMENT;
    for (uint32_t i = 0; i < path->point_count; i++)
        if (!is_within(room, path->points[i])) return WEND_BAD_ARGUMENT;
    wendi_add_point(&result, path->points[0], (wend_point_detail){0});
    for (uint32_t leg = 0; leg + 1 < path->point_count; leg++) {
        wend_vec3 points[LEG_PIECES + 1];
        bool is_curved = curve_leg(room, path, leg, points);
        for (uint32_t i = 1; is_curved && i < LEG_PIECES; i++)
            wendi_add_point(&result, points[i], (wend_point_detail){0});
        wendi_add_point(&result, path->points[leg + 1], (wend_point_detail){0});
    }
    result.flags = path->flags;
    return wendi_close_result(&result, smooth);
}

static bool is_clear(const void* user, wend_vec3 from, wend_vec3 to) {
    const wendi_flier* flier = user;
    wendi_sweep sweep = {.from = wendi_to_voxels(flier->flight, from),
                         .to = wendi_to_voxels(flier->flight, to)};
    return !wendi_flier_hits(flier, WENDI_SKIN / 2, false, &sweep);
}

wend_status wendi_fly_smooth_path(const wend_level* level, const wend_path* path,
                                  const wend_fly_options* options, wend_path* smooth) {
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, false));
    wendi_curve_room room = {wendi_to_level(flier.flight, (wendi_exact){{0, 0, 0}}),
                             wendi_to_level(flier.flight, wendi_far_corner(&flier.flight->tree)),
                             is_clear, &flier};
    return wendi_curve_path(&room, path, smooth);
}
