#include "tests/support/world.h"

#include <math.h>
#include <string.h>

test_world* world_from_blob(const test_model* model, test_blob blob) {
    test_world* world = test_allocate(sizeof *world);
    world->model = *model;
    for (size_t i = 0; i < model->box_count; i++)
        model_add_room(&world->model, model->boxes[i][0], model->boxes[i][1]);
    wend_error error = {0};
    REQUIRE(wendi_baked_level_load(blob.bytes, blob.size, &world->baked, &error) == WEND_OK,
            "the load failed: %s", error.message);
    free(blob.bytes);
    world->flier = test_flier_new(TEST_AMPLE_NODES, TEST_AMPLE_POINTS);
    return world;
}

test_world* world_new(const test_model* model) {
    return world_from_blob(model, model_bake(model, NULL));
}

void world_free(test_world* world) {
    test_flier_free(&world->flier);
    wendi_baked_level_free(&world->baked);
    free(world);
}

wend_vec3 world_place(const test_world* world, test_point point) {
    point = model_to_world(&world->model, point);
    return wendi_level_point(&world->baked, point.at);
}

test_point world_point(const test_world* world, wend_vec3 place) {
    test_point point;
    wendi_from_level(&world->baked, place, point.at);
    return model_from_world(&world->model, point);
}

double world_clearance(const test_world* world, wend_vec3 from, wend_vec3 to) {
    return oracle_segment_to_triangles(world_point(world, from), world_point(world, to),
                                       world->model.triangles, world->model.triangle_count,
                                       INFINITY);
}

test_query world_query(const test_world* world, test_point start, test_point goal, float radius) {
    test_query query =
        test_query_of(WEND_FLY_FAST, world_place(world, start), world_place(world, goal));
    query.options.radius = radius;
    return query;
}

wend_status world_fly(test_world* world, const test_query* query) {
    const wend_level* level = world->baked.level;
    const wend_path* path = &world->flier.path;
    wend_status status = test_flier_find(&world->flier, level, query);
    wend_status verdict =
        wend_fly_reachable(level, NULL, query->start, query->goal, &query->options);
    REQUIRE_OF(query, status == verdict, "the search says %s but the components say %s",
               wend_status_name(status), wend_status_name(verdict));
    if (status != WEND_OK) return status;
    double snap = query->options.snap * 1.0001, radius = query->options.radius;
    REQUIRE_OF(query,
               path->point_count > 0 && test_gap(path->points[0], query->start) <= snap &&
                   test_gap(path->points[path->point_count - 1], query->goal) <= snap,
               "the path's %u points do not join the ends", path->point_count);
    for (uint32_t i = 0; i < path->point_count; i++) {
        double gap = world_clearance(world, path->points[i ? i - 1 : 0], path->points[i]);
        REQUIRE_OF(query, gap > radius + 1e-9, "at radius %g, segment %u is %g from a triangle",
                   radius, i, gap);
    }
    return status;
}

wend_status world_try(test_world* world, test_point start, test_point goal, float radius) {
    test_query query = world_query(world, start, goal, radius);
    return world_fly(world, &query);
}

void world_expect(test_world* world, test_point start, test_point goal, float radius,
                  wend_status expected) {
    test_query query = world_query(world, start, goal, radius);
    for (; query.options.method < TEST_METHODS; query.options.method++) {
        wend_status status = world_fly(world, &query);
        REQUIRE_OF(&query, status == expected, "at radius %g: %s, not %s", (double)radius,
                   wend_status_name(status), wend_status_name(expected));
    }
}

void require_path_is_usable(const wend_level* level, test_flier* flier, const test_query* query) {
    enum { STOPS = 7 };
    uint32_t count = flier->path.point_count;
    size_t bytes = count * sizeof(wend_vec3);
    wend_vec3* points = memcpy(test_allocate(bytes), flier->path.points, bytes);
    double radius = query->options.radius;
    for (uint32_t i = 1; i < count; i++) {
        wend_vec3 a = points[i - 1], b = points[i];
        REQUIRE_OF(query, wend_fly_raycast(level, a, b, &query->options, NULL) == WEND_OK,
                   "at radius %g, segment %u fails a raycast", radius, i);
        for (uint32_t stop = 0; stop < STOPS; stop++) {
            float t = (float)stop / STOPS;
            test_query rest = *query;
            rest.options.method = WEND_FLY_FAST;
            rest.start = VEC3(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
            // A search from every stop would take most of the suite's time.
            wend_status status = stop == i % STOPS ? test_flier_find(flier, level, &rest)
                                                   : wend_fly_reachable(level, NULL, rest.start,
                                                                        rest.goal, &rest.options);
            REQUIRE_OF(query, status == WEND_OK,
                       "at radius %g, " VEC3_FORMAT " on segment %u of %u gives %s", radius,
                       VEC3_PARTS(rest.start), i, count - 1, wend_status_name(status));
        }
    }
    free(points);
}
