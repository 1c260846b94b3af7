// Offsets the line round a leg's disks, and proves every piece of it clear of the walls.
#include "runtime/walk/funnel/disks.h"

enum { DOUBTFUL_FINENESS = 2, MAX_FINENESS = 6 };

// The cosine of half the most that the line turns at a point: about 45 degrees, or 90 round a disk
// that is only skin.
#define USUAL_TURN 0.92
#define SHARP_TURN 0.69

// The corners of a polygon that touches an arc from outside.
typedef struct arc {
    wendi_xy centre;
    wendi_xy spoke;
    wendi_xy turn; // the cosine and sine from one corner to the next
    double reach;  // the length of a spoke
    uint32_t count;
} arc;

WENDI_INLINE wendi_xy rotated(wendi_xy vector, wendi_xy turn) {
    return wendi_xy_step(wendi_xy_scale(vector, turn.x), wendi_xy_left(vector), turn.y);
}

// `turn` is to the left, by up to a whole turn.
WENDI_INLINE wendi_xy halved(wendi_xy turn) {
    double cosine = sqrt(wendi_max_f64(1 + turn.x, 0) / 2),
           sine = sqrt(wendi_max_f64(1 - turn.x, 0) / 2);
    return (wendi_xy){turn.y < 0 ? -cosine : cosine, sine};
}

// `in` and `out` are the normals of its tangents.
WENDI_INLINE arc arc_round(const wendi_disk* disk, wendi_xy in, wendi_xy out) {
    double hand = disk->radius > 0 ? 1 : -1;
    double bulge = 1 - (hand * disk->radius < 2 * WENDI_WALK_SKIN ? SHARP_TURN : USUAL_TURN);
    double least_cosine = 1 - bulge / (double)(1U << 2 * disk->fineness);
    arc round = {.centre = wendi_disk_centre(disk), .count = 1};
    wendi_xy half = halved((wendi_xy){wendi_xy_dot(in, out), hand * wendi_xy_cross(in, out)});
    for (; half.x < least_cosine; round.count *= 2) half = halved(half);
    half.y *= hand;
    round.reach = hand * disk->radius / half.x;
    round.spoke = rotated(wendi_xy_scale(in, -disk->radius / half.x), half);
    round.turn = rotated(half, half);
    return round;
}

// A corner of the wall that overlaps the tangent after disk `index`, as a disk.
static bool find_hidden_corner(const wendi_funnel* funnel, const wendi_walk_query* query,
                               uint32_t index, wendi_side wall, wendi_disk* found) {
    const wendi_disk* disk = &funnel->disks[index];
    wendi_tangent tangent = wendi_tangent_after(disk);
    const wendi_xy ends[2] = {wendi_side_start(query->mesh, wall),
                              wendi_side_end(query->mesh, wall)};
    const wendi_xy places[2] = {wendi_beside(&tangent, ends[0]), wendi_beside(&tangent, ends[1])};
    double deepest = 0,
           reach = wendi_min_f64(query->radius + WENDI_WALK_SKIN, funnel->widest_radius);
    for (uint32_t i = 0; i < 2; i++) {
        wendi_xy own = places[i], other = places[!i];
        if (own.x <= 0 || own.x >= tangent.length || fabs(own.y) > 2 * reach ||
            wendi_xy_square(ends[i], wendi_disk_centre(disk)) == 0 ||
            wendi_xy_square(ends[i], wendi_disk_centre(disk + 1)) == 0)
            continue;
        // A corner that the line has swung past belongs on the side that its wall comes from.
        bool is_crossed = own.y * other.y < 0 && fabs(own.y) < fabs(other.y);
        double crossing = is_crossed ? own.x + (other.x - own.x) * own.y / (own.y - other.y) : -1;
        bool is_left = crossing > 0 && crossing < tangent.length ? other.y > 0 : own.y > 0;
        double depth = reach - (is_left ? own.y : -own.y);
        if (depth <= deepest) continue;
        deepest = depth;
        *found = (wendi_disk){.x = (float)ends[i].x,
                              .y = (float)ends[i].y,
                              .step = disk->step,
                              .radius = wendi_disk_radius(funnel, query, ends[i], reach, is_left)};
    }
    return deepest > 0;
}

