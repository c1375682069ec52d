// Finds each squad's members, and takes it from stage to stage.
#include "crowd/crowd.h"
#include "crowd/save/save.h"

// Lengths are in cells.

/// A squad looks for a shorter line no more often than it takes to walk this far.
#define REVIEW_CELLS 32.0
/// It faces along this much of the end of its line.
#define FACING_CELLS 8.0

void wend_squads_release(wend_squads *squads, wend_memory *memory) {
    for (uint32_t i = 0; i < squads->count; i++)
        RELEASE(memory, squads->items[i].line, squads->items[i].capacity);
    RELEASE(memory, squads->items, squads->capacity);
    RELEASE(memory, squads->members, squads->member_capacity);
    RELEASE(memory, squads->keys, squads->key_capacity);
    RELEASE(memory, squads->stations, squads->station_capacity);
    wend_table_release(&squads->taken, memory);
}

void wend_squads_list(wend_crowd *crowd, const wend_unit *unit) {
    wend_ranked *listed = &crowd->sorted;
    if (RESERVE(&crowd->memory, listed->keys, listed->capacity, listed->count + 1))
        listed->keys[listed->count++] = (uint64_t)unit->terms.formation.squad << 32 | unit->slot;
    else
        crowd->short_of_memory = true;
}

static double member_radius(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    if (crowd->options.mode == WEND_CROWD_FREE)
        return unit->radius;
    return mover->rules.radius > 0 ? mover->rules.radius
                                   : 0.5 * (mover->body.x + 1) * cell_width(crowd->map);
}

static bool gather_members(wend_crowd *crowd, const uint64_t *keys, uint32_t count) {
    wend_squads *squads = &crowd->squads;
    if (!RESERVE(&crowd->memory, squads->members, squads->member_capacity, count) ||
        !RESERVE(&crowd->memory, squads->keys, squads->key_capacity, count))
        return false;
    squads->member_count = count;
    for (uint32_t i = 0; i < count; i++) {
        wend_unit *unit = crowd_unit(crowd, (uint32_t)keys[i]);
        squads->members[i] = (wend_member){.unit = unit, .radius = member_radius(crowd, unit)};
    }
    return true;
}

/// Has the members head for the formation's goal again, so that one of them finds a line.
static void seek_line(wend_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->squads.member_count; i++) {
        wend_unit *unit = crowd->squads.members[i].unit;
        wend_order_terms terms = unit->terms;
        terms.offset = terms.formation.goal_offset;
        unit->pace = terms.pace;
        if (unit->order.type == ORDER_MARCH)
            wend_unit_move_goal(crowd, unit, ORDER_GO, terms.formation.goal, &terms);
    }
}

static bool has_route_to_goal(const wend_unit *unit) {
    const wend_route_state *route = &unit->route;
    return unit->order.type == ORDER_GO && route->need == NEED_NOTHING && route->has_path &&
           route->serial > 0 && !route->is_cut && route->purpose == ROUTE_FOR_ORDER &&
           coord_box_is_empty(route->doubt) && coord_equals(route->goal, unit->order.goal);
}

/// The largest member that has a whole way to the goal, and of those the nearest to the middle. It
/// is NULL while some have yet to get their routes.
static const wend_unit *choose_leader(const wend_crowd *crowd) {
    const wend_squads *squads = &crowd->squads;
    const wend_vec first = squads->members->unit->kinematics.position;
    const wend_unit *leader = NULL;
    wend_vec middle = first;
    double best = -HUGE_VAL;
    double widest = 0;
    for (uint32_t i = 0; i < squads->member_count; i++)
        widest = max_double(widest, squads->members[i].unit->core.mover->rules.radius);
    for (uint32_t i = 0; i < squads->member_count; i++)
        middle = vec_plus(middle,
                          vec_scaled(wend_way_round(crowd->map, first,
                                                    squads->members[i].unit->kinematics.position),
                                     1.0 / squads->member_count));
    for (uint32_t i = 0; i < squads->member_count; i++) {
        const wend_unit *unit = squads->members[i].unit;
        const double distance =
            vec_length(wend_way_round(crowd->map, middle, unit->kinematics.position)) /
            squad_cell(&crowd->squads);
        const double score =
            (unit->walk.kept.path.status == WEND_FOUND) * WEND_MAX_SIZE + unit->core.mover->body.x +
            (widest > 0 && unit->core.mover->rules.radius == widest) + 1 / (2 + distance);
        if (unit->order.type == ORDER_GO && !unit->suspended && !unit->is_driven &&
            !unit_is_escaping(unit) && unit->route.need != NEED_NOTHING &&
            !coord_equals(unit->route.goal, unit->order.goal) &&
            unit_stalled_cells(crowd, unit) < REVIEW_CELLS)
            return NULL;
        if (has_route_to_goal(unit) && score > best) {
            best = score;
            leader = unit;
        }
    }
    return leader;
}

