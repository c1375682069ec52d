// Quake 2 levels as navigation meshes: their ground, their links and their doors.
#include "bsp_hall.h"

#include <wend/floors.h>

#define GROUND(west, east, top)                                                                    \
    { SOLID, west, east, -16, top, 0 }
#define FLOOR GROUND(0, 512, 0)
#define PART(kind, more) THING(kind, "0 0 0", "model *1 " more "\n")
#define CORNER(name, origin, next)                                                                 \
    THING("path_corner", origin, "targetname " name " target " next "\n")

enum { SLABS = 6 };

/// A trip from the west end of the hall to the east end, and back.
typedef struct trip_case {
    const char *there, *back; ///< The kinds of links on the way, or "none" if there is no way.
    slab slabs[SLABS];
    const char *entities;
} trip_case;

/// Each end has an item, which falls to the floor there.
static void make_hall(const slab slabs[SLABS], const char *entities) {
    char all[1024];
    int count = 0;
    while (count < SLABS && slabs[count].contents)
        count++;
    snprintf(all, sizeof all, "%s%s", THING("item_west", "32 32 170", ""),
             entities ? entities : "");
    make_level(slabs, count, all);
}

static void patch_float(size_t at, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    patch_int(&file, at, bits);
}

static wend_level *read_hall(wend_level_options options) {
    wend_error error = {0};
    options.navmesh = true;
    options.error = &error;
    wend_level *level = parse_blob(&file, file.size, options);
    if (!level)
        fail_msg("%s", error.message);
    return level;
}

static const char *kinds_between(const wend_level *level, const wend_mover *mover, const char *from,
                                 const char *to) {
    static char kinds[256];
    wend_place ends[2];
    assert_status(wend_level_place(level, from, &ends[0], NULL), WEND_OK);
    assert_status(wend_level_place(level, to, &ends[1], NULL), WEND_OK);
    wend_search *search = wend_search_create(wend_level_map(level), NULL);
    wend_path path;
    wend_find(search, ends[0], ends[1], &(wend_query){.mover = mover}, &path);
    size_t used =
        (size_t)snprintf(kinds, sizeof kinds, "%s", path.status == WEND_FOUND ? "" : "none");
    for (int32_t i = 0; i < path.count; i++)
        if (path.steps[i].is_link)
            used += (size_t)snprintf(kinds + used, sizeof kinds - used, "%s%s", used ? " " : "",
                                     wend_level_kind_name(level, path.steps[i].kind));
    wend_search_destroy(search);
    return kinds;
}

static const char *way_east(const wend_level *level) {
    return kinds_between(level, NULL, "item_west", "weapon_railgun");
}

static void check_trips(const trip_case *cases, int count) {
    int wrong = 0;
    for (int i = 0; i < 2 * count; i++) {
        const trip_case *trip = &cases[i / 2];
        make_hall(trip->slabs, trip->entities);
        wend_level *level = read_hall((wend_level_options){.scale = i % 2 ? 0.0254 : 0});
        for (int back = 0; back < 2; back++) {
            const char *kinds =
                back ? kinds_between(level, NULL, "weapon_railgun", "item_west") : way_east(level);
            if (strcmp(kinds, back ? trip->back : trip->there) == 0)
                continue;
            print_error("case %d goes %s by '%s'\n", i / 2, back ? "back" : "there", kinds);
            wrong++;
        }
        wend_level_destroy(level);
    }
    assert_int_equal(wrong, 0);
}

