#include "support/oracle.h"

#include <stdlib.h>

int oracle_index(const oracle *world, wend_place place) {
    return world->generations ? place.x : box_index(world->bounds, place);
}

wend_place oracle_place(const oracle *world, int index) {
    return world->generations ? wend_xy(index, world->generations[index])
                              : box_place(world->bounds, index);
}

static bool is_on_map(const oracle *world, wend_place place) {
    return !world->generations || (place.y >= 0 && world->generations[place.x] == place.y);
}

static void *take(int count, size_t size) {
    void *block = calloc((size_t)count, size);
    if (!block)
        abort();
    return block;
}

double *oracle_costs(const oracle *world, wend_place start) {
    int size = box_size(world->bounds);
    double *costs = take(size, sizeof *costs);
    int *open = take(size, sizeof *open);
    int count = 0;
    for (int i = 0; i < size; i++)
        costs[i] = WEND_IMPASSABLE;
    if (world->is_open(world->model, start)) {
        open[count++] = oracle_index(world, start);
        costs[open[0]] = 0;
    }
    while (count > 0) {
        int best = 0;
        for (int i = 1; i < count; i++)
            best = costs[open[i]] < costs[open[best]] ? i : best;
        int at = open[best];
        open[best] = open[--count];
        oracle_step steps[ORACLE_MAX_STEPS];
        for (int i = world->steps(world->model, oracle_place(world, at), steps); i-- > 0;) {
            int next = oracle_index(world, steps[i].to);
            if (costs[next] == WEND_IMPASSABLE)
                open[count++] = next;
            if (costs[at] + steps[i].cost < costs[next])
                costs[next] = costs[at] + steps[i].cost;
        }
    }
    free(open);
    return costs;
}

typedef struct way_in {
    int from, next; ///< `next` is one more than the index of another way to the same place.
    double cost;
} way_in;

static way_in *list_ways_in(const oracle *world, int *firsts) {
    way_in *ways = NULL;
    for (int at = 0, count = 0, room = 0; at < box_size(world->bounds); at++) {
        oracle_step steps[ORACLE_MAX_STEPS];
        const wend_place place = oracle_place(world, at);
        if (room < count + ORACLE_MAX_STEPS) {
            room = 2 * room + ORACLE_MAX_STEPS;
            way_in *more = realloc(ways, (size_t)room * sizeof *ways);
            if (!more)
                abort();
            ways = more;
        }
        for (int i = world->is_open(world->model, place) ? world->steps(world->model, place, steps)
                                                         : 0;
             i-- > 0;) {
            int *first = &firsts[oracle_index(world, steps[i].to)];
            ways[count++] = (way_in){at, *first, steps[i].cost};
            *first = count;
        }
    }
    return ways;
}

void oracle_costs_to(const oracle *world, double *costs, const bool *holds, bool may_end_held) {
    const int size = box_size(world->bounds);
    int *firsts = take(size, sizeof *firsts);
    int *open = take(size, sizeof *open);
    bool *ends = take(size, sizeof *ends);
    way_in *ways = list_ways_in(world, firsts);
    int count = 0;
    for (int i = 0; i < size; i++) {
        ends[i] = may_end_held && costs[i] < WEND_IMPASSABLE;
        if (costs[i] < WEND_IMPASSABLE)
            open[count++] = i;
    }
    while (ways && count > 0) {
        int best = 0;
        for (int i = 1; i < count; i++)
            best = costs[open[i]] < costs[open[best]] ? i : best;
        const int at = open[best];
        open[best] = open[--count];
        for (int i = holds[at] && !ends[at] ? 0 : firsts[at]; i > 0; i = ways[i - 1].next) {
            const int from = ways[i - 1].from;
            if (costs[from] == WEND_IMPASSABLE)
                open[count++] = from;
            if (!holds[from] || !ends[from])
                costs[from] = fmin(costs[from], costs[at] + ways[i - 1].cost);
        }
    }
    free(ways);
    free(ends);
    free(open);
    free(firsts);
}

