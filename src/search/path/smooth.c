// Each bend in turn is dropped, slid along its two lines, nudged, or cut into two, whenever that
// makes the route cheaper. Dropping alone leaves bends far from the corners that they go round.
#include "search/path/smooth.h"

enum {
    MAX_PASSES = 8,
    /// Following a line across this many cells counts as much as expanding a node. An overlay
    /// halves it, and a large unit, which covers four places at a time, quarters it.
    LINE_CELLS_A_NODE = 16,
};

/// A change has to save this share, or rounding could go round in circles.
#define GAIN 1e-9

typedef struct pulling {
    wend_smoother *smoother;
    wend_memory *memory;
    const wend_view *view;
    double cheapest; ///< No line costs less for each unit of its length.
    int64_t cells;   ///< How many the lines that were priced could cross.
} pulling;

static double length_between(const pulling *p, wend_coord from, wend_coord to) {
    return vec_length(wend_map_heading(p->view->map, from, to, false));
}

static int32_t cells_between(wend_coord from, wend_coord to) {
    wend_coord offset = coord_minus(to, from);
    return max_int(abs(offset.x), max_int(abs(offset.y), abs(offset.z)));
}

/// Prices the lines through `count` places into `costs`, unless they come to `most` or more.
static bool costs_less(pulling *p, const wend_coord *coords, uint32_t count, double most,
                       double *costs) {
    double total = 0;
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (coord_equals(coords[i], coords[i + 1]) && count > 2)
            return false;
        total += costs[i] = p->cheapest * length_between(p, coords[i], coords[i + 1]);
    }
    for (uint32_t i = 1; i + 1 < count; i++)
        if (!view_cell_cost(p->view, coords[i]) ||
            view_marks(p->view, coords[i]) & WEND_MARK_ENDS_MOVE)
            return false;
    // The middle line of a cut is the likeliest to be blocked.
    for (uint32_t n = 0; n + 1 < count && total < most; n++) {
        uint32_t i = count == 4 ? (n + 1) % 3 : n;
        p->cells += cells_between(coords[i], coords[i + 1]);
        total -= costs[i];
        total += costs[i] = p->view->map->ops->line_cost(p->view, coords[i], coords[i + 1], false);
    }
    return total < most;
}

/// The cell about `cells` along the line from one place toward another.
static wend_coord along(wend_coord from, wend_coord to, int32_t cells) {
    wend_vec way =
        vec_scaled(coord_vec(coord_minus(to, from)), (double)cells / cells_between(from, to));
    return coord_plus(from, (wend_coord){(int32_t)floor(way.x + 0.5), (int32_t)floor(way.y + 0.5),
                                         (int32_t)floor(way.z + 0.5)});
}

/// Puts `count` bends, up to two, in the place of one, if that saves anything.
static bool replace(pulling *p, uint32_t at, const wend_coord *news, uint32_t count) {
    wend_bend *bends = p->smoother->bends;
    wend_bend *before = &bends[bends[at].before];
    wend_bend *after = &bends[bends[at].after];
    wend_coord coords[4] = {before->leg.from, count > 0 ? news[0] : after->leg.from,
                            count > 1 ? news[1] : after->leg.from, after->leg.from};
    for (uint32_t i = 1; p->view->mover->rules.walks && i <= count; i++)
        if (!wend_walker_find_ground(p->view, &coords[i]))
            return false;
    const double now = before->leg.step.cost + bends[at].leg.step.cost;
    double costs[3];
    if (!costs_less(p, coords, count + 2, now * (count ? 1 - GAIN : 1 + GAIN / 1000), costs))
        return false;
    before->settled = after->settled = false;
    before->leg.step.cost = costs[0];
    if (count == 0) {
        before->after = bends[at].after;
        after->before = bends[at].before;
        return true;
    }
    bends[at].leg.from = coords[1];
    bends[at].leg.step.cost = costs[1];
    if (count == 2) {
        uint32_t added = p->smoother->count++;
        bends[added] = (wend_bend){
            {coords[2], 0, {.is_line = true, .cost = costs[2]}}, at, bends[at].after, false};
        bends[at].after = after->before = added;
    }
    return true;
}

static bool slide(pulling *p, uint32_t at, wend_coord toward) {
    const wend_coord *coord = &p->smoother->bends[at].leg.from;
    bool moved = false;
    for (int32_t cells = cells_between(*coord, toward) / 2; cells > 1; cells /= 2) {
        const wend_coord next = along(*coord, toward, cells);
        moved |= replace(p, at, &next, 1);
    }
    return moved;
}

static bool nudge(pulling *p, uint32_t at) {
    const int32_t rise = mover_flies(p->view->mover);
    const wend_coord_box near =
        coord_box_grown(coord_box_of(p->smoother->bends[at].leg.from), (wend_coord){1, 1, rise});
    bool moved = false;
    FOR_EACH_COORD (coord, near)
        moved |= replace(p, at, &coord, 1);
    return moved;
}

static bool cut_corner(pulling *p, uint32_t at, wend_coord before, wend_coord after) {
    const wend_coord coord = p->smoother->bends[at].leg.from;
    for (int32_t cells = min_int(cells_between(coord, before), cells_between(coord, after)) * 2 / 3;
         cells > 0; cells /= 2)
        if (replace(p, at, (wend_coord[2]){along(coord, before, cells), along(coord, after, cells)},
                    2))
            return true;
    return false;
}

