#include "perf/world/convoy.h"

#include "perf/standalone/host.h"
#include "platform/random.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>
#include <wend/squad.h>
#include <wend/world.h>

enum { RATE = 60, TILES_PER_FLIER = 17 };

// From the cube's faces, where no cloud reaches.
#define RIM 10.0

typedef struct flier {
    wend_handle handle;
    wend_flier_state state;
    belt_watch watch;
    test_point start, end, goal;
    uint32_t calls, calls_made;
    bool has_arrived;
} flier;

typedef struct convoy {
    const convoy_def* def;
    wend_level* level;
    wend_squad* squad;
    void *level_block, *squad_block, *scratch;
    size_t scratch_bytes, fixed_bytes;
    flier* fliers;
    uint32_t* tiles;
    convoy_log log;
    wend_error error;
} convoy;

static void check(wend_status status, const wend_error* error) {
    if (status != WEND_OK) fail(wend_status_name(status), error ? error->message : "the convoy");
}

static wend_vec3 rounded(test_point point) {
    return (wend_vec3){(float)point.at[0], (float)point.at[1], (float)point.at[2]};
}

static test_point exact(wend_vec3 point) {
    return (test_point){{point.x, point.y, point.z}};
}

wend_baker* convoy_bake(const belt* debris, double tile_size, const void** blob, size_t* bytes) {
    wend_baker* baker = NULL;
    wend_error error = {0};
    double side = debris->side;
    wend_flight_def flight = {sizeof flight, .voxel_size = 1, .bounds_max = {side, side, side}};
    wend_world_def world = {sizeof world, .tile_size = tile_size};
    wend_mesh_def mesh = {sizeof mesh, .double_vertices = debris->triangles->corners->at,
                          .vertex_count = 3 * debris->triangle_count,
                          .triangle_count = debris->triangle_count};
    check(wend_baker_create(NULL, &baker, &error), &error);
    check(wend_baker_set_flight(baker, &flight, &error), &error);
    check(wend_baker_set_world(baker, &world, &error), &error);
    check(wend_baker_add_mesh(baker, &mesh, &error), &error);
    check(wend_baker_bake(baker, blob, bytes, &error), &error);
    return baker;
}

static void load_index(convoy* self, size_t level_bytes) {
    uint64_t bytes = 0;
    check(wend_world_index_size(self->def->blob, WEND_BLOB_HEAD_BYTES, &bytes, NULL), NULL);
    free(self->level_block);
    self->level_block = allocate(level_bytes);
    wend_load_def def = {.struct_size = sizeof def,
                         .flags = WEND_LOAD_NO_TILES,
                         .blob = self->def->blob,
                         .blob_bytes = (size_t)bytes,
                         .level_block = self->level_block,
                         .level_bytes = level_bytes,
                         .scratch_block = self->scratch,
                         .scratch_bytes = self->scratch_bytes};
    check(wend_level_load(&def, &self->level, &self->error), &self->error);
}

// The index tells how large a buffer reads any tile. What is left of the budget is the level's.
static void open_world(convoy* self) {
    wend_level_needs needs = {.struct_size = sizeof needs};
    check(wend_level_measure(self->def->blob, self->def->blob_bytes, &needs, NULL), NULL);
    self->log.whole_bytes = needs.level_bytes;
    self->scratch = allocate(self->scratch_bytes = (size_t)needs.scratch_bytes);
    load_index(self, (size_t)needs.index_bytes);
    uint64_t largest = 0;
    wend_tile_info info = {.struct_size = sizeof info};
    for (uint32_t tile = 0; wend_world_get_tile(self->level, tile, &info) == WEND_OK; tile++)
        if (info.blob_bytes > largest) largest = info.blob_bytes;
    wend_level_unload(self->level);

    wend_squad_def def = {sizeof def, .max_agents = self->def->fliers};
    size_t squad_bytes = wend_squad_size(&def);
    size_t others = self->scratch_bytes + squad_bytes + (size_t)largest;
    self->fixed_bytes = others + (size_t)needs.index_bytes;
    if (self->fixed_bytes >= self->def->budget) fail("the budget", "it leaves no room for tiles");
    load_index(self, self->def->budget - others);
    self->squad_block = allocate(squad_bytes);
    check(wend_squad_init(self->level, &def, self->squad_block, squad_bytes, &self->squad,
                          &self->error),
          &self->error);
}

// The hull that is nearest to its next share of the straight way, or at last the end.
static wend_flier_def next_goal(const belt* debris, flier* own) {
    own->goal = own->end;
    if (own->calls_made < own->calls) {
        double share = (own->calls_made + 0.5) / own->calls, least = INFINITY;
        test_point place;
        for (size_t axis = 0; axis < 3; axis++)
            place.at[axis] = own->start.at[axis] * (1 - share) + own->end.at[axis] * share;
        for (size_t i = 0; i < debris->piece_count; i += BELT_CLOUD_PIECES) {
            double distance = belt_distance(debris->pieces[i].centre, place);
            if (distance < least) own->goal = debris->pieces[i].centre;
            least = fmin(least, distance);
        }
    }
    return (wend_flier_def){sizeof(wend_flier_def), WEND_FLIER_HAS_GOAL,
                            CONVOY_RADIUS,          CONVOY_SPEED,
                            CONVOY_ACCELERATION,    .goal = rounded(own->goal)};
}

