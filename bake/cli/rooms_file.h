// NaviGator's rooms and crossings as JSON, as docs/guide/graphs.md gives it.
#ifndef WENDI_CLI_ROOMS_FILE_H
#define WENDI_CLI_ROOMS_FILE_H

#include "runtime/format/ground/ground.h"

#include <stdio.h>

// The navigator graph must have been baked.
void wendi_write_rooms(const wendi_ground* ground, FILE* stream);

#endif
