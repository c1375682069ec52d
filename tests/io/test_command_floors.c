// The command on navigation meshes with floors: OBJ files and volumes with --navmesh, and exports.
#include "command.h"
#include "wend/floors.h"
#include "wend/picture.h"

#include <math.h>

/// Two storeys of 12 x 8 with a ramp between them, and a roof that nothing leads to.
static const char house[] = "usemtl Stone\n"
                            "v 0 0 0\nv 0 0 8\nv 12 0 8\nv 12 0 0\nf -4 -3 -2 -1\n"
                            "usemtl Wet planks \n"
                            "v 2 0 0\nv 2 0 2\nv 8 3 2\nv 8 3 0\nf -4 -3 -2 -1\n"
                            "usemtl lava\n"
                            "v 8 3 0\nv 8 3 2\nv 0 3 2\nv 0 3 8\nv 12 3 8\nv 12 3 0\n"
                            "f -6 -5 -4 -3 -2 -1\n"
                            "usemtl A roof with a name that is far too long\n"
                            "v 0 6 0\nv 12 6 0\nv 12 6 8\nv 0 6 8\nf -4 -3 -2 -1\n";

/// Two platforms with a gap of 1 between them, and one that is 2 lower.
static const char ledges[] = "v 0 2 0\nv 0 2 4\nv 4 2 4\nv 4 2 0\nf -4 -3 -2 -1\n"
                             "v 5 2 0\nv 5 2 4\nv 9 2 4\nv 9 2 0\nf -4 -3 -2 -1\n"
                             "v 0 0 3\nv 0 0 9\nv 4 0 9\nv 4 0 3\nf -4 -3 -2 -1\n";

#define HOUSE "house.obj --navmesh "
#define LEDGES "ledges.obj --navmesh --from 2,2,2 "
#define UPSTAIRS "--from 2,0,6 --to 2,3,6 "
#define TRIALS(lines) "printf 'version 1\\nhouse.obj\\n" lines "\\n' >house.obj.3dscen && wend "

static int enter(void **state) {
    const int status = enter_scratch(state);
    write_file("house.obj", house);
    write_file("ledges.obj", ledges);
    return status;
}

