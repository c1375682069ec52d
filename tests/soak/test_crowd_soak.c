// Plays made-up scenes, and checks what a crowd promises: true arrival, promptness, progress, calm
// and safety. With the arguments FIRST COUNT it plays those seeds, and lists each that fails. A
// third argument gives the units limits on acceleration and turning.
#include "soak/scene.h"
#include "support/crowd_fuzz.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEEDS_IN_TEST = 60 };

#define PROMPT_SECONDS 0.5
/// A unit has turned around if it goes against the way that it went this many cells' walk ago.
#define GLANCE_CELLS 0.25

typedef struct unit_record {
    wend_pose pose;
    wend_vec glance_at, glance_way;
    int turns;
    double walked;
    double buried_until; ///< Until then it may be in a new wall, or on another unit.
    bool was_buried;
} unit_record;

typedef struct watch {
    scene s;
    unit_record records[MAX_SCENE_UNITS];
    double glance_time;
    wend_mover *plain; ///< Of size 1, and no ground slows it.
    wend_field *field;
    char fault[256];
} watch;

static bool report(watch *w, const char *promise, int unit, const char *what, double figure) {
    const wend_place place = w->records[unit].pose.place;
    if (!w->fault[0])
        snprintf(w->fault, sizeof w->fault,
                 "%s: at %.1f s in mode %d, unit %d (role %d) at %d,%d %s (%.3g)", promise,
                 w->s.now, w->s.options.mode, unit, w->s.units[unit].role, place.x, place.y, what,
                 figure);
    return false;
}

static double cells_between(const watch *w, wend_vec a, wend_vec b) {
    return hypot(a.x - b.x, a.y - b.y) / w->s.cell;
}

static bool is_travelling(const wend_pose *pose) {
    return pose->activity == WEND_ACTIVITY_WAITING || pose->activity == WEND_ACTIVITY_WALKING ||
           pose->activity == WEND_ACTIVITY_STUCK;
}

/// Whether a unit of another squad, or another worker, stands near a place.
static bool is_wanted_by_others(const watch *w, int i, wend_place place) {
    const scene *s = &w->s;
    for (int j = 0; j < s->count; j++) {
        const wend_place other = w->records[j].pose.place;
        if (j != i &&
            (s->units[j].squad != s->units[i].squad || s->units[i].role != ROLE_MARCHER) &&
            hypot(other.x - place.x, other.y - place.y) < 2 * s->gap + 1)
            return true;
    }
    return false;
}

// Safe --------------------------------------------------------------------------------------------

static void check_body(watch *w, int i, const wend_pose *pose, double seconds) {
    const scene *s = &w->s;
    unit_record *record = &w->records[i];
    const scene_unit *unit = &s->units[i];
    const double moved = cells_between(w, pose->position, record->pose.position);
    wend_place under;
    record->walked += moved;
    record->pose = *pose;
    if (wend_map_from_world(s->map, pose->position, &under) != WEND_OK)
        report(w, "safe", i, "is off the map", 0);
    // A large unit may stride over a narrow pit. If it falls in, it never arrives.
    else if (box_holds(s->pit, under) && unit->size == 1)
        report(w, "safe", i, "has fallen into the pit", 0);
    if (wend_mover_cell_cost(s->movers[unit->size - 1], pose->place) == WEND_IMPASSABLE &&
        !record->was_buried && !unit->is_held && record->buried_until == 0)
        record->buried_until = s->now + 4 * s->cell_time;
    record->was_buried |= wend_map_terrain(s->map, pose->place) == WEND_WALL;
    if (wend_map_terrain(s->map, under) == WEND_WALL && s->now > s->story_end + 40 * s->cell_time)
        report(w, "safe", i, "is in a wall", 0);
    if (moved > 1.01 * unit->speed * seconds / 0.7)
        report(w, "safe", i, "has jumped", moved);
    if (moved > 0 && unit->role == ROLE_TOWER)
        report(w, "safe", i, "has been pushed, though it is immovable", moved);
}

static void check_apart(watch *w) {
    const scene *s = &w->s;
    for (int i = 0; i < s->count; i++) {
        for (int j = 0; j < i; j++) {
            const unit_record *a = &w->records[i];
            const unit_record *b = &w->records[j];
            const double touch = s->units[i].radius + s->units[j].radius;
            if (s->options.mode == WEND_CROWD_TILES && same_place(a->pose.place, b->pose.place))
                report(w, "safe", i, "shares its place with another", j);
            if (s->options.mode == WEND_CROWD_FREE &&
                fabs(a->pose.position.x - b->pose.position.x) < touch * s->cell &&
                s->now > fmax(a->buried_until, b->buried_until) &&
                cells_between(w, a->pose.position, b->pose.position) < 0.97 * touch)
                report(w, "safe", i, "overlaps another", j);
        }
    }
}

