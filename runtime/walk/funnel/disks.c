// Pulls a leg taut, and widens its corners to disks.
#include "runtime/walk/funnel/disks.h"

#include "platform/assert.h"

#include <string.h>

// A corner this little within the skin is not worth a bend.
#define NEGLIGIBLE 1.5

bool wendi_insert_disk(wendi_funnel* funnel, uint32_t index, wendi_disk disk) {
    WENDI_ASSERT(index <= funnel->disk_count);
    if (funnel->disk_count == funnel->disk_capacity) return false;
    memmove(&funnel->disks[index + 1], &funnel->disks[index],
            (funnel->disk_count++ - index) * sizeof disk);
    funnel->disks[index] = disk;
    return true;
}

WENDI_INLINE wendi_side end_of(const wendi_funnel* funnel, uint32_t step, uint32_t hand) {
    WENDI_ASSERT(step >= funnel->first_step && step < funnel->end_step);
    return hand == WENDI_LEFT ? wendi_next_side(funnel->channel[step]) : funnel->channel[step];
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

// Whether the channel takes the string well round a disk. Where storeys meet, the floor can wind
// more than a whole turn round one corner, and directions alone cannot tell.
static bool winds_round(const wendi_funnel* funnel, const wendi_navmesh* mesh,
                        const wendi_disk* disk) {
    uint32_t hand = disk->radius > 0, step = disk->step;
    wendi_xy centre = wendi_disk_centre(disk),
             spoke = wendi_xy_sub(wendi_disk_centre(disk - 1), centre);
    if (step == funnel->end_step ||
        wendi_xy_square(wendi_side_start(mesh, end_of(funnel, step, hand)), centre) > 0)
        return false;
    uint32_t vertex = wendi_side_vertex(mesh, end_of(funnel, step, hand));
    while (step > funnel->first_step &&
           wendi_side_vertex(mesh, end_of(funnel, step - 1, hand)) == vertex)
        step--;
    double swept = 0;
    for (; step < funnel->end_step && wendi_side_vertex(mesh, end_of(funnel, step, hand)) == vertex;
         step++) {
        wendi_xy next = wendi_xy_sub(wendi_side_start(mesh, end_of(funnel, step, !hand)), centre);
        swept += quarter_turns(spoke, next);
        spoke = next;
    }
    swept += quarter_turns(spoke, wendi_xy_sub(wendi_disk_centre(disk + 1), centre));
    // Going straight past sweeps two.
    return (hand == WENDI_LEFT ? swept : -swept) > 2.7;
}

static bool is_slack(const wendi_funnel* funnel, const wendi_navmesh* mesh,
                     const wendi_disk* disk) {
    if (is_within(disk, disk - 1) || is_within(disk, disk + 1)) return true;
    wendi_xy in = wendi_tangent_after(disk - 1).normal, out = wendi_tangent_after(disk).normal;
    return wendi_xy_cross(in, out) * disk->radius < 0 && !winds_round(funnel, mesh, disk);
}

bool wendi_drop_if_slack(wendi_funnel* funnel, const wendi_navmesh* mesh, uint32_t index) {
    if (index == 0 || index + 1 >= funnel->disk_count ||
        !is_slack(funnel, mesh, &funnel->disks[index]))
        return false;
    memmove(&funnel->disks[index], &funnel->disks[index + 1],
            (--funnel->disk_count - index) * sizeof *funnel->disks);
    return true;
}

// The disk at one end of a step's side. It gets no more than half of any side that it is an end of.
static wendi_disk disk_at(const wendi_funnel* funnel, const wendi_walk_query* query, uint32_t step,
                          uint32_t hand) {
    const wendi_navmesh* mesh = query->mesh;
    uint32_t vertex = wendi_side_vertex(mesh, end_of(funnel, step, hand)), first = step;
    wendi_xy centre = wendi_xy_at(mesh->vertices[vertex].spot);
    while (first > funnel->first_step &&
           wendi_side_vertex(mesh, end_of(funnel, first - 1, hand)) == vertex)
        first--;
    double narrowest = INFINITY;
    for (uint32_t at = first;
         at < funnel->end_step && wendi_side_vertex(mesh, end_of(funnel, at, hand)) == vertex; at++)
        narrowest = wendi_min_f64(
            narrowest, wendi_xy_square(centre, wendi_side_start(mesh, end_of(funnel, at, !hand))));
    return (wendi_disk){.x = (float)centre.x,
                        .y = (float)centre.y,
                        .radius =
                            wendi_disk_radius(funnel, query, centre, sqrt(narrowest) / 2, hand),
                        .step = step};
}

// The funnel algorithm: finds the next corner from the last.
wend_status wendi_pull_step(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work) {
    const wendi_navmesh* mesh = query->mesh;
    wendi_xy apex = funnel->disk_count == 1
                        ? funnel->ends[0]
                        : wendi_disk_centre(&funnel->disks[funnel->disk_count - 1]);
    wendi_xy limits[2] = {apex, apex};
    uint32_t steps[2] = {0, 0}, bend = WENDI_NONE, step = funnel->cursor;
    for (; step <= funnel->end_step && bend == WENDI_NONE; step++)
        for (uint32_t hand = 0; hand < 2; hand++) {
            wendi_xy corner = step < funnel->end_step
                                  ? wendi_side_start(mesh, end_of(funnel, step, hand))
                                  : funnel->ends[1];
            if (wendi_is_past(hand, apex, limits[hand], corner)) continue;
            if (wendi_is_past(!hand, apex, limits[!hand], corner)) {
                bend = !hand;
                break;
            }
            limits[hand] = corner;
            steps[hand] = step;
        }
    work->spent +=
        WENDI_FUNNEL_DISK_CYCLES + (uint64_t)(step - funnel->cursor) * WENDI_FUNNEL_PULL_CYCLES;
    wendi_disk disk = {
        .x = (float)funnel->ends[1].x, .y = (float)funnel->ends[1].y, .step = funnel->end_step};
    if (bend == WENDI_NONE) {
        funnel->phase = WENDI_WIDENING;
        funnel->cursor = 0;
    } else {
        disk = disk_at(funnel, query, steps[bend], bend);
        funnel->cursor = steps[bend] + 1;
    }
    return wendi_insert_disk(funnel, funnel->disk_count, disk) ? WEND_PENDING : WEND_OUT_OF_NODES;
}

// The corner of the channel whose disk most overlaps the tangent after disk `index`.
static bool find_intruder(const wendi_funnel* funnel, const wendi_walk_query* query, uint32_t index,
                          wendi_disk* intruder) {
    const wendi_disk* disk = &funnel->disks[index];
    wendi_tangent tangent = wendi_tangent_after(disk);
    double widest = funnel->widest_radius;
    double deepest = NEGLIGIBLE;
    uint32_t end = wendi_min_u32(disk[1].step + 1, funnel->end_step);
    for (uint32_t step = disk->step; step < end; step++) {
        const wendi_xy places[2] = {
            wendi_beside(&tangent, wendi_side_start(query->mesh, funnel->channel[step])),
            wendi_beside(&tangent, wendi_side_end(query->mesh, funnel->channel[step]))};
        // A side that faces the other way is crossed only after the string has turned round a disk.
        if (places[WENDI_LEFT].y <= places[WENDI_RIGHT].y) continue;
        for (uint32_t hand = 0; hand < 2; hand++) {
            wendi_xy place = places[hand];
            double distance = hand == WENDI_LEFT ? place.y : -place.y;
            if (widest - distance <= deepest || place.x <= NEGLIGIBLE ||
                place.x >= tangent.length - NEGLIGIBLE)
                continue;
            wendi_disk found = disk_at(funnel, query, step, hand);
            if (fabsf(found.radius) - distance <= deepest) continue;
            deepest = fabsf(found.radius) - distance;
            *intruder = found;
        }
    }
    return deepest > NEGLIGIBLE;
}

wend_status wendi_widen_step(wendi_funnel* funnel, const wendi_walk_query* query,
                             wendi_work* work) {
    uint32_t index = funnel->cursor;
    const wendi_disk* disk = &funnel->disks[index];
    work->spent += WENDI_FUNNEL_DISK_CYCLES +
                   (uint64_t)(disk[1].step - disk->step) * WENDI_FUNNEL_WIDEN_CYCLES;
    wendi_disk intruder;
    if (funnel->repairs_left > 0 && find_intruder(funnel, query, index, &intruder)) {
        funnel->repairs_left--;
        return wendi_insert_disk(funnel, index + 1, intruder) ? WEND_PENDING : WEND_OUT_OF_NODES;
    }
    if (wendi_drop_if_slack(funnel, query->mesh, index)) {
        funnel->cursor--;
    } else if (++funnel->cursor + 1 == funnel->disk_count) {
        funnel->phase = WENDI_OFFSETTING;
        funnel->cursor = 1;
        funnel->disks[1].first_point = funnel->line_count;
        funnel->repairs_left = 64 + 4 * funnel->disk_count;
    }
    return WEND_PENDING;
}
