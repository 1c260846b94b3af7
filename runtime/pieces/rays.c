// The public sweeps and rays.
#include "runtime/fly/volumes/volumes.h"
#include "runtime/pieces/asker.h"

static wend_status cast_past_hulls(const wendi_asker* asker, wend_vec3 from, wend_vec3 to,
                                   wend_fly_hit* hit) {
    wendi_entry entry = wendi_enter_frame(asker, WENDI_MAIN_FRAME);
    wend_overlay view = *asker->overlay;
    wendi_volumes volumes = *view.volumes;
    volumes.slot_end = volumes.handles.capacity;
    view.volumes = &volumes;
    entry.options.flier.overlay = &view;
    return wendi_level_fly_raycast(entry.level, from, to, &entry.options.flier, hit);
}

// A piece with no flight data is solid throughout. The hit is in its own coordinates.
static wend_status cast_in_piece(const wendi_asker* asker, uint32_t slot, wend_vec3 from,
                                 wend_vec3 to, wend_fly_hit* hit) {
    const wendi_moving_piece* piece = &asker->pieces->items[slot];
    wendi_segment way = {wendi_carry_in(&piece->rigid, wendi_exact_at(from)),
                         wendi_carry_in(&piece->rigid, wendi_exact_at(to))};
    double fraction =
        wendi_contact(&way, asker->options.flier.radius, &(wendi_box){piece->low, piece->high});
    if (!(fraction <= 1)) return WEND_OK;
    if (wendi_serves_fliers(piece->level)) {
        wendi_entry entry = wendi_enter_frame(asker, slot);
        return wendi_level_fly_raycast(entry.level, wendi_rounded_vec3(way.from),
                                       wendi_rounded_vec3(way.to), &entry.options.flier, hit);
    }
    wendi_exact point = wendi_exact_lerp(way.from, way.to, fraction);
    // From a little before, as a ray of no radius ends on the surface.
    wendi_exact before = wendi_exact_lerp(way.from, way.to, fraction * (1 - 1e-6));
    wendi_exact away = wendi_exact_sub(before, wendi_exact_clamp(before, piece->low, piece->high));
    hit->fraction = (float)fraction;
    hit->distance = (float)wendi_exact_distance(way.from, point);
    hit->point = wendi_rounded_vec3(point);
    hit->normal = fraction > 0 ? wendi_rounded_vec3(wendi_exact_unit(away)) : (wend_vec3){0, 0, 0};
    return WEND_BLOCKED;
}

wend_status wendi_cast_among_pieces(const wendi_asker* asker, wend_vec3 from, wend_vec3 to,
                                    uint32_t skipped, wend_fly_hit* hit) {
    wend_fly_hit first = {.struct_size = sizeof first,
                          .distance =
                              (float)wendi_exact_distance(wendi_exact_at(from), wendi_exact_at(to)),
                          .point = to,
                          .fraction = 1};
    wend_status result = wendi_serves_fliers(asker->level)
                             ? cast_past_hulls(asker, from, to, hit ? &first : NULL)
                             : WEND_OK;
    if (result != WEND_OK && (!hit || (result != WEND_BLOCKED && result != WEND_NOT_LOADED)))
        return result;
    for (uint32_t slot = 0; slot < asker->pieces->handles.end; slot++) {
        const wendi_moving_piece* piece = wendi_piece_at(asker->pieces, slot);
        if (!piece || slot == skipped) continue;
        wend_fly_hit own = {.struct_size = sizeof own};
        wend_status status = cast_in_piece(asker, slot, from, to, &own);
        if (status == WEND_OK) continue;
        if (status != WEND_BLOCKED) return status;
        if (result != WEND_OK && own.fraction >= first.fraction) continue;
        result = status;
        first = own;
        first.point = wendi_point_out(&piece->rigid, own.point);
        first.normal = wendi_vector_out(&piece->rigid, own.normal);
    }
    if (hit) wendi_write_sized(hit, &first, sizeof first);
    return result;
}

bool wendi_is_intruded_on(const wendi_asker* asker, uint32_t frame, wend_vec3 from, wend_vec3 to) {
    const wendi_rigid* rigid = wendi_rigid_of(asker->pieces, frame);
    wendi_asker eye = *asker;
    eye.options.flier.flags = WEND_FLY_SOLIDS_ONLY;
    return rigid &&
           wendi_cast_among_pieces(&eye, wendi_point_out(rigid, from), wendi_point_out(rigid, to),
                                   frame, NULL) == WEND_BLOCKED;
}

wend_status wend_fly_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to,
                             const wend_fly_options* options, wend_fly_hit* hit) {
    if (!wendi_flies_among_pieces(options))
        return wendi_level_fly_raycast(level, from, to, options, hit);
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, true, options));
    if (hit && !wendi_is_sized(hit)) return WEND_BAD_ARGUMENT;
    if (!wendi_is_finite(from)) return WEND_BAD_START;
    if (!wendi_is_finite(to)) return WEND_BAD_GOAL;
    return wendi_cast_among_pieces(&asker, from, to, WENDI_MAIN_FRAME, hit);
}

typedef enum wall_query { RAYCAST, MOVE, CLEARANCE } wall_query;

// A walker keeps to the floor that it starts on, as it takes no link.
static wend_status meet_wall(const wend_level* level, wall_query query, wend_vec3 from,
                             wend_vec3 to, float max_distance, const wend_walk_options* options,
                             wend_walk_hit* hit) {
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, false, options));
    if ((hit || query == CLEARANCE) && !wendi_is_sized(hit)) return WEND_BAD_ARGUMENT;
    wendi_locus start = wendi_locus_of(&asker, from);
    wendi_entry entry = wendi_enter_frame(&asker, start.frame);
    const wend_walk_options* own = &entry.options.walker;
    wend_walk_hit found = {.struct_size = sizeof found, .distance = -1};
    to = wendi_point_in(entry.rigid, to);
    wend_status status =
        query == RAYCAST ? wendi_level_walk_raycast(entry.level, start.point, to, own, &found)
        : query == MOVE
            ? wendi_level_walk_move(entry.level, start.point, to, own, &found)
            : wendi_level_walk_clearance(entry.level, start.point, max_distance, own, &found);
    found.point = wendi_point_out(entry.rigid, found.point);
    found.wall = wendi_point_out(entry.rigid, found.wall);
    found.normal = wendi_vector_out(entry.rigid, found.normal);
    if (hit && found.distance >= 0) wendi_write_sized(hit, &found, sizeof found);
    return status;
}

wend_status wend_walk_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to,
                              const wend_walk_options* options, wend_walk_hit* hit) {
    return wendi_walks_among_pieces(options)
               ? meet_wall(level, RAYCAST, from, to, 0, options, hit)
               : wendi_level_walk_raycast(level, from, to, options, hit);
}

wend_status wend_walk_move(const wend_level* level, wend_vec3 from, wend_vec3 to,
                           const wend_walk_options* options, wend_walk_hit* hit) {
    return wendi_walks_among_pieces(options) ? meet_wall(level, MOVE, from, to, 0, options, hit)
                                             : wendi_level_walk_move(level, from, to, options, hit);
}

wend_status wend_walk_clearance(const wend_level* level, wend_vec3 point, float max_distance,
                                const wend_walk_options* options, wend_walk_hit* hit) {
    return wendi_walks_among_pieces(options)
               ? meet_wall(level, CLEARANCE, point, point, max_distance, options, hit)
               : wendi_level_walk_clearance(level, point, max_distance, options, hit);
}