// True arrival ------------------------------------------------------------------------------------

/// A pack may be loose, and lie to one side of its goal, but it cannot reach further than its units
/// and the others that rest in their way could fill.
static void check_in_pack(watch *w, int i, wend_place goal) {
    const scene *s = &w->s;
    wend_place under;
    wend_map_from_world(s->map, w->records[i].pose.position, &under);
    wend_field_flow(w->field, &goal, NULL, 1, &(wend_field_query){.mover = w->plain});
    const double distance = wend_field_cost(w->field, under);
    double members = 0;
    double nearer = 0;
    for (const scene_unit *unit = s->units; unit < s->units + s->count; unit++)
        members += unit->squad == s->units[i].squad && unit->role != ROLE_WORKER
                       ? unit->size * unit->size
                       : 0;
    for (int cell = 0; cell < s->width * s->height; cell++)
        nearer += wend_field_cost(w->field, wend_xy(cell % s->width, cell / s->width)) <
                  distance - 2 * s->gap - 1;
    // In a narrow aisle a pack is a queue.
    if (nearer > 12 * members && (s->gap > 1 || distance > 1.5 * members))
        report(w, "true arrival", i, "has arrived far from its goal", distance);
}

static void check_arrival(watch *w, int i) {
    const scene *s = &w->s;
    const scene_unit *unit = &s->units[i];
    // It may not have seen its quarry's last step.
    if (unit->role != ROLE_CHASER ||
        (s->now > s->story_end && !w->records[unit->quarry].pose.moving))
        check_in_pack(w, i,
                      unit->role == ROLE_CHASER ? w->records[unit->quarry].pose.place : unit->goal);
}

// Each frame --------------------------------------------------------------------------------------

static void glance(watch *w) {
    w->glance_time = w->s.now + GLANCE_CELLS * w->s.cell_time;
    for (unit_record *record = w->records; record < w->records + w->s.count; record++) {
        const wend_vec at = record->pose.position;
        const wend_vec way = {at.x - record->glance_at.x, at.y - record->glance_at.y, 0};
        const double lengths =
            hypot(way.x, way.y) * hypot(record->glance_way.x, record->glance_way.y);
        const bool is_brisk = cells_between(w, at, record->glance_at) > GLANCE_CELLS / 4;
        record->turns += is_brisk && way.x * record->glance_way.x + way.y * record->glance_way.y <
                                         -0.5 * lengths;
        record->glance_way = is_brisk ? way : (wend_vec){0};
        record->glance_at = at;
    }
}

static void check_events(watch *w) {
    int32_t count;
    const wend_event *events = wend_crowd_events(w->s.crowd, &count);
    for (const wend_event *event = events; count-- > 0; event++) {
        const int i = (int)event->tag;
        if (event->type == WEND_EVENT_ARRIVED && event->partial && w->s.story_end == 0 &&
            w->s.units[i].role != ROLE_CHASER && !is_wanted_by_others(w, i, w->s.units[i].goal))
            report(w, "true arrival", i, "says that it fell short of a goal that is free", 0);
        if (event->type == WEND_EVENT_ESCAPED) {
            w->records[i].was_buried = true;
            w->records[i].buried_until = HUGE_VAL;
        }
    }
}

