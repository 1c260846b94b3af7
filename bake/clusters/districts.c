// Merges clusters into districts, and those into larger ones, as basins were merged into clusters.
#include "bake/clusters/graph.h"

// A level with no more than this many gets none above it.
enum { FEW_ENOUGH = 8 };

// The clusters, or the districts of one level, and the widest way between each two.
typedef struct tier {
    wendi_basins nodes;
    wendi_saddles saddles;
    WENDI_ARRAY(wendi_district_exit)
    ways;           // two by saddle: from its first node, and from its second
    uint32_t first; // the index of its first node among the districts
} tier;

static void release(wendi_pool* pool, const tier* done) {
    WENDI_RELEASE(pool, done->nodes.items, done->saddles.items, done->ways.items);
}

static bool add_way(wendi_pool* pool, tier* into, wendi_saddle saddle,
                    const wendi_district_exit ways[2]) {
    return WENDI_PUSH(pool, into->saddles, saddle) && WENDI_PUSH(pool, into->ways, ways[0]) &&
           WENDI_PUSH(pool, into->ways, ways[1]);
}

// The widest portal from one cluster to another.
static wendi_district_exit widest_between(const wendi_built_graph* graph, uint32_t from,
                                          uint32_t to) {
    wendi_district_exit best = {.cluster = from};
    for (uint32_t i = graph->clusters[from].first_portal;
         i < graph->clusters[from + 1].first_portal; i++)
        if (wendi_portal_target(&graph->portals[i]) == to && graph->portals[i].width > best.width)
            best = (wendi_district_exit){from, i, graph->portals[i].width, 0};
    return best;
}

static bool list_clusters(wendi_pool* pool, const wendi_built_graph* graph, tier* clusters) {
    for (uint32_t index = 0, i = 0; index < graph->cluster_count; index++) {
        wendi_basin node = {.key = graph->places[index].key,
                            .peak = graph->places[index].hub_width,
                            .level = (uint8_t)(graph->clusters[index].cube >> 30)};
        if (!WENDI_PUSH(pool, clusters->nodes, node)) return false;
        for (; i < graph->clusters[index + 1].first_portal; i++) {
            uint32_t target = wendi_portal_target(&graph->portals[i]);
            if (target < index || widest_between(graph, index, target).portal != i) continue;
            const wendi_district_exit ways[2] = {{index, i, graph->portals[i].width, 0},
                                                 widest_between(graph, target, index)};
            if (!add_way(pool, clusters, (wendi_saddle){{index, target}, ways[0].width}, ways))
                return false;
        }
    }
    return true;
}

// Makes a district of each group, and leaves each node's `group` as its index in `above`.
static bool add_districts(wendi_pool* pool, wendi_built_graph* graph, uint32_t level, tier* below,
                          tier* above) {
    wendi_basin* nodes = below->nodes.items;
    uint32_t* numbers = WENDI_NEW(pool, uint32_t, below->nodes.count);
    if (!numbers) return false;
    above->first = graph->districts.count;
    for (uint32_t index = 0; index < below->nodes.count; index++) {
        if (nodes[index].group != index) continue;
        numbers[index] = above->nodes.count;
        wendi_basin node = nodes[index];
        node.key &= UINT32_MAX << 6 * level;
        wendi_district district = {.key = node.key,
                                   .district = WENDI_NONE,
                                   .first_child = WENDI_NONE,
                                   .level = (uint8_t)level,
                                   .shift = (uint8_t)(3 + wendi_max_u32(2 * level, node.level))};
        if (!WENDI_PUSH(pool, above->nodes, node) || !WENDI_PUSH(pool, graph->districts, district))
            return false;
    }
    for (uint32_t index = 0; index < below->nodes.count; index++) {
        nodes[index].group = numbers[nodes[index].group];
        uint32_t child = below->first + index, own = above->first + nodes[index].group;
        wendi_district* district = &graph->districts.items[own];
        district->first_child = wendi_min_u32(district->first_child, child);
        district->end_child = child + 1;
        if (level == 1) {
            graph->places[child].district = own;
            graph->places[child].district_width = nodes[index].link;
        } else {
            graph->districts.items[child].district = own;
            graph->districts.items[child].district_width = nodes[index].link;
        }
    }
    wendi_release(pool, numbers);
    return true;
}

