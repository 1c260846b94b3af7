// A COLLADA file's scene: its nodes, and the meshes and materials that they place.
#include "bake/import/mesh/collada.h"

#include <math.h>
#include <string.h>

static const double* values_of(wendi_collada* file, const xmlNode* element, uint32_t count) {
    wendi_numbers numbers = wendi_collada_numbers(file, element);
    if (numbers.count != count)
        WENDI_COLLADA_REFUSE(file, element, "has %u numbers, and takes %u", numbers.count, count);
    return numbers.items;
}

static wendi_transform matrix_in(wendi_collada* file, const xmlNode* element) {
    wendi_transform matrix;
    memcpy(matrix.m, values_of(file, element, 16), sizeof matrix.m);
    return matrix;
}

// About the first three values, by the fourth.
static wendi_transform rotation_of(const double* values) {
    wendi_exact axis = {{values[0], values[1], values[2]}};
    double length = wendi_exact_length(axis), half = values[3] * (M_PI / 360);
    for (size_t i = 0; i < 3; i++)
        if (fabs(axis.at[i]) == length)
            return wendi_transform_turn(i, length > 0 ? axis.at[i] / length * values[3] : 0);
    double scale = sin(half) / length;
    return wendi_transform_quaternion(
        (double[]){values[0] * scale, values[1] * scale, values[2] * scale, cos(half)});
}

// From an eye, the point that it looks at, and the way up.
static wendi_transform view_of(const double* values) {
    wendi_exact eye = {{values[0], values[1], values[2]}}, up = {{values[6], values[7], values[8]}};
    wendi_exact z =
        wendi_exact_unit(wendi_exact_sub(eye, (wendi_exact){{values[3], values[4], values[5]}}));
    wendi_exact x = wendi_exact_unit(wendi_exact_cross(up, z));
    const wendi_exact columns[4] = {x, wendi_exact_cross(z, x), z, eye};
    wendi_transform view;
    for (size_t i = 0; i < 12; i++) view.m[i] = columns[i % 4].at[i / 4];
    return view;
}

// The identity for an element that is no transform.
static wendi_transform step_of(wendi_collada* file, const xmlNode* step) {
    if (wendi_xml_is(step, "matrix")) return matrix_in(file, step);
    if (wendi_xml_is(step, "rotate")) return rotation_of(values_of(file, step, 4));
    if (wendi_xml_is(step, "lookat")) return view_of(values_of(file, step, 9));
    if (wendi_xml_is(step, "translate"))
        return wendi_transform_moved(WENDI_IDENTITY, values_of(file, step, 3), 1);
    if (wendi_xml_is(step, "skew") && values_of(file, step, 7)[0] != 0)
        WENDI_COLLADA_REFUSE(file, step, "%s", "is not read; export transforms as matrices");
    if (!wendi_xml_is(step, "scale")) return WENDI_IDENTITY;
    const double* size = values_of(file, step, 3);
    return wendi_transform_scaling(size[0], size[1], size[2]);
}

// The name of the material that an instance binds to a symbol, or NULL.
static const char* material_for(wendi_collada* file, const xmlNode* instance, const char* symbol) {
    const char* url = symbol;
    WENDI_EACH_CHILD(
        binding, wendi_xml_child(wendi_xml_child(instance, "bind_material"), "technique_common")) {
        wendi_spend(file->reader, sizeof url);
        if (strcmp(wendi_xml_attribute(binding, "symbol"), symbol) == 0)
            url = wendi_xml_attribute(binding, "target");
    }
    xmlNode* material = wendi_collada_find(file, url, "material");
    if (!material || material->_private) return material ? material->_private : NULL;
    const char* name = wendi_xml_attribute(material, "name");
    if (!*name) name = wendi_xml_attribute(material, "id");
    // Back to the file's own bytes, which the parser took for Latin-1.
    int length = (int)strlen(name), room = length;
    char* bytes = material->_private = wendi_keep_text(file->reader, name, (size_t)length);
    if (UTF8Toisolat1((xmlChar*)bytes, &room, (const xmlChar*)name, &length) >= 0) bytes[room] = 0;
    return bytes;
}

static uint32_t up_axis_in(wendi_collada* file, const xmlNode* asset, uint32_t usual) {
    const xmlNode* element = wendi_xml_child(asset, "up_axis");
    const char* up = element ? wendi_collada_text(file, element) : "";
    return strstr(up, "X_UP") ? 0 : strstr(up, "Y_UP") ? 1 : strstr(up, "Z_UP") ? 2 : usual;
}

static double unit_in(wendi_collada* file, const xmlNode* asset, double usual) {
    const xmlNode* element = wendi_xml_child(asset, "unit");
    return element ? wendi_collada_number(file, element, "meter", 1) : usual;
}

void wendi_collada_check_frame(wendi_collada* file, const xmlNode* element) {
    const wendi_mesh_file* whole = file->reader->result;
    for (; !wendi_xml_is(element, "COLLADA"); element = element->parent) {
        const xmlNode* asset = xmlFirstElementChild((xmlNode*)element);
        if (wendi_xml_is(asset, "asset") &&
            (fabs(unit_in(file, asset, whole->unit) - whole->unit) > 1e-4 * whole->unit ||
             up_axis_in(file, asset, whole->up_axis) != whole->up_axis))
            WENDI_COLLADA_REFUSE(file, element, "%s",
                                 "has a unit or an up axis of its own; export it with the file's");
    }
}