static int sign_of(double value) {
    return (value > 0) - (value < 0);
}

/// Whether `direction` is the nearest to `way` of a compass with this many points, or ties for it.
static bool is_nearest(wend_direction direction, wend_vec way, int points) {
    if (!(fabs(way.x) + fabs(way.y) > 0))
        return direction == WEND_NO_DIRECTION;
    double eighths = atan2(way.x, -way.y) / atan(1);
    return direction < 8 && direction % (8 / points) == 0 &&
           fabs(remainder(eighths - direction, 8)) <= 4.0 / points + 1e-9;
}

static bool describes(const wend_step *said, const oracle_step *step) {
    wend_vec way = step->way;
    if (step->next_door)
        way = (wend_vec){sign_of(way.x), sign_of(way.y), way.z};
    wend_vec leaning = {way.x * 1.000001, way.y, 0};
    return said->id == step->id && said->kind == step->kind && said->is_link == step->is_link &&
           said->wraps == step->wraps && said->rise == sign_of(way.z) &&
           is_nearest(said->direction8, way, 8) && is_nearest(said->direction4, leaning, 4);
}

oracle_step oracle_step_taken(const oracle *world, const wend_path *path, int i) {
    oracle_step steps[ORACLE_MAX_STEPS];
    oracle_step best = {.cost = WEND_IMPASSABLE};
    const wend_step *said = &path->steps[i];
    const wend_place from = path->points[i];
    const wend_place to = path->points[i + 1];
    assert_true(world->is_open(world->model, from));
    for (int j = world->steps(world->model, from, steps); j-- > 0;)
        if (same_place(steps[j].to, to) && describes(said, &steps[j]) && steps[j].cost < best.cost)
            best = steps[j];
    if (best.cost == WEND_IMPASSABLE)
        fail_msg(
            "no step from %d,%d,%d to %d,%d,%d heads %s or %s, with rise %d, kind %d, wraps %d",
            from.x, from.y, from.z, to.x, to.y, to.z, wend_direction_name(said->direction8),
            wend_direction_name(said->direction4), said->rise, said->kind, said->wraps);
    return best;
}

/// Whether a search may pass the limit of cost before it knows its answer.
static bool may_pass_limit(const oracle *world, const double *costs, double least, double slack) {
    double dearest = 0;
    for (int i = 0; least == WEND_IMPASSABLE && i < box_size(world->bounds); i++)
        dearest = costs[i] < WEND_IMPASSABLE ? fmax(dearest, 2 * costs[i]) : dearest;
    return (least == WEND_IMPASSABLE ? dearest : least) * slack > WEND_MAX_PATH_COST * (1 - 1e-6);
}

void oracle_check_path(const oracle *world, const double *costs, wend_place start, wend_place goal,
                       const wend_path *path, double slack) {
    double least = costs[oracle_index(world, goal)];
    wend_status right = least == WEND_IMPASSABLE ? WEND_UNREACHABLE : WEND_FOUND;
    if ((right == WEND_FOUND && least > WEND_MAX_PATH_COST) ||
        (path->status == WEND_ERROR_LIMIT && may_pass_limit(world, costs, least, slack)))
        right = WEND_ERROR_LIMIT;
    right = world->is_open(world->model, goal) ? right : WEND_BLOCKED_GOAL;
    right = world->is_open(world->model, start) ? right : WEND_BLOCKED_START;
    right = is_on_map(world, start) && is_on_map(world, goal) ? right : WEND_ERROR_OFF_MAP;
    assert_status(path->status, right);
    if (right != WEND_FOUND) {
        assert_int_equal(path->count, 0);
        return;
    }
    assert_true(same_place(path->points[0], start));
    assert_true(same_place(path->points[path->count - 1], goal));
    assert_int_equal(path->steps[path->count - 1].direction8, WEND_NO_DIRECTION);
    double walked = 0;
    for (int i = 0; i + 1 < path->count; i++) {
        assert_cost(path->steps[i].cost, oracle_step_taken(world, path, i).cost);
        walked += oracle_step_taken(world, path, i).cost;
    }
    assert_cost(path->cost, walked);
    // Searches count in whole units, so costs that are next to nothing may be confused.
    assert_cost(walked, fmin(walked, (least + 1e-8) * slack));
}

