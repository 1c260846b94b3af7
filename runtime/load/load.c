#include "runtime/load/load.h"

#include "runtime/format/section_types.h"
#include "runtime/format/world/room.h"
#include "runtime/load/old_regions.h"

// Where each part of a level goes in its block.
typedef struct layout {
    wend_level* level;
    wendi_ground* other_grounds;
    uint32_t height_count; // 1 even with no ground data
    wendi_world* world;
    wendi_flight_links flight_links;
    wendi_area_editor old_regions;
    wendi_link_index link_indices[WEND_MAX_WALKER_HEIGHTS];
    wendi_route_graphs* graphs[WEND_MAX_WALKER_HEIGHTS];
    uint64_t bytes;
    uint8_t* end;
    uint32_t gate_words;
    bool is_index, is_tile;
} layout;

// A load under way, at the start of the scratch block.
typedef struct loader {
    const struct loader* self; // only while it can go on, and where it began
    wendi_errand errand;
    wendi_slice slice;
    wendi_decoder* decoder;
    wendi_blob blob;
    double origin[3];
    layout parts;
    wendi_contents contents[]; // by walker height
} loader;

typedef struct scratch_layout {
    loader* load;
    void* decoder;
    uint64_t bytes;
} scratch_layout;

static scratch_layout lay_out_scratch(void* block, uint32_t height_count) {
    wendi_arena arena = wendi_arena_over(block);
    loader* load =
        wendi_arena_take(&arena, 1, sizeof(loader) + height_count * sizeof(wendi_contents));
    void* decoder = wendi_arena_take(&arena, 1, wendi_decoder_bytes());
    return (scratch_layout){load, decoder, arena.used};
}

static loader* loader_in(void* scratch_block) {
    return lay_out_scratch(scratch_block, 1).load;
}

static uint32_t height_of(const wendi_section* section) {
    return section->index / WENDI_MAX_SECTION_INDEX;
}

// WENDI_SECTION_KINDS for a section that this release does not know.
static uint32_t kind_of(const wendi_section* section) {
    uint32_t kind = 0;
    while (kind < WENDI_SECTION_KINDS && wendi_section_types[kind].tag != section->tag) kind++;
    uint32_t heights = wendi_is_ground_kind(kind) ? WEND_MAX_WALKER_HEIGHTS : 1;
    bool is_known = kind < WENDI_SECTION_KINDS && wendi_item_bytes(kind, section->version) &&
                    height_of(section) < heights;
    return is_known ? kind : WENDI_SECTION_KINDS;
}

static wend_status place_section(const wendi_section* section, wendi_contents* contents,
                                 wendi_arena* arena, wend_error* error) {
    wendi_tag_text tag = wendi_spell_tag(section->tag);
    uint32_t kind = kind_of(section);
    if (kind == WENDI_SECTION_KINDS) {
        if (!(section->flags & WENDI_SECTION_REQUIRED)) return WEND_OK;
        if (section->tag == WENDI_TAG('F', 'S', 'I', 'Z'))
            return WENDI_FAIL(error, WEND_UNSUPPORTED_BLOB,
                              "the flight data is release 1's; convert it with `wend migrate`");
        return WENDI_FAIL(error, WEND_UNSUPPORTED_BLOB,
                          "section %.*s, version %d, needs a later release of Wend", 4, tag.letters,
                          section->version);
    }
    wendi_span* span = &contents->spans[kind][section->index % WENDI_MAX_SECTION_INDEX];
    uint32_t item_bytes = wendi_item_bytes(kind, section->version);
    if (span->present || section->decoded_bytes % item_bytes)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "section %.*s repeats or ends within an item",
                          4, tag.letters);
    uint32_t count = section->decoded_bytes / item_bytes;
    *span = (wendi_span){wendi_arena_take(arena, count, item_bytes), count, true};
    if (span == contents->spans[kind])
        contents->is_compact[kind] = section->version == WENDI_COMPACT_VERSION;
    return WEND_OK;
}

