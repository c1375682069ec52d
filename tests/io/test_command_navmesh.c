// The command on navigation meshes.
#include "command.h"

#define PLAZA "levels/plaza.mesh "
#define NOOK "printf '...\\n.#.\\n' | wend "
#define ASK(request) "echo '" request "' | wend batch " PLAZA
#define TRIAL(numbers) "printf 'version 1\\n0 plaza.mesh 18 8 " numbers "\\n' | wend "

TEST(places_are_positions_with_decimals) {
    static const command_case cases[] = {
        {ASK("{\"from\":[0.5,1],\"to\":[6.25,1]}"), 0,
         "{\"status\":\"found\",\"cost\":5.750000,\"path\":[[0.5,1],[6.25,1]],\"expanded\":", ""},
        {NOOK "path - --navmesh --from 0,2 --to 2.99,2 --json", 0,
         "\"path\":[[0,2],[1,1],[2,1],[2.99,2]],\"expanded\"", ""},
        {NOOK "path - --navmesh --origin -1,-1 --from -1,1 --to 2,1", 0,
         "line to 0,0, line to 1,0, line to 2,1\n", ""},
        {"echo S.E | wend path - --navmesh", 0,
         "found: 0.5,0.5 to 2.5,0.5 costs 2 in 1 step (method: polyanya", ""},
        {"echo S3E | wend path - --navmesh --json", 0, "\"approximate\":true", ""},
        {"echo S3E | wend path - --navmesh", 0, "costs about 4", ""},
        {"wend path levels/yard.json --navmesh --json", 0, "\"link\":true,\"kind\":\"door\"",
         "one-way"},
        {ASK("{\"sight\":[2,4],\"to\":[10,4]}"), 0, "\"visible\":false", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(an_outcome_with_no_path_is_explained) {
    static const command_case cases[] = {
        {"wend path " PLAZA "--from 1,1 --to 5.5,4", 1,
         "blocked_goal: the goal 5.5,4 is not on the ground", ""},
        {"wend path " PLAZA "--from 1,1 --to 900,4 --json", 1, "\"blocked_goal\"", ""},
        {"wend path " PLAZA "--from 0.2,1 --to 2,1 --radius 0.5", 1,
         "blocked_start: the start 0.2,1 has no room for a mover of radius 0.5", ""},
        {"echo 'S#E' | wend path - --navmesh", 1, "unreachable: the goal 2.5,0.5 is cut off", ""},
        {"echo S.5 | wend path - --navmesh --to 2.5,0.5 --cost 5=wall", 1, "is on '5'", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(info_gives_the_size_and_the_open_area_in_world_units) {
    static const command_case cases[] = {
        {NOOK "info - --navmesh --cell-size 0.5 --json", 0,
         "{\"kind\":\"navmesh\",\"size\":[1.5,1],\"bounds\":[0,0,1.5,1],\"radius\":0,"
         "\"polygons\":3,\"open\":1.25,\"regions\":1,\"format\":\"text\"",
         ""},
        {"wend info " PLAZA, 0, "kind     navmesh\nsize     18 x 8\nbounds   0,0 to 18,8\n", ""},
        {"wend info " PLAZA "--json", 0, "\"format\":\"mesh\"", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(bench_takes_the_last_column_as_the_any_angle_length) {
    static const command_case cases[] = {
        {TRIAL("0.5 1 6.25 1 5.7545") "bench " PLAZA "-", 0, "1 query, 0 wrong", ""},
        {TRIAL("0.5 1 0.75 1 0.2551") "bench " PLAZA "-", 1, "1 wrong", "0.5,1 to 0.75,1 should"},
        {TRIAL("1 1 5.5 4 -1") "bench " PLAZA "-", 0, "0 wrong", ""},
        {TRIAL("1 1 1e9 4 -1") "bench " PLAZA "-", 2, "", ":2: the goal 1000000000,4 is out of"},
        {TRIAL("0.5 1 6 1 5.5") "bench levels/keep.txt -", 2, "", "the start 0.5,1 is not a cell"},
        {"printf 'version 1\\n0 x 1 1 0 1 0.5 1 0.5\\n' >p.mesh.scen && cp " PLAZA
         "p.mesh && wend bench p.mesh.scen",
         0, "0 wrong", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(what_needs_cells_or_a_flat_level_is_refused) {
    static const command_case cases[] = {
        {"wend range " PLAZA "--from 1,1 --budget 3", 2, "", "has no cells"},
        {"wend flow " PLAZA "--to 1,1", 2, "", "has no cells"},
        {ASK("{\"set\":[1,1],\"terrain\":\"#\"}"), 2, "no cells to set", "no cells to set"},
        {ASK("{\"from\":[1,1],\"to\":[2,1],\"blocked\":[[1,2]]}"), 2, "no cells", "no cells"},
        {ASK("{\"from\":[1,1],\"to\":[2,1],\"would_block\":[[1,2]]}"), 2, "error", "mesh"},
        {"wend path " PLAZA "--from 1,1,1 --to 2,1", 2, "", "has two coordinates"},
        {"wend path " PLAZA "--from 1e9,1 --to 2,1", 2, "", "out of the mesh's range"},
        {"wend info " PLAZA "--corners cut", 2, "", "no meaning on a navigation mesh"},
        {"wend info " PLAZA "--cell-size 2", 2, "", "--cell-size has no meaning"},
        {"wend info " PLAZA "--origin 2,2", 2, "", "--origin has no meaning"},
        {"wend info " PLAZA "--hex odd-r", 2, "", "--hex has no meaning"},
        {"wend info " PLAZA "--wrap x", 2, "", "--wrap has no meaning"},
        {"wend info " PLAZA "--radius 1e9", 2, "", "a radius is from 0 to"},
        {"wend info levels/keep.txt --radius 1", 2, "", "--radius needs --navmesh"},
        {"wend info levels/keep.txt --navmesh --hex odd-r", 2, "", "made of a hex grid"},
        {"wend info levels/keep.txt --navmesh --wrap x", 2, "", "a grid that wraps"},
        {"wend info levels/yard.json --navmesh --wrap x", 2, "", "a scene that wraps"},
        {"wend info levels/yard.json --navmesh --hex odd-r", 2, "", "one of a square cell"},
        {"wend info levels/town.json --navmesh", 2, "", "a surface, not a graph"},
        {"wend info levels/town.json --radius 1", 2, "", "--radius is for a navigation mesh"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_wend_file_keeps_the_radius_unless_another_is_given) {
    static const command_case cases[] = {
        {"wend info " KEPT "v1-navmesh.wend", 0, "radius   3\n", "one-way"},
        {"wend info " KEPT "v1-navmesh.wend --radius 1.5", 0, "radius   1.5\n", "one-way"},
        {"wend info " KEPT "v1-navmesh.wend --radius 0 --navmesh", 0, "radius   0\n", "one-way"},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_baked_mesh_gives_the_same_lengths) {
    static const command_case cases[] = {
        {NOOK "path - --navmesh --from 0,2 --to 3,2 --bake", 0,
         "costs 3.828427 in 3 steps (method: labels", ""},
        {NOOK "bake - --navmesh -o n.wend && wend path n.wend --from 0,2 --to 3,2", 0,
         "costs 3.828427 in 3 steps (method: labels", ""},
        {"wend info n.wend", 0, "index    labels, fresh", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

#define WALK TRIAL("1.25 4 11 4.5 0\\n0 x 1 1 11 3 1 1 0") "sim " PLAZA "- "

TEST(sim_walks_discs_in_world_units) {
    static const command_case cases[] = {
        {WALK "--trace t && head -1 t", 0, " ms\n[[1.25,4],[11,3]]\n", ""},
        {WALK "--radius 0.25", 0, "2 of 2 arrived", ""},
        {WALK "--picture p.svg && grep -c '>way taken<' p.svg", 0, "2 of 2 arrived", ""},
        {TRIAL("0 4 2 8 0") "sim " PLAZA "-", 0, "1 of 1 arrived", ""},
        {TRIAL("5.5 4 2 2 0") "sim " PLAZA "-", 2, "", "cannot stand at 5.5,4"},
        {WALK "--radius 0", 2, "", "radius"},
        {WALK "--mode tiles", 2, "", "needs --mode free"},
    };
    check_commands(cases, COUNT_OF(cases));
}

#define SHOWS(text) "--picture p.svg >/dev/null; grep -c '>" text "<' p.svg"

TEST(a_picture_has_a_legend_of_what_it_shows) {
    static const command_case cases[] = {
        {"wend info " PLAZA "--radius 0.5 " SHOWS("within the radius of a wall"), 0, "1", ""},
        {"wend path " PLAZA "--from 2,4 --to 17,4 --explain " SHOWS("obstacle"), 0, "1", ""},
        {"wend path " PLAZA "--from 2,4 --to 17,4 --explain " SHOWS("reached"), 0, "1", ""},
        {"echo .3. | wend info - --navmesh " SHOWS("cost 3"), 0, "1", ""},
        {"echo '#' | wend info - --navmesh --picture p.png", 0, "polygons 0", ""},
        {"wend path pillars.txt --navmesh --from 1,1 --to 9,7 " SHOWS("(part of the map)"), 0, "1",
         ""},
        {"wend info pillars.txt --navmesh --picture p.svg >/dev/null; grep -c '<image' p.svg", 0,
         "1", ""},
    };
    char *posts = repeat("", ".#", 60, ".\n");
    char *rows = repeat(posts, ".", 121, "\n");
    char *pillars = repeat("", rows, 60, "");
    write_file("pillars.txt", pillars);
    free(posts);
    free(rows);
    free(pillars);
    check_commands(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_are_positions_with_decimals),
        cmocka_unit_test(an_outcome_with_no_path_is_explained),
        cmocka_unit_test(info_gives_the_size_and_the_open_area_in_world_units),
        cmocka_unit_test(bench_takes_the_last_column_as_the_any_angle_length),
        cmocka_unit_test(what_needs_cells_or_a_flat_level_is_refused),
        cmocka_unit_test(a_wend_file_keeps_the_radius_unless_another_is_given),
        cmocka_unit_test(a_baked_mesh_gives_the_same_lengths),
        cmocka_unit_test(sim_walks_discs_in_world_units),
        cmocka_unit_test(a_picture_has_a_legend_of_what_it_shows),
    };
    return RUN_IN_SCRATCH(tests);
}
