// From a floor that is divided into rooms to its route graph and its sections.
#ifndef WENDI_ROOM_GRAPH_H
#define WENDI_ROOM_GRAPH_H

#include "bake/graphs/builder.h"
#include "bake/graphs/growth.h"

// Fills the rest of the floor with rooms, adds their graph, and releases the partition.
wend_status wendi_finish_rooms(wendi_graph_builder* builder, wendi_partition* partition,
                               wendi_planting planting);

// Adds the sections of the rooms, and of their crossings for NaviGator.
wend_status wendi_store_rooms(wendi_graph_builder* builder, const wendi_partition* partition);

// A point well inside a room.
wendi_seed wendi_middle_of_room(const wendi_floor* floor, const wendi_grown_room* room);

// On the ground plane, in lattice units.
double wendi_floor_area(const wendi_floor* floor);

#endif
