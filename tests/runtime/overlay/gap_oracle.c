// A disk is kept from its goal exactly when solids, and gaps too narrow for it, form a fence round
// just one of its ends. Such a fence crosses the segment between the ends an odd number of times.
#include "tests/runtime/overlay/gap_oracle.h"

#include <math.h>

static flat_point corner_of(const polygon* shape, uint32_t index) {
    const double* at = &shape->points[2 * (index % shape->count)];
    return (flat_point){at[0], at[1]};
}

static double turn(flat_point a, flat_point b, flat_point point) {
    return (b.x - a.x) * (point.z - a.z) - (b.z - a.z) * (point.x - a.x);
}

static flat_point along(flat_point a, flat_point b, double share) {
    share = fmin(fmax(share, 0), 1);
    return (flat_point){a.x + share * (b.x - a.x), a.z + share * (b.z - a.z)};
}

static flat_point nearest_on(flat_point a, flat_point b, flat_point point) {
    double x = b.x - a.x, z = b.z - a.z;
    return along(a, b, ((point.x - a.x) * x + (point.z - a.z) * z) / (x * x + z * z));
}

// Two sides come nearest at an end of one, or where they cross.
static void narrow(solid_gap* gap, flat_point a, flat_point b, flat_point c, flat_point d) {
    double from = turn(c, d, a), to = turn(c, d, b);
    const flat_point tries[] = {a, b, nearest_on(a, b, c), nearest_on(a, b, d),
                                from * to < 0 ? along(a, b, from / (from - to)) : a};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        flat_point other = nearest_on(c, d, tries[i]);
        double width = test_length(other.x - tries[i].x, other.z - tries[i].z);
        if (width >= gap->width) continue;
        gap->width = width;
        gap->nearest[0] = tries[i];
        gap->nearest[1] = other;
    }
}

static solid_gap gap_between(const gap_oracle* oracle, uint32_t first, uint32_t second) {
    const polygon *a = &oracle->solids[first], *b = &oracle->solids[second];
    solid_gap gap = {.solids = {first, second}, .width = INFINITY};
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count; j++)
            narrow(&gap, corner_of(a, i), corner_of(a, i + 1), corner_of(b, j),
                   corner_of(b, j + 1));
    return gap;
}

static int by_width(const void* a, const void* b) {
    double first = ((const solid_gap*)a)->width, second = ((const solid_gap*)b)->width;
    return (first > second) - (first < second);
}

void gap_oracle_build(gap_oracle* oracle, const game* state) {
    oracle->solid_count = oracle->gap_count = 0;
    for (uint32_t i = 0; i < state->rings[0].count; i++) {
        flat_point a = corner_of(state->rings, i), b = corner_of(state->rings, i + 1);
        oracle->solids[oracle->solid_count++] = (polygon){{a.x, a.z, b.x, b.z}, 2};
    }
    for (uint32_t i = 1; i < state->ring_count; i++)
        oracle->solids[oracle->solid_count++] = state->rings[i];
    for (uint32_t i = 0; i < oracle->solid_count; i++)
        for (uint32_t j = 0; j < i; j++)
            oracle->gaps[oracle->gap_count++] = gap_between(oracle, i, j);
    qsort(oracle->gaps, oracle->gap_count, sizeof *oracle->gaps, by_width);
}

static bool crosses(flat_point a, flat_point b, flat_point c, flat_point d) {
    return (turn(a, b, c) > 0) != (turn(a, b, d) > 0) && (turn(c, d, a) > 0) != (turn(c, d, b) > 0);
}

// For the stretch of fence from one solid's first corner, over the gap, to the other's.
static bool crosses_oddly(const gap_oracle* oracle, const solid_gap* gap, flat_point start,
                          flat_point goal) {
    const flat_point posts[] = {corner_of(&oracle->solids[gap->solids[0]], 0), gap->nearest[0],
                                gap->nearest[1], corner_of(&oracle->solids[gap->solids[1]], 0)};
    bool is_odd = false;
    for (size_t i = 1; i < COUNT_OF(posts); i++)
        is_odd ^= crosses(start, goal, posts[i - 1], posts[i]);
    return is_odd;
}

// Closes the gaps in order until one completes an odd fence.
double gap_oracle_radius(const gap_oracle* oracle, wend_vec3 start, wend_vec3 goal) {
    uint32_t groups[MAX_SOLIDS] = {0};
    bool is_odd[MAX_SOLIDS] = {0}; // the fence from a solid to the one that names its group
    for (uint32_t i = 0; i < MAX_SOLIDS; i++) groups[i] = i;
    for (const solid_gap* gap = oracle->gaps; gap < oracle->gaps + oracle->gap_count; gap++) {
        uint32_t kept = groups[gap->solids[0]], joined = groups[gap->solids[1]];
        bool flips = is_odd[gap->solids[0]] ^ is_odd[gap->solids[1]] ^
                     crosses_oddly(oracle, gap, (flat_point){start.x, start.z},
                                   (flat_point){goal.x, goal.z});
        if (kept == joined && flips) return gap->width / 2;
        for (uint32_t i = 0; i < oracle->solid_count; i++) {
            if (groups[i] != joined) continue;
            groups[i] = kept;
            is_odd[i] ^= flips;
        }
    }
    return INFINITY;
}
