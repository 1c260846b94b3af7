// Pulls a leg taut, and widens its corners to disks.
#include "runtime/walk/funnel/disks.h"

#include "platform/simd.h"

#include <string.h>

// A corner this little within the skin is not worth a bend.
#define NEGLIGIBLE 1.5

bool wendi_insert_disk(wendi_funnel* funnel, uint32_t index, wendi_disk disk) {
    WENDI_ASSERT(index > 0 && index <= funnel->disk_count);
    if (funnel->disk_count == funnel->disk_capacity) return false;
    memmove(&funnel->disks[index + 1], &funnel->disks[index],
            (funnel->disk_count++ - index) * sizeof disk);
    funnel->disks[index] = disk;
    funnel->disks[index - 1].is_open = false;
    return true;
}

// One disk can lie within its neighbour, where they have different room.
static bool is_within(const wendi_disk* disk, const wendi_disk* other) {
    double spare = (double)other->radius - disk->radius;
    return disk->radius * other->radius > 0 && spare * disk->radius >= 0 &&
           wendi_xy_square(wendi_disk_centre(disk), wendi_disk_centre(other)) <= spare * spare;
}

// The angle from one direction to another, roughly, in quarter turns from -2 to 2.
static double quarter_turns(wendi_xy from, wendi_xy to) {
    double dot = wendi_xy_dot(from, to), cross = wendi_xy_cross(from, to);
    double size = 1 - dot / (fabs(dot) + fabs(cross) + 1e-30);
    return cross < 0 ? -size : size;
}

// The first of the steps up to this one whose sides have the same end on that hand.
WENDI_INLINE uint32_t first_of_fan(const wendi_funnel* funnel, uint32_t step, uint32_t hand) {
    while (step > funnel->first_step && wendi_step_hand(funnel, step) != hand) step--;
    return step;
}

// Whether the channel takes the string well round a disk. Where storeys meet, the floor can wind
// more than a whole turn round one corner, and directions alone cannot tell.
static bool winds_round(const wendi_funnel* funnel, const wendi_disk* disk) {
    uint32_t hand = wendi_disk_hand(disk);
    if (disk->step == funnel->end_step) return false;
    wendi_xy centre = wendi_disk_centre(disk),
             spoke = wendi_xy_sub(wendi_disk_centre(disk - 1), centre);
    if (wendi_xy_square(wendi_step_end(funnel, disk->step, hand), centre) > 0) return false;
    double swept = 0;
    uint32_t step = first_of_fan(funnel, disk->step, hand);
    do {
        wendi_xy next = wendi_xy_sub(wendi_step_end(funnel, step, !hand), centre);
        swept += quarter_turns(spoke, next);
        spoke = next;
    } while (++step < funnel->end_step && wendi_step_hand(funnel, step) != hand);
    swept += quarter_turns(spoke, wendi_xy_sub(wendi_disk_centre(disk + 1), centre));
    // Going straight past sweeps two.
    return (hand == WENDI_LEFT ? swept : -swept) > 2.7;
}

static bool is_slack(const wendi_funnel* funnel, const wendi_disk* disk) {
    if (is_within(disk, disk - 1) || is_within(disk, disk + 1)) return true;
    wendi_xy in = wendi_tangent_after(disk - 1).normal, out = wendi_tangent_after(disk).normal;
    return wendi_xy_cross(in, out) * disk->radius < 0 && !winds_round(funnel, disk);
}

bool wendi_drop_disk(wendi_funnel* funnel, uint32_t index) {
    WENDI_ASSERT(index > 0 && index + 1 < funnel->disk_count);
    if (!is_slack(funnel, &funnel->disks[index])) return false;
    memmove(&funnel->disks[index], &funnel->disks[index + 1],
            (--funnel->disk_count - index) * sizeof *funnel->disks);
    funnel->disks[index - 1].is_open = false;
    return true;
}

// The disk at `centre`, whose fan begins at step `first`. It gets no more than half of any side of
// that. Its own step is the last of them that is no later than `latest`.
WENDI_INLINE wendi_disk disk_at(const wendi_funnel* funnel, const wendi_walk_query* query,
                                wendi_xy centre, uint32_t hand, uint32_t first, uint32_t latest) {
    double narrowest = wendi_xy_square(centre, wendi_step_end(funnel, first, !hand));
    uint32_t end = first + 1;
    for (; end < funnel->end_step && wendi_step_hand(funnel, end) != hand; end++)
        narrowest =
            wendi_min_f64(narrowest, wendi_xy_square(centre, wendi_step_corner(funnel, end)));
    uint32_t step = wendi_min_u32(end - 1, latest);
    return (wendi_disk){.x = (float)centre.x,
                        .y = (float)centre.y,
                        .radius =
                            wendi_disk_radius(funnel, query, centre, sqrt(narrowest) / 2, hand),
                        .step = step,
                        .fan_before = (uint8_t)(step - first),
                        .fan_count = (uint8_t)(end - first > UINT8_MAX ? 0 : end - first)};
}

