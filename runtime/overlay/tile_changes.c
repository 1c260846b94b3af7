#include "runtime/overlay/tile_changes.h"

#include "runtime/overlay/ground_items.h"
#include "runtime/overlay/tile_room.h"

// First guesses, which a shortage doubles.
enum { TRIANGLES_PER_OBSTACLE = 12, LEAST_TRIANGLES = 8, PATCHES_PER_REGION = 48, SPARE_GATES = 6 };

typedef enum shortage { NO_SHORTAGE, OF_SLOTS, OF_TRIANGLES, OF_PATCHES, OF_GATES } shortage;

wendi_change_site wendi_change_site_at(wendi_changed_world* changes, const wendi_world* world,
                                       const wendi_tiling* tiling, wendi_cell at) {
    uint32_t cell = wendi_cell_number(tiling, at);
    // Read first, so that a load between the two is caught up with next time.
    const wendi_tile_berth* berth = wendi_berth_of(world, cell);
    wendi_change_site site = {changes, world, tiling, at,
                              .rebake = berth && berth->is_changed ? berth->generation : 0};
    site.tile = wendi_tile_of(world, cell);
    if (site.tile.level && !site.tile.level->ground.record)
        site.tile = (wendi_tile){.number = cell};
    return site;
}

static wendi_changed_tile** place_of(const wendi_change_site* site) {
    return wendi_changes_in(wendi_bucket_at(site->changes, site->at), site->tile.number);
}

static uint32_t parts_in(const wendi_change_site* site, const wendi_world_item* item) {
    // Only a link changes what is known of a tile that is not loaded.
    if (!site->tile.gates || (!site->tile.level && item->def.kind != WENDI_LINK_ITEM)) return 0;
    return wendi_item_touches(item, site->tiling, site->at);
}

// A link that leaves the cell has only a gate in it.
static bool is_cut_in(const wendi_change_site* site, const wendi_world_item* item) {
    return site->tile.level && parts_in(site, item) == (1U << wendi_item_parts(item)) - 1 &&
           item->is_in_force;
}

// Raises the pools to what the items call for. False if there are none.
static bool fit_pools(const wendi_change_site* site, wendi_changed_tile* plan) {
    wendi_change_pools* pools = &plan->pools;
    uint32_t total = 0, cut_counts[WENDI_ITEM_KINDS] = {0};
    for (uint32_t kind = 0; kind < WENDI_ITEM_KINDS; kind++) {
        uint32_t count = 0;
        for (uint32_t slot = 0; slot < site->changes->ends[kind]; slot++) {
            const wendi_world_item* item = &site->changes->items[kind][slot];
            if (!parts_in(site, item)) continue;
            count++;
            cut_counts[kind] += is_cut_in(site, item);
        }
        if (count > pools->slots[kind]) pools->slots[kind] = count + count / 2;
        total += count;
    }
    if (cut_counts[WENDI_OBSTACLE_ITEM] + cut_counts[WENDI_LINK_ITEM] > 0)
        pools->triangles = wendi_max_u32(
            pools->triangles,
            TRIANGLES_PER_OBSTACLE * pools->slots[WENDI_OBSTACLE_ITEM] + LEAST_TRIANGLES);
    pools->patches =
        wendi_max_u32(pools->patches, PATCHES_PER_REGION * pools->slots[WENDI_REGION_ITEM]);
    if (site->tile.level) plan->spare_gates = wendi_max_u32(plan->spare_gates, SPARE_GATES);
    return total > 0;
}

static bool relieve(wendi_changed_tile* plan, shortage lack) {
    if (lack == OF_TRIANGLES) plan->pools.triangles *= 2;
    if (lack == OF_PATCHES) plan->pools.patches *= 2;
    if (lack == OF_GATES) plan->spare_gates = 2 * plan->spare_gates + 1;
    return plan->spare_gates < 2 * WENDI_MAX_GATES;
}

static const wendi_navmesh* mesh_of(const wendi_change_site* site,
                                    const wendi_changed_tile* changed) {
    if (!changed->is_cut) return NULL;
    return changed->pools.triangles > 0 ? &changed->own.ground->obstacles.carver.editor.mesh
                                        : &site->tile.level->ground.mesh;
}

// What is kept while the tile is not loaded. `changed` has its pools, and starts the run.
static void lay_out_kept(const wendi_change_site* site, wendi_changed_tile* changed,
                         wendi_arena* arena) {
    changed->cell = site->tile.number;
    changed->rebake = site->rebake;
    wendi_arena_take(arena, 1, sizeof *changed);
    for (uint32_t kind = 0; kind < WENDI_ITEM_KINDS; kind++)
        changed->members[kind] =
            wendi_arena_take(arena, changed->pools.slots[kind], sizeof(uint32_t));
    wendi_lay_out_tile_gates(site, changed, arena);
    changed->kept_bytes = arena->used;
    changed->is_cut = site->tile.level != NULL;
}

