// All of the game's pathfinding calls are in this file. It makes a map and two crowds, turns the
// players' commands into orders, and reads back poses and events once a frame.
#include "meadow.h"

#include <math.h>

enum { EYESIGHT = 9 * TILE, CAMP_X = 3 * TILE };

// Setting up --------------------------------------------------------------------------------------

/// A mover says what the terrains mean to one kind of unit.
static bool make_map(meadow *m) {
    wend_terrain ground[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++)
        ground[i] = level_ground(i % COLUMNS, i / COLUMNS);
    m->map = wend_grid_create(COLUMNS, ROWS,
                              &(wend_grid_options){.frame.cell_size.x = TILE, .terrains = ground});
    if (!m->map)
        return false;
    wend_mover *feet = wend_map_default_mover(m->map);
    for (int terrain = WATER; terrain <= TOWER; terrain++)
        wend_mover_set_terrain_cost(feet, (wend_terrain)terrain, WEND_IMPASSABLE);
    // New movers begin with the default one's costs.
    m->tracks = wend_mover_create(m->map, &(wend_rules){.size = 2});
    m->wings = wend_mover_create(m->map, &(wend_rules){0});
    m->arrows = wend_mover_create(m->map, &(wend_rules){0});
    if (!m->tracks || !m->wings || !m->arrows)
        return false;
    for (int terrain = CLIFF; terrain <= TOWER; terrain++)
        wend_mover_set_terrain_cost(m->wings, (wend_terrain)terrain, 1);
    // No unit has this mover. It is for lines of sight, which cross water.
    return wend_mover_set_terrain_cost(m->arrows, WATER, 1) == WEND_OK;
}

static bool add_soldier(meadow *m, int index) {
    const recruit r = level_recruit(index);
    const wend_unit_options options = {
        .mover = r.kind == TANK    ? m->tracks
                 : r.kind == FLYER ? m->wings
                                   : NULL,
        .radius = kinds[r.kind].radius,
        .speed = kinds[r.kind].speed,
        .acceleration = kinds[r.kind].acceleration,
        .turn_rate = kinds[r.kind].turn_rate,
        .team = r.team,
        .layer = r.kind == FLYER ? AIR : GROUND,
        .priority = r.kind == TANK ? 1 : 0, // Those on foot make way for a tank.
        .nearest = true,                    // If towers close the choke, go as near as possible.
        .tag = (uint64_t)index};
    soldier *s = &m->soldiers[index];
    *s = (soldier){.kind = r.kind, .team = r.team, .target = NOBODY};
    return wend_unit_add(m->armies, r.place, &options, &s->id) == WEND_OK;
}

