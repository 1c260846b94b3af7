#include "tests/bake/surface/site.h"

#include "runtime/format/level.h"

#include <string.h>
#include <wend/walk.h>

site* new_site(void) {
    static site only;
    wendi_baked_level_free(&only.baked);
    free(only.floors);
    free(only.pieces);
    memset(&only, 0, sizeof only);
    only.ground.struct_size = sizeof only.ground;
    only.host.struct_size = sizeof only.host;
    return &only;
}

void add_quad(site* s, test_point a, test_point b, test_point c, test_point d) {
    REQUIRE(s->level_count + 2 <= MOST_SITE_TRIANGLES, "the site is full");
    s->level[s->level_count++] = (test_triangle){{a, b, c}};
    s->level[s->level_count++] = (test_triangle){{a, c, d}};
}

void add_floor(site* s, double x0, double z0, double x1, double z1, double y) {
    add_quad(s, AT(x0, y, z0), AT(x0, y, z1), AT(x1, y, z1), AT(x1, y, z0));
}

void add_block(site* s, test_point low, test_point high, double angle) {
    static const uint8_t sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    test_point at[8];
    for (size_t i = 0; i < 8; i++) {
        double x = (high.at[0] - low.at[0]) * (i & 1 ? 0.5 : -0.5);
        double z = (high.at[2] - low.at[2]) * (i & 4 ? 0.5 : -0.5);
        at[i] = AT((low.at[0] + high.at[0]) / 2 + x * cos(angle) - z * sin(angle),
                   (i & 2 ? high : low).at[1],
                   (low.at[2] + high.at[2]) / 2 + x * sin(angle) + z * cos(angle));
    }
    for (size_t i = 0; i < 6; i++)
        add_quad(s, at[sides[i][0]], at[sides[i][1]], at[sides[i][2]], at[sides[i][3]]);
}

test_point placed(test_point point, double angle, test_point offset) {
    return AT(offset.at[0] + point.at[0] * cos(angle) - point.at[2] * sin(angle),
              offset.at[1] + point.at[1],
              offset.at[2] + point.at[0] * sin(angle) + point.at[2] * cos(angle));
}

void place_site(site* s, double angle, test_point offset) {
    for (size_t i = 0; i < 3 * s->level_count; i++)
        s->level[i / 3].corners[i % 3] = placed(s->level[i / 3].corners[i % 3], angle, offset);
}

void flip_triangle(site* s, size_t index) {
    const test_point* at = s->level[index].corners;
    s->level[index] = (test_triangle){{at[0], at[2], at[1]}};
}

wend_baker* open_baker(site* s) {
    static wend_vec3 corners[3 * MOST_SITE_TRIANGLES];
    for (size_t i = 0; i < 3 * s->level_count; i++) {
        const double* at = s->level[i / 3].corners[i % 3].at;
        corners[i] = (wend_vec3){(float)at[0], (float)at[1], (float)at[2]};
    }
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = corners,
                          .vertex_count = 3 * s->level_count,
                          .triangle_count = s->level_count};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(&s->host, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_ground(baker, &s->ground, NULL), WEND_OK);
    if (s->level_count) REQUIRE_STATUS(wend_baker_add_mesh(baker, &mesh, NULL), WEND_OK);
    return baker;
}

static uint32_t piece_of(uint32_t* pieces, uint32_t at) {
    while (pieces[at] != at) at = pieces[at] = pieces[pieces[at]];
    return at;
}

