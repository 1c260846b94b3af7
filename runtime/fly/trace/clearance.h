// How far the voxel centres are from the geometry. The baker and the runtime both ask here, so they
// agree to the bit on where a flier fits.
//
// A voxel is open for a radius if the square of its centre's clearance, less the step slack, is
// over the square of the radius plus the skin. The segment between two open voxels that share a
// face is then clear.
#ifndef WENDI_FLY_TRACE_CLEARANCE_H
#define WENDI_FLY_TRACE_CLEARANCE_H

#include "runtime/format/flight/flight.h"
#include "runtime/work/budget.h"

// The squared distance to the geometry from each of the 8^3 voxel centres
// first + step * (x, y, z) + 0.5, at index x + 8y + 64z, and at most reach^2. `step` is 1, 2, 4 or
// 8. Exact, and independent of `reach` below it; 0 inside solid space. In a level with solids, the
// square from voxels that lie on the grid has the step slack added, as they need none.
void wendi_measure_clearances(const wendi_flight* flight, wendi_voxel first, int32_t step,
                              float reach, float squares[WENDI_BLOCK_VOXELS], wendi_work* work);

// How much lower the squared clearance may be between two voxel centres than at both.
float wendi_step_slack(const wendi_flight* flight);

// The voxels of the block at `corner` that are in bounds and open for `radius`: bit for bit what
// the squares give. `corner` must be in bounds.
wendi_block wendi_open_voxels(const wendi_flight* flight, wendi_voxel corner, float radius,
                              wendi_work* work);

// The blocked voxels cover all the geometry within the bounds. This is the least distance from a
// box of voxel centres to a face of the bounds past which there is more, or infinity.
float wendi_gap_to_spill(const wendi_flight* flight, wendi_voxel first, wendi_voxel last);

// The voxels of the block at `corner` between which the blocked voxels alone show a flier to be
// clear. Among solids that is most of the open ones, and far quicker to tell.
wendi_block wendi_plainly_open_voxels(const wendi_flight* flight, wendi_voxel corner, float radius,
                                      wendi_work* work);

#endif
