// NaviGator: rooms grow together from the level's seeds, and then one by one on the floor that is
// left.
#include "bake/graphs/graphs.h"
#include "bake/graphs/growth.h"
#include "bake/graphs/room_graph.h"

// Rooms that grow together are tested against each other one by one.
enum { MOST_SEEDS = 4096 };

static wend_status plant_given(const wendi_graph_builder* builder, wendi_partition* partition,
                               size_t index, wendi_growth* growths, uint32_t* planted) {
    wendi_footing footing;
    const char* fault = "is inside an obstacle, or has no floor within half the agent's height";
    if (wendi_graph_given_point(builder, index, &footing)) {
        wendi_seed seed = {wendi_xy_of(footing.point), footing.triangle};
        if (wendi_plant(partition, seed, (wendi_xy){1, 0}, &growths[*planted])) {
            ++*planted;
            return WEND_OK;
        }
        WENDI_TRY(wendi_report(builder->bake, "rooms", 0));
        fault = "is on a wall, on the border of a layer or on another seed";
    }
    if (wendi_may_miss(builder->misses, index)) return WEND_OK;
    const double* given = builder->def->points + 3 * index;
    return WENDI_FAIL(builder->bake->error, WEND_BAD_INPUT,
                      "the seed of room %zu, at (%g, %g, %g), %s; move it onto open floor", index,
                      given[0], given[1], given[2], fault);
}

wend_status wendi_fill_navigator(wendi_graph_builder* builder) {
    const wendi_bake* bake = builder->bake;
    size_t count = builder->def->point_count;
    if (count > MOST_SEEDS)
        return WENDI_FAIL(
            bake->error, WEND_BAD_INPUT,
            "there are %zu seeds of rooms; give at most %d, and the bake plants the rest", count,
            MOST_SEEDS);
    double unity = wendi_graph_size(builder, builder->ground->record->agent_height / 2);
    wendi_partition partition;
    WENDI_TRY(wendi_partition_init(bake, &builder->ground->floor, &partition));
    wendi_growth* growths = WENDI_NEW(bake->pool, wendi_growth, count);
    if (!growths) return wendi_out_of_memory(bake);
    uint32_t planted = 0;
    for (size_t i = 0; i < count; i++)
        WENDI_TRY(plant_given(builder, &partition, i, growths, &planted));
    wendi_grow_rooms(&partition, growths, planted, unity);
    wendi_release(bake->pool, growths);
    return wendi_finish_rooms(builder, &partition, (wendi_planting){.unity = unity});
}
