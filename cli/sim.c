// wend sim: walks a scenario's pairs at once, as a crowd, and scores it from the units' positions.
#include "picture.h"
#include "session.h"
#include "trails.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FREE_TICKS_A_SECOND = 30, FREE_TICK_LIMIT = 18000, STEP_LIMIT = 10000 };

typedef struct sim_unit {
    wend_id id;
    int32_t cost; ///< The tick from which it has been on its goal.
    cli_trail trail;
} sim_unit;

typedef struct sim_run {
    const cli_session *session;
    wend_crowd_mode mode;
    bool is_free, on_mesh;
    bool y_is_up;                      ///< In the positions that the user sees.
    wend_vec first_cell, across, down; ///< In world units: cell 0,0, and the steps from it.
    double width;                      ///< Of a cell, on the ground.
    wend_trial *pairs;
    sim_unit *units;
    wend_crowd *crowd;
    FILE *trace;
    cli_trails trails;
    int32_t count, arrived, ticks;
    int32_t partial; ///< The units that are off their goals, but as near as they can get.
    double seconds;  ///< Time spent inside the library.
} sim_run;

/// Scenarios are for points, so their ends may lie against a wall or in a corner of the mesh.
static void make_room(const cli_session *session, wend_trial *pair) {
    for (int32_t i = 0; i < 2; i++) {
        wend_place *end = i ? &pair->goal : &pair->start;
        wend_place near;
        if (wend_mover_snap(wend_map_default_mover(session->map),
                            wend_map_to_world(session->map, *end), 1.5 * session->rules.radius,
                            &near) == WEND_OK)
            *end = near;
        pair->positions[i] = wend_ground_position(session->map, *end);
    }
}

static bool add_unit(sim_run *run, int32_t index, wend_error *error) {
    wend_trial *pair = &run->pairs[index];
    if (run->on_mesh)
        make_room(run->session, pair);
    const double width = run->width;
    wend_unit_options options = {.nearest = run->session->arguments->query.nearest};
    if (run->is_free) {
        options.speed = run->session->arguments->speed * width;
        options.radius = run->on_mesh ? run->session->rules.radius : width / 2;
    }
    wend_id *id = &run->units[index].id;
    if (wend_unit_add(run->crowd, pair->start, &options, id) == WEND_OK &&
        wend_unit_go(run->crowd, *id, pair->goal) == WEND_OK)
        return true;
    return fail(error, "%s:%lld: %s", display_name(run->session->arguments->files[1]),
                (long long)pair->line, wend_crowd_error(run->crowd));
}

static wend_vec way_from(wend_vec from, wend_vec to) {
    return (wend_vec){to.x - from.x, to.y - from.y, 0};
}

/// On a navigation mesh, a world unit stands in for a cell.
static void measure_cells(sim_run *run) {
    const cli_session *session = run->session;
    wend_grid_options layout;
    wend_map_layout(session->map, &layout);
    run->y_is_up = session->has_floors && layout.frame.axes == WEND_Y_UP;
    if (run->on_mesh) {
        run->across = (wend_vec){1, 0, 0};
        run->width = 1;
        return;
    }
    const wend_vec first = wend_map_to_world(session->map, wend_xy(0, 0));
    run->first_cell = first;
    run->across = way_from(first, wend_map_to_world(session->map, wend_xy(1, 0)));
    run->down = way_from(first, wend_map_to_world(session->map, wend_xy(0, 1)));
    run->width = layout.frame.cell_size.x;
}

static bool create_crowd(sim_run *run, wend_error *error) {
    const cli_session *session = run->session;
    const char *level = display_name(session->arguments->files[0]);
    if (session->type != WEND_MAP_GRID && session->type != WEND_MAP_HEX && !run->on_mesh)
        return fail(error, "%s: 'sim' needs a flat grid or a navigation mesh", level);
    if (run->on_mesh && !run->is_free)
        return fail(error, "%s: a navigation mesh has no cells, so it needs --mode free", level);
    if (!run->is_free && is_given(session->arguments, "speed"))
        return fail(error, "--speed needs --mode free");
    measure_cells(run);
    wend_error cause;
    const wend_crowd_options options = {.mode = run->mode,
                                        .muted = WEND_EVENT_FACING | WEND_EVENT_WAYPOINT,
                                        .search_budget = INT64_MAX / 4,
                                        .whole_steps = !run->is_free,
                                        .error = &cause};
    run->crowd = wend_crowd_create(session->map, &options);
    return run->crowd || fail(error, "%s: %s", level, cause.message);
}

