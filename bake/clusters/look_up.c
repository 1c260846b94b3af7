// Questions that the stages ask of a survey.
#include "bake/clusters/relief.h"
#include "bake/core/union_find.h"

uint32_t wendi_first_basin_at(const wendi_survey* survey, wendi_voxel voxel) {
    const wendi_basins* basins = &survey->basins;
    uint32_t key = wendi_block_key(voxel), at = 0;
    for (uint32_t span = survey->sorted_count; span > 1; span -= span / 2)
        at = basins->items[at + span / 2].key <= key ? at + span / 2 : at;
    if (survey->sorted_count == 0 || !wendi_cube_holds(wendi_basin_cube(&basins->items[at]), voxel))
        return WENDI_NONE;
    while (at > 0 && basins->items[at - 1].key == basins->items[at].key) at--;
    return at;
}

uint32_t wendi_basin_at(const wendi_survey* survey, wendi_voxel voxel) {
    uint32_t first = wendi_first_basin_at(survey, voxel);
    if (first == WENDI_NONE || survey->basins.items[first].is_open) return first;
    wendi_relief relief;
    wendi_measure_relief(survey->flight, wendi_basin_cube(&survey->basins.items[first]), &relief,
                         NULL);
    uint32_t cell = wendi_block_index(voxel);
    return relief.widths[cell] ? first + relief.basins[cell] : WENDI_NONE;
}

uint32_t* wendi_join_basins(const wendi_bake* bake, const wendi_survey* survey) {
    uint32_t* sets = WENDI_NEW(bake->pool, uint32_t, survey->basins.count);
    if (!sets) return NULL;
    wendi_make_sets(sets, survey->basins.count);
    for (uint32_t i = 0; i < survey->saddles.count; i++)
        wendi_unite_sets(sets, survey->saddles.items[i].basins[0],
                         survey->saddles.items[i].basins[1]);
    for (uint32_t index = 0; index < survey->basins.count; index++) sets[index] = sets[sets[index]];
    return sets;
}

wendi_voxel wendi_saddle_voxel(const wendi_survey* survey, uint32_t saddle) {
    const wendi_opening* opening = &survey->openings.items[saddle];
    const wendi_basin* basin = &survey->basins.items[survey->saddles.items[saddle].basins[0]];
    if (opening->axis == WENDI_STITCH)
        return wendi_basin_hub(
            basin->is_bead ? basin
                           : &survey->basins.items[survey->saddles.items[saddle].basins[1]]);
    wendi_cube cube = wendi_basin_cube(basin);
    wendi_voxel voxel = wendi_first_sample(&survey->flight->tree, cube);
    voxel.at[opening->axis] = cube.corner.at[opening->axis] + opening->plane;
    for (uint32_t i = 0; i < 2; i++)
        voxel.at[(opening->axis + 1 + i) % 3] +=
            (opening->gate >> 3 * i & 7) * cube.side / WENDI_BLOCK_SIDE;
    return voxel;
}
