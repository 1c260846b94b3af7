#include "tests/support/repack.h"

#include "platform/random.h"

#include <math.h>
#include <string.h>
#include <zstd.h>

blob_parts unpack(test_blob blob) {
    blob_parts parts = {0};
    memcpy(&parts.header, blob.bytes, sizeof parts.header);
    REQUIRE(parts.header.section_count < MAX_PARTS, "there are too many sections");
    memcpy(parts.sections, blob.bytes + sizeof parts.header,
           parts.header.section_count * sizeof *parts.sections);
    void* block = test_allocate(wendi_decoder_bytes());
    wendi_decoder* decoder = wendi_decoder_init(block);
    for (uint32_t i = 0; i < parts.header.section_count; i++) {
        wendi_section* section = &parts.sections[i];
        parts.payloads[i] = test_allocate(section->decoded_bytes);
        REQUIRE_STATUS(wendi_blob_read(&(wendi_blob){blob.bytes, parts.header}, section,
                                       parts.payloads[i], decoder, WENDI_WHOLE, NULL),
                       WEND_OK);
    }
    free(block);
    return parts;
}

typedef size_t frame_fn(const uint8_t* run, size_t bytes, uint8_t* out);

static size_t compress_frame(const uint8_t* run, size_t bytes, uint8_t* out) {
    size_t stored = ZSTD_compress(out, ZSTD_compressBound(bytes), run, bytes, 1);
    REQUIRE(!ZSTD_isError(stored), "zstd: %s", ZSTD_getErrorName(stored));
    return stored;
}

// One segment with a size of four bytes, and one raw block.
static size_t store_frame(const uint8_t* run, size_t bytes, uint8_t* out) {
    uint32_t magic = ZSTD_MAGICNUMBER, size = (uint32_t)bytes, block = size << 3 | 1;
    memcpy(out, &magic, 4);
    out[4] = 0xA0;
    memcpy(out + 5, &size, 4);
    memcpy(out + 9, &block, 3);
    memcpy(out + 12, run, bytes);
    return 12 + bytes;
}

static uint32_t write_frames(frame_fn* write, const uint8_t* payload, size_t bytes, uint8_t* out) {
    size_t stored = 0;
    for (size_t done = 0; done < bytes; done += WENDI_FRAME_BYTES) {
        size_t run = bytes - done < WENDI_FRAME_BYTES ? bytes - done : WENDI_FRAME_BYTES;
        stored += write(payload + done, run, out + stored);
    }
    return (uint32_t)stored;
}

static test_blob pack(const blob_parts* parts, frame_fn* write) {
    wendi_header header = parts->header;
    size_t size = sizeof header + header.section_count * sizeof(wendi_section), room = size;
    for (uint32_t i = 0; i < header.section_count; i++)
        room += 2 * ZSTD_compressBound(parts->sections[i].decoded_bytes);
    uint8_t* bytes = test_allocate(room);
    for (uint32_t i = 0; i < header.section_count; i++) {
        wendi_section section = parts->sections[i];
        section.checksum =
            wendi_checksum(WENDI_CHECKSUM_START, parts->payloads[i], section.decoded_bytes);
        section.flags &= ~(uint32_t)WENDI_SECTION_CODED;
        section.offset = size;
        section.stored_bytes =
            write_frames(write, parts->payloads[i], section.decoded_bytes, bytes + size);
        size += section.stored_bytes;
        memcpy(bytes + sizeof header + i * sizeof section, &section, sizeof section);
    }
    header.blob_bytes = size;
    memcpy(bytes, &header, sizeof header);
    header.checksum = wendi_table_checksum(bytes, header.section_count);
    memcpy(bytes, &header, sizeof header);
    return (test_blob){bytes, size};
}

test_blob repack(const blob_parts* parts) {
    return pack(parts, compress_frame);
}

test_blob repack_stored(const blob_parts* parts) {
    return pack(parts, store_frame);
}

void free_parts(blob_parts* parts) {
    for (uint32_t i = 0; i < MAX_PARTS; i++) free(parts->payloads[i]);
}

uint32_t find_part(const blob_parts* parts, const char* tag) {
    uint32_t index = 0;
    while (index < parts->header.section_count && memcmp(&parts->sections[index].tag, tag, 4) != 0)
        index++;
    REQUIRE(index < parts->header.section_count, "there is no section %s", tag);
    return index;
}

test_scene sample_scene(void) {
    test_grid grid = test_grid_new(37, 17, 18);
    test_grid_fill(&grid, BOX(19, 0, 0, 19, 16, 15), true);
    test_grid_fill(&grid, BOX(24, 0, 0, 31, 7, 7), true);
    test_grid_add_room(&grid, BOX(22, 9, 9, 28, 14, 14), 1);
    return test_scene_new(grid);
}

