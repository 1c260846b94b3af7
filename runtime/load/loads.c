// The public loads: of a level, of a world and then each of its tiles, and of one tile.
#include "platform/sized.h"
#include "runtime/format/world/room.h"
#include "runtime/load/load.h"

#include <wend/world.h>

_Static_assert(WEND_BLOB_HEAD_BYTES == sizeof(wendi_header), "the head is the header");

static bool has_blob_at(const void* blob, size_t blob_bytes, uint64_t offset) {
    return blob_bytes - offset >= 4 && memcmp((const uint8_t*)blob + offset, "WEND", 4) == 0;
}

wend_status wend_level_measure(const void* blob, size_t blob_bytes, wend_level_needs* needs,
                               wend_error* error) {
    if (!wendi_is_sized(needs))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "needs is NULL or its struct_size is not set");
    wendi_blob_needs own, tile;
    WENDI_TRY(wendi_measure_blob(blob, blob_bytes, true, &own, error));
    wend_level_needs found = {.format_version = own.header.format_version,
                              .level_bytes = own.level_bytes,
                              .scratch_bytes = own.scratch_bytes,
                              .index_bytes = own.level_bytes};
    for (uint64_t at = own.header.blob_bytes; own.is_index && has_blob_at(blob, blob_bytes, at);
         at += tile.header.blob_bytes) {
        WENDI_TRY(wendi_measure_blob((const uint8_t*)blob + at, (size_t)(blob_bytes - at), true,
                                     &tile, error));
        if (!tile.is_tile) break;
        found.level_bytes += wendi_room_for(&tile);
    }
    if (!wendi_floats_suffice(&own.header, found.origin))
        memcpy(found.origin, own.header.bounds_min, sizeof found.origin);
    wendi_write_sized(needs, &found, sizeof found);
    return WEND_OK;
}

wend_status wend_world_index_size(const void* head, size_t head_bytes, uint64_t* bytes,
                                  wend_error* error) {
    wendi_header header;
    if (!head || !bytes) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "head or bytes is NULL");
    if (head_bytes < sizeof header)
        return WENDI_FAIL(error, WEND_TRUNCATED_BLOB, "the head has %zu bytes, and needs %zu",
                          head_bytes, sizeof header);
    if (!has_blob_at(head, head_bytes, 0))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "this is not a Wend blob");
    memcpy(&header, head, sizeof header);
    *bytes = header.blob_bytes;
    return WEND_OK;
}

// The errand's def has the scratch.
static wend_status begin_tile(wendi_errand errand, const void* blob, size_t blob_bytes,
                              wend_error* error) {
    wendi_world* world = errand.world->world;
    wendi_blob_needs needs;
    WENDI_TRY(wendi_measure_blob(blob, blob_bytes, false, &needs, error));
    if (!needs.is_tile || needs.is_index)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the blob is not a tile");
    wendi_tile_berth* berth = wendi_begin_berth(world, wendi_room_for(&needs));
    if (!berth)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY,
                          "the tile needs %llu bytes, and the room for tiles has no such gap: "
                          "%llu of its %llu are in use",
                          (unsigned long long)wendi_room_for(&needs),
                          (unsigned long long)world->used_bytes,
                          (unsigned long long)world->room_bytes);
    wend_load_def def = errand.def;
    def.blob = blob;
    def.blob_bytes = blob_bytes;
    def.level_block = wendi_berth_gates(berth);
    def.level_bytes = (size_t)needs.level_bytes;
    memcpy(def.origin, world->origin, sizeof def.origin);
    errand.generation = berth->generation;
    if (errand.next_offset) errand.next_offset += needs.header.blob_bytes;
    wend_status status = wendi_begin_load(&def, errand, error);
    if (status != WEND_OK) wendi_abandon_berth(world);
    return status;
}

static wend_status join_tile(wendi_world* world, wend_level* level, const wendi_contents* contents,
                             wend_error* error) {
    const wendi_span* words = contents->spans[WENDI_GATES];
    const wendi_tile_label* label = contents->spans[WENDI_TILE]->items;
    bool has_label = contents->spans[WENDI_TILE]->count == 1 && label->cell < world->cell_count;
    const wendi_tiling* tiling = has_label ? wendi_tiling_of(world, label->cell) : NULL;
    if (!tiling ||
        wendi_tiling_checksum(&world->baked_tilings[tiling - world->tilings]) != label->tiling)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the tile was baked for another world, or with other settings");
    bool is_flight = tiling->height == 0;
    if (!wendi_gates_are_sound(words->items, words->count) ||
        (is_flight && level->flight.radius_count == 0) || level->ground_count > 1)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the tile's gates do not match it");
    wendi_tile_berth* berth = world->loading;
    uint32_t record = world->cells[label->cell];
    bool is_blank = label->is_empty && record < world->record.blank_count &&
                    world->records[record].cell == label->cell &&
                    !wendi_berth_of(world, label->cell);
    berth->tile = is_blank ? world->cell_count + record : label->cell;
    const wendi_tile_record* baked = wendi_record_of(world, berth->tile);
    berth->input = label->input;
    berth->is_changed = !baked || baked->input != label->input;
    WENDI_ASSERT(words->items == wendi_berth_gates(berth));
    if (is_flight) wendi_seat_flight(&level->flight, world, label->cell);
    wendi_join_berth(world, level);
    return WEND_OK;
}

