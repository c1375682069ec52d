// Quake 2 levels as volumes, and the files that are refused.
#include "bsp_hall.h"

TEST(the_player_is_stopped_by_what_stops_it_in_the_game) {
    static const struct {
        bool passes;
        slab slabs[2];
        const char *entities;
    } cases[] = {
        {false, {WALL(SOLID)}, ""},
        {false, {WALL(WINDOW)}, ""},
        {false, {WALL(PLAYER_CLIP)}, ""},
        {false, {WALL(LAVA)}, ""},
        {true, {WALL(MONSTER_CLIP), WALL(MIST)}, ""},
        {true, {WALL(SLIME), WALL(WATER)}, ""},
        {true, {{SOLID, 200, 512, 0, 16, 0}}, ""},
        {false, {{SOLID, 200, 512, 0, 20, 0}}, ""},
        {true, {{SOLID, 200, 300, 56, 192, 0}}, ""},
        {false, {{SOLID, 200, 300, 55, 192, 0}}, ""},
        {true, {{SOLID, 200, 512, 0, 100, 1}}, ""},
        {false, {{SOLID, 200, 512, 0, 100, 2}}, ""},
        {true, {{SOLID, 200, 512, 0, 100, 0}, {PLAYER_CLIP | LADDER, 196, 200, 0, 100, 0}}, ""},
        {true, {{SOLID, 200, 512, 0, 100, 0}, {WATER, 0, 200, 0, 96, 0}}, ""},
        {true, {{0}, WALL(SOLID)}, MODEL("func_door", "0")},
        {false, {{0}, WALL(SOLID)}, MODEL("func_wall", "0")},
        {true, {{0}, WALL(SOLID)}, MODEL("func_wall", "1")},
        {false, {{0}, WALL(SOLID)}, MODEL("func_wall", "7")},
        {true, {{0}, WALL(SOLID)}, MODEL("func_wall", "1792")},
        {true, {{0}, WALL(SOLID)}, THING("func_wall", "0 0 60", "model *1\n")},
        {true,
         {{0}, WALL(SOLID)},
         THING("func_wall", "0 0 0", "model *1 targetname a\n") "{ killtarget a }"},
        {true, {WALL(SOLID)}, PAD("") EXIT},
        {false, {WALL(SOLID)}, PAD("")},
        {false, {WALL(SOLID)}, PAD("spawnflags 1792\n") EXIT},
        {true,
         {WALL(SOLID), {SOLID, 200, 208, 0, 96, 0}},
         THING("trigger_teleport", "0 0 0", "model *1 target far\n") EXIT},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        make_level(cases[i].slabs, 2, cases[i].entities);
        wend_level *level = parse_blob(&file, file.size, (wend_level_options){0});
        assert_non_null(level);
        if ((cost_between(level, "start", "weapon_railgun") < WEND_IMPASSABLE) != cases[i].passes)
            fail_msg("case %d", i);
        wend_level_destroy(level);
    }
}

TEST(brushes_give_their_cells_a_terrain) {
    static const slab slabs[] = {{WATER, 64, 256, 0, 32, 0},
                                 {SLIME, 128, 160, 0, 8, 0},
                                 {LAVA, 160, 176, 0, 8, 0},
                                 {SOLID | LADDER, 208, 224, 0, 64, 0}};
    make_level(slabs, COUNT_OF(slabs), "");
    wend_level *level = parse_blob(&file, file.size, (wend_level_options){0});
    static const int columns[] = {[WEND_WALL] = 64 + 8,
                                  [WEND_WATER] = 36 - 3,
                                  [WEND_SLIME] = 2,
                                  [WEND_LAVA] = 1,
                                  [WEND_LADDER] = 16};
    for (int terrain = WEND_WALL; terrain <= WEND_LADDER; terrain++)
        assert_int_equal(wend_level_terrain_count(level, (wend_terrain)terrain),
                         4 * columns[terrain]);
    assert_int_equal(terrain_at(level, 161, 1, 7), WEND_LAVA);
    assert_int_equal(terrain_at(level, 207, 1, 63), WEND_LADDER);
    check_note(level, "1 solid, 0 player clip; other brushes: 1 lava, 1 slime, 1 water, 1 ladder");
    wend_level_destroy(level);
}

#define TRIP " --to weapon_railgun --json"

