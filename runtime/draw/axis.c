// The medial axis, following the floor, and its clearance disks.
#include "runtime/walk/medial/axis.h"
#include "runtime/draw/pen.h"

// The cosine and sine of one chord's share of a turn.
enum { CIRCLE_CHORDS = 24 };
#define CHORD_COSINE 0.9659258262890683
#define CHORD_SINE 0.25881904510252074

static void walk_to(void* user, const wendi_axis_disk* disk) {
    wendi_pen* pen = user;
    if (wendi_xy_square(wendi_xy_of(pen->at.point), disk->centre) > 0)
        wendi_pen_follow_floor(pen, disk->centre);
}

void wendi_draw_axis(const wendi_painter* painter) {
    const wendi_ground* ground = painter->ground;
    for (uint32_t arc = 0; arc < ground->axis.arc_count; arc += 2) {
        wendi_pen pen = {painter, wendi_arc_footing(ground, arc), WENDI_NONE};
        wendi_sample_arc(&(wendi_axis_sampler){.ground = ground, .visit = walk_to, .user = &pen},
                         arc, 0, 1);
    }
}

// True for one arc of each fork.
static bool leads_a_fork(const wendi_axis* axis, uint32_t first) {
    uint32_t count = 1, arc = wendi_arc_next(axis, first ^ 1);
    for (; arc > first && count < axis->arc_count; count++) arc = wendi_arc_next(axis, arc ^ 1);
    return arc == first && count > 2;
}

void wendi_draw_disks(const wendi_painter* painter) {
    const wendi_ground* ground = painter->ground;
    for (uint32_t arc = 0; arc < ground->axis.arc_count; arc++) {
        if (!leads_a_fork(&ground->axis, arc)) continue;
        const wendi_footing centre = wendi_arc_footing(ground, arc);
        wendi_xy spoke = {wendi_arc_clearance(&ground->axis, &ground->mesh, arc), 0};
        wendi_pen pen = {painter, centre, WENDI_NONE};
        pen.at.point.at[0] += spoke.x;
        for (uint32_t chord = 0; chord < CIRCLE_CHORDS; chord++) {
            spoke = wendi_xy_step(wendi_xy_scale(spoke, CHORD_COSINE), wendi_xy_left(spoke),
                                  CHORD_SINE);
            wendi_footing rim = centre;
            rim.point.at[0] += spoke.x;
            rim.point.at[1] += spoke.y;
            wendi_pen_line_to(&pen, rim);
        }
    }
}
