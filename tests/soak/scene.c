// The units of made-up scenes, and what happens to them.
#include "soak/scene.h"

#include <stdlib.h>

/// The units cover at most this share of the open ground.
#define MAX_DENSITY 0.1

static bool has_bodies(const scene *s) {
    return s->options.mode != WEND_CROWD_PATHS;
}

/// Whether a square keeps a margin from where the units start, or from the towers alone.
static bool is_apart(const scene *s, wend_place corner, int size, int margin, bool towers_alone) {
    for (const scene_unit *unit = s->units; unit < s->units + s->count; unit++) {
        const int room = unit->role == ROLE_TOWER && !towers_alone ? 0 : margin;
        if ((unit->role == ROLE_TOWER || !towers_alone) &&
            corner.x < unit->start.x + unit->size + room &&
            unit->start.x < corner.x + size + room &&
            corner.y < unit->start.y + unit->size + room && unit->start.y < corner.y + size + room)
            return false;
    }
    return true;
}

static bool is_connected(const scene *s, wend_place place, int size) {
    return wend_mover_may_reach(s->movers[size - 1], place, wend_xy(0, 0));
}

static wend_place roll_clear_place(scene *s, int size) {
    const wend_box all = {{0, 0, 0}, {s->width - 1, s->height - 1, 0}};
    wend_place place;
    do
        place = roll_place(&s->dice, all);
    while (!scene_is_clear(s, place, size) || !is_connected(s, place, size));
    return place;
}

static bool is_anothers_goal(const scene *s, wend_place place, int size) {
    for (const scene_unit *unit = s->units; unit < s->units + s->count; unit++)
        if (abs(unit->goal.x - place.x) < size + unit->size - 1 &&
            abs(unit->goal.y - place.y) < size + unit->size - 1)
            return true;
    return false;
}

static wend_place roll_goal(scene *s, int size) {
    wend_place goal = roll_clear_place(s, size);
    for (int tries = 0;
         tries < 1000 && (!is_apart(s, goal, size, 1, true) || is_anothers_goal(s, goal, size));
         tries++)
        goal = roll_clear_place(s, size);
    return goal;
}

static void give_orders(scene *s, scene_squad *squad) {
    scene_unit *units = s->units + squad->first;
    const wend_place rally = roll_goal(s, s->gap);
    if (squad->role == ROLE_FLOWER)
        wend_field_flow(squad->field, &rally, NULL, 1, NULL);
    for (scene_unit *unit = units; unit < units + squad->count && squad->role < ROLE_IDLER;
         unit++) {
        unit->order_time = s->now;
        if (squad->role == ROLE_CHASER) {
            assert_status(wend_unit_chase(s->crowd, unit->id, s->units[unit->quarry].id), WEND_OK);
            continue;
        }
        unit->goal = squad->role == ROLE_WORKER ? roll_goal(s, unit->size) : rally;
        assert_status(squad->role == ROLE_FLOWER ? wend_unit_flow(s->crowd, unit->id, squad->field)
                                                 : wend_unit_go(s->crowd, unit->id, unit->goal),
                      WEND_OK);
    }
}

/// A squad that goes to one place starts together. A tower leaves room on every side.
static bool roll_start(scene *s, const scene_squad *squad, wend_place camp, scene_unit *unit) {
    const int margin = squad->role == ROLE_TOWER ? s->gap + 1 : 0;
    for (int tries = 0; tries < 400; tries++) {
        const int reach =
            squad->role == ROLE_MARCHER || squad->role == ROLE_FLOWER ? 2 + tries / 8 : s->width;
        const wend_place place =
            roll_place(&s->dice, (wend_box){{camp.x - reach, camp.y - reach, 0},
                                            {camp.x + reach, camp.y + reach, 0}});
        unit->start = unit->goal = place;
        if (scene_is_clear(s, wend_xy(place.x - margin, place.y - margin),
                           unit->size + 2 * margin) &&
            is_apart(s, place, unit->size, 0, false) &&
            is_apart(s, place, unit->size, margin, true) && is_connected(s, place, unit->size))
            return true;
    }
    return false;
}

