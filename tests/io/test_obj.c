// OBJ files: the ways that a face is written, concave faces, and a walker in the sample.
#include "binary.h"

#define SQUARE "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\n"

TEST(a_floor_is_the_same_however_it_is_written) {
    static const char *const texts[] = {
        SQUARE "f 1 2 3 4\n",
        "####\n# floor\nmtllib a.mtl\no a\n" SQUARE
        "vt 0 0\nvn 0 1 0\ns off\nf 1/1 2//1 3/1/1 4/\n",
        "Exported floor\ng\n" SQUARE "f -4 -3 -2 # one half\nfo -1 -2 \\\n -4",
        "v 0 0 0 1\nf 1 2 3 4\nv\t4e0 0 0 .5 .5 .5\r\nv 4,0 -0 +4\rv 0 0 \\\n4.\nv 900 900 900\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        wend_level *level = parse_level(texts[i], NULL);
        assert_string_equal(wend_level_format(level), "obj");
        assert_int_equal(wend_level_terrain_count(level, WEND_WALL), 16 * 16);
        assert_int_equal(terrain_at(level, 3.9, -0.1, 0.1), WEND_WALL);
        assert_int_equal(terrain_at(level, 3.9, 0.1, 0.1), WEND_FLOOR);
        wend_level_destroy(level);
    }
}

TEST(a_concave_face_covers_only_itself_from_whichever_corner_it_starts) {
    for (int first = 0; first < 16; first++) {
        char text[200] =
            "v 0 0 0\nv 1 0 0\nv 1 0 3\nv 3 0 3\nv 3 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nf";
        for (int i = 0; i < 8; i++)
            snprintf(text + strlen(text), 4, " %d", (first + (first < 8 ? i : 8 - i)) % 8 + 1);
        wend_level *level = parse_level(text, NULL);
        assert_int_equal(wend_level_terrain_count(level, WEND_WALL), 10 * 16);
        wend_level_destroy(level);
    }
}

TEST(a_grid_that_starts_as_one_might_is_still_a_grid) {
    static const level_case cases[] = {
        {"###\n#.#\n", "###\n#.#\n", {{0}}},
        {"S . #\nO . E\n", "..#\n...\n", {{0}}},
        {"v 2 3 4\n", "5234\n", {{"v", 5}}},
    };
    check_levels(cases, COUNT_OF(cases));
}

TEST(a_bad_file_is_blamed) {
    static const refusal cases[] = {
        {SQUARE "f 1 2 5\nf 1 2 3\n", "level:5: ", "vertex 5, but there are only 4"},
        {SQUARE "f 1 2 -5\n", "level:5: ", "only 4 come before"},
        {SQUARE "f 0 1 2\n", "level:5: ", "not '0'"},
        {SQUARE "f 1 2 99999999999999999999\n", "level:5: ", "a face's corner"},
        {SQUARE "f 1 2\n", "level:5: ", "three corners"},
        {SQUARE "v 1 nan 2\n", "level:5: ", "three finite numbers, not '1 nan 2'"},
        {SQUARE "l 1 2\n", "level:5: ", "no faces"},
        {"v -1e308 0 0\nv 1e308 0 0\nf 1 1 2\n", "level: ", "larger --cell-size"},
        {"v 1e30 0 0\nf 1 1 1\n", "level: ", "--origin"},
    };
    check_refusals(cases, COUNT_OF(cases));
}

#define LOFT "--walk --world --from 1,0,1 --to 9.1,2.5,5.1 --json "

