// Where an FBX model's properties put a corner. The places were worked out by hand.
#include "tests/support/samples.h"

#define P(name, values) "P: \"" name "\", \"\", \"\", \"A\", " values "\n"
#define MOVE(values) P("Lcl Translation", values)
#define TURN(values) P("Lcl Rotation", values)
#define SIZE(values) P("Lcl Scaling", values)
#define INHERIT(type) P("InheritType", type)

static const struct {
    const char* template, *grandparent, *parent, *own;
    double corner[3]; // Of the vertex 1, 2, 3.
} models[] = {
    {"", "", "", TURN("90,90,0"), {2, -3, -1}},
    {"", "", "", TURN("90,90,0") P("RotationOrder", "5"), {3, 1, 2}},
    {"", "", "", TURN("0,90,0") P("PreRotation", "90,0,0"), {3, 1, 2}},
    {"", "", "", TURN("0,90,0") P("PostRotation", "90,0,0"), {-2, 3, -1}},
    {P("RotationActive", "0"), "", "", P("PreRotation", "90,0,0"), {1, 2, 3}},
    {P("RotationActive", "0"),
     "",
     "",
     P("PreRotation", "90,0,0") P("RotationActive", "1"),
     {1, -3, 2}},
    {"",
     "",
     "",
     TURN("0,0,90") P("RotationPivot", "1,0,0") P("RotationOffset", "0,0,1"),
     {-1, 0, 4}},
    {"", "", "", SIZE("2,2,2") P("ScalingPivot", "1,1,1") P("ScalingOffset", "5,0,0"), {6, 3, 5}},
    {"",
     "",
     P("GeometricTranslation", "9,9,9"),
     SIZE("2,2,2") P("GeometricTranslation", "1,0,0") P("GeometricRotation", "0,0,90")
         P("GeometricScaling", "1,3,1"),
     {-10, 2, 6}},
    {"", "", SIZE("3,1,1"), MOVE("1,0,0") TURN("0,0,90") INHERIT("0"), {1, 3, 3}},
    {"", "", SIZE("3,1,1"), MOVE("1,0,0") TURN("0,0,90") INHERIT("1"), {-3, 1, 3}},
    {"", "", SIZE("3,1,1"), MOVE("1,0,0") TURN("0,0,90") INHERIT("2"), {1, 1, 3}},
    {INHERIT("2"), "", SIZE("3,3,3"), "", {1, 2, 3}},
    {"", SIZE("2,2,2"), SIZE("3,3,3"), MOVE("1,0,0") INHERIT("2"), {8, 4, 6}},
    {"", SIZE("2,2,2"), SIZE("3,3,3") INHERIT("2"), INHERIT("1"), {3, 6, 9}}};

static void save_models(int32_t row) {
    FILE* file = fopen("a.fbx", "w");
    ck_assert_ptr_nonnull(file);
    fprintf(file,
            "Definitions: {ObjectType: \"Model\" {PropertyTemplate: \"\" {Properties70: {%s}}}}\n"
            "Objects: {\nGeometry: 9007199254740993, \"Geometry::g\", \"Mesh\" {\n"
            "Vertices: *9 {a: 1,2,3,0,0,0\n,1,0,0}\nPolygonVertexIndex: *3 {a: 0,1,-3}\n"
            "Normals: *3 {a: -1.#IND,0,0}\n}\n"
            "Model: 2, \"Model::a\", \"Null\" {Properties70: {%s}}\n"
            "Model: 3, \"Model::b\", \"Null\" {Properties70: {%s}}\n"
            "Model: 9007199254740992, \"Model::c\", \"Mesh\" {Properties70: {%s}}\n}\n"
            "Connections: {\nC: \"OO\",2,0\nC: \"OO\",3,2\nC: \"OO\",9007199254740992,3\n"
            "C: \"OO\",9007199254740993,9007199254740992\n}\n",
            models[row].template, models[row].grandparent, models[row].parent, models[row].own);
    fclose(file);
}

START_TEST(a_model_is_placed_as_its_properties_say) {
    save_models(_i);
    ck_assert_uint_eq(read_triangles("a.fbx"), 1);
    for (size_t i = 0; i < 3; i++) ck_assert_double_eq(read_corners[i], models[_i].corner[i]);
}
END_TEST

START_TEST(a_blend_shape_is_applied_as_far_as_it_is_set) {
    save_samples();
    save_edited("a.fbx", "Model: 2,",
                "Deformer: 5, \"\", \"BlendShape\" {}\n"
                "Deformer: 6, \"\", \"BlendShapeChannel\" {DeformPercent: 25}\n"
                "Geometry: 7, \"\", \"Shape\" {Indexes: *1 {a: 1} Vertices: *3 {a: 0,8,0}}\n"
                "Model: 2,");
    save_edited("a.fbx", "C:", "C: \"OO\",5,1\nC: \"OO\",6,5\nC: \"OO\",7,6\nC:");
    ck_assert_uint_eq(read_triangles("a.fbx"), 4);
    ck_assert_double_eq(read_corners[1], 0);
    ck_assert_double_eq(read_corners[4], 2);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("FBX");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, a_model_is_placed_as_its_properties_say, 0, COUNT_OF(models));
    tcase_add_test(tests, a_blend_shape_is_applied_as_far_as_it_is_set);
    return suite;
}
