// The public calls that go over a path again. Its points count where they are now, so the part
// that was on a piece which has moved since is left behind.
#include "runtime/fly/smooth/smooth.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/pieces/runs.h"
#include "runtime/search/result.h"

enum { CHUNK_POINTS = 32 };

// The way of a dock that the asker may take from a point to the next, or WENDI_NONE.
static uint32_t way_from(const wendi_asker* asker, uint32_t frame, const wend_path* path,
                         uint32_t index) {
    const wendi_pieces* pieces = asker->pieces;
    if (path->details && !path->details[index].link) return WENDI_NONE;
    for (uint32_t way = 0; way < 2 * pieces->dock_handles.end; way++) {
        const wendi_dock* dock = &pieces->docks[way / 2];
        // With no id to go by, only the very ends tell a dock from a walk beside it.
        float slack = path->details ? dock->slack : wendi_metre_in(asker->level->unit_metres) / 64;
        if (wendi_way_cost(asker, way) < INFINITY && dock->ends[way & 1].frame == frame &&
            (!path->details || path->details[index].link == dock->id) &&
            wendi_is_at_end(asker, path->points[index], wendi_way_start(pieces, way), slack) &&
            wendi_is_at_end(asker, path->points[index + 1], wendi_way_start(pieces, way ^ 1),
                            slack))
            return way;
    }
    return WENDI_NONE;
}

static wend_status check_flight(const wendi_asker* asker, uint32_t frame, const wend_path* run,
                                uint32_t* blocked) {
    wendi_entry entry = wendi_enter_frame(asker, frame);
    for (uint32_t i = 0; entry.rigid && i + 1 < run->point_count; i++) {
        *blocked = i;
        if (wendi_way_to_hull(&asker->pieces->items[frame], wendi_exact_at(run->points[i + 1])) >
                0 ||
            wendi_is_intruded_on(asker, frame, run->points[i], run->points[i + 1]))
            return WEND_BLOCKED;
        // Its walls have moved with it.
        wend_fly_options slimmer = entry.options.flier;
        slimmer.radius *= 63.0F / 64;
        WENDI_TRY(wendi_level_fly_raycast(entry.level, run->points[i], run->points[i + 1], &slimmer,
                                          NULL));
    }
    return wendi_level_fly_check_path(entry.level, run, 0, &entry.options.flier, blocked);
}

static wend_status check_runs(const wendi_asker* asker, const wend_path* path, uint32_t* index) {
    uint32_t frame = wendi_locus_of(asker, path->points[*index]).frame;
    for (;;) {
        wendi_entry entry = wendi_enter_frame(asker, frame);
        wend_vec3 points[CHUNK_POINTS];
        wend_path run = {sizeof run, CHUNK_POINTS, points,
                         .details = path->details ? path->details + *index : NULL};
        uint32_t last = *index, way = WENDI_NONE, blocked = 0;
        for (;; last++) {
            points[run.point_count++] = wendi_point_in(entry.rigid, path->points[last]);
            if (last + 1 < path->point_count) way = way_from(asker, frame, path, last);
            if (way != WENDI_NONE || last + 1 == path->point_count ||
                run.point_count == CHUNK_POINTS)
                break;
        }
        wend_status status = asker->flies
                                 ? check_flight(asker, frame, &run, &blocked)
                                 : wendi_level_walk_check_path(entry.level, &run, 0,
                                                               &entry.options.walker, &blocked);
        *index = status == WEND_OK ? last : *index + blocked;
        if (status != WEND_OK || last + 1 == path->point_count) return status;
        if (way == WENDI_NONE) continue;
        if (asker->flies)
            WENDI_TRY(wendi_cast_among_pieces(asker, path->points[last], path->points[last + 1],
                                              WENDI_MAIN_FRAME, NULL));
        frame = wendi_way_start(asker->pieces, way ^ 1).frame;
        ++*index;
    }
}

static wend_status check_path(const wend_level* level, bool flies, const wend_path* path,
                              uint32_t first, const void* options, uint32_t* blocked) {
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, flies, options));
    if (!wendi_holds_route(path) || first >= path->point_count ||
        (!flies && path->point_count > path->point_capacity))
        return WEND_BAD_ARGUMENT;
    wend_status status = check_runs(&asker, path, &first);
    if (blocked && (status == WEND_BLOCKED || status == WEND_NOT_LOADED)) *blocked = first;
    return status;
}

wend_status wend_walk_check_path(const wend_level* level, const wend_path* path, uint32_t first,
                                 const wend_walk_options* options, uint32_t* blocked) {
    return wendi_walks_among_pieces(options)
               ? check_path(level, false, path, first, options, blocked)
               : wendi_level_walk_check_path(level, path, first, options, blocked);
}

wend_status wend_fly_check_path(const wend_level* level, const wend_path* path, uint32_t first,
                                const wend_fly_options* options, uint32_t* blocked) {
    return wendi_flies_among_pieces(options)
               ? check_path(level, true, path, first, options, blocked)
               : wendi_level_fly_check_path(level, path, first, options, blocked);
}

// No curve leaves its frame, so a dock stays straight.
static bool is_clear(const void* user, wend_vec3 from, wend_vec3 to) {
    const wendi_asker* asker = user;
    wendi_locus start = wendi_locus_of(asker, from), end = wendi_locus_of(asker, to);
    wendi_entry entry = wendi_enter_frame(asker, start.frame);
    if (start.frame != end.frame || !wendi_serves_fliers(entry.level)) return false;
    wendi_flight grid = wendi_whole_grid(entry.level);
    entry.options.flier.radius += (float)(grid.voxel_size * WENDI_SKIN / 2);
    return wendi_is_in_bounds(&grid, end.point) &&
           wendi_level_fly_raycast(entry.level, start.point, end.point, &entry.options.flier,
                                   NULL) == WEND_OK &&
           !wendi_is_intruded_on(asker, start.frame, start.point, end.point);
}

wend_status wend_fly_smooth_path(const wend_level* level, const wend_path* path,
                                 const wend_fly_options* options, wend_path* smooth) {
    if (!wendi_flies_among_pieces(options))
        return wendi_level_fly_smooth_path(level, path, options, smooth);
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, true, options));
    const wendi_curve_room room = {
        {-1e15F, -1e15F, -1e15F}, {1e15F, 1e15F, 1e15F}, is_clear, &asker};
    WENDI_TRY(wendi_curve_path(&room, path, smooth));
    if (smooth->struct_size < sizeof *smooth || !smooth->pieces) return WEND_OK;
    for (uint32_t i = 0; i < smooth->point_count; i++)
        smooth->pieces[i] =
            wendi_frame_handle(asker.pieces, wendi_locus_of(&asker, smooth->points[i]).frame);
    return WEND_OK;
}
