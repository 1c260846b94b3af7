// From a channel to a line that keeps the walker's radius. Each leg, the part between two links, is
// pulled taut for a point, then its corners become disks, then a line is laid round those. Where
// the channel's own corners do not prove it clear, it is checked against the walls themselves,
// which finds any corner that the channel hid.
#ifndef WENDI_WALK_FUNNEL_FUNNEL_H
#define WENDI_WALK_FUNNEL_FUNNEL_H

#include "runtime/walk/funnel/cone.h"
#include "runtime/walk/query/query.h"
#include "runtime/work/budget.h"

// A channel's step is the side that it leaves a triangle by, or this plus a link's index.
#define WENDI_CHANNEL_LINK (1U << 31)
// A leap is a step for each of its corners, and all but the last are this plus the vertex.
#define WENDI_CHANNEL_LEAP (1U << 30)

WENDI_INLINE bool wendi_is_leaping(uint32_t step) {
    return step / WENDI_CHANNEL_LEAP == 1;
}

typedef struct wendi_disk {
    float x, y;
    float radius;         // positive on the walker's left, negative on its right, 0 at a leg's end
    uint32_t step;        // of the channel
    uint32_t first_point; // of the line's points round it
    uint8_t fineness;     // raised where those points stand out too far
    bool is_roomy : 1;    // its fan holds the walker all the way round it
    bool is_open : 1;     // from its fan to the next disk's, no corner is too near the tangent
    // Its fan is the steps whose sides end at it: so many before `step`, and so many in all. It has
    // none if the channel hid it.
    uint8_t fan_before, fan_count;
} wendi_disk;

typedef struct wendi_line_point {
    float x, y;
    uint32_t triangle; // of the navmesh; round a disk, WENDI_NONE until it is needed
    uint32_t link;     // the index of the link to the next point, or WENDI_NONE
} wendi_line_point;

typedef enum wendi_funnel_phase {
    WENDI_PULLING,
    WENDI_WIDENING,
    WENDI_OFFSETTING
} wendi_funnel_phase;

typedef struct wendi_funnel {
    uint32_t* channel;
    // By step: the end of its side that the step before lacks. On the right, x has a minus sign.
    // A leg's first step has its left end, and the place before that its right.
    float *xs, *ys;
    wendi_disk* disks;
    wendi_line_point* line;
    uint32_t channel_count, channel_capacity;
    uint32_t disk_count, disk_capacity;
    uint32_t line_count, line_capacity;
    wendi_xy end; // of the last leg

    // The leg in hand.
    wendi_funnel_phase phase;
    uint32_t first_step, end_step;
    uint32_t first_point; // of the line
    uint32_t last_triangle;
    double widest_radius; // with the clearance and the skin
    wendi_xy ends[2];
    uint32_t cursor; // a step while pulling, then a disk
    uint32_t repairs_left;
} wendi_funnel;

// Past the channel's end, corners are read four at a time.
enum { WENDI_SPARE_CORNERS = 3 };

// Notes the corner of a step that leaves its triangle by `exit`, having come in by side `entry`.
WENDI_INLINE void wendi_note_corner(float* x, float* y, const wendi_floor_vertex* vertices,
                                    const wendi_navmesh_triangle* triangle, uint32_t entry,
                                    uint32_t exit) {
    // By entry and exit: the corner, and its sign.
    static const uint8_t corners[3] = {2, 0, 1};
    static const float signs[5] = {1, -1, 1, 1, -1};
    wendi_spot spot = vertices[triangle->corners[corners[entry]]].spot;
    *x = (float)spot.x * signs[2 + exit - entry];
    *y = (float)spot.y;
}

// Notes all the corners of a channel that is only sides.
void wendi_note_corners(wendi_funnel* funnel, const wendi_navmesh* mesh);

// Goes on from the line's last point, which is `from`. The channel, its corners and `end` must be
// set.
void wendi_funnel_begin(wendi_funnel* funnel, const wendi_walk_query* query, wendi_xy from,
                        uint32_t triangle);

// WEND_PENDING until the line is whole, or WEND_OUT_OF_NODES, or WEND_NOT_FOUND if no clear line
// is found.
wend_status wendi_funnel_advance(wendi_funnel* funnel, const wendi_walk_query* query,
                                 wendi_work* work);

static inline wendi_xy wendi_line_at(const wendi_line_point* point) {
    return (wendi_xy){point->x, point->y};
}

// A probe from a point of a line, whose floats may have rounded it out of its triangle, or a
// little nearer a wall than it was when it was found to fit.
static inline wendi_probe wendi_probe_along(const wendi_walk_query* query,
                                            const wendi_line_point* from, wendi_xy to) {
    return (wendi_probe){.mesh = query->mesh,
                         .from = wendi_settle_in(query->mesh, from->triangle, wendi_line_at(from)),
                         .to = to,
                         .radius = wendi_least_clearance(query->radius - 1.5),
                         .triangle = from->triangle};
}

#endif
