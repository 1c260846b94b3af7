// Turns an objective into a course: a straight line, a repair of the old course, or a search.
#include "runtime/squad/squad.h"

// A repair stands in for a search while the repairs so far are at most this share of the course, or
// while the course is at most this much longer than the straight line.
#define MOST_PATCHED 0.5F
#define MOST_STRETCH 1.15F
// A new course that turns the agent back must be this much shorter than the one that it has.
#define LEAST_SAVING 0.85F
// The start of a way serves a goal that has moved by this share of the rest.
#define MOST_DRIFT 0.1F

static void adopt(wendi_pilot* pilot, wendi_course* course, const wendi_objective* objective) {
    wendi_agent* agent = pilot->agent;
    float soon = 3 * agent->max_speed * pilot->squad->period;
    if (agent->margin < agent->scale)
        wendi_course_loosen(course, &pilot->look, agent->scale - agent->margin, soon);
    agent->course = *course;
    // A search may only be improving on a repair.
    agent->has_new_plan |= objective->seen_at > agent->objective.seen_at;
    agent->objective = *objective;
    agent->is_lost = false;
    wendi_note_tiles(pilot);
}

// With nowhere to go, it stops.
static void halt(wendi_pilot* pilot, wend_status status) {
    wendi_agent* agent = pilot->agent;
    wendi_course course;
    wendi_course_begin(&course, agent->position);
    adopt(pilot, &course,
          &(wendi_objective){agent->position, .seen_at = pilot->squad->now, .status = status});
}

// Whether a straight way is clear and, away from its ends, has about the agent's margin.
static bool is_good_way(wendi_pilot* pilot, wendi_f4 from, wendi_f4 to) {
    float margin = pilot->agent->margin;
    if (!wendi_look_along(&pilot->look, from, to)) return false;
    if (margin == 0) return true;
    // Next to an end that lacks the margin, it need only lose no more.
    float gaps[2] = {wendi_look_for_gap(&pilot->look, from, margin),
                     wendi_look_for_gap(&pilot->look, to, margin)};
    float per_gap = 1.5F / (wendi_f4_distance(from, to) + WENDI_SKIN);
    float first = (margin - gaps[0]) * per_gap, last = 1 - (margin - gaps[1]) * per_gap;
    float least = wendi_max_f32(0.9F * wendi_min_f32(gaps[0], gaps[1]) - 2 * WENDI_SKIN, 0);
    return wendi_look_wider(&pilot->look, from, to, least) &&
           (first >= last || wendi_look_wider(&pilot->look, wendi_f4_lerp(from, to, first),
                                              wendi_f4_lerp(from, to, last), 0.8F * margin));
}

// What is left of the old course, up to the first of its last corners that sees the goal.
static bool repair(wendi_pilot* pilot, wendi_f4 goal, wendi_course* course) {
    wendi_agent* agent = pilot->agent;
    const wendi_course* old = &agent->course;
    if (agent->is_lost || old->is_cut || old->is_outdated || old->count < 2) return false;
    wendi_f4 lookahead = wendi_course_at(old, old->lookahead);
    // A dodge may have taken it out of sight.
    if (!wendi_look_along(&pilot->look, course->points[0], lookahead)) return false;
    wendi_course_add(course, lookahead);
    for (uint32_t i = wendi_course_next(old, old->lookahead); i < old->count; i++) {
        if (i + 2 >= old->count && course->count > 1 &&
            is_good_way(pilot, course->points[course->count - 1], goal))
            break;
        wendi_course_add(course, old->points[i]);
    }
    if (!is_good_way(pilot, course->points[course->count - 1], goal)) return false;
    wendi_course_add(course, goal);
    for (uint32_t i = 1; i < course->count; i++)
        if (wendi_look_for_volumes(&pilot->look, course->points[i - 1], course->points[i]))
            return false;
    agent->patched += wendi_f4_distance(old->points[old->count - 1], goal);
    return true;
}

// A course that goes on needs no search while its end is far off, or the tile there is missing.
static bool keep_going(wendi_pilot* pilot, wendi_f4 goal) {
    wendi_agent* agent = pilot->agent;
    const wendi_course* course = &agent->course;
    if (!course->goes_on || course->is_outdated || agent->is_lost) return false;
    bool awaits = wendi_awaits_tile(pilot);
    float horizon = wendi_horizon_of(pilot->squad, agent);
    if ((!awaits && wendi_course_left(course, agent->position) < horizon) ||
        wendi_f4_distance(goal, course->aim) >
            MOST_DRIFT * wendi_f4_distance(goal, course->points[course->count - 1]))
        return false;
    wendi_f4 from = wendi_course_at(course, course->lookahead);
    for (uint32_t i = wendi_course_next(course, course->lookahead); i < course->count; i++) {
        if (wendi_look_for_volumes(&pilot->look, from, course->points[i])) return false;
        from = course->points[i];
    }
    if (awaits && agent->wanted.status == WEND_OK) agent->wanted.status = WEND_NOT_LOADED;
    agent->objective = agent->wanted;
    agent->has_new_plan = true;
    return true;
}

