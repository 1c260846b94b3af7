#include "bake/surface/snap.h"

#include <stdlib.h>

typedef WENDI_ARRAY(uint64_t) key_list;

static uint64_t key_of(int32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

static wendi_spot least_of(const wendi_ring_segment* s) {
    return (wendi_spot){s->from.x < s->to.x ? s->from.x : s->to.x,
                        s->from.y < s->to.y ? s->from.y : s->to.y};
}

static wendi_spot most_of(const wendi_ring_segment* s) {
    wendi_spot least = least_of(s);
    return (wendi_spot){s->from.x + s->to.x - least.x, s->from.y + s->to.y - least.y};
}

// length * part / whole, rounded half up. The product needs 75 bits, so doubles guess the answer
// and the remainder, which is small and so survives wrapping round, corrects it.
static int32_t scaled(int32_t length, int64_t part, int64_t whole) {
    int64_t guess = (int64_t)floor(length * ((double)part / (double)whole)) - 1;
    uint64_t remainder = 2 * (uint64_t)(int64_t)length * (uint64_t)part + (uint64_t)whole -
                         2 * (uint64_t)guess * (uint64_t)whole;
    return (int32_t)(guess + (int64_t)(remainder / (2 * (uint64_t)whole)));
}

static bool are_opposite(int64_t a, int64_t b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

static bool find_crossing(const wendi_ring_segment* a, const wendi_ring_segment* b,
                          wendi_spot* crossing) {
    int64_t before = wendi_turn(b->from, b->to, a->from), after = wendi_turn(b->from, b->to, a->to);
    if (!are_opposite(before, after) ||
        !are_opposite(wendi_turn(a->from, a->to, b->from), wendi_turn(a->from, a->to, b->to)))
        return false;
    int64_t part = llabs(before), whole = part + llabs(after);
    *crossing = (wendi_spot){a->from.x + scaled(a->to.x - a->from.x, part, whole),
                             a->from.y + scaled(a->to.y - a->from.y, part, whole)};
    return true;
}

// Tests only the pairs that overlap along x.
static bool list_spots(wendi_pool* pool, const wendi_ring_segment* segments, uint32_t count,
                       key_list* spots) {
    uint64_t* order = WENDI_NEW(pool, uint64_t, count);
    if (!order) return false;
    for (uint32_t i = 0; i < count; i++) order[i] = key_of(least_of(&segments[i]).x, i);
    if (!wendi_sort(pool, order, count, 32)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const wendi_ring_segment* a = &segments[(uint32_t)order[i]];
        if (!WENDI_PUSH(pool, *spots, key_of(a->from.x, (uint32_t)a->from.y))) return false;
        uint64_t end = key_of(most_of(a).x, UINT32_MAX);
        for (uint32_t j = i + 1; j < count && order[j] <= end; j++) {
            wendi_spot at;
            if (find_crossing(a, &segments[(uint32_t)order[j]], &at) &&
                !WENDI_PUSH(pool, *spots, key_of(at.x, (uint32_t)at.y)))
                return false;
        }
    }
    wendi_release(pool, order);
    return wendi_sort(pool, spots->items, spots->count, 0);
}

// Of a square's corners only the least belongs to it, as rounding half up has it.
static bool passes_square(const wendi_ring_segment* segment, wendi_spot middle) {
    int64_t x = segment->to.x - segment->from.x, y = segment->to.y - segment->from.y;
    int64_t turn = 2 * wendi_turn(segment->from, segment->to, middle);
    return llabs(turn) < llabs(x) + llabs(y) || turn == x - y;
}

static uint32_t first_spot_from(const wendi_snapped* snapped, int32_t x) {
    uint32_t low = 0, high = snapped->spots.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (snapped->spots.items[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool bend_segment(wendi_pool* pool, const wendi_ring_segment* segment, key_list* stops,
                         wendi_snapped* snapped) {
    wendi_spot least = least_of(segment), most = most_of(segment);
    stops->count = 0;
    for (uint32_t i = first_spot_from(snapped, least.x);
         i < snapped->spots.count && snapped->spots.items[i].x <= most.x; i++) {
        wendi_spot spot = snapped->spots.items[i];
        if (spot.y < least.y || spot.y > most.y || !passes_square(segment, spot)) continue;
        int32_t distance = abs(spot.x - segment->from.x) + abs(spot.y - segment->from.y);
        if (!WENDI_PUSH(pool, *stops, key_of(distance, i))) return false;
    }
    if (!wendi_sort(pool, stops->items, stops->count, 32)) return false;
    for (uint32_t i = 1; i < stops->count; i++)
        if (!WENDI_PUSH(pool, snapped->pieces,
                        (wendi_snapped_piece){(uint32_t)stops->items[i - 1],
                                              (uint32_t)stops->items[i], segment->ring}))
            return false;
    return true;
}

bool wendi_snap_segments(wendi_pool* pool, const wendi_ring_segment* segments, uint32_t count,
                         wendi_snapped* snapped) {
    key_list keys = {0};
    if (!list_spots(pool, segments, count, &keys)) return false;
    for (uint32_t i = 0; i < keys.count; i++) {
        wendi_spot spot = {(int32_t)(keys.items[i] >> 32), (int32_t)(uint32_t)keys.items[i]};
        if ((i == 0 || keys.items[i] != keys.items[i - 1]) &&
            !WENDI_PUSH(pool, snapped->spots, spot))
            return false;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!bend_segment(pool, &segments[i], &keys, snapped)) return false;
    wendi_release(pool, keys.items);
    return true;
}
