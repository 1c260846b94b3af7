// Adding, changing, reading and removing agents.
#include "platform/error.h"
#include "platform/random.h"
#include "runtime/crowd/crowd.h"
#include "runtime/search/result.h"

// In radii: how far a walker may be moved to fit a new height, whose walls differ a little.
#define HEIGHT_SNAP 0.25

static wend_status find_slot(const wend_crowd* crowd, wend_handle handle, uint32_t* slot,
                             wend_error* error) {
    if (!wendi_is_crowd(crowd)) return WEND_BAD_ARGUMENT;
    *slot = wendi_slot_of(&crowd->handles, handle);
    return *slot == WENDI_NONE ? WENDI_FAIL(error, WEND_NOT_FOUND, "the agent's handle is stale")
                               : WEND_OK;
}

void wendi_set_errand(wend_crowd* crowd, uint32_t slot, uint32_t errand, wend_handle leader) {
    wendi_walker* walker = &crowd->walkers[slot];
    wendi_crowd_lane* lane = wendi_lane_of(crowd, slot);
    if (lane->slot == slot) lane->slot = WENDI_NONE;
    wendi_route_free(&lane->pool, walker->first_chunk);
    walker->first_chunk = WENDI_NO_CHUNK;
    crowd->follower_count -= (walker->flags & WENDI_FOLLOWS) != 0;
    crowd->follower_count += errand == WENDI_FOLLOWS;
    crowd->leaders[slot] = leader;
    wendi_set_flag(walker, WENDI_ERRANDS | WENDI_GIVEN_ROUTE | WENDI_GIVES_WAY, false);
    wendi_set_flag(walker, errand, true);
    walker->status = errand ? WEND_PENDING : WEND_OK;
    walker->setbacks = 0;
    walker->next_look = 0;
    crowd->lodgings[slot].awaited = WENDI_NONE;
    if (crowd->riders.pieces) crowd->riders.voyages[slot].next_way = WENDI_NONE;
    crowd->needs[slot] = WENDI_FIRST_PLAN;
    if (walker->activity != WEND_WALKER_ON_LINK)
        walker->activity = errand ? WEND_WALKER_WAITING : WEND_WALKER_IDLE;
}

static uint32_t errand_of(const wend_walker_def* def) {
    bool follows = def->leader.slot || def->leader.generation;
    return (def->flags & WENDI_ERRANDS) | (follows ? WENDI_FOLLOWS : 0);
}

// Changes only `walker`, a copy of the one in `slot`, and `goal`.
static wend_status read_def(const wend_crowd* crowd, uint32_t slot, const wend_walker_def* given,
                            wend_walker_def* def, wendi_walker* walker, wendi_locus* goal,
                            wend_error* error) {
    const wendi_chart* chart = slot == WENDI_NONE ? &crowd->chart : wendi_chart_of(crowd, slot);
    *goal = (wendi_locus){.frame = WENDI_MAIN_FRAME};
    WENDI_TRY(wendi_read_walker(chart, crowd->metre, given, def, walker, error));
    uint32_t errand = errand_of(def);
    if (wendi_count_bits(errand) > 1)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the agent has more than one of a goal, wandering and a leader");
    wendi_set_flag(walker, WEND_WALKER_HOST_MOVES, def->flags & WEND_WALKER_HOST_MOVES);
    if (errand == WEND_WALKER_HAS_GOAL) {
        *goal = wendi_crowd_locus(crowd, def->goal,
                                  wendi_walker_snap(chart, walker, crowd->tactics.snap));
        if (goal->frame == WENDI_MAIN_FRAME &&
            !(wendi_exact_length(wendi_onto_chart(&crowd->chart, def->goal)) < WENDI_FARTHEST))
            return WENDI_FAIL(error, WEND_BAD_GOAL,
                              "the goal is not finite, or is absurdly far out");
        wendi_set_floats(walker->goal, wendi_onto_chart(&crowd->chart, def->goal));
    } else if (errand == WENDI_FOLLOWS) {
        uint32_t leader = wendi_slot_of(&crowd->handles, def->leader);
        if (leader == WENDI_NONE)
            return WENDI_FAIL(error, WEND_NOT_FOUND, "the leader's handle is stale");
        if (leader == slot || crowd->walkers[leader].flags & WENDI_FOLLOWS)
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "a leader cannot have a leader itself");
    }
    return WEND_OK;
}

