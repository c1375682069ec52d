// Each unit steps to the unvisited neighbour that is nearest to its goal, and forgets what it has
// visited when there is none.
#include "crowd/crowd.h"
#include "field/field.h"

/// Rounding must not start a step an update early, or end one an update late.
#define HAIR 1e-9

static wend_coord swarm_coord(const wend_swarm_unit *unit) {
    return (wend_coord){unit->x, unit->y, 0};
}

WEND_INLINE bool has_visited(const wend_swarm_unit *unit, int32_t x, int32_t y) {
    return unit->visited[y >> 2 & 3] >> ((y & 3) * 16 + (x & 15)) & 1U;
}

/// Marks its cell, and forgets the row and the column that are furthest away.
WEND_INLINE void mark_visited(wend_swarm_unit *unit, int32_t x, int32_t y) {
    const uint64_t column = 0x0001000100010001ULL << ((x + 8) & 15);
    for (int i = 0; i < 4; i++)
        unit->visited[i] &= ~column;
    unit->visited[(y + 8) >> 2 & 3] &= ~(0xFFFFULL << (y & 3) * 16);
    unit->visited[y >> 2 & 3] |= 1ULL << ((y & 3) * 16 + (x & 15));
}

void wend_swarm_set_pace(wend_crowd *crowd, uint32_t slot) {
    crowd->swarm.units[slot].pace = cell_width(crowd->map) / crowd_core(crowd, slot)->speed;
}

void wend_swarm_admit(wend_crowd *crowd, uint32_t slot, wend_coord coord) {
    wend_swarm_unit *unit = &crowd->swarm.units[slot];
    *unit = (wend_swarm_unit){.mover = crowd_core(crowd, slot)->mover,
                              .duration = 1,
                              .x = (int16_t)coord.x,
                              .y = (int16_t)coord.y,
                              .facing8 = WEND_SOUTH,
                              .facing4 = WEND_SOUTH};
    wend_swarm_set_pace(crowd, slot);
}

void wend_swarm_put(wend_crowd *crowd, uint32_t slot, wend_coord coord) {
    wend_swarm_unit *unit = &crowd->swarm.units[slot];
    const wend_swarm_unit old = *unit;
    wend_swarm_admit(crowd, slot, coord);
    unit->held = old.held;
    unit->facing8 = old.facing8;
    unit->facing4 = old.facing4;
    if (old.activity != WEND_ACTIVITY_IDLE)
        wend_swarm_order(crowd, slot, old.flows ? NULL : &(wend_coord){old.goal_x, old.goal_y, 0},
                         false);
}

void wend_swarm_order(wend_crowd *crowd, uint32_t slot, const wend_coord *goal, bool same_field) {
    wend_swarm_unit *unit = &crowd->swarm.units[slot];
    const bool flows = crowd_core(crowd, slot)->field != NULL;
    if (unit->activity != WEND_ACTIVITY_IDLE && same_field &&
        (goal ? goal->x == unit->goal_x && goal->y == unit->goal_y : flows))
        return;
    // A goal that only drifts is best sought with what it has learnt.
    if (unit->activity != WEND_ACTIVITY_WALKING || !goal ||
        max_int(abs(goal->x - unit->goal_x), abs(goal->y - unit->goal_y)) > 2)
        memset(unit->visited, 0, sizeof unit->visited);
    mark_visited(unit, unit->x, unit->y);
    unit->goal_x = (int16_t)(goal ? goal->x : -1);
    unit->goal_y = (int16_t)(goal ? goal->y : -1);
    unit->flows = flows;
    unit->activity = goal || flows ? WEND_ACTIVITY_WALKING : WEND_ACTIVITY_IDLE;
}

