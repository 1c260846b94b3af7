// An agent's search, in slices on a lane, and the course that comes of it.
#include "runtime/journey/journey.h"
#include "runtime/journey/queries.h"
#include "runtime/squad/squad.h"

// A way through a world has a leg in each of many tiles.
enum { SEARCH_UNITS = 5000, WORLD_SEARCH_UNITS = 20000, MOST_SETBACKS = 3 };

// From about where it will be when the search ends.
static wend_vec3 start_of(const wendi_agent* agent) {
    return wendi_chart_to_level(&agent->wing->chart,
                                wendi_f4_step(agent->position, agent->heading,
                                              wendi_stopping_distance(agent, agent->speed) / 2));
}

static void end_search(wendi_pilot* pilot, wendi_lane* lane) {
    pilot->agent->search = WENDI_NO_SEARCH;
    pilot->agent->patched = 0;
    lane->slot = WENDI_NONE;
    lane->searches++;
}

static void stop_short(wendi_agent* agent, wendi_course* course, wend_status status) {
    course->is_cut = true;
    if (agent->wanted.status == WEND_OK) agent->wanted.status = status;
}

static uint64_t search_whole(wend_squad* squad, wendi_lane* lane, uint64_t cycles) {
    wend_fly_context* context = lane->context;
    wendi_fly_query* query = &context->query;
    wendi_agent* agent = &squad->agents[lane->slot];
    uint64_t before = agent->search == WENDI_SEARCHING ? query->work.spent : 0;
    wendi_pilot pilot;
    if (agent->search != WENDI_SEARCHING) {
        wendi_pilot_init(&pilot, squad, lane->slot);
        agent->search = WENDI_SEARCHING;
        pilot.look.flier.options.snap = wendi_snap_of(&pilot);
        pilot.look.flier.options.work_limit = SEARCH_UNITS;
        query->needs_route = true;
        wendi_fly_begin(agent->wing->level, context, &pilot.look.flier, start_of(agent),
                        wendi_chart_to_level(&agent->wing->chart, agent->wanted.place));
    }
    query->work.slice_end = before + cycles;
    wendi_fly_run(context);
    uint64_t spent = query->work.spent - before;
    if (context->stage != WENDI_FLY_DONE) return spent;
    wendi_pilot_init(&pilot, squad, lane->slot);
    end_search(&pilot, lane);
    if (context->status != WEND_OK && context->status != WEND_PARTIAL) return spent;
    wendi_course course;
    wendi_course_begin(&course, query->start.point);
    for (uint32_t i = 1; i < query->route.count; i++)
        wendi_course_add(&course, query->route.points[i]);
    if (query->route.count == 0) wendi_course_add(&course, query->goal.point);
    if (query->is_partial)
        stop_short(agent, &course, context->review.is_shut_off ? WEND_UNREACHABLE : WEND_PARTIAL);
    return spent + wendi_offer_course(&pilot, &course);
}

static wend_status begin_journey(wend_squad* squad, wendi_lane* lane, uint32_t units,
                                 wend_path* path) {
    wendi_pilot pilot;
    wendi_pilot_init(&pilot, squad, lane->slot);
    pilot.agent->search = WENDI_SEARCHING;
    const wendi_airspace* air = &pilot.look.flier.airspace;
    wend_fly_options options = pilot.look.flier.options;
    wend_filter filter = air->filter;
    options.struct_size = sizeof options;
    filter.struct_size = sizeof filter;
    options.filter = &filter;
    options.snap = wendi_snap_of(&pilot);
    // What a search has learnt of the gates is lost with it, so the next would end no better.
    options.work_limit = (uint32_t)WORLD_SEARCH_UNITS << 2 * pilot.agent->setbacks;
    options.work_slice = units;
    if (pilot.is_astray) {
        options.min_altitude = options.max_altitude = 0;
        uint32_t unused = air->volumes ? ~air->volumes->keep_in_areas : 0;
        filter.keep_in_areas = unused ? unused : UINT32_MAX;
    }
    lane->work = 0;
    return wendi_level_fly_find_path(
        pilot.wing->level, lane->context, start_of(pilot.agent),
        wendi_chart_to_level(&pilot.wing->chart, pilot.agent->wanted.place), &options, path);
}

