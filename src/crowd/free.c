// What each unit of a free crowd wishes to do, and what comes of it.
#include "crowd/crowd.h"
#include "search/line.h"

/// The ranks of a unit that rests, that is going back to its place, and that has an order.
#define RANK_RESTING 0.0
#define RANK_RETURNING 0.25
#define RANK_ORDERED 1.0

enum { MAX_SUBSTEPS = 100000 };

static wend_flat flat_of_site(const wend_unit *unit, wend_site site) {
    const wend_mover *mover = unit->core.mover;
    const wend_flat cell = flat_cell(mover->map);
    return (wend_flat){(site.x + 0.5 + 0.5 * mover->body.x) * cell.x,
                       (site.y + 0.5 + 0.5 * mover->body.y) * cell.y};
}

static wend_flat flat_of_point(const wend_unit *unit, int32_t point) {
    return flat_of_site(unit, walk_site(&unit->walk, unit->core.mover->map, point));
}

static wend_site site_under(const wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    const wend_flat cell = flat_cell(mover->map);
    const wend_site site = {(int32_t)(unit->free.at.x / cell.x - 0.5 * mover->body.x),
                            (int32_t)(unit->free.at.y / cell.y - 0.5 * mover->body.y), 0};
    return block_clamp(lattice_block(&mover->map->lattice), site);
}

static bool is_near_wall(const wend_unit *unit) {
    const wend_moves *moves = &unit->core.mover->grid.moves;
    return moves->legal[layout_cell(&moves->layout, spot_of(unit->stance.site))] != ALL_MOVES;
}

static wend_vec world_way(const wend_map *map, wend_flat way) {
    return placement_world(&map->placement,
                           (wend_vec){way.x, map->placement.cell.y < 0 ? -way.y : way.y, 0});
}

static wend_flat flat_way(const wend_map *map, wend_vec way) {
    way = placement_ground(&map->placement, way);
    return (wend_flat){way.x, map->placement.cell.y < 0 ? -way.y : way.y};
}

static void show(const wend_map *map, wend_vec corner, wend_unit *unit) {
    unit->stance.position = vec_plus(corner, world_way(map, unit->free.at));
    unit->stance.velocity = world_way(map, unit->free.velocity);
}

/// The world position of the corner of the map's first cell.
static wend_vec map_corner(const wend_map *map) {
    return vec_minus(wend_map_to_world(map, map->lattice.first),
                     world_way(map, flat_scaled(flat_cell(map), 0.5)));
}

static wend_status free_admit(wend_crowd *crowd, wend_unit *unit,
                              const wend_unit_options *options) {
    const wend_flat cell = flat_cell(crowd->map);
    const double most = 0.5 * unit->core.mover->rules.size * fmin(cell.x, cell.y);
    const wend_flat offset = options ? flat_way(crowd->map, options->offset) : (wend_flat){0};
    unit->radius = unit->radius > 0 ? unit->radius : most;
    if (unit->radius > most || unit->radius < most / 1000)
        return wend_fail(
            &crowd->error, WEND_ERROR_ARGUMENT,
            "the radius %g is not from %g to %g: a wider unit needs a mover of a larger size",
            unit->radius, most / 1000, most);
    if (fabs(offset.x) >= cell.x / 2 || fabs(offset.y) >= cell.y / 2)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT,
                         "a unit's offset must keep it within its cell");
    if (options) {
        const wend_flat at = flat_plus(flat_of_site(unit, unit->stance.site), offset, 1);
        unit->free = (wend_free_unit){.at = at, .target = at, .home = at};
        unit->walk.done = true;
        show(crowd->map, map_corner(crowd->map), unit);
    }
    return WEND_OK;
}

static void leave_link(wend_unit *unit) {
    unit->free.link_left = 0;
    unit->walk.warned = false;
}

