// Threads that share a map, an overlay and a field. Built with -fsanitize=thread, it finds races.
#include "support/question.h"
#include "support/storeys.h"
#include "wend/requests.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_THREADS = 7, REQUESTS = 48, ARMY_UNITS = 600 };

typedef struct crew {
    wend_task *task;
    void *job;
    int32_t items;
    atomic_int next_item, next_worker;
} crew;

static void *work(void *context) {
    crew *c = context;
    const int worker = atomic_fetch_add_explicit(&c->next_worker, 1, memory_order_relaxed);
    // Any stronger order would hide races from the sanitizer.
    for (int item;
         (item = atomic_fetch_add_explicit(&c->next_item, 1, memory_order_relaxed)) < c->items;)
        c->task(c->job, item, worker);
    return NULL;
}

static void parallel_for(void *context, int32_t count, wend_task *task, void *job) {
    const int threads = *(const int *)context;
    pthread_t ids[MAX_THREADS];
    crew c = {.task = task, .job = job, .items = count};
    for (int i = 0; i < threads; i++)
        assert_int_equal(pthread_create(&ids[i], NULL, work, &c), 0);
    for (int i = 0; i < threads; i++)
        assert_int_equal(pthread_join(ids[i], NULL), 0);
}

/// All that one request learns from the shared things.
typedef struct findings {
    wend_path *found, *sliced, *flowed;
    wend_vec direction;
    double line_cost;
    wend_status checked;
    bool visible, blocks;
} findings;

typedef struct scene {
    question *q;
    wend_field *field;
    wend_query queries[REQUESTS];
    wend_request requests[REQUESTS];
    wend_search *searches[MAX_THREADS];
    findings *results;
} scene;

static void look_about(void *job, int32_t item, int32_t worker) {
    const scene *s = job;
    const wend_request *r = &s->requests[item];
    const wend_query *query = r->query;
    wend_search *search = s->searches[worker];
    findings *f = &s->results[item];
    wend_path path;
    wend_find(search, r->start, r->goal, query, &path);
    f->found = wend_path_copy(&path, NULL);
    f->checked = wend_path_check(s->q->world->map, &path, 0, query, NULL);
    wend_search_begin(search, r->start, &r->goal, 1, query);
    while (wend_search_step(search, 20, &path) == WEND_RUNNING)
        continue;
    f->sliced = wend_path_copy(&path, NULL);
    wend_field_path(s->field, search, r->start, NULL, &path);
    f->flowed = wend_path_copy(&path, NULL);
    wend_field_direction(s->field, wend_mover_to_world(query->mover, r->start), &f->direction);
    wend_line_of_sight(query->mover, r->start, r->goal, query->overlay, &f->visible);
    wend_line_cost(query->mover, r->start, r->goal, query->overlay, &f->line_cost);
    wend_would_block(search, s->q->goals, 1, r->start, r->goal, query, &f->blocks);
}

static void forget(findings *f) {
    wend_path_destroy(f->found);
    wend_path_destroy(f->sliced);
    wend_path_destroy(f->flowed);
}

static void set_scene(scene *s, model *world) {
    question *q = s->q = question_create(world);
    for (int i = 0; i < REQUESTS; i++) {
        question_roll(q, i + 1 == REQUESTS ? ASK_OVERLAY : 0, ASK_ALL);
        s->queries[i] = q->query;
        s->queries[i].smooth = world->type <= WEND_MAP_VOLUME && i % 5 == 0;
        s->requests[i] =
            (wend_request){.start = q->start, .goal = *q->goals, .query = &s->queries[i]};
    }
    s->field = wend_field_create(world->map, NULL);
    wend_field_flow(s->field, q->goals, NULL, q->count,
                    &(wend_field_query){.mover = q->query.mover, .overlay = q->query.overlay});
    for (int i = 0; i < MAX_THREADS; i++)
        s->searches[i] = wend_search_create(world->map, NULL);
}