static wend_status choose_profile(const wend_crowd* crowd, const wend_walker_def* def,
                                  uint32_t frame, uint32_t present, wendi_traits* traits,
                                  uint32_t* profile, wend_error* error) {
    WENDI_TRY(wendi_read_traits(wendi_frame_level(crowd, frame), def, traits, error));
    traits->frame = frame;
    *profile = wendi_find_profile(&crowd->profiles, traits, present);
    if (*profile != WENDI_NONE) return WEND_OK;
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY,
                      "the agents have %u other pairs of a height and a filter; raise max_profiles",
                      crowd->profiles.capacity - 1);
}

// Puts a walker on another height's floor. One that is on a link must fit where that ends.
static bool change_land(const wendi_land* land, wendi_walker* walker, wendi_lodging* lodging,
                        double radius) {
    bool is_on_link = walker->activity == WEND_WALKER_ON_LINK;
    wendi_exact at =
        is_on_link ? wendi_exact_of_floats(walker->link_end) : wendi_walker_point(walker);
    wendi_walker moved = *walker;
    bool was_on_trust = lodging->is_on_trust;
    if (!wendi_drop_walker(land, &moved, lodging, wendi_off_chart(&land->chart, at), radius,
                           (float)(HEIGHT_SNAP * radius * land->chart.lattice.unit)))
        return false;
    lodging->is_on_trust &= was_on_trust;
    if (is_on_link) {
        wendi_set_floats(moved.link_end, wendi_walker_point(&moved));
        moved.landing = moved.floor_triangle;
        moved.position = walker->position;
        moved.height = walker->height;
    }
    *walker = moved;
    return true;
}

static void show(wend_crowd* crowd, uint32_t slot) {
    const wendi_walker* walker = &crowd->walkers[slot];
    wendi_show_walker(walker, &crowd->bodies[crowd->body_of[slot]]);
    float scale = (float)(wendi_chart_of(crowd, slot)->lattice.unit / crowd->chart.lattice.unit);
    crowd->most_radius = wendi_max_f32(crowd->most_radius, walker->radius * scale);
    crowd->most_speed = wendi_max_f32(crowd->most_speed, walker->speed * scale);
    crowd->most_stop = wendi_max_f32(crowd->most_stop, walker->speed * walker->speed /
                                                           (2 * walker->acceleration) * scale);
}

static wend_status begin_change(const wend_level* level, wend_crowd* crowd, wend_error* error) {
    WENDI_TRY(wendi_crowd_check(level, crowd, error));
    wendi_heed_pieces(crowd);
    return WEND_OK;
}

wend_status wend_crowd_add_agent(const wend_level* level, wend_crowd* crowd,
                                 const wend_walker_def* def, wend_vec3 position,
                                 wend_handle* handle, wend_error* error) {
    if (!handle) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "a place for the handle is needed");
    *handle = (wend_handle){0};
    WENDI_TRY(begin_change(level, crowd, error));
    wendi_walker walker = {.first_chunk = WENDI_NO_CHUNK};
    wend_walker_def known;
    wendi_locus goal;
    WENDI_TRY(read_def(crowd, WENDI_NONE, def, &known, &walker, &goal, error));
    float snap = wendi_walker_snap(&crowd->chart, &walker, crowd->tactics.snap);
    wendi_locus start = wendi_crowd_locus(crowd, position, snap);
    wendi_traits traits;
    uint32_t profile;
    WENDI_TRY(choose_profile(crowd, &known, start.frame, WENDI_NONE, &traits, &profile, error));
    wendi_rescale_walker(&walker, &crowd->chart, &traits.land.chart);
    wendi_lodging lodging = {0};
    if (!wendi_drop_walker(&traits.land, &walker, &lodging, start.point,
                           walker.radius + WENDI_WALKER_SKIN, snap))
        return WENDI_FAIL(error, WEND_BAD_START,
                          "no floor within %g of (%g, %g, %g) has room for radius %g", snap,
                          position.x, position.y, position.z, known.radius);
    uint32_t slot = wendi_free_slot(&crowd->handles);
    if (slot == WENDI_NONE)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "the crowd is full, at %u agents",
                          crowd->handles.capacity);
    *handle = wendi_use_slot(&crowd->handles, slot);
    wendi_join_profile(&crowd->profiles, slot, profile, &traits);
    uint64_t stream = crowd->seed ^ ((uint64_t)handle->generation << 32 | slot);
    walker.seed = wendi_random(&stream);
    walker.room = walker.radius;
    crowd->walkers[slot] = walker;
    crowd->lodgings[slot] = lodging;
    if (crowd->riders.pieces)
        crowd->riders.voyages[slot] = (wendi_voyage){goal, WENDI_NONE, WENDI_NONE, known.height};
    crowd->body_of[slot] = crowd->info.agent_count++;
    crowd->bodies[crowd->body_of[slot]] =
        (wendi_body){.slot = slot & 0x1FFFFF, .rank = WENDI_RANK_IDLE, .sight = WENDI_FULL_SIGHT};
    wendi_set_errand(crowd, slot, errand_of(&known), known.leader);
    show(crowd, slot);
    return WEND_OK;
}

