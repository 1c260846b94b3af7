#include "tests/runtime/pieces/harbour.h"

#include <math.h>

static void add_box(craft* self, wend_vec3 min, wend_vec3 max) {
    self->boxes.boxes[self->boxes.box_count++] = (wend_box_def){
        sizeof(wend_box_def), .min = {min.x, min.y, min.z}, .max = {max.x, max.y, max.z}};
}

#define SOLID(self, x0, y0, z0, x1, y1, z1)                                                        \
    add_box(self, (wend_vec3){x0, y0, z0}, (wend_vec3){x1, y1, z1})

static void build(craft crafts[CRAFTS]) {
    craft* land = &crafts[LAND];
    SOLID(land, 0, -1, 0, 16, 0, 32);
    SOLID(land, 32, -1, 0, 48, 0, 32);
    SOLID(land, 6, TERRACE - 0.5F, 0, 16, TERRACE, 8);
    land->floor_count = 3;
    SOLID(land, 8, 0, 14, 9, 3, 26);
    SOLID(land, 38, 0, 10, 39, 3, 24);
    SOLID(&crafts[LIFT], -1.5F, -0.25F, -1.5F, 1.5F, 0, 1.5F);
    SOLID(&crafts[FERRY], -3, -0.5F, -3, 3, 0, 3);
    SOLID(&crafts[FERRY], -0.5F, 0, -1, 0.5F, 2.5F, 1);
    crafts[LIFT].floor_count = crafts[FERRY].floor_count = 1;
    craft* station = &crafts[STATION];
    SOLID(station, -6, -6, -6, -5.5F, 6, 6);
    SOLID(station, 5.5F, -6, -6, 6, 6, 6);
    SOLID(station, -6, -6, -6, 6, -5.5F, 6);
    SOLID(station, -6, 5.5F, -6, 6, 6, 6);
    SOLID(station, -6, -6, 5.5F, 6, 6, 6);
    SOLID(station, -6, -6, -6, -2, 6, -5.5F);
    SOLID(station, 2, -6, -6, 6, 6, -5.5F);
    SOLID(station, -6, -6, 0, 2, 6, 0.5F);
}

static test_blob bake(const craft* self, uint32_t index, double tile_size) {
    wend_baker* baker;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    const wend_flight_def sky = {sizeof sky, .voxel_size = 1, .bounds_min = {-8, -2, -8},
                                 .bounds_max = {56, 46, 56}};
    const wend_flight_def room = {sizeof room, .voxel_size = 0.5F, .bounds_min = {-6.5, -6.5, -6.5},
                                  .bounds_max = {6.5, 6.5, 6.5}};
    const wend_ground_def ground = {.struct_size = sizeof ground};
    if (index == LAND || index == STATION)
        REQUIRE_STATUS(wend_baker_set_flight(baker, index == LAND ? &sky : &room, NULL), WEND_OK);
    if (index != STATION) REQUIRE_STATUS(wend_baker_set_ground(baker, &ground, NULL), WEND_OK);
    for (uint32_t i = 0; i < self->boxes.box_count; i++)
        REQUIRE_STATUS(wend_baker_add_box(baker, &self->boxes.boxes[i], NULL), WEND_OK);
    wend_world_def world = {sizeof world, .tile_size = tile_size};
    if (tile_size > 0) REQUIRE_STATUS(wend_baker_set_world(baker, &world, NULL), WEND_OK);
    return test_finish_bake(baker);
}

// Baked once in a process, and kept until that ends.
static test_blob blob_of(const craft* self, uint32_t index, double tile_size) {
    static struct {
        uint32_t index;
        double tile_size;
        test_blob blob;
    } kept[8];
    int32_t i = 0;
    while (kept[i].blob.bytes && (kept[i].index != index || kept[i].tile_size != tile_size)) {
        i++;
        REQUIRE(i < COUNT_OF(kept), "too many tile sizes");
    }
    kept[i].index = index;
    kept[i].tile_size = tile_size;
    if (!kept[i].blob.bytes) kept[i].blob = bake(self, index, tile_size);
    return test_blob_copy(kept[i].blob.bytes, kept[i].blob.size);
}

