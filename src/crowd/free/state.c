// A disc's parts of a saved crowd. The order of the calls is the format.
#include "crowd/save/save.h"

void wend_disc_code_pose(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    wend_disc *disc = &unit->disc;
    const double least = wend_ground_limits(crowd->map).low.x - cell_width(crowd->map);
    CODE_DOUBLES(codec, least, FAR, &disc->at.x, &disc->at.y, &disc->home.x, &disc->home.y);
    CODE_DOUBLES(codec, -FAR, FAR, &disc->velocity.x, &disc->velocity.y);
    if (!map_has_floors(crowd->map))
        return;
    const double most = PLANE_LIMIT * crowd->map->lattice.shape.x;
    wend_disc_leap *leap = &disc->leap;
    wend_code_double(codec, &disc->height, -most, most);
    // A leap is part of the pose, since a disc in the air has to land.
    wend_code_u32(codec, &leap->stage);
    wend_code_double(codec, &leap->time, 0, FAR);
    wend_code_bool(codec, &leap->pushes_on);
    if (leap->stage == LEAP_NONE || !codec_check(codec, leap->stage <= LEAP_UNDER_WAY))
        return;
    wend_code_own_coord(codec, crowd->map, &leap->start);
    wend_code_own_coord(codec, crowd->map, &leap->end);
    wend_code_double(codec, &leap->hurdle, 0, most);
    wend_code_double(codec, &leap->seconds, 0, FAR);
    wend_code_double(codec, &leap->share, 0, 1);
}

static void code_corridor(wend_codec *codec, wend_corridor *corridor) {
    CODE_DOUBLES(codec, -FAR, FAR, &corridor->corner.x, &corridor->corner.y, &corridor->aim.x,
                 &corridor->aim.y, &corridor->check_in);
    CODE_DOUBLES(codec, 0, FAR, &corridor->beyond);
    CODE_BOOLS(codec, &corridor->detours, &corridor->hugs_corner, &corridor->is_in_column,
               &corridor->wades);
}

static void code_passage(wend_codec *codec, wend_passage *passage) {
    CODE_DOUBLES(codec, -FAR, FAR, &passage->middle.x, &passage->middle.y, &passage->low,
                 &passage->high, &passage->leaving, &passage->lane_time, &passage->check_in);
    CODE_DOUBLES(codec, -2, 2, &passage->along.x, &passage->along.y, &passage->awareness);
    CODE_BOOLS(codec, &passage->keeps_right, &passage->is_narrow);
}

static void code_mass(wend_codec *codec, wend_mass *mass) {
    CODE_DOUBLES(codec, -FAR, FAR, &mass->throng_time, &mass->oncoming_time, &mass->look_in,
                 &mass->abreast.low, &mass->abreast.high);
    CODE_DOUBLES(codec, -2, 2, &mass->drift, &mass->course.x, &mass->course.y,
                 &mass->convoy_course.x, &mass->convoy_course.y);
    wend_code_bool(codec, &mass->is_on_wrong_side);
}

static void code_yield(wend_codec *codec, wend_yield *yield) {
    wend_code_u64(codec, &yield->winner);
    CODE_DOUBLES(codec, -FAR, FAR, &yield->point.x, &yield->point.y, &yield->deadline,
                 &yield->retry_time);
    CODE_DOUBLES(codec, -1, 2 * RANK_IMMOVABLE, &yield->rank);
    CODE_BOOLS(codec, &yield->is_urgent, &yield->gives_turn, &yield->leads);
    wend_code_u32(codec, &yield->count);
    for (uint32_t i = 0; i < yield->count && codec_check(codec, i < MAX_REFUGE_POINTS); i++)
        CODE_DOUBLES(codec, -FAR, FAR, &yield->points[i].x, &yield->points[i].y);
}

static void code_shadow(wend_codec *codec, wend_shadow *shadow) {
    wend_code_u64(codec, &shadow->id);
    CODE_DOUBLES(codec, -FAR, FAR, &shadow->at.x, &shadow->at.y, &shadow->check_in,
                 &shadow->retry_time, &shadow->since);
    wend_code_u32(codec, &shadow->quiet_checks);
    wend_code_bool(codec, &shadow->is_on_rails);
}

void wend_disc_code_work(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    if (!unit) {
        wend_code_bool(codec, &crowd->free.wakes_all);
        return;
    }
    wend_disc *disc = &unit->disc;
    uint32_t parking = unit->parking;
    wend_code_u32(codec, &parking);
    if (codec->in &&
        codec_check(codec, parking <= (unit->order.type != ORDER_NONE ? PARKING_CLOSING : 0)))
        wend_group_set_parking(&crowd->groups, unit, (wend_parking)parking);
    CODE_DOUBLES(codec, -FAR, FAR, &disc->intent.x, &disc->intent.y, &disc->correction.x,
                 &disc->correction.y, &disc->smoothed_velocity.x, &disc->smoothed_velocity.y,
                 &disc->think_in, &disc->pushed, &disc->spot.x, &disc->spot.y);
    CODE_DOUBLES(codec, 0, FAR, &disc->blocked, &disc->pack_time, &disc->waiting_since,
                 &disc->link_left, &disc->turning_time, &disc->link_from, &disc->overdue_until);
    CODE_DOUBLES(codec, -2, 2, &disc->swerve, &disc->swerve_goal, &disc->orbit.x, &disc->orbit.y);
    CODE_DOUBLES(codec, -1, 2 * RANK_IMMOVABLE, &disc->convoy, &disc->borrowed);
    CODE_BOOLS(codec, &disc->has_exit, &disc->makes_way, &disc->is_braking,
               &disc->surround.has_spot, &disc->surround.is_around, &disc->surround.is_direct);
    CODE_DOUBLES(codec, -2, 2, &disc->surround.bearing.x, &disc->surround.bearing.y);
    CODE_DOUBLES(codec, -FAR, FAR, &disc->end_offset.x, &disc->end_offset.y);
    wend_code_u32(codec, &disc->source);
    wend_code_i32(codec, &disc->orbit_hand);
    wend_code_i32(codec, &disc->surround.flank);
    codec_check(codec, disc->surround.flank >= -1 && disc->surround.flank <= 1);
    code_corridor(codec, &disc->corridor);
    code_passage(codec, &disc->passage);
    code_mass(codec, &disc->mass);
    code_yield(codec, &disc->yield);
    code_shadow(codec, &disc->shadow);
    if (map_has_floors(crowd->map)) {
        wend_code_height(codec, &disc->corridor.corner_z);
        wend_code_height(codec, &disc->corridor.aim_z);
        wend_code_height(codec, &disc->yield.point_z);
        CODE_DOUBLES(codec, 0, FAR, &disc->landed_until, &disc->queue.since);
        wend_code_u32(codec, &disc->queue.place);
        CODE_BOOLS(codec, &disc->queue.has_joined, &disc->queue.is_close);
    }
    wend_coast_code(codec, crowd, unit);
    codec_check(codec, !unit->route.has_path || unit->walk.point + 1 < unit->walk.kept.path.count);
}
