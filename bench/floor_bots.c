// A hundred bots on random trips for ten minutes. It checks that none overlaps another, leaves the
// floor or stays stuck, and compares the time of a tick with DetourCrowd's on the same trips.
#include "floor_bots.h"

#include "floor_levels.h"
#include "measure.h"
#include "peer_recast_crowd.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wend/io.h>

enum {
    BOTS = 100,
    TICKS_A_SECOND = 30,
    TICKS = 600 * TICKS_A_SECOND,
    MOST_GOALS = 1024,
    HUBS_TRIED = 32
};

/// The peer's bots walk only for so long, since nothing about them is checked.
enum { PEER_TICKS = TICKS / 5 };

/// A bot walks this many of its heights in a second.
#define HEIGHTS_A_SECOND 1.75
/// Bots overlap if they are nearer than this share of their two radii.
#define TOUCH_SHARE 0.99
/// A bot is held up for as long as it neither arrives nor gets this many radii from where it was,
/// and it stays stuck if that lasts for STUCK_SECONDS.
#define PROGRESS_RADII 12.0
#define STUCK_SECONDS 60.0

typedef struct bot_level {
    wend_map *map;
    wend_search *search;
    wend_rules rules;
    bool has_z_up;
    wend_place goals[MOST_GOALS]; ///< Each can be reached from all the others.
    int goal_count;
    level_triangles triangles; ///< It has none if they are not known.
    bench_recast *recast;      ///< May be NULL.
} bot_level;

typedef struct bot_tally {
    double time, longest_tick; ///< In microseconds.
    int trips, overlaps;
} bot_tally;

typedef struct bot_run {
    const bot_level *level;
    wend_crowd *crowd;
    bench_recast_crowd *peer;
    wend_id ids[BOTS];
    wend_pose poses[BOTS];
    uint64_t seeds[2][BOTS]; ///< For each bot's goals: in Wend, and in the peer.
    wend_vec marks[BOTS];    ///< Where each last made progress.
    int stuck_ticks[BOTS];

    bot_tally own, theirs;
    int off_floor, stuck, longest_stuck, links;
} bot_run;

typedef struct bot_totals {
    int overlaps, off_floor, levels;
    double longest_stuck, worst_ratio;
} bot_totals;

/// Microseconds of this thread's own time, which other programs do not disturb.
static double processor_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void add_tick(bot_tally *tally, double began) {
    const double time = processor_time() - began;
    tally->time += time;
    tally->longest_tick = fmax(tally->longest_tick, time);
}

static bool is_two_way(const bot_level *level, wend_place a, wend_place b) {
    wend_path path;
    return wend_find(level->search, a, b, NULL, &path) == WEND_FOUND &&
           wend_find(level->search, b, a, NULL, &path) == WEND_FOUND;
}

/// Keeps the largest set of goals that can all be reached from each other.
static void keep_joined_goals(bot_level *level) {
    wend_place hub = level->goals[0];
    int most = 0;
    for (int i = 0; i < level->goal_count; i++) {
        int joined = 0;
        for (int j = 0; j < level->goal_count; j++)
            joined += is_two_way(level, level->goals[i], level->goals[j]);
        hub = joined > most ? level->goals[i] : hub;
        most = joined > most ? joined : most;
    }
    int kept = 0;
    for (int i = 0; i < level->goal_count; i++)
        if (is_two_way(level, hub, level->goals[i]))
            level->goals[kept++] = level->goals[i];
    level->goal_count = kept;
}

static wend_vec with_y_up(const bot_level *level, wend_vec at) {
    return level->has_z_up ? (wend_vec){at.x, at.z, at.y} : at;
}

static bool bots_overlap(const wend_rules *rules, wend_vec a, wend_vec b) {
    const double touch = TOUCH_SHARE * 2 * rules->radius;
    return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z) < touch * touch &&
           fabs(a.y - b.y) < rules->body_height / 2;
}

static int count_overlaps(const wend_rules *rules, const wend_vec positions[BOTS]) {
    int count = 0;
    for (int i = 0; i < BOTS; i++)
        for (int j = 0; j < i; j++)
            count += bots_overlap(rules, positions[i], positions[j]);
    return count;
}

