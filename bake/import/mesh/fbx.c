// An FBX file's scene: objects, the connections between them, and the models' transforms.
#include "bake/import/mesh/fbx_records.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_VERSION = 7000, EULER_ORDERS = 6 };

// A model's InheritType: where its parent's scale applies.
enum { SCALE_AFTER_TURNING, SCALE_AS_A_MATRIX, SKIP_PARENTS_SCALE };

typedef struct object {
    int64_t id;
    const wendi_fbx_record* record;
    wendi_indices children;      // In the order of their connections.
    const wendi_mesh_part* part; // A geometry's, once it is read.
    const char* name;            // Once it is needed.
} object;

typedef struct scene {
    wendi_mesh_reader* reader;
    WENDI_ARRAY(object) objects; // By id.
    const wendi_fbx_record* model_template;
} scene;

// A model's transform is `unscaled` after the scales `inherited` and `own`.
typedef struct frame {
    wendi_transform unscaled;
    double inherited[3], own[3];
} frame;

static object* child_of(const scene* self, const object* parent, uint32_t index) {
    return &self->objects.items[parent->children.items[index]];
}

// Leaves `values` as they are if the record lacks the property.
static void read_property(scene* self, const wendi_fbx_record* record, const char* name,
                          uint32_t count, double* values) {
    for (record = wendi_fbx_child(record, "Properties70")->child; record; record = record->next) {
        wendi_spend(self->reader, 1);
        if (!wendi_fbx_is(record->words[0], name) || record->numbers.count == 0) continue;
        if (record->numbers.count < count || (count == 3 && record->numbers.count > 3))
            wendi_refuse_mesh(self->reader,
                              "%s has %u numbers; export it again, with a decimal point", name,
                              record->numbers.count);
        memcpy(values, record->numbers.items, count * sizeof *values);
    }
}

static wendi_exact model_vector(scene* self, const object* model, const char* name, double usual) {
    wendi_exact value = {{usual, usual, usual}};
    read_property(self, self->model_template, name, 3, value.at);
    read_property(self, model->record, name, 3, value.at);
    return value;
}

static double model_number(scene* self, const object* model, const char* name, double value) {
    read_property(self, self->model_template, name, 1, &value);
    read_property(self, model->record, name, 1, &value);
    return value;
}

static const char* name_of(scene* self, object* own) {
    wendi_field name = own->record->words[0];
    if (!own->name)
        own->name = wendi_keep_text(self->reader, name.begin ? name.begin : "",
                                    (size_t)(name.end - name.begin));
    return own->name;
}

// `axes` are in the order that they turn.
static wendi_transform turned(wendi_transform start, const char* axes, wendi_exact degrees,
                              double sign) {
    for (; *axes; axes++) {
        size_t axis = (size_t)(*axes - 'x');
        start =
            wendi_transform_then(start.m, wendi_transform_turn(axis, sign * degrees.at[axis]).m);
    }
    return start;
}

static wendi_transform rotation_of(scene* self, const object* model) {
    static const char* const orders[EULER_ORDERS] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    wendi_exact own = model_vector(self, model, "Lcl Rotation", 0);
    if (model_number(self, model, "RotationActive", 1) == 0)
        return turned(WENDI_IDENTITY, "xyz", own, 1);
    double order = model_number(self, model, "RotationOrder", 0);
    wendi_transform turn =
        turned(WENDI_IDENTITY, "zyx", model_vector(self, model, "PostRotation", 0), -1);
    turn = turned(turn, orders[order > 0 && order < EULER_ORDERS ? (size_t)order : 0], own, 1);
    return turned(turn, "xyz", model_vector(self, model, "PreRotation", 0), 1);
}

// Where the model's origin lies in its parent, once it is scaled and turned about its pivots.
static wendi_exact origin_of(scene* self, const object* model, const wendi_transform* turn,
                             wendi_exact size) {
    wendi_exact pivot = model_vector(self, model, "RotationPivot", 0);
    wendi_exact centre = model_vector(self, model, "ScalingPivot", 0), origin;
    wendi_exact point = wendi_exact_sub(model_vector(self, model, "ScalingOffset", 0), pivot);
    for (size_t i = 0; i < 3; i++) point.at[i] += centre.at[i] * (1 - size.at[i]);
    wendi_transform_point(turn, point.at, origin.at);
    origin = wendi_exact_step(origin, pivot, 1);
    origin = wendi_exact_step(origin, model_vector(self, model, "RotationOffset", 0), 1);
    return wendi_exact_step(origin, model_vector(self, model, "Lcl Translation", 0), 1);
}

