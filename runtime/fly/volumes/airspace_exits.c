// The ways out of the closed volumes round a point, and into the limits.
#include "runtime/fly/volumes/airspace.h"

enum { MOST_VOLUMES_CROSSED = 8 };

// Longer than any volume that has no blur.
#define FAR_AWAY 65536.0

static const wendi_volume* volume_at(const wendi_airspace* air, wendi_exact point, double margin) {
    double fraction = INFINITY;
    return wendi_airspace_first(air, (wendi_segment){point, point}, margin, &fraction);
}

static bool leave(const wendi_airspace* air, wendi_exact heading, double clearance,
                  wendi_exact* point, wendi_work* work) {
    for (uint32_t i = 0; i < MOST_VOLUMES_CROSSED; i++) {
        const wendi_volume* volume = volume_at(air, *point, clearance / 2);
        if (!volume) return true;
        if (volume == &wendi_beyond_limits) {
            *point = wendi_nearest_in_limits(air, *point, clearance, work);
            continue;
        }
        if (wendi_exact_length(heading) == 0) return false;
        work->spent += WENDI_ESCAPE_EXIT_CYCLES;
        wendi_volume copy;
        volume = wendi_volume_for(air, volume, &copy);
        double far = volume->blur > 0 ? 4 * (wendi_exact_length(volume->half) + volume->radius) : 0;
        wendi_segment back = {wendi_exact_step(*point, heading, FAR_AWAY + far), *point};
        double contact = wendi_volume_contact(volume, back, wendi_berth(air, volume) + clearance);
        *point = wendi_exact_lerp(back.from, back.to, wendi_min_f64(contact, 1));
    }
    return false;
}

uint32_t wendi_find_exits(const wendi_airspace* air, wendi_exact point, double clearance,
                          wendi_exact exits[WENDI_MAX_EXITS], wendi_work* work) {
    const wendi_volume* volume = volume_at(air, point, clearance / 2);
    if (!volume) return 0;
    wendi_exact entry = wendi_nearest_in_limits(air, point, clearance, work);
    // A wall may leave no room at the nearest way in, so the others begin to the side of it.
    double aside = wendi_exact_distance(entry, point) > 0 ? 1.5 * air->radius + 1 : 0;
    volume = volume_at(air, entry, clearance / 2);
    wendi_volume copy;
    uint32_t count = 0;
    for (int32_t i = 0; i < WENDI_MAX_EXITS; i++) {
        const int32_t steps[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        wendi_exact heading = wendi_exact_unit((wendi_exact){{steps[0], steps[1], steps[2]}});
        wendi_exact found = wendi_exact_step(entry, heading, aside);
        if (i == WENDI_MAX_EXITS / 2 && volume && volume != &wendi_beyond_limits)
            heading = wendi_volume_outward(wendi_volume_for(air, volume, &copy), entry);
        if (!leave(air, heading, clearance, &found, work)) continue;
        double distance = wendi_exact_distance(point, found);
        uint32_t at = count++;
        for (; at > 0 && wendi_exact_distance(point, exits[at - 1]) > distance; at--)
            exits[at] = exits[at - 1];
        exits[at] = found;
    }
    return count;
}
