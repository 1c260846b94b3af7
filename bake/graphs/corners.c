#include "bake/graphs/corners.h"

#include "runtime/walk/edit/edit.h"
#include "runtime/walk/locate/probe.h"

enum { NODES_PER_TASK = 64 };

// From 0 to 4, for a direction in the frame of `base`.
static double diamond_angle(wendi_xy base, wendi_xy way) {
    double x = wendi_xy_dot(base, way), y = wendi_xy_cross(base, way);
    double half = 1 - x / (fabs(x) + fabs(y));
    return y < 0 ? 4 - half : half;
}

static wendi_xy along(const wendi_navmesh* mesh, wendi_side side) {
    return wendi_xy_sub(wendi_side_end(mesh, side), wendi_side_start(mesh, side));
}

// The angle at the far side of the triangle whose near side is at `angle`.
static double angle_after(const wendi_navmesh* mesh, wendi_side wall, wendi_side side,
                          double angle) {
    wendi_xy far = wendi_xy_scale(along(mesh, wendi_previous_side(side)), -1);
    double next = diamond_angle(along(mesh, wall), far);
    // Where storeys meet, the floor can wind more than a whole turn round a corner.
    while (next < angle - 1) next += 4;
    return next;
}

bool wendi_find_corner(const wendi_navmesh* mesh, wendi_side side, wendi_corner* corner) {
    if ((side & 3) == 3 || wendi_across(mesh, side) != WENDI_NONE) return false;
    double angle = 0;
    wendi_side last = side;
    for (wendi_side next = side; next != WENDI_NONE; next = wendi_turn_left(mesh, next)) {
        angle = angle_after(mesh, side, next, angle);
        last = next;
    }
    *corner = (wendi_corner){side,
                             wendi_side_start(mesh, side),
                             {wendi_xy_left(wendi_xy_unit(along(mesh, side))),
                              wendi_xy_left(wendi_xy_unit(along(mesh, wendi_previous_side(last))))},
                             angle};
    return angle > 2;
}

wendi_place wendi_corner_spoke(const wendi_navmesh* mesh, const wendi_corner* corner,
                               double angle) {
    wendi_side side = corner->wall;
    for (double reached = 0; wendi_turn_left(mesh, side) != WENDI_NONE;
         side = wendi_turn_left(mesh, side)) {
        reached = angle_after(mesh, corner->wall, side, reached);
        if (reached >= angle) break;
    }
    wendi_xy base = along(mesh, corner->wall);
    for (uint32_t turn = 0; turn < (uint32_t)angle; turn++) base = wendi_xy_left(base);
    angle -= floor(angle);
    return (wendi_place){wendi_xy_unit(wendi_xy_lerp(base, wendi_xy_left(base), angle)), side >> 2};
}

wendi_place wendi_out_from_corner(const wendi_navmesh* mesh, const wendi_corner* corner,
                                  double angle, double distance) {
    wendi_place spoke = wendi_corner_spoke(mesh, corner, angle);
    wendi_place from = {wendi_xy_step(corner->point, spoke.point, 1e-3), spoke.triangle};
    // A spoke can lie along a side, and a walk from just outside its triangle ends anywhere.
    from.point = wendi_xy_lerp(from.point, wendi_settle_in(mesh, from.triangle, from.point), 1e-3);
    while (distance > 0.05) {
        wendi_place to = {.point = wendi_xy_step(corner->point, spoke.point, distance)};
        to.triangle = wendi_cross_navmesh(mesh, from, to.point, &(wendi_trail){0});
        if (to.triangle != WENDI_NONE) return to;
        distance /= 2;
    }
    return from;
}

typedef WENDI_ARRAY(wendi_built_edge) line_list;

typedef struct line_search {
    const wendi_graph_builder* builder;
    const wendi_sight_rules* rules;
    line_list* lists; // by task
} line_search;

typedef struct eye {
    const line_search* state;
    line_list* lines;
    uint32_t node;
} eye;

static void note_line(void* user, uint32_t node, double width) {
    const eye* from = user;
    const wendi_sight_rules* rules = from->state->rules;
    if (node <= from->node) return;
    if (rules->wants && !rules->wants(rules->user, from->node, node)) width = WENDI_LANDMARKS_ONLY;
    if (width < 0 && !from->state->builder->record.is_exact) return;
    wendi_built_edge line = {from->node, {.target = node, .width = (float)width}};
    (void)WENDI_PUSH(from->state->builder->bake->pool, *from->lines, line);
}

static void look_from_nodes(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    const line_search* state = task;
    const wendi_graph_builder* builder = state->builder;
    wendi_beam_of_sight beams[WENDI_BAKE_BEAMS];
    eye from = {state, &state->lists[item], item * NODES_PER_TASK};
    wendi_lookout lookout = wendi_graph_lookout(builder, beams, note_line, &from);
    lookout.range = state->rules->range;
    for (uint32_t end = wendi_min_u32(from.node + NODES_PER_TASK, builder->nodes.count);
         from.node < end; from.node++)
        if (!state->rules->looks_from || state->rules->looks_from(state->rules->user, from.node))
            wendi_look_round(&lookout, wendi_node_place(&builder->nodes.items[from.node]));
}

wend_status wendi_join_sight_lines(wendi_graph_builder* builder, const wendi_sight_rules* rules) {
    const wendi_bake* bake = builder->bake;
    uint32_t tasks = (builder->nodes.count + NODES_PER_TASK - 1) / NODES_PER_TASK;
    line_search state = {builder, rules, WENDI_NEW(bake->pool, line_list, tasks)};
    WENDI_TRY(wendi_report(bake, "sight lines", 0));
    WENDI_TRY(wendi_run(bake, "sight lines", look_from_nodes, &state, tasks));
    for (const line_list* list = state.lists; list < state.lists + tasks; list++) {
        for (const wendi_built_edge* line = list->items;
             list->count && line < list->items + list->count; line++)
            wendi_graph_add_line(builder, line->from, line->edge.target, line->edge.width);
        wendi_release(bake->pool, list->items);
    }
    wendi_release(bake->pool, state.lists);
    return WEND_OK;
}
