// What the Python package adds to Wend: threads that run with no help from the interpreter, and
// loops over calls that C has only for one place at a time.
#include <math.h>
#include <stdlib.h>
#include <wend/wend.h>

#ifdef _WIN32
#include <windows.h>
typedef HANDLE thread_handle;
#define THREAD_RESULT DWORD WINAPI
#define NEXT_ITEM(counter) (InterlockedIncrement(counter) - 1)
#define START_THREAD(thread, run, argument)                                                        \
    ((*(thread) = CreateThread(NULL, 0, run, argument, 0, NULL)) != NULL)
#define JOIN_THREAD(thread) (WaitForSingleObject(thread, INFINITE), CloseHandle(thread))
#else
#include <pthread.h>
typedef pthread_t thread_handle;
#define THREAD_RESULT void *
#define NEXT_ITEM(counter) __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED)
#define START_THREAD(thread, run, argument) (pthread_create(thread, NULL, run, argument) == 0)
#define JOIN_THREAD(thread) pthread_join(thread, NULL)
#endif

typedef struct loop {
    wend_task *task;
    void *job;
    long count, next;
} loop;

typedef struct worker {
    loop *shared;
    int32_t number;
    thread_handle thread;
} worker;

static THREAD_RESULT work(void *argument) {
    const worker *self = argument;
    loop *shared = self->shared;
    for (long item; (item = NEXT_ITEM(&shared->next)) < shared->count;)
        shared->task(shared->job, (int32_t)item, self->number);
    return 0;
}

/// A `parallel_for` whose context is the count of threads. No thread outlives the call, so the
/// process may fork or exit at any other time. The caller does what no thread could be started for.
WEND_API void wend_python_parallel_for(void *context, int32_t count, wend_task *task, void *job) {
    const int32_t threads = (int32_t)(intptr_t)context;
    const int32_t wanted = (threads < count ? threads : count) - 1;
    loop shared = {task, job, count, 0};
    worker *helpers = wanted > 0 ? calloc((size_t)wanted, sizeof *helpers) : NULL;
    int32_t started = 0;
    for (; helpers && started < wanted; started++) {
        helpers[started] = (worker){.shared = &shared, .number = started + 1};
        if (!START_THREAD(&helpers[started].thread, work, &helpers[started]))
            break;
    }
    work(&(worker){.shared = &shared});
    for (int32_t i = 0; i < started; i++)
        JOIN_THREAD(helpers[i].thread);
    free(helpers);
}

WEND_API void wend_python_to_world(const wend_mover *mover, const wend_place *places, size_t count,
                                   wend_vec *positions) {
    for (size_t i = 0; i < count; i++)
        positions[i] = wend_mover_to_world(mover, places[i]);
}

WEND_API void wend_python_read_places(const wend_map *map, const wend_place *places, size_t count,
                                      wend_vec *positions) {
    for (size_t i = 0; i < count; i++)
        positions[i] = wend_map_to_world(map, places[i]);
}

WEND_API void wend_python_make_places(const wend_map *map, const wend_vec *positions, size_t count,
                                      wend_place *places) {
    for (size_t i = 0; i < count; i++)
        places[i] = wend_navmesh_place(map, positions[i]);
}

WEND_API void wend_python_copy_terrains(const wend_map *map, wend_box box, wend_terrain *terrains) {
    for (int64_t z = box.min.z; z <= box.max.z; z++)
        for (int64_t y = box.min.y; y <= box.max.y; y++)
            for (int64_t x = box.min.x; x <= box.max.x; x++)
                *terrains++ = wend_map_terrain(map, wend_xyz((int32_t)x, (int32_t)y, (int32_t)z));
}

WEND_API void wend_python_copy_costs(const wend_mover *mover, wend_box box, double *costs) {
    for (int64_t z = box.min.z; z <= box.max.z; z++)
        for (int64_t y = box.min.y; y <= box.max.y; y++)
            for (int64_t x = box.min.x; x <= box.max.x; x++)
                *costs++ = wend_mover_cell_cost(mover, wend_xyz((int32_t)x, (int32_t)y, (int32_t)z));
}

/// Turns WEND_IMPASSABLE into infinity, in one pass with no mask.
WEND_API void wend_python_mark_infinite(double *costs, size_t count) {
    for (size_t i = 0; i < count; i++)
        costs[i] = costs[i] >= WEND_IMPASSABLE ? (double)INFINITY : costs[i];
}
