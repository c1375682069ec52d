// Zones and regions on maps of many chunks, against a union-find over single places, and the work
// that an edit of them takes.
#include "map/mover.h"
#include "support/box.h"
#include "support/model.h"

#include <stdlib.h>

/// Every long link has this kind, so a mover that cannot use it has regions that are zones.
enum { LONG_KIND = 1, MOST_LINKS = 600 };

typedef struct scene {
    rng dice;
    wend_map *map;
    wend_box bounds;
    wend_mover *mover, *without_long_links;
    int wall_percent;
    bool has_sides;
    wend_id links[MOST_LINKS];
    int link_count, link_limit;
} scene;

static int find_root(int *parents, int i) {
    while (parents[i] != i)
        i = parents[i] = parents[parents[i]];
    return i;
}

/// Unites each place with its neighbours.
static int *unite_places(const scene *s, const wend_mover *mover) {
    int *parents = malloc((size_t)box_size(s->bounds) * sizeof *parents);
    for (int i = 0; i < box_size(s->bounds); i++)
        parents[i] = i;
    for (int i = 0; i < box_size(s->bounds); i++) {
        wend_place next[128];
        const int count =
            wend_mover_neighbors(mover, box_place(s->bounds, i), next, NULL, COUNT_OF(next));
        assert_in_range(count, 0, COUNT_OF(next));
        for (int j = 0; j < count; j++) {
            const int root = find_root(parents, box_index(s->bounds, next[j]));
            parents[find_root(parents, i)] = root;
        }
    }
    return parents;
}

static wend_coord coord_at(const scene *s, int index) {
    const wend_place place = box_place(s->bounds, index);
    return (wend_coord){place.x, place.y, place.z};
}

