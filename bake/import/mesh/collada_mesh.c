// The vertices and faces of a <geometry>.
#include "bake/import/mesh/collada.h"

#include <math.h>
#include <string.h>

// An index list has `stride` numbers to a corner, and the vertex is the one at `offset`.
typedef struct layout {
    uint32_t stride, offset, slot;
} layout;

static uint32_t whole_in(wendi_collada* file, const xmlNode* element, const char* attribute,
                         uint32_t fallback) {
    double number = wendi_collada_number(file, element, attribute, fallback);
    if (!(number >= 0 && number < INT32_MAX))
        WENDI_COLLADA_REFUSE(file, element, "has a bad %s; export it again", attribute);
    return (uint32_t)number;
}

// Adds the geometry's vertices, times `weight`, to those of the part.
static void blend_vertices(wendi_collada* file, xmlNode* geometry, double weight) {
    wendi_collada_index(file, geometry);
    xmlNode* vertices = wendi_xml_child(wendi_xml_child(geometry, "mesh"), "vertices");
    xmlNode* accessor = wendi_xml_child(
        wendi_xml_child(wendi_collada_source(file, vertices, "POSITION"), "technique_common"),
        "accessor");
    if (!accessor) return;
    wendi_numbers numbers =
        wendi_collada_numbers(file, wendi_collada_follow(file, accessor, "source", "float_array"));
    uint64_t count = whole_in(file, accessor, "count", 0),
             stride = whole_in(file, accessor, "stride", 3);
    uint64_t first = whole_in(file, accessor, "offset", 0), places[3] = {0, 1, 2}, place = 0;
    WENDI_EACH_CHILD(param, accessor) {
        const char* name = wendi_xml_attribute(param, "name");
        if (*name >= 'X' && *name <= 'Z' && !name[1]) places[*name - 'X'] = place;
        place++;
    }
    wendi_mesh_part* part = &file->reader->part;
    for (uint64_t i = 0; i < 3 * count; i++) {
        uint64_t at = first + i / 3 * stride + places[i % 3];
        if (at >= numbers.count || stride < 3)
            WENDI_COLLADA_REFUSE(file, accessor, "needs more than the %u numbers that are there",
                                 numbers.count);
        if (i / 3 == part->vertices.count) wendi_add_vertex(file->reader, (double[3]){0});
        part->vertices.items[i / 3].at[i % 3] += weight * numbers.items[at];
    }
}

static void blend_morph(wendi_collada* file, const xmlNode* morph, xmlNode* base) {
    const xmlNode* targets = wendi_xml_child(morph, "targets");
    wendi_numbers weights = wendi_collada_numbers(
        file, wendi_xml_child(wendi_collada_source(file, targets, "MORPH_WEIGHT"), "float_array"));
    char* ids = wendi_collada_text(
        file, wendi_xml_child(wendi_collada_source(file, targets, "MORPH_TARGET"), "IDREF_array"));
    bool is_relative = strcmp(wendi_xml_attribute(morph, "method"), "RELATIVE") == 0;
    double rest = 1;
    for (uint32_t i = 0; i < weights.count; i++) {
        const char* id = strtok_r(ids, " \t\r\n", &ids);
        xmlNode* target = id ? wendi_collada_find(file, id, "geometry") : NULL;
        if (!target || weights.items[i] == 0) continue;
        blend_vertices(file, target, weights.items[i]);
        if (!is_relative) rest -= weights.items[i];
    }
    blend_vertices(file, base, rest);
}

static void add_corners(wendi_collada* file, wendi_numbers list, layout form, size_t first,
                        size_t count) {
    for (size_t i = first; i < first + count; i++)
        wendi_add_corner(file->reader, list.items[i * form.stride + form.offset]);
}