// Gives up a disk's extra clearance, or else its polygon's, or else its skin. A disk that is little
// but skin gives that up before its polygon gets more points.
static bool make_room(wendi_disk* disk, const wendi_walk_query* query) {
    double size = fabsf(disk->radius), needed = query->radius + WENDI_WALK_SKIN;
    if (size == 0) return false;
    if (size > needed + 1)
        size = size > 1.25 * needed + WENDI_WALK_SKIN ? (size + needed) / 2 : needed;
    else if (disk->fineness < MAX_FINENESS &&
             (size > 2 * WENDI_WALK_SKIN || size <= query->radius + 1))
        disk->fineness++;
    else if (size > query->radius + 1)
        size = query->radius + 0.5;
    else
        return false;
    disk->radius = (float)(disk->radius > 0 ? size : -size);
    disk[-1].is_open = disk->is_open = false;
    return true;
}

// Mends the string where the line on its way to, or round, the disk in hand met a wall.
static wend_status repair(wendi_funnel* funnel, const wendi_walk_query* query, wendi_side wall,
                          bool is_on_tangent) {
    uint32_t index = funnel->cursor;
    if (wall == WENDI_NONE || funnel->repairs_left-- == 0) return WEND_NOT_FOUND;
    wendi_disk hidden = {0};
    if (is_on_tangent && find_hidden_corner(funnel, query, index - 1, wall, &hidden)) {
        hidden.first_point = funnel->disks[index].first_point;
        if (!wendi_insert_disk(funnel, index, hidden)) return WEND_OUT_OF_NODES;
    } else {
        bool has_room = make_room(&funnel->disks[index], query);
        if (is_on_tangent) has_room |= make_room(&funnel->disks[index - 1], query);
        // A wide disk nearby can bend the tangents too.
        for (uint32_t near = index > 2 ? index - 2 : 0;
             !has_room && near <= index + 1 && near < funnel->disk_count; near++)
            has_room = make_room(&funnel->disks[near], query);
        // Where a finer polygon is no help, the corner in the way may come just after the disk.
        bool is_next = (!has_room || funnel->disks[index].fineness == DOUBTFUL_FINENESS) &&
                       index + 1 < funnel->disk_count &&
                       find_hidden_corner(funnel, query, index, wall, &hidden);
        if (!has_room && !is_next) return WEND_NOT_FOUND;
        if (is_next && !wendi_insert_disk(funnel, index + 1, hidden)) return WEND_OUT_OF_NODES;
    }
    // The tangents to the changed disks have moved, and so have the points round the disk before.
    funnel->cursor = index > 3 ? index - 3 : 1;
    funnel->line_count = funnel->disks[funnel->cursor].first_point;
    return WEND_PENDING;
}

// An end on a side can be reached in the triangle beyond, which is then a step away.
static bool is_last_triangle(const wendi_funnel* funnel, const wendi_navmesh* mesh,
                             uint32_t triangle) {
    uint32_t last = funnel->last_triangle;
    if (triangle == last) return true;
    wendi_probe probe = {
        .mesh = mesh, .from = wendi_settle_in(mesh, last, funnel->ends[1]), .triangle = last};
    probe.to = wendi_settle_in(mesh, triangle, funnel->ends[1]);
    return wendi_probe_is_clear(&probe) && probe.triangle == triangle;
}

// Whether the segment between two points keeps a distance, whose square is given, from the origin.
WENDI_INLINE bool stays_out(wendi_xy a, wendi_xy b, double square) {
    double area = wendi_xy_cross(a, b);
    return area * area >= square * wendi_xy_square(a, b) ||
           wendi_xy_square(wendi_xy_nearest(a, b, (wendi_xy){0, 0}), (wendi_xy){0, 0}) >= square;
}

