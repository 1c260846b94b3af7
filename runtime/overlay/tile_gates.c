#include "runtime/overlay/tile_gates.h"

#include "runtime/search/heap.h"

enum { HAS_ONE_WAY = 1, HAS_TWO_WAY = 2 };

static uint32_t link_capacity(const wendi_change_site* site, const wendi_changed_tile* changed) {
    const wendi_gates* baked = site->tile.gates;
    return wendi_gate_count(baked) - wendi_first_gate(baked, WENDI_LINK_FACE) +
           changed->pools.slots[WENDI_LINK_ITEM];
}

static uint32_t gate_capacity(const wendi_change_site* site, const wendi_changed_tile* changed) {
    return wendi_min_u32(wendi_first_gate(site->tile.gates, WENDI_LINK_FACE) +
                             link_capacity(site, changed) + changed->spare_gates,
                         WENDI_MAX_GATES);
}

void wendi_lay_out_tile_gates(const wendi_change_site* site, wendi_changed_tile* changed,
                              wendi_arena* arena) {
    uint32_t count = gate_capacity(site, changed);
    changed->gates = wendi_arena_take(arena,
                                      sizeof(wendi_gates) + count * sizeof(wendi_gate) +
                                          link_capacity(site, changed) * sizeof(wendi_gate_link) +
                                          wendi_pair_index(count, 0) + sizeof(uint32_t),
                                      1);
    changed->origins = wendi_arena_take(arena, count, sizeof *changed->origins);
}

void wendi_lay_out_bench(const wendi_change_site* site, const wendi_changed_tile* changed,
                         const wendi_navmesh* mesh, wendi_arena* arena, wendi_gate_bench* bench) {
    *bench = (wendi_gate_bench){.tiling = site->tiling,
                                .corner = wendi_cell_corner_of(site->tiling, site->at),
                                .baked = site->tile.gates,
                                .capacity = gate_capacity(site, changed)};
    bench->gates = wendi_arena_take(arena, bench->capacity, sizeof *bench->gates);
    bench->links = wendi_arena_take(arena, link_capacity(site, changed), sizeof *bench->links);
    if (!mesh) return;
    uint64_t triangles = mesh->triangle_count;
    uint64_t links = site->tile.level->ground.mesh.link_count +
                     2 * (uint64_t)changed->pools.slots[WENDI_LINK_ITEM];
    bench->ways = wendi_arena_take(
        arena, 3 * triangles / 2 + links + bench->capacity + WENDI_HEAP_SPARE, sizeof *bench->ways);
    bench->set_gates = wendi_arena_take(arena, triangles, sizeof *bench->set_gates);
    bench->ranks = wendi_arena_take(arena, triangles, sizeof *bench->ranks);
}

static bool is_near(const wendi_gate_bench* bench, uint32_t origin, const wendi_exact bounds[2]) {
    wendi_exact low, high;
    wendi_gate_box(bench->tiling, bench->corner, bench->baked, origin, &low, &high);
    double reach = wendi_baked_margin(bench->tiling);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (axis != bench->tiling->up_axis && (low.at[axis] > bounds[1].at[axis] + reach ||
                                               high.at[axis] < bounds[0].at[axis] - reach))
            return false;
    return true;
}

static void keep_gate(wendi_gate_bench* bench, const wendi_gates* gates, uint32_t index,
                      uint32_t origin) {
    wendi_stand stand;
    bool stands =
        bench->query.ground &&
        wendi_stand_near(bench, wendi_gate_hub(bench->tiling, bench->corner, gates, index), &stand);
    wendi_bench_add(bench, *wendi_gate_at(gates, index), stands ? stand.triangle : WENDI_NONE,
                    origin);
}

static void add_face_gates(wendi_gate_bench* bench, const wendi_changed_tile* before,
                           const wendi_exact bounds[2]) {
    uint32_t next = 0, end = before ? wendi_first_gate(before->gates, WENDI_LINK_FACE) : 0;
    for (uint32_t i = 0; i < wendi_first_gate(bench->baked, WENDI_LINK_FACE); i++) {
        bool is_kept = !bench->query.ground || !is_near(bench, i, bounds);
        if (!is_kept) wendi_split_gate(bench, i);
        if (is_kept && !before) keep_gate(bench, bench->baked, i, i);
        for (; next < end && before->origins[next] == i; next++)
            if (is_kept) keep_gate(bench, before->gates, next, i);
    }
}

// Where the tile is not loaded, the end is taken on trust.
static void add_link_gate(wendi_gate_bench* bench, wendi_gate_link link, wendi_gate gate,
                          uint32_t origin) {
    wendi_stand stand = {.triangle = WENDI_NONE};
    const wendi_ground* ground = bench->query.ground;
    if (ground) {
        if (!wendi_stand_near(
                bench, wendi_exact_step(bench->corner, wendi_exact_from(link.here), 1), &stand))
            return;
        wendi_gate own = wendi_gate_at_stand(bench, &stand);
        gate.width = own.width;
        gate.rate = own.rate;
        uint32_t up = ground->up_axis;
        link.here[up] =
            (float)(wendi_off_lattice(&ground->lattice, up, stand.footing.point).at[up] -
                    bench->corner.at[up]);
    }
    bench->links[bench->link_count++] = link;
    wendi_bench_add(bench, gate, stand.triangle, origin);
}

