// Each unit steps to the unvisited neighbour that is nearest to its goal, and forgets what it has
// visited when there is none.
#include "crowd/crowd.h"

/// Rounding must not start a step an update early, or end one an update late.
#define HAIR 1e-9

static wend_coord bug_coord(const wend_bug *bug) {
    return (wend_coord){bug->x, bug->y, 0};
}

WEND_INLINE bool has_visited(const wend_bug *bug, int32_t x, int32_t y) {
    return bug->visited[y >> 2 & 3] >> ((y & 3) * 16 + (x & 15)) & 1U;
}

/// Marks its cell, and forgets the row and the column that are furthest away.
WEND_INLINE void mark_visited(wend_bug *bug, int32_t x, int32_t y) {
    const uint64_t column = 0x0001000100010001ULL << ((x + 8) & 15);
    for (int i = 0; i < 4; i++)
        bug->visited[i] &= ~column;
    bug->visited[(y + 8) >> 2 & 3] &= ~(0xFFFFULL << (y & 3) * 16);
    bug->visited[y >> 2 & 3] |= 1ULL << ((y & 3) * 16 + (x & 15));
}

void wend_swarm_set_pace(wend_crowd *crowd, uint32_t slot) {
    crowd->swarm.bugs[slot].pace = cell_width(crowd->map) / crowd_core(crowd, slot)->speed;
}

wend_status wend_swarm_admit(wend_crowd *crowd, uint32_t slot, wend_coord coord) {
    wend_bug *bug = &crowd->swarm.bugs[slot];
    *bug = (wend_bug){.mover = crowd_core(crowd, slot)->mover,
                      .duration = 1,
                      .x = (int16_t)coord.x,
                      .y = (int16_t)coord.y,
                      .facing8 = WEND_SOUTH,
                      .facing4 = WEND_SOUTH};
    wend_swarm_set_pace(crowd, slot);
    return WEND_OK;
}

void wend_swarm_order(wend_crowd *crowd, uint32_t slot, const wend_coord *goal, bool same_field) {
    wend_bug *bug = &crowd->swarm.bugs[slot];
    const bool flows = crowd_core(crowd, slot)->field != NULL;
    if (bug->activity != WEND_ACTIVITY_IDLE && same_field &&
        (goal ? goal->x == bug->goal_x && goal->y == bug->goal_y : flows))
        return;
    // A goal that only drifts is best sought with what it has learnt.
    if (bug->activity != WEND_ACTIVITY_WALKING || !goal ||
        max_int(abs(goal->x - bug->goal_x), abs(goal->y - bug->goal_y)) > 2)
        memset(bug->visited, 0, sizeof bug->visited);
    mark_visited(bug, bug->x, bug->y);
    bug->goal_x = (int16_t)(goal ? goal->x : -1);
    bug->goal_y = (int16_t)(goal ? goal->y : -1);
    bug->flows = flows;
    bug->activity = goal || flows ? WEND_ACTIVITY_WALKING : WEND_ACTIVITY_IDLE;
}

/// The nearest to the goal of the unvisited cells in these directions, or WEND_NO_DIRECTION.
static uint32_t nearest_unvisited(const wend_bug *bug, uint32_t legal) {
    uint32_t least = UINT32_MAX;
    for (uint32_t d = 0; d < 8; d++) {
        // The square of the distance, less that from here, and raised above 0.
        int32_t square =
            1 + (int32_t)(d % 2) -
            2 * (compass_x[d] * (bug->goal_x - bug->x) + compass_y[d] * (bug->goal_y - bug->y)) +
            (1 << 20);
        uint32_t barred =
            (~legal >> d & 1U) | has_visited(bug, bug->x + compass_x[d], bug->y + compass_y[d]);
        least = min_uint(least, ((uint32_t)square * 8 + d) | (0U - barred));
    }
    return least == UINT32_MAX ? WEND_NO_DIRECTION : least % 8;
}

static uint32_t choose_with_care(wend_bug *bug, uint32_t legal) {
    uint32_t d = nearest_unvisited(bug, legal);
    if (d != WEND_NO_DIRECTION)
        return d;
    memset(bug->visited, 0, sizeof bug->visited);
    mark_visited(bug, bug->x, bug->y);
    return nearest_unvisited(bug, legal);
}

static void become(wend_crowd *crowd, wend_bug *bug, wend_activity activity, wend_events event) {
    if (bug->activity != activity)
        wend_crowd_report(crowd, (uint32_t)(bug - crowd->swarm.bugs), event, bug_coord(bug));
    bug->activity = (uint8_t)activity;
}