TEST(a_position_snaps_to_the_floor_that_it_is_near) {
    static const command_case cases[] = {
        {"wend path " HOUSE "--from 2,0.3,6 --to 10.5,-0.2,6 --json", 0,
         "\"cost\":8.500000,\"path\":[[2,0,6],[10.5,0,6]]", ""},
        {"echo '{\"from\":[2,3.3,6],\"to\":[10,3,6]}' | wend batch " HOUSE "--threads 2", 0,
         "\"path\":[[2,3,6],[10,3,6]]", ""},
        {"wend path " HOUSE UPSTAIRS "--json", 0, ",[2,3,6]]", ""},
        {"wend path " HOUSE "--from 2,0,6 --to 0,0,8", 0, "found: ", ""},
        {"wend path " HOUSE "--from 2,0,6 --to 2,6,6", 1, "unreachable: the goal 2,6,6 is cut", ""},
        {"wend path " HOUSE "--from 2,0,6 --to 14,3,6", 1,
         "blocked_goal: the goal 14,3,6 is on no floor that the mover can stand on; the nearest is "
         "at 11.",
         ""},
        {"wend path " HOUSE "--from 40,0,6 --to 2,0,6 --json", 1, "\"blocked_start\"", ""},
        {"wend path " HOUSE "--from 2,6 --to 2,0,6", 2, "", "has three coordinates"},
        {"wend path " HOUSE "--from 2,0,1e12 --to 2,0,6", 2, "", "out of the mesh's range"},
        {"wend path " HOUSE "--scale 2 --from 4,6,12 --to 20,6,12", 0, "costs 16 ", ""},
        {"awk '/^v/ {$0 = \"v \" $2 \" \" $4 \" \" $3} 1' house.obj |"
         " wend path - --navmesh --up z --from 2,6,0 --to 2,6,3 --json",
         0, ",[2,6,3]]", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(the_body_is_given_in_world_units) {
    static const command_case cases[] = {
        {"wend info " HOUSE "--json", 0,
         "\"body\":{\"radius\":0.3,\"height\":1.8,\"step\":0.4,\"slope\":45,\"drop\":0,\"jump\":0,",
         ""},
        {"wend info " HOUSE "--radius 0.45 --height 2 --step 0.9 --slope 30 --drop 1.5", 0,
         "radius 0.45, height 2, step 0.9, slope 30, drop 1.5,", ""},
        {"wend path " HOUSE UPSTAIRS "--slope 20", 1, "unreachable", ""},
        {"wend path " HOUSE UPSTAIRS "--radius 1.1 --height 2", 1, "unreachable", ""},
        {"wend path " HOUSE UPSTAIRS "--height 3.5", 1, "blocked_start", ""},
        {"wend path " HOUSE UPSTAIRS "--detail 4 --tile-size 4 --overhang --threads 2", 0, "found",
         ""},
        {"wend path " HOUSE "--from 2,6,6 --to 4,6,6 --one-sided", 1, "blocked_start", ""},
        {"wend info " HOUSE "--radius 7 --height 2", 0, "polygons 0", "no floor has room"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(drops_and_jumps_are_asked_for_and_have_names) {
    static const command_case cases[] = {
        {"wend path " LEDGES "--to 2,0,7", 1, "unreachable", ""},
        {"wend path " LEDGES "--to 2,0,7 --drop 2.5 --json", 0, "\"link\":true,\"kind\":\"drop\"",
         ""},
        {"wend path " LEDGES "--to 2,0,7 --drop 2.5 --cost drop=wall", 1, "unreachable", ""},
        {"wend path " LEDGES "--to 7,2,2 --jump 0", 1, "unreachable", ""},
        {"wend path " LEDGES "--to 7,2,2 --jump 2", 0, "(jump)", ""},
        {"wend bake ledges.obj --navmesh --jump 2 -o l.wend >/dev/null &&"
         " wend path l.wend --from 2,2,2 --to 7,2,2",
         0, "(jump)", ""},
        {"wend path l.wend --from 2,2,2 --to 7,2,2 --cost jump=wall", 1, "unreachable", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_material_blocks_or_costs_only_when_that_is_said) {
    static const command_case cases[] = {
        {"wend info " HOUSE, 0,
         "material 'Wet planks': 2 triangles\nmaterial 'lava': 4 triangles\n", ""},
        {"wend info " HOUSE "--cost 'A roof with a name that is far=2' --json", 0,
         "\"cost\":2,\"triangles\":2}", ""},
        {"wend path " HOUSE "--from 2,0,6 --to 10,0,6 --cost stone=3", 0, "24 in 1 step", ""},
        {"wend path " HOUSE UPSTAIRS "--cost 'wet planks=wall'", 1, "unreachable", ""},
        {"wend path " HOUSE UPSTAIRS "--cost ice=2", 0, "found", "does not hold"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_model_that_does_not_suit_the_body_is_refused) {
#define TIMES(factor) "awk '/^v/ {$2 *= " factor "; $3 *= " factor "; $4 *= " factor "} 1' "
#define LOFT TIMES("100") "levels/loft.obj | wend "
    static const command_case cases[] = {
        {LOFT "path - --navmesh --from 100,0,100 --to 200,0,100", 2, "", "give --scale 0.01"},
        {LOFT "path - --navmesh --from 1,0,1 --to 2,0,1 --scale 0.01", 0, "costs 1 ", ""},
        {LOFT "path - --navmesh --from 100,0,100 --to 200,0,100 --height 180", 0, "costs 100 ", ""},
        {LOFT "info - --navmesh", 0, "kind     navmesh", "give --scale 0.01"},
        {TIMES("0.1") "house.obj | wend bake - --navmesh -o x", 2, "", "only 1.2 long"},
        {TIMES("1000") "house.obj | wend bake - --navmesh -o x", 2, "", "it is 12000 long"},
        {"awk '/^v/ {$0 = \"v \" $2 \" \" $4 \" \" $3} 1' house.obj | wend bake - --navmesh -o x",
         2, "", "give --up z"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(options_for_other_maps_are_refused) {
    static const command_case cases[] = {
        {"wend info " HOUSE "--cell-size 2", 2, "", "--cell-size has no meaning"},
        {"wend info " HOUSE "--fly", 2, "", "--fly has no meaning"},
        {"wend info " HOUSE "--radius 0", 2, "", "--radius must be above 0"},
        {"wend info house.obj --radius 1", 2, "", "--radius needs --navmesh"},
        {"wend info house.obj --walk --height 1.8", 2, "", "world units need --navmesh"},
        {"wend info house.obj --jump 2", 2, "", "--jump is for a 3D level as a navigation mesh"},
        {"wend info levels/keep.txt --detail 3", 2, "", "--detail is for a 3D level"},
        {"wend info levels/plaza.mesh --export house.txt", 2, "", "must end in .obj"},
        {"wend info levels/keep.txt --export k.obj", 2, "", "--export has no meaning"},
        {"wend info " HOUSE "--export ./house.obj", 2, "", "would replace the level"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_saved_level_keeps_its_body) {
    static const command_case cases[] = {
        {"wend bake " HOUSE "--radius 0.4 --height 2 -o h.wend", 0, "h.wend: ", ""},
        {"wend info h.wend", 0, "material 'Stone'", ""},
        {"wend path h.wend " UPSTAIRS "--navmesh --radius 0.4 --height 2 --drop 0", 0, "found", ""},
        {"wend path h.wend " UPSTAIRS "--height 1.5", 2, "", "bake it again from its source"},
        {"wend path h.wend " UPSTAIRS "--detail 3", 2, "", "--detail cannot change a saved map"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(scenarios_have_three_coordinates_with_decimals) {
    static const command_case cases[] = {
        {TRIALS("2 0.1 6 9.5 0 6 7.5 1\\n2 0 6 2 6 6 -1 1") "bench house.obj.3dscen --navmesh", 0,
         "2 queries, 0 wrong", ""},
        {"wend bench house.obj house.obj.3dscen", 2, "", "2,0.1,6 is not a cell"},
        {"wend bench " HOUSE "levels/cave.map.scen", 2, "", "this query is for a flat level"},
        {TRIALS("2 0.2 6 9 0 6 7 1") "sim " HOUSE
                                     "house.obj.3dscen --trace t --ticks 1 >/dev/null &&"
                                     " head -n 1 t",
         0, "[[2,0,6]]\n", ""},
        {TRIALS("2 0 6 2 3 6 0 1") "sim " HOUSE "house.obj.3dscen --ticks 5 --speed 3", 0,
         "0 of 1 arrived by tick 5", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_volume_gives_the_faces_of_its_solid_cells) {
#define BLOCK "printf 'voxel 12 4 12\\n6 0 0\\n6 1 0\\n6 2 0\\n6 3 0\\n' | wend "
#define OVER "path - --navmesh --from 1,2,0 --to 11,2,0 "
    static const command_case cases[] = {
        {BLOCK OVER, 1, "unreachable", "a voxel is 1 high"},
        {BLOCK OVER "--step 1.2 --height 3 --radius 0.3", 0, "costs 10 ", ""},
        {BLOCK "path - --navmesh --cell-size 1,1,0.25 --from 1,2,0 --to 6.5,2,0.25", 0,
         "costs 5.5 ", ""},
        {BLOCK "bake - -o v.wend >/dev/null && wend info v.wend --navmesh --step 1 --height 2", 0,
         "floors   yes, with z up", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_picture_has_a_panel_for_each_storey_that_matters) {
#define LABELS "--picture p.svg >/dev/null; grep -o '>y = [^<]*' p.svg | tr -d '\\n'"
    static const command_case cases[] = {
        {"wend info " HOUSE LABELS, 0, ">y = 6", ""},
        {"wend path " HOUSE UPSTAIRS LABELS " | grep -c ' 6'", 1, "0\n", ""},
        {"grep -o '>y = ' p.svg | wc -l | tr -d ' '", 0, "2\n", ""},
        {"grep -c '>ground that is cut off<' p.svg", 0, "1\n", ""},
        {"wend path " HOUSE "--from 2,0,6 --to 2,6,6 " LABELS, 0, ">y = 6", ""},
        {"wend path " HOUSE UPSTAIRS "--explain --drop 4 --picture p.png", 0, "found", ""},
        {"wend info " HOUSE "--radius 7 --height 2 --picture p.png", 0, "polygons 0", "no floor"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(an_export_is_an_obj_file_whose_faces_look_up) {
    static const command_case cases[] = {
        {"wend path " HOUSE UPSTAIRS "--drop 4 --export e.obj >/dev/null && grep '^o' e.obj", 0,
         "o navmesh\no links\no path\no pins\n", ""},
        {"grep -A 1 '^o path' e.obj", 0, "v 2.000 0.090 6.000\n", ""},
        {"wend path e.obj --navmesh --one-sided --from 2,3,6 --to 10,3,6", 0, "costs 8 ", "'l'"},
        {"wend info levels/plaza.mesh --export e.obj >/dev/null && wend path e.obj --navmesh "
         "--up z --one-sided --from 1,1,0 --to 2,1,0",
         0, "costs 1 ", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_title_in_an_export_stays_a_comment) {
    wend_level *level = wend_level_load("levels/plaza.mesh", NULL);
    const wend_picture picture = {.title = "a\nv 1 2 3\r%s\xFF\\", .caption = "caf\xC3\xA9"};
    assert_status(wend_picture_export(wend_level_map(level), &picture, "t.obj", NULL), WEND_OK);
    assert_string_equal(run("head -n 2 t.obj")->out, "# a?v 1 2 3?%s??\n# caf\xC3\xA9\n");
    wend_level_destroy(level);
    level = wend_level_load("levels/keep.txt", NULL);
    assert_status(wend_picture_export(wend_level_map(level), NULL, "t.obj", NULL),
                  WEND_ERROR_UNSUPPORTED);
    wend_level_destroy(level);
}

static void count_tasks(void *calls, int32_t count, wend_task *task, void *job) {
    ++*(int *)calls;
    for (int32_t i = 0; i < count; i++)
        task(job, i, 0);
}

TEST(the_library_takes_the_same_options) {
    int calls = 0;
    wend_level *level = wend_level_load(
        "house.obj", &(wend_level_options){.navmesh = true,
                                           .rules = {.height = 2, .max_climb = 0.5},
                                           .tile_size = 4,
                                           .threads = {count_tasks, &calls, .count = 2}});
    assert_non_null(level);
    const wend_map *map = wend_level_map(level);
    wend_rules rules;
    wend_mover_rules(wend_map_default_mover(map), &rules);
    assert_true(rules.body_height == 2 && rules.max_climb == 0.5 && calls > 0);
    assert_true(fabs(wend_navmesh_tile_size(map) - 4) < 1);
    assert_string_equal(wend_level_kind_name(level, WEND_KIND_DROP), "drop");
    assert_string_equal(wend_level_kind_name(level, WEND_KIND_JUMP), "jump");
    wend_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_position_snaps_to_the_floor_that_it_is_near),
        cmocka_unit_test(the_body_is_given_in_world_units),
        cmocka_unit_test(drops_and_jumps_are_asked_for_and_have_names),
        cmocka_unit_test(a_material_blocks_or_costs_only_when_that_is_said),
        cmocka_unit_test(a_model_that_does_not_suit_the_body_is_refused),
        cmocka_unit_test(options_for_other_maps_are_refused),
        cmocka_unit_test(a_saved_level_keeps_its_body),
        cmocka_unit_test(scenarios_have_three_coordinates_with_decimals),
        cmocka_unit_test(a_volume_gives_the_faces_of_its_solid_cells),
        cmocka_unit_test(a_picture_has_a_panel_for_each_storey_that_matters),
        cmocka_unit_test(an_export_is_an_obj_file_whose_faces_look_up),
        cmocka_unit_test(a_title_in_an_export_stays_a_comment),
        cmocka_unit_test(the_library_takes_the_same_options),
    };
    return cmocka_run_group_tests(tests, enter, leave_scratch);
}