/// Puts the bots at random places from which the goals can be reached, clear of each other.
static void add_bots(bot_run *run, wend_vec starts[BOTS]) {
    const bot_level *level = run->level;
    const wend_unit_options options = {.speed = HEIGHTS_A_SECOND * level->rules.body_height};
    uint64_t seed = 0;
    for (int count = 0; count < BOTS;) {
        wend_place place;
        if (++seed > 1000ULL * BOTS ||
            wend_find_random(level->search, level->goals[0], seed, NULL, &place) != WEND_FOUND)
            bench_fail("there is no room for the bots");
        starts[count] = with_y_up(level, wend_map_to_world(level->map, place));
        bool has_room = is_two_way(level, place, level->goals[0]);
        for (int i = 0; i < count && has_room; i++)
            has_room = !bots_overlap(&(wend_rules){.radius = 1.1 * level->rules.radius,
                                                   .body_height = 2 * level->rules.body_height},
                                     starts[i], starts[count]);
        if (has_room && wend_unit_add(run->crowd, place, &options, &run->ids[count]) == WEND_OK) {
            run->seeds[0][count] = run->seeds[1][count] = seed;
            count++;
        }
    }
}

static wend_place next_goal(const bot_level *level, uint64_t *seed) {
    return level->goals[bench_random(seed, level->goal_count)];
}

/// Whether a bot is over its mover's mesh, with its feet within a step of that.
static bool is_on_mesh(const bot_level *level, wend_vec feet) {
    wend_navmesh_hit hit;
    return wend_navmesh_raycast(wend_map_default_mover(level->map), feet, feet, &hit) == WEND_OK &&
           fabs(with_y_up(level, hit.position).y - with_y_up(level, feet).y) <=
               1.01 * level->rules.max_climb;
}

/// The same by the level's own triangles, none of which may be in its body.
static bool is_on_triangles(const bot_level *level, wend_vec feet) {
    const body_contact contact = sweep_body(level->triangles, &level->rules, feet, feet);
    return contact.depth <= 0 && contact.hover <= level->rules.max_climb;
}

static void check_bot(bot_run *run, int bot, int tick) {
    const bot_level *level = run->level;
    const wend_pose *pose = &run->poses[bot];
    const wend_vec at = pose->position;
    const wend_vec mark = run->marks[bot];
    const bool is_stuck = pose->activity != WEND_ACTIVITY_ARRIVED &&
                          hypot(hypot(at.x - mark.x, at.z - mark.z), at.y - mark.y) <
                              PROGRESS_RADII * level->rules.radius;
    run->marks[bot] = is_stuck ? mark : at;
    run->stuck_ticks[bot] = is_stuck ? run->stuck_ticks[bot] + 1 : 0;
    if (run->stuck_ticks[bot] == STUCK_SECONDS * TICKS_A_SECOND && run->stuck++ < 3)
        printf("  a bot is stuck at %g,%g,%g\n", at.x, at.y, at.z);
    run->longest_stuck =
        run->stuck_ticks[bot] > run->longest_stuck ? run->stuck_ticks[bot] : run->longest_stuck;
    // The triangles are slow to search, so the bots take turns with them.
    const bool has_turn = level->triangles.count > 0 && tick % (4 * BOTS) == 4 * bot;
    if (!pose->on_link && (!is_on_mesh(level, pose->position) ||
                           (has_turn && !is_on_triangles(level, pose->position)))) {
        if (run->off_floor++ < 3)
            printf("  a bot is off the floor at %g,%g,%g\n", at.x, at.y, at.z);
    }
}

static void count_links(bot_run *run) {
    int32_t count;
    const wend_event *events = wend_crowd_events(run->crowd, &count);
    for (const wend_event *event = events; event < events + count; event++)
        run->links += event->type == WEND_EVENT_LINK;
}

