// Maps that go to bytes and back, and bytes that are not what was written.
#include "base/checksum.h"
#include "support/failing_allocator.h"
#include "support/question.h"

#include <stdlib.h>

enum { HEAD_BYTES = 20, SECTION_HEAD_BYTES = 16, CHECKSUM_BYTES = 8 };

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

static saved save_with(const wend_map *map, const wend_save_options *options) {
    saved file = {0};
    assert_status(wend_map_save(map, options, NULL, 0, &file.size), WEND_OK);
    file.bytes = malloc(file.size);
    assert_status(wend_map_save(map, options, file.bytes, file.size, &file.size), WEND_OK);
    return file;
}

static saved save(const wend_map *map) {
    return save_with(map, NULL);
}

static wend_map *load(saved file) {
    wend_error error = {0};
    wend_map *map = wend_map_load(file.bytes, file.size, &(wend_load_options){.error = &error});
    assert_string_equal(error.message, "");
    return map;
}

static void assert_load_fails(const uint8_t *bytes, size_t size, const char *cause) {
    wend_error error = {0};
    assert_null(wend_map_load(bytes, size, &(wend_load_options){.error = &error}));
    assert_status(error.status, WEND_ERROR_FORMAT);
    assert_mentions(error.message, cause);
}

static void assert_saves_as(const wend_map *map, saved file) {
    const saved again = save(map);
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.bytes, file.bytes, file.size);
    free(again.bytes);
}

/// A small world of each kind that can be saved in turn, with a history.
static model *roll_world(int seed, int most) {
    model *world = model_create_small(seed / 6 * 7 + seed % 6, most, NULL);
    for (int i = roll(&world->dice, 30); i > 0; i--)
        model_edit(world);
    wend_map_set_data(world->map, model_roll_place(world, world->movers), (uint32_t)seed % 3);
    wend_mover_set_terrain_speed(world->movers[1].mover, 2, seed % 2);
    return world;
}

/// Bakes a mover, in few columns, and then may wear its index.
static model *bake_world(model *world) {
    const uint64_t cap = 9000 + 70 * (uint64_t)(box_size(world->bounds) + world->link_count);
    wend_mover_bake(PICK(&world->dice, world->movers).mover,
                    &(wend_bake_options){.max_bytes = cap});
    if (chance(&world->dice, 30))
        model_flip(world);
    return world;
}

/// Asks the same random question of the world with `map` in it. Free the path.
static wend_path *ask_of(model *world, wend_map *map, rng dice) {
    wend_map *own = model_exchange(world, map);
    world->dice = dice;
    question *q = question_create(world);
    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    question_roll(q, 0, ASK_ALL);
    question_ask(q, search, &path);
    wend_path *copy = wend_path_copy(&path, NULL);
    wend_search_destroy(search);
    question_destroy(q);
    model_exchange(world, own);
    return copy;
}

static void assert_same_answers(model *world, wend_map *loaded) {
    for (int i = 0; i < 6; i++) {
        const rng dice = world->dice;
        wend_path *before = ask_of(world, world->map, dice);
        wend_path *after = ask_of(world, loaded, dice);
        assert_same_path(before, after);
        wend_path_destroy(before);
        wend_path_destroy(after);
        const wend_place place = model_roll_place(world, world->movers);
        const wend_vec middles[2] = {wend_map_to_world(world->map, place),
                                     wend_map_to_world(loaded, place)};
        assert_memory_equal(&middles[0], &middles[1], sizeof *middles);
    }
}

TEST(a_loaded_world_answers_saves_and_takes_edits_as_the_saved_one) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        model *world = bake_world(roll_world(seed, seed % 5 ? 700 : 3000));
        const saved file = save(world->map);
        wend_map *loaded = load(file);
        assert_saves_as(loaded, file);
        assert_same_answers(world, loaded);
        wend_map_destroy(model_exchange(world, loaded));
        // These edits name links, objects and nodes by the ids that the first map gave out.
        for (int i = 0; i < 15; i++)
            model_edit(world);
        model_check(world);
        free(file.bytes);
        model_destroy(world);
    }
}