static void make_for(wend_unit *unit, int32_t point) {
    unit->walk.point = point - 1;
    unit->free.detours = false;
    leave_link(unit);
    unit->free.target = flat_of_point(unit, point);
    unit->free.beyond = 0;
    for (int32_t i = point; i + 1 < unit->walk.kept.path.count; i++)
        unit->free.beyond +=
            unit->walk.kept.steps[i].is_link
                ? 0
                : flat_length(flat_minus(flat_of_point(unit, i + 1), flat_of_point(unit, i)));
}

static bool free_halt(wend_crowd *crowd, wend_unit *unit) {
    (void)crowd;
    if (unit->free.link_left > 0)
        return false;
    // One that is only after a better path keeps to the old one meanwhile.
    if (!unit_is_under_way(unit) || unit->errand == ERRAND_FLOW) {
        unit->walk.done = true;
        unit->free.home = unit->free.escaping ? unit->free.home : unit->free.at;
    }
    return true;
}

static wend_site free_aim(wend_crowd *crowd, wend_unit *unit) {
    (void)crowd;
    unit->start = unit->stance.site;
    return unit->goal;
}

/// Units that go the same way get ranks that are close, so a whole stream has the right of way over
/// another.
static double rank_for(wend_flat way, uint32_t slot) {
    const double length = flat_length(way);
    return RANK_ORDERED + 1 + (length > 0 ? flat_dot(way, (wend_flat){0.8, 0.6}) / length : 0) +
           1e-9 * slot;
}

static void free_set_out(wend_crowd *crowd, wend_unit *unit) {
    const int32_t last = unit->walk.kept.path.count - 1;
    make_for(unit, last > 0 && unit->walk.kept.steps[0].is_line);
    unit->free.rank =
        rank_for(flat_minus(flat_of_point(unit, last), unit->free.at), crowd_slot(crowd, unit));
    unit->free.look_time = crowd->now + (crowd_slot(crowd, unit) % 16 + 1) *
                                            cell_width(crowd->map) / unit->core.speed / 16;
    unit->free.group = 0;
}

static bool free_notice(wend_crowd *crowd, wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    wend_site site;
    if (!view_milli(&mover->view, unit->stance.site) &&
        wend_nearest_open(mover, unit->stance.position, &site)) {
        if (!unit->free.escaping)
            unit_report(crowd, unit, WEND_EVENT_ESCAPED);
        unit->free.escaping = true;
        unit->free.home = flat_of_site(unit, site);
    }
    return !unit->walk.done && !unit->wants_path &&
           wend_crowd_path_is_spoilt(crowd, unit, unit->walk.point);
}

static double cost_to_point(const wend_crowd *crowd, const wend_unit *unit, wend_site from,
                            int32_t point) {
    const wend_view view = wend_view_make(unit->core.mover, &crowd->fixtures);
    return wend_line_price(&view, from, walk_site(&unit->walk, crowd->map, point), false);
}

/// Looks for the cell next door that is nearest to a point of the path, of those that see it.
static bool find_way_round(const wend_crowd *crowd, wend_unit *unit, int32_t point) {
    // Going back for a better view could go on for ever.
    const bool stalled =
        crowd->now - unit->least_time > 4 * cell_width(crowd->map) / unit->core.speed;
    const double left =
        flat_length(flat_minus(unit->free.target, flat_of_site(unit, unit->stance.site)));
    double least = WEND_IMPASSABLE;
    for (uint32_t legal = wend_grid_legal(&unit->core.mover->view, unit->stance.site); legal;
         legal &= legal - 1) {
        const wend_site next = site_of(spot_walk(spot_of(unit->stance.site), lowest_bit(legal), 1));
        if (stalled && flat_length(flat_minus(unit->free.target, flat_of_site(unit, next))) >= left)
            continue;
        const double cost = cost_to_point(crowd, unit, next, point);
        unit->free.via = cost < least ? flat_of_site(unit, next) : unit->free.via;
        least = fmin(cost, least);
    }
    return least != WEND_IMPASSABLE;
}

