#include "support/probe.h"

#include "io/level.h"

#include <stdlib.h>

enum { MOST_BYTES = 1 << 20, MOST_PLACES = 20000, MOST_BAKED_PLACES = 600, MOST_NODES = 2000 };

static void *allocate(void *held, size_t size) {
    if (size > MOST_BYTES - *(size_t *)held)
        return NULL;
    *(size_t *)held += size;
    return malloc(size);
}

static void release(void *held, void *block, size_t size) {
    *(size_t *)held -= size;
    free(block);
}

wend_allocator capped_allocator(void) {
    static size_t held;
    return (wend_allocator){allocate, release, &held};
}

void probe_failure(const wend_error *error) {
    assert_true(error->status < 0 && strcmp(wend_status_name(error->status), "unknown") != 0);
    assert_non_null(memchr(error->message, '\0', sizeof error->message));
    assert_true(*error->message);
}

static int64_t count_places(const wend_map *map) {
    const wend_box box = wend_map_bounds(map);
    return ((int64_t)box.max.x - box.min.x + 1) * ((int64_t)box.max.y - box.min.y + 1) *
           ((int64_t)box.max.z - box.min.z + 1);
}

static void probe_doors(wend_level *level, rng *dice) {
    const char *name;
    wend_door_info door;
    for (int32_t i = 0; i < 4 && (name = wend_level_door(level, i, &door)) != NULL; i++) {
        wend_error error = {0};
        if (chance(dice, 70) && wend_level_set_door(level, name, !door.is_shut, &error) != WEND_OK)
            probe_failure(&error);
    }
}

static void probe_names(const wend_level *level) {
    const char *name;
    for (int32_t i = 0; i < 20 && (name = wend_level_place_name(level, i)) != NULL; i++) {
        wend_error error = {0};
        if (wend_level_place(level, name, &(wend_place){0}, &error) != WEND_OK)
            probe_failure(&error);
    }
    wend_level_place(level, "start", &(wend_place){0}, &(wend_error){0});
    for (int32_t i = 0; i < 8 && (name = wend_level_terrain_name(level, (wend_terrain)i)); i++)
        wend_level_holds(level, name);
    const wend_place cell = wend_level_cells(level, NULL).max;
    assert_true(same_place(wend_level_to_cell(level, wend_level_from_cell(level, cell)), cell));
}

/// As a rule, a place where the mover can be.
static wend_place pick_place(const wend_map *map, const wend_mover *mover, rng *dice) {
    wend_place place = {0};
    for (int tries = 0; tries < 8 && count_places(map) > 0; tries++) {
        place = roll_place(dice, wend_map_bounds(map));
        if (wend_mover_cell_cost(mover, place) < WEND_IMPASSABLE)
            break;
    }
    return place;
}

/// The library's own choice of method agrees with Dijkstra's, but that a forged index may lie.
static void probe_query(const wend_map *map, const wend_mover *mover, rng *dice) {
    wend_search *search = wend_search_create(map, NULL);
    const wend_place start = pick_place(map, mover, dice);
    const wend_place goal = pick_place(map, mover, dice);
    wend_query query = {.mover = mover, .max_nodes = MOST_NODES, .every_cell = chance(dice, 50)};
    wend_index_info index;
    wend_path fast;
    wend_path plain;
    if (!search)
        return;
    wend_mover_index(mover, &index);
    if (wend_find(search, start, goal, &query, &fast) == WEND_FOUND)
        assert_true(fast.count > 0 && same_place(fast.points[0], start) &&
                    same_place(fast.points[fast.count - 1], goal));
    query.heuristic = WEND_HEURISTIC_NONE;
    wend_find(search, start, goal, &query, &plain);
    if (index.type == WEND_INDEX_NONE && fast.status > 0 && plain.status > 0 &&
        fast.status != WEND_GAVE_UP && plain.status != WEND_GAVE_UP) {
        assert_status(fast.status, plain.status);
        assert_cost(fast.cost, plain.cost);
    }
    wend_search_destroy(search);
}

/// The bytes of wend_level_save(), without the wait for a disk.
static wend_buffer save(const wend_level *level) {
    wend_buffer facts = {0};
    wend_buffer file = {0};
    size_t size;
    assert_status(wend_metadata_write(level, &facts, NULL), WEND_OK);
    const wend_save_options options = {.attachment = {facts.bytes, facts.size}};
    wend_map_save(level->map, &options, NULL, 0, &size);
    void *bytes = wend_buffer_extend(&file, size);
    assert_status(wend_map_save(level->map, &options, bytes, size, &size), WEND_OK);
    wend_buffer_release(&facts);
    return file;
}

static void probe_map(const wend_level *level, rng *dice) {
    const wend_mover *mover;
    for (int32_t i = 0; i < 3 && (mover = wend_map_mover(level->map, i)) != NULL; i++)
        probe_query(level->map, mover, dice);
    wend_error error = {0};
    wend_buffer first = save(level);
    wend_level *loaded =
        wend_level_parse(first.bytes, first.size, &(wend_level_options){.error = &error});
    assert_string_equal(error.message, "");
    wend_buffer second = save(loaded);
    assert_int_equal(first.size, second.size);
    assert_true(memcmp(first.bytes, second.bytes, first.size) == 0);
    wend_level_destroy(loaded);
    wend_buffer_release(&first);
    wend_buffer_release(&second);
}

/// Any of these may be refused, on a map of the wrong kind or for a lack of memory.
static void edit(wend_level *level, rng *dice) {
    static const char *const terrains[] = {"#", ".", "3", "water"};
    wend_map *map = level->map;
    wend_mover *mover = wend_map_default_mover(map);
    for (int i = 0; i < 3; i++)
        wend_level_set(level, pick_place(map, mover, dice), PICK(dice, terrains), NULL);
    const wend_place from = pick_place(map, mover, dice);
    const wend_place to = pick_place(map, mover, dice);
    wend_id id;
    if (wend_link_add(map, from, to, 2, NULL, &id) == WEND_OK && chance(dice, 50))
        assert_status(wend_link_remove(map, id), WEND_OK);
    const wend_object disc = {
        .shape = WEND_CIRCLE, .position = wend_map_to_world(map, to), .radius = 1, .cost = 2};
    wend_object_add(map, &disc, &id);
    wend_graph_remove_node(map, from);
    wend_graph_add_node(map, "new", NULL, &(wend_place){0});
    probe_query(map, mover, dice);
    if (count_places(map) <= MOST_BAKED_PLACES && chance(dice, 25))
        wend_mover_bake(mover, &(wend_bake_options){.max_bytes = 20000});
}

void probe_level(const uint8_t *bytes, size_t size, const wend_level_options *options, bool edits) {
    wend_level *level = wend_level_parse(bytes, size, options);
    if (!level) {
        probe_failure(options->error);
        return;
    }
    rng dice = {.state = size};
    probe_names(level);
    probe_doors(level, &dice);
    if (wend_map_type_of(level->map) == WEND_MAP_NAVMESH ||
        count_places(level->map) <= MOST_PLACES) {
        probe_map(level, &dice);
        if (edits) {
            edit(level, &dice);
            probe_map(level, &dice);
            wend_map_clear(level->map);
        }
    }
    wend_level_destroy(level);
}