static uint32_t count_heights(const wendi_blob* blob) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < blob->header.section_count; i++) {
        wendi_section section = wendi_blob_section(blob, i);
        if (height_of(&section) >= count && kind_of(&section) != WENDI_SECTION_KINDS)
            count = height_of(&section) + 1;
    }
    return count;
}

// A height has the first height's section wherever it has none of its own.
static void share_sections(wendi_contents* contents, const wendi_contents* first) {
    for (uint32_t kind = WENDI_GROUND; kind < WENDI_SECTION_KINDS; kind++) {
        if (!contents->spans[kind]->present) contents->is_compact[kind] = first->is_compact[kind];
        for (uint32_t index = 0; index < WENDI_MAX_SECTION_INDEX; index++)
            if (!contents->spans[kind][index].present)
                contents->spans[kind][index] = first->spans[kind][index];
    }
}

// The first section of a kind, or the count of sections.
static uint32_t find_section(const wendi_blob* blob, uint32_t kind) {
    uint32_t i = 0;
    for (; i < blob->header.section_count; i++) {
        wendi_section section = wendi_blob_section(blob, i);
        if (section.tag == wendi_section_types[kind].tag && section.index == 0 &&
            wendi_item_bytes(kind, section.version))
            break;
    }
    return i;
}

// With no block and no `contents`, this only measures.
static wend_status lay_out(const wendi_blob* blob, void* block, size_t bytes,
                           wendi_contents* contents, layout* out, wend_error* error) {
    wendi_arena arena = wendi_arena_over(block);
    // A tile's gates come first, since its berth may keep them when the rest has gone.
    uint32_t count = blob->header.section_count;
    uint32_t gates =
        find_section(blob, WENDI_TILE) < count ? find_section(blob, WENDI_GATES) : count;
    wendi_arena head = arena;
    if (gates < count) wendi_arena_take(&arena, wendi_blob_section(blob, gates).decoded_bytes, 1);
    *out = (layout){.level = wendi_arena_take(&arena, 1, sizeof(wend_level)),
                    .height_count = count_heights(blob)};
    out->other_grounds = wendi_arena_take(&arena, out->height_count - 1, sizeof(wendi_ground));
    bool has_graphs = false; // as a later height may share the first's
    for (uint32_t height = 0, first_link_count = 0; height < out->height_count; height++) {
        wendi_contents measured, *own = contents ? &contents[height] : &measured;
        memset(own, 0, sizeof *own);
        for (uint32_t i = 0; i < count; i++) {
            wendi_section section = wendi_blob_section(blob, i);
            // Past the last height, a section is unknown.
            if (wendi_min_u32(height_of(&section), out->height_count - 1) == height)
                WENDI_TRY(place_section(&section, own, i == gates ? &head : &arena, error));
        }
        const wendi_span* links = own->spans[WENDI_NAVMESH_LINKS];
        if (height == 0) first_link_count = links->count;
        out->link_indices[height] =
            wendi_link_index_lay_out(links->present ? links->count : first_link_count, &arena);
        has_graphs |= wendi_has_route_graphs(own);
        if (has_graphs) out->graphs[height] = wendi_arena_take(&arena, 1, WENDI_ROUTE_GRAPHS_BYTES);
        if (height == 0) {
            out->flight_links = wendi_flight_lay_out(own, &arena);
            out->world = wendi_world_lay_out(own, &arena);
            out->gate_words = own->spans[WENDI_GATES]->count;
            out->is_index = own->spans[WENDI_WORLD]->present;
            out->is_tile = own->spans[WENDI_TILE]->present;
        } else if (contents) {
            share_sections(own, contents);
        }
        if (out->height_count == 1)
            wendi_old_regions_lay_out(&out->old_regions, own, &arena, bytes);
    }
    out->bytes = arena.used;
    out->end = wendi_arena_take(&arena, 0, 1);
    return WEND_OK;
}

bool wendi_floats_suffice(const wendi_header* header, const double origin[3]) {
    double reach = (double)header->tolerance * 0x1p24;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(header->bounds_min[axis] - origin[axis] >= -reach &&
              header->bounds_max[axis] - origin[axis] <= reach))
            return false;
    return true;
}

