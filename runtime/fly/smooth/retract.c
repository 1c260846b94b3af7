// A cutting-plane method. Each look for the nearest wall gives a plane, and the next look is from
// the place that is farthest from all the planes so far.
#include "runtime/fly/smooth/retract.h"

#include "platform/space.h"

enum { MOST_WALLS = 6, MOST_LOOKS = 9, BISECTIONS = 6 };

// A move must gain this share of its length, or a wall far ahead would draw the path aside.
#define LEAST_SLOPE 0.3F
#define TOLERANCE (1.0F / 32)

// The gap to a wall after a move is about `gap` plus the move's product with `slope`.
typedef struct wall {
    wendi_f4 slope;
    float gap;
} wall;

typedef struct wall_list {
    wall items[MOST_WALLS];
    uint32_t count;
} wall_list;

typedef struct move {
    wendi_f4 step;
    float square;
} move;

static void consider(const wall_list* walls, float gap, wendi_f4 step, move* best) {
    float square = wendi_f4_dot(step, step);
    if (!(square < best->square)) return;
    for (const wall* at = walls->items; at < walls->items + walls->count; at++)
        if (at->gap + wendi_f4_dot(at->slope, step) < gap - 1e-3F) return;
    *best = (move){step, square};
}

// The shortest move to `gap` from every wall. In a plane it ends at that gap from one or two.
static bool find_move(const wall_list* walls, float gap, float longest, wendi_f4* step) {
    move best = {.square = longest * longest};
    for (const wall* a = walls->items; a < walls->items + walls->count; a++) {
        float aa = wendi_f4_dot(a->slope, a->slope), a_lack = gap - a->gap;
        if (aa < 1e-4F) continue;
        consider(walls, gap, wendi_f4_scale(a->slope, wendi_max_f32(a_lack, 0) / aa), &best);
        for (const wall* b = walls->items; b < a; b++) {
            float ab = wendi_f4_dot(a->slope, b->slope), bb = wendi_f4_dot(b->slope, b->slope);
            float determinant = aa * bb - ab * ab, b_lack = gap - b->gap;
            if (determinant < 1e-4F) continue;
            wendi_f4 sum = wendi_f4_step(wendi_f4_scale(a->slope, a_lack * bb - b_lack * ab),
                                         b->slope, b_lack * aa - a_lack * ab);
            consider(walls, gap, wendi_f4_scale(sum, 1 / determinant), &best);
        }
    }
    if (best.square >= longest * longest) return false;
    *step = best.step;
    return true;
}

// The widest gap from `least` to `most` that the planes promise, and the move to it.
static float plan_move(const wall_list* walls, float least, float most, float longest,
                       wendi_f4* step, wendi_work* work) {
    float first_gap = walls->items[0].gap, gap = most;
    for (uint32_t i = 0; i <= BISECTIONS && most - least > TOLERANCE / 2; i++) {
        work->spent += (uint64_t)WENDI_RETRACT_WALL_CYCLES * walls->count * walls->count;
        bool is_met =
            find_move(walls, gap, wendi_min_f32(longest, (gap - first_gap) / LEAST_SLOPE), step);
        *(is_met ? &least : &most) = gap;
        gap = (least + most) / 2;
    }
    return least;
}

static void add_wall(wall_list* walls, const wendi_point_retraction* task, wendi_f4 point,
                     wendi_leeway room) {
    wendi_f4 step = wendi_f4_sub(point, task->source);
    walls->items[walls->count++] =
        (wall){wendi_f4_across(room.away, task->tangent), room.gap - wendi_f4_dot(room.away, step)};
}

// The bounds and the limits are no walls, so a point may slide along them.
static wendi_f4 keep_inside(const wendi_sight* sight, wendi_f4 point) {
    wendi_f4 inset = wendi_f4_set(2 * WENDI_SKIN, 2 * WENDI_SKIN, 2 * WENDI_SKIN, 0);
    if (sight->air && wendi_has_limits(sight->air))
        point = wendi_rounded(wendi_nearest_in_limits(sight->air, wendi_exact_of(point),
                                                      2 * WENDI_SKIN, sight->work));
    return wendi_f4_clamp(point, inset, wendi_f4_sub(wendi_far_corner_f4(sight->geometry), inset));
}

wendi_bead wendi_retract(wendi_sight* sight, const wendi_point_retraction* task) {
    wendi_leeway room = wendi_measure_leeway(sight, task->source, task->wanted);
    wendi_bead best = {task->source, room.gap, false};
    wall_list walls;
    walls.count = 0;
    add_wall(&walls, task, task->source, room);
    float creep = task->creeps ? (sight->radius + room.gap) / 2 + 0.15F : INFINITY;
    float farthest = wendi_min_f32(task->longest_move, creep);
    float longest = wendi_min_f32(task->first_move, farthest);
    for (uint32_t i = 0; i < MOST_LOOKS && best.gap < task->wanted - TOLERANCE; i++) {
        wendi_f4 step = wendi_f4_splat(0);
        float most = wendi_min_f32(task->wanted, walls.items[0].gap + longest);
        float promised = plan_move(&walls, best.gap, most, longest, &step, sight->work);
        if (promised < best.gap + TOLERANCE / 2) break;
        wendi_f4 point = keep_inside(sight, wendi_f4_add(task->source, step));
        if (!wendi_sees(sight, task->source, point)) {
            longest = (wendi_f4_length(step) + wendi_f4_distance(task->source, best.point)) / 2.5F;
            continue;
        }
        room = wendi_measure_leeway(sight, point, promised);
        if (room.gap > best.gap)
            best = (wendi_bead){point, room.gap, wendi_f4_length(step) > 0.8F * creep};
        if (room.gap >= promised - TOLERANCE / 2) {
            longest = wendi_min_f32(3 * longest, farthest);
            continue;
        }
        if (walls.count == MOST_WALLS) break;
        add_wall(&walls, task, point, room);
    }
    return best;
}