/// Whether a unit that is still on an earlier order is going to join a squad.
static bool awaits_member(const wend_crowd *crowd, uint32_t number) {
    FOR_EACH_UNIT (unit, crowd)
        if (unit->has_terms && unit->queue.count > 0 &&
            unit->queue.items->terms.formation.squad == number &&
            unit->terms.formation.squad != number && unit->order.type == ORDER_GO &&
            unit->activity == WEND_ACTIVITY_WALKING && !unit_is_held(unit))
            return true;
    return false;
}

/// The direction on the ground in which a unit's route comes to its end.
static wend_vec2 find_approach_of(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_path *path = &unit->walk.kept.path;
    const wend_mover *mover = unit->core.mover;
    const wend_vec end = wend_mover_to_world(mover, path->points[path->count - 1]);
    wend_vec2 way = {0};
    for (int32_t point = path->count - 2;
         point >= -1 && vec2_length(way) < FACING_CELLS * squad_cell(&crowd->squads); point--)
        way = surface_from_world(
            &crowd->map->placement,
            wend_way_round(crowd->map,
                           point < 0 ? unit->kinematics.position
                                     : wend_mover_to_world(mover, path->points[point]),
                           end));
    return vec2_length(way) > 0 ? vec2_direction(way) : (wend_vec2){0, 1};
}

/// Whether a squad can march along a unit's route: over a surface, and with no link.
static bool can_march_along(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_path *path = &unit->walk.kept.path;
    for (int32_t leg = 0; leg + 1 < path->count; leg++)
        if (path->steps[leg].is_link)
            return false;
    return map_surface(crowd->map) && !unit->core.mover->pattern.count && path->count > 1 &&
           crowd->squads.member_count > 1;
}

static wend_formation_end end_of_route(const wend_unit *leader) {
    return (wend_formation_end){leader->route.end,
                                !coord_equals(leader->route.end, leader->terms.formation.goal)};
}

static bool copy_line(wend_crowd *crowd, wend_squad *squad, const wend_unit *leader) {
    const wend_path *path = &leader->walk.kept.path;
    const wend_surface_ops *surface = map_surface(crowd->map);
    if (!RESERVE(&crowd->memory, squad->line, squad->capacity, (uint32_t)path->count))
        return false;
    squad->count = 0;
    for (int32_t point = min_int(leader->route.valid_from, path->count - 1); point < path->count;
         point++) {
        const wend_coord coord = walk_coord(&leader->walk, crowd->map, point);
        const wend_vec2 at = surface->position(leader->core.mover, coord);
        const wend_line_point *last = squad->count > 0 ? &squad->line[squad->count - 1] : NULL;
        const double along = last ? last->along + vec2_distance(last->at, at) : 0;
        if (!last || along > last->along)
            squad->line[squad->count++] = (wend_line_point){at, along, coord.z};
    }
    squad->end = end_of_route(leader);
    squad->count = squad->count > 1 ? squad->count : 0;
    squad->check_time = crowd->now;
    squad->has_opening = false;
    return true;
}

/// The members go on to their next orders together, or else take their slots.
static void end_march(wend_crowd *crowd, wend_formation_end end, wend_vec2 forward,
                      bool has_marched) {
    wend_squads *squads = &crowd->squads;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < squads->member_count; i++) {
        if (squads->members[i].unit->queue.count > 0 && has_marched)
            wend_queue_advance(crowd, squads->members[i].unit);
        else
            squads->members[kept++] = squads->members[i];
    }
    squads->member_count = kept;
    if (kept > 0)
        wend_formation_deploy(crowd, end, forward, has_marched);
}

