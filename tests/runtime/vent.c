#include "tests/runtime/vent.h"

#include <math.h>

void vent_add_box(wend_baker* baker, double x0, double y0, double z0, double x1, double y1,
                  double z1) {
    wend_box_def box = {.struct_size = sizeof box, .min = {x0, y0, z0}, .max = {x1, y1, z1}};
    REQUIRE_STATUS(wend_baker_add_box(baker, &box, NULL), WEND_OK);
}

wend_baker* vent_baker(float first) {
    const float others[] = {SHORT, TALL};
    wend_ground_def ground = {.struct_size = sizeof ground,
                              .agent_height = first,
                              .other_heights = others,
                              .other_height_count = 2};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_ground(baker, &ground, NULL), WEND_OK);
    vent_add_box(baker, 0, -0.5, 0, 20, 0, 10);
    vent_add_box(baker, 9, 0, 0, 11, 4, 1);
    vent_add_box(baker, 9, 1, 1, 11, 1.2, 3);
    vent_add_box(baker, 9, 0, 3, 11, 4, 8);
    return baker;
}

wend_level* vent_finish(wend_baker* baker) {
    test_blob blob = test_finish_bake(baker);
    wend_level* level = NULL;
    REQUIRE_STATUS(wend_host_load_level(NULL, blob.bytes, blob.size, NULL, &level, NULL), WEND_OK);
    free(blob.bytes);
    return level;
}

double vent_distance(wend_vec3 point) {
    return hypot(fmax(fabs(point.x - 10.0) - 1, 0), fmax(fabs(point.z - 2.0) - 1, 0));
}