static void tick_own_bots(bot_run *run, int tick) {
    wend_vec positions[BOTS];
    const double began = processor_time();
    for (int bot = 0; bot < BOTS; bot++)
        if (run->poses[bot].activity == WEND_ACTIVITY_ARRIVED || tick == 0) {
            wend_unit_go(run->crowd, run->ids[bot], next_goal(run->level, &run->seeds[0][bot]));
            run->own.trips += tick > 0;
        }
    if (wend_crowd_update(run->crowd, 1.0 / TICKS_A_SECOND) != WEND_OK)
        bench_fail("%s", wend_crowd_error(run->crowd));
    wend_crowd_units(run->crowd, NULL, run->poses, BOTS);
    add_tick(&run->own, began);
    for (int bot = 0; bot < BOTS; bot++) {
        positions[bot] = with_y_up(run->level, run->poses[bot].position);
        check_bot(run, bot, tick);
    }
    count_links(run);
    run->own.overlaps += count_overlaps(&run->level->rules, positions);
}

static void tick_peers_bots(bot_run *run, int tick) {
    wend_vec positions[BOTS];
    const double began = processor_time();
    for (int bot = 0; bot < BOTS; bot++)
        if (bench_recast_crowd_is_done(run->peer, bot)) {
            bench_recast_crowd_send(
                run->peer, bot,
                wend_map_to_world(run->level->map, next_goal(run->level, &run->seeds[1][bot])));
            run->theirs.trips += tick > 0;
        }
    bench_recast_crowd_update(run->peer, 1.0 / TICKS_A_SECOND);
    for (int bot = 0; bot < BOTS; bot++)
        positions[bot] = bench_recast_crowd_position(run->peer, bot);
    add_tick(&run->theirs, began);
    run->theirs.overlaps += count_overlaps(&run->level->rules, positions);
}

