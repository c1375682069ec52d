// One unit on one path, with no crowd.
#include "crowd/follow/walk.h"

struct wend_follower {
    wend_memory memory;
    const wend_map *map;
    const wend_mover *mover;
    uint32_t mover_stamp;
    wend_walk walk;
    wend_kinematics kinematics;
    double arrival_radius;
};

wend_follower *wend_follower_create(const wend_mover *mover, wend_place place,
                                    const wend_create_options *options) {
    const wend_map *map = mover->map;
    wend_error *error = options ? options->error : NULL;
    wend_coord coord;
    if (!map_locate(map, place, &coord)) {
        wend_map_fail_off(map, error, "the follower's place", place);
        return NULL;
    }
    if (!is_finite_vec(coord_position(mover, coord))) {
        const wend_label label = wend_map_label(map, place);
        wend_fail(error, WEND_ERROR_ARGUMENT,
                  "a follower cannot start at %s, which has no position", label.text);
        return NULL;
    }
    wend_follower *follower = wend_map_make_owner(map, options, sizeof *follower,
                                                  offsetof(wend_follower, memory), "a follower");
    if (follower) {
        follower->map = map;
        follower->mover = mover;
        follower->mover_stamp = mover->stamp;
        follower->walk.point = -1;
        follower->kinematics = wend_kinematics_at(mover, stand_on_floor(mover, coord));
    }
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
    if (path->count < 1 || !path->steps || !(arrival_radius >= 0 && arrival_radius <= FAR))
        return WEND_ERROR_ARGUMENT;
    if (!map_has_mover(follower->map, follower->mover, follower->mover_stamp))
        return WEND_ERROR_STATE;
    for (int32_t i = 0; i < path->count; i++)
        if (!wend_map_contains(follower->map, path->points[i]))
            return WEND_ERROR_OFF_MAP;
    wend_walk *walk = &follower->walk;
    const wend_id link = walk->warned ? walk_step(walk)->id : 0;
    if (!wend_walk_begin(walk, &follower->memory, path, follower->kinematics.position))
        return WEND_ERROR_MEMORY;
    wend_walk_join(walk, follower->mover, link);
    follower->arrival_radius = arrival_radius;
    return WEND_OK;
}

wend_status wend_follower_update(wend_follower *follower, double speed, double seconds,
                                 wend_events *events) {
    if (!(speed >= 0 && speed <= FAR && seconds >= 0 && seconds <= FAR))
        return WEND_ERROR_ARGUMENT;
    if (!map_has_mover(follower->map, follower->mover, follower->mover_stamp))
        return WEND_ERROR_STATE;
    wend_events all = 0;
    wend_vec way = {0};
    if (speed == 0)
        follower->kinematics.velocity = (wend_vec){0};
    for (wend_events event = WEND_EVENT_WAYPOINT; event == WEND_EVENT_WAYPOINT; all |= event)
        event = wend_walk_on(&follower->walk, &follower->kinematics, follower->mover, speed,
                             follower->arrival_radius, &seconds, &way);
    all |= wend_kinematics_turn(&follower->kinematics, follower->map, way) ? WEND_EVENT_FACING : 0;
    if (events)
        *events = all;
    return unless_failed(follower->map, WEND_OK);
}

void wend_follower_pose(const wend_follower *follower, wend_pose *pose) {
    wend_kinematics_pose(&follower->kinematics, follower->map, pose);
    pose->on_link = !follower->walk.done && walk_is_on_link(&follower->walk);
    pose->activity = follower->walk.kept.path.count == 0 ? WEND_ACTIVITY_IDLE
                     : follower->walk.done               ? WEND_ACTIVITY_ARRIVED
                                                         : WEND_ACTIVITY_WALKING;
}

int32_t wend_follower_point(const wend_follower *follower) {
    return follower->walk.point;
}
