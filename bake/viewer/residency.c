#include "bake/viewer/residency.h"

#include "bake/import/tile_file.h"
#include "bake/viewer/table.h"
#include "runtime/format/level.h"

#include <stdlib.h>

typedef struct stay {
    uint32_t generation; // 0 while the tile is not loaded
    int32_t since;
} stay;

typedef struct replay {
    wendi_residency_log* log;
    wendi_page_lattice lattice;
    wend_world_info info;
    stay* stays; // by tile
    wend_vec3* points;
    wendi_table table;
} replay;

static int by_step(const void* first, const void* second) {
    const wendi_sighting *a = first, *b = second;
    for (uint32_t i = 0; i < 4; i++) {
        int32_t left = i ? a->place[i - 1] : a->step, right = i ? b->place[i - 1] : b->step;
        if (left != right) return left < right ? -1 : 1;
    }
    return 0;
}

// Adds a row for each stay that has ended. Fliers' blank tiles have no place, and get none.
static void note_changes(replay* self, int32_t step, bool is_over) {
    const wendi_baked_level* world = self->log->world;
    for (uint32_t tile = 0; tile < world->level->world->cell_count; tile++) {
        wend_tile_info info = {.struct_size = sizeof info};
        wend_world_get_tile(world->level, tile, &info);
        stay* last = &self->stays[tile];
        if (last->generation == info.generation && !is_over) continue;
        int32_t row[8] = {last->since, step};
        wendi_lattice_place(&self->lattice, world, info.bounds_min, row + 2);
        wendi_lattice_place(&self->lattice, world, info.bounds_max, row + 5);
        if (last->generation) wendi_table_add(&self->table, row, 8);
        *last = (stay){info.generation, step};
    }
}

static wend_status replay_step(replay* self, const wendi_sighting* sightings, uint32_t count,
                               wend_error* error) {
    wendi_residency_log* log = self->log;
    for (uint32_t i = 0; i < count; i++) {
        double at[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            at[axis] = self->lattice.corner[axis] + self->lattice.step * sightings[i].place[axis];
        self->points[i] = wendi_level_point(log->world, at);
    }
    wend_residency_def def = {sizeof def, count, self->points, .reach = self->info.tile_size};
    uint32_t loads = log->loads, loaded = self->info.loaded_tiles;
    WENDI_TRY(wendi_tile_file_load(log->world, &def, &log->loads, error));
    wend_world_get_info(log->world->level, &self->info);
    if (log->loads > loads || self->info.loaded_tiles != loaded)
        note_changes(self, sightings->step, false);
    uint64_t bytes = log->world->needs.index_bytes + self->info.used_tile_room;
    if (bytes > log->most_bytes) log->most_bytes = bytes;
    return WEND_OK;
}

wend_status wendi_content_add_residency(json_t* content, wendi_residency_log* log,
                                        wendi_sighting* sightings, size_t count,
                                        wend_error* error) {
    replay self = {log, wendi_lattice_of(log->world), .info.struct_size = sizeof self.info};
    wend_world_get_info(log->world->level, &self.info);
    self.stays = calloc(self.info.tile_count, sizeof *self.stays);
    self.points = calloc(count, sizeof *self.points);
    wend_status status = self.stays && self.points ? WEND_OK
                                                   : WENDI_FAIL(error, WEND_OUT_OF_MEMORY,
                                                                "no memory to replay the trace");
    qsort(sightings, count, sizeof *sightings, by_step);
    for (size_t first = 0, end = 0; status == WEND_OK && first < count; first = end) {
        while (end < count && sightings[end].step == sightings[first].step) end++;
        status = replay_step(&self, sightings + first, (uint32_t)(end - first), error);
    }
    if (status == WEND_OK) note_changes(&self, INT32_MAX, true);
    free(self.stays);
    free(self.points);
    return wendi_table_finish(&self.table, status, content, "stays", error);
}
