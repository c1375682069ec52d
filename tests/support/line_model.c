// Straight lines, found by clipping the line to each cell near it.
#include "support/model_parts.h"

#include <stdlib.h>

enum { MAX_PIECES = 1024 };

/// The part of a line that lies in one cell, in shares of the whole.
typedef struct piece {
    wend_place cell;
    double from, to;
} piece;

/// Narrows a piece to the times at which `speed` times the time is below `limit`.
static void clip(piece *part, double speed, double limit) {
    if (speed > 0)
        part->to = fmin(part->to, limit / speed);
    else if (speed < 0)
        part->from = fmax(part->from, limit / speed);
    else if (limit <= 0)
        part->to = -1;
}

/// Each time is one division of exact numbers, so times that should be equal are.
static piece clip_to_cube(wend_place from, wend_place to, wend_place cell, double radius) {
    const int along[3] = {to.x - from.x, to.y - from.y, to.z - from.z};
    const int middle[3] = {cell.x - from.x, cell.y - from.y, cell.z - from.z};
    piece part = {cell, 0, 1};
    for (int axis = 0; axis < 3; axis++) {
        clip(&part, along[axis], radius + middle[axis]);
        clip(&part, -along[axis], radius - middle[axis]);
    }
    return part;
}

/// The line is moved a hair to one `hand`, so that it meets no corner.
static piece clip_to_hex(const model *world, wend_place from, wend_place to, wend_place cell,
                         int hand) {
    const wend_vec way = model_way(world, from, to);
    const double hair = hand * 1e-10 / length_of(way);
    wend_vec middle = model_way(world, from, cell);
    middle = (wend_vec){middle.x + hair * way.y, middle.y - hair * way.x, 0};
    piece part = {cell, 0, 1};
    for (int side = 0; side < 6; side++) {
        const double angle = (2 * side + !model_has_rows(world)) * atan(1) * 2 / 3;
        const double speed = way.x * cos(angle) + way.y * sin(angle);
        clip(&part, fabs(speed) < 1e-9 ? 0 : speed,
             0.5 + middle.x * cos(angle) + middle.y * sin(angle));
    }
    return part;
}

static wend_box box_round(wend_place a, wend_place b) {
    return (wend_box){
        {(a.x < b.x ? a.x : b.x) - 1, (a.y < b.y ? a.y : b.y) - 1, a.z < b.z ? a.z : b.z},
        {(a.x > b.x ? a.x : b.x) + 1, (a.y > b.y ? a.y : b.y) + 1, a.z > b.z ? a.z : b.z}};
}

static int by_time(const void *a, const void *b) {
    const double gap = ((const piece *)a)->from - ((const piece *)b)->from;
    return (gap > 0) - (gap < 0);
}

static bool has_step(const mover_model *mover, wend_place from, wend_place to) {
    const model *world = mover->world;
    oracle_step steps[ORACLE_MAX_STEPS];
    const wend_place start = model_wrap(world, from);
    if (!mover->oracle.is_open(mover, start))
        return false;
    for (int i = mover->oracle.steps(mover, start, steps); i-- > 0;)
        if (steps[i].next_door && same_place(steps[i].to, model_wrap(world, to)))
            return true;
    return false;
}

/// Where a walker comes to stand when it goes on to the next column: level or lower if it can, and
/// else as little higher as it can. Returns false unless that is within its step.
static bool stride(const mover_model *mover, wend_place from, wend_place *to) {
    oracle_step steps[ORACLE_MAX_STEPS];
    int z = INT32_MAX;
    for (int i = mover->oracle.steps(mover, from, steps); i-- > 0;)
        if (!steps[i].is_link && steps[i].to.x == to->x && steps[i].to.y == to->y &&
            steps[i].to.z < z)
            z = steps[i].to.z;
    to->z = z;
    return z < INT32_MAX && from.z - z <= (mover->rules.step > 0 ? mover->rules.step : 0);
}

static bool can_stride_anywhere(const mover_model *mover, wend_place from) {
    mover_model free = *mover;
    free.start = NULL;
    for (int i = 0; i < 9; i++)
        if (i != 4 &&
            !stride(&free, from, (wend_place[]){place_plus(from, i % 3 - 1, i / 3 - 1, 0)}))
            return false;
    return true;
}

/// What a line meets on its way.
typedef struct crossing {
    double mean; ///< The cost of the cells under it, or WEND_IMPASSABLE.
    double surcharges;
    int climbed;
    bool is_narrow; ///< Somewhere a walker cannot stride in some direction.
} crossing;