// The rest of the run, which `ground` starts.
static void lay_out_cut(const wendi_change_site* site, wendi_changed_tile* changed,
                        wendi_ground_changes* ground, wendi_arena* arena) {
    const wend_level* tile = site->tile.level;
    wendi_arena_take(arena, 1, sizeof *ground);
    memset(ground, 0, sizeof *ground);
    changed->own = (wend_overlay){
        .magic = WENDI_OVERLAY_MAGIC, .fingerprint = tile->fingerprint, .ground = ground};
    wendi_lay_out_item_handles(ground, arena, &changed->pools);
    wendi_lay_out_changes(ground, arena, &tile->ground, &changed->pools);
    ground->passages =
        wendi_arena_take(arena, mesh_of(site, changed)->triangle_count, sizeof *ground->passages);
}

// Returns its bytes. With no `scratch`, this only measures.
static uint64_t lay_out_scratch(const wendi_change_site* site, const wendi_changed_tile* changed,
                                void* scratch, wendi_gate_bench* bench) {
    wendi_arena arena = wendi_arena_over(scratch);
    if (scratch) wendi_arena_unguard(scratch, (size_t)site->changes->scratch_bytes);
    if (changed->is_cut) wendi_lay_out_change_scratch(changed->own.ground, &arena, &changed->pools);
    wendi_lay_out_bench(site, changed, mesh_of(site, changed), &arena, bench);
    return arena.used;
}

static void widen(wendi_exact bounds[2], const wendi_world_item* item) {
    for (uint32_t axis = 0; axis < 3 && item->def.kind != WENDI_LINK_ITEM; axis++) {
        bounds[0].at[axis] = wendi_min_f64(bounds[0].at[axis], item->ends[0].at[axis]);
        bounds[1].at[axis] = wendi_max_f64(bounds[1].at[axis], item->ends[1].at[axis]);
    }
}

// A link with no floor waits for a tile that has one.
static shortage put_member(const wendi_change_site* site, wendi_changed_tile* changed,
                           uint32_t own_slot, const wendi_world_item* item) {
    wendi_item_kind kind = item->def.kind;
    if (!is_cut_in(site, item)) return NO_SHORTAGE;
    if (kind != WENDI_REGION_ITEM && changed->pools.triangles == 0) return OF_SLOTS;
    if (wendi_put_item(site->tile.level, &changed->own, own_slot, &item->def, NULL) == WEND_OK ||
        kind == WENDI_LINK_ITEM)
        return NO_SHORTAGE;
    return kind == WENDI_OBSTACLE_ITEM ? OF_TRIANGLES : OF_PATCHES;
}

// Regions go from the bottom up. False if there are too few slots.
static bool list_members(const wendi_change_site* site, wendi_changed_tile* changed,
                         uint32_t kind) {
    const wendi_world_item* items = site->changes->items[kind];
    uint32_t *members = changed->members[kind], count = 0;
    for (uint32_t slot = 0; slot < site->changes->ends[kind]; slot++) {
        if (!parts_in(site, &items[slot])) continue;
        if (count == changed->pools.slots[kind]) return false;
        uint32_t at = count++;
        for (; kind == WENDI_REGION_ITEM && at > 0 &&
               items[members[at - 1]].put_in > items[slot].put_in;
             at--)
            members[at] = members[at - 1];
        members[at] = slot;
    }
    while (count < changed->pools.slots[kind]) members[count++] = WENDI_NONE;
    return true;
}

// The run and the scratch are large enough for its pools.
static shortage fill(const wendi_change_site* site, wendi_changed_tile* changed) {
    wendi_arena arena = {.block = (uint8_t*)changed};
    wendi_gate_bench bench;
    lay_out_kept(site, changed, &arena);
    if (changed->is_cut) lay_out_cut(site, changed, (void*)(arena.block + arena.used), &arena);
    lay_out_scratch(site, changed, site->changes->scratch, &bench);
    if (changed->is_cut)
        wendi_init_changes(changed->own.ground, &site->tile.level->ground, &changed->pools);
    wendi_exact bounds[2] = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
    for (uint32_t kind = 0; kind < WENDI_ITEM_KINDS; kind++) {
        if (!list_members(site, changed, kind)) return OF_SLOTS;
        const uint32_t* members = changed->members[kind];
        for (uint32_t i = 0; i < changed->pools.slots[kind] && members[i] != WENDI_NONE; i++) {
            const wendi_world_item* item = &site->changes->items[kind][members[i]];
            shortage lack = put_member(site, changed, i, item);
            if (lack != NO_SHORTAGE) return lack;
            widen(bounds, item);
        }
    }
    return wendi_remake_gates(site, changed, &bench, bounds, true) ? NO_SHORTAGE : OF_GATES;
}

static wendi_changed_tile* take_room(const wendi_change_site* site, wendi_changed_tile plan) {
    wendi_ground_changes measured;
    wendi_gate_bench bench;
    wendi_arena arena = wendi_arena_over(NULL);
    lay_out_kept(site, &plan, &arena);
    if (plan.is_cut) lay_out_cut(site, &plan, &measured, &arena);
    if (!wendi_grow_scratch(site->changes, site->world, lay_out_scratch(site, &plan, NULL, &bench)))
        return NULL;
    wendi_changed_tile* changed = wendi_take_run(site->changes, site->world, arena.used);
    if (changed)
        *changed = (wendi_changed_tile){.pools = plan.pools, .spare_gates = plan.spare_gates};
    return changed;
}

