// Offsets the line round a leg's disks, and checks every piece of it against the walls.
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
    uint32_t count;
} arc;

static wendi_xy rotated(wendi_xy vector, wendi_xy turn) {
    return wendi_xy_step(wendi_xy_scale(vector, turn.x), wendi_xy_left(vector), turn.y);
}

// `turn` is to the left, by up to a whole turn.
static wendi_xy halved(wendi_xy turn) {
    double cosine = sqrt(wendi_max_f64(1 + turn.x, 0) / 2),
           sine = sqrt(wendi_max_f64(1 - turn.x, 0) / 2);
    return (wendi_xy){turn.y < 0 ? -cosine : cosine, sine};
}

static arc arc_round(const wendi_disk* disk) {
    wendi_xy in = wendi_tangent_after(disk - 1).normal, out = wendi_tangent_after(disk).normal;
    double hand = disk->radius > 0 ? 1 : -1;
    double bulge = 1 - (hand * disk->radius < 2 * WENDI_WALK_SKIN ? SHARP_TURN : USUAL_TURN);
    double least_cosine = 1 - bulge / (double)(1U << 2 * disk->fineness);
    arc round = {.centre = wendi_disk_centre(disk), .count = 1};
    wendi_xy half = halved((wendi_xy){wendi_xy_dot(in, out), hand * wendi_xy_cross(in, out)});
    for (; half.x < least_cosine; round.count *= 2) half = halved(half);
    half.y *= hand;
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
    uint32_t last = funnel->line[funnel->first_point].triangle;
    if (funnel->end_step > funnel->first_step)
        last = wendi_across(mesh, funnel->channel[funnel->end_step - 1]) >> 2;
    wendi_probe probe = {
        .mesh = mesh, .from = wendi_settle_in(mesh, last, funnel->ends[1]), .triangle = last};
    probe.to = wendi_settle_in(mesh, triangle, funnel->ends[1]);
    return triangle == last || (wendi_probe_is_clear(&probe) && probe.triangle == triangle);
}

wend_status wendi_offset_step(wendi_funnel* funnel, const wendi_walk_query* query,
                              wendi_work* work) {
    uint32_t index = funnel->cursor;
    if (wendi_drop_if_slack(funnel, query->mesh, index)) {
        funnel->disks[index].first_point = funnel->line_count;
        funnel->cursor = index > 1 ? index - 1 : 1;
        funnel->line_count = funnel->disks[funnel->cursor].first_point;
        return WEND_PENDING;
    }
    bool is_end = index + 1 == funnel->disk_count;
    arc round =
        is_end ? (arc){.centre = funnel->ends[1], .count = 1} : arc_round(&funnel->disks[index]);
    if (round.count > funnel->line_capacity - funnel->line_count) return WEND_OUT_OF_NODES;
    wendi_probe probe =
        wendi_probe_along(query, &funnel->line[funnel->line_count - 1], round.centre);
    for (uint32_t i = 0; i < round.count; i++, round.spoke = rotated(round.spoke, round.turn)) {
        probe.to = wendi_xy_step(round.centre, round.spoke, 1);
        probe.steps = 0;
        bool is_clear = wendi_probe_is_clear(&probe);
        work->spent += WENDI_PROBE_CYCLES + (uint64_t)probe.steps * WENDI_PROBE_TRIANGLE_CYCLES;
        if (!is_clear) return repair(funnel, query, probe.wall, i == 0);
        funnel->line[funnel->line_count++] =
            (wendi_line_point){(float)probe.to.x, (float)probe.to.y, probe.triangle, WENDI_NONE};
        probe.from = probe.to;
    }
    // The same place on another storey is no arrival.
    if (is_end)
        return is_last_triangle(funnel, query->mesh, probe.triangle) ? WEND_OK : WEND_NOT_FOUND;
    funnel->disks[++funnel->cursor].first_point = funnel->line_count;
    return WEND_PENDING;
}
