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
    uint32_t piece_end; // in the sorted order, where each label of each band is one run
    bool is_lowest;     // of its triangle's, which has one in each of its bands and in the next
} outline;

typedef struct finder {
    wendi_pool* pool;
    outline* outlines;
    uint32_t count;
    box* boxes[MAX_LEVELS]; // level 0 has one for each outline
    uint32_t level_count;
    double tolerance_squared;
    wendi_overlaps* found; // by task
    uint32_t task_count;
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

// The first and the last band of each triangle, or NULL if memory ran out.
static wendi_height_range* find_bands(wendi_pool* pool, const wendi_layer_graph* graph,
                                      uint32_t band_count) {
    wendi_height_range* bands = WENDI_NEW(pool, wendi_height_range, graph->vertex_count);
    wendi_height_range all = graph->heights[0];
    for (uint32_t i = 0; i < graph->vertex_count; i++)
        all = wendi_join_ranges(all, graph->heights[i]);
    int32_t last = (int32_t)band_count - 1, depth = (all.high - all.low) / (last + 1) + 1;
    for (uint32_t i = 0; bands && i < graph->vertex_count; i++)
        bands[i] = (wendi_height_range){
            (graph->heights[i].low - all.low) / depth,
            wendi_clamp_i32((graph->heights[i].high - all.low) / depth + 1, 0, last)};
    return bands;
}

// By band, then by label, then by place. With no `bands` there is one.
static bool sort_outlines(finder* find, const wendi_surface* surface, const uint32_t* labels,
                          const wendi_height_range* bands) {
    uint32_t count = surface->triangles.count;
    uint64_t* places = WENDI_NEW(find->pool, uint64_t, count);
    if (!places) return false;
    for (uint32_t i = 0; i < count; i++) {
        box bounds = box_of(surface, i);
        uint64_t x = spread(bounds.low.x + bounds.high.x), y = spread(bounds.low.y + bounds.high.y);
        places[i] = (x | y << 1) << INDEX_BITS | i;
    }
    if (!wendi_sort(find->pool, places, count, INDEX_BITS)) return false;
    WENDI_ARRAY(uint64_t) list = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t triangle = triangle_in(places[i]);
        wendi_height_range own = bands ? bands[triangle] : (wendi_height_range){0, 0};
        for (int32_t band = own.low; band <= own.high; band++)
            if (!WENDI_PUSH(find->pool, list,
                            ((uint64_t)band << INDEX_BITS | labels[triangle]) << INDEX_BITS |
                                triangle))
                return false;
    }
    const uint64_t* keys = list.items;
    find->count = list.count;
    find->outlines = WENDI_NEW(find->pool, outline, list.count);
    if (!find->outlines || !wendi_sort(find->pool, list.items, list.count, INDEX_BITS))
        return false;
    for (uint32_t i = list.count, end = list.count; i--;) {
        if (keys[i] >> INDEX_BITS != keys[end - 1] >> INDEX_BITS) end = i + 1;
        outline* shape = &find->outlines[i];
        *shape = (outline){.triangle = triangle_in(keys[i]), .piece_end = end};
        shape->is_lowest =
            !bands || (int32_t)(keys[i] >> 2 * INDEX_BITS) == bands[shape->triangle].low;
        for (uint32_t k = 0; k < 3; k++)
            shape->corners[k] = wendi_surface_spot(surface, shape->triangle, k);
    }
    WENDI_RELEASE(find->pool, keys, places);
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
    // A pair counts in the lowest band that holds both.
    if (!(a->is_lowest || b->is_lowest) || a_side_separates(find, a, b) ||
        a_side_separates(find, b, a))
        return;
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

static wend_status find_overlaps(const wendi_bake* bake, const wendi_surface* surface,
                                 const uint32_t* labels, const wendi_height_range* bands,
                                 finder* find) {
    double tolerance = WENDI_OVERLAP_TOLERANCE / surface->lattice.unit;
    *find = (finder){.pool = bake->pool, .tolerance_squared = tolerance * tolerance};
    if (!sort_outlines(find, surface, labels, bands)) return wendi_out_of_memory(bake);
    find->task_count = (find->count - 1) / TRIANGLES_PER_TASK + 1;
    find->found = WENDI_NEW(bake->pool, wendi_overlaps, find->task_count);
    if (!find->found || !build_tree(find, surface)) return wendi_out_of_memory(bake);
    WENDI_TRY(wendi_run(bake, "overlaps", run_task, find, find->task_count));
    wendi_release(bake->pool, find->outlines);
    for (uint32_t level = 0; level < find->level_count; level++)
        wendi_release(bake->pool, find->boxes[level]);
    return WEND_OK;
}

static void release_found(const finder* find) {
    for (uint32_t task = 0; task < find->task_count; task++)
        wendi_release(find->pool, find->found[task].items);
    wendi_release(find->pool, find->found);
}

wend_status wendi_mark_overlaps(const wendi_bake* bake, const wendi_surface* surface,
                                uint32_t band_count, wendi_layer_graph* graph) {
    uint32_t* pieces = WENDI_NEW(bake->pool, uint32_t, graph->vertex_count);
    wendi_height_range* bands = find_bands(bake->pool, graph, wendi_min_u32(band_count, 1 << 16));
    if (!pieces || !bands || !wendi_number_pieces(bake->pool, graph, pieces))
        return wendi_out_of_memory(bake);
    finder find;
    WENDI_TRY(find_overlaps(bake, surface, pieces, bands, &find));
    WENDI_RELEASE(bake->pool, pieces, bands);
    if (!wendi_set_marks(bake->pool, graph, find.found, find.task_count))
        return wendi_out_of_memory(bake);
    release_found(&find);
    return WEND_OK;
}

wend_status wendi_labels_overlap(const wendi_bake* bake, const wendi_surface* surface,
                                 const uint32_t* labels, bool* do_overlap) {
    finder find;
    WENDI_TRY(find_overlaps(bake, surface, labels, NULL, &find));
    *do_overlap = false;
    for (uint32_t task = 0; task < find.task_count; task++)
        *do_overlap |= find.found[task].count > 0;
    release_found(&find);
    return WEND_OK;
}