/// A member that has walked its whole route while it waited for the others, or NULL.
static const wend_unit *find_member_at_end(const wend_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->squads.member_count; i++) {
        const wend_unit *unit = crowd->squads.members[i].unit;
        if (unit->order.type == ORDER_GO && !unit->ordered && !unit->route.is_fresh_order &&
            coord_equals(unit->route.goal, unit->order.goal) &&
            is_same_cell(unit->core.mover, crowd->ops->start(unit), unit->route.end))
            return unit;
    }
    return NULL;
}

static void start_squad(wend_crowd *crowd, wend_squad *squad) {
    seek_line(crowd);
    const wend_unit *leader = choose_leader(crowd);
    const wend_unit *first = leader ? leader : find_member_at_end(crowd);
    if (!first || (squad->members == 0 && awaits_member(crowd, squad->number)))
        return;
    if (!leader) {
        const wend_vec2 heading =
            vec2_direction(surface_from_world(&crowd->map->placement, first->kinematics.heading));
        end_march(crowd, end_of_route(first), vec2_is_zero(heading) ? (wend_vec2){0, 1} : heading,
                  false);
    } else if (can_march_along(crowd, leader) && !copy_line(crowd, squad, leader)) {
        crowd->short_of_memory = true;
    } else if (squad->count > 0) {
        wend_march_begin(crowd, squad);
    } else {
        end_march(crowd, end_of_route(leader), find_approach_of(crowd, leader), false);
    }
}

/// Whether an edit has put a wall across the part of a squad's line that it has yet to walk.
static bool is_line_broken(wend_crowd *crowd, const wend_squad *squad) {
    const wend_surface_ops *surface = map_surface(crowd->map);
    const wend_mover *mover = crowd->squads.members->unit->core.mover;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < crowd->squads.member_count; i++) {
        const wend_unit *unit = crowd->squads.members[i].unit;
        least = min_double(least, unit->marcher.along);
        mover = mover_girth(unit->core.mover) < mover_girth(mover) ? unit->core.mover : mover;
    }
    for (const wend_line_point *to = squad->line + 1; to < squad->line + squad->count; to++) {
        const wend_coord from =
            surface->place_at(mover, coord_at_height(crowd->map, to[-1].at, to[-1].z), to[-1].at);
        const wend_coord end =
            surface->place_at(mover, coord_at_height(crowd->map, to->at, to->z), to->at);
        const wend_coord_box box = coord_box_grown(
            coord_box_union(coord_box_of(from), coord_box_of(end)),
            crowd->map->ops->is_continuous ? mover->reach
                                           : (wend_coord){mover->body.x + 1, mover->body.x + 1, 0});
        bool is_near = false;
        for (uint32_t i = 0; i < crowd->edits.count; i++)
            is_near |= coord_boxes_meet(crowd->edits.boxes[i], box);
        if (to->along < least || !is_near)
            continue;
        crowd_spend(crowd,
                    1 + (int64_t)((to->along - to[-1].along) / squad_cell(&crowd->squads) / 4));
        if (!view_cell_cost(&mover->view, from) ||
            crowd->map->ops->line_cost(&mover->view, from, end, false) == HUGE_VAL)
            return true;
    }
    return false;
}

static void update_squad(wend_crowd *crowd, wend_squad *squad) {
    const wend_unit *first = crowd->squads.members->unit;
    bool has_newcomer = false;
    for (uint32_t i = 0; i < crowd->squads.member_count; i++)
        has_newcomer |= crowd->squads.members[i].unit->order.type != ORDER_MARCH;
    squad->has_opening |= crowd->edits.cheapened || (unit_overlay(first) && first->route.is_review);
    if (squad->count > 0 && ((squad->has_opening && crowd->now >= squad->review_time) ||
                             (crowd->edits.count > 0 && is_line_broken(crowd, squad)))) {
        squad->count = 0;
        squad->review_time = crowd->now + REVIEW_CELLS * unit_cell_time(first);
    }
    if (squad->count == 0)
        start_squad(crowd, squad);
    else if (has_newcomer)
        wend_march_begin(crowd, squad);
    if (squad->count == 0 || (crowd->now < squad->check_time && !has_newcomer) ||
        wend_march_step(crowd, squad))
        return;
    const double length = squad->line[squad->count - 1].along;
    end_march(crowd, squad->end,
              wend_squad_direction(squad, length - FACING_CELLS / 2 * squad_cell(&crowd->squads),
                                   FACING_CELLS / 2 * squad_cell(&crowd->squads)),
              true);
    squad->is_listed = false;
}