TEST(the_player_walks_jumps_and_crouches_as_in_the_game) {
    static const trip_case cases[] = {
        {"none", "none", {FLOOR, WALL(SOLID)}, ""},
        {"none", "none", {FLOOR, WALL(WINDOW)}, ""},
        {"none", "none", {FLOOR, WALL(PLAYER_CLIP)}, ""},
        {"none", "none", {FLOOR, WALL(SOLID)}, MODEL("func_wall", "0")},
        {"", "", {FLOOR, WALL(MONSTER_CLIP), WALL(MIST)}, ""},
        {"", "", {FLOOR, GROUND(200, 512, 18)}, ""},
        {"jump", "drop", {FLOOR, GROUND(200, 512, 56)}, ""},
        {"none", "drop", {FLOOR, GROUND(200, 512, 64)}, ""},
        {"", "", {FLOOR, {SOLID, 200, 512, 0, 100, 1}}, ""},
        {"jump", "jump", {GROUND(0, 150, 0), GROUND(350, 512, 0)}, ""},
        {"none", "none", {GROUND(0, 130, 0), GROUND(370, 512, 0)}, ""},
        {"none", "jump", {GROUND(0, 150, 0), GROUND(330, 512, 52)}, ""},
        {"none",
         "none",
         {GROUND(0, 150, 0), GROUND(350, 512, 0), {SOLID, 100, 400, 64, 192, 0}},
         ""},
        {"jump", "jump", {FLOOR, {SOLID, 250, 254, 0, 40, 0}}, ""},
        {"none", "none", {FLOOR, {SOLID, 250, 254, 0, 64, 0}}, ""},
        {"", "", {FLOOR, {SOLID, 200, 300, 56, 192, 0}}, ""},
        {"crouch", "crouch", {FLOOR, {SOLID, 200, 300, 32, 192, 0}}, ""},
        {"crouch", "crouch", {FLOOR, GROUND(200, 300, 32), {SOLID, 200, 300, 64, 192, 0}}, ""},
        {"none", "none", {FLOOR, {SOLID, 200, 300, 24, 192, 0}}, ""},
    };
    check_trips(cases, COUNT_OF(cases));
}

TEST(ladders_and_liquids_lead_up_and_down) {
    static const trip_case cases[] = {
        {"ladder",
         "drop",
         {FLOOR, GROUND(200, 512, 120), {PLAYER_CLIP | LADDER, 196, 200, 0, 120, 0}},
         ""},
        {"ladder",
         "drop",
         {FLOOR,
          GROUND(200, 512, 120),
          {SOLID | LADDER, 196, 200, 20, 60, 0},
          {SOLID | LADDER, 196, 200, 80, 120, 0}},
         ""},
        {"none", "drop", {FLOOR, GROUND(200, 512, 160), {SOLID | LADDER, 199, 200, 0, 60, 0}}, ""},
        {"ladder", "drop", {FLOOR, {SOLID | LADDER, 200, 512, 0, 120, 4}}, ""},
        {"water", "drop", {FLOOR, GROUND(200, 512, 120), {WATER, 0, 200, 0, 104, 0}}, ""},
        {"none", "drop", {FLOOR, GROUND(200, 512, 120), {WATER, 0, 200, 0, 80, 0}}, ""},
        {"slime", "drop", {FLOOR, GROUND(200, 512, 120), {SLIME, 0, 200, 0, 112, 0}}, ""},
        {"water",
         "water",
         {GROUND(0, 100, 100), GROUND(400, 512, 100), {WATER, 100, 400, 0, 90, 0}},
         ""},
        {"water", "water", {FLOOR, {SOLID, 250, 254, 0, 100, 0}, {WATER, 0, 512, 0, 160, 0}}, ""},
        {"drop water",
         "drop water",
         {GROUND(0, 100, 120),
          FLOOR,
          GROUND(400, 512, 120),
          {SOLID, 200, 300, 64, 192, 0},
          {WATER, 100, 400, 0, 110, 0}},
         ""},
        {"", "", {FLOOR, {SLIME, 100, 400, 0, 8, 0}}, ""},
        {"none", "none", {FLOOR, {LAVA, 100, 400, 0, 8, 0}}, ""},
        {"none",
         "none",
         {GROUND(0, 100, 100), FLOOR, GROUND(400, 512, 100), {LAVA, 100, 400, 0, 90, 0}},
         ""},
    };
    check_trips(cases, COUNT_OF(cases));
}

#define CHASM GROUND(0, 100, 32), GROUND(400, 512, 32)
#define CLIFF FLOOR, GROUND(264, 512, 120)

