#include "perf/worst/trips.h"

#include "bake/generate/scenario_rows.h"
#include "perf/standalone/host.h"

enum { SAMPLES = 1000 };

static wend_error error;

static void check(wend_status status) {
    if (status != WEND_OK) fail("the rows", error.message);
}

wendi_trips get_trips(const wendi_baked_level* baked, const wendi_path_finder* finder,
                      const char* file) {
    wendi_trips trips;
    if (finder->walk_context) {
        check(file ? wendi_trips_read(file, baked, &trips, &error)
                   : wendi_trips_allocate(SAMPLES, &trips, &error));
        if (!file) check(wendi_walker_trips_draw(finder, baked, 0, &trips, &error));
        return trips;
    }
    wendi_scenario rows;
    wendi_scenario_def def = {.row_count = SAMPLES, .radius = finder->flier.radius};
    check(file ? wendi_scenario_read(file, &rows, &error)
               : wendi_scenario_generate(baked, &def, &rows, &(uint64_t){0}, &error));
    check(wendi_trips_of_voxels(&rows, &baked->info, &trips, &error));
    wendi_scenario_free(&rows);
    return trips;
}