/// Finds or makes the squad with a number. `at` is where to start looking, and moves on to it.
static wend_squad *need_squad(wend_crowd *crowd, uint32_t number, uint32_t *at) {
    wend_squads *squads = &crowd->squads;
    while (*at < squads->count && squads->items[*at].number < number)
        ++*at;
    if (*at < squads->count && squads->items[*at].number == number)
        return &squads->items[*at];
    if (!RESERVE(&crowd->memory, squads->items, squads->capacity, squads->count + 1))
        return NULL;
    memmove(squads->items + *at + 1, squads->items + *at,
            (squads->count++ - *at) * sizeof *squads->items);
    squads->items[*at] = (wend_squad){.number = number};
    return &squads->items[*at];
}

void wend_squads_update(wend_crowd *crowd) {
    wend_squads *squads = &crowd->squads;
    const wend_ranked *listed = &crowd->sorted;
    wend_sort(listed->keys, listed->count);
    for (uint32_t first = 0, end = 0, at = 0; first < listed->count; first = end) {
        while (end < listed->count && listed->keys[end] >> 32 == listed->keys[first] >> 32)
            end++;
        wend_squad *squad = need_squad(crowd, (uint32_t)(listed->keys[first] >> 32), &at);
        if (squad)
            squad->is_listed = true;
        if (squad && gather_members(crowd, listed->keys + first, end - first))
            update_squad(crowd, squad);
        else
            crowd->short_of_memory = true;
    }
    crowd->planner.queued += listed->count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < squads->count; i++) {
        wend_squad squad = squads->items[i];
        if (!squad.is_listed)
            RELEASE(&crowd->memory, squad.line, squad.capacity);
        squad.is_listed = false;
        if (squads->items[i].is_listed)
            squads->items[kept++] = squad;
    }
    squads->count = kept;
}

static void code_squad(wend_codec *codec, wend_crowd *crowd, wend_squad *squad) {
    wend_code_u32(codec, &squad->number);
    wend_code_u32(codec, &squad->members);
    wend_code_u32(codec, &squad->checks);
    CODE_DOUBLES(codec, 0, FAR, &squad->check_time, &squad->review_time);
    wend_code_bool(codec, &squad->has_opening);
    wend_code_count(codec, &squad->count, sizeof(wend_vec2));
    if (squad->count == 0 || !codec_check(codec, squad->count > 1 && map_surface(crowd->map)) ||
        !codec_need(codec, RESERVE(&crowd->memory, squad->line, squad->capacity, squad->count),
                    WEND_ERROR_MEMORY))
        return;
    const wend_ground_box limits = wend_ground_limits(crowd->map);
    wend_code_own_coord(codec, crowd->map, &squad->end.coord);
    wend_code_bool(codec, &squad->end.falls_short);
    for (wend_line_point *point = squad->line; point < squad->line + squad->count; point++) {
        wend_code_double(codec, &point->at.x, limits.low.x, limits.high.x);
        wend_code_double(codec, &point->at.y, limits.low.y, limits.high.y);
        if (map_has_floors(crowd->map))
            wend_code_height(codec, &point->z);
        if (codec->in && point > squad->line) {
            point->along = point[-1].along + vec2_distance(point[-1].at, point->at);
            codec_check(codec, point->along > point[-1].along);
        }
    }
}

void wend_squads_code(wend_codec *codec, wend_crowd *crowd) {
    wend_squads *squads = &crowd->squads;
    uint32_t count = squads->count;
    wend_code_count(codec, &count, 4 * sizeof(uint32_t));
    if (!codec_need(codec, RESERVE(&crowd->memory, squads->items, squads->capacity, count),
                    WEND_ERROR_MEMORY))
        return;
    if (codec->in)
        squads->count = count;
    for (uint32_t i = 0; i < count && codec->status == WEND_OK; i++) {
        code_squad(codec, crowd, &squads->items[i]);
        codec_check(codec, i == 0 || squads->items[i].number > squads->items[i - 1].number);
    }
}
