#include "tests/runtime/floor_oracle.h"

#include <string.h>
#include <wend/draw.h>

typedef struct tile_side {
    wend_vec3 ends[2];
    uint32_t tile, corner;
} tile_side;

static void collect(const wend_shape* shape, void* user) {
    floor_oracle* floor = user;
    tile* added = &floor->tiles[floor->count++];
    *added = (tile){.beyond = {NO_TILE, NO_TILE, NO_TILE}, .layer = shape->id};
    memcpy(added->corners, shape->points, sizeof added->corners);
}

static int compare_ends(const void* a, const void* b) {
    return memcmp(a, b, 2 * sizeof(wend_vec3));
}

static void join_tiles(floor_oracle* floor) {
    uint32_t count = 3 * floor->count;
    tile_side* sides = test_allocate(count * sizeof *sides);
    for (uint32_t i = 0; i < count; i++) {
        const wend_vec3* corners = floor->tiles[i / 3].corners;
        sides[i] = (tile_side){{corners[i % 3], corners[(i + 1) % 3]}, i / 3, i % 3};
    }
    qsort(sides, count, sizeof *sides, compare_ends);
    for (uint32_t i = 0; i < count; i++) {
        tile_side reverse = {.ends = {sides[i].ends[1], sides[i].ends[0]}};
        const tile_side* twin = bsearch(&reverse, sides, count, sizeof *sides, compare_ends);
        if (twin) floor->tiles[sides[i].tile].beyond[sides[i].corner] = twin->tile;
    }
    free(sides);
}

floor_oracle oracle_of(const wend_level* level, uint32_t triangle_count) {
    floor_oracle floor = {.tiles = test_allocate(triangle_count * sizeof(tile)),
                          .queue = test_allocate(triangle_count * sizeof(uint32_t))};
    wend_draw_def def = {
        .struct_size = sizeof def, .kinds = WEND_DRAW_FLOORS, .draw = collect, .user = &floor};
    REQUIRE_STATUS(wend_level_draw(level, &def), WEND_OK);
    join_tiles(&floor);
    return floor;
}

void oracle_free(floor_oracle* floor) {
    free(floor->tiles);
    free(floor->queue);
}

double level_distance(wend_vec3 a, wend_vec3 b) {
    double x = (double)a.x - b.x, z = (double)a.z - b.z;
    return sqrt(x * x + z * z);
}

static double twice_area(wend_vec3 a, wend_vec3 b, wend_vec3 c) {
    return ((double)b.z - a.z) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.z - a.z);
}

static double distance_to_segment(wend_vec3 point, wend_vec3 a, wend_vec3 b) {
    double x = (double)b.x - a.x, z = (double)b.z - a.z;
    double along = x * ((double)point.x - a.x) + z * ((double)point.z - a.z);
    if (along <= 0) return level_distance(point, a);
    if (along >= x * x + z * z) return level_distance(point, b);
    return fabs(twice_area(a, b, point)) / sqrt(x * x + z * z);
}

// NAN outside the tile.
static double height_in(const tile* here, wend_vec3 point) {
    const wend_vec3* at = here->corners;
    double whole = twice_area(at[0], at[1], at[2]), height = 0;
    for (uint32_t k = 0; k < 3; k++) {
        double share = twice_area(at[(k + 1) % 3], at[(k + 2) % 3], point) / whole;
        if (!(share >= 0)) return NAN;
        height += share * at[k].y;
    }
    return height;
}

uint32_t oracle_locate(const floor_oracle* floor, wend_vec3 point) {
    for (uint32_t i = 0; i < floor->count; i++)
        if (fabs(height_in(&floor->tiles[i], point) - point.y) < 0.02) return i;
    return NO_TILE;
}

// The distance from a way to a side. Where they cross, notes how far apart their heights are.
static double pass_side(floor_oracle* floor, wend_vec3 from, wend_vec3 to, wend_vec3 a,
                        wend_vec3 b) {
    double before = twice_area(a, b, from), after = twice_area(a, b, to);
    double left = twice_area(from, to, a), right = twice_area(from, to, b);
    if (before * after >= 0 || left * right >= 0)
        return fmin(fmin(distance_to_segment(from, a, b), distance_to_segment(to, a, b)),
                    fmin(distance_to_segment(a, from, to), distance_to_segment(b, from, to)));
    double line = from.y + (to.y - from.y) * before / (before - after);
    double ground = a.y + (b.y - a.y) * left / (left - right);
    floor->height_error = fmax(floor->height_error, fabs(line - ground));
    return 0;
}

uint32_t oracle_sweep(floor_oracle* floor, uint32_t start, wend_vec3 from, wend_vec3 to,
                      double radius) {
    uint32_t end = NO_TILE, count = 1;
    double end_error = 0;
    floor->height_error = 0;
    floor->queue[0] = start;
    floor->tiles[start].visit = ++floor->visit;
    for (uint32_t i = 0; i < count; i++) {
        const tile* here = &floor->tiles[floor->queue[i]];
        double height = height_in(here, to);
        if (!isnan(height)) {
            end = floor->queue[i];
            end_error = fabs(height - to.y);
        }
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t next = here->beyond[k];
            if ((next != NO_TILE && floor->tiles[next].visit == floor->visit) ||
                pass_side(floor, from, to, here->corners[k], here->corners[(k + 1) % 3]) >=
                    fmax(radius, 1e-9))
                continue;
            if (next == NO_TILE) return NO_TILE;
            floor->tiles[next].visit = floor->visit;
            floor->queue[count++] = next;
        }
    }
    floor->height_error = fmax(floor->height_error, end_error);
    return end;
}