/// The nearest to the goal of the unvisited cells in these directions, or WEND_NO_DIRECTION.
static uint32_t nearest_unvisited(const wend_swarm_unit *unit, uint32_t legal) {
    uint32_t least = UINT32_MAX;
    for (uint32_t d = 0; d < 8; d++) {
        // The square of the distance, less that from here, and raised above 0.
        int32_t square = 1 + (int32_t)(d % 2) -
                         2 * (compass_x[d] * (unit->goal_x - unit->x) +
                              compass_y[d] * (unit->goal_y - unit->y)) +
                         (1 << 20);
        uint32_t barred =
            (~legal >> d & 1U) | has_visited(unit, unit->x + compass_x[d], unit->y + compass_y[d]);
        least = min_uint(least, ((uint32_t)square * 8 + d) | (0U - barred));
    }
    return least == UINT32_MAX ? WEND_NO_DIRECTION : least % 8;
}

static uint32_t choose_with_care(wend_swarm_unit *unit, uint32_t legal) {
    uint32_t d = nearest_unvisited(unit, legal);
    if (d != WEND_NO_DIRECTION)
        return d;
    memset(unit->visited, 0, sizeof unit->visited);
    mark_visited(unit, unit->x, unit->y);
    return nearest_unvisited(unit, legal);
}

static void become(wend_crowd *crowd, wend_swarm_unit *unit, wend_activity activity,
                   wend_events event) {
    if (unit->activity != activity)
        wend_crowd_report(crowd, (uint32_t)(unit - crowd->swarm.units), event, swarm_coord(unit));
    unit->activity = (uint8_t)activity;
}

/// The direction of the field's step, or WEND_NO_DIRECTION if there is none next door.
static uint32_t choose_by_field(wend_crowd *crowd, wend_swarm_unit *unit) {
    const wend_field *field = crowd_core(crowd, (uint32_t)(unit - crowd->swarm.units))->field;
    if (field->is_destroyed) {
        wend_unit_give_order(crowd, (uint32_t)(unit - crowd->swarm.units), (wend_unit_order){0},
                             &no_order_terms, NULL);
        return WEND_NO_DIRECTION;
    }
    wend_place next;
    wend_step step;
    const wend_status status =
        wend_field_next(field, map_place(crowd->map, swarm_coord(unit)), &next, &step);
    if (status == WEND_FOUND)
        become(crowd, unit, WEND_ACTIVITY_ARRIVED, WEND_EVENT_ARRIVED);
    else if (status == WEND_UNREACHABLE ||
             (status == WEND_OK && (step.is_link || step.wraps || unit->mover->pattern.count)))
        become(crowd, unit, WEND_ACTIVITY_NO_PATH, WEND_EVENT_NO_PATH);
    else if (status == WEND_OK)
        return step.direction8;
    return WEND_NO_DIRECTION;
}

static double step_duration(const wend_crowd *crowd, const wend_swarm_unit *unit) {
    const wend_vec cell = crowd->map->placement.cell;
    const double cells = vec_length((wend_vec){unit->dx, unit->dy * cell.y / cell.x, 0});
    return unit->pace * cells / wend_speed_at(unit->mover, swarm_coord(unit));
}

WEND_INLINE void take_step(wend_crowd *crowd, wend_swarm_unit *unit, int32_t dx, int32_t dy,
                           uint32_t d, bool simple) {
    // The facing of four stays if the step leans its way.
    static const uint8_t four_way[4][8] = {{0, 0, 2, 2, 4, 6, 6, 0},
                                           {0, 2, 2, 2, 4, 6, 6, 6},
                                           {0, 2, 2, 4, 4, 4, 6, 6},
                                           {0, 2, 2, 2, 4, 6, 6, 6}};
    const int32_t x = unit->x + dx;
    const int32_t y = unit->y + dy;
    const bool turned = unit->facing8 != d;
    unit->x = (int16_t)x;
    unit->y = (int16_t)y;
    unit->dx = (int16_t)dx;
    unit->dy = (int16_t)dy;
    unit->facing8 = (wend_direction)d;
    unit->facing4 = four_way[unit->facing4 / 2][d];
    unit->activity = WEND_ACTIVITY_WALKING;
    mark_visited(unit, x, y);
    unit->duration = simple || crowd->options.whole_steps ? unit->pace : step_duration(crowd, unit);
    unit->left += unit->duration;
    if (!simple && turned)
        wend_crowd_report(crowd, (uint32_t)(unit - crowd->swarm.units), WEND_EVENT_FACING,
                          swarm_coord(unit));
}

