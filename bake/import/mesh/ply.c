#include "bake/import/mesh/reader.h"

// What a property is to Wend. The first three are the axes.
typedef enum role { X, Y, Z, POLYGON, STRIPS, UNUSED } role;

typedef struct property {
    wendi_scalar count, value; // The first has no bytes unless this is a list.
    role role;
} property;

typedef enum element_kind { VERTICES, FACES, TRISTRIPS, OTHER } element_kind;

typedef struct element {
    element_kind kind;
    int32_t rows;
    uint32_t axes; // A bit for each that it has.
    WENDI_ARRAY(property) properties;
} element;

typedef struct ply {
    wendi_mesh_reader* reader;
    wendi_text text; // In a binary body, only its offset moves.
    wendi_field field;
    bool has_field, is_binary, is_big_endian;
    WENDI_ARRAY(element) elements;
} ply;

static void expect(ply* file, bool is_met, const char* layout) {
    if (!is_met)
        wendi_require(file->reader,
                      wendi_text_unexpected(&file->text, layout, &file->reader->error));
}

static wendi_scalar type_at(ply* file, size_t field) {
    static const struct {
        const char *name, *alias;
        char kind;
        uint8_t bytes;
    } types[] = {{"char", "int8", 'i', 1},     {"uchar", "uint8", 'u', 1},
                 {"short", "int16", 'i', 2},   {"ushort", "uint16", 'u', 2},
                 {"int", "int32", 'i', 4},     {"uint", "uint32", 'u', 4},
                 {"float", "float32", 'f', 4}, {"double", "float64", 'f', 8}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (wendi_text_is(&file->text, field, types[i].name) ||
            wendi_text_is(&file->text, field, types[i].alias))
            return (wendi_scalar){types[i].kind, types[i].bytes, file->is_big_endian};
    expect(file, false, "a property of a type that PLY has");
    return WENDI_UINT32;
}

static void add_property(ply* file, element* owner) {
    static const char* const axes[] = {"x", "y", "z"};
    const wendi_text* text = &file->text;
    bool is_list = wendi_text_is(text, 1, "list");
    property added = {.value = type_at(file, is_list ? 3 : 1), .role = UNUSED};
    if (is_list) added.count = type_at(file, 2);
    for (role axis = X; owner->kind == VERTICES && axis <= Z; axis++)
        if (wendi_text_is(text, 2, axes[axis])) added.role = axis;
    if (added.role <= Z) owner->axes |= 1U << added.role;
    if (is_list && (owner->kind == FACES || owner->kind == TRISTRIPS) &&
        (wendi_text_is(text, 4, "vertex_indices") || wendi_text_is(text, 4, "vertex_index")))
        added.role = owner->kind == FACES ? POLYGON : STRIPS;
    WENDI_APPEND(file->reader, owner->properties, added);
}

static void add_element(ply* file) {
    static const char* const names[] = {"vertex", "face", "tristrips"};
    element added = {.kind = VERTICES};
    while (added.kind < OTHER && !wendi_text_is(&file->text, 1, names[added.kind])) added.kind++;
    expect(file,
           file->text.field_count == 3 &&
               wendi_text_integer(&file->text, 2, "", &added.rows, NULL) == WEND_OK &&
               added.rows >= 0,
           "\"element NAME COUNT\"");
    WENDI_APPEND(file->reader, file->elements, added);
}

static void read_header(ply* file) {
    wendi_text* text = &file->text;
    expect(file, wendi_text_next_line(text) && wendi_text_is(text, 0, "ply"), "the word \"ply\"");
    while (wendi_text_next_line(text) && !wendi_text_is(text, 0, "end_header")) {
        if (text->offset == text->file.size) break;
        if (wendi_text_is(text, 0, "element")) {
            add_element(file);
        } else if (wendi_text_is(text, 0, "property") && file->elements.count > 0) {
            add_property(file, &file->elements.items[file->elements.count - 1]);
        } else if (wendi_text_is(text, 0, "format") && file->elements.count == 0) {
            file->is_big_endian = wendi_text_is(text, 1, "binary_big_endian");
            file->is_binary = file->is_big_endian || wendi_text_is(text, 1, "binary_little_endian");
            expect(file, file->is_binary || wendi_text_is(text, 1, "ascii"), "a format of PLY");
        } else {
            expect(file, wendi_text_is(text, 0, "comment") || wendi_text_is(text, 0, "obj_info"),
                   "a format, an element or a property");
        }
    }
    if (!wendi_text_is(text, 0, "end_header")) wendi_refuse_mesh(file->reader, WENDI_CUT_SHORT);
}

// Exporters write all sorts of NaN in normals, so a value that is not used may be any word.
static double next_value(ply* file, wendi_scalar type, bool is_used) {
    wendi_text* text = &file->text;
    if (file->is_binary) {
        const wendi_file* whole = file->reader->file; // The text lacks any last zeros.
        if (text->file.bytes + text->offset + type.bytes > whole->bytes + whole->size)
            wendi_refuse_mesh(file->reader, WENDI_CUT_SHORT);
        text->offset += type.bytes;
        return wendi_scalar_at(text->file.bytes + text->offset - type.bytes, type);
    }
    double value = 0;
    text->may_be_cut = text->offset == text->file.size;
    expect(file, file->has_field, "a value for each property in the header");
    expect(file, !is_used || wendi_parse_number(file->field.begin, file->field.end, &value),
           "finite numbers, with a decimal point and without commas");
    file->has_field = wendi_text_next_field(text, &file->field);
    return value;
}

static void read_list(ply* file, property list) {
    wendi_face_shape shape = list.role == STRIPS ? WENDI_STRIP : WENDI_POLYGON;
    double count = next_value(file, list.count, true);
    if (!(count >= 0 && count <= UINT32_MAX))
        wendi_refuse_mesh(file->reader, "a list has %g values; export it again", count);
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        double value = next_value(file, list.value, list.role != UNUSED);
        if (list.role == STRIPS && (value == -1 || value == UINT32_MAX))
            wendi_end_faces(file->reader, shape, 0);
        else if (list.role != UNUSED)
            wendi_add_corner(file->reader, value);
    }
    if (list.role != UNUSED) wendi_end_faces(file->reader, shape, 0);
}

