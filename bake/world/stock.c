#include "bake/world/stock.h"

#include <stdlib.h>

typedef struct demand {
    const wendi_tiling* tiling;
    const wendi_parts* parts;
    const uint32_t* cells;
    uint32_t count;
    wendi_cell_range range; // round them all
} demand;

static bool is_needed(const demand* wanted, uint32_t index, wendi_cell_range* range) {
    if (index + 1 == wanted->parts->count) return true;
    const wendi_part* part = &wanted->parts->items[index];
    if (part->triangle_count == 0 || !wendi_cells_taking(wanted->tiling, part->bounds, range))
        return false;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (range->first.at[axis] > wanted->range.last.at[axis] ||
            range->last.at[axis] < wanted->range.first.at[axis])
            return false;
    for (uint32_t i = 0; i < wanted->count; i++)
        if (wendi_range_has_cell(*range, wendi_numbered_cell(wanted->tiling, wanted->cells[i])))
            return true;
    return false;
}

static void drop_unneeded(const demand* wanted, wendi_stock* stock) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stock->parts.count; i++) {
        wendi_stocked_part* part = &stock->parts.items[i];
        wendi_cell_range range;
        if (stock->tiling == wanted->tiling && is_needed(wanted, part->part, &range))
            memmove(&stock->parts.items[kept++], part, sizeof *part);
        else
            wendi_pool_release_all(&part->pool);
    }
    stock->parts.count = kept;
    stock->tiling = wanted->tiling;
}

static wend_status fetch(const wendi_bake* bake, const wend_baker* baker,
                         const wendi_world_plan* plan, const wendi_tiling* tiling,
                         wendi_cell_range range, wendi_stocked_part* part) {
    wendi_pool_init(&part->pool, bake->pool->allocator);
    wendi_bake own = *bake;
    own.pool = &part->pool;
    WENDI_TRY(wendi_fetch_part(&own, &plan->parts, part->part, &part->soup));
    if (part->part + 1 == plan->parts.count) {
        part->shells = plan->shells;
        part->lists = plan->lists[tiling - plan->tilings.items];
        return WEND_OK;
    }
    if (plan->finds_floors &&
        !wendi_shells_of_part(own.pool, &plan->part_shells, part->part, &part->shells))
        return wendi_out_of_memory(bake);
    return wendi_list_cells(&own, baker, tiling, &part->soup, range, &part->lists);
}

static int compare_parts(const void* a, const void* b) {
    uint32_t first = ((const wendi_stocked_part*)a)->part;
    uint32_t second = ((const wendi_stocked_part*)b)->part;
    return (first > second) - (first < second);
}

wend_status wendi_restock(const wendi_bake* bake, const wend_baker* baker,
                          const wendi_world_plan* plan, const uint32_t* cells, uint32_t count,
                          wendi_stock* stock) {
    const wendi_tiling* tiling = wendi_planned_tiling(plan, *cells);
    demand wanted = {tiling, &plan->parts, cells, count,
                     .range.first = {{UINT32_MAX, UINT32_MAX, UINT32_MAX}}};
    for (uint32_t i = 0; i < count; i++) {
        wendi_cell cell = wendi_numbered_cell(tiling, cells[i]);
        for (uint32_t axis = 0; axis < 3; axis++) {
            wanted.range.first.at[axis] = wendi_min_u32(wanted.range.first.at[axis], cell.at[axis]);
            wanted.range.last.at[axis] = wendi_max_u32(wanted.range.last.at[axis], cell.at[axis]);
        }
    }
    drop_unneeded(&wanted, stock);
    uint32_t kept = stock->parts.count;
    for (uint32_t part = 0, next = 0; part < plan->parts.count; part++) {
        wendi_cell_range range = {0};
        if (next < kept && stock->parts.items[next].part == part) {
            next++;
        } else if (is_needed(&wanted, part, &range)) {
            if (!WENDI_PUSH(bake->pool, stock->parts, (wendi_stocked_part){.part = part}))
                return wendi_out_of_memory(bake);
            WENDI_TRY(fetch(bake, baker, plan, tiling, range,
                            &stock->parts.items[stock->parts.count - 1]));
        }
    }
    if (stock->parts.count > kept)
        qsort(stock->parts.items, stock->parts.count, sizeof *stock->parts.items, compare_parts);
    return WEND_OK;
}

void wendi_release_stock(wendi_stock* stock) {
    for (uint32_t i = 0; i < stock->parts.count; i++)
        wendi_pool_release_all(&stock->parts.items[i].pool);
    stock->parts.count = 0;
}