/// Returns whether it has begun another step.
WEND_INLINE bool step_on(wend_crowd *crowd, wend_swarm_unit *unit, bool simple) {
    int32_t dx = sign_of(unit->goal_x - unit->x);
    int32_t dy = sign_of(unit->goal_y - unit->y);
    uint32_t d = compass_toward(dx, dy);
    const wend_moves *moves = &unit->mover->grid.moves;
    const uint32_t legal =
        moves->legal[layout_cell(&moves->layout, (wend_coord2){unit->x, unit->y})] & moves->allowed;
    if (WEND_RARELY(unit->flows | !(legal >> d & 1U) |
                    has_visited(unit, unit->x + dx, unit->y + dy))) {
        d = unit->flows ? choose_by_field(crowd, unit) : choose_with_care(unit, legal);
        if (d == WEND_NO_DIRECTION && !unit->flows && unit->activity != WEND_ACTIVITY_IDLE)
            become(crowd, unit, WEND_ACTIVITY_STUCK, WEND_EVENT_STUCK);
        if (d == WEND_NO_DIRECTION)
            return false;
        dx = compass_x[d];
        dy = compass_y[d];
    }
    take_step(crowd, unit, dx, dy, d, simple);
    return true;
}

/// With `simple`, every step takes the same time and no one listens for facings.
WEND_INLINE void move_all(wend_crowd *crowd, double seconds, bool simple) {
    wend_swarm_unit *const end = crowd->swarm.units + crowd->units.used;
    for (wend_swarm_unit *unit = crowd->swarm.units; unit < end; unit++) {
        const double hair = HAIR * unit->pace;
        unit->left -= seconds;
        while (unit->left <= hair) {
            const bool there = (unit->x == unit->goal_x) & (unit->y == unit->goal_y);
            if (WEND_RARELY(there | unit->held | (unit->activity == WEND_ACTIVITY_IDLE))) {
                if (there && unit->activity != WEND_ACTIVITY_IDLE)
                    become(crowd, unit, WEND_ACTIVITY_ARRIVED, WEND_EVENT_ARRIVED);
                unit->left = 0;
            }
            if (unit->left >= -hair)
                break;
            if (!step_on(crowd, unit, simple))
                unit->left = 0;
        }
    }
}

static void step_out_of_walls(wend_crowd *crowd) {
    for (uint32_t slot = 0; slot < crowd->units.used; slot++) {
        wend_swarm_unit *unit = &crowd->swarm.units[slot];
        wend_coord coord;
        wend_coord_box cover = NOWHERE;
        if (!unit->mover || !wend_is_buried(&crowd->edits, unit->mover, swarm_coord(unit), &cover))
            continue;
        wend_pose pose;
        wend_swarm_pose(crowd, slot, &pose);
        if (!wend_find_exit(&(wend_escape){unit->mover, swarm_coord(unit), pose.position, cover,
                                           NULL, NULL, NULL},
                            &coord))
            continue;
        unit->dx = (int16_t)(coord.x - unit->x);
        unit->dy = (int16_t)(coord.y - unit->y);
        unit->x = (int16_t)coord.x;
        unit->y = (int16_t)coord.y;
        unit->left = unit->duration = step_duration(crowd, unit);
        unit->activity = unit->activity == WEND_ACTIVITY_ARRIVED && !unit->flows
                             ? WEND_ACTIVITY_IDLE
                             : unit->activity;
        wend_crowd_report(crowd, slot, WEND_EVENT_ESCAPED, coord);
    }
}

void wend_swarm_move(wend_crowd *crowd, double seconds) {
    if (crowd->units.used == 0)
        return;
    if (crowd->edits.count > 0)
        step_out_of_walls(crowd);
    if (crowd->options.whole_steps && crowd->options.muted & WEND_EVENT_FACING)
        move_all(crowd, seconds, true);
    else
        move_all(crowd, seconds, false);
}