static void run_bots(bot_level *level, const char *name, bot_totals *totals) {
    bot_run *run = bench_allocate(1, sizeof *run);
    wend_vec starts[BOTS];
    run->level = level;
    run->crowd = wend_crowd_create(level->map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    if (!run->crowd || level->goal_count < 2)
        bench_fail("%s has no trips for bots", name);
    add_bots(run, starts);
    if (level->recast)
        run->peer =
            bench_recast_crowd_create(level->recast, &level->rules,
                                      HEIGHTS_A_SECOND * level->rules.body_height, starts, BOTS);
    // The two take turns of a second each, so that they meet the same machine.
    for (int second = 0; second < TICKS; second += TICKS_A_SECOND) {
        for (int tick = second; tick < second + TICKS_A_SECOND; tick++)
            tick_own_bots(run, tick);
        for (int tick = second; run->peer && second < PEER_TICKS && tick < second + TICKS_A_SECOND;
             tick++)
            tick_peers_bots(run, tick);
    }
    const double stuck = (double)run->longest_stuck / TICKS_A_SECOND;
    printf("%-19s %6d %5d %8d %5d %5.1f %6.1f %7.0f", name, run->own.trips, run->links,
           run->own.overlaps, run->off_floor, stuck, run->own.time / TICKS, run->own.longest_tick);
    if (run->peer)
        printf(" %6d %8d %6.1f %7.0f", run->theirs.trips * (TICKS / PEER_TICKS),
               run->theirs.overlaps * (TICKS / PEER_TICKS), run->theirs.time / PEER_TICKS,
               run->theirs.longest_tick);
    printf("\n");
    totals->levels++;
    totals->overlaps += run->own.overlaps;
    totals->off_floor += run->off_floor;
    totals->longest_stuck = fmax(totals->longest_stuck, stuck);
    totals->worst_ratio =
        fmin(totals->worst_ratio,
             run->peer ? run->theirs.time / PEER_TICKS / (run->own.time / TICKS) : (double)NAN);
    bench_recast_crowd_destroy(run->peer);
    wend_crowd_destroy(run->crowd);
    free(run);
}

/// The goals are spread evenly over the ground that most of the table's trips are on.
static void run_on_triangles(const bench_floor_level *read, const char *name, bot_totals *totals) {
    bot_level *level = bench_allocate(1, sizeof *level);
    level->map = wend_navmesh_from_mesh(
        &read->mesh, &(wend_navmesh_options){.axes = WEND_Y_UP, .rules = read->rules});
    level->search = level->map ? wend_search_create(level->map, NULL) : NULL;
    level->recast = bench_recast_build(&read->mesh, &read->rules, 0);
    if (!level->search || !level->recast)
        bench_fail("%s cannot be compared", name);
    const wend_mover *mover = wend_map_default_mover(level->map);
    wend_mover_rules(mover, &level->rules);
    level->triangles = bench_floor_level_triangles(read);
    for (int i = 0; i < read->trip_count && level->goal_count < HUBS_TRIED; i++)
        level->goal_count += wend_mover_snap(mover, read->trips[i].ends[0], level->rules.max_climb,
                                             &level->goals[level->goal_count]) == WEND_OK;
    keep_joined_goals(level);
    for (level->goal_count = 1; level->goal_count < MOST_GOALS; level->goal_count++)
        wend_find_random(level->search, level->goals[0], UINT32_MAX + (uint64_t)level->goal_count,
                         NULL, &level->goals[level->goal_count]);
    run_bots(level, name, totals);
    free(level->triangles.corners);
    bench_recast_destroy(level->recast);
    wend_search_destroy(level->search);
    wend_map_destroy(level->map);
    free(level);
}

/// The goals are the level's named places.
static void run_on_quake_level(const char *folder, const char *name, bot_totals *totals) {
    char path[BENCH_PATH_SIZE];
    wend_error error;
    bench_join(path, folder, name);
    wend_level *read =
        wend_level_load(path, &(wend_level_options){.navmesh = true, .error = &error});
    if (!read)
        bench_fail("%s", error.message);
    bot_level *level = bench_allocate(1, sizeof *level);
    level->map = wend_level_map(read);
    level->search = wend_search_create(level->map, NULL);
    level->has_z_up = true;
    if (!level->search)
        bench_fail("%s cannot be searched", name);
    wend_mover_rules(wend_map_default_mover(level->map), &level->rules);
    for (int i = 0; wend_level_place_name(read, i) && level->goal_count < MOST_GOALS; i++)
        level->goal_count += wend_level_place(read, wend_level_place_name(read, i),
                                              &level->goals[level->goal_count], NULL) == WEND_OK;
    keep_joined_goals(level);
    run_bots(level, name, totals);
    wend_search_destroy(level->search);
    wend_level_destroy(read);
    free(level);
}

void bench_floor_bots(const bench_options *options, bench_outcome *outcome) {
    char folder[BENCH_PATH_SIZE];
    bench_join(folder, options->data, "navmesh/3d");
    bench_names files = bench_list(folder, ".obj");
    bot_totals totals = {.worst_ratio = NAN};
    printf("\n%d bots for ten minutes, at %d ticks a second; then DetourCrowd's for two, with its "
           "counts\n"
           "scaled to ten. Overlaps and bots off the floor count in each tick. Ticks are in "
           "microseconds\n"
           "of processor time, and the longest time stuck is in seconds.\n"
           "%-19s %6s %5s %8s %5s %5s %6s %7s %6s %8s %6s %7s\n",
           BOTS, TICKS_A_SECOND, "level", "trips", "links", "overlaps", "off", "stuck", "tick",
           "longest", "trips", "overlaps", "tick", "longest");
    for (int i = 0; i < files.count; i++) {
        bench_floor_level read;
        if (!strstr(files.names[i], options->maps) ||
            !bench_floor_level_read(&read, folder, files.names[i]))
            continue;
        run_on_triangles(&read, files.names[i], &totals);
        bench_floor_level_free(&read);
    }
    bench_names_free(&files);
    bench_join(folder, options->data, "mesh/librequake-q2");
    files = bench_list(folder, ".bsp");
    for (int i = 0; i < files.count; i++)
        if (strstr(files.names[i], options->maps))
            run_on_quake_level(folder, files.names[i], &totals);
    bench_names_free(&files);
    if (totals.levels == 0)
        return;
    bench_verdict("Bots that overlap", totals.overlaps, BENCH_AT_MOST, 0, "");
    bench_verdict("Bots off the floor", totals.off_floor, BENCH_AT_MOST, 0, "");
    bench_verdict("The longest that a bot stays stuck", totals.longest_stuck, BENCH_UNDER,
                  STUCK_SECONDS, " s");
    bench_verdict("A tick on the worst level, against DetourCrowd's", totals.worst_ratio,
                  BENCH_AT_LEAST, 1, "x");
    outcome->wrong += (totals.overlaps > 0) + (totals.off_floor > 0);
}
