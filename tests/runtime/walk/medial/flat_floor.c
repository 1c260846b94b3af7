#include "tests/runtime/walk/medial/flat_floor.h"

#include "platform/random.h"

#include <math.h>

enum { SIDE = 14 };

wend_vec3 point_between(wend_vec3 a, wend_vec3 b, float share) {
    return VEC3(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share);
}

static void add_cell(triangle_soup* mesh, const wend_vec3 at[4], float gaps, uint64_t* state) {
    float roll = wendi_random_unit(state) / gaps;
    if (roll < 0.7F) return;
    if (roll > 0.85F) soup_add_triangle(mesh, at[0], at[2], at[3]);
    if (roll < 0.85F || roll > 1) {
        soup_add_triangle(mesh, at[0], at[1], at[2]);
        return;
    }
    // A T-junction is a wall of no width.
    wend_vec3 middle = point_between(at[0], at[1], 0.5F);
    soup_add_triangle(mesh, at[0], middle, at[2]);
    soup_add_triangle(mesh, middle, at[1], at[2]);
}

floors* yard_of(uint64_t seed) {
    static const float jitters[] = {0, 0, 0.0003F, 0.005F, 0.4F};
    static triangle_soup mesh;
    uint64_t state = seed;
    float jitter = jitters[seed % 5], angle = seed % 5 ? 6 * wendi_random_unit(&state) : 0;
    float gaps = 0.02F + 0.4F * wendi_random_unit(&state);
    wend_vec3 grid[SIDE + 1][SIDE + 1];
    for (uint32_t i = 0; i <= SIDE; i++)
        for (uint32_t j = 0; j <= SIDE; j++) {
            float x = (float)i + jitter * wendi_random_unit(&state);
            float z = (float)j + jitter * wendi_random_unit(&state);
            grid[i][j] =
                VEC3(x * cosf(angle) - z * sinf(angle), 0, x * sinf(angle) + z * cosf(angle));
        }
    mesh.count = 0;
    mesh.flags = WEND_GROUND_KEEP_SEAMS;
    for (uint32_t i = 0; i < SIDE; i++)
        for (uint32_t j = 0; j < SIDE; j++)
            add_cell(&mesh,
                     (wend_vec3[]){grid[i][j], grid[i][j + 1], grid[i + 1][j + 1], grid[i + 1][j]},
                     gaps, &state);
    return floors_of(&mesh);
}

wend_vec3 yard_point(const floors* level, uint64_t* seed) {
    uint32_t index = (uint32_t)(wendi_random_unit(seed) * (float)level->triangles.count);
    const wend_vec3* corners = level->triangles.items[index].points;
    return point_between(point_between(corners[0], corners[1], 0.5F), corners[2], 1.0F / 3);
}

double flat_distance(wend_vec3 a, wend_vec3 b) {
    return test_length((double)a.x - b.x, (double)a.z - b.z);
}

double wall_distance(const floors* level, wend_vec3 point, double rise) {
    double least = INFINITY;
    for (uint32_t i = 0; i < level->walls.count; i++) {
        wend_vec3 a = level->walls.items[i].points[0], b = level->walls.items[i].points[1];
        double x = b.x - a.x, z = b.z - a.z;
        double share = ((point.x - a.x) * x + (point.z - a.z) * z) / (x * x + z * z);
        wend_vec3 foot = point_between(a, b, (float)fmin(1, fmax(0, share)));
        if (fabsf(foot.y - point.y) <= rise) least = fmin(least, flat_distance(point, foot));
    }
    return least;
}