/// Returns how many units have yet to come to rest.
static int play_frame(watch *w) {
    scene *s = &w->s;
    wend_pose poses[MAX_SCENE_UNITS];
    wend_crowd_stats stats;
    const double seconds = scene_next_frame(s);
    int busy = 0;
    assert_status(wend_crowd_update(s->crowd, seconds), WEND_OK);
    wend_crowd_units(s->crowd, NULL, poses, MAX_SCENE_UNITS);
    wend_crowd_get_stats(s->crowd, &stats);
    if (stats.spent > stats.budget + CROWD_BUDGET_OVERRUN)
        report(w, "prompt", 0, "is in a crowd that overran its budget", (double)stats.spent);
    for (int i = 0; i < s->count; i++) {
        const bool was_travelling = is_travelling(&w->records[i].pose);
        unit_record *record = &w->records[i];
        check_body(w, i, &poses[i], seconds);
        busy += is_travelling(&poses[i]) || poses[i].moving;
        if (record->buried_until == HUGE_VAL && s->now > s->story_end && !s->units[i].is_held)
            record->buried_until = s->now + 40 * s->cell_time;
        if (poses[i].activity == WEND_ACTIVITY_ARRIVED && poses[i].moving)
            report(w, "true arrival", i, "has arrived, but moves", 0);
        if (poses[i].activity == WEND_ACTIVITY_ARRIVED && was_travelling)
            check_arrival(w, i);
        if (poses[i].activity == WEND_ACTIVITY_WAITING && !s->options.search_budget &&
            !record->was_buried && s->now - seconds > s->units[i].order_time + PROMPT_SECONDS)
            report(w, "prompt", i, "still waits for its route", 0);
    }
    check_events(w);
    check_apart(w);
    if (s->now >= w->glance_time)
        glance(w);
    return busy;
}

// The end -----------------------------------------------------------------------------------------

static void check_end(watch *w, int i) {
    const scene *s = &w->s;
    const scene_unit *unit = &s->units[i];
    const unit_record *record = &w->records[i];
    const double from_home =
        hypot(record->pose.place.x - unit->start.x, record->pose.place.y - unit->start.y);
    if (unit->role < ROLE_IDLER && record->pose.activity != WEND_ACTIVITY_ARRIVED)
        report(w, "progress", i, "has not arrived: its activity is", record->pose.activity);
    if (record->pose.moving)
        report(w, "calm", i, "does not come to rest", 0);
    if (unit->role == ROLE_CHASER && record->pose.activity == WEND_ACTIVITY_ARRIVED)
        check_arrival(w, i);
    if (record->turns > 20 + record->walked / 2)
        report(w, "calm", i, "has turned around too often", record->turns);
    if (unit->role == ROLE_IDLER && s->story_end == 0 && from_home > 4 * unit->size + 1 &&
        !is_wanted_by_others(w, i, unit->start))
        report(w, "calm", i, "has not come back to its place", from_home);
}

/// Returns what went wrong, or an empty text.
static const char *play_scene(int seed, bool has_vehicles) {
    static watch w;
    scene *s = &w.s;
    memset(&w, 0, sizeof w);
    scene_begin(s, seed, has_vehicles);
    w.plain = wend_mover_create(s->map, NULL);
    wend_mover_set_terrain_cost(w.plain, 2, 1);
    wend_mover_set_terrain_cost(w.plain, 3, 1);
    w.field = wend_field_create(s->map, NULL);
    for (int i = 0; i < s->count; i++) {
        wend_unit_pose(s->crowd, s->units[i].id, &w.records[i].pose);
        w.records[i].glance_at = w.records[i].pose.position;
    }
    // That is time for the slowest to cross the map twice through mud, and for all to use one door.
    const double deadline =
        s->story_end + (7 * (s->width + s->height) + 8 * s->count) * (1 + s->limits) * s->cell_time;
    double calm_since = 0;
    while (!w.fault[0] && s->now < deadline &&
           s->now < fmax(calm_since, s->story_end) + 20 * s->cell_time)
        calm_since = play_frame(&w) > 0 ? s->now : calm_since;
    for (int i = 0; i < s->count; i++)
        check_end(&w, i);
    wend_field_destroy(w.field);
    scene_end(s);
    return w.fault;
}

TEST(made_up_scenes_keep_the_promises_of_a_crowd) {
    for (int seed = 0; try_seed(seed, SEEDS_IN_TEST); seed++)
        assert_string_equal(play_scene(seed, false), "");
}

TEST(they_are_kept_by_vehicles_too) {
    for (int seed = 0; try_seed(seed, SEEDS_IN_TEST / 2); seed++)
        assert_string_equal(play_scene(seed, true), "");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(made_up_scenes_keep_the_promises_of_a_crowd),
        cmocka_unit_test(they_are_kept_by_vehicles_too),
    };
    if (argc < 3)
        return cmocka_run_group_tests(tests, NULL, NULL);
    int failures = 0;
    setvbuf(stdout, NULL, _IOLBF, 0);
    const int first = (int)strtol(argv[1], NULL, 10);
    for (int seed = first; seed < first + strtol(argv[2], NULL, 10); seed++) {
        const char *fault = play_scene(seed, argc > 3);
        if (fault[0])
            failures += printf("seed %d, %s\n", seed, fault) > 0;
    }
    return failures > 0;
}
