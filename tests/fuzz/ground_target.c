// The ground bake on triangles, and queries on what it makes. Corners lie on a coarse grid, or just
// off it, so that they often coincide, line up or nearly do.
#include "tests/fuzz/baking.h"
#include "tests/fuzz/queries.h"

enum { WALK, SURFACE, SEAMED_SURFACE, FOOTPRINT, MODES };
enum { MOST_CORNERS = 120, GRID = 16 };

typedef struct settings {
    uint8_t mode, graph, graph_size, scale, offset, cell, layers, queries;
} settings;

// In a footprint, a height of 1 begins a new ring.
typedef struct corner {
    uint8_t x, y, height, nudge;
} corner;

typedef struct scene {
    settings settings;
    corner corners[MOST_CORNERS];
} scene;

static const double scales[] = {1, 1, 1, 1, 0.3, 0.01, 37, 4096};
static const double offsets[] = {0, 0, 0, -8, 1000.1, -3e9};

static size_t read_scene(const uint8_t* bytes, size_t size, scene* out) {
    *out = (scene){0};
    if (size > sizeof *out) size = sizeof *out;
    memcpy(out, bytes, size);
    return size < sizeof(settings) ? 0 : (size - sizeof(settings)) / sizeof(corner);
}

// With z up.
static void place(corner at, double point[3]) {
    static const double steps[] = {0x1p-14, 0.0009, 0.02, 0.37};
    point[0] = at.x % GRID, point[1] = at.y % GRID, point[2] = at.height % 32 * 0.25;
    for (size_t axis = 0; axis < 3; axis++)
        point[axis] += (((at.nudge >> 2 * axis & 3) ^ 2) - 2) * steps[at.nudge >> 6];
}

static wend_status add_footprint(const scene* given, size_t count, double scale, double offset,
                                 wend_baker* baker, wend_error* error) {
    double points[2 * MOST_CORNERS], point[3];
    uint32_t sizes[MOST_CORNERS] = {0}, ring = 0;
    for (size_t i = 0; i < count; i++) {
        place(given->corners[i], point);
        points[2 * i] = point[0] * scale + offset;
        points[2 * i + 1] = point[1] * scale;
        ring += given->corners[i].height % 4 == 1 && sizes[ring] >= 3 && count - i >= 3;
        sizes[ring]++;
    }
    wend_footprint_def def = {sizeof def, ring + 1, sizes, points, offset};
    return wend_baker_set_footprint(baker, &def, error);
}

static wend_status add_triangles(const scene* given, size_t count, double scale, double offset,
                                 wend_baker* baker, wend_error* error) {
    float vertices[3 * MOST_CORNERS];
    double point[3], transform[12] = {scale, 0, 0, offset, 0, scale, 0, 0, 0, 0, scale, offset};
    for (size_t i = 0; i < count; i++) {
        place(given->corners[i], point);
        for (size_t axis = 0; axis < 3; axis++) vertices[3 * i + axis] = (float)point[axis];
    }
    wend_mesh_def def = {.struct_size = sizeof def,
                         .vertices = vertices,
                         .vertex_count = count,
                         .triangle_count = count / 3,
                         .transform = transform};
    return wend_baker_add_mesh(baker, &def, error);
}

static bool run(const uint8_t* bytes, size_t size) {
    static const uint32_t flags[MODES] = {0, WEND_GROUND_AS_GIVEN,
                                          WEND_GROUND_AS_GIVEN | WEND_GROUND_KEEP_SEAMS, 0};
    scene given;
    size_t count = read_scene(bytes, size, &given);
    settings set = given.settings;
    double scale = scales[set.scale % COUNT_OF(scales)];
    double offset = offsets[set.offset % COUNT_OF(offsets)];
    wend_ground_def ground = {.struct_size = sizeof ground,
                              .flags = flags[set.mode % MODES] |
                                       (set.layers & 2 ? WEND_GROUND_WEIGH_LENGTH : 0),
                              .agent_height = (float)(1.8 * scale),
                              .step_height = (float)(0.4 * scale),
                              .cell_size = (float)((0.4 + set.cell % 4 * 0.2) * scale),
                              .layer_method = set.layers & 1,
                              .layer_effort = 0.01F};
    wend_graph_def graph = {.struct_size = sizeof graph,
                            .method = set.graph % 16,
                            .size = (float)((1 + set.graph_size % 8 * 0.5) * scale)};
    if (graph.method == WEND_WALK_VISIBILITY) graph.size = 0;
    wend_baker* baker = fuzz_baker(2);
    wend_error error = {0};
    wend_status status = wend_baker_set_ground(baker, &ground, &error);
    if (status == WEND_OK && graph.method >= WEND_WALK_VISIBILITY && graph.method <= WEND_WALK_GRID)
        status = wend_baker_add_graph(baker, &graph, &error);
    if (status == WEND_OK)
        status = (set.mode % MODES == FOOTPRINT ? add_footprint : add_triangles)(
            &given, count, scale, offset, baker, &error);
    return fuzz_query_baked(fuzz_finish_bake(baker, status, &error), set.queries);
}