/// Skips a point that the unit has been pushed past. If it has lost sight of the next, it steps
/// round what is in the way, or else looks for a new path.
static void look_ahead(wend_crowd *crowd, wend_unit *unit) {
    const wend_walk *walk = &unit->walk;
    const int32_t next = walk->point + 1;
    const double cells =
        flat_length(flat_minus(unit->free.target, unit->free.at)) / cell_width(crowd->map);
    // A long line takes long to check, and a small push changes little about it.
    unit->free.look_time =
        crowd->now + (0.5 + cells / 16) * cell_width(crowd->map) / unit->core.speed;
    unit->free.detours = false;
    const double through = cost_to_point(crowd, unit, unit->stance.site, next);
    const bool may_skip = next + 1 < walk->kept.path.count && walk->kept.steps[next].is_line;
    const double direct =
        may_skip ? cost_to_point(crowd, unit, unit->stance.site, next + 1) : WEND_IMPASSABLE;
    if (direct != WEND_IMPASSABLE && direct <= through + walk->kept.steps[next].cost) {
        unit_report(crowd, unit, WEND_EVENT_WAYPOINT);
        make_for(unit, next + 1);
    } else if (through == WEND_IMPASSABLE) {
        unit->free.detours = find_way_round(crowd, unit, next);
        if (!unit->free.detours &&
            crowd->now - unit->least_time > cell_width(crowd->map) / unit->core.speed &&
            !wend_overlay_at(&crowd->fixtures, unit->stance.site).marks)
            wend_crowd_replan(crowd, unit);
    }
}

static bool is_vacant(const wend_crowd *crowd, const wend_unit *unit, wend_site site) {
    const wend_flat at = flat_of_site(unit, site);
    FOR_EACH_UNIT (other, crowd) {
        if (other != unit &&
            flat_length(flat_minus(other->free.at, at)) < unit->radius + other->radius)
            return false;
    }
    return true;
}

/// A link's far end, or if a unit is in the way there, a vacant place next door.
static wend_site landing_near(const wend_crowd *crowd, const wend_unit *unit, wend_site far_end) {
    const wend_moves *moves = &unit->core.mover->grid.moves;
    if (is_vacant(crowd, unit, far_end))
        return far_end;
    for (uint32_t legal =
             moves->legal[layout_cell(&moves->layout, spot_of(far_end))] & moves->allowed;
         legal; legal &= legal - 1) {
        const wend_site site = site_of(spot_walk(spot_of(far_end), lowest_bit(legal), 1));
        if (is_vacant(crowd, unit, site))
            return site;
    }
    return far_end;
}

/// Returns whether it is still at the link's near end.
static bool take_link(wend_crowd *crowd, wend_unit *unit, const wend_step *step, wend_site far_end,
                      double seconds) {
    wend_free_unit *f = &unit->free;
    if (!unit->walk.warned) {
        unit->walk.warned = true;
        unit_report_link(crowd, unit, step);
        f->link_left = step->cost * cell_width(crowd->map) / unit->core.speed + 1e-9;
        f->look_time = crowd->free.update_end; // The link's time begins with the next update.
    }
    f->link_left -= crowd->now >= f->look_time ? seconds : 0;
    if (f->link_left > 0)
        return true;
    leave_link(unit);
    unit_enter(crowd, unit, landing_near(crowd, unit, far_end));
    f->at = flat_of_site(unit, unit->stance.site);
    return false;
}

static double flow_left(const wend_crowd *crowd, const wend_unit *unit) {
    return wend_field_cost(unit->core.field, map_place(crowd->map, unit->start)) *
           cell_width(crowd->map);
}

/// One that has settled sets out again when the flow has changed where it did so.
static void heed_flow(wend_crowd *crowd, wend_unit *unit) {
    if (unit->errand != ERRAND_FLOW || unit->activity != WEND_ACTIVITY_ARRIVED ||
        flow_left(crowd, unit) == unit->free.beyond)
        return;
    unit->activity = WEND_ACTIVITY_WALKING;
    unit->least_left = FAR;
    crowd->fixtures_moved |= unit->immovable;
}

