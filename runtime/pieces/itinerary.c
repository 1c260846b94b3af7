#include "runtime/pieces/itinerary.h"

#include "runtime/search/result.h"

// A leg that the caller has no room for is measured in so many.
enum { SPARE_POINTS = 128 };
enum { STOPS_PER_UNIT = 32 };

static bool allows_partial(const wendi_itinerary* self) {
    const wendi_tile_options* options = &self->asker.options;
    return self->aim != WENDI_VERDICT &&
           (self->asker.flies ? options->flier.flags & WEND_FLY_ALLOW_PARTIAL
                              : options->walker.flags & WEND_WALK_ALLOW_PARTIAL);
}

static wendi_locus locus_of(const wendi_itinerary* self, uint32_t stop) {
    return wendi_stop_locus(&self->chain, self->asker.pieces, stop);
}

static uint32_t first_point(const wendi_itinerary* self, uint32_t leg) {
    return leg > 0 ? self->written[leg - 1].end : 0;
}

// A flier's search takes in changes to the volumes by itself.
static uint32_t revision_for(const wendi_asker* asker) {
    return asker->flies ? asker->pieces->roster : wendi_floor_revision(asker->overlay);
}

void wendi_begin_itinerary(wendi_itinerary* self, wendi_itinerary_aim aim, wendi_locus start,
                           wendi_locus goal) {
    self->chain.start = start;
    self->chain.goal = goal;
    self->chain.leg_count = self->chain.known_count = 0;
    self->written_count = self->work = self->leg_work = self->tile_count = 0;
    self->aim = aim;
    self->fingerprint = self->asker.level->fingerprint;
    self->revision = revision_for(&self->asker);
    self->status = WEND_PENDING;
    self->doubt = WEND_UNREACHABLE;
    self->is_leg_paused = self->has_paused = self->falls_short = false;
}

static wend_status ask_verdict(const wendi_asker* asker, void* context, wendi_locus from,
                               wend_vec3 to) {
    wendi_entry entry = wendi_enter_frame(asker, from.frame);
    return asker->flies ? wendi_level_fly_reachable(entry.level, context, from.point, to,
                                                    &entry.options.flier)
                        : wendi_level_walk_reachable(entry.level, context, from.point, to,
                                                     &entry.options.walker);
}

// A snap is for the caller's own ends, and does not make a dock any wider.
static bool fits_at_dock(const wendi_itinerary* self, uint32_t stop) {
    wendi_asker strict = self->asker;
    float* snap = strict.flies ? &strict.options.flier.snap : &strict.options.walker.snap;
    if (stop >= WENDI_START_STOP || *snap == 0) return true;
    *snap = 0;
    wendi_locus locus = locus_of(self, stop);
    wend_status status = ask_verdict(&strict, NULL, locus, locus.point);
    return status != WEND_BAD_START && status != WEND_BAD_GOAL;
}

static wend_status search_leg(const wendi_itinerary* self, void* context,
                              const wendi_frame_leg* leg, uint32_t slice, wend_path* part) {
    wendi_locus from = locus_of(self, leg->from);
    wendi_entry entry = wendi_enter_frame(&self->asker, from.frame);
    bool flies = self->asker.flies;
    if (self->is_leg_paused)
        return flies ? wendi_level_fly_resume(entry.level, context, slice, part)
                     : wendi_level_walk_resume(entry.level, context, slice, part);
    wend_vec3 to = locus_of(self, leg->to).point;
    if (!fits_at_dock(self, leg->from) || !fits_at_dock(self, leg->to)) return WEND_UNREACHABLE;
    if (self->aim == WENDI_VERDICT) return ask_verdict(&self->asker, context, from, to);
    wend_fly_options* flier = &entry.options.flier;
    wend_walk_options* walker = &entry.options.walker;
    uint32_t* limit = flies ? &flier->work_limit : &walker->work_limit;
    if (*limit != 0 && *limit != UINT32_MAX && leg->cost == 0 && !self->falls_short)
        *limit = *limit > self->work ? *limit - self->work : 1;
    *(flies ? &flier->work_slice : &walker->work_slice) = slice;
    if (flies && !self->falls_short) flier->flags &= ~(uint32_t)WEND_FLY_ALLOW_PARTIAL;
    if (!flies && !self->falls_short) walker->flags &= ~(uint32_t)WEND_WALK_ALLOW_PARTIAL;
    return flies ? wendi_level_fly_find_path(entry.level, context, from.point, to, flier, part)
                 : wendi_level_walk_find_path(entry.level, context, from.point, to, walker, part);
}