static void launch(convoy* self, uint32_t index, uint64_t* seed) {
    flier* own = &self->fliers[index];
    double side = self->def->debris->side;
    own->calls = index % 4 ? self->def->calls : 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double* start = &own->start.at[axis];
        *start = index / 4 >> axis & 1 ? side - RIM : RIM;
        if (axis != index % 3) {
            double inset = own->calls ? (side - 2 * RIM) * wendi_random_unit(seed) : index;
            *start += *start < side / 2 ? inset : -inset;
        }
        own->end.at[axis] = side - *start;
        if (axis != index % 3 && own->calls)
            own->end.at[axis] = RIM + (side - 2 * RIM) * wendi_random_unit(seed);
        else if (axis != index % 3)
            own->end.at[axis] += *start < side / 2 ? -4 : 4;
    }
    wend_flier_def def = next_goal(self->def->debris, own);
    check(wend_squad_add_agent(self->level, self->squad, &def, rounded(own->start), &own->handle,
                               &self->error),
          &self->error);
    own->state.struct_size = sizeof own->state;
    check(wend_squad_get_agent(self->squad, own->handle, &own->state), NULL);
}

static void stream(convoy* self) {
    wend_world_reclaim(self->level);
    wend_residency_def wanted = {sizeof wanted, .tiles = self->tiles};
    check(wend_squad_get_tiles(self->level, self->squad, self->tiles,
                               TILES_PER_FLIER * self->def->fliers, &wanted.tile_count),
          NULL);
    uint32_t tile = 0;
    if (wend_world_next_tile(self->level, &wanted, &tile) != WEND_OK) return;
    wend_tile_info info = {.struct_size = sizeof info};
    check(wend_world_get_tile(self->level, tile, &info), NULL);
    wend_tile_def def = {sizeof def, .blob = self->def->blob + info.blob_offset,
                         .blob_bytes = (size_t)info.blob_bytes, .scratch_block = self->scratch,
                         .scratch_bytes = self->scratch_bytes};
    check(wend_world_load_tile(self->level, &def, &self->error), &self->error);
    wend_world_info world = {.struct_size = sizeof world};
    check(wend_world_get_info(self->level, &world), NULL);
    self->log.drops = ++self->log.loads - world.loaded_tiles;
    if (self->fixed_bytes + world.used_tile_room > self->log.peak_bytes)
        self->log.peak_bytes = self->fixed_bytes + world.used_tile_room;
}

static void judge(convoy* self, flier* own) {
    convoy_log* log = &self->log;
    wend_flier_state old = own->state, *now = &own->state;
    check(wend_squad_get_agent(self->squad, own->handle, now), NULL);
    test_point from = exact(old.position), to = exact(now->position);
    double gap = belt_gap(self->def->debris, &own->watch, from, to, 2 * CONVOY_RADIUS);
    double step = belt_distance(from, to);
    log->wall_gap = fmin(log->wall_gap, gap - CONVOY_RADIUS);
    log->top_speed = fmax(log->top_speed, step * RATE);
    log->top_acceleration = fmax(log->top_acceleration,
                                 belt_distance(exact(old.velocity), exact(now->velocity)) * RATE);
    for (const flier* other = self->fliers; other < own; other++)
        log->flier_gap = fmin(log->flier_gap,
                              belt_distance(to, exact(other->state.position)) - 2 * CONVOY_RADIUS);
    if (own->has_arrived) return;
    log->steps++;
    log->flown += step;
    log->close_steps += gap < 2 * CONVOY_RADIUS;
    log->idle_steps += step == 0 && now->status == WEND_NOT_LOADED;
}

static void steer(convoy* self, flier* own) {
    double way = belt_distance(exact(own->state.position), own->goal);
    if (own->has_arrived || way > BELT_HULL_ROOM / 2) return;
    own->has_arrived = own->calls_made++ == own->calls;
    self->log.arrived += own->has_arrived;
    wend_flier_def def = next_goal(self->def->debris, own);
    check(wend_squad_set_agent(self->level, self->squad, own->handle, &def, &self->error),
          &self->error);
}

static void run_frame(convoy* self) {
    wend_squad_step step = {sizeof step, .seconds = 1.0F / RATE};
    clock_t began = clock();
    stream(self);
    clock_t streamed = clock();
    check(wend_squad_update(self->level, self->squad, &step, &self->error), &self->error);
    self->log.update_seconds += (double)(clock() - streamed) / CLOCKS_PER_SEC;
    self->log.stream_seconds += (double)(streamed - began) / CLOCKS_PER_SEC;
    self->log.frames++;
    for (uint32_t i = 0; i < self->def->fliers; i++) {
        judge(self, &self->fliers[i]);
        steer(self, &self->fliers[i]);
    }
}

convoy_log convoy_cross(const convoy_def* def) {
    convoy self = {def, .fliers = allocate(def->fliers * sizeof(flier)),
                   .tiles = allocate(sizeof(uint32_t) * TILES_PER_FLIER * def->fliers),
                   .log = {.wall_gap = INFINITY, .flier_gap = INFINITY}};
    open_world(&self);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < def->fliers; i++) launch(&self, i, &seed);
    double patience = 4 * def->debris->side / CONVOY_SPEED + 15.0 * def->calls;
    while (self.log.arrived < def->fliers && self.log.frames < patience * RATE) run_frame(&self);
    wend_squad_info info = {.struct_size = sizeof info};
    check(wend_squad_get_info(self.squad, &info), NULL);
    self.log.searches = info.searches;
    wend_level_unload(self.level);
    free(self.level_block);
    free(self.squad_block);
    free(self.scratch);
    free(self.fliers);
    free(self.tiles);
    return self.log;
}