void oracle_check_turns(const oracle *world, const wend_path *cells, const wend_path *turns) {
    int count = 0;
    bool ran = false;
    for (int i = 0; i < cells->count; i++) {
        const wend_step *step = &cells->steps[i];
        bool runs =
            i + 1 < cells->count && !step->wraps && oracle_step_taken(world, cells, i).next_door;
        bool goes_on =
            ran && runs && step->direction8 == step[-1].direction8 && step->rise == step[-1].rise;
        ran = runs;
        if (goes_on)
            continue;
        assert_true(count < turns->count && same_place(turns->points[count], cells->points[i]));
        assert_memory_equal(&turns->steps[count++], step, offsetof(wend_step, cost));
    }
    assert_int_equal(turns->count, count);
    assert_true(turns->cost == cells->cost);
}

static int root_of(int *parents, int index) {
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

static void check_neighbors(const wend_mover *mover, wend_place place, const oracle_step *steps,
                            int count) {
    wend_place places[ORACLE_MAX_STEPS];
    double costs[ORACLE_MAX_STEPS];
    int listed = wend_mover_neighbors(mover, place, places, costs, ORACLE_MAX_STEPS);
    if (listed != count)
        fail_msg("%d,%d,%d has %d neighbours, not %d", place.x, place.y, place.z, listed, count);
    int links_from = 0;
    while (links_from < count && !steps[links_from].id)
        links_from++;
    for (int i = 0; i < count; i++) {
        int j = i < links_from ? 0 : links_from;
        int end = i < links_from ? links_from : count;
        while (j < end &&
               !(same_place(places[j], steps[i].to) && same_cost(costs[j], steps[i].cost)))
            j++;
        if (j == end)
            fail_msg("%d,%d,%d lacks the neighbour %d,%d,%d at %g", place.x, place.y, place.z,
                     steps[i].to.x, steps[i].to.y, steps[i].to.z, steps[i].cost);
        costs[j] = -1;
    }
}

static void check_regions(const oracle *world, const wend_mover *mover, int *parents) {
    const int32_t said = wend_mover_region_count(mover);
    const bool lacking = said < 0 && said == world->no_regions;
    int open = 0;
    int regions = 0;
    for (int i = 0, last = -1; i < box_size(world->bounds); i++) {
        wend_place place = oracle_place(world, i);
        bool is_open = world->is_open(world->model, place);
        int root = root_of(parents, i);
        assert_true(wend_mover_may_reach(mover, place, oracle_place(world, root)) == is_open);
        if (!is_open)
            continue;
        if (last >= 0 && root_of(parents, last) != root)
            assert_true(wend_mover_may_reach(mover, place, oracle_place(world, last)) == lacking);
        open++;
        regions += root == i;
        last = i;
    }
    if (wend_mover_open_count(mover) != WEND_ERROR_UNSUPPORTED || !lacking)
        assert_int_equal(wend_mover_open_count(mover), open);
    if (!lacking)
        assert_int_equal(said, regions);
}

void oracle_check_mover(const oracle *world, const wend_mover *mover) {
    int size = box_size(world->bounds);
    int *parents = take(size, sizeof *parents);
    for (int i = 0; i < size; i++)
        parents[i] = i;
    for (int i = 0; i < size; i++) {
        oracle_step steps[ORACLE_MAX_STEPS];
        wend_place place = oracle_place(world, i);
        int count =
            world->is_open(world->model, place) ? world->steps(world->model, place, steps) : 0;
        if (is_on_map(world, place))
            check_neighbors(mover, place, steps, count);
        for (int j = 0; j < count; j++) {
            int root = root_of(parents, oracle_index(world, steps[j].to));
            parents[root_of(parents, i)] = root;
        }
    }
    check_regions(world, mover, parents);
    free(parents);
}