static crossing cross(const mover_model *mover, wend_place from, wend_place to, int hand) {
    const bool walks = mover->rules.walks;
    const wend_place aim = walks ? wend_xyz(to.x, to.y, from.z) : to;
    const wend_box near = box_round(from, aim);
    piece parts[MAX_PIECES];
    int count = 0;
    FOR_EACH_PLACE (cell, near) {
        parts[count] = hand ? clip_to_hex(mover->world, from, aim, cell, hand)
                            : clip_to_cube(from, aim, cell, 0.5);
        count += parts[count].from < parts[count].to;
    }
    qsort(parts, (size_t)count, sizeof *parts, by_time);
    crossing met = {0};
    for (piece *part = parts; part < parts + count; part++) {
        if (part > parts && !(walks ? stride(mover, part[-1].cell, &part->cell)
                                    : has_step(mover, part[-1].cell, part->cell)))
            return (crossing){.mean = WEND_IMPASSABLE};
        const wend_place cell = model_wrap(mover->world, part->cell);
        if (!box_holds(mover->world->bounds, cell) || !mover->oracle.is_open(mover, cell))
            return (crossing){.mean = WEND_IMPASSABLE};
        if (part > parts) {
            met.surcharges += step_surcharge(mover, part[-1].cell, part->cell);
            met.climbed += walks ? abs(part->cell.z - part[-1].cell.z) : 0;
        }
        met.is_narrow |= walks && mover->rules.size > 1 && !can_stride_anywhere(mover, cell);
        // What a hair's breadth adds is no length at all.
        if (part->to - part->from > 1e-7)
            met.mean += (part->to - part->from) * model_cell_cost(mover, cell);
    }
    return parts[count - 1].cell.z == to.z ? met : (crossing){.mean = WEND_IMPASSABLE};
}

/// A line crosses borders as a mover with every move would step over them.
static void give_all_moves(mover_model *mover) {
    wend_rules *rules = &mover->rules;
    if (mover->world->type == WEND_MAP_HEX)
        return;
    rules->corners = rules->moves == 4 || rules->moves == 6 ? WEND_CORNERS_AVOID : rules->corners;
    rules->moves = mover->world->type == WEND_MAP_VOLUME && !rules->walks ? 26 : 8;
}

static crossing trace(mover_model *mover, wend_place from, wend_place to) {
    give_all_moves(mover);
    if (mover->world->type != WEND_MAP_HEX || same_place(from, to))
        return cross(mover, from, to, 0);
    const crossing left = cross(mover, from, to, -1);
    const crossing right = cross(mover, from, to, 1);
    if (left.mean + right.mean < WEND_IMPASSABLE)
        return (crossing){.mean = (left.mean + right.mean) / 2,
                          .surcharges = (left.surcharges + right.surcharges) / 2};
    return (left.mean < right.mean) == (mover->rules.corners == WEND_CORNERS_AVOID) ? right : left;
}

/// Off its own moves, a big unit needs each place that it is ever less than a cell from.
static bool sweeps_clear(const mover_model *mover, wend_place from, wend_place to, crossing met) {
    to.z = mover->rules.walks ? from.z : to.z;
    const int along[3] = {abs(to.x - from.x), abs(to.y - from.y), abs(to.z - from.z)};
    const wend_box near = box_round(from, to);
    bool slants = false;
    for (int i = 0; i < 3; i++)
        slants |= along[i] && along[(i + 1) % 3] && along[i] != along[(i + 1) % 3];
    if (mover->rules.size <= 1 || !slants)
        return true;
    if (met.climbed > 0)
        return !met.is_narrow;
    FOR_EACH_PLACE (cell, near) {
        const piece part = clip_to_cube(from, to, cell, 1);
        if (part.from < part.to && !mover->oracle.is_open(mover, model_wrap(mover->world, cell)))
            return false;
    }
    return true;
}

double model_line_cost(const mover_model *mover, wend_place from, wend_place beyond) {
    mover_model goer;
    model_look(&goer, mover, mover->overlay);
    goer.start = &from;
    const crossing met = trace(&goer, from, beyond);
    if (met.mean >= WEND_IMPASSABLE || !sweeps_clear(mover, from, beyond, met))
        return WEND_IMPASSABLE;
    beyond.z = mover->rules.walks ? from.z + met.climbed : beyond.z;
    return met.mean * length_of(model_way(mover->world, from, beyond)) + met.surcharges;
}

bool model_sees(const mover_model *mover, wend_place from, wend_place beyond) {
    const wend_place ends[2] = {from, model_wrap(mover->world, beyond)};
    mover_model eye;
    model_look(&eye, mover, mover->overlay);
    eye.rules = (wend_rules){.moves = mover->rules.moves, .corners = mover->rules.corners};
    eye.move_count = 0;
    eye.start = NULL;
    eye.ends = ends;
    eye.looks = true;
    return trace(&eye, from, beyond).mean < WEND_IMPASSABLE;
}

int model_images(const model *world, wend_place from, wend_place to, wend_place images[9]) {
    const wend_place sides = box_sides(world->bounds);
    const double least = model_distance(world, from, to);
    int count = 0;
    for (int x = -world->wrap_x; x <= world->wrap_x; x++) {
        for (int y = -world->wrap_y; y <= world->wrap_y; y++) {
            images[count] = place_plus(to, x * sides.x, y * sides.y, 0);
            count += length_of(model_way(world, from, images[count])) < least + 1e-9;
        }
    }
    return count;
}
