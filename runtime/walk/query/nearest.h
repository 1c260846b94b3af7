// Finds the place nearest a point, in a straight line, where a walker fits.
#ifndef WENDI_WALK_QUERY_NEAREST_H
#define WENDI_WALK_QUERY_NEAREST_H

#include "runtime/walk/locate/ring_scan.h"
#include "runtime/walk/query/free_point.h"
#include "runtime/walk/query/query.h"
#include "runtime/work/budget.h"

// How often a floor triangle may be halved, where too many things are in the way for one look.
enum { WENDI_MOST_HALVINGS = 40 };

// What is known of where the place can be, along the ground.
typedef struct wendi_nearest_bounds {
    wendi_spot low, high;
    double least_square; // from the target
} wendi_nearest_bounds;

typedef struct wendi_nearest_search {
    // If these are set, the place must be one that `walker` may get to, and `accepts` is asked
    // about the cell that it is in.
    const wendi_stand* walker;
    bool (*accepts)(void* user, const wendi_stand* stand);
    void* user;

    double least_distance; // along the ground
    wendi_exact target;
    double distance; // falls to that of `best`
    bool has_found;
    wendi_stand best;
    wendi_ring_scan scan;
    uint32_t floor_triangle; // in hand, or WENDI_NONE
    uint64_t halves;         // after a leading one, a bit for each halving: which half is in hand
    uint64_t halvings_left;  // for that triangle
    wendi_free_space space;
} wendi_nearest_search;

// `bounds` may be NULL.
void wendi_nearest_begin(wendi_nearest_search* search, const wendi_walk_query* query,
                         wendi_exact target, double reach, const wendi_nearest_bounds* bounds);

// False once it has ended.
bool wendi_nearest_step(wendi_nearest_search* search, const wendi_walk_query* query,
                        wendi_work* work);

// The public call, within one tile.
wend_status wendi_walk_nearest_free(const wend_level* level, wend_vec3 point, float max_distance,
                                    const wend_walk_options* options, wend_floor_point* floor);

#endif
