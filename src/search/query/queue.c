// A queue of requests: those that wait, in a heap; those under way, each with a search; and the
// answers, in a list.
#include "search/path/kept_path.h"
#include "search/query/search.h"
#include "wend/requests.h"

enum {
    /// So many requests can be under way at once, each having interrupted the one before.
    MAX_LANES = 4,
    NODES_A_REQUEST = 8,
};

typedef enum job_state { JOB_WAITING, JOB_RUNNING, JOB_ANSWERED, JOB_GONE } job_state;

/// Its arrays outlast it, for the next job in the same slot.
typedef struct job {
    wend_request request;
    wend_query query;
    wend_query_stamps stamps;
    wend_place *goals;
    uint32_t goal_capacity;
    job_state state;
    uint64_t turn;
    uint32_t link; ///< Its place in the heap, or one more than the slot of the next answer.
    wend_kept_path answer;
} job;

struct wend_queue {
    const wend_map *map;
    wend_memory memory;
    wend_pool slots;
    job *jobs; ///< By slot.
    uint32_t job_capacity;
    uint64_t turns;
    wend_list heap;
    struct {
        wend_search *search;
        uint32_t slot;
    } lanes[MAX_LANES];
    uint32_t busy;                      ///< The lanes in use. The last one is being worked on.
    uint32_t first_answer, last_answer; ///< These three are one more than a slot, or 0.
    uint32_t taken;
};

wend_queue *wend_queue_create(const wend_map *map, const wend_create_options *options) {
    wend_queue *queue =
        wend_map_make_owner(map, options, sizeof *queue, offsetof(wend_queue, memory), "a queue");
    if (!queue)
        return NULL;
    queue->map = map;
    queue->slots = (wend_pool){.item_size = 1, .ids = IDS_OF_REQUESTS};
    // Only the first lane is sure to be used, so the others take their tables when they need them.
    wend_create_options later = options ? *options : (wend_create_options){0};
    for (uint32_t i = 0; i < MAX_LANES; i++, later.preallocate = false) {
        queue->lanes[i].search = wend_search_create(map, &later);
        if (!queue->lanes[i].search) {
            wend_queue_destroy(queue);
            return NULL;
        }
    }
    return queue;
}

void wend_queue_destroy(wend_queue *queue) {
    if (!queue)
        return;
    wend_memory *memory = &queue->memory;
    for (uint32_t i = 0; i < MAX_LANES; i++)
        wend_search_destroy(queue->lanes[i].search);
    for (job *at = queue->jobs; at && at < queue->jobs + queue->job_capacity; at++) {
        RELEASE(memory, at->goals, at->goal_capacity);
        wend_kept_path_release(&at->answer, memory);
    }
    RELEASE(memory, queue->jobs, queue->job_capacity);
    list_release(&queue->heap, memory);
    wend_pool_release(&queue->slots, memory);
    wend_memory_give(memory, queue, 1, sizeof *queue);
}

static bool goes_first(const wend_queue *queue, uint32_t slot, uint32_t other) {
    const job *a = &queue->jobs[slot];
    const job *b = &queue->jobs[other];
    return a->request.priority != b->request.priority ? a->request.priority > b->request.priority
                                                      : a->turn < b->turn;
}

static void seat(wend_queue *queue, uint32_t hole, uint32_t slot) {
    queue->heap.items[hole] = slot;
    queue->jobs[slot].link = hole;
}

