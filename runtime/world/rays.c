#include "runtime/world/rays.h"

#include "platform/sized.h"
#include "runtime/fly/queries.h"
#include "runtime/walk/query/query.h"
#include "runtime/world/queries.h"

enum { MAX_SLIDES = 8 };

static void find_exit(wendi_cell_span* span) {
    wendi_exact corner = wendi_cell_corner_of(span->tiling, span->cell);
    span->last = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double step = span->step.at[axis];
        uint32_t face = 2 * axis + (step > 0);
        wendi_cell beyond = span->cell;
        if (step == 0 || !wendi_cell_beyond(span->tiling, face, &beyond)) continue;
        double exit =
            (corner.at[axis] + (step > 0) * span->tiling->side - span->from.at[axis]) / step;
        if (exit >= span->last) continue;
        span->last = wendi_max_f64(exit, span->first);
        span->face = face;
    }
}

wendi_cell_span wendi_first_exact_span(const wendi_tiling* tiling, wendi_exact from,
                                       wendi_exact to) {
    wendi_cell_span span = {tiling, from, wendi_exact_sub(to, from),
                            .cell = wendi_cell_at(tiling, from)};
    find_exit(&span);
    return span;
}

bool wendi_next_span(wendi_cell_span* span) {
    if (span->last >= 1) return false;
    wendi_cell_beyond(span->tiling, span->face, &span->cell);
    span->first = span->last;
    find_exit(span);
    return true;
}

wend_status wendi_visit_span(const wendi_traveller* traveller, const wendi_cell_span* span,
                             wendi_visit* visit, bool* is_own) {
    const wendi_tiling* tiling = traveller->tiling;
    wend_status status = wendi_visit_cell(traveller, wendi_cell_number(tiling, span->cell), visit);
    *is_own = status != WEND_NOT_LOADED;
    if (*is_own) return status == WEND_NOT_FOUND ? WEND_BLOCKED : status;
    wendi_exact from = wendi_exact_step(span->from, span->step, span->first),
                to = wendi_exact_step(span->from, span->step, span->last);
    double error = traveller->grain / 8;
    wendi_cell_range range = wendi_cells_round(tiling, from, from, error);
    wendi_cell cell = range.first;
    do {
        if (wendi_way_to_cell(tiling, to, cell) <= error &&
            wendi_visit_cell(traveller, wendi_cell_number(tiling, cell), visit) == WEND_OK)
            return WEND_OK;
    } while (wendi_next_cell(range, &cell));
    return WEND_NOT_LOADED;
}

wend_status wendi_cast_through_tiles(const wendi_traveller* traveller, wend_vec3 from, wend_vec3 to,
                                     wend_fly_hit* hit) {
    wendi_cell_span span = wendi_first_span(traveller->tiling, from, to);
    // Pieces overlap, so that rounding leaves no gap between them.
    double length = wendi_exact_length(span.step),
           overlap = traveller->grain / 1024 / (length + 1e-30);
    wendi_visit visit;
    do {
        wend_status status =
            wendi_visit_cell(traveller, wendi_cell_number(span.tiling, span.cell), &visit);
        if (status != WEND_OK && hit) {
            wend_fly_hit known = {
                .distance = (float)(length * span.first),
                .point = wendi_rounded_vec3(wendi_exact_step(span.from, span.step, span.first)),
                .fraction = (float)span.first};
            wendi_write_sized(hit, &known, sizeof known);
        }
        WENDI_TRY(status);
        WENDI_TRY(wendi_fly_raycast(visit.level, from, to, wendi_max_f64(span.first - overlap, 0),
                                    wendi_min_f64(span.last + overlap, 1), &visit.options.flier,
                                    hit));
    } while (wendi_next_span(&span));
    return WEND_OK;
}

