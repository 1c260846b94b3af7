// Finds the triangles that overlap from above, through a tree of boxes over their Morton order.
#include "bake/layers/environment.h"

enum { FAN_BITS = 3, MAX_LEVELS = 10, TRIANGLES_PER_TASK = 256, INDEX_BITS = 24 };
_Static_assert(WENDI_MAX_FLOOR_TRIANGLES <= 1 << INDEX_BITS, "a sort key holds a triangle");

typedef struct box {
    wendi_spot low, high;
} box;

typedef struct outline {
    wendi_spot corners[3];
    uint32_t triangle;
    uint32_t piece_end; // in the sorted order, where each connected piece is one run
} outline;

typedef struct finder {
    wendi_pool* pool;
    outline* outlines;
    uint32_t count;
    box* boxes[MAX_LEVELS]; // level 0 has one for each outline
    uint32_t level_count;
    double tolerance_squared;
    wendi_overlaps* found; // by task
} finder;

static box join_boxes(box a, box b) {
    return (box){
        {a.low.x < b.low.x ? a.low.x : b.low.x, a.low.y < b.low.y ? a.low.y : b.low.y},
        {a.high.x > b.high.x ? a.high.x : b.high.x, a.high.y > b.high.y ? a.high.y : b.high.y}};
}

static bool boxes_overlap(const box* a, const box* b) {
    return ((a->low.x - b->high.x) & (b->low.x - a->high.x) & (a->low.y - b->high.y) &
            (b->low.y - a->high.y)) < 0;
}

static box box_of(const wendi_surface* surface, uint32_t triangle) {
    box bounds = {{INT32_MAX, INT32_MAX}, {0, 0}};
    for (uint32_t k = 0; k < 3; k++) {
        wendi_spot spot = wendi_surface_spot(surface, triangle, k);
        bounds = join_boxes(bounds, (box){spot, spot});
    }
    return bounds;
}

// Puts a zero after each of the top 20 bits of a sum of two coordinates.
static uint64_t spread(int32_t sum) {
    uint64_t bits = wendi_min_u32((uint32_t)sum >> 5, 0xFFFFF);
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFULL;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFULL;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FULL;
    bits = (bits | bits << 2) & 0x3333333333333333ULL;
    return (bits | bits << 1) & 0x5555555555555555ULL;
}

static uint32_t triangle_in(uint64_t key) {
    return (uint32_t)key & ((1U << INDEX_BITS) - 1);
}

// By connected piece, then by place.
static bool sort_outlines(finder* find, const wendi_surface* surface,
                          const wendi_layer_graph* graph) {
    uint32_t count = find->count;
    uint64_t* keys = WENDI_NEW(find->pool, uint64_t, count);
    uint32_t* pieces = WENDI_NEW(find->pool, uint32_t, count);
    if (!keys || !pieces || !wendi_number_pieces(find->pool, graph, pieces)) return false;
    for (uint32_t i = 0; i < count; i++) {
        box bounds = box_of(surface, i);
        uint64_t x = spread(bounds.low.x + bounds.high.x), y = spread(bounds.low.y + bounds.high.y);
        keys[i] = (x | y << 1) << INDEX_BITS | i;
    }
    if (!wendi_sort(find->pool, keys, count, INDEX_BITS)) return false;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (uint64_t)pieces[triangle_in(keys[i])] << INDEX_BITS | triangle_in(keys[i]);
    if (!wendi_sort(find->pool, keys, count, INDEX_BITS)) return false;
    for (uint32_t i = count, end = count; i--;) {
        if (keys[i] >> INDEX_BITS != keys[end - 1] >> INDEX_BITS) end = i + 1;
        outline* shape = &find->outlines[i];
        *shape = (outline){.triangle = triangle_in(keys[i]), .piece_end = end};
        for (uint32_t k = 0; k < 3; k++)
            shape->corners[k] = wendi_surface_spot(surface, shape->triangle, k);
    }
    WENDI_RELEASE(find->pool, keys, pieces);
    return true;
}

static bool build_tree(finder* find, const wendi_surface* surface) {
    for (uint32_t count = find->count, below = 0; below != 1; count = (count + 7) >> FAN_BITS) {
        uint32_t level = find->level_count++;
        box* boxes = find->boxes[level] = WENDI_NEW(find->pool, box, count);
        if (!boxes) return false;
        for (uint32_t i = 0; !level && i < count; i++)
            boxes[i] = box_of(surface, find->outlines[i].triangle);
        for (uint32_t i = 0; i < below; i++) {
            box child = find->boxes[level - 1][i];
            boxes[i >> FAN_BITS] = i & 7 ? join_boxes(boxes[i >> FAN_BITS], child) : child;
        }
        below = count;
    }
    return true;
}