static void check_with_threads(scene *s, const findings *alone, int count) {
    const wend_threads threads = {.parallel_for = parallel_for, .context = &count, .count = count};
    wend_batch *batch = wend_batch_create(s->q->world->map, &threads, NULL);
    findings results[REQUESTS] = {0};
    wend_path paths[REQUESTS];
    s->results = results;
    parallel_for(&count, REQUESTS, look_about, s);
    s->results = NULL;
    assert_status(wend_batch_find(batch, s->requests, REQUESTS, paths), WEND_OK);
    for (int i = 0; i < REQUESTS; i++) {
        const findings *f = &results[i];
        assert_same_path(&paths[i], alone[i].found);
        assert_same_path(f->found, alone[i].found);
        assert_same_path(f->sliced, alone[i].sliced);
        assert_same_path(f->flowed, alone[i].flowed);
        assert_memory_equal(&f->direction, &alone[i].direction, sizeof f->direction);
        assert_true(f->checked == alone[i].checked && f->line_cost == alone[i].line_cost &&
                    f->visible == alone[i].visible && f->blocks == alone[i].blocks);
        forget(&results[i]);
    }
    wend_batch_destroy(batch);
}

TEST(any_count_of_threads_gives_the_same_results) {
    static scene s;
    for (int seed = 0; try_seed(seed, 28); seed++) {
        model *world = model_create_small(seed, 1500, NULL);
        findings alone[REQUESTS] = {0};
        if (seed % 3 != 1)
            wend_mover_bake(world->movers[0].mover, NULL);
        set_scene(&s, world);
        s.results = alone;
        for (int i = 0; i < REQUESTS; i++)
            look_about(&s, i, 0);
        for (int count = 1; count <= MAX_THREADS; count += count / 2 + 1)
            check_with_threads(&s, alone, count);
        for (int i = 0; i < REQUESTS; i++)
            forget(&alone[i]);
        for (int i = 0; i < MAX_THREADS; i++)
            wend_search_destroy(s.searches[i]);
        wend_field_destroy(s.field);
        question_destroy(s.q);
        model_destroy(world);
    }
}

/// Bakes in steps of `nodes`, and returns the saved map.
static void *bake_and_save(const model *world, int count, int64_t nodes, size_t *size) {
    const wend_bake_options options = {
        .threads = {.parallel_for = parallel_for, .context = &count, .count = count}};
    wend_baker *baker = wend_baker_create(world->movers[0].mover, &options);
    while (wend_baker_step(baker, nodes) == WEND_RUNNING)
        continue;
    assert_status(wend_baker_install(baker, world->movers[0].mover), WEND_OK);
    wend_baker_destroy(baker);
    wend_map_save(world->map, NULL, NULL, 0, size);
    void *bytes = test_malloc(*size);
    assert_status(wend_map_save(world->map, NULL, bytes, *size, size), WEND_OK);
    return bytes;
}

TEST(an_index_is_the_same_for_any_threads_and_slices) {
    for (int seed = 0; try_seed(seed, 30); seed++) {
        model *world =
            model_create_small(seed % 7 == 6 || seed % 3 == 0 ? 8 * seed : seed, 1500, NULL);
        size_t size;
        void *alone = bake_and_save(world, 1, INT64_MAX, &size);
        for (int count = 1; count <= 3; count++) {
            size_t other_size;
            void *other = bake_and_save(world, count, count == 1 ? 3 : 9000, &other_size);
            assert_int_equal(other_size, size);
            assert_memory_equal(other, alone, size);
            test_free(other);
        }
        test_free(alone);
        model_destroy(world);
    }
}