// The rest of the caller's buffers.
static wend_path room_from(const wend_path* result, uint32_t first) {
    wend_path part = {
        .struct_size = sizeof part, .tiles = result->tiles, .tile_capacity = result->tile_capacity};
    if (first >= result->point_capacity) return part;
    part.point_capacity = result->point_capacity - first;
    part.points = result->points + first;
    part.details = result->details ? result->details + first : NULL;
    return part;
}

static uint32_t checksum_of(const wend_path* result, uint32_t first, uint32_t end) {
    uint32_t sum = 0;
    for (uint32_t i = first; i < wendi_min_u32(end, result->point_capacity); i++) {
        uint32_t words[5] = {0};
        memcpy(words, &result->points[i], sizeof *result->points);
        if (result->details) memcpy(&words[3], &result->details[i], sizeof *result->details);
        for (uint32_t k = 0; k < 5; k++) sum = (sum ^ words[k]) * 0x01000193U + 1;
    }
    return sum;
}

static bool meets_intruder(const wendi_itinerary* self, uint32_t frame, const wend_path* part) {
    for (uint32_t i = 1; self->asker.flies && part->points && i < part->point_count; i++)
        if (wendi_is_intruded_on(&self->asker, frame, part->points[i - 1], part->points[i]))
            return true;
    return false;
}

// Whether a flier can go straight along a dock as it now lies.
static bool is_passable(const wendi_itinerary* self, uint32_t way) {
    const wendi_pieces* pieces = self->asker.pieces;
    return !self->asker.flies || way >= WENDI_START_STOP ||
           wendi_cast_among_pieces(
               &self->asker, wendi_locus_in(pieces, locus_of(self, way), WENDI_MAIN_FRAME),
               wendi_locus_in(pieces, locus_of(self, way ^ 1), WENDI_MAIN_FRAME), WENDI_MAIN_FRAME,
               NULL) != WEND_BLOCKED;
}

// Returns WEND_OK to go on, or how the query ends.
static wend_status give_up_leg(wendi_itinerary* self, wendi_frame_leg leg, wend_status status) {
    bool is_bad_end = status == WEND_BAD_START || status == WEND_BAD_GOAL;
    bool is_doubt =
        status == WEND_OUT_OF_BUDGET || status == WEND_OUT_OF_NODES || status == WEND_BLOCKED;
    bool is_unserved =
        status == WEND_BAD_HEIGHT || status == WEND_BAD_RADIUS || status == WEND_NOT_BAKED;
    bool is_first = leg.from == WENDI_START_STOP;
    if (self->falls_short || (is_first && (status == WEND_BAD_START || is_unserved)) ||
        !(is_bad_end || is_doubt || is_unserved || status == WEND_UNREACHABLE))
        return status;
    if (is_doubt) self->doubt = status;
    leg.cost = INFINITY;
    return wendi_learn_leg(&self->chain, leg) ? WEND_OK : WEND_OUT_OF_NODES;
}

static wend_status take_leg(wendi_itinerary* self, wendi_frame_leg* leg, wend_status status,
                            const wend_path* part, const wend_path* result) {
    wendi_locus from = locus_of(self, leg->from);
    wend_vec3 reached =
        part->points && part->point_count ? part->points[part->point_count - 1] : from.point;
    // What is not known of it counts as straight.
    wendi_frame_leg found = {leg->from, leg->to, leg->cost = part->cost};
    if (status != WEND_OK || !part->points)
        found.cost += (float)wendi_straight_length(&self->asker, from.frame, reached,
                                                   locus_of(self, leg->to).point);
    uint32_t first = first_point(self, self->written_count), end = first + part->point_count;
    self->written[self->written_count++] = (wendi_written_leg){
        end, checksum_of(result, first, end), part->length, (uint8_t)status, (uint8_t)part->flags};
    if (status == WEND_NOT_LOADED) self->tile_count = part->tile_count;
    return self->falls_short || wendi_learn_leg(&self->chain, found) ? WEND_OK : WEND_OUT_OF_NODES;
}