// The way ends on the very border, and the agent stops short of that. It wants the tiles that it
// stops short of too, or a game could drop one as it loads the next.
static void await_tiles(wendi_pilot* pilot, const wendi_world_route* route, wendi_course* course) {
    const wendi_air_chart* chart = &pilot->wing->chart;
    wendi_supply* supply = &pilot->agent->supply;
    wendi_course_shorten(course, pilot->agent->scale);
    uint32_t first = route->found_count;
    for (double left = 2 * pilot->agent->scale * chart->frame.voxel_size;
         first > 0 && left > 0 && route->found_count - first < WENDI_AWAITED_TILES / 2;)
        left -= route->legs[--first].length;
    supply->missing = route->legs[route->found_count].cell;
    for (uint32_t i = first; i < route->leg_count && i - first < WENDI_AWAITED_TILES; i++)
        supply->awaited[supply->awaited_count++] = route->legs[i].cell;
}

static uint64_t end_journey(wendi_pilot* pilot, const wendi_lane* lane, wend_status status,
                            const wend_path* path) {
    wendi_agent* agent = pilot->agent;
    const wendi_air_chart* chart = &pilot->wing->chart;
    uint32_t count = wendi_min_u32(path->point_count, path->point_capacity);
    wendi_course course;
    wendi_course_begin(&course,
                       count ? wendi_chart_to_voxels(chart, path->points[0]) : agent->position);
    for (uint32_t i = 1; i < count; i++)
        wendi_course_add(&course, wendi_chart_to_voxels(chart, path->points[i]));
    const wendi_journey* journey = wendi_open_journey(NULL, &lane->context->loan, false, true);
    bool is_shut_off = status == WEND_PARTIAL && wendi_found_no_way(journey);
    bool ran_out = status == WEND_PARTIAL && !is_shut_off;
    agent->setbacks = ran_out ? wendi_min_u32(agent->setbacks + 1, MOST_SETBACKS) : 0;
    if (is_shut_off) {
        agent->shunned = agent->wanted.place;
        agent->shunned_until = pilot->squad->now + WENDI_SHUN_SECONDS;
        stop_short(agent, &course, WEND_UNREACHABLE);
    } else if (status != WEND_OK) {
        stop_short(agent, &course, status == WEND_OUT_OF_POINTS ? WEND_OK : status);
        course.goes_on = true;
        course.aim = agent->wanted.place;
    }
    agent->supply.awaited_count = 0;
    if (status == WEND_NOT_LOADED) await_tiles(pilot, &journey->route, &course);
    return wendi_offer_course(pilot, &course);
}

static uint64_t search_world(wend_squad* squad, wendi_lane* lane, uint64_t cycles) {
    wend_vec3 points[WENDI_COURSE_POINTS];
    uint32_t units = wendi_units_spent(&(wendi_work){.spent = cycles});
    wend_path path = {
        .struct_size = sizeof path, .point_capacity = WENDI_COURSE_POINTS, .points = points};
    const wendi_agent* agent = &squad->agents[lane->slot];
    wend_status status =
        agent->search == WENDI_SEARCHING
            ? wendi_level_fly_resume(agent->wing->level, lane->context, units, &path)
            : begin_journey(squad, lane, units, &path);
    uint64_t spent =
        (uint64_t)(wendi_max_u32(path.work, lane->work + 1) - lane->work) * WENDI_CYCLES_PER_UNIT;
    lane->work = path.work;
    if (status == WEND_PENDING) return spent > cycles ? spent : cycles;
    wendi_pilot pilot;
    wendi_pilot_init(&pilot, squad, lane->slot);
    end_search(&pilot, lane);
    bool has_way = status == WEND_OK || status == WEND_PARTIAL || status == WEND_NOT_LOADED ||
                   status == WEND_OUT_OF_POINTS;
    return spent + (has_way ? end_journey(&pilot, lane, status, &path) : 0);
}

uint64_t wendi_run_search(wend_squad* squad, wendi_lane* lane, uint64_t cycles) {
    const wendi_agent* agent = &squad->agents[lane->slot];
    if (agent->search != WENDI_SEARCHING) lane->overlay = agent->wing->flier.options.overlay;
    return agent->wing->chart.world ? search_world(squad, lane, cycles)
                                    : search_whole(squad, lane, cycles);
}
