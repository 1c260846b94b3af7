// What the formats' readers share. Any call here may refuse the file, and then does not return: it
// jumps back to wendi_mesh_file_read, which releases all that the reader holds.
#ifndef WENDI_BAKE_IMPORT_MESH_READER_H
#define WENDI_BAKE_IMPORT_MESH_READER_H

#include "bake/import/common/text.h"
#include "bake/import/mesh/scene.h"

#include <setjmp.h>

#define WENDI_NO_TRIANGLES                                                                         \
    "the file has no triangles; export the level's meshes with their faces, as points and lines "  \
    "block nothing"

#define WENDI_NOT_POLYGONS "is not made of polygons; convert it to them, or delete it"

typedef enum wendi_face_shape {
    WENDI_POLYGON,
    WENDI_TRIANGLES,
    WENDI_STRIP,
    WENDI_FAN
} wendi_face_shape;

typedef struct wendi_face_run {
    wendi_face_shape shape;
    uint32_t end; // Among the corners.
    uint32_t slot;
} wendi_face_run;

typedef struct wendi_held {
    void (*release)(void* thing);
    void* thing;
} wendi_held;

typedef struct wendi_mesh_reader {
    const char* path;
    wendi_file* file;
    wendi_mesh_file* result;
    wendi_pool scratch;
    WENDI_ARRAY(wendi_held) held;
    wendi_mesh_part part; // The one being read. Its faces wait, as they may precede their vertices.
    wendi_indices corners;
    WENDI_ARRAY(wendi_face_run) faces;
    uint64_t bytes_read, bytes_spent, vertices_placed;
    wend_error error;
    jmp_buf way_out;
} wendi_mesh_reader;

typedef void wendi_read_mesh_fn(wendi_mesh_reader* reader);

wendi_read_mesh_fn wendi_read_obj, wendi_read_gltf, wendi_read_fbx, wendi_read_collada,
    wendi_read_ply, wendi_read_stl;

_Noreturn void wendi_refuse_mesh(wendi_mesh_reader* reader, const char* format, ...)
    WENDI_PRINTF(2, 3);

// For a call that has put any failure in `reader->error`.
static inline void wendi_require(wendi_mesh_reader* reader, wend_status status) {
    if (status != WEND_OK) longjmp(reader->way_out, 1);
}

static inline void wendi_require_memory(wendi_mesh_reader* reader, bool has_room) {
    if (!has_room) wendi_require(reader, wendi_no_memory_to_read(reader->path, &reader->error));
}

// Counts memory, or work of about as many nanoseconds, against a cap that follows the file's size.
void wendi_spend(wendi_mesh_reader* reader, uint64_t bytes);

// Zeroed items that last until the file is read.
void* wendi_scratch(wendi_mesh_reader* reader, size_t count, size_t item_bytes);

// WENDI_APPEND grows an array of the scratch pool, and WENDI_KEEP one of the result.
#define WENDI_ADD_TO(reader, pool, array, ...)                                                     \
    (wendi_spend(reader, sizeof *(array).items),                                                   \
     wendi_require_memory(reader, WENDI_PUSH(pool, array, __VA_ARGS__)))
#define WENDI_APPEND(reader, ...) WENDI_ADD_TO(reader, &(reader)->scratch, __VA_ARGS__)
#define WENDI_KEEP(reader, ...) WENDI_ADD_TO(reader, &(reader)->result->pool, __VA_ARGS__)

// A copy that lasts as long as the result.
char* wendi_keep_text(wendi_mesh_reader* reader, const char* text, size_t length);

// Releases a library's object once the file is read or refused. NULL is a lack of memory.
void wendi_hold(wendi_mesh_reader* reader, void* thing, void (*release)(void* thing));

wendi_file* wendi_load_mesh_bytes(wendi_mesh_reader* reader, const char* path);

// The file's lines.
wendi_text wendi_mesh_text(wendi_mesh_reader* reader);

// Adds the vertex in the three fields from `first` on.
void wendi_add_text_vertex(wendi_mesh_reader* reader, const wendi_text* text, size_t first);

void wendi_add_vertex(wendi_mesh_reader* reader, const double at[3]);
void wendi_add_corner(wendi_mesh_reader* reader, double vertex);

// Makes faces of the corners since the last call.
void wendi_end_faces(wendi_mesh_reader* reader, wendi_face_shape shape, uint32_t slot);

// Splits the faces into triangles, and begins another part. `name` is for messages.
const wendi_mesh_part* wendi_end_part(wendi_mesh_reader* reader, const char* name);

// `node` names the instance in messages.
void wendi_place_part(wendi_mesh_reader* reader, wendi_mesh_instance instance, const char* node);

// Ends the part and places it as it is, for a format that has no nodes.
void wendi_place_whole_file(wendi_mesh_reader* reader, wendi_names materials);

// Call for each node of a scene, on the way down.
void wendi_enter_node(wendi_mesh_reader* reader, uint32_t depth);

// A number in a binary file.
typedef struct wendi_scalar {
    char kind; // 'i' is signed, 'u' unsigned and 'f' floating
    uint8_t bytes;
    bool is_big_endian;
} wendi_scalar;

#define WENDI_UINT32 ((wendi_scalar){'u', 4, false})
#define WENDI_FLOAT32 ((wendi_scalar){'f', 4, false})

uint64_t wendi_bits_at(const char* at, wendi_scalar type);
double wendi_scalar_at(const char* at, wendi_scalar type);

#endif