/// The direction of the field's step, or WEND_NO_DIRECTION if there is none next door.
static uint32_t choose_by_field(wend_crowd *crowd, wend_bug *bug) {
    const wend_field *field = crowd_core(crowd, (uint32_t)(bug - crowd->swarm.bugs))->field;
    wend_place next;
    wend_step step;
    const wend_status status =
        wend_field_next(field, map_place(crowd->map, bug_coord(bug)), &next, &step);
    if (status == WEND_FOUND)
        become(crowd, bug, WEND_ACTIVITY_ARRIVED, WEND_EVENT_ARRIVED);
    else if (status == WEND_UNREACHABLE ||
             (status == WEND_OK && (step.is_link || step.wraps || bug->mover->pattern.count)))
        become(crowd, bug, WEND_ACTIVITY_NO_PATH, WEND_EVENT_NO_PATH);
    else if (status == WEND_OK)
        return step.direction8;
    return WEND_NO_DIRECTION;
}

static double step_duration(const wend_crowd *crowd, const wend_bug *bug) {
    const wend_vec cell = crowd->map->placement.cell;
    const double cells = vec_length((wend_vec){bug->dx, bug->dy * cell.y / cell.x, 0});
    return bug->pace * cells / wend_speed_at(bug->mover, bug_coord(bug));
}

WEND_INLINE void take_step(wend_crowd *crowd, wend_bug *bug, int32_t dx, int32_t dy, uint32_t d,
                           bool simple) {
    // The facing of four stays if the step leans its way.
    static const uint8_t four_way[4][8] = {{0, 0, 2, 2, 4, 6, 6, 0},
                                           {0, 2, 2, 2, 4, 6, 6, 6},
                                           {0, 2, 2, 4, 4, 4, 6, 6},
                                           {0, 2, 2, 2, 4, 6, 6, 6}};
    const int32_t x = bug->x + dx;
    const int32_t y = bug->y + dy;
    const bool turned = bug->facing8 != d;
    bug->x = (int16_t)x;
    bug->y = (int16_t)y;
    bug->dx = (int16_t)dx;
    bug->dy = (int16_t)dy;
    bug->facing8 = (wend_direction)d;
    bug->facing4 = four_way[bug->facing4 / 2][d];
    bug->activity = WEND_ACTIVITY_WALKING;
    mark_visited(bug, x, y);
    bug->duration = simple || crowd->options.whole_steps ? bug->pace : step_duration(crowd, bug);
    bug->left += bug->duration;
    if (!simple && turned)
        wend_crowd_report(crowd, (uint32_t)(bug - crowd->swarm.bugs), WEND_EVENT_FACING,
                          bug_coord(bug));
}

/// Returns whether it has begun another step.
WEND_INLINE bool step_on(wend_crowd *crowd, wend_bug *bug, bool simple) {
    int32_t dx = sign_of(bug->goal_x - bug->x);
    int32_t dy = sign_of(bug->goal_y - bug->y);
    uint32_t d = compass_toward(dx, dy);
    const wend_moves *moves = &bug->mover->grid.moves;
    const uint32_t legal =
        moves->legal[layout_cell(&moves->layout, (wend_coord2){bug->x, bug->y})] & moves->allowed;
    if (WEND_RARELY(bug->flows | !(legal >> d & 1U) | has_visited(bug, bug->x + dx, bug->y + dy))) {
        d = bug->flows ? choose_by_field(crowd, bug) : choose_with_care(bug, legal);
        if (d == WEND_NO_DIRECTION && !bug->flows)
            become(crowd, bug, WEND_ACTIVITY_STUCK, WEND_EVENT_STUCK);
        if (d == WEND_NO_DIRECTION)
            return false;
        dx = compass_x[d];
        dy = compass_y[d];
    }
    take_step(crowd, bug, dx, dy, d, simple);
    return true;
}

/// With `simple`, every step takes the same time and no one listens for facings.
WEND_INLINE void move_all(wend_crowd *crowd, double seconds, bool simple) {
    wend_bug *const end = crowd->swarm.bugs + crowd->units.used;
    for (wend_bug *bug = crowd->swarm.bugs; bug < end; bug++) {
        const double hair = HAIR * bug->pace;
        bug->left -= seconds;
        while (bug->left <= hair) {
            const bool there = (bug->x == bug->goal_x) & (bug->y == bug->goal_y);
            if (WEND_RARELY(there | bug->held | (bug->activity == WEND_ACTIVITY_IDLE))) {
                if (there && bug->activity != WEND_ACTIVITY_IDLE)
                    become(crowd, bug, WEND_ACTIVITY_ARRIVED, WEND_EVENT_ARRIVED);
                bug->left = 0;
            }
            if (bug->left >= -hair)
                break;
            if (!step_on(crowd, bug, simple))
                bug->left = 0;
        }
    }
}