/// Reads as many trials as --units asks for. Their lengths mean nothing here.
static bool read_pairs(sim_run *run, wend_error *error) {
    const cli_arguments *arguments = run->session->arguments;
    wend_scenario *scenario = wend_scenario_load(arguments->files[1], error);
    if (!scenario)
        return false;
    const int32_t held = wend_scenario_next_edit(scenario);
    const char *name = display_name(arguments->files[1]);
    run->count = arguments->units ? arguments->units : held + (held == 0);
    run->pairs = calloc((size_t)held + 1, sizeof *run->pairs);
    bool good = run->pairs || fail(error, "%s: no memory for its pairs", name);
    if (good && held < run->count)
        good = fail(error, "%s: --units asks for %d pairs, but it has %d", name, run->count, held);
    for (int32_t i = 0; good && i < run->count; i++)
        good =
            wend_scenario_play(scenario, i, run->session->level, &run->pairs[i], error) == WEND_OK;
    wend_scenario_destroy(scenario);
    return good;
}

static bool open_run(sim_run *run, wend_error *error) {
    const cli_arguments *arguments = run->session->arguments;
    if (!read_pairs(run, error))
        return false;
    run->units = calloc((size_t)run->count, sizeof *run->units);
    if (!run->units)
        return fail(error, "no memory for %d units", run->count);
    const double before = clock_seconds();
    bool good = create_crowd(run, error);
    for (int32_t i = 0; good && i < run->count; i++)
        good = add_unit(run, i, error);
    run->seconds = clock_seconds() - before;
    if (!good || !arguments->trace)
        return good;
    run->trace = fopen(arguments->trace, "w");
    return run->trace || fail(error, "%s: %s", arguments->trace, strerror(errno));
}

/// Returns false if the trace could not all be written.
static bool close_run(sim_run *run) {
    wend_crowd_destroy(run->crowd);
    free(run->trails.ends);
    free(run->units);
    free(run->pairs);
    if (!run->trace)
        return true;
    const bool written = !ferror(run->trace);
    return fclose(run->trace) == 0 && written;
}

static wend_vec position_in_cells(const sim_run *run, const wend_pose *pose) {
    const wend_map *map = run->session->map;
    if (run->on_mesh)
        return wend_ground_position(map, wend_navmesh_place(map, pose->position));
    if (!run->is_free)
        return (wend_vec){pose->place.x, pose->place.y, 0};
    const wend_vec way = way_from(run->first_cell, pose->position);
    const double area = run->across.x * run->down.y - run->across.y * run->down.x;
    return (wend_vec){(way.x * run->down.y - way.y * run->down.x) / area,
                      (way.y * run->across.x - way.x * run->across.y) / area, 0};
}

static void follow(sim_run *run, sim_unit *unit, wend_vec position) {
    const double cell = fmax(hypot(run->across.x, run->across.y), hypot(run->down.x, run->down.y));
    trail_extend(&run->trails, &unit->trail, position,
                 cell * fmax(run->session->arguments->speed / FREE_TICKS_A_SECOND, 1));
}

/// As seen from above, and on the goal's own floor.
static bool is_near_goal(const sim_run *run, wend_vec at, wend_vec goal) {
    const wend_vec way = {at.x - goal.x, at.y - goal.y, at.z - goal.z};
    const double rise = run->y_is_up ? way.y : way.z;
    return hypot(way.x, run->y_is_up ? way.z : way.y) <= 0.5 &&
           (!run->session->has_floors || fabs(rise) <= run->session->rules.body_height / 2);
}

/// Scores and traces the tick that has just ended.
static void observe(sim_run *run) {
    run->arrived = run->partial = 0;
    for (int32_t i = 0; i < run->count; i++) {
        wend_pose pose;
        wend_unit_pose(run->crowd, run->units[i].id, &pose);
        const wend_vec at = position_in_cells(run, &pose);
        if (is_near_goal(run, at, run->pairs[i].positions[1])) {
            run->arrived++;
        } else {
            run->units[i].cost = run->ticks + 1;
            run->partial += pose.partial;
        }
        if (wants_picture(run->session))
            follow(run, &run->units[i], pose.position);
        if (run->trace && run->session->has_floors)
            fprintf(run->trace, "%c[%.12g,%.12g,%.12g]", i ? ',' : '[', at.x, at.y, at.z);
        else if (run->trace)
            fprintf(run->trace, "%c[%.12g,%.12g]", i ? ',' : '[', at.x, at.y);
    }
    if (run->trace)
        fputs("]\n", run->trace);
}

/// A partial arrival counts only if --nearest asked for one.
static bool is_finished(const sim_run *run) {
    const bool nearest = run->session->arguments->query.nearest;
    return run->arrived + (nearest ? run->partial : 0) == run->count;
}

