// Builds the library's options from plain numbers. Each function returns its own static struct,
// which lasts until it is called again.
#include <wend/wend.h>

static wend_error error;

/// Why the last grid, graph or crowd could not be created.
wend_status wend_js_error_status(void) {
    return error.status;
}

const char *wend_js_error_message(void) {
    return error.message;
}

const wend_rules *wend_js_rules(int32_t moves, wend_corners corners, double diagonal,
                                int32_t size) {
    static wend_rules rules;
    rules = (wend_rules){.moves = moves, .corners = corners, .diagonal = diagonal, .size = size};
    return &rules;
}

const wend_grid_options *wend_js_grid_options(wend_tiling tiling, bool wrap_x, bool wrap_y,
                                              double cell_size, wend_vec origin,
                                              const wend_rules *rules) {
    static wend_grid_options options;
    options = (wend_grid_options){.tiling = tiling,
                                  .wrap_x = wrap_x,
                                  .wrap_y = wrap_y,
                                  .frame = {.origin = origin, .cell_size = {.x = cell_size}},
                                  .rules = *rules,
                                  .error = &error};
    return &options;
}

const wend_link_options *wend_js_link_options(bool one_way, wend_kind kind, uint8_t width) {
    static wend_link_options options;
    options = (wend_link_options){.one_way = one_way, .kind = kind, .width = width};
    return &options;
}

const wend_query *wend_js_query(const wend_mover *mover, const wend_overlay *overlay,
                                wend_method method, wend_heuristic heuristic, double weight,
                                bool every_cell, bool smooth, bool nearest, bool next_to,
                                bool escape, int64_t max_nodes, double cost_limit, double within) {
    static wend_query query;
    query = (wend_query){.mover = mover,
                         .overlay = overlay,
                         .method = method,
                         .heuristic = heuristic,
                         .weight = weight,
                         .every_cell = every_cell,
                         .smooth = smooth,
                         .nearest = nearest,
                         .next_to = next_to,
                         .escape = escape,
                         .max_nodes = max_nodes,
                         .has_cost_limit = true,
                         .cost_limit = cost_limit,
                         .within = within};
    return &query;
}

const wend_field_query *wend_js_field_query(const wend_mover *mover, const wend_overlay *overlay,
                                            double cost_limit) {
    static wend_field_query query;
    query = (wend_field_query){
        .mover = mover, .overlay = overlay, .has_cost_limit = true, .cost_limit = cost_limit};
    return &query;
}

const wend_crowd_options *wend_js_crowd_options(wend_crowd_mode mode, int32_t search_budget) {
    static wend_crowd_options options;
    options = (wend_crowd_options){
        .mode = mode, .muted = WEND_EVENT_FACING, .search_budget = search_budget, .error = &error};
    return &options;
}

const wend_unit_options *wend_js_unit_options(const wend_mover *mover, double speed, double radius,
                                              bool smooth, bool nearest, bool immovable,
                                              uint64_t tag) {
    static wend_unit_options options;
    options = (wend_unit_options){.mover = mover,
                                  .speed = speed,
                                  .radius = radius,
                                  .smooth = smooth,
                                  .nearest = nearest,
                                  .immovable = immovable,
                                  .tag = tag};
    return &options;
}
