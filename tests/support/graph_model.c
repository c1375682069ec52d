// Waypoint graphs. Their edges are among the model's links.
#include "support/model_parts.h"

#include <stdio.h>

static double cost_at(const mover_model *mover, wend_place node) {
    const model *world = mover->world;
    bool held = node.y >= 0 && world->generations[node.x] == node.y;
    return held && world->terrains[node.x] != WEND_WALL &&
                   !(overlay_marks(mover, node.x) & WEND_MARK_BLOCKED)
               ? 1
               : WEND_IMPASSABLE;
}

static wend_place give_node(model *world, const char *name, wend_vec position) {
    wend_place node = {0};
    MUST(world, wend_graph_add_node(world->map, name, isnan(position.x) ? NULL : &position, &node));
    assert_in_range(node.x, 0, box_size(world->bounds) - 1);
    return node;
}

/// Whole coordinates make for ties, and for nodes that lie on one another.
static void add_node(model *world) {
    rng *dice = &world->dice;
    if (wend_graph_nodes(world->map, NULL, 0) == box_size(world->bounds))
        return;
    const wend_place whole = roll_place(dice, (wend_box){{-6, -6, -1}, {6, 6, 1}});
    wend_vec position = {whole.x, whole.y, whole.z};
    position.x += chance(dice, 50) ? roll_real(dice, 0, 1) : 0;
    position = chance(dice, world->unplaced_percent) ? (wend_vec){NAN, NAN, NAN} : position;
    char name[32];
    snprintf(name, sizeof name, "%llx", (unsigned long long)dice->state);
    const wend_place node = give_node(world, whole.x % 2 ? name : NULL, position);
    assert_int_equal(world->generations[node.x], -1);
    world->generations[node.x] = node.y;
    world->positions[node.x] = position;
    world->terrains[node.x] = WEND_FLOOR;
}

static void remove_node(model *world, int slot) {
    const wend_place node = model_place(world, slot);
    const char *name = wend_graph_node_name(world->map, node);
    wend_place named = node;
    if (name)
        assert_status(wend_graph_find_node(world->map, name, &named), WEND_OK);
    assert_true(same_place(named, node));
    assert_status(wend_graph_remove_node(world->map, node),
                  node.y < 0 ? WEND_ERROR_OFF_MAP : WEND_OK);
    assert_false(wend_map_contains(world->map, node));
    world->generations[slot] = -1;
    wend_place nodes[MODEL_NODES];
    int listed = wend_graph_nodes(world->map, nodes, MODEL_NODES);
    for (int i = box_size(world->bounds); i-- > 0;)
        if (world->generations[i] >= 0)
            assert_true(listed > 0 && same_place(nodes[--listed], model_place(world, i)));
    assert_int_equal(listed, 0);
    for (int i = world->link_count; i-- > 0;)
        if (world->links[i].from == slot || world->links[i].to == slot)
            world->links[i] = world->links[--world->link_count];
    assert_int_equal(wend_map_links(world->map, NULL, NULL, 0), world->link_count);
}

/// Most edges lead to a node nearby, so that paths have many steps.
static void add_edge(model *world) {
    const int size = box_size(world->bounds);
    const int from = roll(&world->dice, size);
    int to = roll(&world->dice, size);
    for (int i = 0; i < 8; i++) {
        int other = roll(&world->dice, size);
        double gap = model_distance(world, model_place(world, from), model_place(world, other));
        if (world->generations[to] < 0 ||
            (other != from && world->generations[other] >= 0 &&
             gap < model_distance(world, model_place(world, from), model_place(world, to))))
            to = other;
    }
    model_roll_link(world, from, to, true);
}

static void flip(model *world) {
    const wend_place node = model_place(world, roll(&world->dice, box_size(world->bounds)));
    const bool enabled = chance(&world->dice, 70);
    assert_status(wend_graph_set_node_enabled(world->map, node, enabled),
                  node.y < 0 ? WEND_ERROR_OFF_MAP : WEND_OK);
    world->terrains[node.x] = enabled ? WEND_FLOOR : WEND_WALL;
}

static void edit(model *world) {
    const int choice = roll(&world->dice, 100);
    if (choice < 6)
        remove_node(world, roll(&world->dice, box_size(world->bounds)));
    else if (choice < 20)
        add_node(world);
    else if (choice < 30)
        flip(world);
    else if (choice < 45)
        model_edit_link(world);
    else
        add_edge(world);
}

static void roll_graph(model *world) {
    static const int sizes[] = {2, 8, 30, 60, MODEL_NODES};
    static const int unplaced_percents[] = {0, 0, 0, 2, 100};
    world->bounds = wend_rect(0, 0, PICK(&world->dice, sizes) - 1, 0);
    world->unplaced_percent = PICK(&world->dice, unplaced_percents);
    model_roll_frame(world);
    memset(world->generations, -1, sizeof world->generations);
}

static wend_map *create(model *world) {
    return wend_graph_create(
        &(wend_graph_options){.frame = world->frame,
                              .allocator = failing_allocator_allocator(world->book),
                              .error = &world->error});
}

/// A new world gets a node in each slot, and a copy gets those of its original.
static void furnish(model *world) {
    const bool is_new = !world->movers[0].mover;
    for (int slot = 0; slot < box_size(world->bounds); slot++) {
        if (is_new)
            add_node(world);
        else
            give_node(world, NULL, world->positions[slot]);
    }
    for (int slot = 0; slot < box_size(world->bounds); slot++) {
        MUST(world, wend_graph_set_node_enabled(world->map, wend_xy(slot, 0),
                                                world->terrains[slot] != WEND_WALL));
        if (world->generations[slot] < 0)
            MUST(world, wend_graph_remove_node(world->map, wend_xy(slot, 0)));
        else
            world->generations[slot] = 0;
    }
}

const model_type graph_type = {roll_graph, create, furnish, edit, flip, NULL, cost_at, NULL};