void wend_swarm_pose(const wend_crowd *crowd, uint32_t slot, wend_pose *pose) {
    const wend_swarm_unit *unit = &crowd->swarm.units[slot];
    const wend_placement *at = &crowd->map->placement;
    const wend_vec step = placement_way(at, (wend_vec){unit->dx, unit->dy, 0});
    const double behind = unit->left > HAIR * unit->pace ? unit->left / unit->duration : 0;
    wend_kinematics kinematics =
        wend_kinematics_at(wend_crowd_mover(crowd, crowd_core(crowd, slot)), swarm_coord(unit));
    kinematics.position = vec_minus(kinematics.position, vec_scaled(step, behind));
    if (behind > 0 || (unit->activity == WEND_ACTIVITY_WALKING && !unit->held))
        kinematics.velocity = vec_scaled(step, 1 / unit->duration);
    if (behind > 0.5 && abs(unit->dx) <= 1 && abs(unit->dy) <= 1)
        kinematics.coord = coord_minus(kinematics.coord, (wend_coord){unit->dx, unit->dy, 0});
    wend_kinematics_turn(&kinematics, crowd->map, step);
    kinematics.facing8 = unit->facing8;
    kinematics.facing4 = unit->facing4;
    wend_kinematics_pose(&kinematics, crowd->map, pose);
    pose->activity = unit->activity;
}

void wend_swarm_plan(const wend_crowd *crowd, uint32_t slot, wend_plan *plan) {
    const wend_swarm_unit *unit = &crowd->swarm.units[slot];
    if (unit->activity == WEND_ACTIVITY_IDLE)
        return;
    plan->kind = unit->flows ? WEND_ORDER_FLOW : WEND_ORDER_PLACE;
    if (unit->flows)
        return;
    plan->place = map_place(crowd->map, (wend_coord){unit->goal_x, unit->goal_y, 0});
    plan->position = plan->slot =
        wend_mover_to_world(wend_crowd_mover(crowd, crowd_core(crowd, slot)), plan->place);
}

static void code_short(wend_codec *codec, int16_t *value, int32_t min, int32_t max) {
    int32_t wide = *value;
    wend_code_i32(codec, &wide);
    if (codec->in && codec_check(codec, wide >= min && wide <= max))
        *value = (int16_t)wide;
}

void wend_swarm_code(wend_codec *codec, wend_crowd *crowd, uint32_t slot) {
    wend_swarm_unit *unit = &crowd->swarm.units[slot];
    const wend_coord size = crowd->map->lattice.size;
    if (codec->in) {
        wend_swarm_admit(crowd, slot, (wend_coord){0});
        unit->flows = crowd_core(crowd, slot)->field != NULL;
    }
    for (int i = 0; i < 4; i++)
        wend_code_u64(codec, &unit->visited[i]);
    wend_code_double(codec, &unit->duration, 0, FAR);
    wend_code_double(codec, &unit->left, -HAIR * unit->pace, unit->duration * (1 + HAIR));
    code_short(codec, &unit->x, 0, size.x - 1);
    code_short(codec, &unit->y, 0, size.y - 1);
    code_short(codec, &unit->goal_x, -1, size.x - 1);
    code_short(codec, &unit->goal_y, -1, size.y - 1);
    code_short(codec, &unit->dx, unit->x - size.x + 1, unit->x);
    code_short(codec, &unit->dy, unit->y - size.y + 1, unit->y);
    wend_code_bytes(codec, &unit->activity, 1);
    wend_code_bytes(codec, &unit->facing8, 1);
    wend_code_bytes(codec, &unit->facing4, 1);
    wend_code_bool(codec, &unit->held);
    // Its field had been destroyed.
    if (codec->in && !unit->flows && unit->goal_x < 0)
        unit->activity = WEND_ACTIVITY_IDLE;
    codec_check(codec, unit->activity <= WEND_ACTIVITY_NO_PATH && unit->facing8 < 8 &&
                           unit->facing4 < 8 && unit->duration > 0);
}