// The same way, between the two nodes' districts, with the lower first.
static wendi_saddle raised(const tier* below, uint32_t index, wendi_district_exit ways[2]) {
    const wendi_saddle* saddle = &below->saddles.items[index];
    const wendi_basin *a = &below->nodes.items[saddle->basins[0]],
                      *b = &below->nodes.items[saddle->basins[1]];
    wendi_width width = (wendi_width)wendi_min_u32(saddle->width, wendi_min_u32(a->link, b->link));
    for (uint32_t end = 0; end < 2; end++) {
        ways[end] = below->ways.items[2 * index + (end ^ (a->group > b->group))];
        ways[end].width = width;
    }
    return (wendi_saddle){{wendi_min_u32(a->group, b->group), wendi_max_u32(a->group, b->group)},
                          width};
}

static bool join_districts(wendi_pool* pool, const tier* below, tier* above) {
    uint64_t* order = WENDI_NEW(pool, uint64_t, below->saddles.count);
    uint32_t* newest = WENDI_NEW(pool, uint32_t, above->nodes.count); // saddle to each, plus one
    if (!order || !newest) return false;
    wendi_district_exit ways[2];
    uint32_t count = 0;
    for (uint32_t i = 0; i < below->saddles.count; i++) {
        wendi_saddle saddle = raised(below, i, ways);
        if (saddle.basins[0] != saddle.basins[1])
            order[count++] = (uint64_t)saddle.basins[0] << 32 | i;
    }
    if (!wendi_sort(pool, order, count, 32)) return false;
    for (uint32_t i = 0; i < count; i++) {
        wendi_saddle saddle = raised(below, (uint32_t)order[i], ways);
        uint32_t known = newest[saddle.basins[1]] - 1;
        if (known >= above->saddles.count ||
            above->saddles.items[known].basins[0] != saddle.basins[0]) {
            if (!add_way(pool, above, saddle, ways)) return false;
            newest[saddle.basins[1]] = above->saddles.count;
        } else if (saddle.width > above->saddles.items[known].width) {
            above->saddles.items[known] = saddle;
            for (uint32_t end = 0; end < 2; end++) above->ways.items[2 * known + end] = ways[end];
        }
    }
    WENDI_RELEASE(pool, order, newest);
    return true;
}

static bool add_exits(wendi_pool* pool, wendi_built_graph* graph, const tier* level) {
    if (!WENDI_RESERVE(pool, graph->exits, level->ways.count)) return false;
    wendi_district* districts = &graph->districts.items[level->first];
    for (uint32_t i = 0; i < level->ways.count; i++)
        districts[level->saddles.items[i / 2].basins[i % 2]].first_exit++;
    for (uint32_t index = 0; index < level->nodes.count; index++)
        districts[index].first_exit = graph->exits.count += districts[index].first_exit;
    for (uint32_t i = 0; i < level->ways.count; i++)
        graph->exits.items[--districts[level->saddles.items[i / 2].basins[i % 2]].first_exit] =
            level->ways.items[i];
    return true;
}

wend_status wendi_find_districts(const wendi_bake* bake, wendi_built_graph* graph) {
    wendi_pool* pool = bake->pool;
    tier below = {0};
    if (!list_clusters(pool, graph, &below)) return wendi_out_of_memory(bake);
    for (uint32_t level = 1; level <= WENDI_DISTRICT_LEVELS && below.nodes.count > FEW_ENOUGH;
         level++) {
        tier above = {0};
        WENDI_TRY(wendi_merge_basins(bake, &below.nodes, &below.saddles, 6 * level));
        if (!add_districts(pool, graph, level, &below, &above) ||
            !join_districts(pool, &below, &above) || !add_exits(pool, graph, &above))
            return wendi_out_of_memory(bake);
        release(pool, &below);
        below = above;
    }
    release(pool, &below);
    (void)WENDI_PUSH(pool, graph->districts, (wendi_district){.first_exit = graph->exits.count});
    return wendi_report(bake, "districts", 1);
}