static void make_seeds(fuzz_seed_fn* take) {
    static const corner triangles[] = {
        {0, 0, 0, 0},   {6, 0, 0, 0},  {6, 6, 0, 0},   {0, 0, 0, 0}, {6, 6, 0, 0},
        {0, 6, 0, 0},   {6, 0, 0, 0},  {14, 3, 12, 0}, {6, 3, 0, 0}, {14, 3, 12, 0},
        {14, 8, 12, 0}, {2, 4, 12, 0}, {14, 3, 12, 0}, {6, 0, 0, 0}, {14, 0, 12, 0},
        {2, 1, 0, 0},   {2, 3, 0, 0},  {2, 2, 9, 0}};
    static const corner rings[] = {{0, 0, 0, 0}, {12, 0, 0, 0}, {12, 9, 0, 0}, {5, 12, 0, 0},
                                   {0, 9, 0, 0}, {3, 3, 1, 0},  {6, 3, 0, 0},  {4, 6, 0, 0},
                                   {5, 2, 1, 0}, {14, 5, 0, 0}, {8, 7, 0, 0}};
    for (uint8_t i = 0; i < (uint8_t)(2 * MODES); i++) {
        scene seed = {
            .settings = {
                .mode = i % MODES, .graph = i, .graph_size = 4, .layers = i, .queries = i}};
        size_t bytes = seed.settings.mode == FOOTPRINT ? sizeof rings : sizeof triangles;
        memcpy(seed.corners, seed.settings.mode == FOOTPRINT ? rings : triangles, bytes);
        take((const uint8_t*)&seed, sizeof(settings) + bytes);
    }
}

static corner near(corner at, uint64_t* random) {
    at.x = (uint8_t)(at.x + fuzz_below(random, 9) - 4);
    at.y = (uint8_t)(at.y + fuzz_below(random, 9) - 4);
    if (fuzz_below(random, 2)) at.height = (uint8_t)(at.height + fuzz_below(random, 9) - 4);
    return at;
}

static size_t mutate(uint8_t* bytes, size_t size, size_t room, uint64_t* random) {
    scene given;
    size_t count = read_scene(bytes, size, &given);
    if (count < 3) return size;
    corner* corners = given.corners;
    size_t index = fuzz_below(random, count);
    corner old = corners[index], moved = near(old, random);
    uint32_t way = fuzz_below(random, 10);
    if (way < 3 && count + 3 <= MOST_CORNERS) { // A triangle on a side that is there.
        corners[count++] = old;
        corners[count++] = way ? corners[index % 3 ? index - 1 : index + 2] : near(old, random);
        corners[count++] = way == 1 ? corners[fuzz_below(random, index + 1)] : moved;
    } else if (way < 5) {
        for (size_t i = 0; i < count; i++)
            if (memcmp(&corners[i], &old, sizeof old) == 0) corners[i] = moved;
    } else if (way == 5) {
        corners[index] = corners[fuzz_below(random, count)];
    } else if (way < 8) {
        corners[index].nudge = (uint8_t)fuzz_below(random, 256);
    } else if (way == 8) {
        count -= 3;
        memmove(&corners[index / 3 * 3], &corners[count], 3 * sizeof old);
    } else {
        ((uint8_t*)&given)[fuzz_below(random, sizeof(settings))] = (uint8_t)fuzz_below(random, 256);
    }
    size_t new_size = sizeof(settings) + count * sizeof(corner);
    if (new_size > room) return size;
    memcpy(bytes, &given, new_size);
    return new_size;
}

const fuzz_target fuzz_ground = {"ground", run, make_seeds, mutate, 20};