static void come_to_rest(wend_crowd *crowd, wend_unit *unit, wend_flat home) {
    unit->walk.done = true;
    unit->free.home = home;
    if (unit->errand == ERRAND_FLOW) {
        unit->start = unit->stance.site;
        unit->free.beyond = flow_left(crowd, unit);
    }
    if (unit_is_under_way(unit) && !unit->wants_path && !unit->ordered)
        unit_arrive(crowd, unit);
}

static double near_enough(const wend_unit *unit) {
    return fmax(unit->arrival_radius, unit->radius / 4);
}

static wend_flat wish_on_path(wend_crowd *crowd, wend_unit *unit, double speed, double seconds) {
    wend_free_unit *f = &unit->free;
    const wend_walk *walk = &unit->walk;
    if (crowd->now >= f->look_time && f->link_left == 0)
        look_ahead(crowd, unit);
    wend_flat way = flat_minus(f->target, f->at);
    double distance = flat_length(way);
    const int32_t next = walk->point + 1;
    if (next + 1 == walk->kept.path.count && distance <= near_enough(unit)) {
        come_to_rest(crowd, unit, unit->arrival_radius > 0 ? f->at : f->target);
    } else if (next + 1 < walk->kept.path.count && distance <= cell_width(crowd->map) / 2) {
        const wend_step *step = &walk->kept.steps[next];
        if (step->is_link &&
            take_link(crowd, unit, step, walk_site(walk, crowd->map, next + 1), seconds))
            return (wend_flat){0};
        if (next > 0 && !step->is_link)
            unit_report(crowd, unit, WEND_EVENT_WAYPOINT);
        make_for(unit, next + 1);
        way = flat_minus(f->target, f->at);
        distance = flat_length(way);
    }
    wend_crowd_track(crowd, unit, distance + f->beyond);
    // What it can see is judged from the middle of its cell, so among walls it keeps to the line
    // from there.
    const wend_flat middle = flat_of_site(unit, unit->stance.site);
    if (f->detours)
        way = flat_minus(f->via, f->at);
    else if (distance > 2 * cell_width(crowd->map) && is_near_wall(unit))
        way = flat_minus(
            flat_plus(middle, flat_minus(f->target, middle), cell_width(crowd->map) / distance),
            f->at);
    distance = flat_length(way);
    return walk->done || distance == 0 ? (wend_flat){0}
                                       : flat_scaled(way, fmin(speed / distance, 1 / seconds));
}

static wend_flat wish_in_flow(wend_crowd *crowd, wend_unit *unit, double speed, double seconds) {
    const wend_field *field = unit->core.field;
    const wend_place place = map_place(crowd->map, unit->stance.site);
    wend_vec direction;
    const wend_status status = wend_field_direction(
        field, vec_plus(map_corner(crowd->map), world_way(crowd->map, unit->free.at)), &direction);
    if (status == WEND_FOUND)
        come_to_rest(crowd, unit, unit->free.at);
    if (status == WEND_UNREACHABLE && unit->activity != WEND_ACTIVITY_NO_PATH) {
        unit->activity = WEND_ACTIVITY_NO_PATH;
        unit_report(crowd, unit, WEND_EVENT_NO_PATH);
    }
    if (status != WEND_OK) {
        leave_link(unit);
        return (wend_flat){0};
    }
    wend_place next;
    wend_step step;
    wend_site far_end;
    const wend_moves *moves = &unit->core.mover->grid.moves;
    const bool hemmed =
        moves->legal[layout_cell(&moves->layout, spot_of(unit->stance.site))] != ALL_MOVES;
    const bool steps = (hemmed || crowd->map->network.links.count) &&
                       wend_field_next(field, place, &next, &step) == WEND_OK &&
                       map_locate(crowd->map, next, &far_end);
    if (steps && step.is_link) {
        take_link(crowd, unit, &step, far_end, seconds);
        return (wend_flat){0};
    }
    leave_link(unit);
    unit->activity =
        unit->activity == WEND_ACTIVITY_NO_PATH ? WEND_ACTIVITY_WALKING : unit->activity;
    unit->free.beyond = wend_field_cost(field, place) * cell_width(crowd->map);
    unit->free.rank =
        RANK_ORDERED + 0.25 / (1 + unit->free.beyond) + 1e-9 * crowd_slot(crowd, unit);
    wend_crowd_track(crowd, unit, unit->free.beyond);
    // The field's direction is for a point. A disc that took it could lodge against a corner.
    const wend_flat way = steps && hemmed ? flat_minus(flat_of_site(unit, far_end), unit->free.at)
                                          : flat_way(crowd->map, direction);
    return flat_scaled(way, speed / fmax(flat_length(way), 1e-9 * unit->radius));
}