static void step_out_of_walls(wend_crowd *crowd) {
    for (uint32_t slot = 0; slot < crowd->units.used; slot++) {
        wend_bug *bug = &crowd->swarm.bugs[slot];
        wend_coord coord;
        if (!bug->mover || view_cell_cost(&bug->mover->view, bug_coord(bug)))
            continue;
        wend_pose pose;
        wend_swarm_pose(crowd, slot, &pose);
        if (!wend_nearest_open(bug->mover, pose.position, &coord))
            continue;
        bug->dx = (int16_t)(coord.x - bug->x);
        bug->dy = (int16_t)(coord.y - bug->y);
        bug->x = (int16_t)coord.x;
        bug->y = (int16_t)coord.y;
        bug->left = bug->duration = step_duration(crowd, bug);
        bug->activity = bug->activity == WEND_ACTIVITY_ARRIVED && !bug->flows ? WEND_ACTIVITY_IDLE
                                                                              : bug->activity;
        wend_crowd_report(crowd, slot, WEND_EVENT_ESCAPED, coord);
    }
}

void wend_swarm_move(wend_crowd *crowd, double seconds) {
    if (crowd->units.used == 0)
        return;
    if (crowd->edited)
        step_out_of_walls(crowd);
    if (crowd->options.whole_steps && crowd->options.muted & WEND_EVENT_FACING)
        move_all(crowd, seconds, true);
    else
        move_all(crowd, seconds, false);
}

void wend_swarm_pose(const wend_crowd *crowd, uint32_t slot, wend_pose *pose) {
    const wend_bug *bug = &crowd->swarm.bugs[slot];
    const wend_placement *at = &crowd->map->placement;
    const wend_vec step = placement_way(at, (wend_vec){bug->dx, bug->dy, 0});
    const double behind = bug->left > HAIR * bug->pace ? bug->left / bug->duration : 0;
    wend_stance stance = wend_stance_at(bug->mover, bug_coord(bug));
    stance.position = vec_minus(stance.position, vec_scaled(step, behind));
    if (behind > 0 || (bug->activity == WEND_ACTIVITY_WALKING && !bug->held))
        stance.velocity = vec_scaled(step, 1 / bug->duration);
    if (behind > 0.5 && abs(bug->dx) <= 1 && abs(bug->dy) <= 1)
        stance.coord = coord_minus(stance.coord, (wend_coord){bug->dx, bug->dy, 0});
    wend_stance_turn(&stance, crowd->map, step);
    stance.facing8 = bug->facing8;
    stance.facing4 = bug->facing4;
    wend_stance_pose(&stance, crowd->map, pose);
    pose->activity = bug->activity;
}

static void code_short(wend_codec *codec, int16_t *value, int32_t min, int32_t max) {
    int32_t wide = *value;
    wend_code_i32(codec, &wide);
    if (codec->in && codec_check(codec, wide >= min && wide <= max))
        *value = (int16_t)wide;
}

void wend_swarm_code(wend_codec *codec, wend_crowd *crowd, uint32_t slot) {
    wend_bug *bug = &crowd->swarm.bugs[slot];
    const wend_coord size = crowd->map->lattice.size;
    if (codec->in) {
        wend_swarm_admit(crowd, slot, (wend_coord){0});
        bug->flows = crowd_core(crowd, slot)->field != NULL;
    }
    for (int i = 0; i < 4; i++)
        wend_code_u64(codec, &bug->visited[i]);
    wend_code_double(codec, &bug->duration, 0, FAR);
    wend_code_double(codec, &bug->left, -HAIR * bug->pace, bug->duration * (1 + HAIR));
    code_short(codec, &bug->x, 0, size.x - 1);
    code_short(codec, &bug->y, 0, size.y - 1);
    code_short(codec, &bug->goal_x, -1, size.x - 1);
    code_short(codec, &bug->goal_y, -1, size.y - 1);
    code_short(codec, &bug->dx, bug->x - size.x + 1, bug->x);
    code_short(codec, &bug->dy, bug->y - size.y + 1, bug->y);
    wend_code_bytes(codec, &bug->activity, 1);
    wend_code_bytes(codec, &bug->facing8, 1);
    wend_code_bytes(codec, &bug->facing4, 1);
    wend_code_bool(codec, &bug->held);
    codec_check(codec, bug->activity <= WEND_ACTIVITY_NO_PATH && bug->facing8 < 8 &&
                           bug->facing4 < 8 && bug->duration > 0);
}
