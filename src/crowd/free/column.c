// A mass marches as a column. If each member headed for the next corner, they would all meet
// there and go on in single file. So each measures how much of the mass is to its left and to its
// right, and how wide the ground ahead is, and takes its share of that width. With a crowd coming
// the other way, the column keeps to the right half of the ground.
#include "crowd/crowd.h"

enum { MAX_ABREAST = 384, SECTIONS = 3 };

// Lengths are in cells.

/// A disc looks for its place again whenever it has walked this far.
#define COLUMN_CHECK_CELLS 1.5
/// The ground is measured at this spacing along the path, and this far to each side.
#define SECTION_SPACING 3.5
#define SECTION_REACH 14.0
/// Ground that is open for this share of that counts as having no walls.
#define OPEN_SHARE 0.95
/// The members within this of a disc, and within STRIP before or behind it, are abreast of it.
#define ABREAST_REACH 9.0
#define STRIP 2.5
/// The ground that a disc needs, over the square of its radius.
#define ROOM_NEEDED 5.5
/// How much of its distance from the path a column keeps, for each look ahead.
#define KEPT_OFFSET 0.85
/// A disc leaves the column if the ground there costs more than this many times its path's.
#define COLUMN_RATE_TOLERANCE 1.5

wend_side_range wend_column_measure(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 way) {
    const double cell = unit_cell(unit);
    uint32_t slots[MAX_ABREAST];
    const uint32_t count = wend_discs_near(crowd, unit, unit->kinematics.coord, unit->disc.at,
                                           ABREAST_REACH * cell, slots, MAX_ABREAST);
    wend_side_range column = {0};
    for (uint32_t i = 0; i < min_uint(count, MAX_ABREAST - 1); i++) {
        const wend_body *other = &crowd->free.bodies[slots[i]];
        const wend_vec2 off = vec2_minus(other->at, unit->disc.at);
        if ((other->group != unit->group && vec2_dot(other->way, way) < 0.7) ||
            fabs(vec2_dot(off, way)) > STRIP * cell)
            continue;
        const double width = ROOM_NEEDED * other->radius * other->radius / (2 * STRIP * cell);
        const double right = clamp_double(0.5 + vec2_cross(way, off) / (2 * other->radius), 0, 1);
        column.low -= width * (1 - right);
        column.high += width * right;
    }
    return column;
}

/// How far the middle of a disc can go to each side of a point of its path.
static wend_side_range measure_ground(const wend_crowd *crowd, const wend_unit *unit,
                                      wend_coord near, wend_vec2 at, wend_vec2 way) {
    const wend_surface_ops *surface = crowd->free.surface;
    const wend_mover *mover = unit->core.mover;
    const double reach = SECTION_REACH * unit_cell(unit);
    const wend_coord coord = surface->place_at(mover, near, at);
    if (!view_cell_cost(&mover->view, coord))
        return (wend_side_range){-reach, reach};
    return (wend_side_range){
        -reach * surface->raycast(mover, coord, at, vec2_plus(at, vec2_right(way), -reach)).share +
            disc_inset(unit),
        reach * surface->raycast(mover, coord, at, vec2_plus(at, vec2_right(way), reach)).share -
            disc_inset(unit)};
}

/// Where a disc belongs, if its column is to fit into some ground.
static double fit_column(double side, wend_side_range column, wend_side_range ground) {
    const double spare = ground.high - ground.low - (column.high - column.low);
    if (spare > 0)
        return clamp_double(side, ground.low - column.low, ground.high - column.high);
    return ground.low + (ground.high - ground.low) * column.low / (column.low - column.high);
}

static bool find_place_in_column(const wend_crowd *crowd, wend_unit *unit, double rate) {
    wend_disc *disc = &unit->disc;
    const double cell = unit_cell(unit);
    const double spacing = SECTION_SPACING * cell;
    wend_polyline lane;
    (unit->route.has_path ? wend_polyline_trace_path
                          : wend_polyline_trace)(crowd, unit, (SECTIONS + 1) * spacing, &lane);
    wend_vec2 at[SECTIONS + 2];
    wend_vec2 way;
    for (int i = 0; i < SECTIONS + 2; i++)
        if (!wend_polyline_point(&lane, i * spacing, &at[i], &way))
            return false;
    const wend_vec2 here = vec2_direction(vec2_minus(at[1], at[0]));
    const wend_side_range column = disc->mass.abreast;
    const double side = vec2_cross(here, vec2_minus(disc->at, at[0]));
    wend_side_range ground[SECTIONS];
    wend_vec2 ways[SECTIONS];
    wend_coord places[SECTIONS];
    double target = KEPT_OFFSET * side;
    // The furthest section asks first, and the nearest has the last word.
    for (int i = SECTIONS; i-- > 0;) {
        ways[i] = vec2_direction(vec2_minus(at[i + 2], at[i]));
        places[i] = wend_polyline_place(&lane, (i + 1) * spacing);
        ground[i] = measure_ground(crowd, unit, places[i], at[i + 1], ways[i]);
        if (disc->mass.oncoming_time > 0 &&
            (ground[i].high - ground[i].low < OPEN_SHARE * 2 * SECTION_REACH * cell))
            ground[i].low =
                min_double((ground[i].low + ground[i].high) / 2 + unit->radius, ground[i].high);
        target = fit_column(target, column, ground[i]);
    }
    disc->mass.is_on_wrong_side =
        disc->mass.oncoming_time > 0 && side < ground[0].low - unit->radius - cell / 2;
    for (int i = 1; i >= 0; i--) {
        const wend_vec2 aim = vec2_plus(at[i + 1], vec2_right(ways[i]),
                                        clamp_double(target, ground[i].low, ground[i].high));
        const wend_ray_hit hit = wend_disc_cast_to(crowd, unit, places[i], aim);
        if (hit.share == 1 && (disc->corridor.wades || hit.rate <= COLUMN_RATE_TOLERANCE * rate) &&
            vec2_dot(vec2_minus(aim, disc->at), here) > cell) {
            disc->corridor.aim = aim;
            disc->corridor.aim_z = hit.z;
            return true;
        }
    }
    return false;
}

bool wend_column_choose_aim(const wend_crowd *crowd, wend_unit *unit, double rate) {
    const wend_body *body = &crowd->free.bodies[unit->slot];
    wend_corridor *corridor = &unit->disc.corridor;
    corridor->check_in =
        COLUMN_CHECK_CELLS * unit_cell_time(unit) * (0.75 + unit->slot % 16 / 32.0);
    corridor->is_in_column = body->is_in_mass && body->is_in_stream &&
                             !unit->disc.passage.is_narrow && steps_are_two_way(unit->core.mover) &&
                             find_place_in_column(crowd, unit, rate);
    return corridor->is_in_column;
}
