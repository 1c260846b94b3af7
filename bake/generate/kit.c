// A debris field as a kit of a few prefabs, each placed many times.
#include "bake/generate/debris.h"
#include "platform/error.h"

#include <math.h>

// Radii go up in steps of these ratios, from the least asteroid and the least wreck. That makes at
// most 17 asteroids, and 5 wrecks in any one field.
static const double radius_steps[2] = {1.25, 1.1};
static const double least_radii[2] = {3, 4};

static double kit_radius(const wendi_piece* piece) {
    double radius = least_radii[piece->is_wreck], step = radius_steps[piece->is_wreck];
    while (radius * step <= piece->bounds.radius) radius *= step;
    return radius;
}

uint32_t wendi_kit_choose(wendi_kit* kit, const wendi_piece* piece, uint64_t* seed) {
    double radius = kit_radius(piece), middle = ceil(radius) + 1;
    for (uint32_t i = 0; i < kit->piece_count; i++)
        if (kit->pieces[i].is_wreck == piece->is_wreck && kit->pieces[i].bounds.radius == radius)
            return i;
    wendi_sphere bounds = {{middle, middle, middle}, radius};
    wendi_piece* added = &kit->pieces[kit->piece_count];
    *added = (piece->is_wreck ? wendi_piece_wreck : wendi_piece_asteroid)(bounds, seed);
    // Square to its own grid, as an artist would build it.
    for (uint32_t i = 0; i < 9; i++) added->axes[i / 3][i % 3] = i / 3 == i % 3;
    return kit->piece_count++;
}

typedef struct feeder {
    wend_baker* baker;
    wend_error* error;
    wend_status status;
} feeder;

static void feed(wend_voxel voxel, void* user) {
    feeder* state = user;
    if (state->status == WEND_OK)
        state->status = wend_baker_add_voxels(state->baker, &voxel, 1, state->error);
}

wend_status wendi_kit_piece_add(const wendi_piece* piece, wend_baker* baker, wend_error* error) {
    double middle = piece->bounds.centre[0];
    uint32_t side = 2 * (uint32_t)middle;
    wend_grid_def grid = {.struct_size = sizeof grid,
                          .voxel_counts = {side, side, side},
                          .corner = {-middle, -middle, -middle}};
    WENDI_TRY(wend_baker_set_grid(baker, &grid, error));
    feeder state = {baker, error, WEND_OK};
    wendi_piece_voxels(piece, feed, &state);
    return state.status;
}

void wendi_kit_transform(const wendi_piece* piece, double transform[12]) {
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++)
            transform[4 * row + column] = piece->axes[column][row];
        transform[4 * row + 3] = piece->bounds.centre[row];
    }
}
