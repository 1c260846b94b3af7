// The many ways in which COLLADA says one thing. Each is an edit of the sample.
#include "tests/support/samples.h"

#define INPUT "<input semantic='VERTEX' source='#v' offset='0'/>"
#define FACES "<triangles count='2'>" INPUT "<p>0 1 2 0 2 3</p>\n</triangles>"
#define LIBRARY "<library_geometries>"

static const struct {
    const char *old, *replacement;
} forms[] = {
    // As Godot's exporter writes: with spaces round each value, and a list for each face.
    {LIBRARY, "<library_effects><effect id='e'><profile_COMMON><technique sid='t'><blinn><emission>"
              "<color>  0.0 0.0 0.0 1.0  </color></emission></blinn></technique></profile_COMMON>"
              "</effect></library_effects>" LIBRARY},
    {FACES, "<polygons count='2'>" INPUT "<p> 0 1 2 </p><p> 0 2 3 </p></polygons>"},
    {FACES, "<polylist>" INPUT "<vcount>3 2 3</vcount><p>0 1 2 0 1 0 2 3</p></polylist>"},
    {FACES, "<trifans>" INPUT "<p>0 1 2 3</p></trifans><lines>" INPUT "<p>0 1</p></lines>"},
    {FACES, "<triangles><input semantic='NORMAL' offset='0'/><input semantic='VERTEX' offset='1'/>"
            "<p>9 0 9 1 9 2 9 0 9 2 9 3</p></triangles>"},
    {"<mesh>", "<asset><unit meter='0.010'/><up_axis>Z_UP</up_axis></asset><mesh>"},
    {"2 0.5", "2 <!-- a --> 0,5"},
    {"<node id='a'>", "<node id='g' name='h\xF6hle'>"},
    {"<translate>10 20 30</translate><scale>2 2 2</scale>",
     "<matrix>2 0 0 10 0 2 0 20 0 0 2 30 0 0 0 1</matrix>"},
    {"<rotate>0 0 1 90</rotate>", "<rotate>1 1 1 120</rotate><rotate>-2 0 0 90</rotate>"},
    {"<rotate>0 0 1 90</rotate>", "<lookat>0 0 0 0 0 -5 -1 0 0</lookat>"},
    {"90</rotate><instance_geometry url='#g'/>", "90</rotate><instance_node url='#a'/>"},
    {"<scene><instance_visual_scene url='#s'/></scene>", ""}};

START_TEST(each_form_gives_the_same_triangles) {
    save_samples();
    double clean[36];
    read_triangles("a.dae");
    memcpy(clean, read_corners, sizeof clean);
    save_edited("a.dae", forms[_i].old, forms[_i].replacement);
    assert_corners("a.dae", 4, clean);
}
END_TEST

START_TEST(a_controller_gives_its_morph_in_its_bind_pose) {
    save_samples();
    save_edited(
        "a.dae", LIBRARY,
        "<library_controllers><controller id='skin'><skin source='#morph'>"
        "<bind_shape_matrix>1 0 0 7 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix></skin></controller>"
        "<controller id='morph'><morph source='#g'><source id='t'><IDREF_array>h</IDREF_array>"
        "</source><source id='w'><float_array>0.25</float_array></source><targets>"
        "<input semantic='MORPH_TARGET' source='#t'/><input semantic='MORPH_WEIGHT' source='#w'/>"
        "</targets></morph></controller></library_controllers>" LIBRARY
        "<geometry id='h'><mesh><source id='p'><float_array id='f'>5 8 0</float_array>"
        "<technique_common><accessor source='#f' count='1' stride='3'/></technique_common></source>"
        "<vertices><input semantic='POSITION' source='#p'/></vertices></mesh></geometry>");
    save_edited("a.dae", "<instance_geometry url='#g'/>",
                "<translate>0 0 100</translate><instance_controller url='#skin'/>");
    ck_assert_uint_eq(read_triangles("a.dae"), 4);
    const double first[] = {9, 2, 0};
    for (size_t i = 0; i < 3; i++) ck_assert_double_eq(read_corners[i], first[i]);
    save_edited("a.dae", "</skin>",
                "<source id='j'><Name_array> bone </Name_array></source><source id='i'>"
                "<float_array>1 0 0 -4 0 1 0 0 0 0 1 0 0 0 0 1</float_array></source><joints>"
                "<input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' "
                "source='#i'/></joints></skin>");
    save_edited("a.dae", "<node id='c'>", "<node id='c' sid='bone'>");
    read_triangles("a.dae");
    const double posed[] = {6, 30, 30};
    for (size_t i = 0; i < 3; i++) ck_assert_double_eq(read_corners[i], posed[i]);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("COLLADA");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, each_form_gives_the_same_triangles, 0, COUNT_OF(forms));
    tcase_add_test(tests, a_controller_gives_its_morph_in_its_bind_pose);
    return suite;
}
