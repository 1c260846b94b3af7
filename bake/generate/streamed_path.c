// Finds a whole path in a world that does not fit in memory. It loads the route's tiles as far as
// there is room, keeps the first half of the path through them, and goes on from there.
#include "bake/generate/streamed_path.h"

#include "bake/import/tile_file.h"
#include "platform/error.h"
#include "runtime/search/result.h"
#include "runtime/world/rays.h"

#include <stdlib.h>

// Tiles that turn out to be dear can send a route back and forth.
enum { MOST_TILES = 1024, LOADS_PER_ADVANCE = 6, ADVANCES_PER_TILE = 8 };

typedef struct stream {
    const wendi_baked_level* baked;
    wendi_path_finder* finder;
    wend_error* error;
    wendi_traveller traveller;
    wend_vec3 goal;
    uint32_t wanted[MOST_TILES], missing[MOST_TILES];
    uint32_t wanted_count;
    wend_path kept; // its arrays are its own
} stream;

static void want(stream* self, uint32_t tile) {
    for (uint32_t i = 0; i < self->wanted_count; i++)
        if (self->wanted[i] == tile) return;
    if (self->wanted_count < MOST_TILES) self->wanted[self->wanted_count++] = tile;
}

static void want_cell(stream* self, uint32_t cell) {
    want(self, wendi_tile_of(self->traveller.world, cell).number);
}

// The goal's tile tells from which side to come, so it is wanted as soon as there is a way on.
static void want_route(stream* self) {
    const wend_path* path = &self->finder->path;
    const wendi_tiling* tiling = self->traveller.tiling;
    self->wanted_count = 0;
    for (uint32_t i = 1; i < path->point_count; i++) {
        wend_vec3 from = path->points[i - 1], to = path->points[i];
        want_cell(self, wendi_cell_of(&self->traveller, from));
        if (path->details && path->details[i - 1].link) continue;
        wendi_cell_span span = wendi_first_span(tiling, from, to);
        while (wendi_next_span(&span)) want_cell(self, wendi_cell_number(tiling, span.cell));
    }
    for (uint32_t i = 0; i < path->tile_count; i++) {
        want(self, path->tiles[i]);
        if (self->wanted_count > 1) want_cell(self, wendi_cell_of(&self->traveller, self->goal));
    }
}

static bool keep_points(stream* self, uint32_t count) {
    const wend_path* path = &self->finder->path;
    wend_path* kept = &self->kept;
    if (!wendi_reserve_points(kept, kept->point_count + count, path->details)) return false;
    for (uint32_t i = 0; i < count; i++)
        wendi_add_point(kept, path->points[i],
                        path->details ? path->details[i] : (wend_point_detail){0});
    return true;
}

// The point to go on from, or 0 if the path gets nowhere.
static uint32_t find_middle(const stream* self) {
    const wend_path* path = &self->finder->path;
    if (!(path->length > self->traveller.grain)) return 0;
    double length = 0;
    uint32_t middle = 0;
    while (middle + 1 < path->point_count && length < path->length / 2) {
        length += wendi_way_for(&self->traveller, path->points[middle], path->points[middle + 1]);
        middle++;
    }
    return middle;
}

// Its cost is that of a query of its own, as floors have their prices.
static wend_status keep_first_half(stream* self, wend_vec3* start) {
    wend_path* path = &self->finder->path;
    uint32_t middle = find_middle(self);
    if (middle == 0) return WEND_NOT_LOADED;
    wend_vec3 end = path->points[middle];
    float length = 0, rate = path->cost / path->length;
    for (uint32_t i = 0; i < middle; i++)
        length += (float)wendi_way_for(&self->traveller, path->points[i], path->points[i + 1]);
    if (!keep_points(self, middle)) return WEND_OUT_OF_MEMORY;
    self->kept.length += length;
    bool is_priced =
        fabsf(rate - 1) > 1e-4F && wendi_path_finder_find(self->finder, *start, end) == WEND_OK;
    self->kept.cost += is_priced ? path->cost : length * rate;
    *start = end;
    return WEND_OK;
}

static void unload_all(wend_level* level) {
    for (uint32_t tile = 0; wend_world_unload_tile(level, tile) == WEND_OK;) tile++;
    wend_world_reclaim(level);
}

static wend_status follow(stream* self, wend_vec3 start) {
    wendi_path_finder* finder = self->finder;
    wend_path* path = &finder->path;
    uint64_t advances_left = (uint64_t)ADVANCES_PER_TILE * self->traveller.world->tile_count;
    bool is_fresh = false; // nothing but this route's tiles is loaded
    for (uint32_t loads = 0; advances_left > 0;) {
        wend_status status = wendi_path_finder_find(finder, start, self->goal);
        self->kept.work += path->work;
        self->kept.flags |= path->flags;
        if (status != WEND_NOT_LOADED) return status;
        want_route(self);
        wend_residency_def def = {sizeof def, .tiles = self->wanted,
                                  .tile_count = self->wanted_count};
        uint32_t count = 0;
        bool can_advance = find_middle(self) > 0;
        if (loads++ < (can_advance ? LOADS_PER_ADVANCE : MOST_TILES))
            WENDI_TRY(wendi_tile_file_load(self->baked, &def, &count, self->error));
        if (count > 0) continue;
        if (!can_advance && !is_fresh) {
            // The room may only be in pieces.
            unload_all(self->baked->level);
            is_fresh = true;
            continue;
        }
        WENDI_TRY(keep_first_half(self, &start));
        loads = 0;
        is_fresh = false;
        advances_left--;
    }
    return WEND_NOT_LOADED;
}

wend_status wendi_find_streamed_path(const wendi_baked_level* baked, wendi_path_finder* finder,
                                     wend_vec3 start, wend_vec3 goal, wend_error* error) {
    if (!baked->file || !wendi_is_world(baked->level))
        return wendi_path_finder_find(finder, start, goal);
    stream self = {.baked = baked,
                   .finder = finder,
                   .error = error,
                   .goal = goal,
                   .kept.struct_size = sizeof self.kept};
    wend_path* path = &finder->path;
    WENDI_TRY(finder->walk_context
                  ? wendi_begin_walking(&self.traveller, finder->level, &finder->walker)
                  : wendi_begin_flying(&self.traveller, finder->level, &finder->flier));
    path->tiles = self.missing;
    path->tile_capacity = MOST_TILES;
    wend_status status = follow(&self, start);
    if (status == WEND_OK || status == WEND_PARTIAL) {
        self.kept.length += path->length;
        self.kept.cost += path->cost;
        if (!keep_points(&self, path->point_count)) status = WEND_OUT_OF_MEMORY;
        wend_path spare = *path;
        *path = self.kept;
        self.kept = spare;
    }
    path->tiles = NULL;
    free(self.kept.points);
    free(self.kept.details);
    return status;
}
