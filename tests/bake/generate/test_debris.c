#include "bake/generate/debris.h"
#include "tests/support/suite.h"

#include <string.h>

enum { SIDE = 160, FREE = 0, BLOCKED = 1, OUTSIDE = 2 };

static uint8_t grid[SIDE * SIDE * SIDE];

static uint32_t index_of(uint32_t x, uint32_t y, uint32_t z) {
    return (x * SIDE + y) * SIDE + z;
}

static void block_once(wend_voxel voxel, void* size) {
    uint32_t limit = *(uint32_t*)size;
    if (voxel.x >= limit || voxel.y >= limit || voxel.z >= limit) ck_abort_msg("out of bounds");
    if (grid[index_of(voxel.x, voxel.y, voxel.z)]++ != FREE) ck_abort_msg("a voxel repeats");
}

static void draw_alone(const wendi_piece* piece) {
    memset(grid, FREE, sizeof grid);
    wendi_piece_voxels(piece, block_once, &(uint32_t){SIDE});
    // Steps wrap round at the faces, which joins only voxels that are outside anyway.
    static uint32_t queue[sizeof grid];
    const int32_t steps[] = {1, -1, SIDE, -SIDE, SIDE * SIDE, -SIDE * SIDE};
    queue[0] = 0;
    grid[0] = OUTSIDE;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        for (size_t i = 0; i < 6; i++) {
            uint32_t next = queue[head] + (uint32_t)steps[i];
            if (next >= sizeof grid || grid[next] != FREE) continue;
            grid[next] = OUTSIDE;
            queue[tail++] = next;
        }
    }
}

static uint8_t voxel_at(const wendi_piece* piece, double x, double y, double z) {
    uint32_t at[3];
    for (size_t i = 0; i < 3; i++)
        at[i] = (uint32_t)(piece->bounds.centre[i] + x * piece->axes[0][i] + y * piece->axes[1][i] +
                           z * piece->axes[2][i]);
    return grid[index_of(at[0], at[1], at[2])];
}

START_TEST(pieces_stay_in_bounds_and_apart) {
    uint32_t size = WENDI_MIN_DEBRIS_SIZE + 12 * (uint32_t)_i;
    wendi_debris debris;
    ck_assert_int_eq(wendi_debris_scatter(size, (uint64_t)_i, &debris, NULL), WEND_OK);
    ck_assert_uint_ge(debris.wreck_count, 1);
    ck_assert(size < 64 || debris.piece_count > debris.wreck_count);
    memset(grid, FREE, sizeof grid);
    for (uint32_t i = 0; i < debris.piece_count; i++)
        wendi_piece_voxels(&debris.pieces[i], block_once, &size);
    ck_assert_ptr_nonnull(memchr(grid, BLOCKED, sizeof grid));
    wendi_debris_free(&debris);
}
END_TEST

START_TEST(an_asteroid_is_sealed) {
    uint64_t seed = (uint64_t)_i;
    wendi_piece asteroid = wendi_piece_asteroid((wendi_sphere){{80, 80, 80}, 4 + 9 * _i}, &seed);
    draw_alone(&asteroid);
    ck_assert_uint_eq(voxel_at(&asteroid, 0, 0, 0), _i == 0 ? BLOCKED : FREE);
}
END_TEST

START_TEST(a_wreck_has_walled_rooms_that_all_open_outward) {
    uint64_t seed = (uint64_t)_i;
    wendi_piece wreck = wendi_piece_wreck((wendi_sphere){{80, 80, 80}, 20 + 8 * _i}, &seed);
    draw_alone(&wreck);
    uint32_t rooms = (uint32_t)(2 * wreck.hull[0] / wreck.room_length + 0.5);
    ck_assert_uint_ge(rooms, 2);
    for (uint32_t room = 0; room < rooms; room++) {
        double aft = room * wreck.room_length - wreck.hull[0];
        double middle = aft + wreck.room_length / 2;
        ck_assert_uint_eq(voxel_at(&wreck, middle, wreck.hull[1] / 2, 0), OUTSIDE);
        ck_assert_uint_eq(voxel_at(&wreck, middle, -wreck.hull[1] / 2, 0), OUTSIDE);
        uint32_t wall = 0;
        for (int32_t i = -20; i <= 20; i++)
            wall +=
                voxel_at(&wreck, aft, wreck.hull[1] * i / 25, wreck.hull[2] * i / 25) == BLOCKED;
        ck_assert(room == 0 || wall > 0);
    }
}
END_TEST

static void add_to_hash(wend_voxel voxel, void* hash) {
    uint64_t* state = hash;
    *state = (*state ^ (voxel.x << 20 | voxel.y << 10 | voxel.z)) * 0x100000001B3ULL;
}

static uint64_t field_hash(uint64_t seed) {
    wendi_debris debris;
    ck_assert_int_eq(wendi_debris_scatter(256, seed, &debris, NULL), WEND_OK);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < debris.piece_count; i++)
        wendi_piece_voxels(&debris.pieces[i], add_to_hash, &hash);
    wendi_debris_free(&debris);
    return hash;
}

// Pins the field, so that a platform or compiler that rounds differently fails here.
START_TEST(a_seed_gives_one_field_everywhere) {
    ck_assert_uint_eq(field_hash(1), 1562526050304019649ULL);
    ck_assert_uint_ne(field_hash(2), field_hash(1));
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("debris");
    TCase* tests = tcase_create("debris");
    tcase_add_loop_test(tests, pieces_stay_in_bounds_and_apart, 0, 13);
    tcase_add_loop_test(tests, an_asteroid_is_sealed, 0, 8);
    tcase_add_loop_test(tests, a_wreck_has_walled_rooms_that_all_open_outward, 0, 8);
    tcase_add_test(tests, a_seed_gives_one_field_everywhere);
    suite_add_tcase(suite, tests);
    return suite;
}
