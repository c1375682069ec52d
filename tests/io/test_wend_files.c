// Levels as .wend files, through the library and the command.
#include "command.h"
#include "samples.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(a_baked_level_is_described_and_searched_as_its_source) {
    static const char *const levels[][2] = {
        {"keep.txt --moves 4 --cost 5=2", ""},
        {"isles.txt --hex odd-r --wrap x", ""},
        {"yard.json --cost door=3", ""},
        {"cave.map --size 2 --corners cut", "--from 1,1 --to 9,9 --nearest --escape"},
        {"stairs.3dmap --walk --cell-size 2,2,1", "--world --from 1,3,2 --to 15,3,0"},
        {"town.json", "--from gate --to docks"},
    };
    for (int i = 0; i < COUNT_OF(levels); i++) {
        char line[512];
        snprintf(line, sizeof line,
                 "ask() { wend info $@; wend path $@ %s; }; ask levels/%s --bake >a 2>&1;"
                 "wend bake levels/%s -o l.wend && ask l.wend >b 2>&1;"
                 "wend bake - -o again.wend <l.wend && cmp l.wend again.wend && diff a b",
                 levels[i][1], levels[i][0], levels[i][0]);
        check_commands(&(command_case){line, 0, "again.wend: ", ""}, 1);
    }
}

TEST(options_change_only_what_they_name_of_the_saved_mover) {
    write_file("a.txt", "S5.\nX.E\n");
    write_file("v.3dmap", SAMPLE_VOXELS);
    static const command_case cases[] = {
        {"wend bake a.txt --corners squeeze --cost 5=9 -o a.wend --json", 0, ",\"bytes\":", ""},
        {"cat a.wend | wend path -", 0, "costs 2.414214", ""},
        {"wend path a.wend --corners avoid", 0, "costs 10.41421", ""},
        {"wend path a.wend --diagonal 1", 0, "costs 2 ", ""},
        {"wend path a.wend --moves 4 --cost x=2", 0, "costs 4 ", ""},
        {"wend path a.wend --size 2", 1, "no room for a mover of size 2", ""},
        {"wend info a.wend --cost q=2", 0, "'5': cost 9, 1 cell", "does not hold"},
        {"echo '{\"set\":[1,1],\"terrain\":7}' | wend batch a.wend", 0, "\"ok\"", ""},
        {"wend path a.wend --hex odd-r", 2, "", "a.wend: --hex cannot change a saved map"},
        {"wend path a.wend --cell-size 1", 0, "found", ""},
        {"wend path a.wend --cell-size 2", 2, "", "--cell-size cannot change"},
        {"wend path a.wend --moves 26", 2, "", "a.wend: a square grid has 4 or 8 moves"},
        {"wend bake v.3dmap -o v.wend; wend info v.wend --walk --height 1", 0, "open     3", ""},
        {"wend path " KEPT "v1-graph.wend --from gate --to docks --cost rope=wall", 0, "costs 150 ",
         ""},
        {"wend bake a.txt --index-mb 0 -o b.wend --json", 0, "\"index\":\"none\"}", ""},
        {"wend info a.wend --cost 5=1", 0, "index    landmarks, worn, ", ""},
        {"wend info a.wend --cost 5=1 --bake --json", 0, "{\"type\":\"labels\",\"state\":\"fresh\"",
         ""},
        {"wend path a.txt --index-mb 1", 2, "", "--index-mb needs --bake"},
        {"wend bake a.txt", 2, "", "needs LEVEL -o FILE"},
        {"wend bake a.txt -o -", 2, "", "saved to a file"},
        {"wend bake a.txt -o no/a.wend", 2, "", "no/a.wend: cannot write it: No such file"},
        {"head -c 99 a.wend | wend info -", 2, "", "<stdin>: this is a saved map that is cut off"},
    };
    check_commands(cases, COUNT_OF(cases));
}

