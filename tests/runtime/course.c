#include "tests/runtime/course.h"

#include "tests/support/path_check.h"

course* course_new(void) {
    course* site = test_allocate(sizeof *site);
    // T-junctions make walls of no width.
    wend_ground_def ground = {.struct_size = sizeof ground,
                              .flags = WEND_GROUND_AS_GIVEN | WEND_GROUND_KEEP_SEAMS};
    REQUIRE_STATUS(wend_baker_create(NULL, &site->baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_ground(site->baker, &ground, NULL), WEND_OK);
    site->options.struct_size = sizeof site->options;
    site->path = (wend_path){.struct_size = sizeof site->path,
                             .point_capacity = COURSE_POINTS,
                             .points = site->points,
                             .details = site->details};
    return site;
}

void course_free(course* site) {
    oracle_free(&site->floor);
    wendi_baked_level_free(&site->baked);
    free(site->block);
    free(site);
}

void course_add_quad(course* site, wend_vec3 a, wend_vec3 b, wend_vec3 c, wend_vec3 d) {
    const wend_vec3 corners[] = {a, b, c, a, c, d};
    wend_mesh_def mesh = {
        .struct_size = sizeof mesh, .vertices = corners, .vertex_count = 6, .triangle_count = 2};
    REQUIRE_STATUS(wend_baker_add_mesh(site->baker, &mesh, NULL), WEND_OK);
}

void course_add_tiles(course* site, const char* rows, float side, float height) {
    for (int32_t column = 0, row = 0; *rows; rows++) {
        float x = (float)column * side, z = (float)row * side;
        if (*rows == '.')
            course_add_quad(site, VEC3(x, height, z), VEC3(x, height, z + side),
                            VEC3(x + side, height, z + side), VEC3(x + side, height, z));
        column = *rows == '/' ? 0 : column + 1;
        row += *rows == '/';
    }
}

static wend_vec3 on_helix(uint32_t step, double radius) {
    double angle = M_PI / 6 * (step % 12);
    return VEC3(radius * cos(angle), step / 4.0, radius * sin(angle));
}

void course_add_spiral(course* site, uint32_t turns, double inner) {
    for (uint32_t step = 1; step <= 12 * turns; step++)
        course_add_quad(site, on_helix(step, inner), on_helix(step, 4), on_helix(step - 1, 4),
                        on_helix(step - 1, inner));
}

void course_add_link(course* site, wend_vec3 from, wend_vec3 to, float cost, bool is_one_way) {
    REQUIRE(site->link_count < COURSE_LINKS, "too many links");
    wend_link_def* link = &site->links[site->link_count++];
    *link = (wend_link_def){.struct_size = sizeof *link,
                            .id = site->link_count,
                            .from = {from.x, from.y, from.z},
                            .to = {to.x, to.y, to.z},
                            .cost = cost,
                            .area = site->link_count % WEND_MAX_AREAS,
                            .is_one_way = is_one_way};
    REQUIRE_STATUS(wend_baker_add_link(site->baker, link, NULL), WEND_OK);
}

void course_add_mud(course* site, wend_vec3 centre, double half_side, float cost) {
    double x0 = centre.x - half_side, x1 = centre.x + half_side;
    double z0 = centre.z - half_side, z1 = centre.z + half_side;
    wend_region_def region = {.struct_size = sizeof region,
                              .point_count = 4,
                              .points = (const double[]){x0, z0, x1, z0, x1, z1, x0, z1},
                              .min_height = centre.y - 1,
                              .max_height = centre.y + 1,
                              .cost = cost,
                              .area = 1};
    REQUIRE_STATUS(wend_baker_add_region(site->baker, &region, NULL), WEND_OK);
}

void course_resize(course* site, uint32_t max_nodes) {
    wend_walk_context_def def = {.struct_size = sizeof def, .max_nodes = max_nodes};
    size_t bytes = wend_walk_context_size(&def);
    free(site->block);
    site->block = test_allocate(bytes);
    REQUIRE_STATUS(wend_walk_context_init(&def, site->block, bytes, &site->context, NULL), WEND_OK);
}

void course_bake(course* site) {
    test_blob blob = test_finish_bake(site->baker);
    REQUIRE_STATUS(wendi_baked_level_load(blob.bytes, blob.size, &site->baked, NULL), WEND_OK);
    free(blob.bytes);
    site->level = site->baked.level;
    site->floor = oracle_of(site->level, site->baked.info.floor_triangles);
    course_resize(site, 0);
}

bool course_fits(course* site, wend_vec3 point, double radius) {
    uint32_t holder = oracle_locate(&site->floor, point);
    return holder != NO_TILE && oracle_sweep(&site->floor, holder, point, point, radius) != NO_TILE;
}

wend_vec3 course_place(course* site, double radius, uint64_t* seed) {
    for (uint32_t tries = 0;; tries++) {
        REQUIRE(tries < 10000, "radius %g fits nowhere", radius);
        const wend_vec3* at =
            site->floor.tiles[wendi_random_below(seed, site->floor.count)].corners;
        float u = wendi_random_unit(seed), v = (1 - u) * wendi_random_unit(seed), w = 1 - u - v;
        wend_vec3 point = {u * at[0].x + v * at[1].x + w * at[2].x,
                           u * at[0].y + v * at[1].y + w * at[2].y,
                           u * at[0].z + v * at[1].z + w * at[2].z};
        if (course_fits(site, point, radius + 0.002)) return point;
    }
}

static bool joins(const wend_link_def* link, wend_vec3 from, wend_vec3 to) {
    return test_gap(from, VEC3(link->from[0], link->from[1], link->from[2])) < 0.01 &&
           test_gap(to, VEC3(link->to[0], link->to[1], link->to[2])) < 0.01;
}

// A point where layers meet may report either.
static bool is_in_layer(const floor_oracle* floor, uint32_t holder, uint32_t layer) {
    const tile* here = &floor->tiles[holder];
    for (uint32_t k = 0; k < 3; k++)
        if (here->beyond[k] != NO_TILE && floor->tiles[here->beyond[k]].layer == layer) return true;
    return here->layer == layer;
}

// Follows the piece that ends at point `i`, and returns what is wrong with it, or NULL.
static const char* follow_piece(course* site, uint32_t i, uint32_t* holder) {
    wend_vec3 from = site->points[i - 1], to = site->points[i];
    uint32_t id = site->details[i - 1].link;
    if (id > site->link_count) return "names no link";
    if (id) {
        const wend_link_def* link = &site->links[id - 1];
        if (!joins(link, from, to) && (link->is_one_way || !joins(link, to, from)))
            return "is not the link that it names";
        *holder = oracle_locate(&site->floor, to);
        site->cost += link->cost;
        from = to;
    }
    if (*holder == NO_TILE) return "starts off the floor";
    site->cost += level_distance(from, to);
    *holder = oracle_sweep(&site->floor, *holder, from, to, site->options.radius - FIT_TOLERANCE);
    if (*holder == NO_TILE) return "is too near a wall";
    if (site->floor.height_error > 0.2) return "leaves the floor";
    return is_in_layer(&site->floor, *holder, site->details[i].layer) ? NULL
                                                                      : "has the wrong layer";
}

static const char* find_fault(course* site, wend_vec3 start, wend_vec3 goal, wend_status status) {
    const wend_path* path = &site->path;
    if (status == WEND_NOT_FOUND) return "cannot be laid";
    if (status != WEND_OK && status != WEND_PARTIAL) return NULL;
    if (path->point_count < 2) return "has too few points";
    double start_slack = path->flags & WEND_PATH_START_MOVED ? site->options.snap : 0;
    double goal_slack = path->flags & WEND_PATH_GOAL_MOVED ? site->options.snap : 0;
    wend_vec3 last = path->points[path->point_count - 1];
    if (level_distance(path->points[0], start) > start_slack + FIT_TOLERANCE) return "starts wrong";
    if (status == WEND_OK &&
        (level_distance(last, goal) > goal_slack + FIT_TOLERANCE || fabsf(last.y - goal.y) > 0.9F))
        return "ends wrong";
    uint32_t holder = oracle_locate(&site->floor, path->points[0]);
    double length = 0;
    site->cost = 0;
    for (uint32_t i = 1; i < path->point_count; i++) {
        const char* fault = follow_piece(site, i, &holder);
        if (fault) return fault;
        length += level_distance(path->points[i - 1], path->points[i]);
    }
    return fabs(length - path->length) > 0.002 + 1e-4 * length ? "has the wrong length" : NULL;
}

wend_status course_walk(course* site, wend_vec3 start, wend_vec3 goal) {
    wend_status status =
        wend_walk_find_path(site->level, site->context, start, goal, &site->options, &site->path);
    const char* fault = find_fault(site, start, goal, status);
    REQUIRE(!fault,
            "radius %g, clearance %g: the %s path from " VEC3_FORMAT " to " VEC3_FORMAT " %s",
            site->options.radius, site->options.clearance, wend_status_name(status),
            VEC3_PARTS(start), VEC3_PARTS(goal), fault);
    return status;
}

double course_length(course* site, wend_vec3 start, wend_vec3 goal) {
    REQUIRE_STATUS(course_walk(site, start, goal), WEND_OK);
    return site->path.length;
}

void course_check_pauses(course* site, wend_vec3 start, wend_vec3 goal, wend_status expected) {
    uint64_t digest = test_path_digest(expected, &site->path);
    wend_walk_options sliced = site->options;
    sliced.work_slice = 1;
    wend_status status =
        wend_walk_find_path(site->level, site->context, start, goal, &sliced, &site->path);
    while (status == WEND_PENDING)
        status = wend_walk_resume(site->level, site->context, 1, &site->path);
    REQUIRE(test_path_digest(status, &site->path) == digest, "pausing changes the answer");
}
