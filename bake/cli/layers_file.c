// The walkable surface as OBJ, straight from the lattice and with every digit, so that a reader
// gets the very same surface. A world's tiles are cut to their cells, and each has its own layers.
#include "bake/cli/common/files.h"
#include "bake/cli/writers.h"
#include "runtime/format/level.h"
#include "runtime/world/cell_share.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct layers_file {
    FILE* stream;
    uint32_t vertex_count;
    uint32_t group; // WENDI_NONE before the first
    wendi_layer_counts* counts;
} layers_file;

static wendi_exact place_of(const wendi_ground* ground, uint32_t vertex) {
    return wendi_off_lattice(&ground->record->lattice, ground->up_axis,
                             wendi_floor_point(&ground->floor, vertex));
}

static uint32_t write_vertex(layers_file* file, wendi_exact place) {
    fprintf(file->stream, "v %.17g %.17g %.17g\n", place.at[0], place.at[1], place.at[2]);
    return file->vertex_count++;
}

static int compare_keys(const void* a, const void* b) {
    uint64_t first = *(const uint64_t*)a, second = *(const uint64_t*)b;
    return (first > second) - (first < second);
}

// `numbers` has the file's number of each of the floor's vertices that the share holds.
static void write_triangle(layers_file* file, const wendi_ground* ground,
                           const wendi_cell_share* share, const uint32_t* numbers, uint32_t index) {
    wendi_floor_triangle triangle = wendi_floor_triangle_at(&ground->floor, index);
    wendi_clipped part = {.count = 3};
    for (uint32_t k = 0; k < 3; k++) part.points[k] = place_of(ground, triangle.corners[k]);
    wendi_clip_to_share(share, &part);
    if (part.count < 3) return;
    if (triangle.layer != file->group)
        fprintf(file->stream, "g layer%" PRIu32 "\n", file->counts->layers++);
    file->group = triangle.layer;
    uint32_t face[3];
    for (uint32_t i = 0; i < part.count; i++) {
        uint32_t number = WENDI_NONE;
        for (uint32_t k = 0; k < 3; k++)
            if (wendi_exact_distance(part.points[i], place_of(ground, triangle.corners[k])) == 0)
                number = numbers[triangle.corners[k]];
        face[wendi_min_u32(i, 2)] =
            number == WENDI_NONE ? write_vertex(file, part.points[i]) : number;
        if (i < 2) continue;
        wendi_write_obj_face(file->stream, face);
        face[1] = face[2];
        file->counts->triangles++;
    }
}

static wend_status write_floor(layers_file* file, const wendi_ground* ground,
                               wendi_cell_share share, wend_error* error) {
    const wendi_floor* floor = &ground->floor;
    uint64_t* order = calloc(floor->triangle_count + 1, sizeof *order);
    uint32_t* numbers = calloc(floor->vertex_count + 1, sizeof *numbers);
    bool has_memory = order && numbers;
    if (has_memory) {
        for (uint32_t i = 0; i < floor->triangle_count; i++) {
            order[i] = (uint64_t)wendi_floor_layer(floor, i) << 32 | i;
            for (uint32_t k = 0; k < 3; k++) numbers[wendi_floor_corner(floor, i, k)] = 1;
        }
        for (uint32_t i = 0; i < floor->vertex_count; i++)
            numbers[i] = numbers[i] && wendi_share_holds(&share, place_of(ground, i))
                             ? write_vertex(file, place_of(ground, i))
                             : WENDI_NONE;
        qsort(order, floor->triangle_count, sizeof *order, compare_keys);
        file->group = WENDI_NONE;
        for (uint32_t i = 0; i < floor->triangle_count; i++)
            write_triangle(file, ground, &share, numbers, (uint32_t)order[i]);
    }
    free(order);
    free(numbers);
    return has_memory ? WEND_OK
                      : WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory to sort the triangles");
}

wend_status wendi_write_layers(const wend_level* level, FILE* stream, wendi_layer_counts* counts,
                               wend_error* error) {
    *counts = (wendi_layer_counts){0};
    layers_file file = {.stream = stream, .counts = counts};
    const wendi_tiling one_cell = {.counts = {1, 1, 1}};
    const wendi_tiling* tiling = level->world ? level->world->baked_tilings : &one_cell;
    for (uint32_t cell = 0; cell < wendi_cell_count(tiling); cell++) {
        const wend_level* tile = level->world ? wendi_tile_of(level->world, cell).level : level;
        if (tile && tile->ground.record)
            WENDI_TRY(write_floor(&file, &tile->ground,
                                  wendi_share_of(tiling, wendi_numbered_cell(tiling, cell), 0),
                                  error));
    }
    return WEND_OK;
}