// Whether the triangles of a disk's fan hold the walker all the way round it, from `in` to `out`,
// which are the normals of its tangents. Seen from the centre, the fan's rim must go once past the
// whole arc and keep off it, begin and end behind the tangents, and have its other corners in front
// of a tangent or the arc.
WENDI_INLINE bool has_room_round(const wendi_funnel* funnel, const wendi_walk_query* query,
                                 const wendi_disk* disk, wendi_xy in, wendi_xy out, double reach) {
    const wendi_navmesh* mesh = query->mesh;
    double hand = disk->radius > 0 ? 1 : -1, sure = wendi_sure_clearance(query);
    double behind = hand * disk->radius - sure, ahead = hand * disk->radius + sure;
    if (disk->fan_count == 0 || behind < 0 || hand * wendi_xy_cross(in, out) < 0) return false;
    uint32_t step = disk->step - disk->fan_before, end = step + disk->fan_count;
    wendi_xy centre = wendi_disk_centre(disk);
    wendi_xy first = wendi_xy_sub(
                 step > funnel->first_step
                     ? wendi_step_end(funnel, step - 1, wendi_disk_hand(disk))
                     : wendi_side_start(mesh, wendi_previous_side(funnel->channel[step])),
                 centre),
             last = wendi_xy_sub(end < funnel->end_step
                                     ? wendi_step_corner(funnel, end)
                                     : wendi_side_start(mesh, wendi_previous_side(wendi_across(
                                                                  mesh, funnel->channel[end - 1]))),
                                 centre);
    in = wendi_xy_scale(in, -hand);
    out = wendi_xy_scale(out, -hand);
    if (wendi_xy_dot(first, in) > behind || wendi_xy_dot(last, out) > behind) return false;
    double square = (reach + sure) * (reach + sure);
    wendi_xy corner = wendi_xy_sub(wendi_step_end(funnel, step, !wendi_disk_hand(disk)), centre);
    // At a thin wall, or where storeys meet, a fan can begin within the arc or come to it twice.
    uint32_t laps = 0;
    bool was_early = hand * wendi_xy_cross(in, first) < 0,
         ends_early = hand * wendi_xy_cross(in, last) < 0;
    if (!ends_early && hand * wendi_xy_cross(last, out) >= 0) return false;
    for (wendi_xy before = first; stays_out(before, corner, square);) {
        bool is_early = hand * wendi_xy_cross(in, corner) < 0;
        if (wendi_max_f64(wendi_xy_dot(corner, in), wendi_xy_dot(corner, out)) < ahead &&
            (is_early || hand * wendi_xy_cross(corner, out) < 0))
            break;
        laps += was_early && !is_early;
        was_early = is_early;
        if (++step == end)
            return laps + (is_early && !ends_early) == 1 && stays_out(corner, last, square);
        before = corner;
        corner = wendi_xy_sub(wendi_step_corner(funnel, step), centre);
    }
    return false;
}

// A side that starts at a disk's centre, of a triangle that the channel crosses to or round it.
static wendi_side side_from_disk(const wendi_funnel* funnel, const wendi_walk_query* query,
                                 const wendi_disk* disk) {
    const uint32_t* step = &funnel->channel[disk->step - disk->fan_before];
    if (!wendi_is_leaping(*step)) return disk->radius > 0 ? wendi_next_side(*step) : *step;
    uint32_t vertex = *step - WENDI_CHANNEL_LEAP;
    while (wendi_is_leaping(*step)) step++;
    const wendi_leaps* leaps = &query->ground->leaps;
    uint32_t last = *step >> 2, back = leaps->starts[last];
    if (back == WENDI_NONE) return *step;
    for (uint32_t at = wendi_leap_exit(leaps, back) >> 2;; at = at < last ? at + 1 : at - 1) {
        for (uint32_t k = 0; k < 3; k++)
            if (query->mesh->triangles[at].corners[k] == vertex) return 4 * at + k;
        if (at == last) return *step;
    }
}