test_blob sample_mesh_blob(void) {
    static const float vertices[] = {0, 0, 0, 20, 3, 0, 9, 11, 17, 3, 12, 1, 20, 9, 16};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 2, 4, 1, 3, 4};
    const float radius = 0.8F;
    wend_mesh_def mesh = {.struct_size = sizeof mesh,
                          .vertices = vertices,
                          .vertex_count = 5,
                          .indices = indices,
                          .triangle_count = 4};
    wend_flight_def flight = {
        .struct_size = sizeof flight, .voxel_size = 1, .radii = &radius, .radius_count = 1};
    wend_baker* baker = NULL;
    REQUIRE_STATUS(wend_baker_create(NULL, &baker, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_set_flight(baker, &flight, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_add_mesh(baker, &mesh, NULL), WEND_OK);
    // A wall to go round, which earns the level its extra landmarks.
    wend_box_def box = {.struct_size = sizeof box, .min = {5, -15, -15}, .max = {7, 30, 30}};
    REQUIRE_STATUS(wend_baker_add_box(baker, &box, NULL), WEND_OK);

    test_grid grid = test_grid_new(6, 5, 4);
    FOR_EACH_CELL(cell, test_grid_bounds(&grid))
    test_grid_set(&grid, cell, (cell.at[0] + 2 * cell.at[1] + cell.at[2]) % 5 == 0);
    test_blob blob = test_bake(&grid);
    wend_prefab_def prefab = {
        .struct_size = sizeof prefab, .blob = blob.bytes, .blob_bytes = blob.size};
    wend_placement_def placement = {
        .struct_size = sizeof placement,
        .transform = (const double[]){0.8, -0.6, 0, 14, 0.6, 0.8, 0, 3, 0, 0, 1, 1}};
    REQUIRE_STATUS(wend_baker_add_prefab(baker, &prefab, &placement.prefab, NULL), WEND_OK);
    REQUIRE_STATUS(wend_baker_place_prefab(baker, &placement, NULL), WEND_OK);
    free(blob.bytes);
    test_grid_free(&grid);
    return test_finish_bake(baker);
}

static wend_vec3 random_place(const wend_level_info* info, uint64_t* seed) {
    wend_vec3 place = info->bounds_min;
    place.x += wendi_random_unit(seed) * (info->bounds_max.x - place.x);
    place.y += wendi_random_unit(seed) * (info->bounds_max.y - place.y);
    place.z += wendi_random_unit(seed) * (info->bounds_max.z - place.z);
    return place;
}

static uint64_t ask(const wend_level* level, test_flier* flier, test_query query, uint64_t seed) {
    query.options.flags = WEND_FLY_ALLOW_PARTIAL;
    query.options.snap = 3;
    query.options.work_limit = 1000;
    wend_status status = test_flier_find(flier, level, &query);
    REQUIRE((status != WEND_PENDING && status <= WEND_NOT_BAKED) || status == WEND_CORRUPT_BLOB,
            "%s", wend_status_name(status));
    if (status == WEND_OK || status == WEND_PARTIAL)
        REQUIRE(flier->path.point_count > 0 && isfinite(flier->path.length), "a path is malformed");
    wend_fly_hit hit = {.struct_size = sizeof hit};
    wend_vec3 point;
    uint64_t digest = test_path_digest(status, &flier->path);
    digest += wend_fly_reachable(level, NULL, query.start, query.goal, &query.options);
    digest += wend_fly_nearest_free(level, query.goal, 9, NULL, &point);
    digest += wend_fly_random_point(level, query.start, 9, NULL, &seed, &point);
    query.options.radius = (float)query.options.method / 2;
    return digest + wend_fly_raycast(level, query.start, query.goal, &query.options, &hit);
}

wend_status load_and_query(test_blob blob, uint64_t* digest, wend_error* error) {
    test_blob exact = test_blob_copy(blob.bytes, blob.size);
    wendi_baked_level baked;
    *error = (wend_error){0};
    wend_status status = wendi_baked_level_load(exact.bytes, exact.size, &baked, error);
    free(exact.bytes);
    if (status != WEND_OK) {
        REQUIRE(error->status == status && error->message[0], "a refusal has no cause");
        return status;
    }
    test_flier flier = test_flier_new(1024, 256);
    uint64_t seed = 1;
    *digest = 0;
    for (int32_t i = 0; i < 12; i++) {
        // Half use the fast method, which reads the most of the blob.
        int32_t method = i % 2 ? WEND_FLY_FAST : 1 + i / 2 % (TEST_METHODS - 1);
        wend_vec3 start = random_place(&baked.info, &seed), goal = random_place(&baked.info, &seed);
        test_query query = test_query_of(method, start, goal);
        query.options.radius = baked.info.flier_radii[i / 6];
        *digest = *digest * 31 + ask(baked.level, &flier, query, seed);
    }
    test_flier_free(&flier);
    wendi_baked_level_free(&baked);
    return WEND_OK;
}

void expect_refusal(const blob_parts* parts, wend_status expected, const char* cause) {
    test_blob blob = repack(parts);
    uint64_t digest = 0;
    wend_error error;
    REQUIRE_STATUS(load_and_query(blob, &digest, &error), expected);
    REQUIRE(strstr(error.message, cause), "\"%s\" lacks \"%s\"", error.message, cause);
    free(blob.bytes);
}
