// Fliers that cross a belt while its tiles stream, as a game would drive them.
#ifndef WEND_PERF_WORLD_CONVOY_H
#define WEND_PERF_WORLD_CONVOY_H

#include "perf/world/belt.h"

#define CONVOY_RADIUS 1.0F
#define CONVOY_SPEED 100.0F
#define CONVOY_ACCELERATION 100.0F

// The blob is the baker's. The voxel is a metre.
wend_baker* convoy_bake(const belt* debris, double tile_size, const void** blob, size_t* bytes);

typedef struct convoy_def {
    const belt* debris;
    const uint8_t* blob; // stands for the disk
    size_t blob_bytes;
    size_t budget; // for the level, the scratch, the squad and the largest tile's blob
    uint32_t fliers;
    uint32_t calls; // at hulls on the way, by all but each fourth, which goes corner to corner
} convoy_def;

typedef struct convoy_log {
    uint64_t whole_bytes; // with every tile loaded
    uint64_t peak_bytes;  // of the budget
    uint64_t steps;       // each of one flier, until it arrives
    uint64_t close_steps; // within a radius more of a triangle
    uint64_t idle_steps;  // at rest, for want of a tile
    uint64_t searches;
    uint32_t frames, arrived, loads, drops;
    double flown;                          // by all
    double wall_gap, flier_gap;            // the least, less the radii
    double top_speed, top_acceleration;    // from positions, and from velocities
    double update_seconds, stream_seconds; // of CPU time
} convoy_log;

// Loads one tile a frame at most, and ends when all have arrived or should have long ago.
convoy_log convoy_cross(const convoy_def* def);

#endif
