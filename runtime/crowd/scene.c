#include "runtime/crowd/scene.h"

#include "platform/error.h"
#include "runtime/search/filter.h"

wend_status wendi_read_traits(const wend_level* level, const wend_walker_def* def,
                              wendi_traits* traits, wend_error* error) {
    if (wendi_land_for(level, def->height, &traits->land) != WEND_OK)
        return WENDI_FAIL(error, WEND_BAD_HEIGHT,
                          "the agent's height, %g, is negative or above any that was baked",
                          def->height);
    if (def->radius > traits->land.most_radius)
        return WENDI_FAIL(error, WEND_BAD_RADIUS,
                          "the radius is %g, and the world was baked for at most %g", def->radius,
                          traits->land.most_radius);
    if (!wendi_read_filter(&traits->filter, def->filter, WENDI_LEAST_COST))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the agent's filter has a bad struct_size or cost");
    if (def->filter) traits->filter.struct_size = sizeof traits->filter;
    traits->frame = WENDI_MAIN_FRAME;
    return WEND_OK;
}

wendi_exact wendi_velocity_on_chart(const wendi_chart* chart, wend_vec3 velocity) {
    wendi_chart axes = {{.unit = chart->lattice.unit}, chart->up_axis, NULL};
    return wendi_onto_chart(&axes, wendi_vector_in(chart->rigid, velocity));
}

// The scene has its land and overlay.
static wend_status begin_queries(wendi_scene* scene, const wend_level* level,
                                 const wend_filter* filter) {
    const wendi_land* land = &scene->land;
    wend_walk_options options = {.struct_size = sizeof options,
                                 .filter = filter,
                                 .overlay = scene->overlay,
                                 .height = land->height};
    if (!land->world) wendi_open_plot(land, 0, &scene->plot);
    WENDI_TRY(land->world ? wendi_begin_walking(&scene->traveller, level, &options)
                          : wendi_walk_query_init(&scene->plot.query, level, &options));
    scene->filter = land->world ? scene->traveller.filter : scene->plot.query.filter;
    // The copy is read again, and the caller's may be larger.
    scene->filter.struct_size = filter ? sizeof scene->filter : 0;
    // No less than the lattice resolves, so that a count of storeys fits an integer.
    scene->storey = wendi_max_f64(land->height / land->chart.lattice.unit, 1);
    return WEND_OK;
}

wend_status wendi_scene_init(wendi_scene* scene, const wend_level* level,
                             const wend_crowd_step* step, wendi_threat* threats,
                             uint32_t threat_capacity, wend_error* error) {
    if (!(step->seconds >= 0 && step->seconds <= 1))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "seconds is %g, not from 0 to 1",
                          step->seconds);
    if (step->hazard_count && !step->hazards)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`hazards` is NULL");
    if (step->hazard_count > threat_capacity)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "there are %zu hazards, and max_hazards is %u",
                          step->hazard_count, threat_capacity);
    *scene = (wendi_scene){.threats = threats, .seconds = step->seconds, .overlay = step->overlay};
    WENDI_TRY(wendi_level_check(level));
    WENDI_TRY(wendi_land_for(level, 0, &scene->land));
    WENDI_TRY(wendi_explain_step(begin_queries(scene, level, step->filter), error));
    for (; scene->threat_count < step->hazard_count; scene->threat_count++) {
        const wend_hazard* hazard = &step->hazards[scene->threat_count];
        if (!wendi_is_finite(hazard->position) || !wendi_is_finite(hazard->velocity) ||
            !(hazard->radius >= 0 && isfinite(hazard->radius)) || hazard->reserved)
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                              "hazard %u is not finite, has a negative radius or sets `reserved`",
                              scene->threat_count);
    }
    wendi_lay_threats(step, scene->land.chart, NULL, threats);
    return WEND_OK;
}

void wendi_lay_threats(const wend_crowd_step* step, wendi_chart chart,
                       const wendi_moving_piece* piece, wendi_threat* threats) {
    chart.rigid = piece ? &piece->rigid : NULL;
    for (size_t i = 0; i < step->hazard_count; i++) {
        const wend_hazard* hazard = &step->hazards[i];
        wendi_exact at = wendi_onto_chart(&chart, hazard->position);
        wend_vec3 velocity = piece ? wendi_velocity_over(piece, hazard->position, hazard->velocity)
                                   : hazard->velocity;
        threats[i] =
            (wendi_threat){wendi_xy_of(at), wendi_xy_of(wendi_velocity_on_chart(&chart, velocity)),
                           at.at[2], hazard->radius / chart.lattice.unit};
    }
}

void wendi_fit_scene(wendi_scene* scene, const wend_level* level, const wendi_traits* traits) {
    wend_filter filter = traits->filter.struct_size ? traits->filter : scene->filter;
    scene->land = traits->land;
    if (traits->frame != WENDI_MAIN_FRAME) {
        const wendi_moving_piece* piece = &scene->overlay->pieces->items[traits->frame];
        level = piece->level;
        scene->overlay = piece->overlay;
    }
    // Each of these has been checked.
    begin_queries(scene, level, filter.struct_size ? &filter : NULL);
}

wend_status wendi_enter_plot(const wendi_scene* scene, uint32_t cell, wendi_plot* plot) {
    wend_walk_options options = {.struct_size = sizeof options,
                                 .filter = scene->filter.struct_size ? &scene->filter : NULL};
    wendi_tile tile = wendi_tile_for(&scene->traveller, cell, &options.overlay);
    WENDI_TRY(wendi_plot_of_tile(&scene->land, cell, tile, plot));
    return wendi_walk_query_init(&plot->query, tile.level, &options) == WEND_OK ? WEND_OK
                                                                                : WEND_NOT_LOADED;
}

bool wendi_lacks_tile(const wendi_scene* scene, uint32_t cell) {
    wendi_tile tile = wendi_tile_for(&scene->traveller, cell, NULL);
    return tile.gates && !tile.level;
}
