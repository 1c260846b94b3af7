// Races Wend and Detour on a surface, and prints what passes.h describes.
#include <stdio.h>
#include <stdlib.h>

#include "perf/mesh/obstacles.h"
#include "perf/standalone/host.h"
#include "perf/walk/passes.h"

// Those of Recast's demo.
static const float peer_height = 2, peer_step = 0.9F;

static detour* bake_peer(const char* surface, walker agent) {
    obstacles level = obstacles_read(surface);
    if (!level.triangles) fail(surface, "is not a mesh");
    wend_vec3* corners = obstacle_corners(&level);
    detour* peer = detour_create(corners, level.count, agent);
    if (!peer) fail(surface, "Recast made no mesh");
    free(corners);
    obstacles_free(&level);
    return peer;
}

int main(int argc, char** argv) {
    if (argc != 7) {
        fputs("usage: wend_walk_race SURFACE LEVEL.wend SCENARIO.walkscen ROWS RADIUS CELL\n",
              stderr);
        return 2;
    }
    size_t rows = strtoul(argv[4], NULL, 10);
    walker agent = {strtof(argv[5], NULL), peer_height, peer_step, strtof(argv[6], NULL)};
    if (!(agent.cell > 0)) fail("CELL", "must be above zero");
    detour* peer = bake_peer(argv[1], agent);
    race_passes(argv[2], argv[3], rows, agent.radius, peer);
    detour_free(peer);
    return 0;
}
