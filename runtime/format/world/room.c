#include "runtime/format/world/room.h"

#include <string.h>

static wendi_tile_berth* berth_at(const wendi_world* world, uint64_t offset) {
    return (wendi_tile_berth*)(world->room + offset);
}

static uint64_t offset_of(const wendi_world* world, const wendi_tile_berth* berth) {
    return (uint64_t)((const uint8_t*)berth - world->room);
}

static void make_free(wendi_tile_berth* berth, uint64_t bytes) {
    wendi_arena_unguard(berth, (size_t)bytes);
    berth->bytes = bytes;
    berth->state = WENDI_BERTH_FREE;
}

void wendi_open_room(wendi_world* world, uint8_t* room, uint64_t bytes) {
    uint64_t berths = bytes / WENDI_BERTH_BYTES;
    world->room = room;
    world->room_bytes = (berths < UINT32_MAX ? berths : UINT32_MAX) * WENDI_BERTH_BYTES;
    if (berths > 0) make_free(berth_at(world, 0), world->room_bytes);
}

wendi_tile_berth* wendi_next_berth(const wendi_world* world, const wendi_tile_berth* berth) {
    uint64_t offset = berth ? offset_of(world, berth) + berth->bytes : 0;
    return offset < world->room_bytes ? berth_at(world, offset) : NULL;
}

static bool is_gap_for(const wendi_world* world, wendi_tile_berth* berth, uint64_t bytes) {
    for (const wendi_tile_berth* next; berth->state == WENDI_BERTH_FREE &&
                                       (next = wendi_next_berth(world, berth)) &&
                                       next->state == WENDI_BERTH_FREE;)
        berth->bytes += next->bytes;
    return berth->state == WENDI_BERTH_FREE && berth->bytes >= bytes;
}

// From where the last load ended, so that filling a large room does not take its square.
wendi_tile_berth* wendi_find_gap(wendi_world* world, uint64_t bytes) {
    for (uint32_t round = 0; round < 2; round++, world->rover = 0)
        for (; world->rover < world->room_bytes;) {
            wendi_tile_berth* berth = berth_at(world, world->rover);
            if (is_gap_for(world, berth, bytes)) return berth;
            world->rover += berth->bytes;
        }
    return NULL;
}

// Frees all but the first `bytes`.
static void shrink(wendi_world* world, wendi_tile_berth* berth, uint64_t bytes) {
    uint64_t rest = berth->bytes - bytes;
    world->used_bytes -= rest;
    berth->bytes = bytes;
    if (rest > 0) make_free(berth_at(world, offset_of(world, berth) + bytes), rest);
}

void wendi_abandon_berth(wendi_world* world) {
    if (world->loading) shrink(world, world->loading, 0);
    world->loading = NULL;
}

wendi_tile_berth* wendi_begin_berth(wendi_world* world, uint64_t bytes) {
    wendi_abandon_berth(world);
    wendi_tile_berth* berth = world->loading = wendi_find_gap(world, bytes);
    if (!berth) return NULL;
    world->used_bytes += berth->bytes;
    shrink(world, berth, bytes);
    berth->state = WENDI_BERTH_LOADING;
    berth->loaded_bytes = bytes;
    berth->generation =
        ++world->last_generation ? world->last_generation : ++world->last_generation;
    return berth;
}

static void publish(wendi_world* world, const wendi_tile_berth* berth) {
    uint32_t place = (uint32_t)(offset_of(world, berth) / WENDI_BERTH_BYTES) + 1;
    atomic_store_explicit(&world->berths[berth->tile], place, memory_order_release);
}

void wendi_join_berth(wendi_world* world, const wend_level* level) {
    wendi_tile_berth *berth = world->loading, *old = wendi_berth_of(world, berth->tile);
    world->loading = NULL;
    world->loaded_count += !old || old->state != WENDI_BERTH_LOADED;
    if (old) old->state = WENDI_BERTH_REPLACED;
    berth->state = WENDI_BERTH_LOADED;
    atomic_init(&berth->level, level);
    publish(world, berth);
    if (old ? old->input == berth->input : !berth->is_changed) return;
    uint32_t edition = wendi_edition_of(world);
    atomic_store_explicit(&world->changed_tiles[edition % WENDI_REMEMBERED_EDITIONS], berth->tile,
                          memory_order_release);
    atomic_store_explicit(&world->edition, edition + 1, memory_order_release);
}

void wendi_unload_berth(wendi_world* world, uint32_t tile) {
    wendi_tile_berth* berth = wendi_berth_of(world, tile);
    if (!berth || berth->state != WENDI_BERTH_LOADED) return;
    world->loaded_count--;
    berth->state = berth->is_changed ? WENDI_BERTH_UNLOADED : WENDI_BERTH_REPLACED;
    if (berth->is_changed)
        atomic_store_explicit(&berth->level, NULL, memory_order_release);
    else
        atomic_store_explicit(&world->berths[tile], 0, memory_order_release);
}

// Gates that stayed where their tiles were would cut the room into gaps too small for any tile. So
// the first move to the last gap. A query may still read the old ones, until the next reclaim.
static void pack_gates(wendi_world* world) {
    wendi_tile_berth *first = NULL, *gap = NULL;
    for (wendi_tile_berth* berth = NULL; (berth = wendi_next_berth(world, berth));) {
        if (first && is_gap_for(world, berth, first->bytes)) gap = berth;
        if (!first && berth->state == WENDI_BERTH_GATES) first = berth;
    }
    if (!gap) return;
    gap->bytes -= first->bytes;
    wendi_tile_berth* moved = berth_at(world, offset_of(world, gap) + gap->bytes);
    memcpy(moved, first,
           WENDI_BERTH_BYTES + wendi_gate_words(wendi_berth_gates(first)) * sizeof(uint32_t));
    world->used_bytes += moved->bytes;
    first->state = WENDI_BERTH_REPLACED;
    publish(world, moved);
}

void wendi_reclaim_berths(wendi_world* world) {
    world->rover = 0;
    for (wendi_tile_berth* berth = NULL; (berth = wendi_next_berth(world, berth));) {
        if (berth->state == WENDI_BERTH_REPLACED) shrink(world, berth, 0);
        if (berth->state != WENDI_BERTH_UNLOADED) continue;
        berth->state = WENDI_BERTH_GATES;
        shrink(world, berth, wendi_berth_head(wendi_gate_words(wendi_berth_gates(berth))));
    }
    pack_gates(world);
}