bool meadow_open(meadow *m) {
    *m = (meadow){.scent_goal = {-1, -1, 0}};
    if (!make_map(m))
        return false;
    m->armies = wend_crowd_create(m->map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    m->swarm = wend_crowd_create(m->map, &(wend_crowd_options){.mode = WEND_CROWD_SWARM});
    m->scent = wend_field_create(m->map, NULL);
    bool good = m->armies && m->swarm && m->scent;
    for (int i = 0; good && i < SOLDIERS; i++)
        good = add_soldier(m, i);
    if (good)
        meadow_update(m, 0); // A field must hold a flow before units can follow it.
    for (int i = 0; good && i < MIDGES; i++) {
        wend_id midge;
        const wend_unit_options options = {.speed = TILE * (1 + 2.0 * i / MIDGES)};
        const wend_place place = wend_xy(47 + i % 2, i / 2 % ROWS);
        good = wend_unit_add(m->swarm, place, &options, &midge) == WEND_OK &&
               wend_unit_flow(m->swarm, midge, m->scent) == WEND_OK;
    }
    return good;
}

void meadow_close(meadow *m) {
    wend_crowd_destroy(m->armies);
    wend_crowd_destroy(m->swarm);
    wend_field_destroy(m->scent);
    wend_map_destroy(m->map); // This frees its movers too.
}

// Finding units -----------------------------------------------------------------------------------

/// Lists the indices of the soldiers that pass a filter, nearest first.
static int find(meadow *m, wend_unit_filter filter, int found[SOLDIERS]) {
    wend_id ids[SOLDIERS];
    const int count = wend_crowd_find_units(m->armies, &filter, ids, SOLDIERS);
    for (int i = 0; i < count; i++) {
        wend_pose pose = {0};
        wend_unit_pose(m->armies, ids[i], &pose);
        found[i] = (int)pose.tag;
    }
    return count;
}

squad meadow_in_box(meadow *m, int team, wend_vec a, wend_vec b) {
    const wend_unit_filter box = {.has_box = true, .corners = {a, b}, .teams = 1U << team};
    int found[SOLDIERS];
    squad inside = 0;
    for (int i = find(m, box, found); i-- > 0;)
        inside |= ONLY(found[i]);
    return inside;
}

int meadow_at(meadow *m, int team, wend_vec position) {
    const wend_unit_filter near = {.center = position, .radius = 6, .teams = 1U << team};
    int found[SOLDIERS];
    return find(m, near, found) > 0 ? found[0] : NOBODY;
}

/// The nearest enemy that a soldier can see and hit, and that it has not found crowded; or NOBODY.
static int find_target(meadow *m, const soldier *s) {
    const wend_unit_filter enemies = {.center = s->pose.position,
                                      .radius = EYESIGHT,
                                      .teams = 1U << (s->team == PLAYER ? COMPUTER : PLAYER),
                                      .layers = kinds[s->kind].hits_air ? 0 : 1U << GROUND};
    int found[SOLDIERS];
    for (int i = 0, count = find(m, enemies, found); i < count; i++) {
        bool visible = false;
        wend_line_of_sight(s->kind == FLYER ? m->wings : m->arrows, s->pose.place,
                           m->soldiers[found[i]].pose.place, NULL, &visible);
        if (visible && !(s->crowded & ONLY(found[i])))
            return found[i];
    }
    return NOBODY;
}

// Orders ------------------------------------------------------------------------------------------

/// Gives one order to the living members of a squad, so that Wend can move them as a group.
static void command(meadow *m, squad who, const wend_order *order, bool alert) {
    wend_id ids[SOLDIERS];
    int count = 0;
    for (int i = 0; i < SOLDIERS; i++) {
        soldier *s = &m->soldiers[i];
        if (!s->id || !(who & ONLY(i)))
            continue;
        // An attack lasts as long as its target, so an order that waited behind it could wait long.
        if (order->queue && s->target != NOBODY)
            wend_unit_stop(m->armies, s->id);
        ids[count++] = s->id;
        s->target = NOBODY;
        s->crowded = 0;
        s->alert = alert;
    }
    wend_crowd_order(m->armies, ids, count, order);
}

void meadow_march(meadow *m, squad who, march how) {
    const wend_order order = {.kind = WEND_ORDER_POSITION,
                              .position = how.goal,
                              .formation = how.formation,
                              .facing = how.facing,
                              .keep_pace = true, // Or the fast would leave the tanks behind.
                              .queue = how.queue,
                              .patrol = how.patrol};
    command(m, who, &order, how.alert);
}

void meadow_stop(meadow *m, squad who) {
    command(m, who, &(wend_order){.kind = WEND_ORDER_STOP}, false);
}

/// One order covers the whole fight: Wend follows the target, and closes in again if it moves away.
static void engage(meadow *m, soldier *s, int target) {
    const double range = kinds[s->kind].range;
    const bool shoots_from_ground = range > 0 && s->kind != FLYER;
    const wend_order order = {.kind = WEND_ORDER_UNIT,
                              .unit = m->soldiers[target].id,
                              .next_to = range == 0, // Swordsmen spread out around the target.
                              .within = range,
                              .sight = shoots_from_ground ? m->arrows : NULL,
                              .stand_ground = shoots_from_ground};
    if (wend_crowd_order(m->armies, &s->id, 1, &order) == WEND_OK)
        s->target = target;
}

void meadow_attack(meadow *m, squad who, int target) {
    for (int i = 0; i < SOLDIERS; i++) {
        soldier *s = &m->soldiers[i];
        if (s->id && who & ONLY(i) &&
            (kinds[s->kind].hits_air || m->soldiers[target].kind != FLYER)) {
            s->crowded = 0;
            engage(m, s, target);
        }
    }
}

void meadow_drive_hero(meadow *m, wend_vec direction) {
    soldier *hero = &m->soldiers[HERO];
    const double length = hypot(direction.x, direction.y);
    const double scale = length > 0 ? kinds[hero->kind].speed / length : 0;
    // A driven unit keeps its order, and would take it up again when the keys are let go.
    if (length > 0)
        meadow_stop(m, ONLY(HERO));
    if (length > 0 || hero->driven)
        wend_unit_drive(m->armies, hero->id,
                        (wend_vec){direction.x * scale, direction.y * scale, 0});
    hero->driven = length > 0;
}

// Fighting and building ---------------------------------------------------------------------------

bool meadow_in_range(const meadow *m, int index) {
    const soldier *s = &m->soldiers[index];
    wend_pose now; // The pose of the last update may be from before its newest order.
    return s->target != NOBODY && wend_unit_pose(m->armies, s->id, &now) == WEND_OK &&
           now.activity == WEND_ACTIVITY_ARRIVED && !now.partial;
}

void meadow_knock_back(meadow *m, int index, wend_vec way) {
    wend_unit_knock_back(m->armies, m->soldiers[index].id, way, 0.25);
}

void meadow_fell(meadow *m, int index) {
    soldier *s = &m->soldiers[index];
    for (int i = 0; i < SOLDIERS; i++)
        if (i == index || m->soldiers[i].target == index)
            meadow_stop(m, ONLY(i));
    if (index == HERO) {
        wend_unit_teleport(m->armies, s->id, (wend_vec){CAMP_X, HEIGHT / 2.0, 0});
    } else {
        wend_unit_remove(m->armies, s->id);
        s->id = 0;
    }
}

wend_terrain meadow_ground(const meadow *m, int x, int y) {
    return wend_map_terrain(m->map, wend_xy(x, y));
}

/// The crowds notice the edit in their next update, and units find new paths by themselves.
bool meadow_toggle_tower(meadow *m, wend_vec position) {
    const int x = (int)(position.x / TILE) / 2 * 2, y = (int)(position.y / TILE) / 2 * 2;
    const bool stands = meadow_ground(m, x, y) == TOWER;
    const wend_unit_filter site = {
        .center = {(x + 1) * TILE, (y + 1) * TILE, 0}, .radius = TILE, .layers = 1U << GROUND};
    int found[SOLDIERS];
    bool clear = x * TILE > CAMP_X && find(m, site, found) == 0; // The camp stays open.
    for (int i = 0; i < 4; i++)
        clear &= meadow_ground(m, x + i % 2, y + i / 2) == GRASS;
    if (!stands && !clear)
        return false;
    m->scent_goal = wend_xy(-1, -1); // Unlike a crowd, a field is the game's to keep up to date.
    const wend_box cells = {wend_xy(x, y), wend_xy(x + 1, y + 1)};
    return wend_map_fill_terrain(m->map, cells, stands ? GRASS : TOWER) == WEND_OK;
}

// Each frame --------------------------------------------------------------------------------------

/// An attacker that arrives with `partial` has found no room at its target, so it takes another.
/// If there is no other, it keeps its order and waits for a gap.
static void read_events(meadow *m) {
    int32_t count;
    const wend_event *events = wend_crowd_events(m->armies, &count);
    for (int i = 0; i < count; i++) {
        soldier *s = &m->soldiers[events[i].tag];
        if (events[i].type != WEND_EVENT_ARRIVED || !events[i].partial || s->target == NOBODY)
            continue;
        s->crowded |= ONLY(s->target);
        const int other = find_target(m, s);
        if (other != NOBODY) {
            engage(m, s, other);
            m->second_choices++;
        }
    }
}

void meadow_update(meadow *m, double seconds) {
    wend_crowd_update(m->armies, seconds);
    for (soldier *s = m->soldiers; s < m->soldiers + SOLDIERS; s++)
        if (s->id)
            wend_unit_pose(m->armies, s->id, &s->pose);
    read_events(m);
    for (soldier *s = m->soldiers; s < m->soldiers + SOLDIERS; s++) {
        const bool marches =
            s->pose.activity == WEND_ACTIVITY_WAITING || s->pose.activity == WEND_ACTIVITY_WALKING;
        const bool looks = s->id && s->target == NOBODY && !s->driven && (s->alert || !marches);
        const int target = looks ? find_target(m, s) : NOBODY;
        if (target != NOBODY)
            engage(m, s, target);
    }
    const wend_place hero = m->soldiers[HERO].pose.place;
    if (hero.x != m->scent_goal.x || hero.y != m->scent_goal.y) {
        m->scent_goal = hero;
        wend_field_flow(m->scent, &hero, NULL, 1, NULL);
    }
    wend_crowd_update(m->swarm, seconds);
    wend_crowd_units(m->swarm, NULL, m->midges, MIDGES);
}

void meadow_draw_debug(const meadow *m, const wend_canvas *canvas) {
    wend_draw_map(wend_map_default_mover(m->map), canvas);
    wend_draw_field(m->scent, canvas);
    wend_draw_crowd(m->swarm, canvas);
    wend_draw_crowd(m->armies, canvas);
}