// `sizes` are a <polylist>'s. Returns the number of corners.
static uint32_t read_list(wendi_collada* file, const xmlNode* element, wendi_face_shape shape,
                          layout form, const xmlNode* sizes) {
    wendi_numbers list = wendi_collada_numbers(file, element), counts = {0};
    if (sizes) counts = wendi_collada_numbers(file, sizes);
    uint32_t corners = list.count / form.stride, done = 0;
    for (uint32_t i = 0; i < counts.count; done += (uint32_t)counts.items[i++]) {
        if (!(counts.items[i] >= 0 && counts.items[i] <= corners - done))
            WENDI_COLLADA_REFUSE(file, element, "has only %u corners; export it again", corners);
        add_corners(file, list, form, done, (size_t)counts.items[i]);
        wendi_end_faces(file->reader, shape, form.slot);
    }
    if (list.count % form.stride != 0 || (sizes && done < corners))
        WENDI_COLLADA_REFUSE(file, element, "%s", "has numbers left over; export it again");
    add_corners(file, list, form, done, corners - done);
    wendi_end_faces(file->reader, shape, form.slot);
    wendi_release(&file->reader->scratch, list.items);
    return corners;
}

static void read_faces(wendi_collada* file, const xmlNode* faces, wendi_face_shape shape,
                       uint32_t slot) {
    layout form = {.stride = 1, .slot = slot};
    const xmlNode* sizes = NULL;
    uint64_t corners = 0;
    WENDI_EACH_CHILD(child, faces) {
        if (wendi_xml_is(child, "input")) {
            uint32_t offset = whole_in(file, child, "offset", 0);
            if (offset >= form.stride) form.stride = offset + 1;
            if (strcmp(wendi_xml_attribute(child, "semantic"), "VERTEX") == 0) form.offset = offset;
        } else if (wendi_xml_is(child, "vcount")) {
            sizes = child;
        } else if (wendi_xml_is(child, "p")) {
            if (!sizes && wendi_xml_is(faces, "polylist"))
                WENDI_COLLADA_REFUSE(file, faces, "%s", "has no <vcount>; export it again");
            corners += read_list(file, child, shape, form, sizes);
        } else if (wendi_xml_is(child, "ph")) {
            WENDI_COLLADA_REFUSE(file, child, "%s", "is a face with holes; export it as triangles");
        }
    }
    if (corners % 3 != 0 && shape == WENDI_TRIANGLES)
        WENDI_COLLADA_REFUSE(file, faces, "%s", "has corners left over; export it again");
    if (shape == WENDI_TRIANGLES && corners < 3ULL * whole_in(file, faces, "count", 0))
        WENDI_COLLADA_REFUSE(file, faces, "%s", "has fewer than it says; export it again");
}

const wendi_mesh_instance* wendi_collada_mesh(wendi_collada* file, xmlNode* shape) {
    static const struct {
        const char* name;
        wendi_face_shape shape;
    } kinds[] = {{"triangles", WENDI_TRIANGLES},
                 {"polylist", WENDI_POLYGON},
                 {"polygons", WENDI_POLYGON},
                 {"tristrips", WENDI_STRIP},
                 {"trifans", WENDI_FAN}};
    if (shape->_private) return shape->_private;
    wendi_mesh_instance* mesh = shape->_private = wendi_scratch(file->reader, 1, sizeof *mesh);
    xmlNode* geometry = shape;
    if (wendi_xml_is(shape, "morph")) {
        geometry = wendi_collada_follow(file, shape, "source", "geometry");
        blend_morph(file, shape, geometry);
    } else {
        blend_vertices(file, geometry, 1);
    }
    if (wendi_xml_child(geometry, "brep") || wendi_xml_child(geometry, "convex_mesh"))
        WENDI_COLLADA_REFUSE(file, geometry, "%s", WENDI_NOT_POLYGONS);
    wendi_collada_check_frame(file, geometry);
    WENDI_EACH_CHILD(faces, wendi_xml_child(geometry, "mesh")) {
        for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
            if (!wendi_xml_is(faces, kinds[i].name)) continue;
            read_faces(file, faces, kinds[i].shape, mesh->materials.count);
            WENDI_APPEND(file->reader, mesh->materials, wendi_xml_attribute(faces, "material"));
        }
    }
    mesh->part = wendi_end_part(file->reader, wendi_xml_attribute(geometry, "id"));
    return mesh;
}
