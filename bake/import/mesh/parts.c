// From the vertices and faces that a reader finds to parts and their instances.
#include "bake/import/common/path.h"
#include "bake/import/mesh/polygon.h"
#include "bake/import/mesh/reader.h"

#include <math.h>

// Splitting a polygon takes time with the square of its corners.
enum { MOST_CORNERS = 8192 };

void wendi_add_vertex(wendi_mesh_reader* reader, const double at[3]) {
    WENDI_KEEP(reader, reader->part.vertices, (wendi_exact){{at[0], at[1], at[2]}});
}

void wendi_add_text_vertex(wendi_mesh_reader* reader, const wendi_text* text, size_t first) {
    static const char* const names[] = {"the vertex's x", "the vertex's y", "the vertex's z"};
    wend_error* error = &reader->error;
    if (text->field_count < first + 3)
        wendi_require(reader, wendi_text_unexpected(text, "a vertex's x, y and z", error));
    double at[3];
    for (size_t axis = 0; axis < 3; axis++)
        wendi_require(reader, wendi_text_real(text, first + axis, names[axis], &at[axis], error));
    wendi_add_vertex(reader, at);
}

void wendi_add_corner(wendi_mesh_reader* reader, double vertex) {
    if (!(vertex >= 0 && vertex <= UINT32_MAX && vertex == floor(vertex)))
        wendi_refuse_mesh(reader, "a face uses vertex %g, which cannot be; export it again",
                          vertex);
    WENDI_APPEND(reader, reader->corners, (uint32_t)vertex);
}

void wendi_end_faces(wendi_mesh_reader* reader, wendi_face_shape shape, uint32_t slot) {
    WENDI_APPEND(reader, reader->faces, (wendi_face_run){shape, reader->corners.count, slot});
}

static void check_corner(wendi_mesh_reader* reader, uint32_t vertex, const char* name) {
    if (vertex >= reader->part.vertices.count)
        wendi_refuse_mesh(reader, "a face uses vertex %u, and \"%s\" has only %u; export it again",
                          vertex, name, reader->part.vertices.count);
    const double* at = reader->part.vertices.items[vertex].at;
    if (!isfinite(at[0] + at[1] + at[2]))
        wendi_refuse_mesh(reader, "vertex %u of \"%s\" is NaN or infinite; repair or delete it",
                          vertex, name);
}

// Returns how many triangles it wrote.
static uint32_t unroll(wendi_face_shape shape, const uint32_t* corners, uint32_t count,
                       uint32_t* triangles) {
    uint32_t* out = triangles;
    for (uint32_t i = 0; i + 2 < count; i += shape == WENDI_TRIANGLES ? 3 : 1) {
        uint32_t is_turned = shape == WENDI_STRIP && i % 2;
        out[0] = corners[shape == WENDI_FAN ? 0 : i + is_turned];
        out[1] = corners[i + 1 - is_turned];
        out[2] = corners[i + 2];
        // A repeated corner only leads from one strip to the next.
        if (shape != WENDI_STRIP || (out[0] != out[1] && out[1] != out[2] && out[2] != out[0]))
            out += 3;
    }
    return (uint32_t)(out - triangles) / 3;
}

static void split(wendi_mesh_reader* reader, wendi_face_run run, uint32_t first) {
    wendi_mesh_part* part = &reader->part;
    const uint32_t* corners = reader->corners.items + first;
    uint32_t count = run.end - first;
    uint32_t triangles = run.shape == WENDI_TRIANGLES ? count / 3 : count - 2;
    wendi_require_memory(reader,
                         WENDI_RESERVE(&reader->result->pool, part->indices, 3ULL * triangles));
    uint32_t* out = part->indices.items + part->indices.count;
    if (run.shape != WENDI_POLYGON || count == 3) {
        triangles = unroll(run.shape, corners, count, out);
    } else if (count <= MOST_CORNERS) {
        wendi_spend(reader, (uint64_t)count * count);
        wendi_require_memory(reader,
                             wendi_polygon_split(part->vertices.items, corners, count, out));
    } else {
        wendi_refuse_mesh(reader,
                          "a face has %u corners and the limit is %d; export it as triangles",
                          count, MOST_CORNERS);
    }
    part->indices.count += 3 * triangles;
    for (uint32_t i = 0; i < triangles; i++) WENDI_KEEP(reader, part->slots, run.slot);
}

// Faces that differ in material often come with a copy each of all their mesh's vertices.
static void drop_unused_vertices(wendi_mesh_reader* reader) {
    wendi_pool* pool = &reader->result->pool;
    wendi_mesh_part* part = &reader->part;
    uint32_t* names = WENDI_NEW(pool, uint32_t, part->vertices.count);
    wendi_require_memory(reader, names);
    uint32_t count = 0;
    for (uint32_t i = 0; i < part->indices.count; i++) {
        count += !names[part->indices.items[i]];
        names[part->indices.items[i]] = 1;
    }
    wendi_exact* used = WENDI_NEW(pool, wendi_exact, count);
    wendi_require_memory(reader, used);
    for (uint32_t i = 0, next = 0; i < part->vertices.count; i++)
        if (names[i]) used[names[i] = next++] = part->vertices.items[i];
    for (uint32_t i = 0; i < part->indices.count; i++)
        part->indices.items[i] = names[part->indices.items[i]];
    WENDI_RELEASE(pool, names, part->vertices.items);
    part->vertices.items = used;
    part->vertices.count = part->vertices.capacity = count;
}

const wendi_mesh_part* wendi_end_part(wendi_mesh_reader* reader, const char* name) {
    for (uint32_t i = 0; i < reader->corners.count; i++)
        check_corner(reader, reader->corners.items[i], name);
    for (uint32_t i = 0, first = 0; i < reader->faces.count; first = reader->faces.items[i++].end)
        if (reader->faces.items[i].end - first >= 3) split(reader, reader->faces.items[i], first);
    drop_unused_vertices(reader);
    wendi_mesh_part* part = WENDI_NEW(&reader->result->pool, wendi_mesh_part, 1);
    wendi_require_memory(reader, part);
    *part = reader->part;
    reader->part = (wendi_mesh_part){0};
    reader->corners.count = reader->faces.count = 0;
    return part;
}

void wendi_place_part(wendi_mesh_reader* reader, wendi_mesh_instance instance, const char* node) {
    wendi_mesh_file* file = reader->result;
    if (instance.part->slots.count == 0) return;
    for (size_t i = 0; i < 12; i++)
        if (!isfinite(instance.transform.m[i]))
            wendi_refuse_mesh(reader,
                              "the transform of the node \"%s\" is NaN or infinite; repair it, or "
                              "that of a node above it",
                              node);
    file->triangle_count += instance.part->slots.count;
    reader->vertices_placed += instance.part->vertices.count;
    if (file->triangle_count > WEND_MAX_TRIANGLES ||
        reader->vertices_placed > 3ULL * WEND_MAX_TRIANGLES)
        wendi_refuse_mesh(reader,
                          "it places more than the limit of %d triangles, or three times as many "
                          "vertices; bake its collision geometry instead",
                          WEND_MAX_TRIANGLES);
    WENDI_KEEP(reader, file->instances, instance);
}

void wendi_place_whole_file(wendi_mesh_reader* reader, wendi_names materials) {
    const wendi_mesh_part* part = wendi_end_part(reader, wendi_file_name(reader->path));
    wendi_place_part(reader, (wendi_mesh_instance){part, WENDI_IDENTITY, materials}, "");
}
