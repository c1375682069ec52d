// Random calls of those that command an army.
#include "support/crowd_fuzz.h"

enum { MAX_POINTS = 4 };

static wend_vec roll_way(crowd_fuzz *d, double cells) {
    const double x = roll_real(&d->dice, -cells, cells);
    return (wend_vec){x * d->width, roll_real(&d->dice, -cells, cells) * d->width, 0};
}

static wend_vec roll_position(crowd_fuzz *d, int mover) {
    const wend_place place = model_roll_place(d->world, &d->world->movers[mover]);
    const wend_vec middle = wend_mover_to_world(d->movers[mover], place);
    const wend_vec off = roll_way(d, 0.4);
    return (wend_vec){middle.x + off.x, middle.y + off.y, middle.z};
}

static void give_order(crowd_fuzz *d, const wend_id *ids, int count, wend_id other) {
    rng *dice = &d->dice;
    wend_place points[MAX_POINTS];
    wend_vec offsets[CROWD_FUZZ_UNITS];
    wend_order order = {.kind = roll(dice, WEND_ORDER_FLOW), .unit = other, .points = points};
    for (int i = 0; i < MAX_POINTS; i++)
        points[i] = model_roll_place(d->world, &d->world->movers[0]);
    for (int i = 0; i < count; i++)
        offsets[i] = roll_way(d, 3);
    order.place = points[0];
    order.position = roll_position(d, 0);
    order.point_count = 1 + roll(dice, MAX_POINTS);
    order.queue = chance(dice, 25);
    order.patrol = order.kind != WEND_ORDER_UNIT && chance(dice, 15);
    order.nearest = chance(dice, 30);
    order.keep_pace = chance(dice, 40);
    order.stand_ground = chance(dice, 20);
    order.overlay = chance(dice, 25) ? d->overlay : NULL;
    order.facing = roll_way(d, roll(dice, 2));
    if (order.kind != WEND_ORDER_UNIT && chance(dice, 50)) {
        order.formation = 1 + roll(dice, WEND_FORMATION_OFFSETS);
        order.offsets = order.formation == WEND_FORMATION_OFFSETS ? offsets : NULL;
        order.abreast = roll(dice, 3);
    } else if (chance(dice, 60)) {
        order.next_to = chance(dice, 50);
        order.within = order.next_to ? 0 : roll_real(dice, 0.1, 5) * d->width;
        order.sight = !order.next_to && chance(dice, 40) ? d->movers[1] : NULL;
    }
    BOTH(d, wend_crowd_order, ids, count, &order);
}

static void change_options(crowd_fuzz *d, wend_id id) {
    rng *dice = &d->dice;
    wend_unit_options options;
    assert_ok(wend_unit_get_options(d->crowd, id, &options));
    options.tag ^= chance(dice, 20);
    options.mover = d->movers[options.tag % 2];
    options.radius = chance(dice, 20) ? 0.3 * d->width : 0;
    options.team = (uint8_t)roll(dice, 2);
    options.layer = chance(dice, 20);
    options.priority = (int8_t)(roll(dice, 3) - 1);
    options.acceleration = chance(dice, 40) ? roll_real(dice, 1, 8) * d->width : 0;
    options.turn_rate = chance(dice, 40) ? roll_real(dice, 1, 8) : 0;
    BOTH(d, wend_unit_set_options, id, &options);
}

void crowd_fuzz_command(crowd_fuzz *d) {
    wend_id ids[CROWD_FUZZ_UNITS];
    const int count = wend_crowd_units(d->crowd, ids, NULL, CROWD_FUZZ_UNITS);
    if (count == 0 || count > CROWD_FUZZ_UNITS)
        return;
    const int kind = roll(&d->dice, 12);
    const int first = roll(&d->dice, count);
    const wend_id other = ids[roll(&d->dice, count)];
    const wend_vec position = roll_position(d, 0);
    const wend_vec way = roll_way(d, chance(&d->dice, 50) ? 3 : 0);
    const wend_place place = model_roll_place(d->world, &d->world->movers[0]);
    if (kind == 0)
        BOTH(d, wend_unit_teleport, other, position);
    if (kind == 1)
        BOTH(d, wend_unit_drive, other, way);
    if (kind == 2)
        BOTH(d, wend_unit_knock_back, other, way, 0.5);
    if (kind == 3)
        SPARING (d->world->book)
            wend_overlay_set(d->overlay, place, (wend_marks)first % 2, 5);
    if (kind >= 4 && kind < 7)
        change_options(d, other);
    if (kind >= 7)
        give_order(d, ids + first, 1 + roll(&d->dice, count - first), other);
}
