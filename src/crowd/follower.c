// One unit on one path, with no crowd.
#include "crowd/walk.h"

struct wend_follower {
    wend_memory memory;
    const wend_mover *mover;
    wend_walk walk;
    wend_stance stance;
    double arrival_radius;
};

wend_follower *wend_follower_create(const wend_mover *mover, wend_place place) {
    wend_memory memory = {.allocator = mover->map->memory.allocator};
    wend_site site;
    if (!map_locate(mover->map, place, &site) || !is_finite_vec(site_position(mover, site)))
        return NULL;
    wend_follower *follower = wend_memory_take(&memory, 1, sizeof *follower);
    if (follower)
        *follower = (wend_follower){.memory = memory,
                                    .mover = mover,
                                    .walk.point = -1,
                                    .stance = wend_stance_at(mover, site)};
    return follower;
}

void wend_follower_destroy(wend_follower *follower) {
    if (!follower)
        return;
    wend_kept_path_release(&follower->walk.kept, &follower->memory);
    wend_memory_give(&follower->memory, follower, 1, sizeof *follower);
}

wend_status wend_follower_set_path(wend_follower *follower, const wend_path *path,
                                   double arrival_radius) {
    if (path->count < 1 || !(arrival_radius >= 0 && arrival_radius <= FAR))
        return WEND_ERROR_ARGUMENT;
    for (int32_t i = 0; i < path->count; i++)
        if (!wend_map_contains(follower->mover->map, path->points[i]))
            return WEND_ERROR_OFF_MAP;
    if (!wend_walk_begin(&follower->walk, &follower->memory, path, follower->stance.position))
        return WEND_ERROR_MEMORY;
    follower->arrival_radius = arrival_radius;
    return WEND_OK;
}

wend_status wend_follower_update(wend_follower *follower, double speed, double seconds,
                                 wend_events *events) {
    if (!(speed >= 0 && speed <= FAR && seconds >= 0 && seconds <= FAR))
        return WEND_ERROR_ARGUMENT;
    wend_events all = 0;
    wend_vec way = {0};
    if (speed == 0)
        follower->stance.velocity = (wend_vec){0};
    for (wend_events event = WEND_EVENT_WAYPOINT; event == WEND_EVENT_WAYPOINT; all |= event)
        event = wend_walk_on(&follower->walk, &follower->stance, follower->mover, speed,
                             follower->arrival_radius, &seconds, &way);
    all |= wend_stance_turn(&follower->stance, follower->mover->map, way) ? WEND_EVENT_FACING : 0;
    if (events)
        *events = all;
    return WEND_OK;
}

void wend_follower_pose(const wend_follower *follower, wend_pose *pose) {
    wend_stance_pose(&follower->stance, follower->mover->map, pose);
    pose->activity = follower->walk.kept.path.count == 0 ? WEND_IDLE
                     : follower->walk.done               ? WEND_ARRIVED
                                                         : WEND_WALKING;
}

int32_t wend_follower_point(const wend_follower *follower) {
    return follower->walk.point;
}
