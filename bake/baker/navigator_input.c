// The public function that takes a NaviGator level: a footprint and the seeds of its rooms.
#include "bake/baker/input.h"

static wend_status check_navigator(const wend_navigator_def* def, wend_error* error) {
    if (!(def->width > 0 && def->height > 0))
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "the navigator's width and height are %g and %g; make both above 0",
                          def->width, def->height);
    if (def->unity > 0 && def->unity < 1e9F) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_INPUT,
                      "the navigator's unity is %g; make it a length above 0, such as half the "
                      "width of a door",
                      def->unity);
}

static wend_status set_floor(wend_baker* baker, const wend_navigator_def* def, wendi_pool* scratch,
                             wend_error* error) {
    size_t point_count = 0;
    for (uint32_t i = 0; i < def->obstacle_count; i++) point_count += def->obstacle_sizes[i];
    uint32_t* sizes = WENDI_NEW(scratch, uint32_t, (size_t)def->obstacle_count + 1);
    double* points = WENDI_NEW(scratch, double, 2 * (point_count + 4));
    if (!sizes || !points) return wendi_no_room(error);
    sizes[0] = 4;
    for (size_t i = 0; i < 4; i++) {
        points[2 * i] = def->origin[0] + (i == 1 || i == 2 ? def->width : 0);
        points[2 * i + 1] = def->origin[1] + (i >= 2 ? def->height : 0);
    }
    for (uint32_t i = 0; i < def->obstacle_count; i++) sizes[i + 1] = def->obstacle_sizes[i];
    for (size_t i = 0; i < 2 * point_count; i++) points[8 + i] = def->obstacle_points[i];
    wend_footprint_def footprint = {sizeof footprint, def->obstacle_count + 1, sizes, points, 0};
    return wend_baker_set_footprint(baker, &footprint, error);
}

static wend_status add_rooms(wend_baker* baker, const wend_navigator_def* def, wendi_pool* scratch,
                             wend_error* error) {
    double* seeds = wendi_allocate(scratch, def->room_count, 3 * sizeof *seeds);
    if (!seeds) return wendi_no_room(error);
    for (size_t i = 0; i < def->room_count; i++) {
        seeds[3 * i] = def->rooms[2 * i];
        seeds[3 * i + 3 - baker->def.up_axis] = def->rooms[2 * i + 1];
    }
    wend_graph_def graph = {.struct_size = sizeof graph,
                            .method = WEND_WALK_NAVIGATOR,
                            .size = def->unity,
                            .points = seeds,
                            .point_count = def->room_count};
    return wend_baker_add_graph(baker, &graph, error);
}

wend_status wend_baker_set_navigator(wend_baker* baker, const wend_navigator_def* navigator,
                                     wend_error* error) {
    wend_navigator_def known;
    if (!baker || !navigator || !wendi_read_sized(&known, sizeof known, navigator) ||
        (known.room_count > 0 && !known.rooms) ||
        (known.obstacle_count > 0 && !(known.obstacle_sizes && known.obstacle_points)))
        return WENDI_BAD_CALL(error, "baker, navigator or one of its arrays is NULL, or navigator "
                                     "has a wrong struct_size");
    WENDI_TRY(check_navigator(&known, error));
    wendi_pool scratch;
    wendi_pool_init(&scratch, baker->input_pool.allocator);
    wend_status status = set_floor(baker, &known, &scratch, error);
    if (status == WEND_OK) status = add_rooms(baker, &known, &scratch, error);
    wendi_pool_release_all(&scratch);
    return status;
}
