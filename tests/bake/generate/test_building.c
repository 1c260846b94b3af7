#include "bake/generate/building.h"
#include "runtime/format/level.h"
#include "tests/support/scene.h"

#include <string.h>
#include <wend/walk.h>

static wendi_building building_of(uint32_t storeys, uint32_t rooms, uint64_t seed) {
    wendi_building building;
    REQUIRE_STATUS(
        wendi_building_generate((wendi_building_def){storeys, rooms, seed}, &building, NULL),
        WEND_OK);
    return building;
}

static uint32_t digest_of(uint64_t seed) {
    wendi_building building = building_of(0, 0, seed);
    uint32_t digest = 0;
    for (uint32_t i = 0; i < 3 * building.model.triangle_count; i++) {
        uint32_t words[3];
        memcpy(words, &building.model.vertices[building.model.indices[i]], sizeof words);
        for (uint32_t axis = 0; axis < 3; axis++) digest = (digest + words[axis] % 1000003) * 31;
    }
    wendi_building_free(&building);
    return digest;
}

START_TEST(a_seed_gives_the_same_building_everywhere) {
    ck_assert_uint_eq(digest_of(1), 2409607006U);
    ck_assert_uint_ne(digest_of(2), digest_of(1));
}
END_TEST

START_TEST(every_solid_faces_out) {
    wendi_building building = building_of(2, 3, 7);
    double volume = 0;
    for (uint32_t i = 0; i < building.model.triangle_count; i++) {
        const uint32_t* corners = &building.model.indices[3 * i];
        wend_vec3 a = building.model.vertices[corners[0]], b = building.model.vertices[corners[1]],
                  c = building.model.vertices[corners[2]];
        volume += (a.x * ((double)b.y * c.z - (double)b.z * c.y) +
                   a.y * ((double)b.z * c.x - (double)b.x * c.z) +
                   a.z * ((double)b.x * c.y - (double)b.y * c.x)) /
                  6;
        if (i % 12 < 11) continue;
        REQUIRE(volume > 0.01, "solid %u has volume %g", i / 12, volume);
        volume = 0;
    }
    wendi_building_free(&building);
}
END_TEST

static wendi_baked_level bake_from(const wendi_building* building, double least_x) {
    wend_baker* baker = NULL;
    wend_mesh_def mesh = wendi_building_mesh(building);
    wend_ground_def ground = {
        .struct_size = sizeof ground, .bounds_min = {least_x, -1, -4}, .bounds_max = {30, 20, 16}};
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_ground(baker, &ground, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_mesh(baker, &mesh, NULL), WEND_OK);
    test_blob blob = test_finish_bake(baker);
    wendi_baked_level baked;
    REQUIRE_STATUS(wendi_baked_level_load(blob.bytes, blob.size, &baked, NULL), WEND_OK);
    free(blob.bytes);
    return baked;
}

static uint32_t layer_at(const wendi_baked_level* baked, double x, uint32_t storey, double z) {
    wend_floor_point found = {.struct_size = sizeof found};
    wend_vec3 place = {(float)x, (float)(storey * WENDI_STOREY_HEIGHT), (float)z};
    REQUIRE_STATUS(wend_walk_floor_below(baked->level, place, 0.2F, &found), WEND_OK);
    return found.layer;
}

// Every layer is in one piece, so it is enough to spread from layer to layer.
static bool* layers_reached_from(const wendi_baked_level* baked, uint32_t start) {
    const wendi_floor* floor = &baked->level->ground.floor;
    bool* reached = test_allocate(floor->layer_count);
    reached[start] = true;
    for (uint32_t pass = 0; pass < floor->layer_count; pass++)
        for (uint32_t side = 0; side < 3 * floor->triangle_count; side++) {
            wendi_floor_triangle triangle = wendi_floor_triangle_at(floor, side / 3);
            uint32_t next = triangle.neighbours[side % 3];
            if (next != WENDI_NONE && reached[triangle.layer])
                reached[wendi_floor_layer(floor, next)] = true;
        }
    return reached;
}

// With the stairs left out of the bake, the spiral alone leads up.
START_TEST(every_room_can_be_reached_from_the_yard) {
    bool has_stairs = _i % 2;
    wendi_building building = building_of(4, 3, (uint64_t)_i);
    wendi_baked_level baked = bake_from(&building, has_stairs ? -10 : -1);
    bool* reached = layers_reached_from(&baked, layer_at(&baked, 5, 0, -2));
    for (uint32_t storey = 0; storey <= building.def.storeys; storey++)
        for (uint32_t room = 0; room < 2 * building.def.rooms; room++) {
            uint32_t place = room % building.def.rooms;
            double z = room == place ? 0.75 : 2 * WENDI_CORRIDOR_MIDDLE - 0.75;
            uint32_t layer = layer_at(&baked, (place + 0.5) * WENDI_ROOM_SIDE, storey, z);
            REQUIRE(reached[layer] == (has_stairs || storey <= 2), "room %u of storey %u", room,
                    storey);
        }
    free(reached);
    wendi_baked_level_free(&baked);
    wendi_building_free(&building);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("building");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, a_seed_gives_the_same_building_everywhere);
    tcase_add_test(tests, every_solid_faces_out);
    tcase_add_loop_test(tests, every_room_can_be_reached_from_the_yard, 0, 6);
    return suite;
}
