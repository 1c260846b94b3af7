// The baked axis knows nothing of obstacles and prices. Where a level has either, the leg is
// tried in short pieces, and each run of pieces whose part of the axis is free moves onto it.
#include "runtime/walk/medial/medial.h"

#include "runtime/walk/locate/follow_floor.h"
#include "runtime/walk/medial/axis_retraction.h"

// A corner this many lattice units from the line between its neighbours is left out.
#define STRAIGHT_ENOUGH 0.5

typedef struct follower {
    const wendi_walk_query* query;
    const wendi_line_point* leg;
    uint32_t count;
    wendi_corner_visitor* visit;
    void* user;
    wendi_xy visited, waiting;
} follower;

// A place on the leg.
typedef struct cursor {
    wendi_stand stand; // of which the point, the footing, the triangle and the patch are kept up
    uint32_t arc;      // whose slab holds it
    uint32_t next;     // point of the leg
    bool is_plain;     // the piece that led here cost its length
} cursor;

typedef struct trial {
    const wendi_walk_query* query;
    wendi_stand stand;
    bool is_free;
} trial;

static void add_corner(follower* state, wendi_xy corner) {
    wendi_xy nearest = wendi_xy_nearest(state->visited, corner, state->waiting);
    if (wendi_xy_distance(nearest, state->waiting) > STRAIGHT_ENOUGH) {
        state->visit(state->user, state->waiting);
        state->visited = state->waiting;
    }
    state->waiting = corner;
}

static void add_centre(void* user, const wendi_axis_disk* disk) {
    add_corner(user, disk->centre);
}

// Returns whether a disk of that radius met no wall. `*is_plain` says that the way cost its length.
static bool step_to(const wendi_walk_query* query, wendi_stand* stand, wendi_xy to, double radius,
                    bool* is_plain) {
    wendi_probe probe = wendi_probe_from(query, stand, to, radius);
    bool is_clear = wendi_probe_is_clear(&probe);
    wendi_area_ray way = {stand->point, to, .patch = stand->patch};
    if (query->prices.areas)
        wendi_cross_areas(query->prices.areas, &query->filter, 0, INFINITY, &way);
    *is_plain = !query->prices.areas || fabs(way.cost - wendi_xy_distance(way.from, to)) < 1;
    stand->patch = way.patch;
    stand->triangle = probe.triangle;
    stand->point = wendi_settle_in(query->mesh, probe.triangle, to);
    stand->footing = wendi_follow_floor(query->ground, stand->footing, to, NULL, NULL);
    return is_clear;
}

static void try_step(trial* state, wendi_xy to) {
    bool is_plain;
    state->is_free = state->is_free &&
                     step_to(state->query, &state->stand, to,
                             wendi_least_clearance(state->query->radius), &is_plain) &&
                     is_plain;
}

static void try_centre(void* user, const wendi_axis_disk* disk) {
    try_step(user, disk->centre);
}

// A way that grazes a wall for too long to be followed ends the disks early, and gives false.
static bool retract(const follower* state, const cursor* from, const cursor* to,
                    wendi_disk_visitor* visit, void* user) {
    const wendi_walk_query* query = state->query;
    wendi_retraction retraction;
    wendi_retraction_begin(&retraction,
                           (wendi_axis_sampler){query->ground, visit, user, query->radius, 0},
                           from->arc, from->stand.point);
    for (uint32_t next = from->next; next < to->next; next++)
        if (!wendi_cross_slabs(&retraction.walk, wendi_line_at(&state->leg[next]))) return false;
    if (!wendi_cross_slabs(&retraction.walk, to->stand.point)) return false;
    wendi_retraction_end(&retraction);
    return true;
}

static bool axis_is_free(const follower* state, const cursor* from, const cursor* to) {
    trial tried = {state->query, from->stand, true};
    if (from->arc == WENDI_NONE || !retract(state, from, to, try_centre, &tried)) return false;
    try_step(&tried, to->stand.point);
    return tried.is_free;
}