wend_status wendi_measure_blob(const void* blob, size_t blob_bytes, bool checks_frames,
                               wendi_blob_needs* needs, wend_error* error) {
    wendi_blob opened;
    layout parts;
    WENDI_TRY(wendi_blob_open(blob, blob_bytes, &opened, error));
    for (uint32_t i = 0; checks_frames && i < opened.header.section_count; i++) {
        wendi_section section = wendi_blob_section(&opened, i);
        WENDI_TRY(wendi_blob_read(&opened, &section, NULL, NULL, WENDI_WHOLE, error));
    }
    WENDI_TRY(lay_out(&opened, NULL, 0, NULL, &parts, error));
    *needs = (wendi_blob_needs){
        opened.header,    parts.bytes,    lay_out_scratch(NULL, parts.height_count).bytes,
        parts.gate_words, parts.is_index, parts.is_tile};
    return WEND_OK;
}

static wend_status check_block(const char* name, const void* block, size_t bytes, uint64_t needed,
                               wend_error* error) {
    if (!wendi_is_aligned(block))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "%s is NULL or not aligned to %d bytes", name,
                          WEND_ALIGNMENT);
    if (bytes < needed)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "%s has %zu bytes and needs %llu", name, bytes,
                          (unsigned long long)needed);
    return WEND_OK;
}

wend_status wendi_begin_load(const wend_load_def* def, wendi_errand errand, wend_error* error) {
    wendi_blob blob;
    layout parts;
    WENDI_TRY(wendi_blob_open(def->blob, def->blob_bytes, &blob, error));
    WENDI_TRY(lay_out(&blob, NULL, 0, NULL, &parts, error));
    WENDI_TRY(check_block("level_block", def->level_block, def->level_bytes, parts.bytes, error));
    WENDI_TRY(check_block("scratch_block", def->scratch_block, def->scratch_bytes,
                          lay_out_scratch(NULL, parts.height_count).bytes, error));
    const wendi_header* header = &blob.header;
    if (!wendi_floats_suffice(header, def->origin))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the level lies too far from the origin for floats; set "
                          "wend_load_def.origin to a point near (%g, %g, %g)",
                          header->bounds_min[0], header->bounds_min[1], header->bounds_min[2]);

    scratch_layout scratch = lay_out_scratch(def->scratch_block, parts.height_count);
    loader* load = scratch.load;
    *load =
        (loader){.errand = errand, .decoder = wendi_decoder_init(scratch.decoder), .blob = blob};
    if (!load->decoder)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "zstd refused the scratch block");
    memcpy(load->origin, def->origin, sizeof load->origin);
    WENDI_TRY(
        lay_out(&blob, def->level_block, def->level_bytes, load->contents, &load->parts, error));
    wend_level* loaded = load->parts.level;
    *loaded = (wend_level){.fingerprint =
                               wendi_checksum(header->checksum, def->origin, sizeof def->origin),
                           .format_version = header->format_version,
                           .up_axis = header->up_axis,
                           .resident_bytes = parts.bytes,
                           .loader = load,
                           .world = load->parts.world,
                           .ground = wendi_no_ground(),
                           .other_grounds = load->parts.other_grounds};
    for (uint32_t axis = 0; axis < 3; axis++) {
        loaded->bounds_min[axis] = (float)(header->bounds_min[axis] - def->origin[axis]);
        loaded->bounds_max[axis] = (float)(header->bounds_max[axis] - def->origin[axis]);
    }
    if (loaded->world) {
        // What the arena's alignment may cost is in `parts.bytes`.
        wendi_open_room(loaded->world, load->parts.end, def->level_bytes - parts.bytes);
        loaded->world->index_bytes = header->blob_bytes;
        loaded->resident_bytes += loaded->world->room_bytes;
    }
    load->self = load;
    return WEND_OK;
}

