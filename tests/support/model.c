#include "tests/support/model.h"

#include "platform/random.h"

#include <math.h>
#include <string.h>

test_model model_new(float voxel_size, double reach) {
    return (test_model){
        .frame = {[0] = 1, [5] = 1, [10] = 1}, .voxel_size = voxel_size, .reach = reach};
}

double random_between(uint64_t* seed, double low, double high) {
    return low + (high - low) * wendi_random_unit(seed);
}

test_point random_point(uint64_t* seed, double reach) {
    test_point point;
    for (size_t axis = 0; axis < 3; axis++) point.at[axis] = random_between(seed, -reach, reach);
    return point;
}

void model_jostle(test_model* model, bool turn, uint64_t* seed) {
    test_point shift = random_point(seed, model->voxel_size);
    for (size_t axis = 0; axis < 3; axis++) {
        model->frame[4 * axis + 3] += shift.at[axis];
        double angle = turn ? random_between(seed, 0, 2 * M_PI) : 0;
        double *u = &model->frame[4 * axis], *v = &model->frame[4 * ((axis + 1) % 3)];
        for (size_t i = 0; i < 3; i++) {
            double turned = u[i] * cos(angle) - v[i] * sin(angle);
            v[i] = u[i] * sin(angle) + v[i] * cos(angle);
            u[i] = turned;
        }
    }
}

void model_move(test_model* model, test_point offset) {
    for (size_t axis = 0; axis < 3; axis++) {
        model->frame[4 * axis + 3] += offset.at[axis];
        model->centre[axis] += offset.at[axis];
    }
}

void model_add_triangle(test_model* model, test_point a, test_point b, test_point c) {
    REQUIRE(model->triangle_count < MODEL_TRIANGLES, "the model is full");
    test_triangle triangle = {{a, b, c}};
    for (size_t i = 0; i < 9; i++) {
        volatile float rounded = (float)triangle.corners[i / 3].at[i % 3]; // GCC 12 may skip it.
        triangle.corners[i / 3].at[i % 3] = rounded;
    }
    model->triangles[model->triangle_count++] = triangle;
}

void model_add_quad(test_model* model, test_point a, test_point b, test_point c, test_point d) {
    model_add_triangle(model, a, b, c);
    model_add_triangle(model, a, d, c); // Wound the other way, which must not matter.
}

static void add_rectangle(test_model* model, int32_t axis, double at, test_point low,
                          test_point high) {
    low.at[axis] = high.at[axis] = at;
    test_point left = low, right = high;
    left.at[(axis + 1) % 3] = high.at[(axis + 1) % 3];
    right.at[(axis + 1) % 3] = low.at[(axis + 1) % 3];
    model_add_quad(model, low, left, high, right);
}

void model_add_room(test_model* model, test_point low, test_point high) {
    for (int32_t axis = 0; axis < 3; axis++) {
        add_rectangle(model, axis, low.at[axis], low, high);
        add_rectangle(model, axis, high.at[axis], low, high);
    }
}

void model_add_partition(test_model* model, int32_t axis, double at) {
    double far = 4 * model->reach;
    add_rectangle(model, axis, at, POINT(-far, -far, -far), POINT(far, far, far));
}

void model_add_litter(test_model* model, int32_t count, double reach, uint64_t* seed) {
    static const double widths[] = {0.6, 0.6, 0.6, 0.1, 1e-5, 0};
    for (int32_t i = 0; i < count; i++) {
        test_point a = random_point(seed, reach);
        test_point b = random_point(seed, i % 12 == 11 ? 0 : 0.6 * reach);
        test_point c = random_point(seed, widths[i % COUNT_OF(widths)] * reach);
        for (size_t axis = 0; axis < 3; axis++) {
            c.at[axis] += a.at[axis] + b.at[axis] / 2;
            b.at[axis] += a.at[axis];
        }
        model_add_triangle(model, a, b, c);
    }
}

