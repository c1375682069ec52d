// Waypoint graphs, with answers that were worked out on paper.
#include "support/ascii_map.h"

#include <stdio.h>

static const wend_link_options one_way = {.one_way = true};

static wend_place node(const ascii_map *s, const char *name) {
    wend_place place = {0};
    assert_status(wend_graph_find_node(s->map, name, &place), WEND_OK);
    return place;
}

static wend_id join(ascii_map *s, const char *from, const char *to, double cost,
                    const wend_link_options *options) {
    wend_id id = 0;
    assert_status(wend_graph_add_edge(s->map, node(s, from), node(s, to), cost, options, &id),
                  WEND_OK);
    return id;
}

static const char *find(ascii_map *s, const char *from, const char *to) {
    return ascii_map_find(s, node(s, from), node(s, to));
}

/// Nodes named A, B, C and D. `positions` may be NULL.
static ascii_map four_nodes(const wend_vec *positions) {
    ascii_map s = ascii_map_of(wend_graph_create(NULL));
    for (int i = 0; i < 4; i++)
        assert_status(wend_graph_add_node(s.map, (char[]){(char)('A' + i), 0},
                                          positions ? &positions[i] : NULL, NULL),
                      WEND_OK);
    return s;
}

///  A > B > C
///  '-- D --'
static ascii_map diamond(void) {
    ascii_map s = four_nodes(NULL);
    join(&s, "A", "B", 1, &one_way);
    join(&s, "B", "C", 1, &one_way);
    join(&s, "A", "D", 3, NULL);
    join(&s, "D", "C", 3, NULL);
    return s;
}

TEST(one_way_edges_lead_one_way) {
    ascii_map s = diamond();
    assert_string_equal(find(&s, "A", "C"), "found 2");
    assert_string_equal(ascii_map_points(&s), "0,0 1,0 2,0");
    assert_string_equal(find(&s, "C", "A"), "found 6");
    assert_int_equal(wend_map_links(s.map, NULL, NULL, 0), 4);
    ascii_map_destroy(&s);
}

TEST(the_next_node_in_a_slot_inherits_neither_edges_nor_id_nor_data) {
    ascii_map s = diamond();
    const wend_place b = node(&s, "B");
    wend_map_set_data(s.map, b, 7);
    assert_int_equal(wend_map_data(s.map, b), 7);
    assert_status(wend_graph_remove_node(s.map, b), WEND_OK);
    assert_string_equal(find(&s, "A", "C"), "found 6");
    wend_place heir;
    assert_status(wend_graph_find_node(s.map, "B", &heir), WEND_ERROR_NOT_FOUND);
    assert_status(wend_graph_add_node(s.map, "B", NULL, &heir), WEND_OK);
    assert_place(heir, b.x, .y = 1);
    assert_int_equal(wend_mover_neighbors(s.mover, heir, NULL, NULL, 0), 0);
    assert_int_equal(wend_map_data(s.map, heir), 0);
    assert_string_equal(find(&s, "A", "B"), "unreachable");
    assert_string_equal(ascii_map_find(&s, node(&s, "A"), b), "error_off_map");
    assert_mentions(wend_search_error(s.search),
                    "the goal 1,0 is not a node of the graph, or has been removed");
    assert_refused(s.map, wend_graph_remove_node(s.map, b), WEND_ERROR_OFF_MAP, "removed");
    assert_refused(s.map, wend_graph_add_edge(s.map, heir, b, 1, NULL, NULL), WEND_ERROR_OFF_MAP,
                   "removed");
    assert_null(wend_graph_node_name(s.map, b));
    ascii_map_destroy(&s);
}

TEST(a_disabled_node_keeps_its_edges_for_later) {
    ascii_map s = diamond();
    wend_graph_set_node_enabled(s.map, node(&s, "B"), false);
    assert_string_equal(find(&s, "A", "C"), "found 6");
    assert_string_equal(find(&s, "A", "B"), "blocked_goal");
    wend_graph_set_node_enabled(s.map, node(&s, "B"), true);
    assert_string_equal(find(&s, "A", "C"), "found 2");
    ascii_map_destroy(&s);
}

TEST(a_mover_prices_or_forbids_a_kind_of_edge) {
    ascii_map s = diamond();
    const wend_id door = join(&s, "C", "A", 2, &(wend_link_options){.kind = 255});
    assert_string_equal(find(&s, "C", "A"), "found 2");
    assert_true(s.path.steps[0].id == door && s.path.steps[0].kind == 255 &&
                !s.path.steps[0].is_link);
    wend_mover_set_kind_cost(s.mover, 255, 2.5);
    assert_string_equal(find(&s, "C", "A"), "found 5");
    wend_mover_set_kind_cost(s.mover, 255, WEND_IMPASSABLE);
    assert_string_equal(find(&s, "C", "A"), "found 6");
    ascii_map_destroy(&s);
}

TEST(an_edge_that_is_cheaper_than_its_length_is_not_overlooked) {
    ascii_map s = four_nodes((wend_vec[]){{0, 0, 0}, {3, 4, 0}, {-900, 0, 0}, {0, 0, 9}});
    join(&s, "A", "B", WEND_BY_LENGTH, NULL);
    assert_string_equal(find(&s, "A", "B"), "found 5");
    join(&s, "A", "C", 2, NULL);
    const wend_id far = join(&s, "C", "B", WEND_BY_LENGTH, NULL);
    wend_link_set_cost(s.map, far, 1);
    assert_string_equal(find(&s, "A", "B"), "found 3");
    ascii_map_destroy(&s);
}

