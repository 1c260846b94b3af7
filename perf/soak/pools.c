#include "perf/soak/pools.h"

#include "runtime/crowd/crowd.h"
#include "runtime/fly/volumes/volumes.h"
#include "runtime/format/world/room.h"
#include "runtime/search/overlay.h"
#include "runtime/squad/squad.h"
#include "runtime/walk/query/changes.h"

uint64_t squad_items_out(const wend_squad* squad) {
    uint64_t count = squad->handles.end;
    for (uint32_t i = 0; i < squad->lane_count; i++) count += squad->lanes[i].slot != WENDI_NONE;
    return count;
}

// Here and below, the free lists are walked, as a count can be right while a list is not.
uint64_t crowd_items_out(const wend_crowd* crowd) {
    uint64_t count = (uint64_t)crowd->handles.end + crowd->follower_count;
    for (uint32_t i = 0; i < crowd->lane_count; i++) {
        const wendi_route_pool* pool = &crowd->lanes[i].pool;
        uint32_t out = pool->untouched, chunk = pool->first_free;
        for (; chunk != WENDI_NO_CHUNK && out > 0; chunk = pool->chunks[chunk].next) out--;
        count += wendi_max_u32(out, pool->used) + (chunk != WENDI_NO_CHUNK) +
                 (crowd->lanes[i].slot != WENDI_NONE);
    }
    return count;
}

uint64_t overlay_items_out(const wend_overlay* overlay) {
    uint64_t count = (uint64_t)overlay->ground->obstacle_handles.end +
                     overlay->ground->link_handles.end + overlay->volumes->handles.end +
                     overlay->ground->obstacles.carved_count;
    const wendi_mesh_store* store = &overlay->ground->obstacles.carver.store;
    if (!store->states) return count;
    uint32_t out = store->spare, head = store->first_head + store->unused;
    for (uint32_t at = store->states[head].next; at != head && out > 0; out--)
        at = store->states[at].next;
    return count + wendi_max_u32(out, store->spare - store->free.triangles) + store->spare -
           store->free.vertices;
}

// A changed tile leaves its gates behind, once.
uint64_t world_items_out(const wend_level* level) {
    const wendi_world* world = level->world;
    uint64_t count = world->loaded_count, bytes = 0;
    for (const wendi_tile_berth* berth = NULL; (berth = wendi_next_berth(world, berth));) {
        if (berth->state == WENDI_BERTH_FREE) continue;
        bytes += berth->bytes;
        count += berth->state != WENDI_BERTH_GATES || wendi_berth_of(world, berth->tile) != berth;
    }
    return count + (bytes != world->used_bytes);
}