static void read_floors(site* s, const wendi_baked_level* baked) {
    const wendi_ground* ground = &baked->level->ground;
    free(s->floors);
    free(s->pieces);
    s->piece_count = s->floor_count = ground->floor.triangle_count;
    s->wall_count = 0;
    s->floors = test_allocate(s->floor_count * sizeof *s->floors);
    s->pieces = test_allocate(s->floor_count * sizeof *s->pieces);
    for (uint32_t i = 0; i < s->floor_count; i++) {
        s->pieces[i] = i;
        for (size_t k = 0; k < 3; k++) {
            wendi_exact point =
                wendi_floor_point(&ground->floor, wendi_floor_corner(&ground->floor, i, k));
            wendi_from_level(baked, wendi_from_ground(ground, point), s->floors[i].corners[k].at);
            uint32_t other = wendi_floor_neighbour(&ground->floor, i, k);
            s->wall_count += other == WENDI_NONE;
            if (other > i || piece_of(s->pieces, other) == i) continue;
            s->pieces[piece_of(s->pieces, other)] = i;
            s->piece_count--;
        }
    }
    for (uint32_t i = 0; i < s->floor_count; i++) s->pieces[i] = piece_of(s->pieces, i);
}

wend_status bake_with(site* s, wend_baker* baker) {
    const void* blob = NULL;
    size_t bytes = 0;
    wend_status status = wend_baker_bake(baker, &blob, &bytes, &s->error);
    if (status == WEND_OK) {
        wendi_baked_level_free(&s->baked);
        REQUIRE_STATUS(wendi_baked_level_load(blob, bytes, &s->baked, NULL), WEND_OK);
        read_floors(s, &s->baked);
        s->blob_hash = 0;
        for (size_t i = 0; i < bytes; i++)
            s->blob_hash = (s->blob_hash ^ ((const uint8_t*)blob)[i]) * 0x100000001B3ULL;
    }
    wend_baker_destroy(baker);
    return status;
}

void bake_site(site* s) {
    REQUIRE(bake_with(s, open_baker(s)) == WEND_OK, "the bake failed: %s", s->error.message);
}

static double area_of(test_point a, test_point b, test_point c) {
    return ((b.at[2] - a.at[2]) * (c.at[0] - a.at[0]) - (b.at[0] - a.at[0]) * (c.at[2] - a.at[2])) /
           2;
}

int32_t floor_near(const site* s, test_point point, double reach, double* height) {
    int32_t found = -1;
    for (size_t i = 0; i < s->floor_count; i++) {
        const test_point* at = s->floors[i].corners;
        double a = area_of(point, at[1], at[2]), b = area_of(point, at[2], at[0]),
               c = area_of(point, at[0], at[1]);
        if (a < 0 || b < 0 || c < 0 || a + b + c == 0) continue;
        double y = (a * at[0].at[1] + b * at[1].at[1] + c * at[2].at[1]) / (a + b + c);
        if (fabs(y - point.at[1]) > reach) continue;
        reach = fabs(y - point.at[1]);
        found = (int32_t)i;
        if (height) *height = y;
    }
    return found;
}

bool has_floor(const site* s, test_point point) {
    return floor_near(s, point, 0.4, NULL) >= 0;
}

bool are_connected(const site* s, test_point a, test_point b) {
    int32_t first = floor_near(s, a, 0.4, NULL), second = floor_near(s, b, 0.4, NULL);
    REQUIRE(first >= 0 && second >= 0, "no floor at (%g, %g, %g) or at (%g, %g, %g)", a.at[0],
            a.at[1], a.at[2], b.at[0], b.at[1], b.at[2]);
    return s->pieces[first] == s->pieces[second];
}

bool can_walk(const site* s, test_point a, test_point b, float radius) {
    wend_walk_options options = {.struct_size = sizeof options, .radius = radius};
    wend_status status =
        wend_walk_reachable(s->baked.level, NULL, wendi_level_point(&s->baked, a.at),
                            wendi_level_point(&s->baked, b.at), &options);
    bool is_too_wide = radius > 0 && (status == WEND_BAD_START || status == WEND_BAD_GOAL);
    REQUIRE(status == WEND_OK || status == WEND_UNREACHABLE || is_too_wide,
            "the query gave status %d", status);
    return status == WEND_OK;
}

double floor_area(const site* s, double lowest, double highest) {
    double area = 0;
    for (size_t i = 0; i < s->floor_count; i++) {
        const test_point* at = s->floors[i].corners;
        if (at[0].at[1] >= lowest && at[0].at[1] <= highest) area += area_of(at[0], at[1], at[2]);
    }
    return area;
}