static double add_squad(scene *s, scene_role role, int count, double room) {
    static const double fullnesses[] = {1, 1, 0.9, 0.8, 0.6};
    scene_squad *squad = &s->squads[s->squad_count++];
    const wend_place camp = roll_clear_place(s, 1);
    const bool has_sizes =
        s->options.mode != WEND_CROWD_TILES && role != ROLE_FLOWER && chance(&s->dice, 50);
    const bool has_speeds = chance(&s->dice, 40);
    const double fullness = PICK(&s->dice, fullnesses);
    const int quarry = roll(&s->dice, s->count > 0 ? s->count : 1);
    *squad = (scene_squad){.role = role,
                           .first = s->count,
                           .field = role == ROLE_FLOWER ? wend_field_create(s->map, NULL) : NULL};
    while (squad->count < count && s->count < MAX_SCENE_UNITS && room > 0) {
        scene_unit unit = {.role = role, .squad = s->squad_count - 1, .quarry = quarry};
        unit.size = has_sizes && chance(&s->dice, 25) ? 1 + roll(&s->dice, s->gap) : 1;
        unit.radius = 0.5 * unit.size * (s->options.mode == WEND_CROWD_FREE ? fullness : 1);
        unit.speed = (has_speeds ? roll_real(&s->dice, 0.6, 1.8) : 1) / s->cell_time;
        if (!roll_start(s, squad, camp, &unit))
            break;
        const wend_unit_options options = {
            .mover = s->movers[unit.size - 1],
            .speed = unit.speed * s->cell,
            .radius = unit.radius * s->cell,
            .tag = (uint64_t)s->count,
            .immovable = role == ROLE_TOWER,
            .acceleration = s->limits > 0 && s->count % 5 != 1
                                ? unit.speed * unit.speed / (2 * s->limits) * s->cell
                                : 0,
            .turn_rate = s->limits > 0 && s->count % 5 != 2 ? unit.speed / s->limits : 0};
        assert_status(wend_unit_add(s->crowd, unit.start, &options, &unit.id), WEND_OK);
        s->units[s->count++] = unit;
        squad->count++;
        room -= unit.size * unit.size;
    }
    return room;
}

void scene_begin(scene *s, int seed, bool has_vehicles) {
    static const wend_crowd_mode modes[] = {WEND_CROWD_FREE, WEND_CROWD_TILES, WEND_CROWD_FREE,
                                            WEND_CROWD_PATHS, WEND_CROWD_FREE};
    static const double frames[] = {1.0 / 60, 1.0 / 30, 1.0 / 30, 0.1, 0.25};
    static const int sizes[] = {1, 2, 5, 12, 30, 70};
    *s =
        (scene){.dice.state = (uint64_t)seed * 7919, .options.mode = modes[seed % COUNT_OF(modes)]};
    s->limits = has_vehicles ? 0.3 + seed / 5 % 4 * 0.4 : 0;
    scene_make_map(s);
    s->options.search_budget = chance(&s->dice, 15) ? 600 : 0;
    s->crowd = wend_crowd_create(s->map, &s->options);
    s->cell_time = 1 / roll_real(&s->dice, 3, 8);
    s->frame = PICK(&s->dice, frames);
    s->story_end = chance(&s->dice, 30) ? 0 : roll_real(&s->dice, 10, 80) * s->cell_time;
    s->events_a_cell = chance(&s->dice, 20) ? 4 : 0.2;
    double room = MAX_DENSITY * (double)wend_mover_open_count(s->movers[0]);
    if (has_bodies(s) && chance(&s->dice, 30))
        room = add_squad(s, ROLE_TOWER, 1 + roll(&s->dice, 6), room);
    for (int squads = 1 + roll(&s->dice, 5); squads > 0; squads--) {
        scene_role role = (scene_role)roll(&s->dice, ROLE_TOWER);
        if ((role == ROLE_CHASER && s->count == 0) ||
            (role == ROLE_FLOWER && s->options.mode == WEND_CROWD_TILES))
            role = ROLE_MARCHER;
        room = add_squad(s, role,
                         role == ROLE_CHASER ? 1 + roll(&s->dice, 8) : PICK(&s->dice, sizes), room);
    }
    for (int i = 0; i < s->squad_count; i++)
        give_orders(s, &s->squads[i]);
}

void scene_end(scene *s) {
    wend_crowd_destroy(s->crowd);
    for (int i = 0; i < s->squad_count; i++)
        wend_field_destroy(s->squads[i].field);
    wend_map_destroy(s->map);
}

static void hold(scene *s, scene_unit *unit, bool held) {
    unit->is_held = held;
    assert_status(wend_unit_hold(s->crowd, unit->id, held), WEND_OK);
}

double scene_next_frame(scene *s) {
    const double seconds = s->frame * (chance(&s->dice, 2) ? 4 : roll_real(&s->dice, 0.8, 1.2));
    for (int i = 0; s->now >= s->story_end && i < s->count; i++)
        if (s->units[i].is_held)
            hold(s, &s->units[i], false);
    if (s->now < s->story_end && s->count > 0 &&
        roll_real(&s->dice, 0, 1) < s->events_a_cell * seconds / s->cell_time) {
        const int kind = roll(&s->dice, 20);
        scene_unit *unit = &s->units[roll(&s->dice, s->count)];
        if (kind < 2)
            give_orders(s, &s->squads[unit->squad]);
        else if (kind < 5)
            hold(s, unit, !unit->is_held);
        else
            scene_edit(s);
    }
    s->now += seconds;
    return seconds;
}