void model_add_box(test_model* model, test_point low, test_point high) {
    REQUIRE(model->box_count < MODEL_BOXES, "the model is full");
    model->boxes[model->box_count][0] = low;
    model->boxes[model->box_count++][1] = high;
}

test_point model_to_world(const test_model* model, test_point point) {
    test_point world;
    for (size_t axis = 0; axis < 3; axis++) {
        const double* row = &model->frame[4 * axis];
        world.at[axis] =
            row[0] * point.at[0] + row[1] * point.at[1] + row[2] * point.at[2] + row[3];
    }
    return world;
}

test_point model_from_world(const test_model* model, test_point point) {
    test_point own = {{0}};
    for (size_t axis = 0; axis < 3; axis++) {
        const double* row = &model->frame[4 * axis];
        for (size_t i = 0; i < 3; i++) own.at[i] += row[i] * (point.at[axis] - row[3]);
    }
    return own;
}

static wend_status feed_settings(const test_model* model, wend_baker* baker, wend_error* error) {
    wend_flight_def flight = {
        .struct_size = sizeof flight, .voxel_size = model->voxel_size, .radii = model->radii};
    while (flight.radius_count < WEND_MAX_FLIER_SIZES && model->radii[flight.radius_count] != 0)
        flight.radius_count++;
    for (size_t axis = 0; axis < 3 && model->reach != 0; axis++) {
        flight.bounds_min[axis] = model->centre[axis] - model->reach;
        flight.bounds_max[axis] = model->centre[axis] + model->reach;
    }
    return wend_baker_set_flight(baker, &flight, error);
}

static wend_status feed_triangles(const test_model* model, wend_baker* baker, wend_error* error) {
    if (model->triangle_count == 0) return WEND_OK;
    float vertices[MODEL_TRIANGLES * 9];
    for (size_t i = 0; i < model->triangle_count * 9; i++)
        vertices[i] = (float)model->triangles[i / 9].corners[i / 3 % 3].at[i % 3];
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = vertices,
                          .vertex_count = 3 * model->triangle_count,
                          .triangle_count = model->triangle_count,
                          .transform = model->frame};
    return wend_baker_add_mesh(baker, &mesh, error);
}

wend_status model_feed(const test_model* model, wend_baker* baker, wend_error* error) {
    wend_status status = feed_settings(model, baker, error);
    if (status == WEND_OK) status = feed_triangles(model, baker, error);
    for (size_t i = 0; i < model->box_count && status == WEND_OK; i++) {
        wend_box_def box = {.struct_size = sizeof box, .transform = model->frame};
        memcpy(box.min, model->boxes[i][0].at, sizeof box.min);
        memcpy(box.max, model->boxes[i][1].at, sizeof box.max);
        status = wend_baker_add_box(baker, &box, error);
    }
    for (size_t i = 0; i < model->seed_count && status == WEND_OK; i++) {
        test_point seed = model_to_world(model, model->seeds[i]);
        status = wend_baker_add_seed(baker, seed.at, error);
    }
    return status;
}

wend_status model_try_bake(const test_model* model, const wend_baker_def* def, test_blob* blob,
                           wend_error* error) {
    wend_baker* baker = NULL;
    const void* bytes = NULL;
    size_t size = 0;
    wend_status status = wend_baker_create(def, &baker, error);
    if (status == WEND_OK) status = model_feed(model, baker, error);
    if (status == WEND_OK) status = wend_baker_bake(baker, &bytes, &size, error);
    if (status == WEND_OK) *blob = test_blob_copy(bytes, size);
    wend_baker_destroy(baker);
    return status;
}

test_blob model_bake(const test_model* model, const wend_baker_def* def) {
    test_blob blob = {0};
    wend_error error = {0};
    REQUIRE(model_try_bake(model, def, &blob, &error) == WEND_OK, "the bake failed: %s",
            error.message);
    return blob;
}
