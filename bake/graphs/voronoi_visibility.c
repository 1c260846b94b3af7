// The visibility-Voronoi diagram (Wein, van den Berg and Halperin): the visibility graph of the
// walls grown by a clearance, joined to the medial axis wherever the grown walls meet. A polygon
// stands for each grown corner.
#include "bake/graphs/corners.h"
#include "bake/graphs/graphs.h"
#include "runtime/walk/graphs/clearance.h"
#include "runtime/walk/locate/follow_floor.h"
#include "runtime/walk/medial/axis.h"

// In clearances. A polygon's points are at most 53 degrees apart, and must stand out this far for
// its sides to keep the clearance.
#define POLYGON_REACH 1.1
// The axis is used where it is narrower than this, so that it takes over before polygons overlap.
#define AXIS_REACH 1.12
// What a sight line must keep.
#define LINE_REACH 0.97

typedef struct diagram {
    wendi_graph_builder* builder;
    double clearance;
    uint32_t* node_of_event; // by node of the axis: ours plus 1, or 0

    // Along the arc in hand.
    wendi_footing at;
    double radius;
    uint32_t last; // the node at `at`, or WENDI_NONE in the open
} diagram;

static bool is_clear(const diagram* state, wendi_place from, wendi_xy to) {
    wendi_probe probe = {.mesh = &state->builder->ground->mesh,
                         .from = from.point,
                         .to = to,
                         .radius = LINE_REACH * state->clearance,
                         .triangle = from.triangle};
    return wendi_probe_is_clear(&probe);
}

static void add_polygon(const diagram* state, const wendi_corner* corner) {
    const wendi_navmesh* mesh = &state->builder->ground->mesh;
    double span = corner->angle - 2;
    uint32_t sides = span < 0.25 ? 0 : (uint32_t)ceil(2 * span - 1e-6);
    for (uint32_t i = 0; i <= sides; i++) {
        double angle = 1 + span * (sides ? (double)i / sides : 0.5);
        wendi_place place =
            wendi_out_from_corner(mesh, corner, angle, POLYGON_REACH * state->clearance);
        if (is_clear(state, place, place.point))
            wendi_graph_add_place(state->builder, place,
                                  wendi_pack_spoke(wendi_corner_spoke(mesh, corner, angle).point));
    }
}

static void move_to(diagram* state, wendi_xy point) {
    state->at = wendi_follow_floor(state->builder->ground, state->at, point, NULL, NULL);
}

static uint32_t node_at_event(diagram* state, uint32_t arc) {
    const wendi_ground* ground = state->builder->ground;
    uint32_t* known = &state->node_of_event[wendi_arc_node(&ground->axis, arc)];
    if (*known == 0)
        *known =
            1 + wendi_graph_add_node(state->builder, wendi_arc_footing(ground, arc), WENDI_ON_AXIS);
    return *known - 1;
}

static void chain(diagram* state, uint32_t node) {
    wendi_graph_connect(state->builder, state->last, node);
    state->last = node;
}

static void follow_disk(void* user, const wendi_axis_disk* disk) {
    diagram* state = user;
    double limit = AXIS_REACH * state->clearance;
    wendi_xy before = wendi_xy_of(state->at.point);
    bool is_narrow = disk->radius < limit;
    if (wendi_xy_square(before, disk->centre) < 4) return;
    if (is_narrow != (state->radius < limit)) {
        move_to(state, wendi_xy_lerp(before, disk->centre,
                                     (limit - state->radius) / (disk->radius - state->radius)));
        chain(state, wendi_graph_add_node(state->builder, state->at, 0));
    }
    move_to(state, disk->centre);
    state->radius = disk->radius;
    wendi_xy end = wendi_arc_start(&state->builder->ground->axis, disk->arc ^ 1);
    if (!is_narrow)
        state->last = WENDI_NONE;
    else if (wendi_xy_square(end, disk->centre) >= 4)
        chain(state, wendi_graph_add_node(state->builder, state->at, WENDI_ON_AXIS));
}

// A branch that ends in a corner of a room leads nowhere.
static bool is_spur(const wendi_ground* ground, uint32_t arc) {
    const wendi_axis* axis = &ground->axis;
    return wendi_arc_next(axis, arc) == (arc ^ 1) &&
           wendi_arc_clearance(axis, &ground->mesh, arc ^ 1) < WENDI_WALK_SKIN;
}

static void add_narrow_parts(diagram* state, uint32_t arc) {
    const wendi_ground* ground = state->builder->ground;
    const wendi_axis* axis = &ground->axis;
    double limit = AXIS_REACH * state->clearance;
    if (is_spur(ground, arc) || is_spur(ground, arc ^ 1)) return;
    state->at = wendi_arc_footing(ground, arc);
    state->radius = wendi_arc_clearance(axis, &ground->mesh, arc);
    state->last = state->radius < limit ? node_at_event(state, arc) : WENDI_NONE;
    wendi_sample_arc(&(wendi_axis_sampler){.ground = ground, .visit = follow_disk, .user = state},
                     arc, 0, 1);
    if (wendi_arc_clearance(axis, &ground->mesh, arc ^ 1) < limit)
        chain(state, node_at_event(state, arc ^ 1));
}

static bool is_wanted(const void* user, uint32_t a, uint32_t b) {
    const diagram* state = user;
    const wendi_route_node *from = &state->builder->nodes.items[a],
                           *to = &state->builder->nodes.items[b];
    return to->detail != WENDI_ON_AXIS &&
           wendi_suits_spoke(from, wendi_node_xy(to), state->clearance) &&
           wendi_suits_spoke(to, wendi_node_xy(from), state->clearance) &&
           is_clear(state, wendi_node_place(from), wendi_node_xy(to));
}

static bool is_in_the_open(const void* user, uint32_t node) {
    const diagram* state = user;
    return state->builder->nodes.items[node].detail != WENDI_ON_AXIS;
}

wend_status wendi_fill_voronoi_visibility(wendi_graph_builder* builder) {
    const wendi_ground* ground = builder->ground;
    diagram state = {.builder = builder,
                     .clearance = wendi_graph_size(builder, ground->record->agent_height / 3),
                     .node_of_event =
                         WENDI_NEW(builder->bake->pool, uint32_t, ground->axis.node_count)};
    if (!state.node_of_event) return wendi_out_of_memory(builder->bake);
    if (state.clearance < WENDI_WALK_SKIN)
        return WENDI_FAIL(builder->bake->error, WEND_BAD_INPUT,
                          "a clearance of %g is too fine for this level; give at least %g, or use "
                          "the visibility graph",
                          (double)builder->record.size, 16 * ground->lattice.unit);
    for (wendi_side side = 0; side < 4 * ground->mesh.triangle_count; side++) {
        wendi_corner corner;
        if (wendi_find_corner(&ground->mesh, side, &corner)) add_polygon(&state, &corner);
    }
    for (uint32_t arc = 0; arc < ground->axis.arc_count; arc += 2) add_narrow_parts(&state, arc);
    wendi_release(builder->bake->pool, state.node_of_event);
    return wendi_join_sight_lines(builder,
                                  &(wendi_sight_rules){0, is_in_the_open, is_wanted, &state});
}