/// Returns whether it changed anything. There is room for one more bend.
static bool improve(pulling *p, uint32_t at, bool drop_only) {
    wend_bend *bends = p->smoother->bends;
    const wend_bend *before = &bends[bends[at].before];
    const wend_coord after = bends[bends[at].after].leg.from;
    if (bends[at].settled || !bends[at].leg.step.is_line || !before->leg.step.is_line)
        return false;
    if (replace(p, at, NULL, 0) || drop_only)
        return true;
    bool moved = slide(p, at, before->leg.from);
    moved |= slide(p, at, after);
    moved |= nudge(p, at);
    moved = moved || cut_corner(p, at, before->leg.from, after);
    bends[at].settled = !moved;
    return moved;
}

/// Whether a leg is a line like any other. A walker's falls, climbs and links are not.
static bool is_straight(const pulling *p, const wend_leg *leg, wend_coord end) {
    const wend_mover *mover = p->view->mover;
    if (!mover->rules.walks || mover->pattern.count || !leg->step.rise)
        return leg->count > 0;
    return !leg->step.id && !leg->step.escapes &&
           mover->map->ops->line_cost(p->view, leg->from, end, false) < HUGE_VAL;
}

/// Lists the route from its start, and joins each stretch of lines by one if that is no more
/// expensive.
static void list_bends(pulling *p, const wend_route *route) {
    wend_bend *bends = p->smoother->bends;
    const uint32_t count = p->smoother->count = route->leg_count + 1;
    for (uint32_t i = 0; i < count; i++) {
        wend_leg leg = i + 1 < count ? route->legs[count - 2 - i] : (wend_leg){.from = route->goal};
        leg.step.is_line =
            is_straight(p, &leg, i + 2 < count ? route->legs[count - 3 - i].from : route->goal);
        bends[i] = (wend_bend){leg, i - 1, (i + 1) % count, false};
    }
    for (uint32_t first = 0, last = 0; first + 1 < count; first = last + (last == first)) {
        double total = 0;
        for (last = first; bends[last].leg.step.is_line; last++)
            total += bends[last].leg.step.cost = p->view->map->ops->line_cost(
                p->view, bends[last].leg.from, bends[last + 1].leg.from, false);
        const wend_coord ends[2] = {bends[first].leg.from, bends[last].leg.from};
        if (last > first + 1 && costs_less(p, ends, 2, total * (1 + GAIN / 1000), &total)) {
            bends[first].leg.step.cost = total;
            bends[first].after = last;
            bends[last].before = first;
        }
    }
}

static bool rewrite_route(const pulling *p, wend_route *route) {
    const wend_bend *bends = p->smoother->bends;
    uint32_t at = route->leg_count;
    if (!RESERVE(p->memory, route->legs, route->leg_capacity, p->smoother->count))
        return false;
    wend_route_begin(route, route->goal);
    while (at != 0) {
        wend_leg leg = bends[at = bends[at].before].leg;
        if (leg.step.is_line) {
            wend_step step = wend_step_along(
                wend_map_heading(p->view->map, leg.from, route->start, false), false);
            step.is_line = true;
            step.cost = leg.step.cost;
            leg.step = step;
        }
        leg.count = 0;
        route_add_leg(route, leg);
    }
    return true;
}

static pulling pulling_for(wend_smoother *smoother, wend_memory *memory, const wend_view *view) {
    return (pulling){smoother, memory, view, (double)view->cheapest / CELL_COST_ONE, 0};
}

bool wend_smooth_begin(wend_smoother *smoother, wend_memory *memory, const wend_view *view,
                       const wend_route *route) {
    pulling p = pulling_for(smoother, memory, view);
    if (!RESERVE(memory, smoother->bends, smoother->capacity, route->leg_count + 16))
        return false;
    list_bends(&p, route);
    smoother->pass = 0;
    smoother->next = smoother->bends[0].after;
    smoother->changed = false;
    return true;
}

wend_status wend_smooth_step(wend_smoother *smoother, wend_memory *memory, const wend_view *view,
                             wend_route *route, int64_t *budget) {
    pulling p = pulling_for(smoother, memory, view);
    const int64_t cells_a_node =
        LINE_CELLS_A_NODE / (view->overlay ? 2 : 1) / (view->mover->rules.size > 1 ? 4 : 1);
    for (;;) {
        if (smoother->next == 0) {
            if (!smoother->changed || ++smoother->pass == MAX_PASSES)
                return rewrite_route(&p, route) ? WEND_OK : WEND_ERROR_MEMORY;
            smoother->next = smoother->bends[0].after;
            smoother->changed = false;
        }
        if (*budget <= 0)
            return WEND_RUNNING;
        if (!RESERVE(memory, smoother->bends, smoother->capacity, smoother->count + 1))
            return WEND_ERROR_MEMORY;
        p.cells = 0;
        smoother->changed |= improve(&p, smoother->next, smoother->pass == 0);
        smoother->next = smoother->bends[smoother->next].after;
        *budget -= (p.cells + cells_a_node - 1) / cells_a_node;
    }
}