static int compare_keys(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/// Checks that `key` tells apart just the places that `walker` cannot connect. Returns their count.
static int check_keys(const scene *s, const wend_mover *walker,
                      uint64_t (*key)(const wend_mover *mover, wend_coord site)) {
    int *parents = unite_places(s, walker);
    uint64_t *keys = malloc((size_t)box_size(s->bounds) * sizeof *keys);
    int count = 0;
    for (int i = 0; i < box_size(s->bounds); i++) {
        if (wend_mover_cell_cost(walker, box_place(s->bounds, i)) == WEND_IMPASSABLE)
            continue;
        const int root = find_root(parents, i);
        assert_int_equal(key(s->mover, coord_at(s, i)), key(s->mover, coord_at(s, root)));
        if (root == i)
            keys[count++] = key(s->mover, coord_at(s, i));
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int i = 1; i < count; i++)
        assert_int_not_equal(keys[i - 1], keys[i]);
    free(keys);
    free(parents);
    return count;
}

/// A region may meet a chunk if, and only if, it has a place there.
static void check_may_meet(scene *s) {
    const wend_chunking *chunking = &s->mover->connectivity.chunking;
    const wend_coord site = coord_at(s, roll(&s->dice, box_size(s->bounds)));
    if (!view_cell_cost(&s->mover->view, site) || wend_mover_region_count(s->mover) <= 1)
        return;
    const uint64_t region = wend_mover_region(s->mover, site);
    for (uint32_t chunk = 0; chunk < chunking->count; chunk++) {
        const wend_coord_box block = chunking_box(chunking, &s->map->lattice, chunk);
        bool meets = false;
        FOR_EACH_COORD (at, block)
            meets |=
                view_cell_cost(&s->mover->view, at) && wend_mover_region(s->mover, at) == region;
        assert_int_equal(wend_mover_region_may_meet(s->mover, region, block), meets);
    }
}

static void check_scene(scene *s) {
    assert_int_equal(check_keys(s, s->mover, wend_mover_region), wend_mover_region_count(s->mover));
    assert_int_equal(check_keys(s, s->without_long_links, wend_mover_zone),
                     wend_mover_region_count(s->without_long_links));
    check_may_meet(s);
}

static wend_place roll_near(scene *s, wend_place place, int reach) {
    const wend_coord_box near =
        coord_box_overlap(coord_box_grown(coord_box_of((wend_coord){place.x, place.y, place.z}),
                                          (wend_coord){reach, reach, reach}),
                          lattice_box(&s->map->lattice));
    return roll_place(&s->dice,
                      (wend_box){map_place(s->map, near.min), map_place(s->map, near.max)});
}

static void edit_link(scene *s) {
    const int index = roll(&s->dice, s->link_limit);
    if (index < s->link_count && chance(&s->dice, 30)) {
        assert_status(wend_link_remove(s->map, s->links[index]), WEND_OK);
        s->links[index] = s->links[--s->link_count];
    } else if (index < s->link_count) {
        assert_status(wend_link_set_enabled(s->map, s->links[index], chance(&s->dice, 50)),
                      WEND_OK);
    } else {
        const bool is_edge = map_is(s->map, WEND_MAP_GRAPH) && chance(&s->dice, 70);
        const wend_place from = roll_place(&s->dice, s->bounds);
        const wend_place to = map_has_cells(s->map) && chance(&s->dice, 70)
                                  ? roll_near(s, from, chance(&s->dice, 50) ? 2 : 17)
                                  : roll_place(&s->dice, s->bounds);
        const int span =
            max_int(abs(to.x - from.x), max_int(abs(to.y - from.y), abs(to.z - from.z)));
        const wend_link_options options = {
            .kind = (map_has_cells(s->map) ? span > 16 : !is_edge) ? LONG_KIND : 0,
            .one_way = chance(&s->dice, 30),
            .width = (uint8_t)roll(&s->dice, 3)};
        assert_status((is_edge ? wend_graph_add_edge : wend_link_add)(s->map, from, to, 1, &options,
                                                                      &s->links[s->link_count++]),
                      WEND_OK);
    }
}

/// Often at the end of a link.
static wend_place roll_edited_place(scene *s) {
    const wend_pool *anchors = &s->map->link_table.endpoints;
    const uint32_t slot = (uint32_t)roll(&s->dice, 4 * (int)anchors->used + 1);
    return pool_holds(anchors, slot)
               ? map_place(s->map, link_table_endpoint(&s->map->link_table, slot)->coord)
               : roll_place(&s->dice, s->bounds);
}

static void edit_scene(scene *s) {
    const wend_place place = roll_edited_place(s);
    const bool wall = chance(&s->dice, s->wall_percent);
    const wend_terrain terrain = wall ? WEND_WALL : chance(&s->dice, 5) ? WEND_WATER : WEND_FLOOR;
    if (s->link_limit > 0 && chance(&s->dice, 25))
        edit_link(s);
    else if (map_is(s->map, WEND_MAP_GRAPH))
        wend_graph_set_node_enabled(s->map, place, !wall);
    else if (s->has_sides && chance(&s->dice, 40))
        wend_grid_set_side(s->map, place, (wend_direction)roll(&s->dice, 8), roll(&s->dice, 4));
    else if (chance(&s->dice, 98))
        wend_map_set_terrain(s->map, place, terrain);
    else
        wend_map_fill_terrain(s->map, (wend_box){place, roll_near(s, place, 12)}, terrain);
}

static void roll_grid_scene(scene *s) {
    static const int sides[] = {4, 34, 64, 66, 98};
    static const int side_counts[] = {0, 0, 1, 8};
    rng *dice = &s->dice;
    wend_grid_options options = {0};
    options.tiling = (wend_tiling)(chance(dice, 25) ? 1 + roll(dice, 4) : WEND_SQUARES);
    options.wrap_x = chance(dice, 40);
    options.wrap_y = chance(dice, 40);
    const bool squares = options.tiling == WEND_SQUARES;
    options.rules.corners = roll(dice, 3);
    options.rules.size = squares && chance(dice, 25) ? 2 + roll(dice, 2) : 1;
    const int width = PICK(dice, sides) - (squares && chance(dice, 50));
    const int height = PICK(dice, sides) - (squares && chance(dice, 50));
    s->map = wend_grid_create(width, height, &options);
    s->wall_percent /= options.rules.size * options.rules.size;
    wend_map_begin_edit(s->map);
    for (int i = PICK(dice, side_counts) * width * height / options.rules.size / options.rules.size;
         i > 0; i--) {
        const wend_place place = roll_place(dice, wend_map_bounds(s->map));
        const wend_side side = chance(dice, 70) ? WEND_SIDE_WALL : roll(dice, 3);
        wend_grid_set_side(s->map, place, (wend_direction)roll(dice, 8), side);
    }
    wend_map_end_edit(s->map);
    s->has_sides = chance(dice, 40);
}

static void roll_volume_scene(scene *s) {
    wend_volume_options options = {0};
    options.rules.walks = chance(&s->dice, 50);
    options.rules.corners = roll(&s->dice, 3);
    options.rules.size = chance(&s->dice, 25) ? 2 : 1;
    options.rules.moves = options.rules.walks || chance(&s->dice, 50) ? 0 : 18;
    s->map = wend_volume_create(35, 18, 17, &options);
}

static void give_pattern(scene *s) {
    wend_move moves[3] = {0};
    for (int i = 0; i < COUNT_OF(moves); i++) {
        const int reach = chance(&s->dice, 80) ? 2 : 40;
        moves[i].offset.x = 1 + roll(&s->dice, reach);
        moves[i].offset.y = roll(&s->dice, 2 * reach + 1) - reach;
    }
    assert_status(wend_mover_set_pattern(s->mover, moves, COUNT_OF(moves)), WEND_OK);
    assert_status(wend_mover_set_pattern(s->without_long_links, moves, COUNT_OF(moves)), WEND_OK);
}

static void roll_scene(scene *s, int seed) {
    static const int wall_percents[] = {5, 30, 42, 60, 75};
    static const int link_limits[] = {0, 3, 40, MOST_LINKS};
    *s = (scene){.dice.state = (uint64_t)seed};
    s->wall_percent = PICK(&s->dice, wall_percents);
    s->link_limit = PICK(&s->dice, link_limits);
    if (seed % 8 == 0) {
        s->map = wend_graph_create(NULL);
        s->link_limit = MOST_LINKS;
        for (int i = 100 + roll(&s->dice, 300); i > 0; i--)
            wend_graph_add_node(s->map, NULL, NULL, NULL);
    } else if (seed % 8 == 1) {
        roll_volume_scene(s);
    } else {
        roll_grid_scene(s);
    }
    s->bounds = wend_map_bounds(s->map);
    s->mover = wend_map_default_mover(s->map);
    s->without_long_links = wend_mover_create(s->map, &s->mover->rules);
    wend_mover_set_kind_cost(s->without_long_links, LONG_KIND, WEND_IMPASSABLE);
    wend_map_begin_edit(s->map);
    if (seed % 8 == 2 && s->map->lattice.tiling == WEND_SQUARES)
        give_pattern(s);
    for (int i = chance(&s->dice, 80) ? box_size(s->bounds) : 0; i > 0; i--)
        if (map_has_cells(s->map) && chance(&s->dice, s->wall_percent))
            wend_map_set_terrain(s->map, box_place(s->bounds, i - 1), WEND_WALL);
    for (int i = 0; i < s->link_limit; i++)
        edit_link(s);
    wend_map_end_edit(s->map);
}

TEST(zones_and_regions_follow_any_edits_of_maps_with_many_chunks) {
    for (int seed = 0; try_seed(seed, 160); seed++) {
        scene s;
        roll_scene(&s, seed);
        for (int round = 0; round < 6; round++) {
            check_scene(&s);
            for (int edits = s.mover->pattern.count || seed % 8 == 1 ? 20 : 200; edits > 0;
                 edits--) {
                const int run = chance(&s.dice, 10) ? 2 + roll(&s.dice, 8) : 1;
                wend_map_begin_edit(s.map);
                for (int i = 0; i < run; i++)
                    edit_scene(&s);
                wend_map_end_edit(s.map);
            }
        }
        check_scene(&s);
        wend_map_destroy(s.map);
    }
}

TEST(a_mover_without_regions_has_one_zone) {
    wend_map *map = wend_volume_create(9, 1, 1, NULL);
    wend_mover *mover = wend_map_default_mover(map);
    wend_map_set_terrain(map, wend_xyz(4, 0, 0), WEND_WALL);
    const wend_coord ends[2] = {{0, 0, 0}, {8, 0, 0}};
    assert_int_not_equal(wend_mover_zone(mover, ends[0]), wend_mover_zone(mover, ends[1]));
    wend_mover_set_pattern(mover, &(wend_move){.offset.x = 1}, 1);
    assert_int_equal(wend_mover_zone(mover, ends[0]), wend_mover_zone(mover, ends[1]));
    wend_map_destroy(map);
}

/// Makes an edit, and checks how many chunks it cuts, pieces it visits and long links it joins.
#define assert_work(mover, edit, most_cuts, most_visits, most_joins)                               \
    do {                                                                                           \
        const wend_connectivity before_ = (mover)->connectivity;                                   \
        assert_status(edit, WEND_OK);                                                              \
        assert_in_range((mover)->connectivity.cuts - before_.cuts, 0, most_cuts);                  \
        assert_in_range((mover)->connectivity.zones.visits - before_.zones.visits, 0,              \
                        most_visits);                                                              \
        assert_in_range((mover)->connectivity.regions.joins - before_.regions.joins, 0,            \
                        most_joins);                                                               \
    } while (0)

TEST(the_first_and_last_link_or_thin_wall_are_local) {
    wend_map *map = wend_grid_create(512, 512, NULL);
    const wend_mover *mover = wend_map_default_mover(map);
    const wend_place door = wend_xy(100, 100);
    wend_id id;
    assert_work(mover, wend_link_add(map, door, wend_xy(110, 100), 1, NULL, &id), 0, 0, 0);
    assert_false(mover->grid.moves.plain);
    assert_work(mover, wend_link_remove(map, id), 1, 20, 0);
    assert_true(mover->grid.moves.plain);
    assert_work(mover, wend_grid_set_side(map, door, WEND_EAST, WEND_SIDE_WALL), 1, 20, 0);
    assert_false(mover->grid.moves.plain);
    assert_work(mover, wend_grid_set_side(map, door, WEND_EAST, WEND_SIDE_OPEN), 1, 20, 0);
    assert_true(mover->grid.moves.plain);
    wend_map_destroy(map);
}

TEST(a_gate_costs_work_for_its_smaller_side_alone) {
    for (int kind = 0; kind < 4; kind++) {
        const wend_grid_options grid = {.tiling = kind == 1 ? WEND_HEX_ODD_R : WEND_SQUARES,
                                        .wrap_y = true};
        const wend_volume_options volume = {.rules.walks = kind == 3};
        wend_map *map = kind < 2 ? wend_grid_create(1024, 512, &grid)
                                 : wend_volume_create(256, 128, 2, &volume);
        const wend_mover *mover = wend_map_default_mover(map);
        const wend_place last = wend_map_bounds(map).max;
        const wend_box gate = {{20, 4, 0}, {20, 4, last.z}};
        wend_map_fill_terrain(map, (wend_box){{20, 0, 0}, {20, last.y, last.z}}, WEND_WALL);
        wend_link_add(map, wend_xy(22, 2), wend_xy(22, 6), 1, NULL, NULL);
        assert_work(mover, wend_map_fill_terrain(map, gate, WEND_FLOOR), 1, 150, 0);
        assert_int_equal(wend_mover_region_count(mover), 1);
        assert_work(mover, wend_map_fill_terrain(map, gate, WEND_WALL), 1, 150, 0);
        assert_int_equal(wend_mover_region_count(mover), 2);
        wend_map_destroy(map);
    }
}

TEST(long_links_are_joined_again_only_when_zones_change) {
    enum { COUNT = 200 };
    wend_map *map = wend_grid_create(256, 256, NULL);
    const wend_mover *mover = wend_map_default_mover(map);
    wend_id inner;
    wend_id across;
    wend_map_fill_terrain(map, wend_rect(128, 0, 128, 255), WEND_WALL);
    for (int y = 0; y < COUNT; y++)
        assert_work(mover, wend_link_add(map, wend_xy(5, y), wend_xy(99, y), 1, NULL, &inner), 0, 0,
                    1);
    assert_work(mover, wend_link_add(map, wend_xy(0, 0), wend_xy(200, 0), 1, NULL, &across), 0, 0,
                1);
    assert_int_equal(wend_mover_region_count(mover), 1);
    assert_work(mover, wend_link_set_enabled(map, inner, false), 0, 0, 0);
    assert_work(mover, wend_map_fill_terrain(map, wend_rect(9, 9, 9, 20), WEND_WALL), 1, 20, 0);
    assert_work(mover, wend_grid_set_side(map, wend_xy(7, 7), WEND_EAST, WEND_SIDE_WALL), 1, 20, 0);
    assert_work(mover, wend_link_set_enabled(map, across, false), 0, 0, COUNT + 1);
    assert_int_equal(wend_mover_region_count(mover), 2);
    wend_map_destroy(map);
}

TEST(edits_of_terrain_on_a_plain_grid_never_allocate) {
    failing_allocator book = {0};
    rng dice = {0};
    wend_map *map = wend_grid_create(
        100, 70, &(wend_grid_options){.allocator = failing_allocator_allocator(&book)});
    const int calls = book.calls;
    for (int i = 0; i < 40000; i++)
        wend_map_set_terrain(map, roll_place(&dice, wend_map_bounds(map)),
                             chance(&dice, 42) ? WEND_WALL : WEND_FLOOR);
    for (int i = 0; i < 100 * 70; i++)
        wend_map_set_terrain(map, wend_xy(i % 100, i / 100),
                             (i + i / 100) % 2 ? WEND_WALL : WEND_FLOOR);
    assert_int_equal(wend_mover_region_count(wend_map_default_mover(map)), 100 * 70 / 2);
    wend_map_fill_terrain(map, wend_map_bounds(map), WEND_FLOOR);
    assert_int_equal(book.calls, calls);
    wend_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zones_and_regions_follow_any_edits_of_maps_with_many_chunks),
        cmocka_unit_test(a_mover_without_regions_has_one_zone),
        cmocka_unit_test(the_first_and_last_link_or_thin_wall_are_local),
        cmocka_unit_test(a_gate_costs_work_for_its_smaller_side_alone),
        cmocka_unit_test(long_links_are_joined_again_only_when_zones_change),
        cmocka_unit_test(edits_of_terrain_on_a_plain_grid_never_allocate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