/// A unit that has been pushed from its place goes back, unless that comes to nothing for a while.
static wend_flat wish_at_rest(wend_crowd *crowd, wend_unit *unit, double speed, double seconds) {
    wend_free_unit *f = &unit->free;
    const wend_flat way = flat_minus(f->home, f->at);
    const double distance = flat_length(way);
    leave_link(unit);
    if (f->escaping && distance > 0)
        return flat_scaled(way, fmin(speed / distance, 1 / seconds));
    if (distance <= unit->radius / 4 || distance < unit->least_left - unit->radius / 8 ||
        f->borrowed > RANK_ORDERED) {
        unit->least_left = distance <= unit->radius / 4 ? FAR : distance;
        unit->least_time = crowd->now;
    }
    const bool lost = crowd->now - unit->least_time > 16 * unit->radius / speed;
    // One that had a goal of its own finds a path back to it.
    unit->ordered |= lost && f->group == 1 && unit->errand == ERRAND_GO &&
                     unit->activity == WEND_ACTIVITY_ARRIVED &&
                     !site_equals(unit->stance.site, unit->goal);
    if (f->group > 1 || lost)
        f->home = f->at;
    return distance <= unit->radius / 4 || f->group > 1
               ? (wend_flat){0}
               : flat_scaled(way, fmin(speed / distance, 1 / seconds));
}

static uint32_t goal_key(const wend_crowd *crowd, const wend_unit *unit) {
    if (unit->errand == ERRAND_FLOW)
        return UINT32_MAX;
    return unit->errand == ERRAND_NONE ? 0 : crowd->map->world->node(crowd->map, unit->goal);
}

/// Counts the units that have each goal, if any has set out since the last count.
static void count_groups(wend_crowd *crowd) {
    wend_table *groups = &crowd->free.groups;
    bool stale = false;
    FOR_EACH_UNIT (unit, crowd)
        stale |= unit->free.group == 0;
    wend_table_clear(groups);
    if (!stale || !wend_table_reserve(groups, &crowd->memory, crowd->units.count))
        return;
    FOR_EACH_UNIT (unit, crowd) {
        wend_pair *pair = table_first(groups, goal_key(crowd, unit));
        if (pair)
            pair->value++;
        else
            wend_table_add(groups, goal_key(crowd, unit), 1);
    }
    FOR_EACH_UNIT (unit, crowd)
        unit->free.group =
            unit->errand == ERRAND_NONE ? 1 : table_first(groups, goal_key(crowd, unit))->value;
}