// Whether `other` reaches no further than the tolerance past some side of `shape`.
static bool a_side_separates(const finder* find, const outline* shape, const outline* other) {
    for (uint32_t side = 0; side < 3; side++) {
        wendi_spot from = shape->corners[side], to = shape->corners[wendi_next_corner(side)];
        int64_t deepest = 0;
        for (uint32_t k = 0; k < 3; k++) {
            int64_t depth = wendi_turn(from, to, other->corners[k]);
            deepest = depth > deepest ? depth : deepest;
        }
        double x = to.x - from.x, y = to.y - from.y, depth = (double)deepest;
        if (depth * depth <= find->tolerance_squared * (x * x + y * y)) return true;
    }
    return false;
}

// Keeps a long slanted triangle from visiting all that lies in its box.
static bool reaches_box(const outline* shape, const box* bounds) {
    for (uint32_t side = 0; side < 3; side++) {
        wendi_spot from = shape->corners[side], to = shape->corners[wendi_next_corner(side)];
        wendi_spot deepest = {to.y > from.y ? bounds->low.x : bounds->high.x,
                              to.x > from.x ? bounds->high.y : bounds->low.y};
        if (wendi_turn(from, to, deepest) <= 0) return false;
    }
    return true;
}

static void test_pair(const finder* find, const outline* a, const outline* b,
                      wendi_overlaps* found) {
    if (a_side_separates(find, a, b) || a_side_separates(find, b, a)) return;
    // The pool remembers a failure.
    (void)WENDI_PUSH(find->pool, *found, (wendi_overlap){{a->triangle, b->triangle}});
}

// Walks the tree from just after `first` to the end of its piece.
static void find_later_overlaps(const finder* find, uint32_t first, wendi_overlaps* found) {
    const outline* shape = &find->outlines[first];
    box bounds = find->boxes[0][first];
    uint32_t level = 0;
    for (uint32_t at = first + 1; at < shape->piece_end;) {
        const box* node = &find->boxes[level][at >> level * FAN_BITS];
        if (boxes_overlap(&bounds, node)) {
            if (!level) {
                test_pair(find, shape, &find->outlines[at], found);
            } else if (reaches_box(shape, node)) {
                level--;
                continue;
            }
        }
        at += 1U << level * FAN_BITS;
        level = wendi_lowest_bit(at) / FAN_BITS;
    }
}

static void run_task(uint32_t task, uint32_t worker, void* user) {
    (void)worker;
    const finder* find = user;
    uint32_t end = wendi_min_u32((task + 1) * TRIANGLES_PER_TASK, find->count);
    wendi_overlaps found = {0};
    for (uint32_t i = task * TRIANGLES_PER_TASK; i < end; i++) find_later_overlaps(find, i, &found);
    find->found[task] = found;
}

wend_status wendi_mark_overlaps(const wendi_bake* bake, const wendi_surface* surface,
                                wendi_layer_graph* graph) {
    wendi_pool* pool = bake->pool;
    uint32_t count = graph->vertex_count, tasks = (count - 1) / TRIANGLES_PER_TASK + 1;
    double tolerance = WENDI_OVERLAP_TOLERANCE / surface->lattice.unit;
    finder find = {.pool = pool,
                   .outlines = WENDI_NEW(pool, outline, count),
                   .count = count,
                   .tolerance_squared = tolerance * tolerance,
                   .found = WENDI_NEW(pool, wendi_overlaps, tasks)};
    if (!find.outlines || !find.found || !sort_outlines(&find, surface, graph) ||
        !build_tree(&find, surface))
        return wendi_out_of_memory(bake);
    WENDI_TRY(wendi_run(bake, "overlaps", run_task, &find, tasks));
    wendi_release(pool, find.outlines);
    for (uint32_t level = 0; level < find.level_count; level++)
        wendi_release(pool, find.boxes[level]);
    if (!wendi_set_marks(pool, graph, find.found, tasks)) return wendi_out_of_memory(bake);
    for (uint32_t task = 0; task < tasks; task++) wendi_release(pool, find.found[task].items);
    wendi_release(pool, find.found);
    return WEND_OK;
}
