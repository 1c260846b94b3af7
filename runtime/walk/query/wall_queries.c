// The public queries that meet walls: clearance, ray casts and sliding moves.
#include "platform/error.h"
#include "platform/sized.h"
#include "runtime/walk/query/query.h"

// A walker that grazes a wall backs off as if it had met it at this angle, so never far.
#define LEAST_SINE 0.05

// A far end is brought this near, in lattice units, which is still outside any level.
#define FARTHEST_END (4.0 * WENDI_LATTICE_SIDE)

static void report(const wendi_walk_query* query, const wendi_stand* stand, const wendi_probe* met,
                   double distance, wend_walk_hit* hit) {
    if (!hit) return;
    const wendi_ground* ground = query->ground;
    wend_walk_hit found = {.distance = (float)(distance * ground->lattice.unit),
                           .point = stand->place,
                           .layer = wendi_floor_layer(&ground->floor, stand->footing.triangle),
                           .wall = stand->place};
    if (met) {
        wendi_xy away = wendi_away_from_wall(met, met->to);
        found.wall = wendi_from_ground(
            ground, (wendi_exact){{met->contact.x, met->contact.y, stand->footing.point.at[2]}});
        wendi_exact normal = wendi_off_lattice(&(wendi_lattice){.unit = 1}, ground->up_axis,
                                               (wendi_exact){{away.x, away.y, 0}});
        found.normal = (wend_vec3){(float)normal.at[0], (float)normal.at[1], (float)normal.at[2]};
    }
    wendi_write_sized(hit, &found, sizeof found);
}

wend_status wendi_walk_clearance(const wend_level* level, wend_vec3 point, float max_distance,
                                 const wend_walk_options* options, wend_walk_hit* hit) {
    wendi_walk_query query;
    wendi_stand stand;
    WENDI_TRY(wendi_walk_query_init(&query, level, options));
    if (!wendi_is_sized(hit) || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    if (!wendi_place_walker(&query, point, 0, &stand)) return WEND_BAD_START;
    wendi_probe probe =
        wendi_probe_from(&query, &stand, stand.point, max_distance / query.ground->lattice.unit);
    if (!wendi_probe_nearest(&probe)) return WEND_NOT_FOUND;
    report(&query, &stand, &probe, probe.radius, hit);
    return WEND_OK;
}

// The walker stops a skin short of a wall, so that it still fits once its place is rounded; but it
// gets through any gap that it fits.
static bool advance(const wendi_walk_query* query, wendi_stand* stand, wendi_xy to,
                    wendi_probe* probe) {
    *probe =
        wendi_probe_from(query, stand, to,
                         wendi_max_f64(wendi_least_width(query->radius) / 2, WENDI_WALK_SLACK / 8));
    bool is_blocked = wendi_probe_advance(probe);
    wendi_side border;
    wendi_xy open = wendi_stop_before_closed(query, stand->patch, stand->point, probe->to, &border);
    if (border != WENDI_NONE) {
        *probe = wendi_probe_from(query, stand, open, 0);
        wendi_probe_is_clear(probe);
        *stand = wendi_stand_after(query, stand, open, probe->triangle);
        // From here on it tells of the border as of a wall.
        probe->mesh = &query->prices.areas->mesh;
        probe->wall = border;
        probe->contact = wendi_xy_nearest(wendi_side_start(probe->mesh, border),
                                          wendi_side_end(probe->mesh, border), open);
        return true;
    }
    if (is_blocked) {
        wendi_probe stop = wendi_probe_from(query, stand, probe->to, 0);
        wendi_xy away = wendi_away_from_wall(probe, probe->to),
                 heading = wendi_xy_unit(wendi_xy_sub(to, stand->point));
        double back = (WENDI_WALK_SKIN + WENDI_WALK_SLACK) /
                      wendi_max_f64(-wendi_xy_dot(away, heading), LEAST_SINE);
        stop.to = wendi_xy_step(probe->to, heading,
                                -wendi_min_f64(back, wendi_xy_distance(stand->point, probe->to)));
        wendi_probe_is_clear(&stop);
        if (wendi_xy_distance(stand->point, stop.to) > 1)
            *stand = wendi_stand_after(query, stand, stop.to, stop.triangle);
    } else {
        *stand = wendi_stand_after(query, stand, probe->to, probe->triangle);
    }
    return is_blocked;
}

// Backs a little off a wall that the walker grazes, as far as there is room. Otherwise rounding
// would take it nearer, move by move, until it no longer fits.
static void ease_off(const wendi_walk_query* query, wendi_stand* stand) {
    wendi_probe near =
        wendi_probe_from(query, stand, stand->point, query->radius + WENDI_WALK_SLACK / 2);
    if (!wendi_probe_nearest(&near) || near.wall == WENDI_NONE) return;
    wendi_xy away = wendi_away_from_wall(&near, stand->point);
    for (uint32_t halvings = 0; halvings < 3; halvings++) {
        wendi_xy to = wendi_xy_step(stand->point, away, WENDI_WALK_SLACK / (1 << halvings));
        wendi_probe step = wendi_probe_from(query, stand, to, near.radius * (1 - 1e-9));
        if (!wendi_probe_is_clear(&step)) continue;
        *stand = wendi_stand_after(query, stand, to, step.triangle);
        return;
    }
}

wend_status wendi_walk_sweep(const wend_level* level, wend_vec3 from, wend_vec3 to,
                             const wend_walk_options* options, uint32_t slides,
                             wend_walk_hit* hit) {
    wendi_walk_query query;
    wendi_stand stand;
    WENDI_TRY(wendi_walk_query_init(&query, level, options));
    if (hit && !wendi_is_sized(hit)) return WEND_BAD_ARGUMENT;
    if (!wendi_place_walker(&query, from, query.radius, &stand)) return WEND_BAD_START;
    if (!wendi_is_finite(to)) return WEND_BAD_GOAL;
    wendi_xy target = wendi_xy_of(wendi_to_ground(query.ground, to)),
             wish = wendi_xy_sub(target, stand.point);
    if (wendi_xy_distance(target, stand.point) > FARTHEST_END)
        target = wendi_xy_step(stand.point, wendi_xy_unit(wish), FARTHEST_END);

    wendi_probe probe, last_met;
    bool has_met = false;
    double distance = 0;
    for (uint32_t slide = 0; slide <= slides; slide++) {
        wendi_xy before = stand.point;
        bool is_blocked = advance(&query, &stand, target, &probe);
        distance += wendi_xy_distance(before, stand.point);
        if (!is_blocked) break;
        has_met = true;
        last_met = probe;
        wendi_xy away = wendi_away_from_wall(&probe, probe.to),
                 rest = wendi_xy_sub(target, stand.point);
        rest = wendi_xy_step(rest, away, -wendi_min_f64(wendi_xy_dot(rest, away), 0));
        if (wendi_xy_dot(rest, wish) <= 0) break;
        target = wendi_xy_step(stand.point, rest, 1);
    }
    ease_off(&query, &stand);
    report(&query, &stand, has_met ? &last_met : NULL, distance, hit);
    return has_met ? WEND_BLOCKED : WEND_OK;
}