static wendi_transform world_of(const frame* own) {
    wendi_transform scaling =
        wendi_transform_scaling(own->inherited[0] * own->own[0], own->inherited[1] * own->own[1],
                                own->inherited[2] * own->own[2]);
    return wendi_transform_then(scaling.m, own->unscaled.m);
}

static frame frame_of(scene* self, const object* model, const frame* parent) {
    double inheritance = model_number(self, model, "InheritType", SCALE_AFTER_TURNING);
    wendi_exact size = model_vector(self, model, "Lcl Scaling", 1);
    wendi_transform turn = rotation_of(self, model), above = world_of(parent);
    wendi_exact origin = origin_of(self, model, &turn, size), place;
    wendi_transform_point(&above, origin.at, place.at);
    frame result = {.unscaled = wendi_transform_then(
                        turn.m, inheritance == SCALE_AS_A_MATRIX ? above.m : parent->unscaled.m)};
    for (size_t i = 0; i < 3; i++) {
        result.unscaled.m[4 * i + 3] = place.at[i];
        result.own[i] = size.at[i];
        result.inherited[i] = inheritance == SCALE_AS_A_MATRIX ? 1 : parent->inherited[i];
        if (inheritance == SCALE_AFTER_TURNING) result.inherited[i] *= parent->own[i];
    }
    return result;
}

// Moves the vertices as far as a channel of a blend shape is set. Its last shape is the whole way.
static void blend(scene* self, const object* channel) {
    const wendi_fbx_record* set = wendi_fbx_child(channel->record, "DeformPercent");
    double percent = set->numbers.count ? set->numbers.items[0] : 0;
    read_property(self, channel->record, "DeformPercent", 1, &percent);
    if (percent == 0 || channel->children.count == 0) return;
    const wendi_fbx_record* shape = child_of(self, channel, channel->children.count - 1)->record;
    const wendi_fbx_record* indices = wendi_fbx_child(shape, "Indexes");
    const wendi_fbx_record* moves = wendi_fbx_child(shape, "Vertices");
    wendi_mesh_part* part = &self->reader->part;
    wendi_spend(self->reader, moves->numbers.count);
    for (size_t i = 0; i < moves->numbers.count && i / 3 < indices->numbers.count; i++) {
        double index = indices->numbers.items[i / 3];
        if (index >= 0 && index < part->vertices.count)
            part->vertices.items[(size_t)index].at[i % 3] +=
                moves->numbers.items[i] * percent / 100;
    }
}

static const wendi_mesh_part* read_geometry(scene* self, object* geometry) {
    wendi_mesh_reader* reader = self->reader;
    const wendi_fbx_record* points = wendi_fbx_child(geometry->record, "Vertices");
    for (size_t i = 0; i + 2 < points->numbers.count; i += 3)
        wendi_add_vertex(reader, points->numbers.items + i);
    for (uint32_t i = 0; i < geometry->children.count; i++) {
        const object* deformer = child_of(self, geometry, i);
        if (!wendi_fbx_is(deformer->record->words[1], "BlendShape")) continue;
        for (uint32_t k = 0; k < deformer->children.count; k++)
            blend(self, child_of(self, deformer, k));
    }
    const wendi_fbx_record* corners = wendi_fbx_child(geometry->record, "PolygonVertexIndex");
    const wendi_fbx_record* layer = wendi_fbx_child(geometry->record, "LayerElementMaterial");
    const wendi_fbx_record* slots = wendi_fbx_child(layer, "Materials");
    bool varies =
        wendi_fbx_is(wendi_fbx_child(layer, "MappingInformationType")->words[0], "ByPolygon");
    for (uint32_t i = 0, face = 0; i < corners->numbers.count; i++) {
        // A polygon's last corner has its bits flipped.
        double corner = corners->numbers.items[i];
        wendi_add_corner(reader, corner < 0 ? -corner - 1 : corner);
        if (corner >= 0 && i + 1 < corners->numbers.count) continue;
        double slot = face < slots->numbers.count ? slots->numbers.items[face] : 0;
        wendi_end_faces(reader, WENDI_POLYGON, slot >= 0 && slot < INT32_MAX ? (uint32_t)slot : 0);
        face += varies;
    }
    return wendi_end_part(reader, name_of(self, geometry));
}