static wend_status run_tile(const wendi_errand* errand, uint32_t work_slice, wend_error* error) {
    wendi_world* world = errand->world->world;
    if (!world->loading || world->loading->generation != errand->generation)
        return WENDI_FAIL(error, WEND_STALE_LEVEL, "another tile's load has abandoned this one");
    wend_level* tile = NULL;
    const wendi_contents* contents = NULL;
    wend_status status =
        wendi_run_load(errand->def.scratch_block, work_slice, &tile, &contents, error);
    if (status == WEND_OK) {
        tile->tile_of = errand->world;
        status = join_tile(world, tile, contents, error);
    }
    if (status != WEND_OK && status != WEND_PENDING) wendi_abandon_berth(world);
    return status;
}

static wend_status run_first_blob(wendi_errand* errand, uint32_t work_slice, wend_error* error) {
    const wendi_contents* contents = NULL;
    WENDI_TRY(
        wendi_run_load(errand->def.scratch_block, work_slice, &errand->world, &contents, error));
    const wendi_world* world = errand->world->world;
    if (world && !(errand->def.flags & WEND_LOAD_NO_TILES))
        errand->next_offset = world->index_bytes;
    return WEND_OK;
}

// A slice ends with each blob.
static wend_status run(void* scratch_block, uint32_t work_slice, wend_level** level,
                       wend_error* error) {
    for (;;) {
        wendi_errand errand = *wendi_errand_in(scratch_block);
        WENDI_TRY(errand.world ? run_tile(&errand, work_slice, error)
                               : run_first_blob(&errand, work_slice, error));
        const wendi_world* world = errand.world->world;
        if (!errand.next_offset || world->loaded_count >= world->record_count) {
            *level = errand.world;
            return WEND_OK;
        }
        WENDI_TRY(begin_tile(errand, (const uint8_t*)errand.def.blob + errand.next_offset,
                             (size_t)(errand.def.blob_bytes - errand.next_offset), error));
        if (work_slice) return WEND_PENDING;
    }
}

wend_status wend_level_load(const wend_load_def* def, wend_level** level, wend_error* error) {
    wendi_errand errand = {0};
    if (level) *level = NULL;
    if (!level || !def || !wendi_read_sized(&errand.def, sizeof errand.def, def) ||
        errand.def.flags & ~(uint32_t)WEND_LOAD_NO_TILES || errand.def.reserved)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "def or level is NULL, or def has a wrong struct_size or unknown fields");
    WENDI_TRY(wendi_begin_load(&errand.def, errand, error));
    return run(errand.def.scratch_block, errand.def.work_slice, level, error);
}

wend_status wend_level_resume(void* scratch_block, uint32_t work_slice, wend_level** level,
                              wend_error* error) {
    if (!level) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "level is NULL");
    *level = NULL;
    const wendi_errand* errand = wendi_errand_in(scratch_block);
    if (!errand) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "no load is paused in scratch_block");
    if (errand->world && (wendi_level_check(errand->world) != WEND_OK || !errand->world->world))
        return WENDI_FAIL(error, WEND_STALE_LEVEL, "the paused tile's world was unloaded");
    return run(scratch_block, work_slice, level, error);
}

wend_status wend_world_load_tile(wend_level* level, const wend_tile_def* def, wend_error* error) {
    wend_tile_def known;
    WENDI_TRY(wendi_require_level(level, 0, error));
    if (!level->world || !def || !wendi_read_sized(&known, sizeof known, def))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the level was not baked in tiles, or def is NULL or has a wrong "
                          "struct_size");
    wendi_errand errand = {
        .world = level,
        .def = {.scratch_block = known.scratch_block, .scratch_bytes = known.scratch_bytes}};
    WENDI_TRY(begin_tile(errand, known.blob, known.blob_bytes, error));
    return run(known.scratch_block, known.work_slice, &level, error);
}