static void make_disc(wend_crowd *crowd, wend_unit *unit, double seconds, wend_disc *disc) {
    wend_free_unit *f = &unit->free;
    // The cap matters only in an update that is too long for its steps.
    const double speed = fmin(unit->core.speed * wend_speed_at(unit->core.mover, unit->stance.site),
                              unit->radius / seconds / 2);
    heed_flow(crowd, unit);
    const bool flows = unit->errand == ERRAND_FLOW && unit->activity != WEND_ACTIVITY_ARRIVED;
    wend_flat wish = {0};
    // It kept to its old path only while there was hope of a better one.
    if (unit->activity == WEND_ACTIVITY_NO_PATH && !unit->walk.done) {
        unit->walk.done = true;
        f->home = f->escaping ? f->home : f->at;
    }
    if (!unit->held && !f->escaping && (flows || !unit->walk.done))
        wish = flows ? wish_in_flow(crowd, unit, speed, seconds)
                     : wish_on_path(crowd, unit, speed, seconds);
    else if (!unit->held)
        wish = wish_at_rest(crowd, unit, speed, seconds);
    const bool rests = !f->escaping && unit->walk.done && !flows;
    const bool still = wish.x == 0 && wish.y == 0;
    // One that has waited for long takes its turn.
    const double rank = rests ? (still ? RANK_RESTING : RANK_RETURNING) : f->rank;
    *disc = (wend_disc){f->at,
                        f->velocity,
                        f->press,
                        wish,
                        unit->radius,
                        speed,
                        unit->immovable || f->escaping ? rank + 8 : rank,
                        f->borrowed,
                        crowd_slot(crowd, unit),
                        unit->errand == ERRAND_NONE ? 0 : goal_key(crowd, unit),
                        unit->held || f->link_left > 0 || (unit->immovable && rests),
                        rests,
                        f->escaping,
                        !rests && (crowd->now - unit->least_time) * speed > 4 * unit->radius &&
                            flat_dot(f->glance, wish) < speed * speed / 2,
                        f->alarm};
}

/// A group fills a disc round its goal. One that touches it settles if it is within that, or can
/// get no nearer.
static bool should_settle(const wend_crowd *crowd, const wend_unit *unit, const wend_disc *disc) {
    const double left =
        unit->errand == ERRAND_FLOW
            ? unit->free.beyond
            : flat_length(flat_minus(unit->free.target, unit->free.at)) + unit->free.beyond;
    return left <= unit->radius * (1.15 * sqrt(unit->free.group) + 1) ||
           crowd->now - unit->least_time > 12 * unit->radius / disc->speed;
}

/// No wall stops a unit that is inside one, so the edge has to.
static wend_flat on_the_map(const wend_map *map, wend_flat at) {
    const wend_flat cell = flat_cell(map);
    const wend_flat end = {map->lattice.size.x * cell.x, map->lattice.size.y * cell.y};
    return (wend_flat){at.x < 0       ? 0
                       : at.x > end.x ? end.x
                                      : at.x,
                       at.y < 0       ? 0
                       : at.y > end.y ? end.y
                                      : at.y};
}

static void apply(wend_crowd *crowd, const wend_disc *disc, const wend_dodge *dodge,
                  double seconds) {
    wend_unit *unit = crowd_unit(crowd, disc->slot);
    wend_free_unit *f = &unit->free;
    // Creeping would never end, and would make it turn on the spot.
    const bool creeps = disc->rests && flat_dot(dodge->velocity, dodge->velocity) <
                                           1e-6 * disc->speed * disc->speed;
    f->velocity = creeps ? (wend_flat){0} : dodge->velocity;
    f->press = dodge->press;
    f->borrowed = dodge->borrowed;
    f->alarm = dodge->alarm;
    f->at = on_the_map(crowd->map, flat_plus(f->at, f->velocity, seconds));
    f->glance = flat_plus(f->glance, flat_minus(f->velocity, f->glance),
                          fmin(seconds * disc->speed / (1.5 * disc->radius), 1));
    const wend_site site = site_under(unit);
    if (!site_equals(site, unit->stance.site) &&
        (f->escaping || view_milli(&unit->core.mover->view, site))) {
        unit_enter(crowd, unit, site);
        f->look_time = (f->detours || is_near_wall(unit)) && f->link_left == 0 ? 0 : f->look_time;
    }
    if (f->escaping && view_milli(&unit->core.mover->view, site)) {
        f->escaping = false;
        unit->ordered |= unit_is_under_way(unit) && unit->errand != ERRAND_FLOW;
    }
    if (dodge->meets_settled && !disc->rests && disc->goal && should_settle(crowd, unit, disc))
        come_to_rest(crowd, unit, f->at);
}