TEST(edits_that_were_undone_leave_no_trace_in_the_bytes) {
    wend_map *maps[2] = {wend_grid_create(300, 3, NULL), wend_volume_create(20, 9, 17, NULL)};
    for (int i = 0; i < 2; i++) {
        const saved file = save(maps[i]);
        for (int value = 3; value >= 0; value -= 3) {
            wend_map_fill_terrain(maps[i], wend_rect(2, 1, 17, 2), (wend_terrain)value);
            wend_map_set_extra_cost(maps[i], wend_xy(8, 1), value);
            wend_map_set_data(maps[i], wend_xy(7, 2), (uint32_t)value);
            wend_grid_set_side(maps[i], wend_xy(1, 1), WEND_EAST, value);
        }
        wend_mover_destroy(wend_mover_create(maps[i], NULL));
        assert_saves_as(maps[i], file);
        free(file.bytes);
        wend_map_destroy(maps[i]);
    }
}

TEST(data_speeds_the_attachment_and_the_order_of_movers_come_back) {
    wend_map *map = wend_grid_create(300, 4, NULL);
    for (int32_t size = 2; size <= 5; size++)
        wend_mover_create(map, &(wend_rules){.size = size});
    wend_mover_destroy(wend_map_mover(map, 2));
    wend_mover_set_terrain_speed(wend_map_mover(map, 3), 7, 0.25);
    wend_map_set_data(map, wend_xy(299, 3), 0xDEADBEEF);
    const saved file = save_with(map, &(wend_save_options){.attachment = {"quests", 7}});
    wend_map_destroy(map);

    wend_attachment attachment;
    map = wend_map_load(file.bytes, file.size, &(wend_load_options){.attachment = &attachment});
    assert_int_equal(attachment.size, 7);
    assert_string_equal(attachment.bytes, "quests");
    static const int32_t sizes[] = {1, 2, 4, 5};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        wend_rules rules;
        wend_mover_rules(wend_map_mover(map, i), &rules);
        assert_int_equal(rules.size, sizes[i]);
    }
    assert_null(wend_map_mover(map, 4));
    assert_null(wend_map_mover(map, -1));
    assert_cost(wend_mover_terrain_speed(wend_map_mover(map, 3), 7), 0.25);
    assert_int_equal(wend_map_data(map, wend_xy(299, 3)), 0xDEADBEEF);
    free(file.bytes);
    wend_map_destroy(map);
}

TEST(a_removed_node_or_edge_stays_removed) {
    wend_map *map = wend_graph_create(NULL);
    wend_place nodes[3];
    wend_id edges[2];
    wend_graph_add_node(map, "gone", NULL, &nodes[0]);
    wend_graph_add_node(map, "kept", NULL, &nodes[1]);
    wend_graph_add_edge(map, nodes[0], nodes[1], 1, NULL, &edges[0]);
    wend_graph_remove_node(map, nodes[0]);
    const saved file = save(map);
    wend_map_destroy(map);

    map = load(file);
    assert_string_equal(wend_graph_node_name(map, nodes[1]), "kept");
    assert_status(wend_graph_add_node(map, "gone", NULL, &nodes[2]), WEND_OK);
    assert_status(wend_graph_add_edge(map, nodes[2], nodes[1], 1, NULL, &edges[1]), WEND_OK);
    assert_place(nodes[2], 0, 1);
    assert_false(wend_map_contains(map, nodes[0]));
    assert_status(wend_link_remove(map, edges[0]), WEND_ERROR_NOT_FOUND);
    free(file.bytes);
    wend_map_destroy(map);
}

static void assert_save_fails(const wend_map *map, wend_status status, const char *cause) {
    wend_error error = {0};
    size_t size = 1;
    assert_status(wend_map_save(map, &(wend_save_options){.error = &error}, NULL, 0, &size),
                  status);
    assert_mentions(error.message, cause);
    assert_int_equal(size, 0);
}