static bool walk(sim_run *run, wend_error *error) {
    const int32_t given = run->session->arguments->ticks;
    const int32_t limit = given ? given : run->is_free ? FREE_TICK_LIMIT : STEP_LIMIT;
    const bool terminal = isatty(STDERR_FILENO);
    double last_shown = clock_seconds();
    observe(run);
    while (!is_finished(run) && run->ticks < limit) {
        const double before = clock_seconds();
        if (wend_crowd_update(run->crowd, run->is_free ? 1.0 / FREE_TICKS_A_SECOND : 1) != WEND_OK)
            return fail(error, "%s", wend_crowd_error(run->crowd));
        run->seconds += clock_seconds() - before;
        run->ticks++;
        observe(run);
        if (terminal && before - last_shown > 0.25) {
            fprintf(stderr, "tick %d: %7d arrived\r", run->ticks, run->arrived);
            last_shown = before;
        }
    }
    if (terminal)
        fprintf(stderr, "%36s\r", "");
    return true;
}

static long long sum_of_costs(const sim_run *run) {
    long long sum = 0;
    for (int32_t i = 0; i < run->count; i++)
        sum += run->units[i].cost < run->ticks ? run->units[i].cost : run->ticks;
    return sum;
}

static bool picture_run(const sim_run *run, wend_error *error) {
    if (!wants_picture(run->session))
        return true;
    wend_picture_pin *pins = calloc((size_t)run->count, 2 * sizeof *pins);
    for (size_t i = 0; pins && i < (size_t)run->count; i++) {
        pins[2 * i] = (wend_picture_pin){.place = run->pairs[i].start, .role = WEND_ROLE_START};
        pins[2 * i + 1] = (wend_picture_pin){.place = run->pairs[i].goal, .role = WEND_ROLE_GOAL};
    }
    char caption[64];
    snprintf(caption, sizeof caption, "%d of %d arrived by tick %d", run->arrived, run->count,
             run->ticks);
    wend_picture picture = {.caption = caption,
                            .crowd = run->crowd,
                            .pins = pins,
                            .pin_count = 2 * run->count,
                            .trails = run->trails.ends,
                            .trail_count = run->trails.count};
    const bool good = pins && !run->trails.failed ? save_picture(run->session, &picture, error)
                                                  : fail(error, "no memory for the picture");
    free(pins);
    return good;
}

static void print_result(const sim_run *run, long long sum) {
    if (run->session->arguments->json) {
        printf("{\"units\":%d,\"arrived\":%d,\"ticks\":%d,\"sum_of_costs\":%lld,\"ms\":%.3f,"
               "\"partial\":%d}\n",
               run->count, run->arrived, run->ticks, sum, run->seconds * 1e3, run->partial);
        return;
    }
    printf("%d of %d arrived by tick %d, with a sum of costs of %lld, in %.1f ms\n", run->arrived,
           run->count, run->ticks, sum, run->seconds * 1e3);
    if (run->partial > 0)
        printf("%d got only as near as possible\n", run->partial);
}

static cli_exit simulate(const cli_session *session) {
    const cli_arguments *arguments = session->arguments;
    const bool on_mesh = session->type == WEND_MAP_NAVMESH;
    const wend_crowd_mode mode =
        on_mesh && !is_given(arguments, "mode") ? WEND_CROWD_FREE : arguments->mode;
    sim_run run = {
        .session = session, .mode = mode, .is_free = mode == WEND_CROWD_FREE, .on_mesh = on_mesh};
    wend_error error = {0};
    bool good = open_run(&run, &error) && walk(&run, &error) && picture_run(&run, &error);
    const long long sum = good ? sum_of_costs(&run) : 0;
    if (!close_run(&run) && good)
        good = fail(&error, "%s: cannot write the trace: %s", arguments->trace, strerror(errno));
    if (!good)
        return report_error(arguments->json, "%s", error.message);
    print_result(&run, sum);
    return EXIT_DONE;
}

static cli_exit run_sim(const cli_arguments *arguments) {
    cli_arguments walking = *arguments;
    walking.usual_radius = 0.5;
    return session_run(&walking, simulate);
}

const cli_command sim_command = {
    .name = "sim",
    .bit = FOR_SIM,
    .least_files = 2,
    .most_files = 2,
    .usage = "LEVEL SCEN",
    .summary = "Walks the start and goal pairs of a .scen scenario at once, as a crowd.",
    .details = "A tick is one step, or if free 1/30 s for discs of radius 0.5 at speed 2.\n"
               "It stops once every unit is on its goal, or if free within 0.5 of it.\n"
               "On a navigation mesh these are world units, and --radius sets the radius.",
    .example = "wend sim levels/cave.map levels/cave.map.scen --units 10 --mode tiles",
    .run = run_sim,
};