/// No unit may move more than half its radius in a step.
static uint32_t count_steps(const wend_crowd *crowd, double seconds) {
    double steps = 1;
    FOR_EACH_UNIT (unit, crowd)
        if (2 * seconds * unit->core.speed * wend_speed_at(unit->core.mover, unit->stance.site) >
            steps * unit->radius)
            steps = 2 * seconds * unit->core.speed *
                    wend_speed_at(unit->core.mover, unit->stance.site) / unit->radius;
    return (uint32_t)fmin(ceil(steps - 1e-9), MAX_SUBSTEPS);
}

static void free_move(wend_crowd *crowd, double seconds) {
    wend_free *f = &crowd->free;
    const double began = crowd->now;
    double left = crowd->units.count > 0 ? seconds : 0;
    bool room = RESERVE(&crowd->memory, f->discs, f->disc_capacity, crowd->units.count);
    f->update_end = began + seconds;
    count_groups(crowd);
    for (uint32_t most = MAX_SUBSTEPS; left > 0 && room; most--) {
        // A unit may have come onto faster ground.
        const double step = left / min_uint(count_steps(crowd, left), most);
        crowd->now = began + (seconds - left);
        left -= step;
        f->count = 0;
        FOR_EACH_UNIT (unit, crowd)
            make_disc(crowd, unit, step, &f->discs[f->count++]);
        room = wend_avoid(crowd, step, apply);
    }
    crowd->short_of_memory |= !room;
    crowd->now = began;
    const wend_vec corner = map_corner(crowd->map);
    FOR_EACH_UNIT (unit, crowd) {
        show(crowd->map, corner, unit);
        if (flat_dot(unit->free.glance, unit->free.glance) >
            unit->core.speed * unit->core.speed / 16)
            unit_turn(crowd, unit, world_way(crowd->map, unit->free.glance));
    }
}

static void free_code(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    if (!unit)
        return;
    wend_free_unit *f = &unit->free;
    const wend_flat cell = flat_cell(crowd->map);
    const wend_site size = crowd->map->lattice.size;
    wend_flat *places[] = {&f->at, &f->target, &f->home, &f->via};
    wend_flat *ways[] = {&f->velocity, &f->glance, &f->press};
    double *amounts[] = {&f->beyond, &f->rank,      &f->borrowed,
                         &f->alarm,  &f->look_time, &f->link_left};
    for (size_t i = 0; i < sizeof places / sizeof(wend_flat *); i++) {
        wend_code_double(codec, &places[i]->x, 0, (size.x + WEND_MAX_SIZE) * cell.x);
        wend_code_double(codec, &places[i]->y, 0, (size.y + WEND_MAX_SIZE) * cell.y);
    }
    for (size_t i = 0; i < sizeof ways / sizeof(wend_flat *); i++) {
        wend_code_double(codec, &ways[i]->x, -FAR, FAR);
        wend_code_double(codec, &ways[i]->y, -FAR, FAR);
    }
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++)
        wend_code_double(codec, amounts[i], 0, HUGE_VAL);
    wend_code_u32(codec, &f->group);
    wend_code_bool(codec, &f->escaping);
    wend_code_bool(codec, &f->detours);
    codec_check(codec, unit->walk.done || unit->walk.point + 1 < unit->walk.kept.path.count);
}

static void free_release(wend_crowd *crowd) {
    wend_free *f = &crowd->free;
    RELEASE(&crowd->memory, f->discs, f->disc_capacity);
    RELEASE(&crowd->memory, f->sorted, f->sorted_capacity);
    RELEASE(&crowd->memory, f->keys, f->key_capacity);
    RELEASE(&crowd->memory, f->starts, f->start_capacity);
    wend_table_release(&f->groups, &crowd->memory);
}

const wend_gait wend_free_gait = {free_admit,  NULL,      free_halt, free_aim,    free_set_out,
                                  free_notice, free_move, free_code, free_release};
