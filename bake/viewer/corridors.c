// The corridors round walkers' paths, as shapes.
#include "bake/import/common/encoding.h"
#include "bake/viewer/cells.h"
#include "bake/viewer/shapes.h"

#include <wend/corridor.h>

#include <stdlib.h>

// False if a point is off the floor.
static bool read_route(const wendi_baked_level* baked, const wendi_text* text, wend_path* route) {
    wendi_text value = *text;
    wendi_cells cells = wendi_cells_of(text, ' ');
    double position[3] = {0};
    for (size_t i = 0; i < text->field_count && wendi_cells_next(&cells, &value.fields[0]); i++) {
        if (wendi_text_real(&value, 0, "", &position[i % 3], NULL) != WEND_OK) return false;
        if (i % 3 < 2) continue;
        wend_vec3 point = wendi_level_point(baked, position);
        wend_floor_point floor = {.struct_size = sizeof floor};
        if (wend_walk_nearest_floor(baked->level, point, baked->info.agent_height / 16, &floor) !=
            WEND_OK)
            return false;
        route->points[route->point_count++] = point;
    }
    return true;
}

// Each disk's spokes to its walls, and the axis that joins it to the one before.
static void add_disks(wendi_shapes* shapes, const wendi_baked_level* baked,
                      const wend_corridor* corridor, uint32_t row) {
    wendi_page_lattice lattice = wendi_lattice_of(baked);
    for (uint32_t i = 0; i < corridor->disk_count; i++) {
        const wend_corridor_disk* disk = &corridor->disks[i];
        const wend_vec3 ends[] = {disk->left, disk->right, corridor->disks[i ? i - 1 : 0].centre};
        for (uint32_t end = 0; end < (i ? 3U : 2U); end++) {
            int32_t line[6];
            wendi_lattice_place(&lattice, baked, disk->centre, line);
            wendi_lattice_place(&lattice, baked, ends[end], line + 3);
            wendi_shapes_add(shapes, WEND_SHAPE_LINE, row, line);
        }
    }
}

// False if memory ran out.
static bool add_route(wendi_shapes* shapes, const wendi_baked_level* baked, const wend_path* route,
                      uint32_t row) {
    wend_corridor corridor = {.struct_size = sizeof corridor};
    if (wend_walk_corridor(baked->level, route, NULL, &corridor) != WEND_OUT_OF_POINTS) return true;
    corridor.disk_capacity = corridor.disk_count;
    corridor.disks = calloc(corridor.disk_capacity, sizeof *corridor.disks);
    if (!corridor.disks) return false;
    if (wend_walk_corridor(baked->level, route, NULL, &corridor) == WEND_OK)
        add_disks(shapes, baked, &corridor, row);
    free(corridor.disks);
    return true;
}

wend_status wendi_shapes_add_corridor(wendi_shapes* shapes, const wendi_baked_level* baked,
                                      const wendi_text* text, uint32_t row, wend_error* error) {
    wend_path route = {.struct_size = sizeof route,
                       .points = calloc(text->field_count / 3, sizeof *route.points)};
    bool has_memory =
        route.points && (!read_route(baked, text, &route) || add_route(shapes, baked, &route, row));
    free(route.points);
    return has_memory ? WEND_OK : wendi_no_memory_to_read(text->path, error);
}
