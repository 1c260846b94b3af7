#include "runtime/overlay/tile_room.h"

// In the cache line before a run.
typedef struct run_head {
    uint64_t bytes; // with that line
    bool is_used;
} run_head;

static run_head* head_at(void* start, uint64_t offset) {
    return (run_head*)((uint8_t*)start + offset);
}

static run_head* head_of(void* run) {
    return (run_head*)((uint8_t*)run - WENDI_CACHE_LINE);
}

static uint64_t with_head(uint64_t bytes) {
    return (bytes + 2 * (uint64_t)WENDI_CACHE_LINE - 1) / WENDI_CACHE_LINE * WENDI_CACHE_LINE;
}

static void make_free(run_head* head, uint64_t bytes) {
    wendi_arena_unguard(head, (size_t)bytes);
    *head = (run_head){bytes, false};
}

void wendi_open_change_room(wendi_changed_world* changes) {
    if (changes->room_bytes > 0) make_free(head_at(changes->room, 0), changes->room_bytes);
}

static void shrink(run_head* head, uint64_t bytes) {
    if (head->bytes > bytes) make_free(head_at(head, bytes), head->bytes - bytes);
    head->bytes = bytes;
}

static void* first_fit(const wendi_changed_world* changes, uint64_t bytes) {
    for (uint64_t offset = 0; offset < changes->room_bytes;) {
        run_head* head = head_at(changes->room, offset);
        while (!head->is_used && offset + head->bytes < changes->room_bytes &&
               !head_at(head, head->bytes)->is_used)
            head->bytes += head_at(head, head->bytes)->bytes;
        if (!head->is_used && head->bytes >= bytes) {
            shrink(head, bytes);
            head->is_used = true;
            return (uint8_t*)head + WENDI_CACHE_LINE;
        }
        offset += head->bytes;
    }
    return NULL;
}

void wendi_free_run(void* run) {
    if (run) make_free(head_of(run), head_of(run)->bytes);
}

void wendi_forget_tile(wendi_changed_world* changes, wendi_changed_tile** place) {
    wendi_changed_tile* changed = *place;
    if (!changed) return;
    *place = changed->next;
    wendi_free_run(changed);
    changes->edition++;
}

// Gates are small, and keep routes from what is known to be shut. Those of links always stay.
static void evict(wendi_changed_world* changes, const wendi_world* world, bool keeps_gates) {
    for (uint32_t i = 0; i < changes->bucket_side * changes->bucket_side; i++)
        for (wendi_changed_tile** place = &changes->buckets[i].first; *place;) {
            wendi_changed_tile* changed = *place;
            if (changed->is_cut &&
                !wendi_is_cut_into(changed, wendi_tile_of(world, changed->cell).level)) {
                changed->is_cut = false;
                shrink(head_of(changed), with_head(changed->kept_bytes));
            }
            if (changed->is_cut || keeps_gates || changed->pools.slots[WENDI_LINK_ITEM] > 0)
                place = &changed->next;
            else
                wendi_forget_tile(changes, place);
        }
}

void* wendi_take_run(wendi_changed_world* changes, const wendi_world* world, uint64_t bytes) {
    void* run = first_fit(changes, with_head(bytes));
    for (uint32_t round = 0; round < 2 && !run && bytes < changes->room_bytes; round++) {
        evict(changes, world, round == 0);
        run = first_fit(changes, with_head(bytes));
    }
    return run;
}

bool wendi_grow_scratch(wendi_changed_world* changes, const wendi_world* world, uint64_t bytes) {
    if (bytes <= changes->scratch_bytes) return true;
    wendi_free_run(changes->scratch);
    changes->scratch = wendi_take_run(changes, world, bytes);
    if (changes->scratch)
        changes->scratch_bytes = bytes;
    else if (changes->scratch_bytes > 0)
        changes->scratch = first_fit(changes, with_head(changes->scratch_bytes));
    return changes->scratch_bytes == bytes;
}