// Positions on the lattice pass between heights, and a baked height must select its own ground.
static wend_status check_height(const wend_level* level, uint32_t index, wend_error* error) {
    const wendi_ground_record* record = wendi_ground_at(level, index)->record;
    for (uint32_t i = 0; i < index; i++) {
        const wendi_ground_record* other = wendi_ground_at(level, i)->record;
        if (!record || !other || !wendi_is_same_lattice(&record->lattice, &other->lattice) ||
            wendi_is_same_height(record->agent_height, other->agent_height))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB,
                              "walker heights %u and %u are not two heights on one lattice", i,
                              index);
    }
    return WEND_OK;
}

static wend_status link_grounds(loader* load, wend_error* error) {
    wend_level* level = load->parts.level;
    for (uint32_t i = 0; i < load->parts.height_count; i++) {
        wendi_ground* ground = i == 0 ? &level->ground : &level->other_grounds[i - 1];
        WENDI_TRY(wendi_ground_link(ground, &load->blob.header, &load->contents[i], load->origin,
                                    &load->slice, error));
        WENDI_TRY(wendi_ground_link_graphs(ground, &load->contents[i], load->parts.graphs[i],
                                           &load->slice, error));
        ground->index = i;
        WENDI_TRY(check_height(level, i, error));
        WENDI_TRY(wendi_ground_index_links(ground, load->parts.link_indices[i], &load->slice));
    }
    level->ground_count = level->ground.record ? load->parts.height_count : 0;
    return WEND_OK;
}

// Every slice runs this from its start; see slice.h.
static wend_status fill_level(loader* load, wend_error* error) {
    const wendi_header* header = &load->blob.header;
    const wendi_contents* contents = load->contents;
    // The layout rests on the table, which is read again here.
    if (wendi_table_checksum(load->blob.bytes, header->section_count) != header->checksum)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the blob changed while its load was paused");
    for (uint32_t i = 0; i < header->section_count; i++) {
        wendi_section section = wendi_blob_section(&load->blob, i);
        uint32_t kind = kind_of(&section);
        uint32_t index = section.index % WENDI_MAX_SECTION_INDEX;
        void* items = kind == WENDI_SECTION_KINDS
                          ? NULL
                          : (void*)contents[height_of(&section)].spans[kind][index].items;
        WENDI_TRY(
            wendi_blob_read(&load->blob, &section, items, load->decoder, &load->slice, error));
    }
    wend_level* level = load->parts.level;
    const wendi_span* unit = contents->spans[WENDI_LEVEL_UNIT];
    level->unit_metres = unit->count == 1 ? *(const double*)unit->items : !unit->present;
    if (!wendi_is_unit(level->unit_metres))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the level's unit is malformed");
    if (level->world)
        return wendi_world_link(level->world, contents, load->origin, &load->slice, error);
    WENDI_TRY(wendi_flight_link(&level->flight, header, contents, &load->parts.flight_links,
                                load->origin, &load->slice, error));
    WENDI_TRY(link_grounds(load, error));
    return wendi_mark_old_regions(&load->parts.old_regions, contents, &level->ground, &load->slice,
                                  error);
}

wendi_errand* wendi_errand_in(void* scratch_block) {
    loader* load = wendi_is_aligned(scratch_block) ? loader_in(scratch_block) : NULL;
    return load && load->self == load ? &load->errand : NULL;
}

wend_status wendi_run_load(void* scratch_block, uint32_t work_slice, wend_level** level,
                           const wendi_contents** contents, wend_error* error) {
    loader* load = loader_in(scratch_block);
    if (load->parts.level->loader != load)
        return WENDI_FAIL(error, WEND_STALE_LEVEL, "the paused load's level_block has been reused");
    wendi_slice_begin(&load->slice, work_slice);
    wend_status status = fill_level(load, error);
    if (status == WEND_PENDING) return status;
    load->self = load->parts.level->loader = NULL;
    WENDI_TRY(status);
    *level = load->parts.level;
    *contents = load->contents;
    (*level)->magic = WENDI_MAGIC;
    return WEND_OK;
}