TEST(machines_carry_the_player) {
    static const trip_case cases[] = {
        {"lift", "drop", {CLIFF, {SOLID, 200, 264, 0, 120, 0}}, PART("func_plat", "")},
        {"lift",
         "drop",
         {CLIFF, {SOLID, 200, 264, 112, 120, 0}},
         PART("func_plat", "height 112 spawnflags 1")},
        {"lift",
         "drop",
         {CLIFF, {SOLID, 200, 264, 0, 8, 0}},
         PART("func_door", "angle -1 lip -102")},
        {"none", "drop", {CLIFF, {SOLID, 200, 264, 0, 8, 0}}, PART("func_door", "angle -1")},
        {"bridge", "bridge", {CHASM, {SOLID, 100, 400, 24, 32, 0}}, PART("func_explosive", "")},
        {"", "", {CHASM, {SOLID, 400, 700, 24, 32, 0}}, PART("func_door", "angle 180 lip 2")},
        {"train",
         "train",
         {CHASM, {SOLID, 0, 64, 0, 8, 0}},
         PART("func_train", "target a") CORNER("a", "100 0 24", "b") CORNER("b", "336 0 24", "a")},
        {"train",
         "none",
         {CHASM, {SOLID, 0, 64, 0, 8, 0}},
         PART("func_train", "target a") CORNER("a", "100 0 24", "b") CORNER("b", "336 0 24", "c")},
        {"none",
         "none",
         {CHASM, WALL(SOLID), {SOLID, 0, 64, 0, 8, 0}},
         PART("func_train", "target a") CORNER("a", "100 0 24", "b") CORNER("b", "336 0 24", "a")},
        {"jump_pad",
         "drop",
         {CLIFF, {SOLID, 200, 240, 0, 8, 0}},
         PART("trigger_push", "angle -1 speed 50")},
        {"none",
         "drop",
         {CLIFF, {SOLID, 200, 240, 0, 8, 0}},
         PART("trigger_push", "angle -1 speed 30")},
        {"jump_pad",
         "none",
         {CHASM, {SOLID, 60, 90, 32, 40, 0}},
         PART("trigger_push", "angles \"-45 0 0\" speed 53")},
        {"teleporter", "none", {FLOOR, WALL(SOLID)}, PAD("") EXIT},
        {"none", "none", {FLOOR, WALL(SOLID)}, PAD("spawnflags 1792\n") EXIT},
        {"teleporter",
         "none",
         {FLOOR, WALL(SOLID), {SOLID, 242, 250, 0, 96, 0}},
         PART("trigger_teleport", "target far") EXIT},
    };
    check_trips(cases, COUNT_OF(cases));
}

TEST(a_narrow_beam_and_a_long_fall_are_a_last_resort) {
    make_hall((slab[SLABS]){CHASM, {SOLID, 100, 400, 24, 32, 0}}, "");
    patch_float(offsets[PLANES] + 312, -30); // The beam's south side,
    patch_float(offsets[PLANES] + 332, 34);  // and its north side.
    wend_level *level = read_hall((wend_level_options){0});
    assert_string_equal(way_east(level), "ledge");
    wend_level_destroy(level);

    make_hall((slab[SLABS]){FLOOR, {SOLID, 0, 100, 390, 400, 0}},
              THING("item_top", "32 32 420", ""));
    patch_float(offsets[MODELS] + 20, 500); // The world's top.
    for (int i = 0; i < 2; i++) {
        level = read_hall((wend_level_options){.rules.max_descent = 300 * i});
        assert_string_equal(kinds_between(level, NULL, "item_top", "start"), i ? "none" : "fall");
        wend_level_destroy(level);
    }
}

static bool has_floor_at(const wend_level *level, wend_vec position) {
    return wend_mover_snap(wend_map_default_mover(wend_level_map(level)), position, 8,
                           &(wend_place){0}) == WEND_OK;
}

TEST(the_inside_of_a_brush_the_void_and_the_sky_are_not_ground) {
    make_hall((slab[SLABS]){FLOOR, {SOLID, 100, 300, 8, 100, 0}}, "");
    wend_level *level = read_hall((wend_level_options){0});
    assert_false(has_floor_at(level, (wend_vec){200, 32, 8}));
    wend_level_destroy(level);

    make_hall((slab[SLABS]){FLOOR, {PLAYER_CLIP, 100, 300, 0, 100, 0}}, "");
    level = read_hall((wend_level_options){0});
    assert_true(has_floor_at(level, (wend_vec){200, 32, 100}));
    assert_false(has_floor_at(level, (wend_vec){200, 32, 0}));
    wend_level_destroy(level);

    // The tree's plane turns over, so that all above a height of 50 is the void.
    patch_float(offsets[PLANES] + 8, -1);
    patch_float(offsets[PLANES] + 12, -50);
    level = read_hall((wend_level_options){0});
    assert_false(has_floor_at(level, (wend_vec){200, 32, 100}));
    assert_true(has_floor_at(level, (wend_vec){400, 32, 0}));
    wend_level_destroy(level);

    put_ints(TEXTURES, (int[19]){[8] = 4}, 19);
    join_lumps();
    level = read_hall((wend_level_options){0});
    assert_false(has_floor_at(level, (wend_vec){400, 32, 0}));
    wend_level_destroy(level);
}