// With at least the plan's pools. What was there stays until this is whole.
static bool build(const wendi_change_site* site, wendi_changed_tile plan) {
    wendi_changed_tile* changed = NULL;
    for (bool is_wanted = fit_pools(site, &plan); is_wanted;) {
        changed = take_room(site, plan);
        if (!changed) return false;
        shortage lack = fill(site, changed);
        if (lack == NO_SHORTAGE) break;
        wendi_free_run(changed);
        if (!relieve(&plan, lack)) return false;
    }
    wendi_changed_tile** place = place_of(site);
    wendi_forget_tile(site->changes, place);
    if (changed) {
        changed->next = *place;
        *place = changed;
    }
    return true;
}

static bool is_bare(const wendi_changed_tile* changed) {
    for (uint32_t kind = 0; kind < WENDI_ITEM_KINDS; kind++)
        for (uint32_t i = 0; i < changed->pools.slots[kind]; i++)
            if (changed->members[kind][i] != WENDI_NONE) return false;
    return true;
}

// Its own slot for one of the world's, or else a free one, or else WENDI_NONE.
static uint32_t own_slot_for(const wendi_changed_tile* changed, wendi_item_kind kind,
                             uint32_t slot) {
    uint32_t vacant = WENDI_NONE;
    for (uint32_t i = changed->pools.slots[kind]; i-- > 0;) {
        if (changed->members[kind][i] == slot) return i;
        if (changed->members[kind][i] == WENDI_NONE) vacant = i;
    }
    return vacant;
}

static shortage edit(const wendi_change_site* site, wendi_changed_tile* changed, uint32_t slot,
                     const wendi_world_item* before, bool* is_disturbed) {
    wendi_item_kind kind = before->def.kind;
    const wendi_world_item* item = &site->changes->items[kind][slot];
    uint32_t own_slot = own_slot_for(changed, kind, slot);
    if (own_slot == WENDI_NONE) return OF_SLOTS;
    wendi_gate_bench bench;
    lay_out_scratch(site, changed, site->changes->scratch, &bench);
    wendi_exact bounds[2] = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
    bool stays = parts_in(site, item);
    if (parts_in(site, before)) widen(bounds, before);
    if (stays) {
        shortage lack = put_member(site, changed, own_slot, item);
        if (lack != NO_SHORTAGE) return lack;
        widen(bounds, item);
    } else if (wendi_slot_is_used(wendi_handles_for(changed->own.ground, kind), own_slot) &&
               wendi_remove_item(site->tile.level, &changed->own, kind, own_slot, NULL) !=
                   WEND_OK) {
        return OF_TRIANGLES;
    }
    changed->members[kind][own_slot] = stays ? slot : WENDI_NONE;
    *is_disturbed = true;
    if (!stays && is_bare(changed))
        wendi_forget_tile(site->changes, place_of(site));
    else if (!wendi_remake_gates(site, changed, &bench, bounds, false))
        return OF_GATES;
    return NO_SHORTAGE;
}

bool wendi_follow_item(const wendi_change_site* site, uint32_t slot, const wendi_world_item* before,
                       bool* is_disturbed) {
    wendi_changed_tile *changed = *place_of(site), plan = {0};
    if (!changed && !parts_in(site, &site->changes->items[before->def.kind][slot])) return true;
    if (wendi_is_cut_into(changed, site->tile.level)) {
        shortage lack = edit(site, changed, slot, before, is_disturbed);
        if (lack == NO_SHORTAGE) return true;
        plan = *changed;
        if (!relieve(&plan, lack)) return false;
    }
    bool has_room = build(site, plan);
    *is_disturbed |= has_room;
    return has_room;
}

bool wendi_remake_tile(const wendi_change_site* site) {
    wendi_changed_tile* changed = *place_of(site);
    if (wendi_is_cut_into(changed, site->tile.level) && fill(site, changed) == NO_SHORTAGE &&
        !is_bare(changed))
        return true;
    wendi_forget_tile(site->changes, place_of(site));
    if (build(site, (wendi_changed_tile){0})) return true;
    // Routes still lead through it by its links.
    wendi_change_site unloaded = *site;
    unloaded.tile.level = NULL;
    build(&unloaded, (wendi_changed_tile){0});
    return false;
}

bool wendi_catch_up_tile(const wendi_change_site* site, wendi_item_kind kind) {
    wendi_changed_tile* changed = *place_of(site);
    if (wendi_is_cut_into(changed, site->tile.level)) {
        changed->rebake = site->rebake;
        return true;
    }
    bool is_behind =
        changed ? changed->rebake != site->rebake : kind == WENDI_LINK_ITEM && site->tile.gates;
    return !(is_behind || site->tile.level) || wendi_remake_tile(site);
}