TEST(a_total_past_the_limit_is_an_error) {
    ascii_map s = four_nodes(NULL);
    join(&s, "A", "B", 1e9, NULL);
    join(&s, "B", "C", 1e9, NULL);
    join(&s, "C", "D", 1e9, NULL);
    wend_mover_set_kind_cost(s.mover, 0, 2);
    assert_string_equal(find(&s, "A", "C"), "found 4000000000");
    assert_string_equal(find(&s, "A", "D"), "error_limit");
    assert_mentions(wend_search_error(s.search), "from 'A' to 'D' costs more than 4e+09");
    ascii_map_destroy(&s);
}

TEST(a_search_keeps_up_with_a_graph_that_grows_round_a_hub) {
    ascii_map s = four_nodes(NULL);
    for (int i = 4; i < 3000; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        wend_graph_add_node(s.map, name, NULL, NULL);
        join(&s, "A", name, i, NULL);
        if (i % 250 != 0)
            continue;
        wend_mover_set_kind_cost(s.mover, 1, 1 + i % 500);
        find(&s, "4", name);
        assert_cost(s.path.cost, 4 + i);
    }
    assert_int_equal(wend_mover_neighbors(s.mover, node(&s, "A"), NULL, NULL, 0), 2996);
    wend_graph_remove_node(s.map, node(&s, "A"));
    assert_int_equal(wend_mover_region_count(s.mover), 2999);
    ascii_map_destroy(&s);
}

TEST(edges_and_links_are_listed_all_together_or_by_an_end) {
    wend_map *map = wend_graph_create(NULL);
    wend_id ids[4];
    for (int i = 0; i < 3; i++)
        wend_graph_add_node(map, NULL, NULL, NULL);
    wend_graph_add_edge(map, wend_xy(0, 0), wend_xy(1, 0), 2, NULL, &ids[0]);
    wend_graph_add_edge(map, wend_xy(0, 0), wend_xy(2, 0), 3, NULL, &ids[1]);
    wend_link_add(map, wend_xy(1, 0), wend_xy(2, 0), 4,
                  &(wend_link_options){.one_way = true, .kind = 7}, &ids[2]);
    wend_graph_add_edge(map, wend_xy(0, 0), wend_xy(0, 0), 5, NULL, &ids[3]);
    wend_link_remove(map, ids[1]);
    wend_link_info links[3] = {0};
    assert_int_equal(wend_map_links(map, NULL, links, 2), 3);
    assert_true(links[0].id == ids[0] && links[0].is_edge && links[1].id == ids[2] && !links[2].id);
    assert_int_equal(wend_map_links(map, &(wend_place){2, 0, 0}, links, 3), 1);
    assert_true(links->id == ids[2] && links->one_way && links->enabled && !links->is_edge);
    assert_true(links->kind == 7 && links->width == 0 && links->cost == 4 && links->from.x == 1);
    assert_int_equal(wend_map_links(map, &(wend_place){0, 0, 0}, NULL, 0), 2);
    assert_int_equal(wend_map_links(map, &(wend_place){9, 0, 0}, NULL, 0), 0);
    wend_map_destroy(map);
}

TEST(an_empty_graph_has_no_places) {
    ascii_map s = ascii_map_of(wend_graph_create(NULL));
    wend_place place;
    assert_finds(&s, 0, 0, 0, 0, "error_off_map");
    assert_status(wend_mover_snap(s.mover, (wend_vec){0}, HUGE_VAL, &place), WEND_UNREACHABLE);
    assert_int_equal(wend_mover_region_count(s.mover), 0);
    wend_map_clear(s.map);
    ascii_map_destroy(&s);
}

TEST(a_bad_change_to_a_graph_is_refused_with_its_cause) {
    ascii_map s = diamond();
    const wend_place a = node(&s, "A");
    assert_refused(s.map, wend_graph_add_node(s.map, "A", NULL, NULL), WEND_ERROR_ARGUMENT,
                   "named 'A' already");
    assert_refused(s.map, wend_graph_add_node(s.map, NULL, &(wend_vec){0, NAN, 0}, NULL),
                   WEND_ERROR_ARGUMENT, "cannot lie at");
    assert_refused(s.map, wend_graph_add_edge(s.map, a, node(&s, "B"), -1, NULL, NULL),
                   WEND_ERROR_ARGUMENT, "from 'A' to 'B' cannot cost -1");
    assert_refused(s.map, wend_map_set_terrain(s.map, a, WEND_WALL), WEND_ERROR_UNSUPPORTED,
                   "a graph cannot have terrain");
    assert_refused(s.map, wend_mover_set_rules(s.mover, &(wend_rules){.moves = 4}),
                   WEND_ERROR_ARGUMENT, "steps of its own");
    s.query.heuristic = WEND_HEURISTIC_OCTILE;
    assert_string_equal(find(&s, "A", "C"), "error_unsupported");
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_way_edges_lead_one_way),
        cmocka_unit_test(the_next_node_in_a_slot_inherits_neither_edges_nor_id_nor_data),
        cmocka_unit_test(a_disabled_node_keeps_its_edges_for_later),
        cmocka_unit_test(a_mover_prices_or_forbids_a_kind_of_edge),
        cmocka_unit_test(an_edge_that_is_cheaper_than_its_length_is_not_overlooked),
        cmocka_unit_test(a_total_past_the_limit_is_an_error),
        cmocka_unit_test(a_search_keeps_up_with_a_graph_that_grows_round_a_hub),
        cmocka_unit_test(edges_and_links_are_listed_all_together_or_by_an_end),
        cmocka_unit_test(an_empty_graph_has_no_places),
        cmocka_unit_test(a_bad_change_to_a_graph_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
