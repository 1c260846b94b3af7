// The public corridor, a run at a time. It takes a dock as it does any link, open or not.
#include "runtime/pieces/runs.h"
#include "runtime/search/result.h"

// The size of the first release's wend_corridor.
#define FIRST_CORRIDOR_BYTES (offsetof(wend_corridor, failed_point) + sizeof(uint32_t))

static wend_status add_run(const wendi_asker* asker, const wendi_route_run* run,
                           wend_corridor* corridor) {
    wendi_entry entry = wendi_enter_frame(asker, run->frame);
    wend_corridor part = {.struct_size = sizeof part};
    if (corridor->disk_count < corridor->disk_capacity) {
        part.disks = corridor->disks + corridor->disk_count;
        part.disk_capacity = corridor->disk_capacity - corridor->disk_count;
    }
    wend_status status = wendi_level_walk_corridor(entry.level, entry.rigid, &run->route,
                                                   &entry.options.walker, &part);
    if (status != WEND_OK && status != WEND_OUT_OF_POINTS) {
        corridor->disk_count = 0;
        corridor->failed_point = run->first + part.failed_point;
        return status;
    }
    corridor->disk_count += part.disk_count;
    for (uint32_t i = 0; i < wendi_min_u32(part.disk_count, part.disk_capacity); i++) {
        wend_corridor_disk* disk = &part.disks[i];
        disk->centre = wendi_point_out(entry.rigid, disk->centre);
        disk->left = wendi_point_out(entry.rigid, disk->left);
        disk->right = wendi_point_out(entry.rigid, disk->right);
        if (i + 1 == part.disk_count && run->way != WENDI_NONE)
            disk->link = asker->pieces->docks[run->way / 2].id;
    }
    return WEND_OK;
}

wend_status wend_walk_corridor(const wend_level* level, const wend_path* route,
                               const wend_walk_options* options, wend_corridor* corridor) {
    if (!wendi_is_sized(corridor) || corridor->struct_size < FIRST_CORRIDOR_BYTES)
        return WEND_BAD_ARGUMENT;
    wend_corridor empty = {.disk_capacity = corridor->disk_capacity, .disks = corridor->disks};
    wendi_write_sized(corridor, &empty, sizeof empty);
    if ((!corridor->disks && corridor->disk_capacity > 0) || !wendi_holds_route(route))
        return WEND_BAD_ARGUMENT;
    if (!wendi_walks_among_pieces(options))
        return wendi_level_walk_corridor(level, NULL, route, options, corridor);
    wendi_asker asker;
    WENDI_TRY(wendi_begin_asking(&asker, level, false, options));
    for (uint32_t next = 0; next < route->point_count;) {
        wendi_route_run run = wendi_run_around(&asker, route, next);
        if (run.first != next) {
            // The piece has left the dock's far end behind.
            corridor->disk_count = 0;
            corridor->failed_point = next;
            return WEND_BAD_START;
        }
        WENDI_TRY(add_run(&asker, &run, corridor));
        next = run.first + run.route.point_count;
    }
    return corridor->disk_count > corridor->disk_capacity ? WEND_OUT_OF_POINTS : WEND_OK;
}