// Turns round the start of a side, to the triangle that a spoke points into. Where that is right
// behind, it goes the way that the walker does.
static wendi_side turn_to(const wendi_navmesh* mesh, wendi_side side, wendi_xy spoke,
                          uint32_t hand) {
    wendi_xy centre = wendi_side_start(mesh, side);
    for (uint32_t turns = 0; turns < mesh->triangle_count; turns++) {
        wendi_side back = wendi_previous_side(side);
        bool is_left =
                 wendi_xy_cross(wendi_xy_sub(wendi_side_start(mesh, back), centre), spoke) > 0,
             is_right = wendi_xy_cross(wendi_xy_sub(wendi_side_end(mesh, side), centre), spoke) < 0;
        if (is_left && is_right)
            is_left = hand == WENDI_LEFT;
        else if (!is_left && !is_right)
            break;
        wendi_side next = wendi_across(mesh, is_left ? back : side);
        if (next == WENDI_NONE) break;
        side = is_left ? next : wendi_next_side(next);
    }
    return side;
}

static bool sweep(wendi_probe* probe, wendi_work* work) {
    probe->steps = 0;
    bool is_clear = wendi_probe_is_clear(probe);
    work->spent += WENDI_PROBE_CYCLES + (uint64_t)probe->steps * WENDI_PROBE_TRIANGLE_CYCLES;
    return is_clear;
}

// Finds the triangles of the line's last points, which are round a disk that has room.
static void locate_points(wendi_funnel* funnel, const wendi_walk_query* query,
                          const wendi_disk* disk, wendi_work* work) {
    const wendi_navmesh* mesh = query->mesh;
    wendi_xy centre = wendi_disk_centre(disk);
    wendi_side side = side_from_disk(funnel, query, disk);
    for (uint32_t i = disk->first_point; i < funnel->line_count; i++) {
        wendi_xy at = wendi_line_at(&funnel->line[i]);
        side = turn_to(mesh, side, wendi_xy_sub(at, centre), wendi_disk_hand(disk));
        work->spent += WENDI_PROBE_CYCLES;
        funnel->line[i].triangle = side >> 2;
        if (wendi_xy_turn(wendi_side_end(mesh, side),
                          wendi_side_start(mesh, wendi_previous_side(side)), at) >= 0)
            continue;
        // A leap's fan can reach past the triangles that the corner really has.
        wendi_probe probe = {.mesh = mesh,
                             .from = wendi_settle_in(mesh, side >> 2, centre),
                             .to = at,
                             .triangle = side >> 2};
        sweep(&probe, work);
        funnel->line[i].triangle = probe.triangle;
    }
}

// An open tangent is clear between the sides of the channel. This sweeps the rest of it, from one
// of the leg's ends until the walker is wholly through the nearest side.
static bool end_is_clear(const wendi_funnel* funnel, const wendi_walk_query* query, uint32_t end,
                         wendi_xy toward, wendi_work* work) {
    uint32_t step = end ? funnel->end_step - 1 : funnel->first_step;
    wendi_line_point from = {(float)funnel->ends[1].x, (float)funnel->ends[1].y,
                             funnel->last_triangle, WENDI_NONE};
    wendi_probe probe =
        wendi_probe_along(query, end ? &from : &funnel->line[funnel->first_point], toward);
    wendi_xy way = wendi_xy_sub(toward, probe.from),
             right = wendi_xy_sub(wendi_step_end(funnel, step, 0), probe.from),
             side = wendi_xy_sub(wendi_xy_sub(wendi_step_end(funnel, step, 1), probe.from), right);
    double closing = fabs(wendi_xy_cross(way, side)),
           gap = fabs(wendi_xy_cross(right, side)) +
                 wendi_sure_clearance(query) * sqrt(wendi_xy_dot(side, side));
    if (gap < closing) probe.to = wendi_xy_step(probe.from, way, gap / closing);
    return sweep(&probe, work);
}

// Sweeps to the points round the disk in hand and adds them. If the first is in a fan that has
// room, it leaves the rest in `round`.
static wend_status sweep_round(wendi_funnel* funnel, const wendi_walk_query* query, arc* round,
                               wendi_work* work) {
    wendi_disk* disk = &funnel->disks[funnel->cursor];
    wendi_line_point* last = &funnel->line[funnel->line_count - 1];
    if (last->triangle == WENDI_NONE) locate_points(funnel, query, disk - 1, work);
    wendi_probe probe = wendi_probe_along(query, last, round->centre);
    for (bool is_first = true; round->count > 0; is_first = false) {
        probe.to = wendi_xy_step(round->centre, round->spoke, 1);
        if (!sweep(&probe, work)) return repair(funnel, query, probe.wall, is_first);
        last = &funnel->line[funnel->line_count++];
        *last =
            (wendi_line_point){(float)probe.to.x, (float)probe.to.y, probe.triangle, WENDI_NONE};
        probe.from = probe.to;
        round->spoke = rotated(round->spoke, round->turn);
        round->count--;
        if (!disk->is_roomy) continue;
        // The sweep may have come to another storey, or to the other face of a thin wall.
        locate_points(funnel, query, disk, work);
        if (last->triangle == probe.triangle) break;
        last->triangle = probe.triangle;
        disk->is_roomy = false;
    }
    return WEND_OK;
}

