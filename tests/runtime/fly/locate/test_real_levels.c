// Ends on and beside the surfaces of each mesh level in WEND_SHARED_DIR, judged by its triangles.
// The voxels are coarse, so that each block holds many surfaces.
#include "bake/import/areas.h"
#include "platform/random.h"
#include "tests/support/model.h"

#include <glob.h>
#include <math.h>
#include <string.h>

enum { VOXELS_ACROSS = 100, POINTS = 160, GUESSES = 60 };

// In voxels.
static const double radii[] = {0, 0.4, 1, 2.5}, snap_reach = 5, above_floor = 0.004;

static glob_t files;

typedef struct real_level {
    test_triangle *triangles, *near; // all, and those that a snap from the point could meet
    size_t count, near_count;
    double voxel;
    test_blob blob;
    wendi_baked_level baked;
} real_level;

static void add_triangles(real_level* level, const wendi_mesh_instance* instance) {
    for (size_t i = 0; i < instance->part->indices.count; i++)
        memcpy(level->triangles[level->count + i / 3].corners[i % 3].at,
               wendi_mesh_corner(instance, i).at, sizeof(wendi_exact));
    level->count += instance->part->slots.count;
}

static double least_of(const test_triangle* triangle, size_t axis, double sign) {
    const test_point* at = triangle->corners;
    return fmin(fmin(at[0].at[axis] * sign, at[1].at[axis] * sign), at[2].at[axis] * sign);
}

static double longest_side(const real_level* level) {
    double longest = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < level->count; i++) {
            low = fmin(low, least_of(&level->triangles[i], axis, 1));
            high = fmax(high, -least_of(&level->triangles[i], axis, -1));
        }
        longest = fmax(longest, high - low);
    }
    return longest;
}

static real_level read_level(const char* path) {
    wendi_mesh_file file;
    wend_error error;
    REQUIRE(wendi_mesh_file_read(path, &file, &error) == WEND_OK, "%s", error.message);
    real_level level = {.triangles = calloc(2 * file.triangle_count, sizeof(test_triangle))};
    ck_assert_ptr_nonnull(level.triangles);
    level.near = level.triangles + file.triangle_count;
    for (uint32_t i = 0; i < file.instances.count; i++)
        add_triangles(&level, &file.instances.items[i]);
    wend_flight_def flight = {.struct_size = sizeof flight,
                              .voxel_size = (float)(longest_side(&level) / VOXELS_ACROSS)};
    level.voxel = flight.voxel_size;
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, &error), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, &error), WEND_OK);
    REQUIRE_STATUS(
        wendi_mesh_file_add(&file, WENDI_IDENTITY.m, &(wendi_mesh_areas){0}, baker, &error),
        WEND_OK);
    wendi_mesh_file_free(&file);
    level.blob = test_finish_bake(baker);
    REQUIRE_STATUS(wendi_baked_level_load(level.blob.bytes, level.blob.size, &level.baked, &error),
                   WEND_OK);
    return level;
}

static void free_level(real_level* level) {
    wendi_baked_level_free(&level->baked);
    free(level->blob.bytes);
    free(level->triangles);
}

static wend_vec3 place_of(const real_level* level, test_point point) {
    const double* origin = level->baked.needs.origin;
    return VEC3((float)(point.at[0] - origin[0]), (float)(point.at[1] - origin[1]),
                (float)(point.at[2] - origin[2]));
}

static test_point point_of(const real_level* level, wend_vec3 place) {
    const double* origin = level->baked.needs.origin;
    return POINT(place.x + origin[0], place.y + origin[1], place.z + origin[2]);
}

static double apart(test_point a, test_point b) {
    return hypot(hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]), a.at[2] - b.at[2]);
}

// In voxels.
static double clearance(const real_level* level, test_point from, test_point to) {
    return oracle_segment_to_triangles(from, to, level->near, level->near_count, 4 * level->voxel) /
           level->voxel;
}

static void gather_near(real_level* level, test_point point) {
    double reach = (snap_reach + 4) * level->voxel;
    level->near_count = 0;
    for (size_t i = 0; i < level->count; i++) {
        bool is_near = true;
        for (size_t side = 0; side < 6 && is_near; side++) {
            double sign = side % 2 ? 1 : -1;
            is_near =
                least_of(&level->triangles[i], side / 2, sign) < point.at[side / 2] * sign + reach;
        }
        if (is_near) level->near[level->near_count++] = level->triangles[i];
    }
}

typedef struct trial {
    wend_vec3 place;
    test_point side; // the place or, if that is on a floor, a point just above it
    double radius;
} trial;

