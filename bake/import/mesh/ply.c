// Assimp fills in what a cut file lacks with zeros, so the elements are counted here.
#include "bake/import/mesh/source.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ELEMENTS = 16, MOST_PROPERTIES = 128 };

// Assimp can crash on one.
static const char empty_face[] = "a face has no corners; export it again";

typedef struct ply_property {
    size_t count_bytes; // 0 unless it is a list.
    size_t value_bytes;
    bool is_corners;
} ply_property;

typedef struct ply_element {
    size_t count;
    size_t property_count;
    ply_property properties[MOST_PROPERTIES];
} ply_element;

typedef struct ply_header {
    bool is_binary, is_big_endian, has_vertices, has_faces;
    uint32_t axes; // a bit for each of x, y and z that some element has
    size_t element_count;
    ply_element elements[MOST_ELEMENTS];
} ply_header;

// 0 if the field names no type.
static size_t type_bytes(const wendi_text* text, size_t field) {
    static const struct {
        size_t bytes;
        const char* names[6];
    } types[] = {{1, {"char", "uchar", "int8", "uint8"}},
                 {2, {"short", "ushort", "int16", "uint16"}},
                 {4, {"int", "uint", "int32", "uint32", "float", "float32"}},
                 {8, {"double", "float64"}}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        for (size_t name = 0; name < 6 && types[i].names[name]; name++)
            if (wendi_text_is(text, field, types[i].names[name])) return types[i].bytes;
    return 0;
}

// These two read the line of a property.
static bool names_corners(const wendi_text* text) {
    return wendi_text_is(text, 1, "list") &&
           (wendi_text_is(text, 4, "vertex_indices") || wendi_text_is(text, 4, "vertex_index"));
}

static uint32_t axis_bit(const wendi_text* text) {
    static const char* const axes[] = {"x", "y", "z"};
    for (uint32_t axis = 0; axis < 3; axis++)
        if (wendi_text_is(text, 2, axes[axis])) return 1U << axis;
    return 0;
}

static bool add_property(const wendi_text* text, ply_header* header) {
    if (header->element_count == 0 || text->field_count < 3) return false;
    ply_element* element = &header->elements[header->element_count - 1];
    bool is_list = wendi_text_is(text, 1, "list");
    if (is_list && text->field_count < 5) return false;
    ply_property property = {is_list ? type_bytes(text, 2) : 0, type_bytes(text, is_list ? 3 : 1),
                             names_corners(text)};
    header->axes |= axis_bit(text);
    element->properties[element->property_count++] = property;
    return property.value_bytes && is_list == (property.count_bytes > 0);
}

static bool is_face_element(const wendi_text* text) {
    return wendi_text_is(text, 1, "face") || wendi_text_is(text, 1, "tristrips");
}

static wend_status add_element(const wendi_text* text, ply_header* header, wend_error* error) {
    WENDI_TRY(wendi_text_expect_fields(text, 3, "\"element NAME COUNT\"", error));
    int32_t count = 0;
    WENDI_TRY(wendi_text_integer(text, 2, "the element's count", &count, error));
    if (count < 0) return wendi_text_unexpected(text, "a count of 0 or more", error);
    if (header->element_count == MOST_ELEMENTS)
        return WENDI_TEXT_FAIL(text, error, "a file may have at most %d elements", MOST_ELEMENTS);
    bool* has_kind = is_face_element(text)              ? &header->has_faces
                     : wendi_text_is(text, 1, "vertex") ? &header->has_vertices
                                                        : NULL;
    // Assimp would write the second's rows into the room that it made for the first's.
    if (has_kind && count > 0 && *has_kind)
        return wendi_text_unexpected(text, "only one element of vertices and one of faces", error);
    if (has_kind) *has_kind |= count > 0;
    header->elements[header->element_count++].count = (size_t)count;
    return WEND_OK;
}

static bool set_format(const wendi_text* text, ply_header* header) {
    if (!wendi_text_is(text, 0, "format") || text->field_count < 2) return false;
    header->is_big_endian = wendi_text_is(text, 1, "binary_big_endian");
    header->is_binary = header->is_big_endian || wendi_text_is(text, 1, "binary_little_endian");
    return header->is_binary || wendi_text_is(text, 1, "ascii");
}

static wend_status add_header_line(const wendi_text* text, ply_header* header, wend_error* error) {
    if (wendi_text_is(text, 0, "element")) return add_element(text, header, error);
    bool is_property = wendi_text_is(text, 0, "property");
    if (is_property && header->element_count > 0 &&
        header->elements[header->element_count - 1].property_count == MOST_PROPERTIES)
        return WENDI_TEXT_FAIL(text, error, "an element may have at most %d properties",
                               MOST_PROPERTIES);
    if (is_property ? add_property(text, header) : set_format(text, header)) return WEND_OK;
    return wendi_text_unexpected(text, "a format, an element or a property", error);
}

static void write_header_line(const wendi_text* text, const ply_header* header, wendi_file* tidy) {
    if (wendi_text_is(text, 0, "element") && !wendi_text_is(text, 1, "vertex") &&
        !is_face_element(text)) {
        // Assimp loses the count of an element that it does not know, but skips edges well.
        wendi_write_words(tidy, "element edge");
        tidy->bytes[tidy->size - 1] = ' ';
        wendi_write_field(tidy, text->fields[2], '\n');
        return;
    }
    if (wendi_text_is(text, 0, "property") && !names_corners(text) && !axis_bit(text)) {
        // Assimp stores texture coordinates by indices that it has not checked, so it gets none.
        size_t name = wendi_text_is(text, 1, "list") ? 4 : 2;
        for (size_t i = 0; i < name; i++) wendi_write_field(tidy, text->fields[i], ' ');
        wendi_write_words(tidy, "q");
        return;
    }
    wendi_write_line(tidy, text);
    // Assimp takes a body's first byte for part of the header if it looks like a line's end, so
    // a byte of ours leads.
    if (header->is_binary && wendi_text_is(text, 0, "format"))
        wendi_write_words(tidy, "element edge 1\nproperty uchar lead");
}

static wend_status copy_header(wendi_text* text, ply_header* header, wendi_file* tidy,
                               wend_error* error) {
    if (!wendi_text_next_line(text) || !wendi_text_is(text, 0, "ply"))
        return wendi_text_unexpected(text, "the word \"ply\"", error);
    wendi_write_line(tidy, text);
    while (wendi_text_next_line(text) && text->offset < text->file.size) {
        if (wendi_text_is(text, 0, "comment") || wendi_text_is(text, 0, "obj_info")) continue;
        if (wendi_text_is(text, 0, "end_header")) break;
        WENDI_TRY(add_header_line(text, header, error));
        write_header_line(text, header, tidy);
    }
    bool is_whole = text->field_count > 0 && wendi_text_is(text, 0, "end_header");
    if (!is_whole) return WENDI_MESH_FAIL(text, error, "%s", WENDI_CUT_SHORT);
    // Such rows take no bytes, so the file's size would not bound their number.
    for (size_t i = 0; i < header->element_count; i++)
        if (header->elements[i].count > 0 && header->elements[i].property_count == 0)
            return WENDI_MESH_FAIL(text, error, "an element has %zu rows but no properties",
                                   header->elements[i].count);
    if (header->has_faces && header->axes != 7)
        return WENDI_MESH_FAIL(text, error, "%s", "the vertices lack a property x, y or z");
    wendi_write_line(tidy, text);
    return header->has_faces ? WEND_OK : WENDI_MESH_FAIL(text, error, "%s", WENDI_NO_TRIANGLES);
}

static wend_status check_text_row(const wendi_text* text, const ply_element* element,
                                  wend_error* error) {
    wendi_field field = text->fields[0];
    bool has_field = true;
    for (size_t i = 0; i < element->property_count; i++) {
        bool is_list = has_field && element->properties[i].count_bytes;
        size_t values = 1;
        for (const char* at = field.begin; is_list && at < field.end && values < UINT32_MAX; at++)
            values = (values - 1) * 10 + (uint8_t)(*at - '0') + 1;
        if (is_list && values == 1 && element->properties[i].is_corners)
            return WENDI_TEXT_FAIL(text, error, "%s", empty_face);
        for (; values > 0 && has_field; values--) has_field = wendi_text_next_field(text, &field);
        if (values == 0) continue;
        if (text->offset == text->file.size)
            return WENDI_TEXT_FAIL(text, error, "%s", WENDI_CUT_SHORT);
        return wendi_text_unexpected(text, "a value for each property in the header", error);
    }
    if (!memchr(text->fields[0].begin, ',', (size_t)(field.end - text->fields[0].begin)))
        return WEND_OK;
    return wendi_text_unexpected(text, "numbers with a decimal point and without commas", error);
}

static wend_status rewrite(wendi_text* text, wendi_mesh_source* source, wend_error* error) {
    wendi_file* tidy = &source->file;
    ply_header header = {0};
    WENDI_TRY(copy_header(text, &header, tidy, error));
    for (size_t i = 0; i < header.element_count; i++) {
        for (size_t row = 0; row < header.elements[i].count; row++) {
            if (!wendi_text_next_line(text))
                return WENDI_MESH_FAIL(text, error, "%s", WENDI_CUT_SHORT);
            WENDI_TRY(check_text_row(text, &header.elements[i], error));
            wendi_write_line(tidy, text);
        }
    }
    return WEND_OK;
}

// Returns what is wrong with the row, or NULL.
static const char* skip_binary_row(const ply_element* element, bool is_big_endian, const char** at,
                                   const char* end) {
    for (size_t i = 0; i < element->property_count; i++) {
        ply_property property = element->properties[i];
        if ((size_t)(end - *at) < property.count_bytes) return WENDI_CUT_SHORT;
        uint64_t values = property.count_bytes
                              ? wendi_read_unsigned(*at, property.count_bytes, is_big_endian)
                              : 1;
        *at += property.count_bytes;
        if ((size_t)(end - *at) / property.value_bytes < values) return WENDI_CUT_SHORT;
        if (values == 0 && property.is_corners) return empty_face;
        *at += values * property.value_bytes;
    }
    return NULL;
}

// `text` stands at the header's last line, and `tidy` holds the header.
static wend_status copy_binary_body(const wendi_text* text, const ply_header* header,
                                    wendi_file* tidy, wend_error* error) {
    const char* body = text->file.bytes + text->offset;
    const char* end = text->file.bytes + text->file.size;
    const char* at = body;
    for (size_t i = 0; i < header->element_count; i++)
        for (size_t row = 0; row < header->elements[i].count; row++) {
            const char* fault =
                skip_binary_row(&header->elements[i], header->is_big_endian, &at, end);
            if (fault) return WENDI_MESH_FAIL(text, error, "%s", fault);
        }
    tidy->bytes[tidy->size++] = 'x'; // The lead byte.
    wendi_write_field(tidy, (wendi_field){body, at}, 0);
    return WEND_OK;
}

wend_status wendi_ply_prepare(wendi_mesh_source* source, wend_error* error) {
    wendi_text text = {.path = source->path, .file = source->file};
    wendi_file tidy = {.bytes = malloc(wendi_tidy_capacity(source->file.size))};
    if (!tidy.bytes) return wendi_no_memory_to_read(source->path, error);
    ply_header header = {0};
    wend_status status = copy_header(&text, &header, &tidy, error);
    if (!header.is_binary) {
        free(tidy.bytes);
        return wendi_rewrite_text(source, rewrite, error);
    }
    if (status == WEND_OK) status = copy_binary_body(&text, &header, &tidy, error);
    free(source->file.bytes);
    source->file = tidy;
    return status;
}
