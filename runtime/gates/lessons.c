#include "runtime/gates/lessons.h"

static wendi_lesson* first_lesson(const wendi_lessons* lessons, uint32_t cell) {
    uint32_t first = 0;
    for (uint32_t end = lessons->count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (lessons->items[middle].cell < cell)
            first = middle + 1;
        else
            end = middle;
    }
    return &lessons->items[first];
}

bool wendi_learn(wendi_lessons* lessons, wendi_lesson lesson) {
    if (lessons->count == lessons->capacity) return false;
    wendi_lesson* place = first_lesson(lessons, lesson.cell);
    memmove(place + 1, place, (size_t)(lessons->items + lessons->count++ - place) * sizeof lesson);
    *place = lesson;
    return true;
}

void wendi_forget_gates(wendi_lessons* lessons, uint32_t cell) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lessons->count; i++)
        if (lessons->items[i].cell != cell && lessons->items[i].beyond == WENDI_ANY_GATE)
            lessons->items[kept++] = lessons->items[i];
    lessons->count = kept;
}

wendi_tile_lore wendi_lore_of(const wendi_gatekeeper* keeper, const wendi_lessons* lessons,
                              const wendi_gate_end ends[2], wendi_gatehouse house) {
    const wendi_lesson *first = first_lesson(lessons, house.cell), *end = first;
    while (end < lessons->items + lessons->count && end->cell == house.cell) end++;
    return (wendi_tile_lore){house, keeper, ends, first, end};
}

float wendi_expected_rate(const wendi_tile_lore* lore, uint32_t entry, uint32_t exit) {
    const wendi_gatehouse* house = &lore->house;
    uint32_t first = entry < house->count ? entry : exit,
             second = exit < house->count ? exit : entry;
    if (first >= house->count) return 1;
    return (wendi_gate_rate(lore->keeper->traveller, wendi_gate_at(house->gates, first)) +
            wendi_gate_rate(lore->keeper->traveller, wendi_gate_at(house->gates, second))) /
           2;
}

// `end` says which of the query's ends WENDI_END_GATE stands for.
static wendi_f4 place_of(const wendi_tile_lore* lore, uint32_t gate, uint32_t end) {
    return gate < lore->house.count ? wendi_hub_of(lore->keeper, &lore->house, gate)
                                    : wendi_f4_at(lore->ends[end].terminus.place);
}

// The ways from one place to two gates differ by no more than the way between those.
static float infer_detour(const wendi_tile_lore* lore, wendi_f4 place, uint32_t known,
                          float known_detour, uint32_t gate) {
    const wendi_gatekeeper* keeper = lore->keeper;
    const wendi_gates* gates = lore->house.gates;
    if (known_detour == INFINITY || wendi_max_u32(known, gate) >= lore->house.count ||
        wendi_gate_root(gates, known, keeper->traveller->width) !=
            wendi_gate_root(gates, gate, keeper->traveller->width))
        return 0;
    wendi_f4 first = wendi_hub_of(keeper, &lore->house, known),
             second = wendi_hub_of(keeper, &lore->house, gate);
    float between = wendi_gate_way(keeper, first, second) + wendi_baked_detour(lore, known, gate);
    float excess = between - wendi_gate_way(keeper, place, first) - known_detour;
    // Among an overlay's items, the way between the two may be any longer than was baked.
    if (excess < 0 && !wendi_is_changed_for(keeper->traveller, lore->house.cell)) excess = -excess;
    return excess - wendi_gate_way(keeper, place, second);
}

float wendi_expected_detour(const wendi_tile_lore* lore, uint32_t entry, uint32_t exit,
                            uint32_t beyond) {
    float detour = wendi_baked_detour(lore, entry, exit), guess = 0;
    bool is_known = false;
    for (const wendi_lesson* lesson = lore->first; lesson < lore->end; lesson++) {
        if ((lesson->entry == entry || lesson->entry == WENDI_ANY_GATE) && lesson->exit == exit) {
            if (lesson->beyond != beyond && lesson->beyond != WENDI_ANY_GATE) continue;
            detour = wendi_max_f32(detour, lesson->detour);
            is_known = true;
        } else if (lesson->entry == entry) {
            guess = wendi_max_f32(guess, infer_detour(lore, place_of(lore, entry, 0), lesson->exit,
                                                      lesson->detour, exit));
        } else if (lesson->exit == exit) {
            guess = wendi_max_f32(guess, infer_detour(lore, place_of(lore, exit, 1), lesson->entry,
                                                      lesson->detour, entry));
        }
    }
    return is_known ? detour : wendi_max_f32(detour, guess);
}