// On a floor, or from a hundredth of a voxel to a whole one off any surface.
static trial pick_trial(real_level* level, bool on_floor, double radius, uint64_t* seed) {
    for (int32_t tries = 0;; tries++) {
        on_floor &= tries < 200; // Some levels have none with y up.
        const test_point* at =
            level->triangles[wendi_random_below(seed, (uint32_t)level->count)].corners;
        double u = random_between(seed, 0.02, 0.96), v = random_between(seed, 0.02, 0.98 - u),
               normal[3];
        test_point point;
        for (size_t i = 0; i < 3; i++) {
            size_t j = (i + 1) % 3, k = (i + 2) % 3;
            point.at[i] = at[0].at[i] * (1 - u - v) + at[1].at[i] * u + at[2].at[i] * v;
            normal[i] = (at[1].at[j] - at[0].at[j]) * (at[2].at[k] - at[0].at[k]) -
                        (at[1].at[k] - at[0].at[k]) * (at[2].at[j] - at[0].at[j]);
        }
        double area = hypot(hypot(normal[0], normal[1]), normal[2]);
        if (area == 0 || (on_floor && fabs(normal[1]) < 0.7 * area)) continue;
        double offset = on_floor ? 0
                                 : pow(10, random_between(seed, -2, 0)) *
                                       (wendi_random_below(seed, 2) ? 1 : -1);
        for (size_t i = 0; i < 3; i++) point.at[i] += normal[i] / area * offset * level->voxel;
        trial made = {.place = place_of(level, point), .radius = radius};
        made.side = point_of(level, made.place);
        if (on_floor) made.side.at[1] = point.at[1] + above_floor * level->voxel;
        gather_near(level, point);
        // Within rounding of a second surface, the point has no certain side.
        if (clearance(level, made.side, made.side) > 0.6 * above_floor) return made;
    }
}

static wend_status nearest_free(const real_level* level, wend_vec3 place, double radius,
                                double reach, wend_vec3* found) {
    wend_fly_options options = {.struct_size = sizeof options,
                                .radius = (float)(radius * level->voxel)};
    return wend_fly_nearest_free(level->baked.level, place, (float)(reach * level->voxel), &options,
                                 found);
}

// The centre of a voxel there has room, and the flier can go straight to it.
static bool is_in_open_air(const real_level* level, test_point point, double radius) {
    test_point corner = point_of(level, level->baked.info.bounds_min), centre;
    test_point far = point_of(level, level->baked.info.bounds_max);
    for (size_t i = 0; i < 3; i++) {
        if (point.at[i] <= corner.at[i] || point.at[i] >= far.at[i]) return false;
        centre.at[i] = corner.at[i] +
                       (floor((point.at[i] - corner.at[i]) / level->voxel) + 0.5) * level->voxel;
    }
    return clearance(level, centre, centre) > hypot(radius, 0.5) + 0.05 &&
           clearance(level, point, centre) > radius + 0.05;
}

// The distance in voxels to the nearest of some random places that are in view and have room.
static double guess_nearest(const real_level* level, const trial* asked, uint64_t* seed) {
    double least = INFINITY;
    for (int32_t i = 0; i < GUESSES; i++) {
        test_point guess = random_point(seed, snap_reach * level->voxel);
        for (size_t axis = 0; axis < 3; axis++) guess.at[axis] += asked->side.at[axis];
        double distance = apart(guess, asked->side) / level->voxel;
        if (distance < fmin(least, snap_reach) &&
            clearance(level, asked->side, guess) > 0.5 * above_floor &&
            is_in_open_air(level, guess, asked->radius))
            least = distance;
    }
    return least;
}

typedef struct tally {
    int32_t found, missed;
    int32_t moved; // out of a crevice, though clear in it
    int32_t far;   // by half a voxel more than a guess
} tally;

static void run_trial(const real_level* level, const trial* asked, tally* counts, uint64_t* seed) {
    wend_vec3 found;
    bool is_clear = clearance(level, asked->side, asked->side) > asked->radius + 1e-3;
    if (is_clear)
        REQUIRE_STATUS(nearest_free(level, asked->place, asked->radius, 0, &found), WEND_OK);
    double best = guess_nearest(level, asked, seed);
    if (nearest_free(level, asked->place, asked->radius, snap_reach, &found) != WEND_OK) {
        counts->missed += best < INFINITY;
        return;
    }
    counts->found++;
    test_point end = point_of(level, found);
    double moved = apart(end, point_of(level, asked->place)) / level->voxel;
    if (moved < above_floor) end = asked->side;
    REQUIRE(moved <= snap_reach + 1e-4 && clearance(level, end, end) > asked->radius &&
                clearance(level, asked->side, end) > 1e-9,
            "at radius %g " VEC3_FORMAT " goes to " VEC3_FORMAT ", which has %g voxels of room",
            asked->radius * level->voxel, VEC3_PARTS(asked->place), VEC3_PARTS(found),
            clearance(level, end, end));
    counts->far += moved > best + 0.5;
    counts->moved += is_clear && moved >= above_floor;
}

START_TEST(ends_fit_or_snap_on_their_own_side) {
    real_level level = read_level(files.gl_pathv[_i]);
    uint64_t seed = 1;
    tally counts = {0};
    for (int32_t i = 0; i < POINTS; i++) {
        trial asked = pick_trial(&level, i % 8 < 4, radii[i % 4], &seed);
        run_trial(&level, &asked, &counts, &seed);
    }
    REQUIRE(counts.found > POINTS / 4 && counts.missed == 0 && counts.moved + counts.far <= 1,
            "%s: %d were found, %d missed, %d far, and %d were clear but moved", files.gl_pathv[_i],
            counts.found, counts.missed, counts.far, counts.moved);
    free_level(&level);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("ends on real levels");
    if (!test_has_shared("ends on the mesh levels") ||
        glob(WEND_SHARED_DIR "/data/levels/*", 0, NULL, &files) != 0)
        return suite;
    TCase* tests = test_add_case(suite);
    for (int32_t i = 0; i < test_sample((int32_t)files.gl_pathc); i++)
        if (!strstr(files.gl_pathv[i], "meshopt")) // which Wend refuses
            tcase_add_loop_test(tests, ends_fit_or_snap_on_their_own_side, i, i + 1);
    return suite;
}