static wend_status find_next_leg(wendi_itinerary* self, void* context, uint32_t slice,
                                 const wend_path* result) {
    wendi_frame_leg* leg = &self->chain.legs[self->written_count];
    if (!self->is_leg_paused) {
        self->leg_work = 0;
        const wendi_frame_leg* known = wendi_known_leg(&self->chain, leg->from, leg->to);
        leg->cost = known ? known->cost : 0;
        if (!is_passable(self, leg->to))
            return give_up_leg(self, (wendi_frame_leg){leg->to, leg->to ^ 1U, 0}, WEND_UNREACHABLE);
    }
    wend_vec3 spare[SPARE_POINTS];
    wend_path part = room_from(result, first_point(self, self->written_count));
    wend_status status = search_leg(self, context, leg, slice, &part);
    if (status == WEND_OUT_OF_POINTS && part.point_count <= SPARE_POINTS) {
        self->is_leg_paused = true;
        part.points = spare;
        part.details = NULL;
        part.point_capacity = SPARE_POINTS;
        status = search_leg(self, context, leg, 0, &part);
    }
    if (status == WEND_OUT_OF_POINTS) {
        part.points = NULL;
        status = WEND_OK;
    }
    if (part.work > self->leg_work) self->work += part.work - self->leg_work;
    self->leg_work = part.work;
    self->is_leg_paused = status == WEND_PENDING;
    if (self->is_leg_paused) return status;
    if (status != WEND_OK && status != WEND_PARTIAL && status != WEND_NOT_LOADED)
        return give_up_leg(self, *leg, status);
    if (meets_intruder(self, locus_of(self, leg->from).frame, &part))
        return give_up_leg(self, *leg, WEND_BLOCKED);
    return take_leg(self, leg, status, &part, result);
}

// The place in the start's frame that stands in for a goal in another.
static wend_vec3 nearest_to_goal(const wendi_itinerary* self) {
    const wendi_asker* asker = &self->asker;
    wendi_locus start = self->chain.start;
    wendi_entry entry = wendi_enter_frame(asker, start.frame);
    wend_vec3 goal = wendi_locus_in(asker->pieces, self->chain.goal, start.frame);
    wend_floor_point floor = {.struct_size = sizeof floor, .point = start.point};
    if (!asker->flies) {
        wendi_level_walk_nearest_free(entry.level, goal, INFINITY, &entry.options.walker, &floor);
        return floor.point;
    }
    wend_fly_hit hit = {.struct_size = sizeof hit, .point = goal};
    if (entry.rigid) {
        const wendi_moving_piece* piece = &asker->pieces->items[start.frame];
        hit.point =
            wendi_rounded_vec3(wendi_exact_clamp(wendi_exact_at(goal), piece->low, piece->high));
    }
    float reach = (float)wendi_straight_length(asker, start.frame, start.point, hit.point);
    wendi_level_fly_nearest_free(entry.level, hit.point, reach, &entry.options.flier, &floor.point);
    return floor.point;
}

// Returns WEND_OK if a partial path is to be found.
static wend_status fall_short(wendi_itinerary* self, wend_status status) {
    wendi_dock_chain* chain = &self->chain;
    if (status == WEND_UNREACHABLE) status = self->doubt;
    if (ask_verdict(&self->asker, NULL, chain->start, chain->start.point) == WEND_BAD_START)
        return WEND_BAD_START;
    if (!wendi_is_finite(chain->goal.point)) return WEND_BAD_GOAL;
    if (!allows_partial(self))
        return ask_verdict(&self->asker, NULL, chain->goal, chain->goal.point) == WEND_BAD_START
                   ? WEND_BAD_GOAL
                   : status;
    // The doubt now tells whether the leg is for the true goal.
    self->doubt = chain->goal.frame == chain->start.frame ? WEND_OK : WEND_PARTIAL;
    if (self->doubt != WEND_OK)
        chain->goal = (wendi_locus){chain->start.frame, nearest_to_goal(self)};
    chain->legs[0] = (wendi_frame_leg){WENDI_START_STOP, WENDI_GOAL_STOP, 0};
    chain->leg_count = 1;
    self->written_count = 0;
    self->falls_short = true;
    return WEND_OK;
}

// The path ends with a leg that stops short of a tile.
static uint32_t legs_in_path(const wendi_itinerary* self) {
    for (uint32_t i = 0; i < self->written_count; i++)
        if (self->written[i].status == WEND_NOT_LOADED) return i + 1;
    return self->chain.leg_count;
}

// Between slices the caller may have changed its buffers, and a flier's volumes may have moved.
static bool is_intact(const wendi_itinerary* self, const wend_path* result) {
    for (uint32_t i = 0; i < self->written_count; i++) {
        uint32_t first = first_point(self, i), end = self->written[i].end;
        if (checksum_of(result, first, end) != self->written[i].checksum) return false;
        if (!self->asker.flies || end == first || end > result->point_capacity) continue;
        const wendi_frame_leg* leg = &self->chain.legs[i];
        uint32_t frame = locus_of(self, leg->from).frame;
        wendi_entry entry = wendi_enter_frame(&self->asker, frame);
        wend_path part = room_from(result, first);
        part.point_count = end - first;
        if (wendi_level_fly_check_path(entry.level, &part, 0, &entry.options.flier, NULL) ==
                WEND_BLOCKED ||
            meets_intruder(self, frame, &part) || !is_passable(self, leg->to))
            return false;
    }
    return true;
}

