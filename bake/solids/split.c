// Binned, after Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies".
#include "bake/solids/split.h"

// From this depth on runs are halved, which takes at most 14 more layers.
enum { BINS = 16, DEEPEST_CHOICE = WENDI_MAX_BVH_DEPTH - 16 };

typedef struct bin {
    wendi_f4 low, high;
    uint32_t weight; // a triangle has 1, and whatever fills a leaf alone has that many more
} bin;

static bin empty_bin(void) {
    return (bin){wendi_f4_set(INFINITY, INFINITY, INFINITY, 0),
                 wendi_f4_set(-INFINITY, -INFINITY, -INFINITY, 0), 0};
}

WENDI_INLINE bin joined(bin a, bin b) {
    return (bin){wendi_f4_min(a.low, b.low), wendi_f4_max(a.high, b.high), a.weight + b.weight};
}

WENDI_INLINE bin bin_of(const wendi_bvh_item* item) {
    return (bin){wendi_f4_load(item->low), wendi_f4_load(item->high),
                 item->kind == WENDI_CHILD_TRIANGLES ? 1 : WENDI_LEAF_TRIANGLES};
}

// As a flier of half a voxel meets it.
WENDI_INLINE float area(wendi_f4 low, wendi_f4 high) {
    wendi_f4 sides = wendi_f4_add(wendi_f4_sub(high, low), wendi_f4_set(1, 1, 1, 0));
    return wendi_f4_dot(sides, wendi_f4_yzx(sides));
}

WENDI_INLINE float cost(bin side) {
    uint32_t leaves = (side.weight + WENDI_LEAF_TRIANGLES - 1) / WENDI_LEAF_TRIANGLES;
    return side.weight ? area(side.low, side.high) * (float)leaves : INFINITY;
}

static wendi_bvh_part part_of(const wendi_bvh_item* items, uint32_t first, uint32_t count) {
    bin all = empty_bin();
    for (uint32_t i = first; i < first + count; i++) all = joined(all, bin_of(&items[i]));
    return (wendi_bvh_part){all.low, all.high, first, count, all.weight <= WENDI_LEAF_TRIANGLES};
}

// From twice an item's centre to its bin along each axis.
typedef struct binning {
    wendi_f4 least, scale;
    uint32_t count;
} binning;

WENDI_INLINE wendi_f4 twice_centre(const wendi_bvh_item* item) {
    return wendi_f4_add(wendi_f4_load(item->low), wendi_f4_load(item->high));
}

WENDI_INLINE void find_bins(const binning* grid, const wendi_bvh_item* item, int32_t bins[4]) {
    wendi_i4_store(bins, wendi_f4_truncate(wendi_f4_mul(
                             wendi_f4_sub(twice_centre(item), grid->least), grid->scale)));
}

static binning binning_of(const wendi_bvh_item* items, uint32_t count) {
    wendi_f4 least = twice_centre(items), most = least;
    for (uint32_t i = 1; i < count; i++) {
        least = wendi_f4_min(least, twice_centre(&items[i]));
        most = wendi_f4_max(most, twice_centre(&items[i]));
    }
    uint32_t bins = wendi_min_u32(BINS, count + 2);
    wendi_f4 span = wendi_f4_max(wendi_f4_sub(most, least), wendi_f4_splat(1e-6F));
    return (binning){least, wendi_f4_div(wendi_f4_splat((float)bins - 0.01F), span), bins};
}

// Returns how many items go first.
static uint32_t split_by_area(wendi_bvh_item* items, uint32_t count) {
    binning grid = binning_of(items, count);
    bin bins[3][BINS];
    for (uint32_t axis = 0; axis < 3; axis++)
        for (uint32_t i = 0; i < grid.count; i++) bins[axis][i] = empty_bin();
    int32_t at[4];
    for (uint32_t i = 0; i < count; i++) {
        find_bins(&grid, &items[i], at);
        for (uint32_t axis = 0; axis < 3; axis++)
            bins[axis][at[axis]] = joined(bins[axis][at[axis]], bin_of(&items[i]));
    }
    float least = INFINITY;
    uint32_t best_axis = 0, best_bin = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float above[BINS];
        bin side = empty_bin();
        for (uint32_t i = grid.count; i-- > 1;) above[i] = cost(side = joined(side, bins[axis][i]));
        side = empty_bin();
        for (uint32_t i = 1; i < grid.count; i++) {
            float sum = cost(side = joined(side, bins[axis][i - 1])) + above[i];
            if (sum >= least) continue;
            least = sum;
            best_axis = axis;
            best_bin = i;
        }
    }
    if (best_bin == 0) return count / 2; // They have one centre.
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        find_bins(&grid, &items[i], at);
        if ((uint32_t)at[best_axis] >= best_bin) continue;
        wendi_bvh_item moved = items[i];
        items[i] = items[below];
        items[below++] = moved;
    }
    return below;
}

// Which part to split next, or `count` if all are leaves.
static uint32_t choose_part(const wendi_bvh_part* parts, uint32_t count, bool halves) {
    uint32_t chosen = count;
    float most = 0;
    for (uint32_t i = 0; i < count; i++) {
        float size = halves ? (float)parts[i].count : area(parts[i].low, parts[i].high);
        if (parts[i].is_leaf || size <= most) continue;
        most = size;
        chosen = i;
    }
    return chosen;
}

uint32_t wendi_split_items(wendi_bvh_item* items, uint32_t first, uint32_t count, uint32_t depth,
                           wendi_bvh_part parts[4]) {
    if (count == 0) return 0;
    bool halves = depth >= DEEPEST_CHOICE;
    uint32_t made = 1;
    parts[0] = part_of(items, first, count);
    for (uint32_t next; made < 4 && (next = choose_part(parts, made, halves)) < made; made++) {
        wendi_bvh_part whole = parts[next];
        uint32_t below = halves ? whole.count / 2 : split_by_area(items + whole.first, whole.count);
        parts[next] = part_of(items, whole.first, below);
        parts[made] = part_of(items, whole.first + below, whole.count - below);
    }
    for (uint32_t i = 1; i < made; i++) {
        wendi_bvh_part moved = parts[i];
        uint32_t at = i;
        for (; at > 0 && area(parts[at - 1].low, parts[at - 1].high) > area(moved.low, moved.high);
             at--)
            parts[at] = parts[at - 1];
        parts[at] = moved;
    }
    return made;
}