wend_status wend_crowd_set_agent(const wend_level* level, wend_crowd* crowd, wend_handle handle,
                                 const wend_walker_def* def, wend_error* error) {
    uint32_t slot;
    WENDI_TRY(begin_change(level, crowd, error));
    WENDI_TRY(find_slot(crowd, handle, &slot, error));
    wendi_walker *walker = &crowd->walkers[slot], changed = *walker;
    wend_walker_def known;
    wendi_locus goal;
    WENDI_TRY(read_def(crowd, slot, def, &known, &changed, &goal, error));
    wendi_traits traits;
    uint32_t profile, present = crowd->profiles.of_slot[slot];
    WENDI_TRY(choose_profile(crowd, &known, wendi_frame_of(crowd, slot), present, &traits, &profile,
                             error));
    const wendi_traits* old = &crowd->profiles.items[present].traits;
    if (traits.land.height != old->land.height &&
        !change_land(&traits.land, &changed, &crowd->lodgings[slot],
                     wendi_min_f32(walker->radius, changed.radius)))
        return WENDI_FAIL(error, WEND_BAD_START, "the agent has no room for height %g where it is",
                          traits.land.height);
    // What it has planned, or is planning, may no longer be open to it.
    if (!wendi_is_same_traits(&traits, old)) {
        if (wendi_lane_of(crowd, slot)->slot == slot) wendi_lane_of(crowd, slot)->slot = WENDI_NONE;
        crowd->needs[slot] = WENDI_FIRST_PLAN;
        changed.room = 0;
    }
    wendi_leave_profile(&crowd->profiles, slot);
    wendi_join_profile(&crowd->profiles, slot, profile, &traits);
    uint32_t errand = errand_of(&known);
    bool is_same = errand == (walker->flags & WENDI_ERRANDS) &&
                   !(walker->flags & WENDI_GIVEN_ROUTE) && walker->activity != WEND_WALKER_ARRIVED;
    if (crowd->riders.pieces) {
        wendi_voyage* voyage = &crowd->riders.voyages[slot];
        is_same &=
            errand != WEND_WALKER_HAS_GOAL || (goal.frame == voyage->goal.frame &&
                                               wendi_is_same_place(goal.point, voyage->goal.point));
        voyage->goal = goal;
        voyage->height = known.height;
    } else {
        is_same &= wendi_exact_distance(wendi_exact_of_floats(walker->goal),
                                        wendi_exact_of_floats(changed.goal)) == 0;
    }
    *walker = changed;
    wendi_set_flag(walker, WENDI_UNSURE, true);
    if (!is_same) wendi_set_errand(crowd, slot, errand, known.leader);
    crowd->leaders[slot] = known.leader;
    if (errand != WEND_WALKER_WANDERS && wendi_lane_of(crowd, slot)->slot != slot)
        crowd->needs[slot] = WENDI_FIRST_PLAN;
    show(crowd, slot);
    return WEND_OK;
}

// Whether a route keeps to a walker's frame.
static bool stays_in_frame(const wend_crowd* crowd, uint32_t slot, const wend_path* route) {
    for (uint32_t i = 0; wendi_has_pieces(crowd->riders.overlay) && i < route->point_count; i++)
        if (wendi_crowd_locus(crowd, route->points[i], wendi_crowd_snap(crowd, slot)).frame !=
            wendi_frame_of(crowd, slot))
            return false;
    return true;
}

static void aim_at_end(wend_crowd* crowd, uint32_t slot, const wend_path* route) {
    wendi_set_errand(crowd, slot, WEND_WALKER_HAS_GOAL, (wend_handle){0});
    if (crowd->riders.pieces)
        crowd->riders.voyages[slot].goal = wendi_crowd_locus(
            crowd, route->points[route->point_count - 1], wendi_crowd_snap(crowd, slot));
}