wend_status wendi_level_fly_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to,
                                    const wend_fly_options* options, wend_fly_hit* hit) {
    if (!wendi_is_world(level)) return wendi_fly_raycast(level, from, to, 0, 1, options, hit);
    wendi_traveller traveller;
    WENDI_TRY(wendi_begin_flying(&traveller, level, options));
    if (hit && !wendi_is_sized(hit)) return WEND_BAD_ARGUMENT;
    if (!wendi_is_finite(from)) return WEND_BAD_START;
    return wendi_is_finite(to) ? wendi_cast_through_tiles(&traveller, from, to, hit)
                               : WEND_BAD_GOAL;
}

// Neighbours' walls differ a little, so a walker that grazes one may need a nudge at the border.
wend_status wendi_walk_through_tiles(const wendi_traveller* traveller, wend_vec3 to,
                                     wend_walk_hit* hit) {
    wendi_cell_span span = wendi_first_span(traveller->tiling, hit->point, to);
    wendi_visit visit;
    do {
        wend_status status =
            wendi_visit_cell(traveller, wendi_cell_number(span.tiling, span.cell), &visit);
        if (status != WEND_OK) return status == WEND_NOT_LOADED ? status : WEND_BLOCKED;
        wend_vec3 end = span.last < 1
                            ? wendi_rounded_vec3(wendi_exact_step(span.from, span.step, span.last))
                            : to;
        wend_walk_hit piece = {.struct_size = sizeof piece};
        visit.options.walker.snap = traveller->grain / 8;
        status = wendi_walk_sweep(visit.level, hit->point, end, &visit.options.walker, 0, &piece);
        if (status != WEND_OK && status != WEND_BLOCKED) return WEND_BLOCKED;
        piece.distance += hit->distance;
        if (status == WEND_OK && (hit->normal.x != 0 || hit->normal.y != 0 || hit->normal.z != 0)) {
            piece.normal = hit->normal;
            piece.wall = hit->wall;
        }
        *hit = piece;
        WENDI_TRY(status);
    } while (wendi_next_span(&span));
    return WEND_OK;
}

static wend_status sweep(const wend_level* level, wend_vec3 from, wend_vec3 to,
                         const wend_walk_options* options, uint32_t slides, wend_walk_hit* hit) {
    if (!wendi_is_world(level)) return wendi_walk_sweep(level, from, to, options, slides, hit);
    wendi_traveller traveller;
    wendi_terminus start;
    WENDI_TRY(wendi_begin_walking(&traveller, level, options));
    if (hit && !wendi_is_sized(hit)) return WEND_BAD_ARGUMENT;
    if (!wendi_place_terminus(&traveller, from, &start) || !start.fits) return WEND_BAD_START;
    if (!wendi_is_finite(to)) return WEND_BAD_GOAL;
    wend_walk_hit found = {.point = start.place, .wall = start.place};
    wendi_exact target = wendi_exact_at(to),
                wish = wendi_exact_sub(target, wendi_exact_at(start.place));
    wish.at[traveller.tiling->up_axis] = 0;
    wend_status result = WEND_OK;
    for (uint32_t slide = 0; slide <= slides; slide++) {
        wend_status status =
            wendi_walk_through_tiles(&traveller, wendi_rounded_vec3(target), &found);
        if (status != WEND_OK) result = status;
        if (status != WEND_BLOCKED) break;
        wendi_exact here = wendi_exact_at(found.point), away = wendi_exact_at(found.normal);
        wendi_exact rest = wendi_exact_sub(target, here);
        rest = wendi_exact_step(rest, away, -wendi_min_f64(wendi_exact_dot(rest, away), 0));
        if (wendi_exact_dot(rest, wish) <= 0) break;
        target = wendi_exact_step(here, rest, 1);
    }
    if (hit) wendi_write_sized(hit, &found, sizeof found);
    return result;
}

wend_status wendi_level_walk_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to,
                                     const wend_walk_options* options, wend_walk_hit* hit) {
    return sweep(level, from, to, options, 0, hit);
}

wend_status wendi_level_walk_move(const wend_level* level, wend_vec3 from, wend_vec3 to,
                                  const wend_walk_options* options, wend_walk_hit* hit) {
    return sweep(level, from, to, options, MAX_SLIDES, hit);
}
