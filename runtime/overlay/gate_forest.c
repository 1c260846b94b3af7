// Kruskal's forest of the widest ways over a changed tile's triangles. A gate joins its triangle's
// set at its own width, and the gates' forest grows as sets that have some meet.
#include "runtime/overlay/gate_bench.h"
#include "runtime/search/heap.h"

enum { NO_GATE = UINT16_MAX };

// Reverses the order of widths, so that the heap gives the widest first. It is its own inverse.
static float mirrored(float width) {
    uint32_t bits;
    memcpy(&bits, &width, sizeof bits);
    bits = 0x7F000000 - bits;
    memcpy(&width, &bits, sizeof bits);
    return width;
}

// Of two roots, either of which may be none. Returns the one that is left.
static uint16_t join_gates(wendi_gate_bench* bench, uint16_t a, uint16_t b, float width) {
    if (a == NO_GATE || b == NO_GATE) return a == NO_GATE ? b : a;
    wendi_bench_gate* gates = bench->gates;
    uint16_t child = gates[a].rank < gates[b].rank ? a : b, parent = (uint16_t)(a + b - child);
    double radius = (width + WENDI_WALK_SLACK) / 2 * bench->query.ground->lattice.unit;
    gates[child].gate.parent = parent;
    gates[child].gate.parent_width =
        (uint16_t)wendi_min_u32(wendi_gate_width(bench->tiling, radius),
                                wendi_min_u32(gates[a].gate.width, gates[b].gate.width));
    if (gates[a].rank == gates[b].rank) gates[parent].rank++;
    return parent;
}

// A way is a side, or past the last side a link, or past the last of those a gate.
static void take_way(wendi_gate_bench* bench, uint32_t way, float width) {
    const wendi_navmesh* mesh = bench->query.mesh;
    uint32_t link = way - 4 * mesh->triangle_count, gate = link - mesh->link_count, ends[2];
    if (way < 4 * mesh->triangle_count) {
        ends[0] = way >> 2;
        ends[1] = wendi_across(mesh, way) >> 2;
    } else if (link < mesh->link_count) {
        memcpy(ends, mesh->links[link].triangles, sizeof ends);
    } else {
        uint16_t* own =
            &bench->set_gates[wendi_passage_root(bench->passages, bench->gates[gate].gate.node, 0)];
        *own = join_gates(bench, *own, (uint16_t)gate, width);
        return;
    }
    uint32_t a = wendi_passage_root(bench->passages, ends[0], 0),
             b = wendi_passage_root(bench->passages, ends[1], 0);
    if (a == b) return;
    uint32_t child = bench->ranks[a] < bench->ranks[b] ? a : b, parent = a + b - child;
    bench->passages[child] = (wendi_passage){parent, width};
    if (bench->ranks[a] == bench->ranks[b]) bench->ranks[parent]++;
    bench->set_gates[parent] = join_gates(bench, bench->set_gates[a], bench->set_gates[b], width);
}

// Ways that every walker passes need no order.
static void offer_way(wendi_gate_bench* bench, wendi_heap* narrow, double wide, uint32_t way,
                      double width) {
    if (width >= wide)
        take_way(bench, way, INFINITY);
    else if (width >= 0)
        wendi_heap_push(narrow, mirrored(fabsf((float)width)), way);
}

void wendi_grow_forests(wendi_gate_bench* bench) {
    const wendi_navmesh* mesh = bench->query.mesh;
    double wide = 2 * bench->tiling->most_radius / bench->query.ground->lattice.unit;
    uint32_t side_end = 4 * mesh->triangle_count;
    wendi_heap narrow = {bench->ways, 0,
                         3 * mesh->triangle_count / 2 + mesh->link_count + bench->count};
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        bench->passages[i] = (wendi_passage){WENDI_NONE, 0};
        bench->set_gates[i] = NO_GATE;
        bench->ranks[i] = 0;
    }
    for (wendi_side side = 0; side < side_end; side++)
        if ((side & 3) < 3 && wendi_across(mesh, side) < side)
            offer_way(bench, &narrow, wide, side,
                      wendi_xy_distance(wendi_side_start(mesh, side), wendi_side_end(mesh, side)));
    for (uint32_t i = 0; i < mesh->link_count; i++)
        offer_way(bench, &narrow, wide, side_end + i, mesh->links[i].width);
    for (uint32_t i = 0; i < bench->count; i++) {
        wendi_gate* gate = &bench->gates[i].gate;
        gate->parent = (uint16_t)i;
        gate->parent_width = 0;
        if (gate->node != WENDI_NONE)
            offer_way(bench, &narrow, wide, side_end + mesh->link_count + i,
                      wide * gate->width / (UINT16_MAX - 1));
    }
    while (narrow.count > 0) {
        float width = mirrored(wendi_heap_least(&narrow));
        take_way(bench, wendi_heap_pop(&narrow), width);
    }
}