// The corners that bound the view from the string's last corner, as seen from there.
typedef struct view {
    wendi_xy limits[2];
    uint32_t steps[2]; // where each was met
    uint32_t step;     // the next to look through
} view;

// Looks on along the channel, and returns the hand of the limit that the string bends round, or
// WENDI_NONE.
WENDI_INLINE uint32_t find_bend(const wendi_funnel* funnel, wendi_xy apex, view* sight) {
    const float *xs = funnel->xs, *ys = funnel->ys;
    wendi_xy* limits = sight->limits;
    for (uint32_t end = funnel->end_step; sight->step < end; sight->step++) {
        double x = xs[sight->step], y = ys[sight->step] - apex.y;
        if (signbit(x)) {
            x = -x - apex.x;
            if (limits[WENDI_RIGHT].x * y < limits[WENDI_RIGHT].y * x) continue;
            if (limits[WENDI_LEFT].x * y > limits[WENDI_LEFT].y * x) return WENDI_LEFT;
            limits[WENDI_RIGHT] = (wendi_xy){x, y};
            sight->steps[WENDI_RIGHT] = sight->step;
        } else {
            x -= apex.x;
            if (limits[WENDI_LEFT].x * y > limits[WENDI_LEFT].y * x) continue;
            if (limits[WENDI_RIGHT].x * y < limits[WENDI_RIGHT].y * x) return WENDI_RIGHT;
            limits[WENDI_LEFT] = (wendi_xy){x, y};
            sight->steps[WENDI_LEFT] = sight->step;
        }
    }
    wendi_xy last = wendi_xy_sub(funnel->ends[1], apex);
    bool is_left = wendi_xy_cross(limits[WENDI_LEFT], last) > 0,
         is_right = wendi_xy_cross(limits[WENDI_RIGHT], last) < 0;
    return is_left == is_right ? WENDI_NONE : is_left;
}

// The funnel algorithm: finds each corner from the last.
wend_status wendi_pull_leg(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work) {
    for (; !wendi_must_stop(work); funnel->disk_count++) {
        if (funnel->disk_count == funnel->disk_capacity) return WEND_OUT_OF_NODES;
        wendi_disk* disk = &funnel->disks[funnel->disk_count];
        wendi_xy apex = funnel->disk_count == 1 ? funnel->ends[0] : wendi_disk_centre(disk - 1);
        uint32_t from = funnel->cursor, bend = WENDI_NONE;
        view sight = {.steps = {from, from}, .step = from + 1};
        if (from < funnel->end_step) {
            sight.limits[0] = wendi_xy_sub(wendi_step_end(funnel, from, 0), apex);
            sight.limits[1] = wendi_xy_sub(wendi_step_end(funnel, from, 1), apex);
            bend = find_bend(funnel, apex, &sight);
        }
        work->spent +=
            WENDI_FUNNEL_BEND_CYCLES + (uint64_t)(sight.step - from) * WENDI_FUNNEL_PULL_CYCLES;
        if (bend == WENDI_NONE) {
            *disk = (wendi_disk){.x = (float)funnel->ends[1].x,
                                 .y = (float)funnel->ends[1].y,
                                 .step = funnel->end_step};
            funnel->disk_count++;
            funnel->phase = WENDI_WIDENING;
            funnel->cursor = 0;
            break;
        }
        uint32_t met = bend ? sight.steps[1] : sight.steps[0];
        *disk = disk_at(funnel, query, wendi_step_end(funnel, met, bend), bend,
                        met > from ? met : first_of_fan(funnel, met, bend), sight.step - 1);
        funnel->cursor = disk->step + 1;
    }
    return WEND_PENDING;
}

// What the corners beside a tangent have shown.
typedef struct survey {
    wendi_tangent tangent;
    uint32_t last_step;           // that the tangent may cross
    uint32_t open_from, open_end; // the steps from one disk's fan to the next's
    bool is_open;
    double deepest; // by which the intruder's disk overlaps the tangent
    wendi_disk intruder;
} survey;

