#include "bake/generate/terrain.h"

#include "bake/generate/building.h"
#include "platform/random.h"

#define KERB 0.125 // from the ground up to a house's floor or a bridge's deck

enum { CHUNK_CELLS = WENDI_CHUNK_SIDE / WENDI_LAND_CELL, POINTS_PER_PROP = 64 };

typedef struct surveyor {
    const wendi_landscape* land;
    wendi_terrain_chunk* chunk;
    uint32_t columns, rows;                             // of cells
    wend_vec3 points[CHUNK_CELLS + 1][CHUNK_CELLS + 1]; // by row, about the chunk's origin
} surveyor;

static uint32_t cells_from(const wendi_landscape* land, int32_t origin) {
    int32_t cells = (land->size - origin + WENDI_LAND_CELL - 1) / WENDI_LAND_CELL;
    return (uint32_t)(cells < CHUNK_CELLS ? cells : CHUNK_CELLS);
}

// The world's last cell may be short.
static int32_t line_at(const surveyor* self, int32_t origin, uint32_t index) {
    int32_t at = origin + (int32_t)index * WENDI_LAND_CELL;
    return at < self->land->size ? at : self->land->size;
}

static void survey(surveyor* self) {
    const wendi_terrain_chunk* chunk = self->chunk;
    for (uint32_t row = 0; row <= self->rows; row++)
        for (uint32_t column = 0; column <= self->columns; column++) {
            wend_vec3 point = wendi_land_point(self->land, line_at(self, chunk->x, column),
                                               line_at(self, chunk->z, row));
            self->points[row][column] =
                (wend_vec3){point.x - (float)chunk->x, point.y, point.z - (float)chunk->z};
        }
}

static bool is_road(const surveyor* self, uint32_t column, uint32_t row) {
    int32_t x = line_at(self, self->chunk->x, column) + WENDI_LAND_CELL / 2;
    int32_t z = line_at(self, self->chunk->z, row) + WENDI_LAND_CELL / 2;
    return wendi_land_river_distance(self->land, x) > WENDI_RIVER_HALF_WIDTH &&
           (wendi_land_road_distance(self->land, x) < WENDI_ROAD_HALF_WIDTH ||
            wendi_land_road_distance(self->land, z) < WENDI_ROAD_HALF_WIDTH);
}

static void add_cells(const surveyor* self, bool are_road, wendi_model* model) {
    for (uint32_t row = 0; row < self->rows; row++)
        for (uint32_t column = 0; column < self->columns; column++) {
            if (is_road(self, column, row) != are_road) continue;
            uint32_t near = row * (self->columns + 1) + column, far = near + self->columns + 1;
            wendi_model_add_triangle(model, near, far, far + 1);
            wendi_model_add_triangle(model, near, far + 1, near + 1);
        }
}

static double between(uint64_t* seed, double low, double high) {
    return low + (high - low) * wendi_random_unit(seed);
}

// A square frustum over `foot`, turned at random. `radii` are those of its bottom and its top.
static void add_frustum(wendi_model* model, wend_vec3 foot, wendi_extent heights,
                        wendi_extent radii, uint64_t* seed) {
    double sine = between(seed, 0, 1), cosine = 1 - sine;
    wend_vec3 corners[WENDI_SOLID_CORNERS];
    for (uint32_t i = 0; i < WENDI_SOLID_CORNERS; i++) {
        double radius = i & 2 ? radii.high : radii.low;
        double x = i & 1 ? radius : -radius, z = i & 4 ? radius : -radius;
        corners[i] = wendi_model_point(foot.x + cosine * x + sine * z,
                                       foot.y + (i & 2 ? heights.high : heights.low),
                                       foot.z + cosine * z - sine * x);
    }
    wendi_model_add_solid(model, corners);
}

// A tree or a rock, sunk far enough for a slope, and too pointed to stand on.
static void add_prop(wendi_model* model, wend_vec3 foot, uint64_t* seed) {
    const double depth = -2, tip = 0.05;
    double size = between(seed, 1, 2);
    if (wendi_random_below(seed, 3) == 0) {
        add_frustum(model, foot, (wendi_extent){depth, 1.5 * size}, (wendi_extent){1.5 * size, tip},
                    seed);
        return;
    }
    double crown = 2 + size;
    add_frustum(model, foot, (wendi_extent){depth, crown + 1},
                (wendi_extent){0.3 * size, 0.2 * size}, seed);
    add_frustum(model, foot, (wendi_extent){crown, crown + 5 * size},
                (wendi_extent){1.5 * size, tip}, seed);
}

