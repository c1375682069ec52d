// Places the nodes of a graph that lacks positions, so that distances on the page are near the
// counts of edges between them. It lowers the stress pair by pair, as in Zheng, Pawar and Goodman,
// "Graph Drawing by Stochastic Gradient Descent" (2018). A large graph measures from a few pivots.
#include "io/picture/page.h"

#include <stdlib.h>

enum { MOST_PIVOTS = 200, FEWEST_PIVOTS = 8, MOST_PAIRS = 1500000, ROUNDS = 40 };

typedef struct diagram {
    int32_t slots, count, pivot_count;
    wend_place *nodes;
    wend_vec *at;     ///< By slot, as are the arrays below.
    wend_buffer ends; ///< Two slots for each edge.
    size_t *heads;    ///< One more than the index in `ends` of a slot's first, or 0.
    size_t *nexts;    ///< For each entry of `ends`, the slot's next entry, stored in the same way.
    int32_t *hops;    ///< From each pivot.
    int32_t *queue;
    int32_t pivots[MOST_PIVOTS];
    bool failed;
} diagram;

/// While the edges are listed, a node's x is its slot.
static void note_edge(void *context, const wend_vec *from, const wend_vec *to,
                      const wend_ink *ink) {
    (void)ink;
    diagram *graph = context;
    const int32_t ends[2] = {(int32_t)from->x, (int32_t)to->x};
    graph->failed |= wend_buffer_append(&graph->ends, ends, sizeof ends, NULL) != WEND_OK;
}

static bool list_edges(diagram *graph, const wend_mover *mover) {
    for (int32_t slot = 0; slot < graph->slots; slot++)
        graph->at[slot].x = slot;
    wend_draw_map(mover,
                  &(wend_canvas){.line = note_edge, .context = graph, .node_positions = graph->at});
    const int32_t *ends = (const void *)graph->ends.bytes;
    const size_t count = graph->ends.size / sizeof *ends;
    graph->nexts = calloc(count + 1, sizeof *graph->nexts);
    for (size_t i = 0; graph->nexts && i < count; i++) {
        graph->nexts[i] = graph->heads[ends[i]];
        graph->heads[ends[i]] = i + 1;
    }
    return graph->nexts && !graph->failed;
}

/// Counts from 1 at the pivot. What is cut off from it lies just beyond the furthest node.
static void count_hops(const diagram *graph, int32_t pivot, int32_t *hops) {
    const int32_t *ends = (const void *)graph->ends.bytes;
    int32_t count = 1;
    graph->queue[0] = pivot;
    hops[pivot] = 1;
    for (int32_t i = 0; i < count; i++) {
        for (size_t end = graph->heads[graph->queue[i]]; end; end = graph->nexts[end - 1]) {
            const int32_t other = ends[(end - 1) ^ 1];
            if (!hops[other]) {
                hops[other] = hops[graph->queue[i]] + 1;
                graph->queue[count++] = other;
            }
        }
    }
    const int32_t beyond = hops[graph->queue[count - 1]] + 1 + (int32_t)sqrt(graph->count) / 2;
    for (int32_t slot = 0; slot < graph->slots; slot++)
        hops[slot] = hops[slot] ? hops[slot] : beyond;
}

static int32_t *hops_from(const diagram *graph, int32_t pivot) {
    return graph->hops + (size_t)pivot * (size_t)graph->slots;
}

/// Each is the node furthest from those before it. Returns the most hops that were counted.
static int32_t choose_pivots(diagram *graph) {
    int32_t *nearest = hops_from(graph, graph->pivot_count);
    int32_t next = graph->nodes[0].x;
    int32_t most = 1;
    for (int32_t i = 0; i < graph->pivot_count; i++) {
        const int32_t *hops = hops_from(graph, i);
        graph->pivots[i] = next;
        count_hops(graph, next, hops_from(graph, i));
        int32_t furthest = 0;
        for (int32_t j = 0; j < graph->count; j++) {
            const int32_t slot = graph->nodes[j].x;
            nearest[slot] = i == 0 || hops[slot] < nearest[slot] ? hops[slot] : nearest[slot];
            most = hops[slot] > most ? hops[slot] : most;
            next = nearest[slot] > furthest ? slot : next;
            furthest = nearest[slot] > furthest ? nearest[slot] : furthest;
        }
    }
    return most;
}

