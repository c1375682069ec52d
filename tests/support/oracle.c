#include "support/oracle.h"

#include <stdlib.h>

static wend_place box_sides(wend_box box) {
    return (wend_place){box.max.x - box.min.x + 1, box.max.y - box.min.y + 1,
                        box.max.z - box.min.z + 1};
}

int box_size(wend_box box) {
    wend_place sides = box_sides(box);
    return sides.x * sides.y * sides.z;
}

int box_index(wend_box box, wend_place place) {
    wend_place sides = box_sides(box);
    return ((place.z - box.min.z) * sides.y + (place.y - box.min.y)) * sides.x +
           (place.x - box.min.x);
}

wend_place box_place(wend_box box, int index) {
    wend_place sides = box_sides(box);
    return (wend_place){box.min.x + index % sides.x, box.min.y + index / sides.x % sides.y,
                        box.min.z + index / sides.x / sides.y};
}

bool box_holds(wend_box box, wend_place place) {
    return place.x >= box.min.x && place.x <= box.max.x && place.y >= box.min.y &&
           place.y <= box.max.y && place.z >= box.min.z && place.z <= box.max.z;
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
        open[count++] = box_index(world->bounds, start);
        costs[open[0]] = 0;
    }
    while (count > 0) {
        int best = 0;
        for (int i = 1; i < count; i++)
            best = costs[open[i]] < costs[open[best]] ? i : best;
        int at = open[best];
        open[best] = open[--count];
        oracle_step steps[ORACLE_MAX_STEPS];
        for (int i = world->steps(world->model, box_place(world->bounds, at), steps); i-- > 0;) {
            int next = box_index(world->bounds, steps[i].to);
            if (costs[next] == WEND_IMPASSABLE)
                open[count++] = next;
            costs[next] = fmin(costs[next], costs[at] + steps[i].cost);
        }
    }
    free(open);
    return costs;
}

static double cheapest_to(const oracle_step *steps, int count, wend_place to) {
    double cost = WEND_IMPASSABLE;
    for (int i = 0; i < count; i++)
        cost = same_place(steps[i].to, to) ? fmin(cost, steps[i].cost) : cost;
    return cost;
}

double oracle_step_cost(const oracle *world, wend_place from, wend_place to) {
    oracle_step steps[ORACLE_MAX_STEPS];
    return cheapest_to(steps, world->steps(world->model, from, steps), to);
}

void oracle_check_path(const oracle *world, const double *costs, wend_place start, wend_place goal,
                       const wend_path *path, double slack) {
    double least = costs[box_index(world->bounds, goal)];
    wend_status right = least == WEND_IMPASSABLE ? WEND_UNREACHABLE : WEND_FOUND;
    right = world->is_open(world->model, goal) ? right : WEND_BLOCKED_GOAL;
    right = world->is_open(world->model, start) ? right : WEND_BLOCKED_START;
    assert_status(path->status, right);
    if (right != WEND_FOUND) {
        assert_int_equal(path->count, 0);
        return;
    }
    assert_true(same_place(path->points[0], start));
    assert_true(same_place(path->points[path->count - 1], goal));
    double walked = 0;
    for (int i = 1; i < path->count; i++)
        walked += oracle_step_cost(world, path->points[i - 1], path->points[i]);
    assert_cost(path->cost, walked);
    assert_cost(walked, fmin(walked, least * slack));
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
    oracle_step listed[ORACLE_MAX_STEPS];
    assert_int_equal(wend_mover_neighbors(mover, place, places, costs, ORACLE_MAX_STEPS), count);
    for (int i = 0; i < count; i++)
        listed[i] = (oracle_step){places[i], costs[i]};
    for (int i = 0; i < count; i++)
        assert_cost(cheapest_to(listed, count, steps[i].to),
                    cheapest_to(steps, count, steps[i].to));
}

void oracle_check_mover(const oracle *world, const wend_mover *mover) {
    wend_box box = world->bounds;
    int size = box_size(box);
    int *parents = take(size, sizeof *parents);
    for (int i = 0; i < size; i++)
        parents[i] = i;
    for (int i = 0; i < size; i++) {
        oracle_step steps[ORACLE_MAX_STEPS];
        wend_place place = box_place(box, i);
        int count =
            world->is_open(world->model, place) ? world->steps(world->model, place, steps) : 0;
        check_neighbors(mover, place, steps, count);
        for (int j = 0; j < count; j++)
            parents[root_of(parents, i)] = root_of(parents, box_index(box, steps[j].to));
    }
    int open = 0;
    int regions = 0;
    for (int i = 0, last = -1; i < size; i++) {
        wend_place place = box_place(box, i);
        if (!world->is_open(world->model, place))
            continue;
        int root = root_of(parents, i);
        assert_true(wend_mover_may_reach(mover, place, box_place(box, root)));
        if (last >= 0 && root_of(parents, last) != root)
            assert_false(wend_mover_may_reach(mover, place, box_place(box, last)));
        open++;
        regions += root == i;
        last = i;
    }
    free(parents);
    assert_int_equal(wend_mover_open_count(mover), open);
    assert_int_equal(wend_mover_region_count(mover), regions);
}
