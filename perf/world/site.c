#include "perf/world/site.h"

#include <math.h>
#include <stdlib.h>

#include "perf/standalone/host.h"

// In metres: how far a chunk's triangles may lie outside it, and the side of a bin.
enum { OVERHANG = 48, BIN = 2, BINS = (WENDI_CHUNK_SIDE + 2 * OVERHANG) / BIN };
enum { KEPT_CHUNKS = 256, MOST_NEAR = 4096 };

typedef struct binned_chunk {
    uint32_t number;
    uint64_t used_at;
    double corner[2]; // of its bins, in x and z
    test_triangle* triangles;
    uint32_t count;
    uint32_t starts[BINS * BINS + 1];
    uint32_t* entries;
} binned_chunk;

struct site {
    wendi_landscape land;
    wendi_model structures[WENDI_STRUCTURE_COUNT];
    uint32_t side; // in chunks
    binned_chunk** by_number;
    binned_chunk kept[KEPT_CHUNKS];
    uint64_t clock;
    test_triangle near[MOST_NEAR];
};

typedef struct span {
    int32_t first, last;
} span;

static span span_of(double low, double high, double side, int32_t count) {
    return (span){(int32_t)fmax(floor(low / side), 0),
                  (int32_t)fmin(floor(high / side), count - 1)};
}

site* site_new(wendi_landscape land) {
    site* self = allocate(sizeof *self);
    self->land = land;
    self->side = ((uint32_t)land.size + WENDI_CHUNK_SIDE - 1) / WENDI_CHUNK_SIDE;
    self->by_number = allocate((size_t)self->side * self->side * sizeof(binned_chunk*));
    for (uint32_t i = 0; i < WENDI_STRUCTURE_COUNT; i++)
        if (wendi_structure_generate(&land, i, &self->structures[i], NULL) != WEND_OK)
            fail("a structure", "cannot be generated");
    return self;
}

static void drop_chunk(site* self, binned_chunk* chunk) {
    if (chunk->triangles) self->by_number[chunk->number] = NULL;
    free(chunk->triangles);
    free(chunk->entries);
}

void site_free(site* self) {
    for (uint32_t i = 0; i < KEPT_CHUNKS; i++) drop_chunk(self, &self->kept[i]);
    for (uint32_t i = 0; i < WENDI_STRUCTURE_COUNT; i++) wendi_model_free(&self->structures[i]);
    free(self->by_number);
    free(self);
}

static void place_model(binned_chunk* chunk, const wendi_model* model, wendi_placed_structure at) {
    for (size_t i = 0; i < 3 * (size_t)model->triangle_count; i++) {
        wend_vec3 vertex = model->vertices[model->indices[i]];
        chunk->triangles[chunk->count + i / 3].corners[i % 3] =
            (test_point){{at.position.x + at.cosine * vertex.x + at.sine * vertex.z,
                          (double)at.position.y + vertex.y,
                          at.position.z + at.cosine * vertex.z - at.sine * vertex.x}};
    }
    chunk->count += model->triangle_count;
}

static span bins_of(const binned_chunk* chunk, uint32_t triangle, size_t axis) {
    double low = INFINITY, high = -INFINITY;
    for (size_t k = 0; k < 3; k++) {
        double at = chunk->triangles[triangle].corners[k].at[2 * axis] - chunk->corner[axis];
        low = fmin(low, at);
        high = fmax(high, at);
    }
    if (low < 0 || high > BIN * BINS) fail("a triangle", "lies too far outside its chunk");
    return span_of(low, high, BIN, BINS);
}

// Counts first, and then fills each bin from its end.
static void bin_triangles(binned_chunk* chunk) {
    for (uint32_t i = 0; i < chunk->count; i++) {
        span columns = bins_of(chunk, i, 0), rows = bins_of(chunk, i, 1);
        for (int32_t row = rows.first; row <= rows.last; row++)
            for (int32_t column = columns.first; column <= columns.last; column++) {
                uint32_t* start = &chunk->starts[row * BINS + column];
                if (chunk->entries)
                    chunk->entries[--*start] = i;
                else
                    ++*start;
            }
    }
}

static void make_chunk(const site* self, uint32_t number, binned_chunk* chunk) {
    int32_t x = (int32_t)(number % self->side) * WENDI_CHUNK_SIDE;
    int32_t z = (int32_t)(number / self->side) * WENDI_CHUNK_SIDE;
    wendi_terrain_chunk made;
    if (wendi_chunk_generate(&self->land, x, z, &made, NULL) != WEND_OK)
        fail("a chunk", "cannot be generated");
    size_t count = made.model.triangle_count;
    for (uint32_t i = 0; i < made.structure_count; i++)
        count += self->structures[made.structures[i].structure].triangle_count;
    *chunk = (binned_chunk){.number = number,
                            .corner = {x - OVERHANG, z - OVERHANG},
                            .triangles = allocate(count * sizeof *chunk->triangles)};
    place_model(chunk, &made.model,
                (wendi_placed_structure){.position = {(float)x, 0, (float)z}, .cosine = 1});
    wendi_model_free(&made.model);
    for (uint32_t i = 0; i < made.structure_count; i++)
        place_model(chunk, &self->structures[made.structures[i].structure], made.structures[i]);
    bin_triangles(chunk);
    for (uint32_t i = 0; i < BINS * BINS; i++) chunk->starts[i + 1] += chunk->starts[i];
    chunk->entries = allocate(chunk->starts[(size_t)BINS * BINS] * sizeof *chunk->entries);
    bin_triangles(chunk);
}

static const binned_chunk* chunk_at(site* self, uint32_t number) {
    binned_chunk* chunk = self->by_number[number];
    if (!chunk) {
        chunk = self->kept;
        for (binned_chunk* other = self->kept; other < self->kept + KEPT_CHUNKS; other++)
            if (other->used_at < chunk->used_at) chunk = other;
        drop_chunk(self, chunk);
        make_chunk(self, number, chunk);
        self->by_number[number] = chunk;
    }
    chunk->used_at = ++self->clock;
    return chunk;
}

static size_t gather(site* self, const binned_chunk* chunk, test_point point, double reach,
                     size_t count) {
    double x = point.at[0] - chunk->corner[0], z = point.at[2] - chunk->corner[1];
    span columns = span_of(x - reach, x + reach, BIN, BINS);
    span rows = span_of(z - reach, z + reach, BIN, BINS);
    for (int32_t row = rows.first; row <= rows.last && columns.first <= columns.last; row++)
        for (uint32_t i = chunk->starts[row * BINS + columns.first];
             i < chunk->starts[row * BINS + columns.last + 1]; i++) {
            if (count == MOST_NEAR) fail("a step", "is near too many triangles");
            self->near[count++] = chunk->triangles[chunk->entries[i]];
        }
    return count;
}

size_t site_triangles_near(site* self, test_point point, double reach,
                           const test_triangle** triangles) {
    double x = point.at[0], z = point.at[2], far = reach + OVERHANG;
    span columns = span_of(x - far, x + far, WENDI_CHUNK_SIDE, (int32_t)self->side);
    span rows = span_of(z - far, z + far, WENDI_CHUNK_SIDE, (int32_t)self->side);
    size_t count = 0;
    for (int32_t row = rows.first; row <= rows.last; row++)
        for (int32_t column = columns.first; column <= columns.last; column++)
            count = gather(self, chunk_at(self, (uint32_t)row * self->side + (uint32_t)column),
                           point, reach, count);
    *triangles = self->near;
    return count;
}