// Whether the tangent to the disk in hand is clear from the last disk's fan, or from the leg's
// start.
WENDI_INLINE bool comes_clear(const wendi_funnel* funnel, const wendi_walk_query* query,
                              wendi_xy to, wendi_work* work) {
    const wendi_disk* before = &funnel->disks[funnel->cursor - 1];
    return before->is_open &&
           (funnel->cursor > 1 ? before->is_roomy : end_is_clear(funnel, query, 0, to, work));
}

static wend_status end_leg(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work) {
    wendi_line_point* last = &funnel->line[funnel->line_count];
    if (funnel->line_count == funnel->line_capacity) return WEND_OUT_OF_NODES;
    if (funnel->cursor > 1 && comes_clear(funnel, query, funnel->ends[1], work) &&
        end_is_clear(funnel, query, 1, wendi_line_at(last - 1), work)) {
        funnel->line[funnel->line_count++] = (wendi_line_point){
            (float)funnel->ends[1].x, (float)funnel->ends[1].y, funnel->last_triangle, WENDI_NONE};
        return WEND_OK;
    }
    wend_status status =
        sweep_round(funnel, query, &(arc){.centre = funnel->ends[1], .count = 1}, work);
    // The same place on another storey is no arrival.
    return status != WEND_OK || is_last_triangle(funnel, query->mesh, last->triangle)
               ? status
               : WEND_NOT_FOUND;
}

wend_status wendi_offset_leg(wendi_funnel* funnel, const wendi_walk_query* query,
                             wendi_work* work) {
    wendi_tangent in = wendi_tangent_after(&funnel->disks[funnel->cursor - 1]), out;
    for (; !wendi_must_stop(work); in = out) {
        uint32_t index = funnel->cursor;
        wendi_disk* disk = &funnel->disks[index];
        if (index + 1 == funnel->disk_count) return end_leg(funnel, query, work);
        out = wendi_tangent_after(disk);
        work->spent += WENDI_FUNNEL_ARC_CYCLES;
        if (wendi_may_be_slack(disk, &in, &out) && wendi_drop_disk(funnel, index)) {
            disk->first_point = funnel->line_count;
            funnel->cursor = index > 1 ? index - 1 : 1;
            funnel->line_count = funnel->disks[funnel->cursor].first_point;
            break;
        }
        arc round = arc_round(disk, in.normal, out.normal);
        if (round.count > funnel->line_capacity - funnel->line_count) return WEND_OUT_OF_NODES;
        disk->is_roomy = has_room_round(funnel, query, disk, in.normal, out.normal, round.reach);
        if (!disk->is_roomy ||
            !comes_clear(funnel, query, wendi_xy_step(round.centre, round.spoke, 1), work)) {
            arc rest = round;
            wend_status status = sweep_round(funnel, query, &rest, work);
            if (status != WEND_OK) return status;
            round = rest;
        }
        for (uint32_t i = 0; i < round.count; i++, round.spoke = rotated(round.spoke, round.turn))
            funnel->line[funnel->line_count++] =
                (wendi_line_point){(float)(round.centre.x + round.spoke.x),
                                   (float)(round.centre.y + round.spoke.y), WENDI_NONE, WENDI_NONE};
        // The axis is followed from each point's triangle.
        if (query->options.method == WEND_WALK_MEDIAL && round.count > 0)
            locate_points(funnel, query, disk, work);
        funnel->disks[++funnel->cursor].first_point = funnel->line_count;
    }
    return WEND_PENDING;
}