// Returns false if a search is needed, though the agent may have a course for meanwhile.
static bool plan_by_rays(wendi_pilot* pilot, const wendi_perch* from, wendi_f4 goal) {
    wendi_agent* agent = pilot->agent;
    wendi_course course;
    wendi_course_begin(&course, from->point);
    pilot->look.sight.most_cost = 1; // only a search weighs costs
    bool is_straight = is_good_way(pilot, from->point, goal);
    if (!is_straight && keep_going(pilot, goal)) return true;
    if (is_straight || !repair(pilot, goal, &course)) {
        // A way that only lacks the margin serves until the search ends.
        if (!is_straight &&
            (agent->margin == 0 || !wendi_look_along(&pilot->look, from->point, goal)))
            return false;
        wendi_course_begin(&course, from->point);
        wendi_course_add(&course, goal);
        agent->patched = 0;
        adopt(pilot, &course, &agent->wanted);
        return is_straight;
    }
    float length = wendi_course_length(&course);
    adopt(pilot, &course, &agent->wanted);
    return agent->patched <= MOST_PATCHED * length ||
           length <= MOST_STRETCH * wendi_f4_distance(from->point, goal);
}

// The place nearest the objective's that the agent fits, within its limits.
static bool place_objective(wendi_pilot* pilot, wendi_air_lookout* limited,
                            const wendi_objective* objective, wendi_perch* perch) {
    wendi_f4 place = wendi_look_into_limits(limited, objective->place, 0.25);
    return wendi_place_agent(pilot, place, perch) != WEND_NOT_FOUND;
}

// One that is outside its limits first takes the nearest way in, if that is straight.
static void head_for_limits(wendi_pilot* pilot, wendi_air_lookout* limited, const wendi_perch* from,
                            wendi_objective* objective) {
    wendi_f4 entry = wendi_look_into_limits(limited, from->point, 2 * pilot->agent->scale);
    entry = wendi_chart_inside(&pilot->wing->chart, entry, 0.5F);
    if (wendi_is_past_limits(limited, wendi_exact_of(entry), WENDI_SKIN) ||
        !wendi_look_along(&pilot->look, from->point, entry))
        return;
    objective->place = entry;
    objective->stand_off = 0;
    objective->due_at = 0;
}

static void plan(wendi_pilot* pilot) {
    wendi_agent* agent = pilot->agent;
    wendi_perch from, to;
    wendi_objective objective;
    wendi_air_lookout whole, *limited = pilot->is_astray ? &whole : &pilot->look;
    if (pilot->is_astray) wendi_post_agent(limited, agent, &pilot->work);
    wendi_check_tiles(pilot);
    wend_status status = wendi_place_agent(pilot, agent->position, &from);
    if (status != WEND_OK) {
        halt(pilot, status == WEND_NOT_LOADED ? status : WEND_BAD_START);
    } else if (!wendi_choose_objective(pilot, &from, &objective)) {
        halt(pilot, objective.status);
    } else if (!place_objective(pilot, limited, &objective, &to)) {
        halt(pilot, objective.status == WEND_OK ? WEND_BAD_GOAL : objective.status);
    } else {
        // The nearest place that fits may be too far from a goal for it ever to arrive.
        float error = wendi_f4_distance(objective.place, to.point) + agent->scale / 4;
        if (objective.activity == WEND_FLIER_TRAVELLING && error > wendi_arrival_range(agent))
            objective.status = WEND_BAD_GOAL;
        objective.place = to.point;
        if (pilot->is_astray) head_for_limits(pilot, limited, &from, &objective);
        agent->wanted = objective;
        if (plan_by_rays(pilot, &from, objective.place)) {
            agent->search = WENDI_NO_SEARCH;
        } else if (agent->search == WENDI_NO_SEARCH) {
            agent->search = WENDI_QUEUED;
            agent->queued_at = pilot->squad->now;
        }
    }
}

void wendi_replan(wend_squad* squad, uint32_t slot) {
    wendi_pilot pilot;
    wendi_pilot_init(&pilot, squad, slot);
    plan(&pilot);
    pilot.agent->plan_cycles = (uint32_t)(pilot.work.spent + WENDI_SQUAD_PLAN_CYCLES);
}

// Of two ways that are about as long, it keeps to the one that it is on.
static bool would_oscillate(const wendi_agent* agent, const wendi_course* fresh) {
    const wendi_course* old = &agent->course;
    if (agent->is_lost || agent->objective.seen_at != agent->wanted.seen_at || old->count < 2 ||
        old->goes_on || old->is_outdated || fresh->goes_on)
        return false;
    wendi_f4 ahead = wendi_course_at(fresh, 4 * agent->scale);
    return wendi_f4_dot(wendi_f4_toward(fresh->points[0], ahead), agent->heading) < 0.5F &&
           wendi_course_length(fresh) > LEAST_SAVING * wendi_course_left(old, agent->position);
}

uint64_t wendi_offer_course(wendi_pilot* pilot, wendi_course* course) {
    wendi_agent* agent = pilot->agent;
    if (would_oscillate(agent, course)) return 0;
    pilot->look.sight.most_cost = 1;
    adopt(pilot, course, &agent->wanted);
    if (pilot->wing->chart.world) wendi_course_join(&agent->course, agent->position);
    return pilot->work.spent + WENDI_SQUAD_PLAN_CYCLES;
}
