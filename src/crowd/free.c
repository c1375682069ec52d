// A free crowd as a mode: admitting its units, turning their wishes into steps, and saving them.
#include "crowd/wish.h"

enum { MAX_SUBSTEPS = 100000 };

static wend_coord coord_under(const wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    const wend_flat cell = flat_cell(mover->map);
    const wend_coord coord = {(int32_t)(unit->free.at.x / cell.x - 0.5 * mover->body.x),
                              (int32_t)(unit->free.at.y / cell.y - 0.5 * mover->body.y), 0};
    return coord_box_clamp(lattice_box(&mover->map->lattice), coord);
}

static void show(const wend_map *map, wend_vec corner, wend_unit *unit) {
    unit->stance.position = vec_plus(corner, world_way(map, unit->free.at));
    unit->stance.velocity = world_way(map, unit->free.velocity);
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
        const wend_flat at = flat_plus(flat_of_coord(unit, unit->stance.coord), offset, 1);
        unit->free = (wend_free_unit){.at = at, .target = at, .home = at};
        unit->walk.done = true;
        show(crowd->map, map_corner(crowd->map), unit);
    }
    return WEND_OK;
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

static wend_coord free_aim(wend_crowd *crowd, wend_unit *unit) {
    (void)crowd;
    unit->start = unit->stance.coord;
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
    wend_wish_for_point(unit, last > 0 && unit->walk.kept.steps[0].is_line);
    unit->free.rank =
        rank_for(flat_minus(flat_of_point(unit, last), unit->free.at), crowd_slot(crowd, unit));
    unit->free.look_time = crowd->now + (crowd_slot(crowd, unit) % 16 + 1) *
                                            cell_width(crowd->map) / unit->core.speed / 16;
    unit->free.group = 0;
}

static bool free_notice(wend_crowd *crowd, wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    wend_coord coord;
    if (!view_cell_cost(&mover->view, unit->stance.coord) &&
        wend_nearest_open(mover, unit->stance.position, &coord)) {
        if (!unit->free.escaping)
            unit_report(crowd, unit, WEND_EVENT_ESCAPED);
        unit->free.escaping = true;
        unit->free.home = flat_of_coord(unit, coord);
    }
    return !unit->walk.done && !unit->wants_path &&
           wend_crowd_path_is_invalid(crowd, unit, unit->walk.point);
}

static uint32_t goal_key(const wend_crowd *crowd, const wend_unit *unit) {
    if (unit->errand == ERRAND_FLOW)
        return UINT32_MAX;
    return unit->errand == ERRAND_NONE ? 0 : crowd->map->ops->node(crowd->map, unit->goal);
}

/// Counts the units that have each goal, if any has set out since the last count.
static void count_groups(wend_crowd *crowd) {
    wend_table *groups = &crowd->free.groups;
    bool stale = false;
    FOR_EACH_UNIT (unit, crowd)
        stale |= unit->free.group == 0;
    wend_table_clear(groups);
    const bool room = !stale || wend_table_reserve(groups, &crowd->memory, crowd->units.count);
    crowd->short_of_memory |= !room;
    if (!stale || !room)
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
    const double speed =
        fmin(unit->core.speed * wend_speed_at(unit->core.mover, unit->stance.coord),
             unit->radius / seconds / 2);
    bool rests;
    const wend_flat wish = wend_wish(crowd, unit, speed, seconds, &rests);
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

static void apply_dodge(wend_crowd *crowd, const wend_disc *disc, const wend_dodge *dodge,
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
    const wend_coord coord = coord_under(unit);
    if (!coord_equals(coord, unit->stance.coord) &&
        (f->escaping || view_cell_cost(&unit->core.mover->view, coord))) {
        unit_enter(crowd, unit, coord);
        f->look_time = (f->detours || is_near_wall(unit)) && f->link_left == 0 ? 0 : f->look_time;
    }
    if (f->escaping && view_cell_cost(&unit->core.mover->view, coord)) {
        f->escaping = false;
        unit->ordered |= unit_is_under_way(unit) && unit->errand != ERRAND_FLOW;
    }
    if (dodge->meets_settled && !disc->rests && disc->goal && should_settle(crowd, unit, disc))
        wend_wish_rest(crowd, unit, f->at);
}

/// No unit may move more than half its radius in a step.
static uint32_t count_steps(const wend_crowd *crowd, double seconds) {
    double steps = 1;
    FOR_EACH_UNIT (unit, crowd)
        if (2 * seconds * unit->core.speed * wend_speed_at(unit->core.mover, unit->stance.coord) >
            steps * unit->radius)
            steps = 2 * seconds * unit->core.speed *
                    wend_speed_at(unit->core.mover, unit->stance.coord) / unit->radius;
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
        room = wend_avoid(crowd, step, apply_dodge);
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
    const wend_coord size = crowd->map->lattice.size;
    wend_flat *places[] = {&f->at, &f->target, &f->home, &f->via};
    wend_flat *ways[] = {&f->velocity, &f->glance, &f->press};
    double *amounts[] = {&f->rank, &f->borrowed, &f->alarm, &f->look_time, &f->link_left};
    for (size_t i = 0; i < sizeof places / sizeof(wend_flat *); i++) {
        wend_code_double(codec, &places[i]->x, 0, (size.x + WEND_MAX_SIZE) * cell.x);
        wend_code_double(codec, &places[i]->y, 0, (size.y + WEND_MAX_SIZE) * cell.y);
    }
    for (size_t i = 0; i < sizeof ways / sizeof(wend_flat *); i++) {
        wend_code_double(codec, &ways[i]->x, -FAR, FAR);
        wend_code_double(codec, &ways[i]->y, -FAR, FAR);
    }
    wend_code_double(codec, &f->beyond, 0, HUGE_VAL);
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++)
        wend_code_double(codec, amounts[i], 0, FAR);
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