TEST(the_command_changes_the_walker) {
    make_level(&(slab){SOLID, 200, 512, 0, 40, 0}, 1, PAD("spawnflags 1792\n") EXIT);
    write_bytes("a", file.bytes, file.size);
    static const command_case cases[] = {
        {"wend path a" TRIP, 1, "unreachable", ""},
        {"cat a | wend path - --step 5" TRIP, 0, "[29,1,7]]", ""},
        {"wend path a --scale 0.0254" TRIP, 1, "unreachable", ""},
        {"wend path a --scale 0.0254 --up z --step 5" TRIP, 0, "[29,1,7]]", ""},
        {"wend info a --scale 0.1", 0, "3.2 wide and 5.6 high, steps up 1.6 and drops 25.6", ""},
        {"wend info a --up y", 2, "", "always has z up"},
        {"wend path a --fly" TRIP, 0, "found", ""},
        {"wend path a --cost dm_teleporter=1" TRIP, 0, "found", ""},
        {"wend path a --fly --step 5", 2, "", "--step is for a walker"},
        {"wend info a --height 20", 0, "160 high", "no room near the weapon_railgun"},
        {"wend info a --cell-size 8", 0, "32 wide and 56 high, steps up 16 and drops 256", ""},
        {"wend bake a -o b && wend path b" TRIP, 1, "unreachable", ""},
        {"wend path b --step 5" TRIP, 0, "[29,1,7]]", ""},
        {"wend path b --cost dm_teleporter=1" TRIP, 0, "found", ""},
        {"wend info b", 0, "format   bsp", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

TEST(a_level_that_makes_no_sense_is_refused) {
    static const struct {
        int lump, at;
        int64_t value;
        const char *cause;
    } cases[] = {
        {-1, 4, 46, "Quake 3"},
        {-1, 0, 29, "Quake 1"},
        {-1, 20, 21, "planes take 21 bytes"},
        {PLANES, 12, 0x7FC00000, "plane 0 is not finite"},
        {NODES, 4, 0, "circular"},
        {NODES, 4, 5, "node 5 is not"},
        {NODES, 8, ~9, "leaf 9 is not"},
        {SIDES, 0, 99, "brush side 0"},
        {BRUSHES, 4, -1, "brush 0"},
        {MODELS, 12, 0x7F000000, "larger --cell-size"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        make_level(&(slab)WALL(SOLID), 1, "");
        patch_int(&file, (cases[i].lump < 0 ? 0 : offsets[cases[i].lump]) + (size_t)cases[i].at,
                  cases[i].value);
        check_blob_refused(&file, cases[i].cause);
    }
    make_level(&(slab)WALL(SOLID), 1, "{ \"classname\" }");
    check_blob_refused(&file, "entity 3 is not a list");
    make_level(&(slab)WALL(SOLID), 1, "{ model *2 }");
    check_blob_refused(&file, "entity 3 cannot have the model '*2'");
    make_level(&(slab)WALL(SOLID), 1, PAD("") EXIT);
    check_damage(&file, 3, (wend_level_options){.frame.cell_size = {64, 0, 0}, .flies = true});
}

/// The world's tree becomes a chain of nodes, each with a leaf of its own that lists `brushes`.
static void make_chain(int depth, int brushes) {
    make_level(&(slab)WALL(SOLID), 1, "");
    lumps[NODES].size = 0;
    for (int i = 0; i < depth; i++) {
        put_ints(NODES, (int[7]){0, i + 1 < depth ? i + 1 : ~1, ~(3 + i)}, 7);
        put_ints(LEAVES, (int[7]){[6] = brushes << 16}, 7);
    }
    for (int i = 0; i < brushes; i++)
        put_bytes(&lumps[LEAF_BRUSHES], "\0", 2);
    join_lumps();
}

/// Makes the world a square of `side` cells, and one high.
static void check_too_much_work(float side) {
    lumps[MODELS].size = 0;
    put_floats(MODELS, (float[12]){0, 0, 0, 16 * side, 16 * side, 8}, 12);
    join_lumps();
    check_blob_refused(&file, "more than 2e+09 steps");
}

TEST(a_level_past_the_limits_is_refused) {
    char *entities = repeat("", "{}", 16385 - 3, "");
    char *pads = repeat(EXIT, "{classname misc_teleporter target far }", 1025, "");
    make_level(&(slab)WALL(SOLID), 1, entities);
    check_blob_refused(&file, "more than 16384 entities");
    make_level(&(slab)WALL(SOLID), 1, pads);
    check_blob_refused(&file, "more than 1024 teleporters");
    free(entities);
    free(pads);
    make_chain(1025, 0);
    check_blob_refused(&file, "more than 1024 nodes deep");
    make_chain(1024, 16384);
    check_blob_refused(&file, "too many brushes");
    make_chain(1024, 0);
    check_too_much_work(1400);
    static slab floors[100];
    for (int i = 0; i < COUNT_OF(floors); i++)
        floors[i] = (slab){SOLID, 0, 1e6F, 0, 8, 0};
    make_level(floors, COUNT_OF(floors), "");
    for (int i = 0; i < COUNT_OF(floors); i++)
        patch_int(&lumps[PLANES], (size_t)(6 * i + 4) * 20 + 12, 0x7E000000); // Its south side.
    check_too_much_work(1810);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_is_stopped_by_what_stops_it_in_the_game),
        cmocka_unit_test(brushes_give_their_cells_a_terrain),
        cmocka_unit_test(the_command_changes_the_walker),
        cmocka_unit_test(a_level_that_makes_no_sense_is_refused),
        cmocka_unit_test(a_level_past_the_limits_is_refused),
    };
    return RUN_IN_SCRATCH(tests);
}