static void place_geometry(scene* self, object* model, const frame* own) {
    static const char* const curved[] = {"Nurb", "Nurbs", "NurbsSurface", "TrimNurbsSurface",
                                         "Patch"};
    wendi_exact size = model_vector(self, model, "GeometricScaling", 1);
    wendi_transform offset =
        wendi_transform_moved(turned(wendi_transform_scaling(size.at[0], size.at[1], size.at[2]),
                                     "xyz", model_vector(self, model, "GeometricRotation", 0), 1),
                              model_vector(self, model, "GeometricTranslation", 0).at, 1);
    wendi_mesh_instance instance = {.transform = wendi_transform_then(offset.m, world_of(own).m)};
    for (uint32_t i = 0; i < model->children.count; i++)
        if (wendi_fbx_is(child_of(self, model, i)->record->name, "Material"))
            WENDI_KEEP(self->reader, instance.materials, name_of(self, child_of(self, model, i)));
    for (uint32_t i = 0; i < model->children.count; i++) {
        object* child = child_of(self, model, i);
        if (!wendi_fbx_is(child->record->name, "Geometry")) continue;
        for (size_t k = 0; k < sizeof curved / sizeof *curved; k++)
            if (wendi_fbx_is(child->record->words[1], curved[k]))
                wendi_refuse_mesh(self->reader, "the model \"%s\" " WENDI_NOT_POLYGONS,
                                  name_of(self, model));
        if (!wendi_fbx_is(child->record->words[1], "Mesh")) continue;
        if (!child->part) child->part = read_geometry(self, child);
        instance.part = child->part;
        wendi_place_part(self->reader, instance, name_of(self, model));
    }
}

static void place_children(scene* self, const object* parent, const frame* above, uint32_t depth) {
    for (uint32_t i = 0; i < parent->children.count; i++) {
        object* model = child_of(self, parent, i);
        wendi_enter_node(self->reader, depth);
        if (!wendi_fbx_is(model->record->name, "Model")) continue;
        frame own = frame_of(self, model, above);
        place_geometry(self, model, &own);
        place_children(self, model, &own, depth + 1);
    }
}

static int compare_ids(const void* first, const void* second) {
    int64_t a = ((const object*)first)->id, b = ((const object*)second)->id;
    return (a > b) - (a < b);
}

static object* find_object(const scene* self, int64_t id) {
    return bsearch(&(object){.id = id}, self->objects.items, self->objects.count, sizeof(object),
                   compare_ids);
}

static void connect_objects(scene* self, const wendi_fbx_record* root) {
    WENDI_APPEND(self->reader, self->objects, (object){.record = root});
    for (const wendi_fbx_record* at = wendi_fbx_child(root, "Objects")->child; at; at = at->next)
        if (at->ids[0] != 0)
            WENDI_APPEND(self->reader, self->objects, (object){.id = at->ids[0], .record = at});
    qsort(self->objects.items, self->objects.count, sizeof(object), compare_ids);
    for (const wendi_fbx_record* link = wendi_fbx_child(root, "Connections")->child; link;
         link = link->next) {
        object *child = find_object(self, link->ids[0]), *parent = find_object(self, link->ids[1]);
        if (child && parent && wendi_fbx_is(link->words[0], "OO"))
            WENDI_APPEND(self->reader, parent->children, (uint32_t)(child - self->objects.items));
    }
}

static void read_settings(scene* self, const wendi_fbx_record* settings) {
    wendi_mesh_file* file = self->reader->result;
    double axis = 1, sign = 1, centimetres = 0;
    read_property(self, settings, "UpAxis", 1, &axis);
    read_property(self, settings, "UpAxisSign", 1, &sign);
    read_property(self, settings, "UnitScaleFactor", 1, &centimetres);
    file->unit = centimetres / 100;
    if (sign < 0)
        file->other_up = "a negative UpAxisSign";
    else if (axis == 1 || axis == 2)
        file->up_axis = (uint32_t)axis;
    else if (axis == 0)
        file->other_up = "x as its UpAxis";
}

void wendi_read_fbx(wendi_mesh_reader* reader) {
    const wendi_fbx_record* root = wendi_read_fbx_records(reader);
    int64_t version =
        wendi_fbx_child(wendi_fbx_child(root, "FBXHeaderExtension"), "FBXVersion")->ids[0];
    if (version > 0 && version < FIRST_VERSION)
        wendi_refuse_mesh(reader, "this FBX is older than 2011; export it again as a later one");
    scene self = {.reader = reader, .model_template = wendi_fbx_child(root, "")};
    for (const wendi_fbx_record* type = wendi_fbx_child(root, "Definitions")->child; type;
         type = type->next)
        if (wendi_fbx_is(type->words[0], "Model"))
            self.model_template = wendi_fbx_child(type, "PropertyTemplate");
    read_settings(&self, wendi_fbx_child(root, "GlobalSettings"));
    connect_objects(&self, root);
    place_children(&self, find_object(&self, 0), &(frame){WENDI_IDENTITY, {1, 1, 1}, {1, 1, 1}}, 1);
}
