// The command on hexes, maps that wrap, scenes, volumes and graphs.
#include "command.h"
#include "samples.h"

#define WALK "wend path levels/stairs.3dmap --walk --to 7,1,0 "
#define TOWN "wend path levels/town.json --to docks "
#define ASK(requests, level) "printf '%s\\n' " requests " | wend batch " level

TEST(hexes_are_drawn_staggered_and_maps_wrap) {
    static const command_case cases[] = {
        {"wend path a --hex odd-r", 0, "S # E\n * # *\n. * *\n\nfound: 0,0 to 2,0 costs 5 ", ""},
        {"wend path a --hex even-r", 0, " S # E\n* # *\n * * .\n", ""},
        {"wend path a --hex odd-q", 0, "S   E\n  #\n*   *\n  #\n*   *\n  *\n", ""},
        {"wend path a --wrap x --json", 0, "[[0,0],[2,0]],\"steps\":[{\"index\":0,\"wraps\":true}]",
         ""},
        {"wend path a --wrap y", 0, "costs 4 in", ""},
        {"wend info a --hex even-q --wrap y --json", 0,
         "{\"kind\":\"hex\",\"size\":[3,3],\"open\":7,\"regions\":1,\"format\":\"text\",\"tiling\":"
         "\"even-q\",\"wrap\":\"y\",",
         ""},
        {"wend path levels/isles.txt --hex odd-r", 0, "costs 12 in", ""},
        {"wend path levels/isles.txt --hex even-r", 2, "", "isles.txt:2: this row is indented"},
    };
    write_file("a", SAMPLE_TEXT);
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_scene_reports_its_links_and_places) {
    static const command_case cases[] = {
        {"wend path levels/yard.json", 0, "link to 23,4 (door)", ""},
        {"wend path levels/yard.json --json", 0, "\"link\":true,\"kind\":\"door\"}]", ""},
        {"wend path levels/yard.json --cost door=wall", 1, "unreachable", ""},
        {"wend path levels/yard.json --to 7,4", 1, "under a solid object", ""},
        {"wend path levels/yard.json --world --from 15,25 --to well", 0, "1,2 to 10,10", ""},
        {"wend info levels/yard.json --cell-size 5", 0, "size     64 x 24\n", ""},
        {"wend info levels/yard.json --json", 0,
         "\"kinds\":[{\"name\":\"door\",\"factor\":1,\"uses\":1}],\"places\":{\"start\":[1,1],",
         ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(flyers_and_walkers_cross_a_volume) {
    static const command_case cases[] = {
        {"wend path v.3dmap --from 0,0,0 --to 2,0,0", 0,
         "z = 2\n***\n\nfound: 0,0,0 to 2,0,0 costs 6 in", ""},
        {"wend path v.3dmap --from 0,0,0 --to 2,0,0", 0, "up 2, east 2, down 2\n", ""},
        {"wend path v.3dmap --from 0,0,0 --to 0,0,1 --cell-size 32,32,24 --json", 0,
         "\"cost\":0.750000000,\"path\":[[0,0,0],[0,0,1]]", ""},
        {"wend path levels/stairs.3dmap --from 0,0,2 --to 1,1,3 --moves 6", 0, "costs 3 in", ""},
        {"wend path levels/stairs.3dmap --from 0,0,2 --to 1,1,3 --moves 18", 0, "costs 2.414", ""},
        {WALK "--from 0,1,0", 0, "east 1, east and up 3, east and down 1, east 2\n", ""},
        {WALK "--from 0,1,0 --drop 0", 1, "unreachable", ""},
        {WALK "--from 0,1,0 --step 0", 1, "unreachable", ""},
        {WALK "--from 0,1,0 --height 3", 1, "unreachable", ""},
        {WALK "--from 0,1,1", 1, "0,1,1 has no ground under it", ""},
        {WALK "--from 0.5,1.5,1.2 --world", 0, "found: 0,1,0 to", ""},
        {WALK "--from 0,1", 2, "", "three coordinates"},
        {"wend info v.3dmap --json", 0,
         "{\"kind\":\"volume\",\"size\":[3,1,3],\"open\":7,\"regions\":1,", ""},
        {"wend info v.3dmap --walk --height 1", 0, "open     3\n", ""},
        {ASK("'{\"set\":[1,0,0],\"terrain\":\"water\"}' '{\"from\":[0,0,0],\"to\":[2,0,0]}'",
             "v.3dmap"),
         0, "\"cost\":3.000000", ""},
        {ASK("'{\"set\":[1,0,2],\"terrain\":\"#\"}' '{\"from\":[0,0,0],\"to\":[2,0,0]}'",
             "v.3dmap"),
         0, "unreachable", ""},
    };
    write_file("v.3dmap", SAMPLE_VOXELS);
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_3d_scenario_needs_a_sound_volume) {
    static const command_case cases[] = {
        {"wend bench levels/stairs.3dmap.3dscen", 0, "3 queries, 0 wrong", ""},
        {"wend bench levels/stairs.3dmap.3dscen --moves 6", 1, "1 wrong", "0,0,2 to 1,1,3 should"},
        {"wend bench levels/cave.map levels/stairs.3dmap.3dscen", 2, "", "is for a volume"},
        {"wend bench levels/town.json levels/cave.map.scen", 2, "", "is for a flat grid"},
        {"printf 'version 1\\nv\\n0 0 0 1 1\\n' | wend bench -", 2, "", ":3: expected 'x y z"},
        {"printf 'version 1\\nv\\n0 0 0 0 0 5 5 1\\n' | wend bench levels/stairs.3dmap -", 2, "",
         ":3: the goal 0,0,5 is off the map"},
    };
    static const refusal volumes[] = {
        {"voxel 3 3\n", "level:1: ", "three sizes"},
        {"voxel 32768 32768 32768\n", "level:1: ", "too large"},
        {"voxel 3 3 3\n\n0 0 3\n", "level:3: ", "off the map"},
        {"voxel 3 3 3\n0 0\n", "level:2: ", "'x y z'"},
    };
    check_commands(cases, COUNT_OF(cases));
    check_refusals(volumes, COUNT_OF(volumes));
}

TEST(nodes_go_by_name) {
    static const command_case cases[] = {
        {TOWN "--from gate", 0, "\ngate, market, tower (stairs), link to docks (rope)\n", ""},
        {TOWN "--from market --json", 0,
         "\"path\":[\"market\",\"tower\",\"docks\"],\"steps\":[{\"index\":0,\"kind\":\"stairs\"},",
         ""},
        {TOWN "--from 58,3 --world", 0, "bridge to docks costs 50 ", ""},
        {TOWN "--from 58,3", 2, "", "use --world"},
        {TOWN "--from gate --to bridge --size 2", 0, "gate to docks costs 85 ", ""},
        {TOWN "--from gate --next-to", 0, "gate to tower costs 70 ", ""},
        {ASK("'{\"from\":\"gate\",\"to\":\"docks\",\"blocked\":[\"tower\"],\"extra_cost\":[["
             "\"bridge\",5]]}'",
             "levels/town.json"),
         0, "\"cost\":155.000000", ""},
        {ASK("'{\"from\":3,\"to\":1,\"blocked\":[1]}'", "g"), 0, "the goal 1 is ruled out", ""},
        {ASK("'{\"sight\":3,\"to\":1}'", "g"), 2, "error", "no straight lines"},
        {TOWN "--from mill", 2, "", "no node named 'mill'"},
        {TOWN, 2, "", "give --from NAME"},
        {"wend path levels/roads.csv --from Ashby --to 'Elm Cross'", 0, "costs 9.5 in", ""},
        {"wend path g --from 0,0 --to 1 --world", 2, "", "no positions"},
        {ASK("'{\"from\":3,\"to\":\"1\"}'", "g"), 0,
         "\"cost\":6.000000,\"path\":[\"3\",\"4\",\"1\"]", ""},
        {ASK("'{\"set\":\"1\",\"terrain\":\"#\"}'", "g"), 2, "error", "a graph has no terrain"},
        {"wend info g --json", 0,
         "{\"kind\":\"graph\",\"size\":[4],\"open\":4,\"regions\":1,\"format\":\"dimacs\","
         "\"edges\":6,",
         ""},
    };
    write_file("g", SAMPLE_DIMACS);
    check_commands(cases, COUNT_OF(cases));
}

TEST(an_option_that_does_not_fit_the_level_is_an_error) {
    static const command_case cases[] = {
        {"wend info levels/keep.txt --walk", 2, "",
         "keep.txt: walking on the ground needs a volume"},
        {"wend info levels/keep.txt --moves 26", 2, "", "4 or 8 moves, not 26"},
        {"wend info levels/keep.txt --hex odd-r --moves 8", 2, "", "6 moves"},
        {"wend info levels/yard.json --origin 1,1", 2, "", "no --origin"},
        {"wend info levels/stairs.3dmap --moves 8", 2, "", "3dmap: a flyer has 6, 18 or 26"},
        {"wend info levels/stairs.3dmap --wrap x", 2, "", "--wrap is for a flat grid"},
        {"wend info levels/town.json --hex odd-r", 2, "", "--hex is for a flat grid"},
        {"wend info levels/town.json --moves 4", 2, "", "--moves is for cells"},
        {"wend info levels/keep.txt --hex odd-r --size 2", 2, "", "size"},
        {TOWN "--from gate --smooth", 2, "", "--smooth has no meaning on a graph"},
        {"wend path levels/roads.csv --from Ashby --to Dunmere --nearest", 2, "", "no position"},
        {"wend info levels/roads.csv --corners cut", 2, "", "--corners has no meaning on a graph"},
        {"wend info levels/roads.csv --cell-size 2", 2, "",
         "--cell-size has no meaning on a graph"},
    };
    check_commands(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hexes_are_drawn_staggered_and_maps_wrap),
        cmocka_unit_test(a_scene_reports_its_links_and_places),
        cmocka_unit_test(flyers_and_walkers_cross_a_volume),
        cmocka_unit_test(a_3d_scenario_needs_a_sound_volume),
        cmocka_unit_test(nodes_go_by_name),
        cmocka_unit_test(an_option_that_does_not_fit_the_level_is_an_error),
    };
    return RUN_IN_SCRATCH(tests);
}
