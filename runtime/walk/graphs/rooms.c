#include "runtime/walk/graphs/rooms.h"

enum { LARGE_GRAPH = 3000 };

// In lattice units. A point this near a room may be in a slit beside it.
#define NEAR_ROOM 8.0

typedef struct word_list {
    const uint32_t *next, *end;
} word_list;

// Words are not validated at load, so a list that is not among them is empty.
static word_list list_at(const wendi_route_graph* graph, uint64_t index) {
    if (WENDI_ROOM_LIST_STARTS + index + 1 >= graph->word_count) return (word_list){0};
    const uint32_t* starts = graph->words + WENDI_ROOM_LIST_STARTS + index;
    if (starts[0] > starts[1] || starts[1] > graph->word_count) return (word_list){0};
    return (word_list){graph->words + starts[0], graph->words + starts[1]};
}

static word_list rooms_near(const wendi_route_graph* graph, uint32_t room_count, wendi_xy point) {
    if (graph->word_count < WENDI_ROOM_LIST_STARTS) return (word_list){0};
    wendi_cell_grid grid = {graph->words[0] % 32, {graph->words[1], graph->words[2]}};
    return list_at(graph, (uint64_t)room_count + wendi_grid_cell(&grid, point.x, point.y));
}

static bool is_near(const wendi_rooms* rooms, uint32_t room, wendi_xy point) {
    const wendi_room_corner* corners = rooms->corners + rooms->items[room].first_corner;
    uint32_t count = wendi_room_corner_count(rooms, room);
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        wendi_xy a = wendi_room_xy(corners[last]), b = wendi_room_xy(corners[i]);
        double turn = wendi_xy_turn(a, b, point);
        if (turn < 0 && turn * turn > NEAR_ROOM * NEAR_ROOM * wendi_xy_square(a, b)) return false;
    }
    return true;
}

// The last nodes are the ends of the baked links, which no room lists.
static void join_link_ends(wendi_joiner* joiner, const wendi_rooms* rooms, uint32_t room) {
    const wendi_route_graph* graph = joiner->graph;
    uint32_t count = wendi_min_u32(2 * joiner->query->ground->mesh.link_count, graph->node_count);
    joiner->cycles += (uint64_t)count * WENDI_JOIN_LINK_END_CYCLES;
    for (uint32_t node = graph->node_count - count; node < graph->node_count; node++)
        if (is_near(rooms, room, wendi_node_xy(&graph->nodes[node]))) wendi_join_node(joiner, node);
}

static void join_room(wendi_joiner* joiner) {
    const wendi_ground* ground = joiner->query->ground;
    const wendi_rooms* rooms = &ground->rooms[joiner->query->options.method];
    const wendi_stand* stand = joiner->stand;
    bool has_joined = false;
    for (word_list near = rooms_near(joiner->graph, rooms->count, stand->point);
         near.next != near.end; near.next++) {
        uint32_t room = *near.next;
        joiner->cycles += WENDI_JOIN_ROOM_CYCLES;
        if (room >= rooms->count ||
            wendi_floor_layer(&ground->floor, rooms->items[room].triangle) !=
                wendi_floor_layer(&ground->floor, stand->footing.triangle) ||
            !is_near(rooms, room, stand->point))
            continue;
        for (word_list nodes = list_at(joiner->graph, room); nodes.next != nodes.end; nodes.next++)
            has_joined |= wendi_join_node(joiner, *nodes.next);
        join_link_ends(joiner, rooms, room);
    }
    if (!has_joined) wendi_join_in_sight(joiner, 0);
}

wendi_graph_method wendi_room_method(const wendi_walk_query* query) {
    // A taut string would cut through the dear ground that the route went round.
    bool has_prices = query->prices.areas;
    // The estimate knows no prices, so in a large graph they could flood the context's nodes.
    bool is_large = query->ground->graphs[query->options.method].node_count > LARGE_GRAPH;
    return (wendi_graph_method){.join = join_room,
                                .shape = has_prices ? WENDI_ROUTE_THINNED : WENDI_ROUTE_TAUT,
                                .weight = has_prices && is_large ? 1.5F : 1.15F,
                                .goes_straight = true,
                                .avoids_obstacles = true};
}