/// Saves a map as a game would, and frees it.
static void write_map(const char *path, wend_map *map) {
    uint8_t bytes[2048];
    size_t size;
    const wend_save_options options = {.attachment = {"the game's own", 14}};
    assert_status(wend_map_save(map, &options, bytes, sizeof bytes, &size), WEND_OK);
    write_bytes(path, bytes, size);
    wend_map_destroy(map);
}

TEST(a_map_that_a_game_saved_is_a_level_with_numbers_for_names) {
    wend_map *map = wend_grid_create(3, 1, &(wend_grid_options){.first = {INT32_MAX - 2, 0, 0}});
    wend_map_set_terrain(map, wend_xy(INT32_MAX, 0), 255);
    write_map("grid.wend", map);
    map = wend_graph_create(NULL);
    for (int i = 0; i < 3; i++)
        wend_graph_add_node(map, NULL, NULL, NULL);
    wend_graph_add_edge(map, wend_xy(0, 0), wend_xy(1, 0), 4, &(wend_link_options){.kind = 9},
                        NULL);
    wend_graph_set_node_enabled(map, wend_xy(2, 0), false);
    write_map("graph.wend", map);
    static const command_case cases[] = {
        {"wend info grid.wend --cost 255=wall", 0,
         "format   wend\nterrain  '.': cost 1, 2 cells\nterrain  '255': wall", ""},
        {"wend range grid.wend --from 2147483645,0 --budget 9", 0, "S12\n", ""},
        {"echo '{\"set\":[2147483645,0],\"terrain\":0.5}' | wend batch grid.wend", 2,
         "no free terrain", "no free terrain"},
        {"wend path graph.wend --from 0,0 --to 1,0 --json", 0,
         "\"path\":[[0,0],[1,0]],\"steps\":[{\"index\":0,\"kind\":9}]", ""},
        {"wend path graph.wend --from 0,0 --to 2,0", 1, "2,0 is a node that is disabled", ""},
        {"wend flow graph.wend --to 1,0", 0, "4  0,0 -> 1,0", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_failed_save_leaves_the_old_file_whole_and_nothing_else) {
    wend_level *small = parse_level(SAMPLE_TEXT, NULL);
    wend_level *large = wend_level_load("levels/cave.map", NULL);
    size_t size = 0;
    assert_status(wend_level_save(small, "slot.wend", &size, NULL), WEND_OK);

    // The disk fills up part of the way through.
    struct rlimit usual;
    wend_error error = {0};
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){size, usual.rlim_max}), 0);
    wend_level_save(large, "slot.wend", NULL, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    check_message(&error, "slot.wend: ", "cannot write");

    glob_t found;
    assert_int_equal(glob("slot.wend*", 0, NULL, &found), 0);
    glob(".wend-*", GLOB_APPEND, NULL, &found);
    assert_int_equal(found.gl_pathc, 1);
    globfree(&found);
    wend_level *kept = wend_level_load("slot.wend", NULL);
    assert_string_equal(draw_level(kept), SAMPLE_DRAWING);
    wend_level_destroy(kept);
    wend_level_destroy(small);
    wend_level_destroy(large);
}

