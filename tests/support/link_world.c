#include "tests/support/link_world.h"

#include "platform/random.h"

#include <math.h>
#include <stdlib.h>

#define STOREY_HEIGHT 4.0F
#define LADDER_REACH 12.0F

enum { REGION_ROWS = 10 };

const char* const link_floor_names[LINK_FLOORS] = {"field", "town", "building", "islands"};
const char* const link_kind_names[LINK_KINDS] = {"teleporters", "ladders", "mixed"};

static void* allocate(size_t count, size_t bytes) {
    void* block = calloc(count + 1, bytes);
    if (!block) abort();
    return block;
}

static double gap(wend_vec3 a, wend_vec3 b) {
    double x = (double)a.x - b.x, y = (double)a.y - b.y, z = (double)a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

static float height_of(uint32_t storey) {
    return STOREY_HEIGHT * (float)storey;
}

static double walk_cost(const link_world* world, wend_vec3 from, wend_vec3 to) {
    return world->rates[(uint32_t)(from.y / STOREY_HEIGHT + 0.5F)] * gap(from, to);
}

// In tiles.
static void add_box(link_world* world, uint32_t storey, uint32_t x, uint32_t z, uint32_t width,
                    uint32_t depth) {
    float tile = world->side / (float)world->tiles;
    world->boxes[world->box_count++] =
        (link_box){{tile * (float)x, tile * (float)z},
                   {tile * (float)(x + width), tile * (float)(z + depth)},
                   storey};
}

static uint32_t below(link_world* world, uint32_t count) {
    return wendi_random_below(&world->seed, count);
}

static void add_houses(link_world* world) {
    for (uint32_t i = 0; i < 100; i++) {
        uint32_t width = 2 + below(world, 4), depth = 2 + below(world, 4);
        uint32_t x = 1 + below(world, 6 - width), z = 1 + below(world, 6 - depth);
        add_box(world, 0, i % 10 * 6 + x, i / 10 * 6 + z, width, depth);
    }
}

// Each wall between two rooms has a door at one end, or none.
static void add_rooms(link_world* world, uint32_t storey) {
    for (uint32_t i = 0; i < 2 * 4 * 5; i++) {
        uint32_t across = (i / 2 % 4 + 1) * 8, along = i / 8 * 8, door = below(world, 5) > 0;
        if (i % 2)
            add_box(world, storey, across, along, 1, 8 - door);
        else
            add_box(world, storey, along, across, 8 - door, 1);
    }
}

static bool is_clear(const link_world* world, wend_vec3 at, float margin) {
    if (fminf(at.x, at.z) < margin || fmaxf(at.x, at.z) > world->side - margin) return false;
    for (const link_box* box = world->boxes; box < world->boxes + world->box_count; box++)
        if (height_of(box->storey) == at.y && at.x > box->low[0] - margin &&
            at.x < box->high[0] + margin && at.z > box->low[1] - margin &&
            at.z < box->high[1] + margin)
            return false;
    return true;
}

static wend_vec3 place_near(link_world* world, wend_vec3 centre, float reach) {
    wend_vec3 at;
    do {
        at.x = centre.x + reach * (2 * wendi_random_unit(&world->seed) - 1);
        at.z = centre.z + reach * (2 * wendi_random_unit(&world->seed) - 1);
        at.y = height_of(below(world, world->storeys));
    } while (fabsf(at.y - centre.y) > reach / 2 || !is_clear(world, at, 0.1F));
    return at;
}

wend_vec3 link_world_place(link_world* world) {
    return place_near(world, (wend_vec3){world->side / 2, 0, world->side / 2}, world->side / 2);
}

static void add_link(link_world* world, bool is_teleporter) {
    wend_vec3 from = link_world_place(world);
    wend_vec3 to = is_teleporter ? link_world_place(world) : place_near(world, from, LADDER_REACH);
    wend_link_def* link = &world->links[world->link_count++];
    *link = (wend_link_def){.struct_size = sizeof *link,
                            .id = world->link_count,
                            .from = {from.x, from.y, from.z},
                            .to = {to.x, to.y, to.z}};
    link->cost = is_teleporter ? 1 + 2 * wendi_random_unit(&world->seed) : 0;
    link->area = below(world, LINK_AREAS);
    link->is_one_way = below(world, 3) == 0;
    world->nodes[world->node_count++] = from;
    world->nodes[world->node_count++] = to;
}

link_world* link_world_new(link_floor floor, link_kind kind, uint32_t link_count, uint64_t seed) {
    static const link_world sizes[LINK_FLOORS] = {{.side = 200, .storeys = 1, .tiles = 1},
                                                  {.side = 244, .storeys = 1, .tiles = 61},
                                                  {.side = 80, .storeys = 5, .tiles = 40},
                                                  {.side = 200, .storeys = 1, .tiles = 50}};
    link_world* world = allocate(1, sizeof *world);
    *world = sizes[floor];
    world->seed = seed;
    for (uint32_t i = 0; i < world->storeys; i++) world->rates[i] = 1;
    if (floor == LINK_TOWN) add_houses(world);
    for (uint32_t i = 0; floor == LINK_BUILDING && i < world->storeys; i++) add_rooms(world, i);
    for (uint32_t i = 5; floor == LINK_ISLANDS && i < world->tiles; i += 5) {
        add_box(world, 0, i, 0, 1, world->tiles);
        add_box(world, 0, 0, i, world->tiles, 1);
    }
    world->links = allocate(link_count, sizeof *world->links);
    world->nodes = allocate(2 * link_count + 4 * world->box_count, sizeof *world->nodes);
    for (uint32_t i = 0; i < link_count; i++)
        add_link(world, kind == LINK_TELEPORTERS || (kind == LINK_MIXED && i % 50 == 0));
    for (uint32_t i = 0; i < 4 * world->box_count; i++) {
        const link_box* box = &world->boxes[i / 4];
        wend_vec3 corner = {i & 1 ? box->high[0] + 0.004F : box->low[0] - 0.004F,
                            height_of(box->storey),
                            i & 2 ? box->high[1] + 0.004F : box->low[1] - 0.004F};
        if (is_clear(world, corner, 0.002F)) world->nodes[world->node_count++] = corner;
    }
    world->sights = allocate(world->node_count, world->node_count);
    world->costs = allocate(world->node_count, sizeof *world->costs);
    return world;
}

void link_world_free(link_world* world) {
    free(world->links);
    free(world->nodes);
    free(world->sights);
    free(world->costs);
    free(world);
}

void link_world_price(link_world* world, bool is_first_dear) {
    world->is_priced = true;
    for (uint32_t i = 0; i < world->storeys; i++)
        world->rates[i] = (i + is_first_dear) % 2 ? 2 : 0.6F;
}

static wend_status add_region(const link_world* world, uint32_t number, wend_baker* baker) {
    uint32_t column = number % REGION_ROWS, row = number / REGION_ROWS % REGION_ROWS,
             storey = number / REGION_ROWS / REGION_ROWS;
    double side = (world->side + 2.0) / REGION_ROWS, x = column * side - 1, z = row * side - 1;
    wend_region_def region = {
        .struct_size = sizeof region,
        .point_count = 4,
        .points = (const double[]){x, z, x + side, z, x + side, z + side, x, z + side},
        .min_height = height_of(storey) - 1,
        .max_height = height_of(storey) + 1,
        .cost = world->rates[storey],
        .area = LINK_AREAS + (column + row) % 2};
    return wend_baker_add_region(baker, &region, NULL);
}

wend_status link_world_build(const link_world* world, uint32_t link_count, wend_baker* baker) {
    wend_ground_def ground = {.struct_size = sizeof ground, .flags = WEND_GROUND_AS_GIVEN};
    wend_status status = wend_baker_set_ground(baker, &ground, NULL);
    uint32_t tiles = world->tiles;
    float tile = world->side / (float)tiles;
    for (uint32_t i = 0; i < world->storeys * tiles * tiles && status == WEND_OK; i++) {
        uint32_t column = i % tiles, row = i / tiles % tiles;
        float x = tile * (float)column, y = height_of(i / tiles / tiles), z = tile * (float)row;
        if (!is_clear(world, (wend_vec3){x + tile / 2, y, z + tile / 2}, 0)) continue;
        const wend_vec3 corners[] = {{x, y, z}, {x, y, z + tile},        {x + tile, y, z + tile},
                                     {x, y, z}, {x + tile, y, z + tile}, {x + tile, y, z}};
        wend_mesh_def mesh = {.struct_size = sizeof mesh,
                              .vertices = corners,
                              .vertex_count = 6,
                              .triangle_count = 2};
        status = wend_baker_add_mesh(baker, &mesh, NULL);
    }
    for (uint32_t i = 0; i < link_count && status == WEND_OK; i++)
        status = wend_baker_add_link(baker, &world->links[i], NULL);
    uint32_t regions = world->is_priced ? world->storeys * REGION_ROWS * REGION_ROWS : 0;
    for (uint32_t i = 0; i < regions && status == WEND_OK; i++)
        status = add_region(world, i, baker);
    return status;
}

bool link_world_sees(const link_world* world, wend_vec3 from, wend_vec3 to) {
    if (fabsf(from.y - to.y) > 0.1F) return false;
    double x = (double)to.x - from.x, z = (double)to.z - from.z;
    for (const link_box* box = world->boxes; box < world->boxes + world->box_count; box++) {
        // Twice the way from the box's centre to the line's, and the box's size and a hair.
        double dx = (double)from.x + to.x - box->low[0] - box->high[0],
               dz = (double)from.z + to.z - box->low[1] - box->high[1];
        double width = box->high[0] - box->low[0] + 1e-3, depth = box->high[1] - box->low[1] + 1e-3;
        if (fabs(dx) < width + fabs(x) && fabs(dz) < depth + fabs(z) &&
            fabsf(height_of(box->storey) - from.y) < 0.1F &&
            fabs(dx * z - dz * x) <= width * fabs(z) + depth * fabs(x))
            return false;
    }
    return true;
}

// From one of a link's ends to the other.
static double link_cost(const link_world* world, uint32_t end, const double* prices) {
    const wend_link_def* link = &world->links[end / 2];
    if (end % 2 && link->is_one_way) return INFINITY;
    return prices[link->area] *
           (link->cost > 0 ? link->cost : gap(world->nodes[end], world->nodes[end ^ 1]));
}

static void walk_from(link_world* world, uint32_t from, const bool* is_closed) {
    const wend_vec3* nodes = world->nodes;
    for (uint32_t to = 0; to < world->node_count; to++) {
        uint8_t* sight = &world->sights[(size_t)from * world->node_count + to];
        if (is_closed[to] || *sight == 1) continue;
        double cost = world->costs[from] + walk_cost(world, nodes[from], nodes[to]);
        if (cost >= world->costs[to]) continue;
        if (*sight == 0) *sight = link_world_sees(world, nodes[from], nodes[to]) ? 2 : 1;
        if (*sight == 2) world->costs[to] = cost;
    }
}

void link_world_solve(link_world* world, wend_vec3 start, const double prices[LINK_AREAS]) {
    double* costs = world->costs;
    bool* is_closed = allocate(world->node_count, sizeof *is_closed);
    world->start = start;
    for (uint32_t i = 0; i < world->node_count; i++)
        costs[i] = link_world_sees(world, start, world->nodes[i])
                       ? walk_cost(world, start, world->nodes[i])
                       : INFINITY;
    for (;;) {
        uint32_t best = 0;
        double least = INFINITY;
        for (uint32_t i = 0; i < world->node_count; i++)
            if (costs[i] < least && !is_closed[i]) least = costs[best = i];
        if (least == INFINITY) break;
        is_closed[best] = true;
        walk_from(world, best, is_closed);
        if (best < 2 * world->link_count)
            costs[best ^ 1] = fmin(costs[best ^ 1], least + link_cost(world, best, prices));
    }
    free(is_closed);
}

double link_world_optimum(const link_world* world, wend_vec3 goal) {
    double best = link_world_sees(world, world->start, goal) ? walk_cost(world, world->start, goal)
                                                             : INFINITY;
    for (uint32_t i = 0; i < world->node_count; i++) {
        double cost = world->costs[i] + walk_cost(world, world->nodes[i], goal);
        if (cost < best && link_world_sees(world, world->nodes[i], goal)) best = cost;
    }
    return best;
}

double link_world_path_cost(const link_world* world, const wend_path* path,
                            const double prices[LINK_AREAS]) {
    double cost = 0;
    for (uint32_t i = 1; i < path->point_count; i++) {
        wend_vec3 from = path->points[i - 1], to = path->points[i];
        uint32_t id = path->details[i - 1].link;
        if (id == 0) {
            cost += link_world_sees(world, from, to) ? walk_cost(world, from, to) : NAN;
            continue;
        }
        if (id > world->link_count) return NAN;
        uint32_t end = 2 * (id - 1) + (gap(from, world->nodes[2 * id - 2]) > 0.01);
        if (gap(from, world->nodes[end]) + gap(to, world->nodes[end ^ 1]) > 0.02) return NAN;
        cost += link_cost(world, end, prices);
    }
    return cost;
}