TEST(an_item_is_reached_from_where_the_player_touches_it) {
    make_hall((slab[SLABS]){FLOOR, GROUND(200, 512, 80)}, THING("item_edge", "210 32 100", ""));
    wend_level *level = read_hall((wend_level_options){0});
    assert_string_equal(kinds_between(level, NULL, "start", "item_edge"), "");
    assert_string_equal(way_east(level), "none");
    wend_level_destroy(level);
}

TEST(a_mover_of_about_the_same_size_takes_the_links) {
    static const trip_case cases[] = {
        {"ladder", "ladder", {CLIFF, {SOLID | LADDER, 260, 264, 0, 120, 0}}, ""},
        {"water", "water", {CLIFF, {WATER, 0, 264, 0, 110, 0}}, ""},
        {"lift", "lift", {CLIFF, {SOLID, 200, 264, 0, 120, 0}}, PART("func_plat", "")},
        {"lift", "none", {CLIFF, {SOLID, 200, 264, 0, 120, 0}}, PART("func_plat", "spawnflags 1")},
    };
    for (const trip_case *trip = cases; trip < cases + COUNT_OF(cases); trip++) {
        make_hall(trip->slabs, trip->entities);
        wend_level *level = read_hall((wend_level_options){0});
        const wend_mover *other = wend_mover_create(wend_level_map(level),
                                                    &(wend_rules){.radius = 15, .body_height = 64});
        assert_string_equal(kinds_between(level, other, "item_west", "weapon_railgun"),
                            trip->there);
        assert_string_equal(kinds_between(level, other, "weapon_railgun", "item_west"), trip->back);
        wend_level_destroy(level);
    }
}

TEST(a_shut_door_blocks_its_own_floor_and_the_links_through_it) {
    make_hall((slab[SLABS]){FLOOR, {SOLID, 100, 400, 80, 88, 0}, {SOLID, 250, 258, 0, 80, 0}},
              PART("func_door", "angle 90 lip -8 targetname gate"));
    wend_level *level = read_hall((wend_level_options){0});
    wend_door_info door;
    assert_string_equal(way_east(level), "");
    assert_status(wend_level_set_door(level, "gate", true, NULL), WEND_OK);
    assert_string_equal(wend_level_door(level, 0, &door), "gate");
    assert_true(door.is_shut && door.min.x == 250 && door.max.z == 80);
    assert_null(wend_level_door(level, 1, NULL));
    assert_string_equal(way_east(level), "none");
    assert_true(has_floor_at(level, (wend_vec){254, 32, 88}));
    assert_status(wend_level_set_door(level, "gate", false, NULL), WEND_OK);
    assert_string_equal(way_east(level), "");
    assert_status(wend_level_set_door(level, "hatch", true, NULL), WEND_ERROR_NOT_FOUND);
    wend_level_destroy(level);

    make_hall((slab[SLABS]){GROUND(0, 200, 0), GROUND(300, 512, 0), WALL(SOLID)},
              PART("func_door_secret", ""));
    level = read_hall((wend_level_options){0});
    for (int i = 0; i < 3; i++)
        assert_status(wend_level_set_door(level, "door_1", true, NULL), WEND_OK);
    assert_string_equal(way_east(level), "none");
    assert_status(wend_level_save(level, "shut.wend", NULL, NULL), WEND_OK);
    wend_level_destroy(level);
    level = wend_level_load("shut.wend", NULL);
    assert_string_equal(way_east(level), "none");
    assert_status(wend_level_set_door(level, "door_1", false, NULL), WEND_OK);
    assert_string_equal(way_east(level), "jump");
    wend_level_destroy(level);
}

#define LEAF(origin, more) THING("func_door_rotating", origin, "model *1 " more "\n")