static void read_row(ply* file, const element* layout) {
    if (!file->is_binary) {
        file->has_field = wendi_text_next_line(&file->text);
        if (!file->has_field) wendi_refuse_mesh(file->reader, WENDI_CUT_SHORT);
        file->field = file->text.fields[0];
    }
    double values[UNUSED + 1] = {0};
    for (uint32_t i = 0; i < layout->properties.count; i++) {
        property own = layout->properties.items[i];
        if (own.count.bytes)
            read_list(file, own);
        else
            values[own.role] = next_value(file, own.value, own.role != UNUSED);
    }
    if (layout->kind == VERTICES) wendi_add_vertex(file->reader, values);
}

void wendi_read_ply(wendi_mesh_reader* reader) {
    ply file = {.reader = reader, .text = wendi_mesh_text(reader)};
    read_header(&file);
    if (!file.is_binary) wendi_text_plain_spaces(&file.text);
    for (uint32_t i = 0; i < file.elements.count; i++) {
        const element* layout = &file.elements.items[i];
        bool has_vertices = layout->kind == VERTICES && layout->rows > 0;
        if (has_vertices && reader->part.vertices.count > 0)
            wendi_refuse_mesh(reader, "a file may have only one element of vertices");
        if (has_vertices && layout->axes != 7)
            wendi_refuse_mesh(reader, "the vertices lack a property x, y or z");
        for (int32_t row = 0; row < layout->rows && layout->properties.count > 0; row++)
            read_row(&file, layout);
    }
    // A count that is too low would lose faces, or take vertices for them.
    if (!file.is_binary && wendi_text_next_line(&file.text))
        expect(
            &file,
            !wendi_parse_number(file.text.fields[0].begin, file.text.fields[0].end, &(double){0}),
            "no more rows than the header counts");
    wendi_place_whole_file(reader, (wendi_names){0});
}
