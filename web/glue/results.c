// Writes the library's results into the list. Each function returns the list's length, or an error.
#include "list.h"

/// The room that the result of a query takes.
size_t wend_js_path_size(void) {
    return sizeof(wend_path);
}

int32_t wend_js_list_path(const wend_path *path) {
    wend_js_list_clear();
    LIST_ADD(path->status, path->cost, (double)path->expanded, path->method, path->goal_index);
    for (int32_t i = 0; i < path->count; i++)
        LIST_ADD(path->points[i].x, path->points[i].y, path->steps[i].direction8);
    return wend_js_list_length();
}

int32_t wend_js_list_rules(const wend_mover *mover) {
    wend_rules rules;
    wend_mover_rules(mover, &rules);
    wend_js_list_clear();
    LIST_ADD(rules.moves, rules.corners, rules.diagonal, rules.size);
    return wend_js_list_length();
}

int32_t wend_js_list_index(const wend_mover *mover) {
    wend_index_info info;
    wend_mover_index(mover, &info);
    wend_js_list_clear();
    LIST_ADD(info.type, info.state, (double)info.bytes);
    return wend_js_list_length();
}

int32_t wend_js_list_pose(const wend_crowd *crowd, wend_id unit) {
    wend_pose pose;
    const wend_status status = wend_unit_pose(crowd, unit, &pose);
    if (status != WEND_OK)
        return status;
    wend_js_list_clear();
    LIST_ADD(pose.position.x, pose.position.y, pose.velocity.x, pose.velocity.y, pose.heading.x,
             pose.heading.y, pose.place.x, pose.place.y, pose.activity, pose.facing8, pose.moving,
             pose.partial);
    return wend_js_list_length();
}

int32_t wend_js_list_events(const wend_crowd *crowd) {
    int32_t count = 0;
    const wend_event *events = wend_crowd_events(crowd, &count);
    wend_js_list_clear();
    for (int32_t i = 0; i < count; i++)
        LIST_ADD((double)events[i].tag, events[i].type, events[i].partial);
    return wend_js_list_length();
}

int32_t wend_js_list_crowd_stats(const wend_crowd *crowd) {
    wend_crowd_stats stats;
    wend_crowd_get_stats(crowd, &stats);
    wend_js_list_clear();
    LIST_ADD((double)stats.budget, (double)stats.spent, stats.waiting, stats.searches,
             stats.shared);
    return wend_js_list_length();
}