TEST(the_leaves_of_a_door_go_together) {
    static const char *const cases[][3] = {
        {LEAF("0 0 0", "") LEAF("0 64 0", ""), "door_1", NULL},
        {LEAF("0 0 0", "") LEAF("0 64 0", "targetname a"), "a", NULL},
        {LEAF("0 0 0", "team t") LEAF("99 0 0", "team t"), "t", NULL},
        {LEAF("0 0 0", "targetname a") LEAF("0 64 0", "targetname b"), "a", "b"},
        {LEAF("0 0 0", "") LEAF("99 0 0", "targetname b"), "door_1", "b"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        make_hall((slab[SLABS]){FLOOR, WALL(SOLID)}, cases[i][0]);
        wend_level *level = read_hall((wend_level_options){0});
        assert_string_equal(wend_level_door(level, 0, NULL), cases[i][1]);
        const char *second = wend_level_door(level, 1, NULL);
        assert_string_equal(second ? second : "", cases[i][2] ? cases[i][2] : "");
        wend_level_destroy(level);
    }
}

#define TRIP " --to weapon_railgun --json"

TEST(the_command_changes_the_player_and_shuts_doors) {
    make_hall((slab[SLABS]){FLOOR, GROUND(400, 512, 40), WALL(SOLID)},
              PART("func_door_secret", ""));
    write_bytes("a", file.bytes, file.size);
    static const command_case cases[] = {
        {"wend path a --navmesh" TRIP, 0, "[480,32,40]]", ""},
        {"wend path a --navmesh --jump-height 0" TRIP, 1, "unreachable", ""},
        {"wend path a --navmesh --cost jump=wall" TRIP, 1, "unreachable", ""},
        {"wend info a --navmesh --scale 0.5", 0, "radius 8, height 28, step 9, slope 45.57", ""},
        {"wend info a --navmesh --height 28", 0, "height 28, step 14", ""},
        {"wend info a --navmesh", 0, "door     'door_1': open, from 250,0,0 to 251,64,192", ""},
        {"wend info a --navmesh --shut door_1 --json", 0, "{\"name\":\"door_1\",\"shut\":true", ""},
        {"wend path a --navmesh --shut door_1" TRIP, 1, "unreachable", ""},
        {"wend info a --navmesh --shut gate", 2, "", "no door named 'gate'"},
        {"wend info a --shut door_1", 2, "", "--shut has no meaning on a volume"},
        {"wend bake a --navmesh -o b && wend path b" TRIP, 0, "found", ""},
        {"wend path b --shut door_1" TRIP, 1, "unreachable", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

static void check_refused_as_mesh(const char *cause) {
    wend_error error = {0};
    assert_null(
        parse_blob(&file, file.size, (wend_level_options){.navmesh = true, .error = &error}));
    check_message(&error, "level: ", cause);
}

TEST(a_level_that_is_damaged_or_past_the_limits_is_refused) {
    static const char *const crowds[][2] = {
        {"{classname func_door_secret model *1 }", "more than 2048 doors"},
        {"{classname trigger_push model *1 angle -1 }", "more than 256 jump pads"}};
    for (int i = 0; i < COUNT_OF(crowds); i++) {
        char *entities = repeat("", crowds[i][0], 2049, "");
        make_level((slab[]){FLOOR, WALL(SOLID)}, 2, entities);
        check_refused_as_mesh(crowds[i][1]);
        free(entities);
    }
    make_level(&(slab)GROUND(0, 40000, 0), 1, "");
    patch_float(offsets[MODELS] + 12, 99999);
    check_refused_as_mesh("more than 32768 units across");
    make_level(&(slab)WALL(WATER), 1, "");
    check_refused_as_mesh("no floor");
    make_hall((slab[SLABS]){CLIFF, {WATER | LADDER, 0, 99, 0, 50, 0}, {SOLID, 200, 264, 0, 120, 0}},
              PART("func_plat", "") PAD("") EXIT);
    check_damage(&file, 7, (wend_level_options){.navmesh = true});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_walks_jumps_and_crouches_as_in_the_game),
        cmocka_unit_test(ladders_and_liquids_lead_up_and_down),
        cmocka_unit_test(machines_carry_the_player),
        cmocka_unit_test(a_narrow_beam_and_a_long_fall_are_a_last_resort),
        cmocka_unit_test(the_inside_of_a_brush_the_void_and_the_sky_are_not_ground),
        cmocka_unit_test(an_item_is_reached_from_where_the_player_touches_it),
        cmocka_unit_test(a_mover_of_about_the_same_size_takes_the_links),
        cmocka_unit_test(a_shut_door_blocks_its_own_floor_and_the_links_through_it),
        cmocka_unit_test(the_leaves_of_a_door_go_together),
        cmocka_unit_test(the_command_changes_the_player_and_shuts_doors),
        cmocka_unit_test(a_level_that_is_damaged_or_past_the_limits_is_refused),
    };
    return RUN_IN_SCRATCH(tests);
}