/// Puts a job into a hole in the heap, or above or below it.
static void sift(wend_queue *queue, uint32_t hole, uint32_t slot) {
    const uint32_t *heap = queue->heap.items;
    for (; hole > 0 && goes_first(queue, slot, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        seat(queue, hole, heap[(hole - 1) / 2]);
    for (uint32_t child = 2 * hole + 1; child < queue->heap.count;
         hole = child, child = 2 * hole + 1) {
        child += child + 1 < queue->heap.count && goes_first(queue, heap[child + 1], heap[child]);
        if (!goes_first(queue, heap[child], slot))
            break;
        seat(queue, hole, heap[child]);
    }
    seat(queue, hole, slot);
}

static void leave_heap(wend_queue *queue, uint32_t slot) {
    uint32_t last = queue->heap.items[--queue->heap.count];
    if (last != slot)
        sift(queue, queue->jobs[slot].link, last);
}

wend_status wend_queue_add(wend_queue *queue, const wend_request *request, wend_id *id) {
    wend_memory *memory = &queue->memory;
    if (!IS_ZEROED(request->reserved) || request->goal_count < 0)
        return WEND_ERROR_ARGUMENT;
    if (!wend_pool_reserve(&queue->slots, memory, 1) ||
        !RESERVE(memory, queue->jobs, queue->job_capacity, queue->slots.used + 1) ||
        !RESERVE(memory, queue->heap.items, queue->heap.capacity, queue->heap.count + 1))
        return WEND_ERROR_MEMORY;
    const uint32_t slot = wend_pool_take(&queue->slots);
    const uint32_t count = max_uint((uint32_t)request->goal_count, 1);
    job *added = &queue->jobs[slot];
    if (!RESERVE(memory, added->goals, added->goal_capacity, count)) {
        wend_pool_put_back(&queue->slots, slot);
        return WEND_ERROR_MEMORY;
    }
    memcpy(added->goals, request->goal_count ? request->goals : &request->goal,
           count * sizeof *added->goals);
    added->request = *request;
    added->request.goal_count = (int32_t)count;
    added->query = request->query ? *request->query : (wend_query){0};
    added->stamps = query_stamps(&added->query);
    added->state = JOB_WAITING;
    added->turn = queue->turns++;
    sift(queue, queue->heap.count++, slot);
    if (id)
        *id = pool_id(&queue->slots, slot);
    return WEND_OK;
}

static void leave_lane(wend_queue *queue, uint32_t slot) {
    uint32_t lane = 0;
    while (queue->lanes[lane].slot != slot)
        lane++;
    wend_search *search = queue->lanes[lane].search;
    for (queue->busy--; lane < queue->busy; lane++)
        queue->lanes[lane] = queue->lanes[lane + 1];
    queue->lanes[lane].search = search;
}

wend_status wend_queue_cancel(wend_queue *queue, wend_id id) {
    const uint32_t slot = pool_find(&queue->slots, id);
    const job_state state = slot == NO_SLOT ? JOB_GONE : queue->jobs[slot].state;
    if (state == JOB_GONE)
        return WEND_ERROR_NOT_FOUND;
    queue->jobs[slot].state = JOB_GONE;
    // An answer stays in the list until a take passes it.
    if (state != JOB_ANSWERED) {
        (state == JOB_WAITING ? leave_heap : leave_lane)(queue, slot);
        wend_pool_free(&queue->slots, slot);
    }
    return WEND_OK;
}

static void give_answer(wend_queue *queue, uint32_t slot, const wend_path *path) {
    job *done = &queue->jobs[slot];
    wend_kept_path_set(&done->answer, &queue->memory, path);
    leave_lane(queue, slot);
    done->state = JOB_ANSWERED;
    done->link = 0;
    *(queue->first_answer ? &queue->jobs[queue->last_answer - 1].link : &queue->first_answer) =
        slot + 1;
    queue->last_answer = slot + 1;
}

static bool should_begin(const wend_queue *queue) {
    return queue->heap.count > 0 &&
           (queue->busy == 0 ||
            goes_first(queue, queue->heap.items[0], queue->lanes[queue->busy - 1].slot));
}

static void begin_next(wend_queue *queue) {
    const uint32_t slot = queue->heap.items[0];
    job *next = &queue->jobs[slot];
    leave_heap(queue, slot);
    if (queue->busy == MAX_LANES) {
        // The least urgent one gives up its search, and waits to begin again.
        const uint32_t ousted = queue->lanes[0].slot;
        leave_lane(queue, ousted);
        queue->jobs[ousted].state = JOB_WAITING;
        sift(queue, queue->heap.count++, ousted);
    }
    next->state = JOB_RUNNING;
    queue->lanes[queue->busy].slot = slot;
    wend_search *search = queue->lanes[queue->busy++].search;
    const wend_status status = query_has_movers(queue->map, &next->query, next->stamps)
                                   ? wend_search_begin(search, next->request.start, next->goals,
                                                       next->request.goal_count, &next->query)
                                   : WEND_ERROR_STATE;
    if (status != WEND_RUNNING) {
        const wend_path refusal = no_path(status, wend_map_revision(queue->map), next->goals[0]);
        give_answer(queue, slot, &refusal);
    }
}

int64_t wend_queue_update(wend_queue *queue, int64_t max_nodes) {
    if (queue->map->edit_depth > 0)
        return WEND_ERROR_STATE;
    int64_t budget = max_nodes;
    while (budget > 0 && wend_queue_pending(queue) > 0 && !map_has_failed(queue->map)) {
        wend_path path;
        if (should_begin(queue)) {
            begin_next(queue);
            budget -= NODES_A_REQUEST;
        } else if (wend_search_spend(queue->lanes[queue->busy - 1].search, &budget, &path) !=
                   WEND_RUNNING) {
            give_answer(queue, queue->lanes[queue->busy - 1].slot, &path);
        }
    }
    return max_nodes > 0 ? max_nodes - (budget > 0 ? budget : 0) : 0;
}

bool wend_queue_take(wend_queue *queue, wend_path *path, wend_id *id, uint64_t *tag) {
    for (;;) {
        if (queue->taken)
            wend_pool_free(&queue->slots, queue->taken - 1);
        queue->taken = queue->first_answer;
        if (!queue->taken)
            return false;
        job *done = &queue->jobs[queue->taken - 1];
        queue->first_answer = done->link;
        if (done->state == JOB_GONE)
            continue;
        done->state = JOB_GONE;
        *path = done->answer.path;
        if (id)
            *id = pool_id(&queue->slots, queue->taken - 1);
        if (tag)
            *tag = done->request.tag;
        return true;
    }
}

int32_t wend_queue_pending(const wend_queue *queue) {
    return (int32_t)(queue->heap.count + queue->busy);
}