/// Four squads with sizes, chasers and a wall between them, so that every stage has work.
static wend_crowd *make_armies(wend_map *map, const wend_mover *large) {
    wend_crowd *crowd = wend_crowd_create(map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    wend_id id = 0;
    for (int i = 0; i < ARMY_UNITS; i++) {
        const wend_id before = id;
        const int row = i / 2 % 30;
        const int column = i % 2 ? 26 - i / 60 * 2 : 34 + i / 60 * 2;
        const wend_unit_options options = {.mover = i % 17 ? NULL : large, .speed = 3 + i % 3};
        assert_status(wend_unit_add(crowd, wend_xy(column, row * 2), &options, &id), WEND_OK);
        if (i % 50 == 49)
            wend_unit_chase(crowd, id, before);
        else if (i % 23)
            wend_unit_go(crowd, id, wend_xy(i % 2 ? 45 : 15, i % 4 < 2 ? 30 : row * 2));
    }
    return crowd;
}

/// Sixty vehicles take a formation, and the others attack them.
static void start_battle(wend_crowd *crowd) {
    static wend_id ids[ARMY_UNITS];
    wend_crowd_units(crowd, ids, NULL, ARMY_UNITS);
    for (int i = 0; i < 60; i++) {
        wend_unit_options options;
        wend_unit_get_options(crowd, ids[i], &options);
        options.team = 1;
        options.acceleration = options.turn_rate = 3;
        assert_status(wend_unit_set_options(crowd, ids[i], &options), WEND_OK);
    }
    assert_status(wend_crowd_order(crowd, ids, 60,
                                   &(wend_order){.place = {45, 30, 0},
                                                 .formation = WEND_FORMATION_BOX,
                                                 .keep_pace = true}),
                  WEND_OK);
    for (int i = 60; i < ARMY_UNITS; i++)
        assert_status(wend_crowd_order(crowd, &ids[i], 1,
                                       &(wend_order){.kind = WEND_ORDER_UNIT,
                                                     .unit = ids[i % 60],
                                                     .within = 0.5 + i % 4,
                                                     .stand_ground = i % 2}),
                      WEND_OK);
}

TEST(discs_move_to_the_same_bits_on_any_count_of_threads) {
    static wend_pose poses[2][ARMY_UNITS];
    wend_map *map = wend_grid_create(62, 62, NULL);
    for (int y = 0; y < 60; y += 12)
        wend_map_fill_terrain(map, wend_rect(30, y, 30, y + 10 - y / 8), WEND_WALL);
    const wend_mover *large = wend_mover_create(map, &(wend_rules){.size = 2});
    wend_crowd *crowds[2] = {make_armies(map, large), make_armies(map, large)};
    for (int frame = 0; frame < 300; frame++) {
        int count = 2 + frame % 2;
        for (int i = 0; frame == 200 && i < 2; i++)
            start_battle(crowds[i]);
        assert_status(
            wend_crowd_set_threads(
                crowds[1],
                &(wend_threads){.parallel_for = parallel_for, .context = &count, .count = count}),
            WEND_OK);
        for (int i = 0; i < 2; i++) {
            assert_status(wend_crowd_update(crowds[i], 0.05), WEND_OK);
            wend_crowd_units(crowds[i], NULL, poses[i], ARMY_UNITS);
        }
        assert_memory_equal(poses[0], poses[1], sizeof poses[0]);
    }
    wend_crowd_destroy(crowds[0]);
    wend_crowd_destroy(crowds[1]);
    wend_map_destroy(map);
}

TEST(floors_are_the_same_on_any_count_of_threads) {
    static storeys level;
    storeys_random(&level, &(rng){.state = 3});
    uint64_t alone = 0;
    for (int count = 1; count <= 3; count++) {
        wend_map *map = storeys_build(
            &level, (wend_navmesh_options){.rules.max_descent = 3,
                                           .threads = {parallel_for, &count, count, 0}});
        const uint64_t hash = hash_polygons(wend_map_default_mover(map)) +
                              (uint64_t)wend_map_links(map, NULL, NULL, 0) + wend_map_bytes(map);
        alone = count == 1 ? hash : alone;
        assert_int_equal(hash, alone);
        wend_map_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_is_the_same_for_any_threads_and_slices),
        cmocka_unit_test(any_count_of_threads_gives_the_same_results),
        cmocka_unit_test(discs_move_to_the_same_bits_on_any_count_of_threads),
        cmocka_unit_test(floors_are_the_same_on_any_count_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