// Whether the slabs can be followed all along the leg, so that retracting it cannot fail.
static bool is_followed(const follower* state, const cursor* start) {
    wendi_slab_walk walk = {
        .ground = state->query->ground, .arc = start->arc, .point = start->stand.point};
    bool is_on_slabs = start->arc != WENDI_NONE;
    for (uint32_t next = 1; is_on_slabs && next < state->count; next++)
        is_on_slabs = wendi_cross_slabs(&walk, wendi_line_at(&state->leg[next]));
    return is_on_slabs;
}

// One piece further on: as long as the agent is tall, or up to the leg's next point.
static cursor advance(const follower* state, cursor at) {
    const wendi_ground* ground = state->query->ground;
    wendi_xy to = wendi_line_at(&state->leg[at.next]);
    double longest = wendi_max_f64(ground->record->agent_height / ground->lattice.unit, 1024);
    double length = wendi_xy_distance(at.stand.point, to);
    bool arrives = length < 1.5 * longest;
    if (!arrives) to = wendi_xy_lerp(at.stand.point, to, longest / length);
    wendi_slab_walk walk = {.ground = ground, .arc = at.arc, .point = at.stand.point};
    if (at.arc != WENDI_NONE) at.arc = wendi_cross_slabs(&walk, to) ? walk.arc : WENDI_NONE;
    if (!step_to(state->query, &at.stand, to, 0, &at.is_plain) || arrives) {
        at.stand.triangle = state->leg[at.next].triangle;
        at.stand.point = wendi_line_at(&state->leg[at.next++]);
        if (!arrives) at.arc = WENDI_NONE;
    }
    return at;
}

static void add_run(follower* state, const cursor* from, const cursor* to) {
    if (axis_is_free(state, from, to))
        retract(state, from, to, add_centre, state);
    else
        for (uint32_t next = from->next; next < to->next; next++)
            add_corner(state, wendi_line_at(&state->leg[next]));
    add_corner(state, to->stand.point);
}

static void follow_in_pieces(follower* state, cursor at) {
    cursor run = at;
    bool has_run = false;
    while (at.next < state->count) {
        cursor next = advance(state, at);
        // Beside a border, the way to the axis and back would only run along that.
        bool is_free = at.is_plain && next.is_plain &&
                       (!state->query->prices.areas || next.next == state->count ||
                        advance(state, next).is_plain) &&
                       axis_is_free(state, &at, &next);
        if (!is_free) {
            if (has_run) add_run(state, &run, &at);
            add_corner(state, next.stand.point);
            run = next;
        }
        has_run = is_free;
        at = next;
    }
    if (has_run) add_run(state, &run, &at);
}

void wendi_follow_axis(const wendi_walk_query* query, wendi_footing start,
                       const wendi_line_point* leg, uint32_t count, wendi_corner_visitor* visit,
                       void* user) {
    const wendi_ground* ground = query->ground;
    wendi_xy origin = wendi_line_at(leg);
    follower state = {query, leg, count, visit, user, origin, origin};
    cursor first = {.next = 1, .is_plain = true};
    cursor last = {.stand.point = wendi_line_at(&leg[count - 1]), .next = count - 1};
    bool is_plain = query->mesh == &ground->mesh && !query->prices.areas;
    first.stand.baked_triangle = leg->triangle;
    if (!is_plain) wendi_stand_at(query, start, &first.stand);
    uint32_t triangle = first.stand.baked_triangle;
    first.arc = wendi_find_slab(ground, triangle, wendi_settle_in(&ground->mesh, triangle, origin));
    first.stand = (wendi_stand){.point = wendi_settle_in(query->mesh, leg->triangle, origin),
                                .footing = start,
                                .triangle = leg->triangle,
                                .patch = first.stand.patch};
    if (is_plain ? is_followed(&state, &first) : axis_is_free(&state, &first, &last)) {
        retract(&state, &first, &last, add_centre, &state);
        add_corner(&state, last.stand.point);
    } else {
        follow_in_pieces(&state, first);
    }
}