// For a corner that may be near the tangent, which is an end of the sides from `step` on.
static void examine(const wendi_funnel* funnel, const wendi_walk_query* query, survey* found,
                    wendi_xy corner, uint32_t hand, uint32_t step) {
    wendi_xy place = wendi_beside(&found->tangent, corner);
    double distance = hand == WENDI_LEFT ? place.y : -place.y;
    bool is_beside = funnel->widest_radius - distance > found->deepest && place.x > NEGLIGIBLE &&
                     place.x < found->tangent.length - NEGLIGIBLE;
    bool is_near = distance < wendi_sure_clearance(query);
    if (!is_beside && !is_near) return;
    do {
        found->is_open &= !(is_near && step >= found->open_from && step < found->open_end);
        if (!is_beside) continue;
        // A side that faces the other way is crossed only after the string has turned round a disk.
        double other = wendi_beside(&found->tangent, wendi_step_end(funnel, step, !hand)).y;
        if (hand == WENDI_LEFT ? place.y <= other : place.y >= other) continue;
        is_beside = false;
        wendi_disk disk =
            disk_at(funnel, query, corner, hand, first_of_fan(funnel, step, hand), step);
        if (fabsf(disk.radius) - distance <= found->deepest) continue;
        found->deepest = fabsf(disk.radius) - distance;
        found->intruder = disk;
    } while (++step <= found->last_step && wendi_step_hand(funnel, step) != hand);
}

// Looks at the channel's corners beside the tangent after a disk.
WENDI_INLINE void survey_tangent(const wendi_funnel* funnel, const wendi_walk_query* query,
                                 const wendi_disk* disk, survey* found) {
    found->deepest = NEGLIGIBLE;
    found->is_open = false;
    if (disk->step == funnel->end_step) return;
    found->last_step = wendi_min_u32(disk[1].step, funnel->end_step - 1);
    found->open_from = disk->step - disk->fan_before + disk->fan_count - (disk->fan_count > 0);
    found->open_end = disk[1].step - disk[1].fan_before + 1;
    found->is_open = found->open_from < found->open_end && found->tangent.length > 0;
    wendi_xy normal = found->tangent.normal;
    double berth = wendi_max_f64(funnel->widest_radius - NEGLIGIBLE, wendi_sure_clearance(query));
    for (uint32_t hand = 0; hand < 2; hand++) {
        wendi_xy end = wendi_step_end(funnel, disk->step, hand);
        double left = wendi_xy_dot(wendi_xy_sub(end, found->tangent.from), normal);
        if ((hand == WENDI_LEFT ? left : -left) < berth)
            examine(funnel, query, found, end, hand, disk->step);
    }
    for (uint32_t step = disk->step + 1; step <= found->last_step; step += 4) {
        wendi_f4 signs = wendi_f4_load(funnel->xs + step);
        wendi_f4 x = wendi_f4_sub(wendi_f4_abs(signs), wendi_f4_splat(disk->x)),
                 y = wendi_f4_sub(wendi_f4_load(funnel->ys + step), wendi_f4_splat(disk->y));
        x = wendi_f4_scale(x, (float)normal.x);
        y = wendi_f4_scale(y, (float)normal.y);
        wendi_f4 left = wendi_f4_add(wendi_f4_add(x, y), wendi_f4_splat(disk->radius));
        // With all that the floats can be out by.
        wendi_f4 doubt = wendi_f4_scale(wendi_f4_add(wendi_f4_abs(x), wendi_f4_abs(y)), 0x1p-21F);
        uint32_t near = wendi_f4_at_most(wendi_f4_flip(left, signs),
                                         wendi_f4_add(doubt, wendi_f4_splat((float)berth)));
        for (near &= 15U >> (3 - wendi_min_u32(found->last_step - step, 3)); near;
             near &= near - 1) {
            uint32_t at = step + wendi_lowest_bit(near);
            examine(funnel, query, found, wendi_step_corner(funnel, at),
                    wendi_step_hand(funnel, at), at);
        }
    }
}

wend_status wendi_widen_leg(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work) {
    wendi_tangent in = {0};
    for (bool knows_in = false; !wendi_must_stop(work);) {
        uint32_t index = funnel->cursor;
        wendi_disk* disk = &funnel->disks[index];
        work->spent += WENDI_FUNNEL_TANGENT_CYCLES +
                       (uint64_t)(disk[1].step - disk->step) * WENDI_FUNNEL_WIDEN_CYCLES;
        if (!knows_in && index > 0) in = wendi_tangent_after(disk - 1);
        survey found;
        found.tangent = wendi_tangent_after(disk);
        survey_tangent(funnel, query, disk, &found);
        disk->is_open = found.is_open;
        knows_in = false;
        if (found.deepest > NEGLIGIBLE && funnel->repairs_left > 0) {
            funnel->repairs_left--;
            if (!wendi_insert_disk(funnel, index + 1, found.intruder)) return WEND_OUT_OF_NODES;
        } else if (index > 0 && wendi_may_be_slack(disk, &in, &found.tangent) &&
                   wendi_drop_disk(funnel, index)) {
            funnel->cursor--;
        } else if (++funnel->cursor + 1 < funnel->disk_count) {
            in = found.tangent;
            knows_in = true;
        } else {
            funnel->phase = WENDI_OFFSETTING;
            funnel->cursor = 1;
            funnel->disks[1].first_point = funnel->line_count;
            funnel->repairs_left = 64 + 4 * funnel->disk_count;
            break;
        }
    }
    return WEND_PENDING;
}
