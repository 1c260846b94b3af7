#include "runtime/crowd/profiles.h"

wendi_profiles wendi_profiles_lay_out(wendi_arena* arena, uint32_t capacity, uint32_t slot_count) {
    wendi_profiles profiles = {.capacity = capacity, .end = 1};
    profiles.items = wendi_arena_take(arena, capacity, sizeof *profiles.items);
    profiles.of_slot = wendi_arena_take(arena, slot_count, sizeof *profiles.of_slot);
    return profiles;
}

void wendi_profiles_init(wendi_profiles* profiles, const wendi_land* land) {
    profiles->items[0] =
        (wendi_profile){.traits = {.land = *land, .frame = WENDI_MAIN_FRAME}, .users = 1};
}

bool wendi_is_same_filter(const wend_filter* a, const wend_filter* b) {
    for (uint32_t area = 0; area < WEND_MAX_AREAS; area++)
        if (a->costs[area] != b->costs[area]) return false;
    return a->closed_areas == b->closed_areas;
}

bool wendi_is_same_traits(const wendi_traits* a, const wendi_traits* b) {
    return a->frame == b->frame && a->land.height == b->land.height &&
           a->filter.struct_size == b->filter.struct_size &&
           wendi_is_same_filter(&a->filter, &b->filter);
}

uint32_t wendi_find_profile(const wendi_profiles* profiles, const wendi_traits* traits,
                            uint32_t present) {
    uint32_t spare = WENDI_NONE;
    for (uint32_t i = 0; i < profiles->end; i++) {
        const wendi_profile* profile = &profiles->items[i];
        if (profile->users > 0 && wendi_is_same_traits(&profile->traits, traits)) return i;
        if (spare == WENDI_NONE && profile->users == (i == present)) spare = i;
    }
    return spare == WENDI_NONE && profiles->end < profiles->capacity ? profiles->end : spare;
}

void wendi_join_profile(wendi_profiles* profiles, uint32_t slot, uint32_t index,
                        const wendi_traits* traits) {
    for (; profiles->end <= index; profiles->end++) profiles->items[profiles->end].users = 0;
    profiles->items[index].traits = *traits;
    profiles->items[index].users++;
    profiles->of_slot[slot] = (uint16_t)index;
}

void wendi_leave_profile(wendi_profiles* profiles, uint32_t slot) {
    profiles->items[profiles->of_slot[slot]].users--;
    while (profiles->items[profiles->end - 1].users == 0) profiles->end--;
}

void wendi_profiles_enter(wendi_profiles* profiles, const wend_level* level,
                          const wendi_scene* scene) {
    profiles->differ_in_height = profiles->has_riders = false;
    profiles->tallest = (float)scene->storey;
    profiles->items[0].scene = *scene;
    for (uint32_t i = 1; i < profiles->end; i++) {
        wendi_profile* profile = &profiles->items[i];
        if (profile->users == 0) continue;
        profile->scene = *scene;
        wendi_fit_scene(&profile->scene, level, &profile->traits);
        profiles->differ_in_height |= profile->traits.land.height != scene->land.height;
        double scale = profile->traits.land.chart.lattice.unit / scene->land.chart.lattice.unit;
        profiles->tallest =
            wendi_max_f32(profiles->tallest, (float)(profile->scene.storey * scale));
        profiles->has_riders |= profile->traits.frame != WENDI_MAIN_FRAME;
    }
}

void wendi_keep_within_reach(const wendi_profiles* profiles, wendi_stepper* stepper) {
    const wendi_body* own = stepper->neighbours[stepper->neighbour_count];
    uint32_t count = 0;
    for (uint32_t i = 0; i < stepper->neighbour_count; i++) {
        const wendi_body* other = stepper->neighbours[i];
        const wendi_body* lower = other->height < own->height ? other : own;
        if (fabsf(other->height - own->height) <=
            wendi_profile_of(profiles, lower->slot % WENDI_GHOST)->scene.storey)
            stepper->neighbours[count++] = other;
    }
    stepper->neighbour_count = count;
    for (uint32_t i = 0; i < 4; i++) stepper->neighbours[count + i] = own;
}
