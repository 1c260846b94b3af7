// The cheapest way over a flat square with walls and priced polygons, found with none of Wend's
// code: Dijkstra's algorithm on a grid, and then a descent on the way's exact cost.
#ifndef WEND_TESTS_SUPPORT_COST_ORACLE_H
#define WEND_TESTS_SUPPORT_COST_ORACLE_H

#include <stdbool.h>
#include <stdint.h>

enum { COST_SHAPE_CORNERS = 12 };

typedef struct cost_point {
    double x, z;
} cost_point;

typedef struct cost_shape {
    cost_point corners[COST_SHAPE_CORNERS];
    uint32_t count;
    double rate; // INFINITY if it is closed, and 0 for a wall
} cost_shape;

typedef struct cost_oracle cost_oracle;

// The last shape at a point prices it. The grid has `cells` to a side.
cost_oracle* cost_oracle_new(double side, const cost_shape* shapes, uint32_t count, double radius,
                             uint32_t cells);
void cost_oracle_free(cost_oracle* oracle);

// Exact. INFINITY if it enters a closed shape or comes within the radius of a wall, by over 0.002.
double cost_oracle_price(const cost_oracle* oracle, cost_point from, cost_point to);

// The cost of a way that exists, and is all but the cheapest. INFINITY if the grid has none.
double cost_oracle_best(cost_oracle* oracle, cost_point from, cost_point to);

#endif
