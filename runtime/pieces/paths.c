// The public searches.
#include "runtime/fly/context.h"
#include "runtime/pieces/itinerary.h"
#include "runtime/search/result.h"
#include "runtime/walk/context.h"

_Static_assert(sizeof(wendi_itinerary) <= sizeof((wendi_itinerary_room){0}.bytes), "it fits");

// NULL unless `context` is one of that kind.
static wendi_itinerary_room* room_of(void* context, bool flies) {
    if (flies) return wendi_is_fly_context(context) ? &((wend_fly_context*)context)->room : NULL;
    return wendi_is_walk_context(context) ? &((wend_walk_context*)context)->room : NULL;
}

static void abandon(void* context, bool flies) {
    wendi_itinerary_room* room = room_of(context, flies);
    if (room) room->is_used = false;
}

static wend_status run(wendi_itinerary* self, void* context, uint32_t work_slice, wend_path* path) {
    wend_path result;
    if (!wendi_open_result(&result, path)) return WEND_BAD_ARGUMENT;
    wend_status status = wendi_run_itinerary(self, context, work_slice, &result);
    wendi_write_sized(path, &result, sizeof result);
    wendi_itinerary_room* room = room_of(context, self->asker.flies);
    room->is_used = true;
    memcpy(room->bytes, self, sizeof *self);
    return status;
}

// Whether the main level's own query has the answer.
static bool needs_no_piece(const wendi_asker* asker, wendi_locus start, wendi_locus goal) {
    for (uint32_t way = 0; way < 2 * asker->pieces->dock_handles.end; way++)
        if (wendi_way_cost(asker, way) < INFINITY) return false;
    return start.frame == WENDI_MAIN_FRAME && goal.frame == WENDI_MAIN_FRAME;
}

// It has its asker.
static wend_status find_between(wendi_itinerary* self, wendi_itinerary_aim aim, void* context,
                                wendi_locus start, wendi_locus goal, wend_path* path) {
    const wendi_asker* asker = &self->asker;
    const wendi_tile_options* options = &asker->options;
    if (needs_no_piece(asker, start, goal))
        return asker->flies ? wendi_level_fly_find_path(asker->level, context, start.point,
                                                        goal.point, &options->flier, path)
                            : wendi_level_walk_find_path(asker->level, context, start.point,
                                                         goal.point, &options->walker, path);
    wendi_begin_itinerary(self, aim, start, goal);
    return run(self, context, asker->flies ? options->flier.work_slice : options->walker.work_slice,
               path);
}

static wend_status find_path(const wend_level* level, bool flies, void* context, wend_vec3 start,
                             wend_vec3 goal, const void* options, wend_path* path) {
    wendi_itinerary self;
    if (!wendi_open_result(&(wend_path){0}, path) || !room_of(context, flies))
        return WEND_BAD_ARGUMENT;
    WENDI_TRY(wendi_begin_asking(&self.asker, level, flies, options));
    return find_between(&self, WENDI_WHOLE_PATH, context, wendi_locus_of(&self.asker, start),
                        wendi_locus_of(&self.asker, goal), path);
}

wend_status wend_walk_find_path(const wend_level* level, wend_walk_context* context,
                                wend_vec3 start, wend_vec3 goal, const wend_walk_options* options,
                                wend_path* path) {
    abandon(context, false);
    return wendi_walks_among_pieces(options)
               ? find_path(level, false, context, start, goal, options, path)
               : wendi_level_walk_find_path(level, context, start, goal, options, path);
}

wend_status wend_fly_find_path(const wend_level* level, wend_fly_context* context, wend_vec3 start,
                               wend_vec3 goal, const wend_fly_options* options, wend_path* path) {
    abandon(context, true);
    return wendi_flies_among_pieces(options)
               ? find_path(level, true, context, start, goal, options, path)
               : wendi_level_fly_find_path(level, context, start, goal, options, path);
}

wend_status wendi_find_first_leg(const wend_level* level, wend_walk_context* context,
                                 wendi_locus start, wendi_locus goal,
                                 const wend_walk_options* options, wend_path* path) {
    wendi_itinerary self;
    abandon(context, false);
    WENDI_TRY(wendi_begin_asking(&self.asker, level, false, options));
    self.asker.shuns_docks = !(options->flags & WEND_WALK_WAIT_FOR_DOCKS);
    return find_between(&self, WENDI_FIRST_LEG, context, start, goal, path);
}

uint32_t wendi_first_way(const wend_walk_context* context) {
    if (!context->room.is_used) return WENDI_NONE;
    wendi_itinerary self;
    memcpy(&self, context->room.bytes, sizeof self);
    return self.status == WEND_OK && self.chain.leg_count > 1 ? self.chain.legs[0].to : WENDI_NONE;
}

static wend_status resume(const wend_level* level, const wendi_itinerary_room* room, void* context,
                          uint32_t work_slice, wend_path* path) {
    wendi_itinerary self;
    memcpy(&self, room->bytes, sizeof self);
    if (!wendi_open_result(&(wend_path){0}, path)) return WEND_BAD_ARGUMENT;
    if (level != self.asker.level || wendi_level_check(level) != WEND_OK ||
        level->fingerprint != self.fingerprint)
        return WEND_STALE_LEVEL;
    return run(&self, context, work_slice, path);
}

wend_status wend_walk_resume(const wend_level* level, wend_walk_context* context,
                             uint32_t work_slice, wend_path* path) {
    const wendi_itinerary_room* room = room_of(context, false);
    return room && room->is_used ? resume(level, room, context, work_slice, path)
                                 : wendi_level_walk_resume(level, context, work_slice, path);
}

wend_status wend_fly_resume(const wend_level* level, wend_fly_context* context, uint32_t work_slice,
                            wend_path* path) {
    const wendi_itinerary_room* room = room_of(context, true);
    return room && room->is_used ? resume(level, room, context, work_slice, path)
                                 : wendi_level_fly_resume(level, context, work_slice, path);
}

static wend_status give_verdict(const wend_level* level, bool flies, void* context, wend_vec3 start,
                                wend_vec3 goal, const void* options) {
    wendi_itinerary self;
    if (context && !room_of(context, flies)) return WEND_BAD_ARGUMENT;
    WENDI_TRY(wendi_begin_asking(&self.asker, level, flies, options));
    wendi_begin_itinerary(&self, WENDI_VERDICT, wendi_locus_of(&self.asker, start),
                          wendi_locus_of(&self.asker, goal));
    return wendi_run_itinerary(&self, context, 0, &(wend_path){0});
}

wend_status wend_walk_reachable(const wend_level* level, wend_walk_context* context,
                                wend_vec3 start, wend_vec3 goal, const wend_walk_options* options) {
    abandon(context, false);
    return wendi_walks_among_pieces(options)
               ? give_verdict(level, false, context, start, goal, options)
               : wendi_level_walk_reachable(level, context, start, goal, options);
}

wend_status wend_fly_reachable(const wend_level* level, wend_fly_context* context, wend_vec3 start,
                               wend_vec3 goal, const wend_fly_options* options) {
    abandon(context, true);
    return wendi_flies_among_pieces(options)
               ? give_verdict(level, true, context, start, goal, options)
               : wendi_level_fly_reachable(level, context, start, goal, options);
}
