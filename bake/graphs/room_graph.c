// A node stands in the middle of each crossing, and the nodes of a room are joined to each other.
#include "bake/graphs/room_graph.h"

#include <string.h>

// In a room with more crossings, each is joined to only this many of the others, spread over all.
enum { MOST_LINES = 24 };

// How far into a room a crossing's node stands, in lattice units.
#define INSET 0.25

static uint32_t add_node_at(wendi_graph_builder* builder, wendi_seed place) {
    if (place.triangle == WENDI_NONE) return WENDI_NONE;
    wendi_xy at = place.point;
    double height = wendi_floor_height(&builder->ground->floor, place.triangle, at.x, at.y);
    return wendi_graph_add_node(builder, (wendi_footing){{{at.x, at.y, height}}, place.triangle},
                                0);
}

// Lists each node under both of its rooms, as the room above the node.
static uint32_t add_crossing_nodes(wendi_graph_builder* builder, const wendi_partition* partition,
                                   uint64_t* members) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < partition->crossings.count; i++) {
        const wendi_grown_crossing* crossing = &partition->crossings.items[i];
        wendi_xy middle =
            wendi_xy_step(wendi_xy_lerp(crossing->ends[0], crossing->ends[1], 0.5),
                          wendi_left_of(crossing->ends[0], crossing->ends[1]).normal, -INSET);
        wendi_seed seed = partition->rooms.items[crossing->rooms[0]].seed;
        uint32_t node = add_node_at(builder, wendi_cross_floor(partition->floor, seed, middle));
        for (uint32_t side = 0; side < 2 && node != WENDI_NONE; side++)
            members[count++] = (uint64_t)crossing->rooms[side] << 32 | node;
    }
    return count;
}

// Appends the room's nodes to the words.
static void join_within(wendi_graph_builder* builder, const wendi_grown_room* room,
                        const uint64_t* members, uint32_t count) {
    wendi_pool* pool = builder->bake->pool;
    uint32_t stride = 1 + count / (MOST_LINES + 1);
    bool needs_hub = stride > 1;
    for (uint32_t i = 0; i < count; i++) {
        (void)WENDI_PUSH(pool, builder->words, (uint32_t)members[i]);
        // A line between two crossings of one side can graze the wall between them.
        for (uint32_t other = i + 1; other < count; other += stride)
            needs_hub |=
                !wendi_graph_connect(builder, (uint32_t)members[i], (uint32_t)members[other]);
    }
    if (!needs_hub) return;
    uint32_t hub = add_node_at(builder, wendi_middle_of_room(&builder->ground->floor, room));
    (void)WENDI_PUSH(pool, builder->words, hub);
    for (uint32_t i = 0; i < count; i++) wendi_graph_connect(builder, hub, (uint32_t)members[i]);
}

static void begin_list(wendi_graph_builder* builder, uint32_t list) {
    builder->words.items[WENDI_ROOM_LIST_STARTS + list] = builder->words.count;
}

static void list_buckets(wendi_graph_builder* builder, const wendi_partition* partition,
                         uint32_t bucket_count) {
    const wendi_bucket_entry* entries = partition->entries.items;
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++) {
        begin_list(builder, partition->rooms.count + bucket);
        for (uint32_t entry = partition->buckets[bucket]; entry; entry = entries[entry].next)
            if (entries[entry].item & 1)
                (void)WENDI_PUSH(builder->bake->pool, builder->words, entries[entry].item / 2);
    }
    begin_list(builder, partition->rooms.count + bucket_count);
}

static wend_status add_graph(wendi_graph_builder* builder, const wendi_partition* partition) {
    wendi_pool* pool = builder->bake->pool;
    uint32_t bucket_count = partition->grid.counts[0] * partition->grid.counts[1];
    uint32_t head = WENDI_ROOM_LIST_STARTS + partition->rooms.count + bucket_count + 1;
    uint64_t* members = WENDI_NEW(pool, uint64_t, 2 * (size_t)partition->crossings.count);
    if (!members || !WENDI_RESERVE(pool, builder->words, head))
        return wendi_out_of_memory(builder->bake);
    memcpy(builder->words.items, &partition->grid, sizeof partition->grid);
    builder->words.count = head;
    uint32_t count = add_crossing_nodes(builder, partition, members);
    if (!wendi_sort(pool, members, count, 32)) return wendi_out_of_memory(builder->bake);
    for (uint32_t room = 0, end = 0; room < partition->rooms.count; room++) {
        uint32_t first = end;
        while (end < count && members[end] >> 32 == room) end++;
        begin_list(builder, room);
        join_within(builder, &partition->rooms.items[room], members + first, end - first);
    }
    list_buckets(builder, partition, bucket_count);
    wendi_release(pool, members);
    return WEND_OK;
}

// The ends of links join the graph next, as a query's do.
static wend_status show_rooms_to_joins(wendi_graph_builder* builder) {
    uint32_t method = builder->query.options.method = builder->def->method;
    wendi_ground* ground = WENDI_NEW(builder->bake->pool, wendi_ground, 1);
    wendi_rooms* rooms = WENDI_NEW(builder->bake->pool, wendi_rooms, WENDI_WALK_METHODS);
    if (!ground || !rooms) return wendi_out_of_memory(builder->bake);
    *ground = *builder->ground;
    ground->rooms = rooms;
    builder->query.ground = ground;
    return wendi_rooms_link(&rooms[method], method, builder->contents, &ground->floor, WENDI_WHOLE,
                            builder->bake->error);
}

wend_status wendi_finish_rooms(wendi_graph_builder* builder, wendi_partition* partition,
                               wendi_planting planting) {
    WENDI_TRY(wendi_fill_floor(builder->bake, partition, planting));
    WENDI_TRY(wendi_find_crossings(builder->bake, partition));
    WENDI_TRY(add_graph(builder, partition));
    WENDI_TRY(wendi_store_rooms(builder, partition));
    wendi_partition_release(partition);
    return show_rooms_to_joins(builder);
}