wend_status wend_crowd_set_route(const wend_level* level, wend_crowd* crowd, wend_handle handle,
                                 const wend_path* route, wend_error* error) {
    uint32_t slot;
    WENDI_TRY(begin_change(level, crowd, error));
    WENDI_TRY(find_slot(crowd, handle, &slot, error));
    wendi_chart chart = wendi_outer_chart(crowd, slot);
    if (!wendi_route_is_sound(&chart, route))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the route has a bad struct_size, no points, or one that is not finite");
    if (!stays_in_frame(crowd, slot, route)) {
        aim_at_end(crowd, slot, route);
        return WEND_OK;
    }
    wendi_walker* walker = &crowd->walkers[slot];
    wendi_route_pool* pool = &wendi_lane_of(crowd, slot)->pool;
    if (pool->capacity - pool->used <= route->point_count / WENDI_CHUNK_POINTS)
        wendi_reclaim_routes(crowd, slot % crowd->lane_count);
    wendi_stored_route stored = wendi_route_store(pool, &chart, route, 0, UINT32_MAX);
    if (!stored.is_whole) {
        wendi_route_free(pool, stored.first_chunk);
        return WENDI_FAIL(error, WEND_OUT_OF_POINTS,
                          "no room for a route of %u points; raise max_route_points",
                          route->point_count);
    }
    bool is_crossing = walker->activity == WEND_WALKER_ON_LINK;
    aim_at_end(crowd, slot, route);
    wendi_begin_route(walker, pool->chunks, stored);
    if (is_crossing) walker->activity = WEND_WALKER_ON_LINK;
    wendi_set_floats(walker->goal, wendi_exact_of_floats(walker->destination));
    wendi_set_flag(walker, WENDI_GIVEN_ROUTE, true);
    walker->status = WEND_OK;
    crowd->needs[slot] = WENDI_NO_PLAN;
    return WEND_OK;
}

// False, with nothing changed, if there is no floor.
static bool teleport(wend_crowd* crowd, uint32_t slot, wendi_locus place) {
    wendi_walker* walker = &crowd->walkers[slot];
    float snap = wendi_crowd_snap(crowd, slot);
    if (place.frame != wendi_frame_of(crowd, slot)) {
        wendi_transfer to;
        if (!wendi_plan_transfer(crowd, slot, place.frame, &to) ||
            !wendi_drop_walker(&to.traits.land, &to.walker, &to.lodging, place.point, 0, snap))
            return false;
        wendi_make_transfer(crowd, slot, &to);
        return true;
    }
    if (!wendi_drop_walker(&wendi_profile_of(&crowd->profiles, slot)->traits.land, walker,
                           &crowd->lodgings[slot], place.point, 0, snap))
        return false;
    walker->activity = WEND_WALKER_WAITING;
    wendi_set_errand(crowd, slot, walker->flags & WENDI_ERRANDS, crowd->leaders[slot]);
    return true;
}

wend_status wend_crowd_place_agent(const wend_level* level, wend_crowd* crowd, wend_handle handle,
                                   wend_vec3 position, wend_vec3 velocity, wend_error* error) {
    uint32_t slot;
    WENDI_TRY(begin_change(level, crowd, error));
    WENDI_TRY(find_slot(crowd, handle, &slot, error));
    const wendi_land* land = &wendi_profile_of(&crowd->profiles, slot)->traits.land;
    wendi_lodging* lodging = &crowd->lodgings[slot];
    wendi_walker* walker = &crowd->walkers[slot];
    wendi_chart chart = wendi_outer_chart(crowd, slot);
    if (!(wendi_exact_length(wendi_velocity_on_chart(&chart, velocity)) < WENDI_FARTHEST))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the velocity is not finite, or is absurdly high");
    float snap = wendi_crowd_snap(crowd, slot);
    bool is_near = wendi_exact_length(wendi_onto_chart(&chart, position)) < WENDI_FARTHEST;
    if (!is_near ||
        !wendi_move_walker(land, walker, lodging, wendi_point_in(chart.rigid, position), snap)) {
        wendi_locus place = wendi_crowd_locus(crowd, position, snap);
        if (place.frame == WENDI_MAIN_FRAME &&
            !(wendi_exact_length(wendi_onto_chart(&crowd->chart, position)) < WENDI_FARTHEST))
            return WENDI_FAIL(error, WEND_BAD_START,
                              "the position is not finite, or is absurdly far out");
        if (!teleport(crowd, slot, place))
            return WENDI_FAIL(error, WEND_BAD_START, "no floor is within the snap of (%g, %g, %g)",
                              position.x, position.y, position.z);
        chart = wendi_outer_chart(crowd, slot);
    }
    wendi_exact moving = wendi_velocity_on_chart(&chart, velocity);
    walker->velocity = wendi_narrow(wendi_xy_of(moving));
    if (walker->activity == WEND_WALKER_ON_LINK) walker->climb = (float)moving.at[2];
    show(crowd, slot);
    return WEND_OK;
}

