#include "tests/bake/layers/floors.h"

#include "tests/support/require.h"

#include <math.h>

wendi_bake test_begin_bake(wendi_pool* pool) {
    wendi_pool_init(pool, wendi_allocator_or_default((wend_allocator){0}));
    return (wendi_bake){.pool = pool};
}

void test_add_vertex(wendi_pool* pool, wendi_surface* surface, double x, double y, double height) {
    surface->lattice.unit = 0x1p-14;
    wendi_floor_vertex vertex = {{(int32_t)lround(x * 0x1p14), (int32_t)lround(y * 0x1p14)},
                                 (int32_t)lround(height * 0x1p14)};
    REQUIRE(WENDI_PUSH(pool, surface->vertices, vertex), "no memory");
}

void test_add_triangle(wendi_pool* pool, wendi_surface* surface, uint32_t a, uint32_t b,
                       uint32_t c) {
    wendi_floor_triangle triangle = {.corners = {a, b, c}};
    REQUIRE(WENDI_PUSH(pool, surface->triangles, triangle), "no memory");
}

wendi_surface test_spiral(const wendi_bake* bake, uint32_t steps, uint32_t lanes, double tilt) {
    wendi_surface surface = {.up_axis = 2};
    for (uint32_t step = 0; step <= steps; step++)
        for (uint32_t lane = 0; lane <= lanes; lane++) {
            double angle = step * M_PI / 8, radius = 4 + lane, x = 100 + radius * cos(angle);
            test_add_vertex(bake->pool, &surface, x, 100 + radius * sin(angle),
                            0.2 * step + tilt * x);
            if (!step || !lane) continue;
            uint32_t last = surface.vertices.count - 1, behind = last - lanes - 1;
            test_add_triangle(bake->pool, &surface, last, last - 1, behind);
            test_add_triangle(bake->pool, &surface, behind, behind - 1, last - 1);
        }
    REQUIRE_STATUS(wendi_link_surface(bake, &surface), WEND_OK);
    return surface;
}

typedef struct shadow {
    double low, high;
    uint32_t triangle;
} shadow;

static shadow shadow_of(const wendi_surface* surface, uint32_t triangle, double x, double y) {
    shadow cast = {INFINITY, -INFINITY, triangle};
    for (uint32_t k = 0; k < 3; k++) {
        wendi_spot spot = wendi_surface_spot(surface, triangle, k);
        double along = (x * spot.x + y * spot.y) * surface->lattice.unit;
        cast.low = along < cast.low ? along : cast.low;
        cast.high = along > cast.high ? along : cast.high;
    }
    return cast;
}

double test_overlap_depth(const wendi_surface* surface, uint32_t a, uint32_t b) {
    double least = INFINITY;
    for (uint32_t side = 0; side < 6 && least > 0; side++) {
        wendi_spot from = wendi_surface_spot(surface, side < 3 ? a : b, side % 3);
        wendi_spot to = wendi_surface_spot(surface, side < 3 ? a : b, (side + 1) % 3);
        double x = to.y - from.y, y = from.x - to.x;
        shadow one = shadow_of(surface, a, x, y), other = shadow_of(surface, b, x, y);
        least = fmin(least, fmin(one.high - other.low, other.high - one.low) / hypot(x, y));
    }
    return least;
}

static int by_low(const void* a, const void* b) {
    double first = ((const shadow*)a)->low, second = ((const shadow*)b)->low;
    return (first > second) - (first < second);
}

static void require_no_overlaps(const wendi_surface* surface, shadow* members, uint32_t count) {
    qsort(members, count, sizeof *members, by_low);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = i + 1; j < count && members[j].low < members[i].high; j++) {
            uint32_t a = members[i].triangle, b = members[j].triangle;
            REQUIRE(test_overlap_depth(surface, a, b) <= 0.001, "%u and %u overlap", a, b);
        }
}

static void judge_layer(const wendi_surface* surface, uint32_t first, bool* is_met, shadow* members,
                        test_layers* found) {
    const wendi_floor_triangle* triangles = surface->triangles.items;
    uint32_t count = 0;
    members[count++] = shadow_of(surface, first, 1, 0);
    is_met[first] = true;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t here = members[i].triangle, next = triangles[here].neighbours[k];
            if (next == WENDI_NONE || is_met[next]) continue;
            if (triangles[next].layer == triangles[first].layer) {
                is_met[next] = true;
                members[count++] = shadow_of(surface, next, 1, 0);
                continue;
            }
            found->connections++;
            found->length += surface->lattice.unit *
                             wendi_spot_distance(wendi_surface_spot(surface, here, k),
                                                 wendi_surface_spot(surface, here, (k + 1) % 3));
        }
    require_no_overlaps(surface, members, count);
}

test_layers test_find_layers(const wendi_bake* bake, wendi_layer_settings settings,
                             wendi_surface* surface) {
    test_layers found = {0};
    REQUIRE_STATUS(wendi_find_layers(bake, &settings, surface, &found.count), WEND_OK);
    uint32_t count = surface->triangles.count, pieces = 0;
    bool *is_met = test_allocate(count), *is_used = test_allocate(found.count);
    shadow* members = test_allocate(count * sizeof *members);
    for (uint32_t first = 0; first < count; first++) {
        if (is_met[first]) continue;
        uint32_t layer = surface->triangles.items[first].layer;
        REQUIRE(layer < found.count && !is_used[layer], "layer %u is not one piece", layer);
        is_used[layer] = true;
        pieces++;
        judge_layer(surface, first, is_met, members, &found);
    }
    REQUIRE(pieces == found.count, "%u of %u layers are used", pieces, found.count);
    free(is_met);
    free(is_used);
    free(members);
    return found;
}