TEST(what_cannot_be_saved_is_refused) {
    model *world = model_create(0, WEND_MAP_CALLBACK, 0, NULL);
    assert_save_fails(world->map, WEND_ERROR_UNSUPPORTED, "callback");
    model_destroy(world);

    wend_map *map = wend_grid_create(2, 2, NULL);
    wend_map_begin_edit(map);
    assert_save_fails(map, WEND_ERROR_STATE, "wend_map_end_edit");
    wend_map_end_edit(map);
    for (int i = 1; i < WEND_SAVE_MAX_MOVERS; i++)
        wend_mover_create(map, NULL);
    const saved file = save(map);
    wend_map_destroy(load(file));
    wend_mover_create(map, NULL);
    assert_save_fails(map, WEND_ERROR_LIMIT, "at most 256 movers");
    free(file.bytes);
    wend_map_destroy(map);
}

TEST(every_cut_and_every_changed_byte_is_refused_with_its_cause) {
    for (int seed = 0; try_seed(seed, 6); seed++) {
        model *world = roll_world(seed, 130);
        saved file = save(world->map);
        for (size_t i = 1; i < file.size; i++) {
            // A copy of its own lets a sanitizer see any access past the end.
            uint8_t *cut = malloc(i);
            assert_load_fails(memcpy(cut, file.bytes, i), i, "cut off");
            if (i < 200 || i % 64 == 0)
                assert_status(wend_map_save(world->map, NULL, cut, i, &file.size),
                              WEND_ERROR_LIMIT);
            free(cut);
            file.bytes[i] ^= (uint8_t)(2U << i % 7);
            assert_load_fails(file.bytes, file.size,
                              i < 8    ? "not a saved map"
                              : i < 12 ? "newer release"
                                       : "altered");
            file.bytes[i] ^= (uint8_t)(2U << i % 7);
        }
        free(file.bytes);
        model_destroy(world);
    }
    assert_load_fails(NULL, 0, "not a saved map");
}