TEST(a_save_keeps_links_permissions_and_pipes_and_steps_round_a_killed_one) {
    static const command_case cases[] = {
        {"echo old >real; chmod 640 real; ln -s real link; echo half >.wend-killed;"
         "wend bake levels/keep.txt -o link && test -L link && grep -q half .wend-killed &&"
         "wend info real >info && ls -l real",
         0, "-rw-r-----", ""},
        {"mkfifo pipe; wend bake levels/keep.txt -o pipe & wend info pipe; wait; test -p pipe", 0,
         "size     48 x 16", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_save_takes_any_name_follows_a_dangling_link_and_obeys_the_umask) {
    static const command_case cases[] = {
        {"name=$(printf %0255d 0); wend bake levels/keep.txt -o $name && wend info $name", 0,
         "48 x 16", ""},
        {"mkdir -p sub; ln -s new sub/first; ln -s sub/first second; wend bake levels/keep.txt -o "
         "second && test -L second && test -L sub/first && wend info sub/new",
         0, "48 x 16", ""},
        {"ln -s loop loop; wend bake levels/keep.txt -o loop", 2, "", "cannot write it"},
        {"umask 027; wend bake levels/keep.txt -o masked && ls -l masked", 0, "-rw-r-----", ""},
    };
    check_commands(cases, COUNT_OF(cases));
    remove("sub/first");
    remove("sub/new");
}

static int folders_synced;

/// Replaces the C library's, to count the folders that are synced once "synced.wend" is in place.
int fsync(int fd) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    struct stat about;
    folders_synced +=
        fstat(fd, &about) == 0 && S_ISDIR(about.st_mode) && access("synced.wend", F_OK) == 0;
    return 0;
}

TEST(a_save_syncs_its_folder_after_the_rename) {
    wend_level *level = parse_level(SAMPLE_TEXT, NULL);
    assert_status(wend_level_save(level, "synced.wend", NULL, NULL), WEND_OK);
    assert_int_equal(folders_synced, 1);
    wend_level_destroy(level);
}

/// Where `text` first stands in the bytes.
static size_t find_text(const uint8_t *bytes, size_t size, const char *text) {
    size_t at = 0;
    while (at + strlen(text) < size && memcmp(bytes + at, text, strlen(text)) != 0)
        at++;
    return at;
}

TEST(a_record_that_is_not_known_is_skipped) {
    uint8_t bytes[2048];
    const size_t size = read_bytes(KEPT "v1-hex.wend", bytes, sizeof bytes);
    bytes[find_text(bytes, size, "plac")] = 'x';
    mend_checksum(bytes, size);
    wend_level *level = wend_level_parse(bytes, size, NULL);
    assert_string_equal(wend_level_place_name(level, 0), "goal");
    wend_level_destroy(level);
}

TEST(damage_is_refused_and_nonsense_in_the_names_is_safe) {
    static const char *const paths[] = {KEPT "v1-hex.wend", KEPT "v1-graph.wend"};
    static const uint8_t values[] = {0, 0x41, 0xFF};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        uint8_t bytes[2048];
        const size_t size = read_bytes(paths[i], bytes, sizeof bytes);
        wend_error error = {0};
        const wend_level_options options = {
            .name = "f", .error = &error, .costs = &(wend_named_cost){"rope", 2}, .cost_count = 1};
        for (size_t cut = 2; cut < size; cut++) {
            assert_null(wend_level_parse(bytes, cut, &options));
            check_message(&error, "f: ", "cut off");
        }
        for (size_t at = find_text(bytes, size, "WENDLEVL") * 3; at < (size - 8) * 3; at++) {
            const uint8_t was = bytes[at / 3];
            bytes[at / 3] = values[at % 3];
            mend_checksum(bytes, size);
            wend_level *level = wend_level_parse(bytes, size, &options);
            if (level) {
                wend_level_set(level, wend_xy(0, 0), "8", NULL);
                wend_level_place(level, "start", &(wend_place){0}, NULL);
            } else {
                check_message(&error, "f: ", "makes no sense");
            }
            wend_level_destroy(level);
            bytes[at / 3] = was;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_level_is_described_and_searched_as_its_source),
        cmocka_unit_test(options_change_only_what_they_name_of_the_saved_mover),
        cmocka_unit_test(a_map_that_a_game_saved_is_a_level_with_numbers_for_names),
        cmocka_unit_test(a_failed_save_leaves_the_old_file_whole_and_nothing_else),
        cmocka_unit_test(a_save_keeps_links_permissions_and_pipes_and_steps_round_a_killed_one),
        cmocka_unit_test(a_save_takes_any_name_follows_a_dangling_link_and_obeys_the_umask),
        cmocka_unit_test(a_save_syncs_its_folder_after_the_rename),
        cmocka_unit_test(a_record_that_is_not_known_is_skipped),
        cmocka_unit_test(damage_is_refused_and_nonsense_in_the_names_is_safe),
    };
    return RUN_IN_SCRATCH(tests);
}