static void add_ground(wendi_model* model, void* user) {
    surveyor* self = user;
    for (uint32_t row = 0; row <= self->rows; row++)
        for (uint32_t column = 0; column <= self->columns; column++)
            wendi_model_add_vertex(model, self->points[row][column]);
    add_cells(self, false, model);
    for (uint32_t row = 0; row < self->rows; row++)
        for (uint32_t column = 0; column < self->columns; column++) {
            int32_t x = line_at(self, self->chunk->x, column),
                    z = line_at(self, self->chunk->z, row);
            uint64_t seed = wendi_land_seed(self->land, WENDI_LAND_PROP, x, z);
            if (wendi_random_below(&seed, POINTS_PER_PROP) == 0 &&
                wendi_land_is_wild(self->land, x, z))
                add_prop(model, self->points[row][column], &seed);
        }
    self->chunk->first_road = model->triangle_count;
    add_cells(self, true, model);
}

static wendi_building_def house_def(const wendi_landscape* land, uint32_t house) {
    return (wendi_building_def){.storeys = 2 + house % 3,
                                .rooms = 2 + house % 2,
                                .seed = wendi_land_seed(land, WENDI_LAND_HOUSE, (int32_t)house, 0)};
}

// Turns it about its middle, by a rational point of the circle, which needs no library's cosine.
static wendi_placed_structure place_house(const wendi_landscape* land, wend_vec3 middle,
                                          uint64_t* seed) {
    uint32_t house = wendi_random_below(seed, WENDI_HOUSE_COUNT);
    double tangent = between(seed, -1, 1);
    double scale = (wendi_random_below(seed, 2) ? 1 : -1) / (1 + tangent * tangent);
    double cosine = (1 - tangent * tangent) * scale, sine = 2 * tangent * scale;
    double x = (house_def(land, house).rooms * WENDI_ROOM_SIDE - WENDI_STAIRS_LENGTH) / 2;
    double z = WENDI_CORRIDOR_MIDDLE;
    return (wendi_placed_structure){house,
                                    wendi_model_point(middle.x - cosine * x - sine * z,
                                                      middle.y + KERB,
                                                      middle.z - cosine * z + sine * x),
                                    cosine, sine};
}

// Half of the plots are built on. Each holds the largest house, whichever way that faces.
static void add_village(const wendi_landscape* land, int32_t x, int32_t z,
                        wendi_terrain_chunk* chunk) {
    static const int32_t offsets[] = {-44, -18, 18, 44};
    uint32_t plots = 16, houses = plots / 2;
    for (; plots > 0; plots--) {
        int32_t plot_x = x + offsets[plots % 4], plot_z = z + offsets[(plots - 1) / 4];
        uint64_t seed = wendi_land_seed(land, WENDI_LAND_PLOT, plot_x, plot_z);
        if (wendi_random_below(&seed, plots) >= houses) continue;
        houses--;
        chunk->structures[chunk->structure_count++] =
            place_house(land, wendi_land_point(land, plot_x, plot_z), &seed);
    }
}

static void place_structures(const surveyor* self) {
    const wendi_landscape* land = self->land;
    wendi_terrain_chunk* chunk = self->chunk;
    int32_t z = chunk->z + WENDI_FIRST_ROAD;
    if (wendi_land_road_distance(land, z) != 0) return;
    for (uint32_t column = 0; column < self->columns; column++) {
        int32_t x = line_at(self, chunk->x, column);
        if (wendi_land_road_distance(land, x) == 0) add_village(land, x, z, chunk);
        if (wendi_land_river_distance(land, x) != 0) continue;
        double bank = wendi_land_point(land, x - WENDI_RIVER_HALF_WIDTH, z).y;
        chunk->structures[chunk->structure_count++] =
            (wendi_placed_structure){WENDI_BRIDGE, wendi_model_point(x, bank + KERB, z), 1, 0};
    }
}

wend_status wendi_chunk_generate(const wendi_landscape* land, int32_t x, int32_t z,
                                 wendi_terrain_chunk* chunk, wend_error* error) {
    *chunk = (wendi_terrain_chunk){.x = x, .z = z};
    surveyor self = {
        .land = land, .chunk = chunk, .columns = cells_from(land, x), .rows = cells_from(land, z)};
    survey(&self);
    place_structures(&self);
    return wendi_model_build(add_ground, &self, &chunk->model, error);
}

// A deck along x, with two parapets.
static void add_bridge(wendi_model* model, void* user) {
    (void)user;
    const double end = WENDI_RIVER_HALF_WIDTH + 2, side = WENDI_ROAD_HALF_WIDTH, rail = 0.125;
    const wendi_extent length = {-end, end}, height = {-0.25, 1};
    wendi_model_add_box(model, length, (wendi_extent){-1, 0}, (wendi_extent){-side, side});
    wendi_model_add_box(model, length, height, (wendi_extent){-side, rail - side});
    wendi_model_add_box(model, length, height, (wendi_extent){side - rail, side});
}

wend_status wendi_structure_generate(const wendi_landscape* land, uint32_t structure,
                                     wendi_model* model, wend_error* error) {
    if (structure == WENDI_BRIDGE) return wendi_model_build(add_bridge, NULL, model, error);
    wendi_building_def def = house_def(land, structure);
    return wendi_model_build(wendi_house_add, &def, model, error);
}