TEST(a_section_that_is_not_known_is_skipped_only_if_it_is_optional) {
    wend_map *map = wend_grid_create(2, 2, NULL);
    const saved plain = save(map);
    const saved file = save_with(map, &(wend_save_options){.attachment = {"later", 5}});
    uint8_t *tag = file.bytes + plain.size - CHECKSUM_BYTES;
    wend_map_destroy(map);
    static const struct {
        uint8_t head[5];
        const char *cause;
    } cases[] = {{"news\1", NULL},
                 {"user\2", NULL},
                 {"indx\2", NULL},
                 {"indx\1", "makes no sense in its index"},
                 {"NEWS\1", "newer release: this one cannot read version 1 of its section 'NEWS'"},
                 {"MOVR\2", "version 2 of its section 'MOVR'"},
                 {"MOVR\1", "makes no sense in its movers"},
                 {"GRID\1", "order of sections"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        memcpy(tag, cases[i].head, sizeof cases[i].head);
        mend_checksum(file.bytes, file.size);
        if (cases[i].cause) {
            assert_load_fails(file.bytes, file.size, cases[i].cause);
            continue;
        }
        map = load(file);
        assert_saves_as(map, plain);
        wend_map_destroy(map);
    }
    free(plain.bytes);
    free(file.bytes);
}

TEST(a_size_that_the_bytes_do_not_bear_out_allocates_nothing) {
    wend_map *maps[2] = {wend_grid_create(1, 1, NULL), wend_volume_create(1, 1, 1, NULL)};
    for (int i = 0; i < 2; i++) {
        const saved file = save(maps[i]);
        store_bytes(file.bytes + HEAD_BYTES + SECTION_HEAD_BYTES, 8192ULL << 32 | 8192);
        mend_checksum(file.bytes, file.size);
        failing_allocator book = {0};
        assert_null(
            wend_map_load(file.bytes, file.size,
                          &(wend_load_options){.allocator = failing_allocator_allocator(&book)}));
        assert_int_equal(book.calls, 0);
        free(file.bytes);
        wend_map_destroy(maps[i]);
    }
}

/// Searches, floods and edits a map of which nothing is known.
static void use_blindly(wend_map *map, rng *dice) {
    const wend_box bounds = wend_map_bounds(map);
    if (bounds.max.x < bounds.min.x)
        return;
    wend_search *search = wend_search_create(map, NULL);
    wend_field *field = wend_field_create(map, NULL);
    for (int i = 0; i < 4; i++) {
        const wend_place start = roll_place(dice, bounds);
        const wend_query query = {.mover = wend_map_mover(map, i % 2),
                                  .nearest = chance(dice, 50),
                                  .smooth = chance(dice, 30)};
        wend_path path;
        if (wend_find(search, start, roll_place(dice, bounds), &query, &path) == WEND_FOUND)
            assert_true(path.cost >= 0 && same_place(path.points[0], start));
        wend_field_range(field, start, 6, NULL);
        wend_mover_snap(wend_map_default_mover(map), wend_map_to_world(map, start), 3,
                        &(wend_place){0});
        wend_map_set_terrain(map, start, WEND_WALL);
        wend_graph_remove_node(map, start);
        wend_graph_add_node(map, NULL, NULL, NULL);
    }
    wend_field_destroy(field);
    wend_search_destroy(search);
    wend_map_clear(map);
}

TEST(nonsense_under_a_sound_checksum_is_refused_or_is_safe_to_use) {
    static const uint8_t values[] = {0, 0, 1, 1, 2, 3, 0x40, 0x7F, 0x80, 0xFF};
    int accepted = 0;
    int refused = 0;
    for (int seed = 0; try_seed(seed, 54); seed++) {
        model *world = seed % 9 > 6 ? model_create_small(8 * seed, 300, NULL)
                                    : roll_world(seed, seed % 6 == 3 ? 700 : 150);
        const saved file = save(seed % 9 > 3 ? bake_world(world)->map : world->map);
        uint8_t *bytes = malloc(file.size);
        for (int attempt = 0; attempt < 40; attempt++) {
            memcpy(bytes, file.bytes, file.size);
            for (int i = roll(&world->dice, 3); i >= 0; i--)
                bytes[HEAD_BYTES + roll(&world->dice, (int)file.size - HEAD_BYTES)] =
                    PICK(&world->dice, values);
            mend_checksum(bytes, file.size);
            wend_error error = {0};
            wend_map *map = wend_map_load(bytes, file.size, &(wend_load_options){.error = &error});
            assert_status(error.status, map ? WEND_OK : WEND_ERROR_FORMAT);
            ++*(map ? &accepted : &refused);
            if (map)
                use_blindly(map, &world->dice);
            wend_map_destroy(map);
        }
        free(bytes);
        free(file.bytes);
        model_destroy(world);
    }
    assert_true(accepted > 100 * seed_share() && refused > 100 * seed_share());
}

TEST(the_checksum_is_xxh64) {
    static const uint8_t text[] =
        "A path is the cheapest one, unless the caller asks for less, always and anywhere.";
    assert_int_equal(wend_checksum(text, 0), 0xEF46DB3751D8E999);
    assert_int_equal(wend_checksum(text, 15), 0x8213EB8BF70DCB76);
    assert_int_equal(wend_checksum(text, 79), 0x59D1EACCCCDCAE73);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_answers_saves_and_takes_edits_as_the_saved_one),
        cmocka_unit_test(edits_that_were_undone_leave_no_trace_in_the_bytes),
        cmocka_unit_test(data_speeds_the_attachment_and_the_order_of_movers_come_back),
        cmocka_unit_test(a_removed_node_or_edge_stays_removed),
        cmocka_unit_test(what_cannot_be_saved_is_refused),
        cmocka_unit_test(every_cut_and_every_changed_byte_is_refused_with_its_cause),
        cmocka_unit_test(a_section_that_is_not_known_is_skipped_only_if_it_is_optional),
        cmocka_unit_test(a_size_that_the_bytes_do_not_bear_out_allocates_nothing),
        cmocka_unit_test(nonsense_under_a_sound_checksum_is_refused_or_is_safe_to_use),
        cmocka_unit_test(the_checksum_is_xxh64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