// `end` is the one in the cell.
static void add_own_link(wendi_gate_bench* bench, const wendi_world_item* item, uint32_t end) {
    const wend_link_def* def = &item->def.link;
    wendi_gate_link link = {
        .cost = def->cost > 0 ? def->cost
                              : (float)wendi_min_f64(
                                    wendi_exact_distance(item->ends[0], item->ends[1]), 1e14),
        .id = def->id,
        .directions = !def->is_one_way ? WENDI_LEADS_OUT | WENDI_LEADS_IN
                      : end            ? WENDI_LEADS_IN
                                       : WENDI_LEADS_OUT};
    for (uint32_t axis = 0; axis < 3; axis++) {
        link.here[axis] = (float)(item->ends[end].at[axis] - bench->corner.at[axis]);
        link.there[axis] = (float)(item->ends[!end].at[axis] - bench->corner.at[axis]);
    }
    wendi_gate gate = {
        .width = UINT16_MAX, .face = WENDI_LINK_FACE, .area = (uint8_t)def->area, .rate = 1};
    add_link_gate(bench, link, gate, WENDI_NO_ORIGIN);
}

// An overlay's link that lies within the cell has no gate. Returns which kinds of those it has.
static uint32_t add_link_gates(const wendi_change_site* site, const wendi_changed_tile* changed,
                               wendi_gate_bench* bench) {
    const wendi_gates* baked = bench->baked;
    for (uint32_t i = wendi_first_gate(baked, WENDI_LINK_FACE); i < wendi_gate_count(baked); i++)
        add_link_gate(bench, *wendi_link_at(baked, i), *wendi_gate_at(baked, i), i);
    uint32_t inner = 0;
    for (uint32_t i = 0; i < changed->pools.slots[WENDI_LINK_ITEM]; i++) {
        uint32_t slot = changed->members[WENDI_LINK_ITEM][i];
        if (slot == WENDI_NONE) continue;
        const wendi_world_item* item = &site->changes->items[WENDI_LINK_ITEM][slot];
        uint32_t ends = wendi_item_touches(item, site->tiling, site->at);
        if (ends != 3)
            add_own_link(bench, item, ends / 2);
        else
            inner |= item->def.link.is_one_way ? HAS_ONE_WAY : HAS_TWO_WAY;
    }
    return inner;
}

// Until the tile is loaded, nothing tells what a link's end is joined to.
static void join_all(wendi_gate_bench* bench) {
    wendi_bench_gate* gates = bench->gates;
    uint32_t widest = 0;
    for (uint32_t i = 0; i < bench->count; i++)
        if (gates[i].gate.width > gates[widest].gate.width) widest = i;
    for (uint32_t i = 0; i < bench->count; i++) {
        gates[i].gate.parent = (uint16_t)widest;
        gates[i].gate.parent_width = i == widest ? 0 : gates[i].gate.width;
    }
}

// A link within the cell may save any detour that was baked. A forest that was guessed is as
// unsure as one with one-way links.
static void write_gates(const wendi_gate_bench* bench, wendi_changed_tile* changed,
                        uint32_t inner_links) {
    wendi_gates* gates = changed->gates;
    *gates = (wendi_gates){.has_one_way_links = bench->baked->has_one_way_links ||
                                                inner_links & HAS_ONE_WAY || !changed->is_cut};
    for (uint32_t i = 0; i < bench->count; i++) {
        *(wendi_gate*)wendi_gate_at(gates, i) = bench->gates[i].gate;
        changed->origins[i] = bench->gates[i].origin;
        for (uint32_t face = bench->gates[i].gate.face; face <= WENDI_LINK_FACE; face++)
            gates->ends[face]++;
    }
    memcpy((wendi_gate*)wendi_gate_at(gates, bench->count), bench->links,
           bench->link_count * sizeof *bench->links);
    uint8_t* detour = (uint8_t*)wendi_detours_of(gates);
    const uint8_t* baked = wendi_detours_of(bench->baked);
    for (uint32_t a = 1; a < bench->count; a++)
        for (uint32_t b = 0; b < a; b++) {
            uint32_t later = changed->origins[a], earlier = changed->origins[b];
            *detour++ = !inner_links && later != WENDI_NO_ORIGIN && later != earlier
                            ? baked[wendi_pair_index(later, earlier)]
                            : 0;
        }
}

static void open_query(const wend_level* tile, const wendi_changed_tile* changed,
                       wendi_walk_query* query) {
    wendi_walk_query_init(
        query, tile,
        &(wend_walk_options){.struct_size = sizeof(wend_walk_options), .overlay = &changed->own});
    const wendi_area_mesh* areas =
        changed->pools.patches > 0 ? &changed->own.ground->areas.areas : &tile->ground.areas;
    query->prices.areas = areas->marking_count > 0 ? areas : NULL;
}

bool wendi_remake_gates(const wendi_change_site* site, wendi_changed_tile* changed,
                        wendi_gate_bench* bench, const wendi_exact bounds[2], bool is_new) {
    if (changed->is_cut) open_query(site->tile.level, changed, &bench->query);
    add_face_gates(bench, is_new ? NULL : changed, bounds);
    uint32_t inner_links = add_link_gates(site, changed, bench);
    if (bench->count > bench->capacity) return false;
    if (changed->is_cut) {
        bench->passages = changed->own.ground->passages;
        wendi_grow_forests(bench);
    } else {
        join_all(bench);
    }
    write_gates(bench, changed, inner_links);
    changed->edition = ++site->changes->edition;
    return true;
}
