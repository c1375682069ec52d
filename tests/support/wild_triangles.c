#include "support/wild_triangles.h"

#include "support/storeys.h"

#include <stdlib.h>

enum { MOST_IDS = 8, MOST_WILD_TRIANGLES = 12, TILE_ROOM = 1 << 16, SAVED_HEAD = 20 };

typedef struct wild_site {
    rng *dice;
    failing_allocator *book;
    wend_navmesh_options options;
    wend_map *map;
    wend_mover *second;
    wend_id ids[MOST_IDS];
    wend_vec last;
} wild_site;

static double wild_number(rng *dice, double most) {
    const double number = roll_real(dice, -most, most);
    return chance(dice, 50) ? floor(number * 2) / 2 : number;
}

/// Corners often share coordinates, so that triangles are level, upright, thin or touching.
static wend_vec wild_position(wild_site *s) {
    s->last.x = chance(s->dice, 25) ? s->last.x : wild_number(s->dice, 7);
    s->last.y =
        chance(s->dice, 65) ? s->last.y : wild_number(s->dice, chance(s->dice, 3) ? 1e5 : 3);
    s->last.z = chance(s->dice, 25) ? s->last.z : wild_number(s->dice, 7);
    return s->last;
}

static wend_rules wild_rules(rng *dice) {
    wend_rules rules = {.radius = roll_real(dice, 0.3, 1)};
    rules.body_height = roll_real(dice, 0.3, 2.5);
    rules.max_climb = chance(dice, 20) ? WEND_NEVER : rules.body_height * roll_real(dice, 0, 0.5);
    rules.slope = roll(dice, 86);
    rules.overhangs = chance(dice, 30);
    rules.max_descent = chance(dice, 30) ? 4 : 0;
    rules.jump_length = chance(dice, 30) ? 1 : 0;
    rules.jump_height = chance(dice, 30) ? 1 : 0;
    return rules;
}

static void check_edit(const wild_site *s, wend_status status) {
    if (status == WEND_ERROR_MEMORY)
        assert_true(failing_allocator_refusals(s->book) > 0);
    assert_true(status == WEND_OK || (status < 0 && *wend_map_error(s->map)));
}

static void add_wild_mesh(wild_site *s, wend_id *id) {
    wend_vec corners[3 * MOST_WILD_TRIANGLES];
    wend_terrain terrains[MOST_WILD_TRIANGLES];
    const int count = 1 + roll(s->dice, MOST_WILD_TRIANGLES);
    for (int i = 0; i < 3 * count; i++) {
        corners[i] = wild_position(s);
        terrains[i / 3] = (wend_terrain)(chance(s->dice, 60) ? 0 : roll(s->dice, 4));
    }
    const wend_mesh mesh = {.vertices = corners,
                            .vertex_count = 3 * count,
                            .triangle_count = count,
                            .doubles = true,
                            .one_sided = chance(s->dice, 20),
                            .terrains = terrains};
    check_edit(s, wend_navmesh_add_mesh(s->map, &mesh, id));
}

static void add_wild_object(wild_site *s, wend_id *id) {
    wend_object object = {.shape = roll(s->dice, 2), .position = wild_position(s)};
    object.solid = chance(s->dice, 60);
    object.size.x = object.radius = fabs(wild_number(s->dice, 3));
    object.size.y = fabs(wild_number(s->dice, 8));
    object.size.z = fabs(wild_number(s->dice, 2));
    object.angle = 15 * roll(s->dice, 24);
    check_edit(s, object.solid ? wend_object_add(s->map, &object, id)
                               : wend_navmesh_add_area(s->map, &object, 2, 0, id));
}

static void check_polygon(void *context, const wend_navmesh_polygon *polygon) {
    (void)context;
    assert_true(polygon->count >= 3);
    for (int i = 0; i < polygon->count; i++)
        assert_true(isfinite(polygon->points[i].y));
}

/// With `is_sound` the map has not been damaged, so its paths must be valid.
static void walk_about(wild_site *s, const wend_map *map, bool is_sound) {
    const wend_mover *mover = wend_map_default_mover(map);
    wend_search *search = wend_search_create(map, NULL);
    wend_navmesh_each_polygon(mover, check_polygon, NULL);
    for (int i = 0; i < 3 && search; i++) {
        wend_place ends[2];
        wend_path path;
        if (wend_mover_snap(mover, wild_position(s), 20, &ends[0]) != WEND_OK ||
            wend_mover_snap(mover, wild_position(s), 20, &ends[1]) != WEND_OK)
            continue;
        const wend_status status = wend_find(search, ends[0], ends[1], NULL, &path);
        if (!is_sound || failing_allocator_refusals(s->book) > 0)
            continue;
        assert_true(status == WEND_FOUND || status == WEND_UNREACHABLE);
        if (wend_map_links(map, NULL, NULL, 0) == 0)
            assert_int_equal(status == WEND_FOUND, wend_mover_may_reach(mover, ends[0], ends[1]));
        for (int j = 0; j < path.count; j++)
            assert_true(wend_mover_cell_cost(mover, path.points[j]) < WEND_IMPASSABLE);
    }
    wend_search_destroy(search);
}