TEST(a_walker_goes_through_the_doorway_and_up_the_ramp) {
    write_file("odd", SQUARE "f 1 2 3\nl 1 2\nl 2 3\nsurf 0 1\n");
    static const command_case cases[] = {
        {"wend path levels/loft.obj " LOFT, 0, "[37,21,12]]", ""},
        {"cat levels/loft.obj | wend path - " LOFT, 0, "[37,21,12]]", ""},
        {"wend path levels/loft.obj " LOFT "--height 9", 1, "unreachable", ""},
        {"wend path levels/loft.obj " LOFT "--step 0", 1, "unreachable", ""},
        {"wend path levels/loft.obj " LOFT "--cell-size 0.5 --origin 1,1,1", 0, "[16,8,3]]", ""},
        {"wend bake levels/loft.obj --walk -o a && wend path a " LOFT, 0, "[37,21,12]]", ""},
        {"wend path a --from 0,0,1 --to 5,5,2", 1, "no ground under it", ""},
        {"wend info a", 0, "20 vertices, 4 faces, 12 triangles, from 0 0 0 to 10 3 6", ""},
        {"wend info levels/loft.obj --cell-size 0.001", 2, "", "larger --cell-size"},
        {"wend info odd", 0, "'l' statements are left out, from line 6", "'surf' statements"},
        {"wend path odd --from 0,0,2 --to 1,1,2", 2, "", "odd:8: 'surf' statements are not read"},
    };
    check_commands(cases, COUNT_OF(cases));
}

/// A hall of 8 x 5 metres, whose wall across it has an opening 1 wide and `gap` high. `more` is
/// added as it is.
static void write_hall(const char *name, double unit, bool z_up, double gap, const char *more) {
    const double corners[16][3] = {
        {0, 0, 0}, {8, 0, 0}, {8, 0, 5}, {0, 0, 5}, {4, 0, 0},   {4, 3, 0}, {4, 3, 2}, {4, 0, 2},
        {4, 0, 3}, {4, 3, 3}, {4, 3, 5}, {4, 0, 5}, {4, gap, 2}, {4, 3, 2}, {4, 3, 3}, {4, gap, 3}};
    char text[1200] = "";
    for (int i = 0; i < COUNT_OF(corners); i++)
        snprintf(text + strlen(text), 60, "v %g %g %g\n%s", corners[i][0] * unit,
                 corners[i][1 + z_up] * unit, corners[i][2 - z_up] * unit,
                 i % 4 == 3 ? "f -4 -3 -2 -1\n" : "");
    snprintf(text + strlen(text), 200, "%s", more);
    write_file(name, text);
}

#define ACROSS " --walk --world --from 1,0,1 --to 7,0,1 --json"