static void join(harbour* self, uint32_t dock, const uint32_t crafts[2], const wend_vec3 ends[2],
                 bool is_reversed) {
    self->dock_defs[dock] = (wend_dock_def){sizeof(wend_dock_def),
                                            .flags = crafts[1] >= STATION ? WEND_DOCK_FLIERS : 0,
                                            .from_piece = self->crafts[crafts[is_reversed]].handle,
                                            .to_piece = self->crafts[crafts[!is_reversed]].handle,
                                            .from = ends[is_reversed],
                                            .to = ends[!is_reversed],
                                            .id = dock + 1,
                                            .area = 1};
    wend_error error;
    REQUIRE(wend_overlay_add_dock(self->level, self->overlay, &self->dock_defs[dock],
                                  &self->docks[dock], &error) == WEND_OK,
            "%s", error.message);
}

static void add_dock(harbour* self, uint32_t dock, uint32_t index, wend_vec3 from, wend_vec3 to) {
    join(self, dock, (uint32_t[]){LAND, index}, (wend_vec3[]){from, to}, false);
}

static void add_piece(harbour* self, uint32_t index, uint32_t model) {
    wend_piece_def def = {sizeof def, .level = self->crafts[model].held.level};
    REQUIRE_STATUS(wend_overlay_add_piece(self->level, self->overlay, &def, NULL,
                                          &self->crafts[index].handle, NULL),
                   WEND_OK);
}

harbour* harbour_new(double tile_size) {
    harbour* self = test_allocate(sizeof *self);
    build(self->crafts);
    for (uint32_t i = 0; i < ANNEX; i++) {
        craft* own = &self->crafts[i];
        own->held = tenancy_of(blob_of(own, i, i == LAND ? tile_size : 0), 0);
        own->axis = i == STATION ? (wend_vec3){0, 0, 1} : (wend_vec3){0, 1, 0};
    }
    self->level = self->crafts[LAND].held.level;
    REQUIRE_STATUS(wend_host_create_overlay(NULL, self->level, NULL, &self->overlay, NULL),
                   WEND_OK);
    for (uint32_t i = LIFT; i < ANNEX; i++) add_piece(self, i, i);
    harbour_put(self, LIFT, LIFT_AT(0), 0);
    harbour_put(self, FERRY, FERRY_AT(FERRY_WEST), 0);
    harbour_put(self, STATION, STATION_AT, 0);
    add_dock(self, LIFT_FOOT, LIFT, (wend_vec3){15.5F, 0, 4}, (wend_vec3){-1, 0, 0});
    add_dock(self, LIFT_HEAD, LIFT, (wend_vec3){15.5F, TERRACE, 4}, (wend_vec3){-1, 0, 0});
    add_dock(self, WEST_QUAY, FERRY, (wend_vec3){15.5F, 0, 20}, (wend_vec3){-2.5F, 0, 0});
    add_dock(self, EAST_QUAY, FERRY, (wend_vec3){32.5F, 0, 20}, (wend_vec3){2.5F, 0, 0});
    add_dock(self, HANGAR, STATION, (wend_vec3){24, 24, 15}, (wend_vec3){0, 0, -4});
    return self;
}

void harbour_free(harbour* self) {
    wend_host_destroy(self->overlay);
    for (uint32_t i = 0; i < CRAFTS; i++) tenancy_free(&self->crafts[i].held);
    free(self);
}

void harbour_bake(double tile_size) {
    harbour_free(harbour_new(0));
    harbour_free(harbour_new(tile_size));
}

static wend_vec3 scaled(wend_vec3 vector, double factor) {
    return (wend_vec3){(float)(vector.x * factor), (float)(vector.y * factor),
                       (float)(vector.z * factor)};
}

void harbour_move(harbour* self, uint32_t index, wend_vec3 position, double angle,
                  wend_vec3 velocity, double turn_rate) {
    craft* moved = &self->crafts[index];
    moved->position = position;
    moved->angle = angle;
    wend_vec3 part = scaled(moved->axis, sin(angle / 2));
    wend_pose pose = {sizeof pose,
                      position,
                      {part.x, part.y, part.z, (float)cos(angle / 2)},
                      velocity,
                      scaled(moved->axis, turn_rate)};
    REQUIRE_STATUS(wend_overlay_move_piece(self->level, self->overlay, moved->handle, &pose, NULL),
                   WEND_OK);
}

void harbour_put(harbour* self, uint32_t index, wend_vec3 position, double angle) {
    harbour_move(self, index, position, angle, (wend_vec3){0, 0, 0}, 0);
}

void harbour_dock(harbour* self, uint32_t dock, bool is_docked) {
    self->is_docked[dock] = is_docked;
    REQUIRE_STATUS(
        wend_overlay_set_docked(self->level, self->overlay, self->docks[dock], is_docked, NULL),
        WEND_OK);
}