wend_status wend_crowd_remove_agent(wend_crowd* crowd, wend_handle handle) {
    uint32_t slot;
    WENDI_TRY(find_slot(crowd, handle, &slot, NULL));
    wendi_set_errand(crowd, slot, 0, (wend_handle){0});
    crowd->needs[slot] = WENDI_NO_PLAN;
    wendi_body last = crowd->bodies[--crowd->info.agent_count];
    crowd->bodies[crowd->body_of[slot]] = last;
    crowd->body_of[last.slot] = crowd->body_of[slot];
    wendi_leave_profile(&crowd->profiles, slot);
    wendi_release_slot(&crowd->handles, slot);
    if (crowd->info.agent_count == 0) crowd->most_radius = crowd->most_speed = crowd->most_stop = 0;
    return WEND_OK;
}

static wend_handle piece_under(const wend_crowd* crowd, uint32_t slot) {
    uint32_t frame = wendi_frame_of(crowd, slot);
    return frame == WENDI_MAIN_FRAME ? (wend_handle){0} : crowd->riders.carriers[frame].handle;
}

static void tell_voyage(const wend_crowd* crowd, uint32_t slot, wend_walker_state* state) {
    const wendi_riders* riders = &crowd->riders;
    state->piece = piece_under(crowd, slot);
    if (!riders->pieces || state->status != WEND_PENDING ||
        riders->roster != riders->pieces->roster || riders->voyages[slot].next_way == WENDI_NONE)
        return;
    state->status = WEND_OK;
    state->dock =
        wendi_handle_at(&riders->pieces->dock_handles, riders->voyages[slot].next_way / 2);
}

wend_status wend_crowd_get_agent(const wend_crowd* crowd, wend_handle handle,
                                 wend_walker_state* state) {
    uint32_t slot;
    WENDI_TRY(find_slot(crowd, handle, &slot, NULL));
    if (!wendi_is_sized(state)) return WEND_BAD_ARGUMENT;
    const wendi_chart outer = wendi_outer_chart(crowd, slot), *chart = &outer;
    const wendi_walker* walker = &crowd->walkers[slot];
    wend_walker_state known = {.activity = walker->activity,
                               .status = walker->status,
                               .position = wendi_walker_position(chart, walker),
                               .velocity = wendi_walker_velocity(chart, walker)};
    tell_voyage(crowd, slot, &known);
    if (crowd->lodgings[slot].status != WEND_OK && walker->activity != WEND_WALKER_ON_LINK) {
        known.status = crowd->lodgings[slot].status;
        if (walker->activity != WEND_WALKER_ARRIVED) known.activity = WEND_WALKER_WAITING;
    }
    if (known.activity == WEND_WALKER_WAITING && !(walker->flags & WENDI_ERRANDS))
        known.activity = WEND_WALKER_IDLE;
    known.destination = known.position;
    if (wendi_has_route(walker)) {
        double ahead = wendi_xy_distance(wendi_widen(walker->target), walker->position);
        known.distance_left = (float)((walker->beyond + ahead) * chart->lattice.unit);
        known.destination = wendi_off_chart(chart, wendi_exact_of_floats(walker->destination));
    }
    if (walker->activity == WEND_WALKER_ON_LINK) {
        known.link = walker->link;
        known.destination = wendi_off_chart(chart, wendi_exact_of_floats(walker->link_end));
    }
    wendi_write_sized(state, &known, sizeof known);
    return WEND_OK;
}

wend_status wend_crowd_get_path(const wend_crowd* crowd, wend_handle handle, wend_path* path) {
    uint32_t slot;
    wend_path result;
    if (!wendi_open_result(&result, path)) return WEND_BAD_ARGUMENT;
    WENDI_TRY(find_slot(crowd, handle, &slot, NULL));
    const wendi_chart outer = wendi_outer_chart(crowd, slot), *chart = &outer;
    const wendi_walker* walker = &crowd->walkers[slot];
    const wendi_chunk* chunks = wendi_lane_of(crowd, slot)->pool.chunks;
    const wend_point_detail none = {0};
    wend_vec3 position = wendi_walker_position(chart, walker);
    wendi_add_point(&result, position, none);
    if (wendi_has_route(walker)) {
        wendi_add_point(
            &result, wendi_off_chart(chart, wendi_attraction_point(chunks, walker->place)), none);
        for (wendi_route_point point = wendi_route_next(chunks, walker->place.point);
             point != WENDI_NONE; point = wendi_route_next(chunks, point))
            wendi_add_point(&result, wendi_off_chart(chart, wendi_route_at(chunks, point)), none);
    } else {
        wendi_add_point(&result, position, none);
    }
    wendi_set_path_piece(&result, piece_under(crowd, slot));
    return wendi_close_result(&result, path);
}