// A node may be placed many times, so it keeps its transform.
static const wendi_transform* transform_of(wendi_collada* file, xmlNode* node) {
    if (node->_private) return node->_private;
    wendi_collada_check_frame(file, node);
    wendi_transform* own = node->_private = wendi_scratch(file->reader, 1, sizeof *own);
    *own = WENDI_IDENTITY;
    WENDI_EACH_CHILD(step, node) {
        *own = wendi_transform_then(step_of(file, step).m, own->m);
    }
    return own;
}

static char* first_word(wendi_collada* file, const xmlNode* element) {
    char* text = wendi_collada_text(file, element);
    text += strspn(text, " \t\r\n");
    text[strcspn(text, " \t\r\n")] = 0;
    return text;
}

// A skin keeps its bind pose, and goes where its first joint does, whatever its own node says.
static wendi_transform pose_of(wendi_collada* file, const xmlNode* instance, const xmlNode* skin) {
    const xmlNode *shape = wendi_xml_child(skin, "bind_shape_matrix"),
                  *joints = wendi_xml_child(skin, "joints");
    wendi_transform pose = shape ? matrix_in(file, shape) : WENDI_IDENTITY;
    xmlNode* root =
        wendi_collada_find(file, first_word(file, wendi_xml_child(instance, "skeleton")), "node");
    if (root) wendi_collada_index(file, root);
    const char* name =
        first_word(file, xmlFirstElementChild(wendi_collada_source(file, joints, "JOINT")));
    xmlNode* joint = wendi_collada_find(file, name, "joint");
    if (!joint) joint = wendi_collada_find(file, name, "node");
    wendi_numbers binds = wendi_collada_numbers(
        file, xmlFirstElementChild(wendi_collada_source(file, joints, "INV_BIND_MATRIX")));
    if (!joint || binds.count < 16) return pose;
    for (pose = wendi_transform_then(pose.m, binds.items); wendi_xml_is(joint, "node");
         joint = joint->parent)
        pose = wendi_transform_then(pose.m, transform_of(file, joint)->m);
    return pose;
}

static xmlNode* shape_of(wendi_collada* file, const xmlNode* instance, wendi_transform* world) {
    if (wendi_xml_is(instance, "instance_geometry"))
        return wendi_collada_follow(file, instance, "url", "geometry");
    xmlNode* controller = wendi_collada_follow(file, instance, "url", "controller");
    const xmlNode* skin = wendi_xml_child(controller, "skin");
    if (!skin) return wendi_xml_child(controller, "morph");
    *world = pose_of(file, instance, skin);
    controller = wendi_collada_find(file, wendi_xml_attribute(skin, "source"), "controller");
    xmlNode* morph = wendi_xml_child(controller, "morph");
    return morph ? morph : wendi_collada_follow(file, skin, "source", "geometry");
}

static void place_mesh(wendi_collada* file, const xmlNode* element, wendi_transform world) {
    xmlNode* shape = shape_of(file, element, &world);
    if (!shape) return;
    const wendi_mesh_instance* mesh = wendi_collada_mesh(file, shape);
    wendi_mesh_instance instance = {.part = mesh->part, .transform = world};
    for (uint32_t i = 0; i < mesh->materials.count; i++)
        WENDI_KEEP(file->reader, instance.materials,
                   material_for(file, element, mesh->materials.items[i]));
    wendi_place_part(file->reader, instance, wendi_xml_attribute(element->parent, "id"));
}

static void place_node(wendi_collada* file, xmlNode* node, const wendi_transform* above,
                       uint32_t depth) {
    wendi_transform world = wendi_transform_then(transform_of(file, node)->m, above->m);
    WENDI_EACH_CHILD(child, node) {
        wendi_enter_node(file->reader, depth);
        if (wendi_xml_is(child, "node"))
            place_node(file, child, &world, depth + 1);
        else if (wendi_xml_is(child, "instance_node"))
            place_node(file, wendi_collada_follow(file, child, "url", "node"), &world, depth + 1);
        else if (wendi_xml_is(child, "instance_geometry") ||
                 wendi_xml_is(child, "instance_controller"))
            place_mesh(file, child, world);
    }
}

void wendi_read_collada(wendi_mesh_reader* reader) {
    wendi_collada file;
    const xmlNode* root = wendi_collada_open(&file, reader);
    const xmlNode* asset = wendi_xml_child(root, "asset");
    reader->result->up_axis = up_axis_in(&file, asset, 1);
    if (!reader->result->up_axis) reader->result->other_up = "X_UP as its up_axis";
    reader->result->unit = unit_in(&file, asset, 1);
    const xmlNode* shown = wendi_xml_child(wendi_xml_child(root, "scene"), "instance_visual_scene");
    xmlNode* scene =
        shown ? wendi_collada_follow(&file, shown, "url", "visual_scene")
              : wendi_xml_child(wendi_xml_child(root, "library_visual_scenes"), "visual_scene");
    if (scene) place_node(&file, scene, &WENDI_IDENTITY, 1);
}
