// Reads a JSON graph: each node's neighbours, or lists of nodes and edges.
#include "io/json/json.h"

static bool read_neighbors(wend_json *json, wend_level *level, const char *from,
                           const json_t *list) {
    if (!json_is_array(list))
        return JSON_FAIL(
            json, list,
            "\"%.40s\" must be a node's edges, such as [[\"b\",2.5]]; other JSON levels "
            "have \"edges\" or \"bounds\", or are a list of rows",
            from);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *edge = json_array_get(list, i);
        const json_t *cost = json_array_get(edge, 1);
        wend_json_name to;
        if (json_array_size(edge) != 2 || !json_is_number(cost))
            return JSON_FAIL(
                json, edge,
                "an edge of \"%.40s\" must be a name and a cost, such as [\"b\",2.5]; a "
                "JSON grid is a list of rows, with no object around it",
                from);
        if (!wend_json_name_of(json, json_array_get(edge, 0), "a node", &to) ||
            !wend_json_check(json, edge,
                             wend_level_add_edge(level, from, to.text,
                                                 wend_level_stated_cost(json_number_value(cost)),
                                                 &(wend_link_options){.one_way = true},
                                                 json->error)))
            return false;
    }
    return true;
}

static bool read_adjacency(wend_json *json, wend_level *level) {
    json_t *root = json->root;
    bool good = true;
    for (void *at = json_object_iter(root); good && at; at = json_object_iter_next(root, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *list = json_object_iter_value(at);
        good = wend_json_check(json, list,
                               wend_level_need_node(level, name, &(wend_place){0}, json->error)) &&
               read_neighbors(json, level, name, list);
    }
    return good;
}

static bool read_node(wend_json *json, json_t *item, void *context) {
    wend_level *level = context;
    const json_t *position = json_object_get(item, "position");
    wend_json_name name;
    double at[3] = {0};
    if (!wend_json_object(json, item, "a node", "name|position", 1) ||
        !wend_json_name_of(json, json_object_get(item, "name"), "\"name\"", &name) ||
        (position && !wend_json_numbers(json, position, "\"position\"", 2, 3, at)))
        return false;
    wend_vec point = {at[0], at[1], at[2]};
    wend_status status = wend_graph_add_node(level->map, name.text, position ? &point : NULL, NULL);
    return wend_json_check(json, item, wend_level_check(level, status, json->error));
}

/// If the file lists its nodes, any other name is treated as a typing mistake.
static bool read_end(wend_json *json, const json_t *value, wend_level *level, wend_place *node) {
    wend_json_name name;
    if (!wend_json_name_of(json, value, "a node", &name))
        return false;
    return wend_json_check(json, value,
                           json_object_get(json->root, "nodes")
                               ? wend_level_place(level, name.text, node, json->error)
                               : wend_level_need_node(level, name.text, node, json->error));
}

static bool read_connection(wend_json *json, json_t *item, wend_level *level, bool is_link) {
    wend_place from = {0};
    wend_place to = {0};
    double cost = 0;
    wend_link_options way;
    if (!wend_json_connection(json, item, is_link ? "a link" : "an edge", level, &cost, &way) ||
        !read_end(json, json_object_get(item, "from"), level, &from) ||
        !read_end(json, json_object_get(item, "to"), level, &to))
        return false;
    wend_status status = is_link ? wend_link_add(level->map, from, to, cost, &way, NULL)
                                 : wend_graph_add_edge(level->map, from, to, cost, &way, NULL);
    return wend_json_check(json, item, wend_level_check(level, status, json->error));
}

static bool read_edge(wend_json *json, json_t *item, void *level) {
    return read_connection(json, item, level, false);
}

static bool read_link(wend_json *json, json_t *item, void *level) {
    return read_connection(json, item, level, true);
}

static bool read_lists(wend_json *json, wend_level *level) {
    return wend_json_object(json, json->root, "a graph", "nodes|edges|links", 0) &&
           wend_json_each(json, "nodes", read_node, level) &&
           wend_json_each(json, "edges", read_edge, level) &&
           wend_json_each(json, "links", read_link, level);
}

bool wend_read_json_graph(wend_json *json, wend_level *level, const wend_level_options *options) {
    const json_t *root = json->root;
    bool listed = wend_json_has_section(root, "nodes") || wend_json_has_section(root, "edges") ||
                  (json_object_get(root, "nodes") && json_object_get(root, "edges"));
    return wend_json_check(json, NULL, wend_level_start_graph(level, options)) &&
           (listed ? read_lists(json, level) : read_adjacency(json, level)) &&
           (wend_graph_nodes(level->map, NULL, 0) > 0 ||
            JSON_FAIL(json, root, "the graph has no nodes"));
}