// Puts a leg's points into the main frame, at the end of the path so far.
static void hand_over(const wendi_itinerary* self, uint32_t index, bool is_last,
                      wend_path* result) {
    const wendi_pieces* pieces = self->asker.pieces;
    const wendi_frame_leg* leg = &self->chain.legs[index];
    uint32_t frame = locus_of(self, leg->from).frame;
    uint32_t first = first_point(self, index), end = self->written[index].end;
    bool is_alone = index == 0 && is_last;
    if (!is_alone && end == first + 2 &&
        wendi_is_same_place(result->points[first], result->points[first + 1]))
        first++;
    const wendi_rigid* rigid = self->aim == WENDI_FIRST_LEG ? NULL : wendi_rigid_of(pieces, frame);
    for (uint32_t i = first; i < end; i++) {
        wend_point_detail detail = result->details ? result->details[i] : (wend_point_detail){0};
        if (i + 1 == end && !is_last) detail.link = pieces->docks[leg->to / 2].id;
        wendi_add_point(result, wendi_point_out(rigid, result->points[i]), detail);
        if (result->pieces)
            result->pieces[result->point_count - 1] = wendi_frame_handle(pieces, frame);
    }
    result->length += self->written[index].length;
    result->cost += leg->cost;
    result->flags |= self->written[index].flags;
    if (is_last) return;
    result->length += pieces->docks[leg->to / 2].length;
    result->cost += (float)wendi_way_cost(&self->asker, leg->to);
}

static wend_status write_path(const wendi_itinerary* self, wend_path* result) {
    uint32_t count = self->aim == WENDI_FIRST_LEG ? 1 : legs_in_path(self);
    wend_status status = self->written[count - 1].status;
    if (self->falls_short && status == WEND_OK) status = self->doubt;
    if (self->aim == WENDI_VERDICT) return status;
    if (self->written[count - 1].end > result->point_capacity) {
        result->point_count = self->written[count - 1].end;
        return WEND_OUT_OF_POINTS;
    }
    for (uint32_t i = 0; i < count; i++) hand_over(self, i, i + 1 == count, result);
    if (status == WEND_NOT_LOADED)
        result->tile_count = wendi_min_u32(self->tile_count, result->tile_capacity);
    return status;
}

// Returns WEND_OK once the best chain's legs are all written.
static wend_status find_legs(wendi_itinerary* self, void* context, uint32_t slice,
                             const wend_path* result) {
    for (uint32_t work_before = self->work, tries = 0;; tries++) {
        if (!self->is_leg_paused && !self->falls_short) {
            uint32_t weighed = 0;
            wend_status status =
                wendi_choose_chain(&self->chain, &self->asker, &self->written_count, &weighed);
            self->work += weighed / STOPS_PER_UNIT;
            if (status != WEND_OK) WENDI_TRY(fall_short(self, status));
        }
        if (!self->is_leg_paused && self->written_count >= legs_in_path(self)) return WEND_OK;
        uint32_t spent = tries > 0 ? self->work - work_before : 0;
        if (slice != 0 && spent >= slice) return WEND_PENDING;
        WENDI_TRY(find_next_leg(self, context, slice ? slice - spent : 0, result));
    }
}

wend_status wendi_run_itinerary(wendi_itinerary* self, void* context, uint32_t work_slice,
                                wend_path* result) {
    if (self->revision != revision_for(&self->asker)) return WEND_STALE_LEVEL;
    // To give a result again, it finds the legs again. Tiles may have come since.
    if (self->status != WEND_PENDING) {
        if (self->status == WEND_NOT_LOADED) self->chain.known_count = 0;
        if (self->status != WEND_NOT_LOADED) work_slice = 0;
        self->written_count = 0;
        self->has_paused = false;
    }
    wend_status status = find_legs(self, context, work_slice, result);
    if (status == WEND_OK && self->has_paused && !is_intact(self, result)) {
        self->written_count = 0;
        status = find_legs(self, context, 0, result);
    }
    self->has_paused |= status == WEND_PENDING;
    result->work = self->work;
    return self->status = status == WEND_OK ? write_path(self, result) : status;
}