TEST(a_model_in_other_units_needs_a_scale) {
    write_hall("cm", 100, false, 2.2, "");
    write_hall("hatch", 100, false, 0.7, "");
    write_hall("inches", 1 / 0.0254, false, 2.2, "");
    write_hall("tiny", 0.125, false, 2.2, "");
    static const command_case cases[] = {
        {"wend path cm" ACROSS, 2, "error", "--scale 0.01"},
        {"wend path inches" ACROSS, 2, "error", "--scale"},
        {"wend path tiny" ACROSS, 2, "error", "--scale"},
        {"wend info cm", 0, "a cell is 2 x 2", "--scale 0.01"},
        {"wend path cm --scale 0.01" ACROSS, 0, "found", ""},
        {"wend path inches --scale 0.0254" ACROSS, 0, "found", ""},
        {"wend path tiny --scale 8" ACROSS, 0, "found", ""},
        {"wend path hatch --scale 0.01" ACROSS, 1, "unreachable", ""},
        {"wend path hatch --cell-size 25" ACROSS, 2, "error", "--scale"},
        {"wend path cm --cell-size 25 --height 7" ACROSS, 0, "found", "steps up a whole cell"},
        {"wend path cm --scale 0.01 --walk --world --from 4.05,0,1 --to 1,0,1", 2, "",
         "either side"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_person_does_not_walk_up_a_ramp_of_63_degrees) {
    write_file("steep", "v 0 0 0\nv 2 0 0\nv 2 0 3\nv 0 0 3\nv 4 4 0\nv 4 4 3\nv 9 4 0\nv 9 4 3\n"
                        "f 1 2 3 4\nf 2 5 6 3\nf 5 7 8 6\n");
    static const command_case cases[] = {
        {"wend path steep --up y --walk --world --from 1,0,1 --to 7,4,1 --json", 1, "unreachable",
         ""},
        {"wend path steep --up y --walk --world --from 1,0,1 --to 7,4,1 --json --slope 70", 0,
         "found", ""}};
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_model_with_z_up_needs_that_said) {
    write_hall("cad", 1, true, 2.2, "");
    static const command_case cases[] = {
        {"wend path cad" ACROSS, 2, "error", "--up z"},
        {"wend info cad", 0, "world y is up", "--up z"},
        {"wend path cad --up z --walk --world --from 1,1,0 --to 7,1,0 --json", 0, "found", ""},
        {"wend path cad --up y --walk --world --from 4,0,1 --to 4,0,2 --json", 0, "found", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_backdrop_does_not_change_the_cells) {
    write_hall("road", 1, false, 2.2, "v -900 -4 0\nv 900 -4 0\nv 0 -4 5\nf -3 -2 -1\n");
    write_hall("plain", 1, false, 2.2, "v -4000 -4 0\nv 4000 -4 0\nv 0 -4 4000\nf -3 -2 -1\n");
    static const command_case cases[] = {
        {"wend path road" ACROSS, 0, "found", ""},
        {"wend path plain" ACROSS, 2, "error", "--cell-size"},
        {"wend path plain --scale 1" ACROSS, 2, "error", "--cell-size"},
        {"wend info plain", 0, "a cell is 8 x 8", "--cell-size"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(small_cells_do_not_shrink_the_walker) {
    write_file("mat", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    static const command_case cases[] = {
        {"wend info mat --walk --cell-size 0.125", 0, "0.25 wide and 1.75 high", ""},
        {"wend path mat --cell-size 0.02" ACROSS, 2, "error", "--height"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(an_invalid_scale_or_axis_is_refused) {
    static const char text[] = SQUARE "f 1 2 3\n";
    static const wend_level_options cases[] = {
        {.scale = -1}, {.scale = (double)NAN}, {.scale = HUGE_VAL}, {.up = 3}, {.up = -1}};
    static blob file;
    put_bytes(&file, text, strlen(text));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_error error = {0};
        wend_level_options options = cases[i];
        options.error = &error;
        assert_null(parse_blob(&file, file.size, options));
        check_message(&error, "level: ", options.up ? "--up" : "--scale");
    }
}

TEST(an_obj_file_is_known_by_its_normals_too) {
    static const char *const lines[] = {"vn 0 1 0\n", "vt 0 1\n"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        char *text = repeat("", lines[i], 2000, "v 0 0 0\nv 4 0 0\nv 0 0 4\nf 1 2 3\n");
        wend_level *level = parse_level(text, NULL);
        assert_string_equal(wend_level_format(level), "obj");
        wend_level_destroy(level);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_file_is_known_by_its_normals_too),
        cmocka_unit_test(a_floor_is_the_same_however_it_is_written),
        cmocka_unit_test(a_concave_face_covers_only_itself_from_whichever_corner_it_starts),
        cmocka_unit_test(a_grid_that_starts_as_one_might_is_still_a_grid),
        cmocka_unit_test(a_bad_file_is_blamed),
        cmocka_unit_test(a_walker_goes_through_the_doorway_and_up_the_ramp),
        cmocka_unit_test(a_model_in_other_units_needs_a_scale),
        cmocka_unit_test(a_person_does_not_walk_up_a_ramp_of_63_degrees),
        cmocka_unit_test(a_model_with_z_up_needs_that_said),
        cmocka_unit_test(a_backdrop_does_not_change_the_cells),
        cmocka_unit_test(small_cells_do_not_shrink_the_walker),
        cmocka_unit_test(an_invalid_scale_or_axis_is_refused),
    };
    return RUN_IN_SCRATCH(tests);
}