/// Streams the tiles into another map, and may damage them on the way.
static void stream_wildly(wild_site *s) {
    wend_navmesh_options options = s->options;
    wend_mover_rules(wend_map_default_mover(s->map), &options.rules);
    wend_map *other = wend_navmesh_create(&options);
    uint8_t *bytes = malloc(TILE_ROOM);
    wend_tile_key keys[16];
    const int count = wend_navmesh_tiles(s->map, keys, COUNT_OF(keys));
    const bool damages = chance(s->dice, 70);
    for (int i = 0; other && bytes && i < count && i < COUNT_OF(keys); i++) {
        size_t size = 0;
        if (wend_navmesh_save_tile(s->map, keys[i], bytes, TILE_ROOM, &size) != WEND_OK)
            continue;
        for (int flips = damages ? roll(s->dice, 3) : 0; flips > 0; flips--) {
            const int at = SAVED_HEAD + roll(s->dice, (int)size - SAVED_HEAD - 8);
            bytes[at] ^= (uint8_t)(1 << roll(s->dice, 8));
        }
        mend_checksum(bytes, size);
        const wend_status status = wend_navmesh_add_tile(other, bytes, size, NULL);
        assert_true(status == WEND_OK || damages || status == WEND_ERROR_MEMORY);
        assert_true(status == WEND_OK || *wend_map_error(other));
    }
    if (other)
        walk_about(s, other, !damages);
    free(bytes);
    wend_map_destroy(other);
}

static void change_movers(wild_site *s) {
    const wend_rules rules = wild_rules(s->dice);
    wend_mover *first = wend_map_default_mover(s->map);
    if (chance(s->dice, 30)) {
        check_edit(s, wend_mover_set_rules(first, &rules));
    } else if (chance(s->dice, 50)) {
        check_edit(
            s, wend_mover_set_terrain_cost(first, 2, chance(s->dice, 50) ? 3 : WEND_IMPASSABLE));
    } else {
        wend_mover_destroy(s->second);
        s->second = wend_mover_create(s->map, chance(s->dice, 50) ? &rules : &s->options.rules);
    }
}

static void edit_wildly(wild_site *s) {
    wend_id *id = &s->ids[roll(s->dice, MOST_IDS)];
    const int kind = roll(s->dice, 20);
    if (kind < 8) {
        add_wild_mesh(s, id);
    } else if (kind < 11) {
        add_wild_object(s, id);
    } else if (kind < 13) {
        const wend_vec position = wild_position(s);
        check_edit(s, wend_object_move(s->map, *id, position, 45 * roll(s->dice, 8)));
    } else if (kind < 15) {
        check_edit(s, wend_object_remove(s->map, *id));
    } else if (kind < 16) {
        const wend_place from = wend_navmesh_place(s->map, wild_position(s));
        check_edit(s, wend_link_add(s->map, from, wend_navmesh_place(s->map, wild_position(s)), 1,
                                    NULL, NULL));
    } else if (kind < 19) {
        change_movers(s);
    } else {
        wend_mover_bake(wend_map_default_mover(s->map), NULL);
    }
}

/// What it has made edit by edit is what it makes afresh.
static void check_upkeep(wild_site *s) {
    wend_map_begin_edit(s->map);
    assert_status(wend_map_end_edit(s->map), WEND_OK);
    wend_mover *first = wend_map_default_mover(s->map);
    const uint64_t kept = hash_polygons(first);
    const int32_t regions = wend_mover_region_count(first);
    wend_rules rules;
    wend_mover_rules(first, &rules);
    wend_mover_destroy(s->second);
    const int64_t links = wend_map_links(s->map, NULL, NULL, 0);
    assert_status(wend_mover_set_rules(first, &(wend_rules){.radius = 1.1}), WEND_OK);
    assert_status(wend_mover_set_rules(first, &rules), WEND_OK);
    assert_int_equal(hash_polygons(first), kept);
    assert_int_equal(wend_mover_region_count(first), regions);
    assert_int_equal(wend_map_links(s->map, NULL, NULL, 0), links);
}

void try_wild_triangles(rng *dice, int edits, failing_allocator *book) {
    wild_site s = {.dice = dice, .book = book};
    s.options = (wend_navmesh_options){.floors = true,
                                       .axes = WEND_Y_UP,
                                       .tile_size = 8,
                                       .rules = wild_rules(dice),
                                       .allocator = failing_allocator_allocator(book)};
    s.options.flip_rows = chance(dice, 20);
    s.map = wend_navmesh_create(&s.options);
    if (!s.map)
        return;
    for (int i = 0; i < edits; i++) {
        const int together = chance(dice, 25) ? 3 : 0;
        if (together)
            wend_map_begin_edit(s.map);
        for (int j = 0; j <= together; j++)
            edit_wildly(&s);
        if (together)
            check_edit(&s, wend_map_end_edit(s.map));
        walk_about(&s, s.map, true);
    }
    stream_wildly(&s);
    SPARING (book)
        check_upkeep(&s);
    wend_map_destroy(s.map);
}