void harbour_couple(harbour* self, bool is_reversed) {
    self->crafts[ANNEX].boxes = self->crafts[STATION].boxes;
    self->crafts[ANNEX].axis = (wend_vec3){0, 1, 0};
    add_piece(self, ANNEX, STATION);
    harbour_sail_coupled(self, 0);
    join(self, GANGWAY, (uint32_t[]){FERRY, LIFT}, (wend_vec3[]){{0, 0, 2.5F}, {0, 0, -1}},
         is_reversed);
    join(self, AIRLOCK, (uint32_t[]){STATION, ANNEX}, (wend_vec3[]){{0, 0, -4}, {0, 0, -4}},
         is_reversed);
    harbour_dock(self, GANGWAY, true);
    harbour_dock(self, AIRLOCK, true);
}

// Slowly enough that moving one piece of a pair before the other does not undock them.
void harbour_sail_coupled(harbour* self, double time) {
    float x = 24 + 8 * (float)sin(time / 4);
    wend_vec3 pace = {2 * (float)cos(time / 4), 0, 0};
    harbour_put(self, FERRY, (wend_vec3){24, 0, x}, 0.2 * time);
    harbour_put(self, LIFT, craft_out(&self->crafts[FERRY], (wend_vec3){0, 0, 4.6F}), 0.2 * time);
    harbour_move(self, STATION, (wend_vec3){x, 24, 24}, 0.3 * time, pace, 0.3);
    harbour_move(self, ANNEX, (wend_vec3){x, 24, 8}, M_PI, pace, 0);
}

uint32_t harbour_craft_of(const harbour* self, wend_handle piece) {
    uint32_t index = 0;
    while (index < CRAFTS && memcmp(&self->crafts[index].handle, &piece, sizeof piece) != 0)
        index++;
    REQUIRE(index < CRAFTS, "no craft has the handle %u.%u", piece.slot, piece.generation);
    return index;
}

// Rodrigues' formula.
static wend_vec3 turned(wend_vec3 k, double angle, double x, double y, double z, wend_vec3 shift) {
    double c = cos(angle), s = sin(angle), along = (k.x * x + k.y * y + k.z * z) * (1 - c);
    return (wend_vec3){(float)(shift.x + x * c + (k.y * z - k.z * y) * s + k.x * along),
                       (float)(shift.y + y * c + (k.z * x - k.x * z) * s + k.y * along),
                       (float)(shift.z + z * c + (k.x * y - k.y * x) * s + k.z * along)};
}

wend_vec3 craft_out(const craft* self, wend_vec3 own) {
    return turned(self->axis, self->angle, own.x, own.y, own.z, self->position);
}

wend_vec3 craft_in(const craft* self, wend_vec3 point) {
    wend_vec3 at = self->position;
    return turned(self->axis, -self->angle, (double)point.x - at.x, (double)point.y - at.y,
                  (double)point.z - at.z, (wend_vec3){0, 0, 0});
}

static double outside(const wend_box_def* box, uint32_t axis, double at) {
    return fmax(box->min[axis] - at, at - box->max[axis]);
}

double craft_gap(const craft* self, wend_vec3 own) {
    double least = INFINITY;
    for (uint32_t i = 0; i < self->boxes.box_count; i++) {
        const wend_box_def* box = &self->boxes.boxes[i];
        least = fmin(least,
                     hypot(hypot(fmax(outside(box, 0, own.x), 0), fmax(outside(box, 1, own.y), 0)),
                           fmax(outside(box, 2, own.z), 0)));
    }
    return least;
}

double craft_room(const craft* self, wend_vec3 own) {
    double room = -1;
    for (uint32_t i = 0; i < self->boxes.box_count; i++) {
        const wend_box_def* box = &self->boxes.boxes[i];
        double x = outside(box, 0, own.x), z = outside(box, 2, own.z);
        if (i < self->floor_count && fabs(box->max[1] - own.y) < 0.01)
            room = fmax(room, -fmax(x, z));
        else if (i >= self->floor_count && outside(box, 1, own.y + 0.5) < 0)
            room = fmin(room, hypot(fmax(x, 0), fmax(z, 0)));
    }
    return room;
}

double harbour_gap(const harbour* self, wend_vec3 point) {
    double least = INFINITY;
    for (const craft* each = self->crafts; each < self->crafts + CRAFTS; each++)
        least = fmin(least, craft_gap(each, craft_in(each, point)));
    return least;
}
