// The public queries for a nearest or a random place. All but a walker's nearest keep to the frame
// that they start in.
#include "runtime/pieces/asker.h"

static wend_status nearest_on_any_floor(const wendi_asker* asker, wend_vec3 point, float reach,
                                        wend_floor_point* floor) {
    const wendi_pieces* pieces = asker->pieces;
    wend_status result = WEND_NOT_FOUND;
    wend_floor_point best, found = {.struct_size = sizeof found};
    // The main level comes last, when it has least to search.
    for (uint32_t slot = 0; slot <= pieces->handles.end; slot++) {
        bool is_main = slot == pieces->handles.end;
        if (!is_main && !wendi_piece_at(pieces, slot)) continue;
        wendi_entry entry = wendi_enter_frame(asker, is_main ? WENDI_MAIN_FRAME : slot);
        wend_vec3 own = wendi_point_in(entry.rigid, point);
        if (!is_main && wendi_way_to_hull(&pieces->items[slot], wendi_exact_at(own)) > reach)
            continue;
        wend_status status =
            wendi_level_walk_nearest_free(entry.level, own, reach, &entry.options.walker, &found);
        if (status == WEND_NOT_FOUND || status == WEND_NOT_BAKED ||
            (status == WEND_BAD_HEIGHT && !is_main))
            continue;
        WENDI_TRY(status);
        reach = (float)wendi_exact_distance(wendi_exact_at(own), wendi_exact_at(found.point));
        best = found;
        best.point = wendi_point_out(entry.rigid, found.point);
        result = WEND_OK;
    }
    if (result == WEND_OK) wendi_write_sized(floor, &best, sizeof best);
    return result;
}

wend_status wend_walk_nearest_free(const wend_level* level, wend_vec3 point, float max_distance,
                                   const wend_walk_options* options, wend_floor_point* floor) {
    if (!wendi_walks_among_pieces(options))
        return wendi_level_walk_nearest_free(level, point, max_distance, options, floor);
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, false, options));
    if (!wendi_is_sized(floor) || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    return wendi_is_finite(point) ? nearest_on_any_floor(&asker, point, max_distance, floor)
                                  : WEND_BAD_START;
}

wend_status wend_walk_random_point(const wend_level* level, wend_vec3 start, float max_distance,
                                   const wend_walk_options* options, uint64_t* seed,
                                   wend_floor_point* point) {
    if (!wendi_walks_among_pieces(options))
        return wendi_level_walk_random_point(level, start, max_distance, options, seed, point);
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, false, options));
    if (!wendi_is_sized(point)) return WEND_BAD_ARGUMENT;
    wendi_locus locus = wendi_locus_of(&asker, start);
    wendi_entry entry = wendi_enter_frame(&asker, locus.frame);
    wend_floor_point found = {.struct_size = sizeof found};
    WENDI_TRY(wendi_level_walk_random_point(entry.level, locus.point, max_distance,
                                            &entry.options.walker, seed, &found));
    found.point = wendi_point_out(entry.rigid, found.point);
    wendi_write_sized(point, &found, sizeof found);
    return WEND_OK;
}

wend_status wend_fly_nearest_free(const wend_level* level, wend_vec3 point, float max_distance,
                                  const wend_fly_options* options, wend_vec3* nearest) {
    if (!wendi_flies_among_pieces(options))
        return wendi_level_fly_nearest_free(level, point, max_distance, options, nearest);
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, true, options));
    wendi_locus locus = wendi_locus_of(&asker, point);
    wendi_entry entry = wendi_enter_frame(&asker, locus.frame);
    WENDI_TRY(wendi_level_fly_nearest_free(entry.level, locus.point, max_distance,
                                           &entry.options.flier, nearest));
    *nearest = wendi_point_out(entry.rigid, *nearest);
    return WEND_OK;
}

wend_status wend_fly_random_point(const wend_level* level, wend_vec3 start, float max_distance,
                                  const wend_fly_options* options, uint64_t* seed,
                                  wend_vec3* point) {
    if (!wendi_flies_among_pieces(options))
        return wendi_level_fly_random_point(level, start, max_distance, options, seed, point);
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, true, options));
    wendi_locus locus = wendi_locus_of(&asker, start);
    wendi_entry entry = wendi_enter_frame(&asker, locus.frame);
    WENDI_TRY(wendi_level_fly_random_point(entry.level, locus.point, max_distance,
                                           &entry.options.flier, seed, point));
    *point = wendi_point_out(entry.rigid, *point);
    return WEND_OK;
}
