#include "tests/support/cost_oracle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 0.002

enum { BUCKETS = 96, SAMPLES = 3, REACH = 3, MOST_CUTS = 4096, MOST_POINTS = 8192 };

typedef struct bucket {
    uint32_t* shapes;
    uint32_t count;
} bucket;

typedef struct entry {
    double cost;
    uint32_t node;
} entry;

struct cost_oracle {
    double side, radius;
    const cost_shape* shapes;
    bucket buckets[BUCKETS][BUCKETS];
    int32_t cells;
    float* rates; // SAMPLES to a cell's side
    double* costs;
    uint32_t* parents;
    entry* heap;
    size_t heap_count, heap_capacity;
    cost_point origin; // of `costs`
    cost_point way[MOST_POINTS];
};

static void* checked(void* block) {
    if (!block) abort();
    return block;
}

static cost_point between(cost_point a, cost_point b, double t) {
    return (cost_point){a.x + (b.x - a.x) * t, a.z + (b.z - a.z) * t};
}

static double span(cost_point a, cost_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static double cross(cost_point a, cost_point b, cost_point c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

static double gap_to(cost_point point, cost_point a, cost_point b) {
    double dot = (point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z);
    double square = (b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z);
    return span(point, between(a, b, dot <= 0 ? 0 : fmin(dot / square, 1)));
}

static bool holds(const cost_shape* shape, cost_point point) {
    bool is_inside = false;
    for (uint32_t i = 0, last = shape->count - 1; i < shape->count; last = i++) {
        cost_point a = shape->corners[last], b = shape->corners[i];
        if ((a.z > point.z) != (b.z > point.z) &&
            point.x < a.x + (point.z - a.z) * (b.x - a.x) / (b.z - a.z))
            is_inside = !is_inside;
    }
    return is_inside;
}

static double depth_in(const cost_shape* shape, cost_point point) {
    double least = INFINITY;
    for (uint32_t i = 0, last = shape->count - 1; i < shape->count; last = i++)
        least = fmin(least, gap_to(point, shape->corners[last], shape->corners[i]));
    return holds(shape, point) ? least : -least;
}

static uint32_t bucket_along(const cost_oracle* oracle, double at) {
    return (uint32_t)fmin(fmax(at / oracle->side * BUCKETS, 0), BUCKETS - 1);
}

// With walls and closed shapes grown by `margin`.
static double rate_at(const cost_oracle* oracle, cost_point at, double margin) {
    if (fmin(fmin(at.x, at.z), oracle->side - fmax(at.x, at.z)) < oracle->radius + margin)
        return INFINITY;
    const bucket* near = &oracle->buckets[bucket_along(oracle, at.x)][bucket_along(oracle, at.z)];
    double rate = 1;
    for (uint32_t i = 0; i < near->count; i++) {
        const cost_shape* shape = &oracle->shapes[near->shapes[i]];
        if (shape->rate == 0 && depth_in(shape, at) > -oracle->radius - margin) return INFINITY;
        if (shape->rate == INFINITY ? depth_in(shape, at) > -margin
                                    : shape->rate > 0 && holds(shape, at))
            rate = shape->rate;
    }
    return rate;
}

// Lists where a step crosses a shape's sides. False if it is too near a corner of a wall.
static bool cut_by(const cost_oracle* oracle, const cost_shape* shape, cost_point from,
                   cost_point to, double* cuts, uint32_t* count) {
    for (uint32_t i = 0, last = shape->count - 1; i < shape->count; last = i++) {
        cost_point a = shape->corners[last], b = shape->corners[i];
        if (shape->rate == 0 && gap_to(b, from, to) < oracle->radius - TOLERANCE) return false;
        double before = cross(a, b, from), after = cross(a, b, to);
        if (before * after < 0 && cross(from, to, a) * cross(from, to, b) <= 0 &&
            *count < MOST_CUTS)
            cuts[(*count)++] = before / (before - after);
    }
    return true;
}

static int compare_doubles(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static double price_step(const cost_oracle* oracle, cost_point from, cost_point to, double margin) {
    double cuts[MOST_CUTS], cost = 0;
    uint32_t count = 2;
    cuts[0] = 0, cuts[1] = 1;
    for (uint32_t x = bucket_along(oracle, fmin(from.x, to.x));
         x <= bucket_along(oracle, fmax(from.x, to.x)); x++)
        for (uint32_t z = bucket_along(oracle, fmin(from.z, to.z));
             z <= bucket_along(oracle, fmax(from.z, to.z)); z++)
            for (uint32_t i = 0; i < oracle->buckets[x][z].count; i++)
                if (!cut_by(oracle, &oracle->shapes[oracle->buckets[x][z].shapes[i]], from, to,
                            cuts, &count))
                    return INFINITY;
    qsort(cuts, count, sizeof *cuts, compare_doubles);
    for (uint32_t i = 1; i < count; i++)
        if (cuts[i] > cuts[i - 1])
            cost += (cuts[i] - cuts[i - 1]) *
                    rate_at(oracle, between(from, to, (cuts[i] + cuts[i - 1]) / 2), margin);
    return rate_at(oracle, to, margin) == INFINITY || cost == INFINITY ? INFINITY
                                                                       : cost * span(from, to);
}

static double price(const cost_oracle* oracle, cost_point from, cost_point to, double margin) {
    uint32_t steps = 1 + (uint32_t)(span(from, to) / oracle->side * BUCKETS);
    double cost = 0;
    for (uint32_t i = 0; i < steps && cost < INFINITY; i++)
        cost += price_step(oracle, between(from, to, (double)i / steps),
                           between(from, to, (i + 1.0) / steps), margin);
    return cost;
}

double cost_oracle_price(const cost_oracle* oracle, cost_point from, cost_point to) {
    return price(oracle, from, to, -TOLERANCE);
}

static void file_shape(cost_oracle* oracle, uint32_t index, double margin) {
    const cost_shape* shape = &oracle->shapes[index];
    cost_point low = shape->corners[0], high = low;
    for (const cost_point* at = shape->corners; at < shape->corners + shape->count; at++) {
        low = (cost_point){fmin(low.x, at->x), fmin(low.z, at->z)};
        high = (cost_point){fmax(high.x, at->x), fmax(high.z, at->z)};
    }
    for (uint32_t x = bucket_along(oracle, low.x - margin);
         x <= bucket_along(oracle, high.x + margin); x++)
        for (uint32_t z = bucket_along(oracle, low.z - margin);
             z <= bucket_along(oracle, high.z + margin); z++) {
            bucket* list = &oracle->buckets[x][z];
            list->shapes = checked(realloc(list->shapes, (list->count + 1) * sizeof *list->shapes));
            list->shapes[list->count++] = index;
        }
}

cost_oracle* cost_oracle_new(double side, const cost_shape* shapes, uint32_t count, double radius,
                             uint32_t cells) {
    cost_oracle* oracle = checked(calloc(1, sizeof *oracle));
    size_t samples = (size_t)SAMPLES * cells, nodes = (size_t)cells * cells;
    double pitch = side / (double)samples;
    oracle->side = side, oracle->radius = radius, oracle->shapes = shapes;
    oracle->cells = (int32_t)cells;
    oracle->origin.x = NAN;
    oracle->rates = checked(calloc(samples * samples, sizeof *oracle->rates));
    oracle->costs = checked(calloc(nodes, sizeof *oracle->costs));
    oracle->parents = checked(calloc(nodes, sizeof *oracle->parents));
    for (uint32_t i = 0; i < count; i++) file_shape(oracle, i, radius + 2 * pitch);
    for (size_t x = 0; x < samples; x++)
        for (size_t z = 0; z < samples; z++)
            oracle->rates[x * samples + z] = (float)rate_at(
                oracle, (cost_point){((double)x + 0.5) * pitch, ((double)z + 0.5) * pitch}, pitch);
    return oracle;
}

void cost_oracle_free(cost_oracle* oracle) {
    for (uint32_t i = 0; i < BUCKETS * BUCKETS; i++)
        free(oracle->buckets[i / BUCKETS][i % BUCKETS].shapes);
    free(oracle->rates);
    free(oracle->costs);
    free(oracle->parents);
    free(oracle->heap);
    free(oracle);
}

static cost_point centre_of(const cost_oracle* oracle, uint32_t node) {
    uint32_t cells = (uint32_t)oracle->cells, x = node / cells, z = node % cells;
    return (cost_point){(x + 0.5) * oracle->side / cells, (z + 0.5) * oracle->side / cells};
}

static void reach(cost_oracle* oracle, uint32_t node, uint32_t parent, double cost) {
    if (cost >= oracle->costs[node]) return;
    oracle->costs[node] = cost;
    oracle->parents[node] = parent;
    if (oracle->heap_count == oracle->heap_capacity) {
        oracle->heap_capacity = 2 * oracle->heap_capacity + 64;
        oracle->heap = checked(realloc(oracle->heap, oracle->heap_capacity * sizeof *oracle->heap));
    }
    size_t at = oracle->heap_count++;
    for (; at > 0 && oracle->heap[(at - 1) / 2].cost > cost; at = (at - 1) / 2)
        oracle->heap[at] = oracle->heap[(at - 1) / 2];
    oracle->heap[at] = (entry){cost, node};
}

static entry take_least(cost_oracle* oracle) {
    entry* heap = oracle->heap;
    entry least = heap[0], last = heap[--oracle->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < oracle->heap_count; at = child, child = 2 * child + 1) {
        child += child + 1 < oracle->heap_count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= last.cost) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return least;
}

static void relax(cost_oracle* oracle, entry from, int32_t dx, int32_t dz) {
    int32_t cells = oracle->cells, x = (int32_t)from.node / cells, z = (int32_t)from.node % cells;
    if (x + dx < 0 || z + dz < 0 || x + dx >= cells || z + dz >= cells) return;
    uint32_t next = (uint32_t)((x + dx) * cells + z + dz);
    if (oracle->costs[next] <= from.cost) return;
    int32_t steps = SAMPLES * (abs(dx) > abs(dz) ? abs(dx) : abs(dz));
    double sum = 0;
    for (int32_t i = 0; i < steps; i++) {
        int32_t u = SAMPLES * (2 * steps * x + steps + dx * (2 * i + 1)) / (2 * steps),
                v = SAMPLES * (2 * steps * z + steps + dz * (2 * i + 1)) / (2 * steps);
        sum += oracle->rates[u * SAMPLES * cells + v];
    }
    reach(oracle, next, from.node,
          from.cost + sum / steps * sqrt(dx * dx + dz * dz) * oracle->side / cells);
}

// The `index`th of the 25 nodes round a point.
static uint32_t node_near(const cost_oracle* oracle, cost_point point, int32_t index) {
    int32_t dx = index / 5 - 2, dz = index % 5 - 2;
    double most = oracle->cells - 1, scale = oracle->cells / oracle->side;
    return (uint32_t)fmin(fmax(point.x * scale + dx, 0), most) * (uint32_t)oracle->cells +
           (uint32_t)fmin(fmax(point.z * scale + dz, 0), most);
}

static void flood(cost_oracle* oracle, cost_point from) {
    oracle->origin = from;
    for (int32_t i = 0; i < oracle->cells * oracle->cells; i++) oracle->costs[i] = INFINITY;
    for (int32_t i = 0; i < 25; i++) {
        uint32_t node = node_near(oracle, from, i);
        reach(oracle, node, UINT32_MAX, price(oracle, from, centre_of(oracle, node), 0));
    }
    while (oracle->heap_count > 0) {
        entry least = take_least(oracle);
        for (int32_t dx = -REACH; dx <= REACH && least.cost == oracle->costs[least.node]; dx++)
            for (int32_t dz = -REACH; dz <= REACH; dz++)
                if (abs(dx) == 1 || abs(dz) == 1 || abs(dx * dz) == 6) relax(oracle, least, dx, dz);
    }
}

static double cost_by(const cost_oracle* oracle, const cost_point* at, cost_point middle) {
    return price(oracle, at[-1], middle, 0) + price(oracle, middle, at[1], 0);
}

// Drops each point that gains nothing, and moves the rest by `stride` while that does.
static uint32_t descend(cost_oracle* oracle, uint32_t count, double stride) {
    cost_point* way = oracle->way;
    for (uint32_t i = 1; i + 1 < count; i++) {
        double best = cost_by(oracle, way + i, way[i]);
        if (best < INFINITY && price(oracle, way[i - 1], way[i + 1], 0) <= best) {
            memmove(way + i, way + i + 1, (--count - i) * sizeof *way);
            continue;
        }
        for (uint32_t turn = 0; turn < 8; turn++) {
            double angle = (turn * 3 + stride * 977) * 0.7853981634;
            cost_point moved = {way[i].x + stride * cos(angle), way[i].z + stride * sin(angle)};
            double cost = cost_by(oracle, way + i, moved);
            if (cost < best) best = cost, way[i] = moved;
        }
    }
    return count;
}

double cost_oracle_best(cost_oracle* oracle, cost_point from, cost_point to) {
    if (from.x != oracle->origin.x || from.z != oracle->origin.z) flood(oracle, from);
    uint32_t last = UINT32_MAX, count = 1;
    double best = INFINITY;
    for (int32_t i = 0; i < 25; i++) {
        uint32_t node = node_near(oracle, to, i);
        double cost = oracle->costs[node] + price(oracle, centre_of(oracle, node), to, 0);
        if (cost < best) best = cost, last = node;
    }
    if (best == INFINITY) return best;
    oracle->way[0] = to;
    for (; last != UINT32_MAX && count + 1 < MOST_POINTS; last = oracle->parents[last])
        oracle->way[count++] = centre_of(oracle, last);
    oracle->way[count++] = from;
    for (int32_t round = 0; round < 20; round++)
        count = descend(oracle, count, oracle->side / oracle->cells * pow(0.75, round));
    best = 0;
    for (uint32_t i = 1; i < count; i++)
        best += price(oracle, oracle->way[i - 1], oracle->way[i], 0);
    return best;
}
