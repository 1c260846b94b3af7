// A flier for a squad to hunt. It never stops, and goes by turns to a tight place and an open one.
#ifndef WENDI_GENERATE_PLAYER_H
#define WENDI_GENERATE_PLAYER_H

#include "bake/generate/path_finder.h"
#include "bake/import/baked_level.h"
#include "platform/vector.h"

enum { WENDI_PLAYER_HAUNTS = 256, WENDI_PLAYER_POINTS = 4096 };

typedef struct wendi_player {
    wendi_baked_level baked; // Borrowed.
    wendi_path_finder finder;
    wend_vec3 haunts[WENDI_PLAYER_HAUNTS]; // Places near walls, all of one component.
    float tightness[WENDI_PLAYER_HAUNTS];
    wend_vec3 points[WENDI_PLAYER_POINTS];
    uint32_t haunt_count, point_count, next_point, legs;
    wendi_exact position;
    double speed, top_speed, size;
    uint64_t seed;
} wendi_player;

// The caller frees `player->finder`, also after a failure.
wend_status wendi_player_init(wendi_player* player, const wendi_baked_level* baked,
                              const wend_fly_options* options, float top_speed, uint64_t seed,
                              wend_error* error);

wend_vec3 wendi_player_position(const wendi_player* player);

// In a world that streams it loads tiles to find each leg, and fails if one cannot be read.
wend_status wendi_player_fly(wendi_player* player, double seconds, wend_error* error);

#endif
