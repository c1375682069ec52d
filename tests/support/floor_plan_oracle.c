// The walls of a floor plan, and Dijkstra's algorithm over all the lines between their corners.
#include "support/floor_plan.h"

#include <stdlib.h>

enum { MOST_CUTS = 600, MOST_NODES = 6000 };

#define HALF_TURN 3.141592653589793

static wend_vec minus(wend_vec a, wend_vec b) {
    return (wend_vec){a.x - b.x, a.y - b.y, 0};
}

static wend_vec plus(wend_vec a, wend_vec b, double factor) {
    return (wend_vec){a.x + b.x * factor, a.y + b.y * factor, 0};
}

static double cross(wend_vec a, wend_vec b) {
    return a.x * b.y - a.y * b.x;
}

static double apart(wend_vec a, wend_vec b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static wend_vec corner_of(const plan_shape *shape, int index) {
    return plus(shape->points[index % shape->count], shape->position, 1);
}

static bool covers(const plan_shape *shape, wend_vec point) {
    int winding = 0;
    for (int i = 0; i < shape->count; i++) {
        const wend_vec a = minus(corner_of(shape, i), point);
        const wend_vec b = minus(corner_of(shape, i + 1), point);
        winding +=
            (a.y <= 0 && b.y > 0 && cross(a, b) > 0) - (b.y <= 0 && a.y > 0 && cross(a, b) < 0);
    }
    return winding != 0;
}

double plan_cost_at(const floor_plan *plan, wend_vec point) {
    const plan_shape *top = NULL;
    bool has_ground = false;
    for (const plan_shape *shape = plan->shapes; shape < plan->shapes + plan->shape_count;
         shape++) {
        if (!covers(shape, point))
            continue;
        if (shape->role == PLAN_OBSTACLE)
            return 0;
        has_ground |= shape->role == PLAN_GROUND;
        if (shape->role == PLAN_AREA &&
            (!top || 256 * shape->priority + shape->terrain > 256 * top->priority + top->terrain))
            top = shape;
    }
    const double cost = wend_mover_terrain_cost(plan->mover, top ? top->terrain : 0);
    return has_ground && cost < WEND_IMPASSABLE ? cost : 0;
}

/// Adds to the sorted shares of a line the one at which another meets it.
static void add_cut(double *cuts, int *count, wend_vec a, wend_vec b, wend_vec c, wend_vec d) {
    const double whole = cross(minus(b, a), minus(d, c));
    const double share = cross(minus(c, a), minus(d, c)) / whole;
    const double other = cross(minus(c, a), minus(b, a)) / whole;
    if (!(share > 0 && share < 1 && other > -1e-9 && other < 1 + 1e-9))
        return;
    assert_true(*count < MOST_CUTS);
    int at = (*count)++;
    for (; at > 0 && cuts[at - 1] > share; at--)
        cuts[at] = cuts[at - 1];
    cuts[at] = share;
}

static void survey_edge(floor_plan *plan, wend_vec a, wend_vec b) {
    double cuts[MOST_CUTS] = {0, 1};
    int count = 2;
    for (const plan_shape *shape = plan->shapes; shape < plan->shapes + plan->shape_count; shape++)
        for (int i = 0; i < shape->count; i++)
            add_cut(cuts, &count, a, b, corner_of(shape, i), corner_of(shape, i + 1));
    const wend_vec way = minus(b, a);
    const wend_vec left = {-way.y, way.x, 0};
    for (int i = 0; i + 1 < count; i++) {
        const wend_vec middle = plus(a, way, (cuts[i] + cuts[i + 1]) / 2);
        const double costs[2] = {plan_cost_at(plan, plus(middle, left, 1e-10)),
                                 plan_cost_at(plan, plus(middle, left, -1e-10))};
        if (cuts[i + 1] - cuts[i] < 1e-9 || costs[0] == costs[1])
            continue;
        const bool flips = costs[0] == 0;
        assert_true(plan->wall_count < PLAN_WALLS);
        plan->walls[plan->wall_count++] = (plan_wall){
            plus(a, way, cuts[i + flips]), plus(a, way, cuts[i + !flips]), costs[!flips] > 0};
    }
}

void plan_survey(floor_plan *plan) {
    plan->wall_count = 0;
    for (const plan_shape *shape = plan->shapes; shape < plan->shapes + plan->shape_count; shape++)
        for (int i = 0; i < shape->count; i++)
            survey_edge(plan, corner_of(shape, i), corner_of(shape, i + 1));
}

static double to_line(wend_vec point, wend_vec a, wend_vec b) {
    const wend_vec way = minus(b, a);
    const double ahead = (point.x - a.x) * way.x + (point.y - a.y) * way.y;
    const double square = way.x * way.x + way.y * way.y;
    return apart(point, ahead <= 0 ? a : ahead >= square ? b : plus(a, way, ahead / square));
}

static double to_wall(const plan_wall *wall, wend_vec from, wend_vec to) {
    const wend_vec line = minus(to, from);
    const wend_vec way = minus(wall->b, wall->a);
    if (cross(line, minus(wall->a, from)) * cross(line, minus(wall->b, from)) < 0 &&
        cross(way, minus(from, wall->a)) * cross(way, minus(to, wall->a)) < 0)
        return 0;
    return fmin(fmin(to_line(from, wall->a, wall->b), to_line(to, wall->a, wall->b)),
                fmin(to_line(wall->a, from, to), to_line(wall->b, from, to)));
}

double plan_clearance(const floor_plan *plan, wend_vec from, wend_vec to) {
    double least = HUGE_VAL;
    for (const plan_wall *wall = plan->walls; wall < plan->walls + plan->wall_count; wall++)
        least = wall->is_border ? least : fmin(least, to_wall(wall, from, to));
    return least;
}

static bool keeps_clear(const floor_plan *plan, wend_vec from, wend_vec to, double radius) {
    for (const plan_wall *wall = plan->walls; wall < plan->walls + plan->wall_count; wall++)
        if (!wall->is_border && to_wall(wall, from, to) < radius)
            return false;
    return true;
}

double plan_line_cost(const floor_plan *plan, wend_vec from, wend_vec to) {
    if (!plan->has_costs)
        return apart(from, to);
    double cuts[MOST_CUTS] = {0, 1};
    int count = 2;
    for (const plan_wall *wall = plan->walls; wall < plan->walls + plan->wall_count; wall++)
        if (wall->is_border)
            add_cut(cuts, &count, from, to, wall->a, wall->b);
    double sum = 0;
    for (int i = 0; i + 1 < count; i++)
        sum += (cuts[i + 1] - cuts[i]) *
               plan_cost_at(plan, plus(from, minus(to, from), (cuts[i] + cuts[i + 1]) / 2));
    return sum * apart(from, to);
}

bool plan_roll_open(floor_plan *plan, wend_vec *point) {
    for (int i = 0; i < 100; i++) {
        point->x = roll_real(&plan->dice, 0, PLAN_SIDE);
        point->y = roll_real(&plan->dice, 0, PLAN_SIDE);
        point->z = 0;
        if (plan_cost_at(plan, *point) > 0 &&
            keeps_clear(plan, *point, *point, 1.05 * plan->radius + 0.05))
            return true;
    }
    return false;
}

typedef struct graph {
    const floor_plan *plan;
    double radius;
    int count;
    struct {
        wend_vec at;
        double cost;
        bool is_done, is_end;
    } nodes[MOST_NODES];
} graph;

/// Returns its index, or -1 if the mover cannot be there.
static int add_node(graph *g, wend_vec at, bool is_end) {
    if (plan_cost_at(g->plan, at) == 0 || !keeps_clear(g->plan, at, at, g->radius))
        return -1;
    assert_true(g->count < MOST_NODES);
    g->nodes[g->count].at = at;
    g->nodes[g->count].cost = HUGE_VAL;
    g->nodes[g->count].is_end = is_end;
    return g->count++;
}

static void add_corner(graph *g, const plan_wall *in, const plan_wall *out) {
    const wend_vec a = minus(in->b, in->a);
    const wend_vec b = minus(out->b, out->a);
    const double turn = atan2(-cross(a, b), a.x * b.x + a.y * b.y);
    const int count = turn > 1e-9 ? (int)ceil(turn / (g->radius > 0.01 ? 0.5 : 1.6)) : 0;
    for (int i = 0; i < count; i++) {
        const double angle = atan2(a.y, a.x) + HALF_TURN / 2 - turn * (i + 0.5) / count;
        add_node(g,
                 plus(in->b, (wend_vec){cos(angle), sin(angle), 0},
                      1.001 * g->radius / cos(turn / count / 2)),
                 false);
    }
}

static void add_samples(graph *g, const plan_wall *border) {
    const wend_vec way = minus(border->b, border->a);
    const double length = apart(border->a, border->b);
    const wend_vec left = {-way.y / length, way.x / length, 0};
    const wend_vec middle = plus(border->a, way, 0.5);
    const bool left_is_cheaper = plan_cost_at(g->plan, plus(middle, left, 1e-8)) <
                                 plan_cost_at(g->plan, plus(middle, left, -1e-8));
    const int count = (int)ceil(length / 0.4);
    for (int i = 0; i <= count; i++)
        add_node(g,
                 plus(plus(border->a, way, (i + 1e-3) / (count + 2e-3)), left,
                      left_is_cheaper ? 1e-5 : -1e-5),
                 false);
}

static void add_all_nodes(graph *g, wend_vec goal, double within) {
    const floor_plan *plan = g->plan;
    add_node(g, goal, true);
    for (int i = 0; within > 0 && i < 720; i++)
        add_node(
            g,
            plus(goal, (wend_vec){cos(i * HALF_TURN / 360), sin(i * HALF_TURN / 360), 0}, within),
            true);
    for (const plan_wall *wall = plan->walls; wall < plan->walls + plan->wall_count; wall++) {
        if (wall->is_border)
            add_samples(g, wall);
        for (const plan_wall *next = plan->walls; next < plan->walls + plan->wall_count; next++)
            if (!wall->is_border && !next->is_border && apart(wall->b, next->a) < 1e-7)
                add_corner(g, wall, next);
    }
}

static void relax_from(graph *g, int from, int ends[][2]) {
    const floor_plan *plan = g->plan;
    const double cost = g->nodes[from].cost;
    for (int to = 0; to < g->count; to++) {
        const wend_vec a = g->nodes[from].at;
        const wend_vec b = g->nodes[to].at;
        if (cost + apart(a, b) * (plan->has_costs ? 0.5 : 1) < g->nodes[to].cost &&
            keeps_clear(plan, a, b, g->radius))
            g->nodes[to].cost = fmin(g->nodes[to].cost, cost + plan_line_cost(plan, a, b));
    }
    for (int i = 0; i < 2 * plan->link_count; i++) {
        const plan_link *link = &plan->links[i / 2];
        const int to = ends[i / 2][1 - i % 2];
        if (ends[i / 2][i % 2] == from && to >= 0 && link->enabled && !(link->one_way && i % 2))
            g->nodes[to].cost = fmin(g->nodes[to].cost, cost + link->cost);
    }
}

double plan_cheapest(const floor_plan *plan, wend_vec start, wend_vec goal, double radius,
                     double within) {
    graph *g = calloc(1, sizeof *g);
    assert_non_null(g);
    g->plan = plan;
    g->radius = fmax(radius, 1e-6);
    int ends[PLAN_LINKS][2] = {{0}};
    if (add_node(g, start, apart(start, goal) <= within) == 0)
        g->nodes[0].cost = 0;
    for (int i = 0; i < 2 * plan->link_count; i++) {
        const wend_vec end = plan->links[i / 2].ends[i % 2];
        ends[i / 2][i % 2] = add_node(g, end, apart(end, goal) <= within);
    }
    add_all_nodes(g, goal, within);
    double cost = 0;
    for (;;) {
        int next = -1;
        for (int i = 0; i < g->count; i++)
            next = !g->nodes[i].is_done && (next < 0 || g->nodes[i].cost < g->nodes[next].cost)
                       ? i
                       : next;
        cost = next < 0 ? HUGE_VAL : g->nodes[next].cost;
        if (cost == HUGE_VAL || g->nodes[next].is_end)
            break;
        g->nodes[next].is_done = true;
        relax_from(g, next, ends);
    }
    free(g);
    return cost;
}