/// Moves `a` toward being `distance` from `b`, and `b` too if it `gives`.
static void relax(wend_vec *a, wend_vec *b, double distance, double pace, bool gives) {
    const wend_point way = {a->x - b->x, a->y - b->y};
    const double length = sqrt(way.x * way.x + way.y * way.y);
    if (length == 0)
        return;
    const double share = fmin(pace / (distance * distance), 1) * (distance - length) / length / 2;
    *a = (wend_vec){a->x + share * way.x, a->y + share * way.y, 0};
    if (gives)
        *b = (wend_vec){b->x - share * way.x, b->y - share * way.y, 0};
}

static uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(*state >> 33);
}

static void settle(diagram *graph) {
    const double most = choose_pivots(graph);
    const int32_t *ends = (const void *)graph->ends.bytes;
    uint64_t random = 1;
    for (int32_t slot = 0; slot < graph->slots; slot++) {
        graph->at[slot].x = most * next_random(&random) / INT32_MAX;
        graph->at[slot].y = most * next_random(&random) / INT32_MAX;
    }
    const double slowing = pow(0.05 / (most * most), 1.0 / ROUNDS);
    double pace = most * most;
    for (int round = 0; round < ROUNDS; round++) {
        for (int32_t i = 0; i < graph->pivot_count; i++) {
            const int32_t which = (int32_t)(next_random(&random) % (uint32_t)graph->pivot_count);
            const int32_t *hops = hops_from(graph, which);
            for (const wend_place *node = graph->nodes; node < graph->nodes + graph->count; node++)
                relax(&graph->at[node->x], &graph->at[graph->pivots[which]], hops[node->x] - 1,
                      pace, graph->pivot_count == graph->count);
        }
        for (size_t i = 0; i < graph->ends.size / sizeof *ends; i += 2)
            relax(&graph->at[ends[i]], &graph->at[ends[i + 1]], 1, fmin(pace, 1), true);
        pace *= slowing;
    }
}

/// Turns the drawing so that it is wider than high, and lays it on the map's level axes.
static void turn_level(diagram *graph, wend_axes axes) {
    const wend_vec first = graph->at[graph->pivots[graph->pivot_count > 2 ? 2 : 0]];
    const wend_vec last = graph->at[graph->pivots[graph->pivot_count > 1]];
    const double length = hypot(last.x - first.x, last.y - first.y);
    const wend_point way =
        length > 0 ? (wend_point){(last.x - first.x) / length, (last.y - first.y) / length}
                   : (wend_point){1, 0};
    for (wend_vec *at = graph->at; at < graph->at + graph->slots; at++) {
        const wend_point turned = {at->x * way.x + at->y * way.y, at->y * way.x - at->x * way.y};
        *at = axes == WEND_Y_UP ? (wend_vec){turned.x, 0, turned.y}
                                : (wend_vec){turned.x, turned.y, 0};
    }
}

static bool lay_out(diagram *graph, const wend_page *page) {
    const size_t slots = (size_t)graph->nodes[graph->count - 1].x + 1;
    graph->slots = (int32_t)slots;
    graph->pivot_count = (int32_t)fmin(fmax((double)MOST_PAIRS / graph->slots, FEWEST_PIVOTS),
                                       fmin(graph->count, MOST_PIVOTS));
    graph->at = calloc(slots, sizeof *graph->at);
    graph->heads = calloc(slots, sizeof *graph->heads);
    graph->queue = calloc(slots, sizeof *graph->queue);
    graph->hops = calloc(slots, ((size_t)graph->pivot_count + 1) * sizeof *graph->hops);
    if (!graph->at || !graph->heads || !graph->queue || !graph->hops ||
        !list_edges(graph, page->mover))
        return false;
    settle(graph);
    turn_level(graph, page->frame.axes);
    return true;
}

wend_status wend_page_lay_out_graph(wend_page *page) {
    diagram graph = {.count = wend_graph_nodes(page->map, NULL, 0)};
    graph.nodes = calloc((size_t)graph.count + 1, sizeof *graph.nodes);
    if (!graph.nodes)
        return WEND_ERROR_MEMORY;
    wend_graph_nodes(page->map, graph.nodes, graph.count);
    bool placed = true;
    for (int32_t i = 0; placed && i < graph.count; i++)
        placed = !isnan(wend_map_to_world(page->map, graph.nodes[i]).x);
    const bool good = placed || lay_out(&graph, page);
    page->node_positions = graph.at;
    free(graph.nodes);
    free(graph.heads);
    free(graph.nexts);
    free(graph.hops);
    free(graph.queue);
    wend_buffer_release(&graph.ends);
    return good ? WEND_OK : WEND_ERROR_MEMORY;
}
