// Flat storeys with boxes for walls and many random links, and the cheapest ways through them by
// Dijkstra's algorithm over a visibility graph. That shares no code with Wend. Y is up.
#ifndef WEND_TESTS_LINK_WORLD_H
#define WEND_TESTS_LINK_WORLD_H

#include <stdbool.h>
#include <wend/bake.h>

// Only links join the storeys of the building, or the islands.
typedef enum link_floor {
    LINK_FIELD,
    LINK_TOWN,
    LINK_BUILDING,
    LINK_ISLANDS,
    LINK_FLOORS
} link_floor;

// A teleporter goes anywhere for a few metres. A ladder is short, and costs its length.
typedef enum link_kind { LINK_TELEPORTERS, LINK_LADDERS, LINK_MIXED, LINK_KINDS } link_kind;

extern const char* const link_floor_names[LINK_FLOORS];
extern const char* const link_kind_names[LINK_KINDS];

enum { LINK_AREAS = 4, LINK_MOST_STOREYS = 5, LINK_MOST_BOXES = 512 };

// The oracle's walker is a point, which gets wherever one of this radius does.
#define LINK_WALKER_RADIUS 0.005F

typedef struct link_box {
    float low[2], high[2]; // x and z
    uint32_t storey;
} link_box;

typedef struct link_world {
    float side;
    uint32_t storeys, tiles; // along a side; boxes cover whole ones
    link_box boxes[LINK_MOST_BOXES];
    uint32_t box_count;
    float rates[LINK_MOST_STOREYS]; // of walking, by storey; 1 unless it is priced
    bool is_priced;
    wend_link_def* links; // each has its index plus one as its id; a third are one-way
    uint32_t link_count, node_count;
    wend_vec3* nodes; // the links' ends, then the boxes' corners
    uint8_t* sights;  // by pair of nodes: 0 until it is known
    double* costs;    // by node, from `start`
    wend_vec3 start;
    uint64_t seed;
} link_world;

link_world* link_world_new(link_floor floor, link_kind kind, uint32_t link_count, uint64_t seed);
void link_world_free(link_world* world);

// Makes the storeys cheap and dear in turn. Each is then tiled with regions of one cost.
void link_world_price(link_world* world, bool is_first_dear);

// Gives the baker the floors, and the first `link_count` links.
wend_status link_world_build(const link_world* world, uint32_t link_count, wend_baker* baker);

// A random point of the floor.
wend_vec3 link_world_place(link_world* world);

bool link_world_sees(const link_world* world, wend_vec3 from, wend_vec3 to);

// `prices` multiply the links' costs by area, and INFINITY closes one.
void link_world_solve(link_world* world, wend_vec3 start, const double prices[LINK_AREAS]);

// From the start that was last solved, or INFINITY.
double link_world_optimum(const link_world* world, wend_vec3 goal);

// NAN if the path crosses a wall, or takes a link that is not there.
double link_world_path_cost(const link_world* world, const wend_path* path,
                            const double prices[LINK_AREAS]);

#endif
