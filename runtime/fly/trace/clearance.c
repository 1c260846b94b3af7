#include "runtime/fly/trace/clearance.h"

#include "runtime/fly/trace/voxel_clearance.h"

void wendi_measure_clearances(const wendi_flight* flight, wendi_voxel first, int32_t step,
                              float reach, float squares[WENDI_BLOCK_VOXELS], wendi_work* work) {
    for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++) squares[i] = reach * reach;
    wendi_lower_to_voxels(&flight->tree, first, step, squares, work);
}

float wendi_step_slack(const wendi_flight* flight) {
    (void)flight;
    return 0; // along an axis, the distance from a voxel is least at one of the centres
}

wendi_block wendi_open_voxels(const wendi_flight* flight, wendi_voxel corner, float radius,
                              wendi_work* work) {
    float reach = radius + WENDI_SKIN;
    return wendi_beyond_voxels(&flight->tree, corner, reach * reach, wendi_step_slack(flight),
                               work);
}
