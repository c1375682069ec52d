// Priority inheritance with backtracking (Okumura, Machida, Défago and Tamura): a unit takes the
// best place that it can, and one that stands there must decide at once, with the pusher's
// priority, or else the pusher tries its next best.
//
// In a corridor pushing can never get one unit past another. There the pusher backs away and draws
// the other after it, until a branch lets them change places (after Okumura's LaCAM*).
#include "base/sort.h"
#include "crowd/crowd.h"

enum {
    MAX_DEPTH = 64,
    MAX_CORRIDOR = 256,
    LOOK_CELLS = 12,
    /// After this many steps of getting no nearer, a unit leaves some of its habits to chance.
    SHAKE_STEPS = 24,
};

/// A unit steps around one that it is this many times as fast as.
#define OVERTAKING_RATIO 1.25

/// The habits that can keep units going round in circles.
enum { NO_MANNERS = 1, NO_SWAPS = 2 };

static bool is_at_target(const wend_unit *unit) {
    return tile_is_at_target(&unit->tile);
}

static wend_fixed_cost cost_for(const wend_unit *unit, uint32_t node) {
    return node == unit->tile.node && is_at_target(unit)
               ? 0
               : local_field_cost(&unit->tile.field, node);
}

static bool is_unyielding(const wend_unit *unit, const wend_unit *pusher) {
    return unit->immovable || unit->stands_ground || unit->is_driven || unit_resists(unit, pusher);
}

static bool can_be_pushed(const wend_unit *unit, const wend_unit *pusher) {
    return unit->tile.ready && !unit->tile.decided && !is_unyielding(unit, pusher);
}

static wend_choice stay_of(const wend_unit *unit) {
    return (wend_choice){.coord = unit->tile.at, .node = unit->tile.node};
}

static void claim_node(wend_crowd *crowd, const wend_unit *unit, uint32_t node) {
    if (!tiles_claim(&crowd->tiles, unit, node))
        wend_table_add(&crowd->tiles.claims, node, unit->core.layer + 1U);
}

static void note_choice(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice) {
    wend_list *movers = &crowd->tiles.movers;
    if (!unit->tile.decided)
        movers->items[movers->count++] = unit->slot;
    unit->tile.decided = true;
    unit->tile.next = *choice;
}

/// A claim is not given back: if the unit there cannot leave, it takes the claim over.
static void claim(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice) {
    uint32_t nodes[MAX_COVER];
    note_choice(crowd, unit, choice);
    if (unit->tile.extent.x == 0) {
        claim_node(crowd, unit, choice->node);
        return;
    }
    for (uint32_t i =
             wend_tiles_cover(crowd->map, unit->tile.extent, choice->coord, choice->node, nodes);
         i-- > 0;)
        claim_node(crowd, unit, nodes[i]);
}

void wend_pibt_stay(wend_crowd *crowd, wend_unit *unit) {
    const wend_choice stay = stay_of(unit);
    claim(crowd, unit, &stay);
}

/// Where a corridor leads on from `here`, coming from `behind`. Returns how many ways on there are.
/// A dead end with a unit at its target in it is no way.
static uint32_t ways_on(const wend_crowd *crowd, const wend_unit *unit, uint32_t behind,
                        const wend_choice *here, wend_choice *on) {
    wend_choice choices[MAX_CHOICES];
    uint32_t ways = 0;
    for (uint32_t i = wend_tiles_steps(crowd, unit, here->coord, here->node, choices);
         i-- > 0 && ways < 2;) {
        const wend_unit *holder =
            choices[i].node == behind ? NULL : tiles_holder(crowd, unit, choices[i].node);
        wend_choice beyond[MAX_CHOICES];
        if (choices[i].node == behind ||
            (holder && is_at_target(holder) &&
             (holder->immovable ||
              wend_tiles_steps(crowd, unit, choices[i].coord, choices[i].node, beyond) == 1)))
            continue;
        *on = choices[i];
        ways++;
    }
    return ways;
}

/// Whether pushing `other` from `front` along a corridor would leave it wanting to come back past
/// `pusher`.
static bool must_swap(const wend_crowd *crowd, const wend_unit *pusher, const wend_unit *other,
                      uint32_t back, wend_choice front) {
    if (pusher->group == other->group && unit_is_travelling(pusher) && unit_is_travelling(other) &&
        coord_equals(pusher->tile.target, other->tile.target))
        return false;
    bool is_past_target = false;
    for (uint32_t i = 0; i < MAX_CORRIDOR && cost_for(pusher, front.node) < cost_for(pusher, back);
         i++) {
        wend_choice on;
        const uint32_t ways = ways_on(crowd, other, back, &front, &on);
        if (ways >= 2)
            return false;
        if (ways == 0)
            break;
        is_past_target |= coord_equals(front.coord, other->tile.target);
        back = front.node;
        front = on;
    }
    const bool pusher_is_done = cost_for(pusher, back) == 0 && pusher->tile.field.beyond == 0;
    return (is_past_target || cost_for(other, back) < cost_for(other, front.node)) &&
           (pusher_is_done || cost_for(pusher, front.node) < cost_for(pusher, back));
}

/// Whether backing away from `front` leads to a branch.
static bool can_swap(const wend_crowd *crowd, const wend_unit *unit, uint32_t front) {
    wend_choice here = stay_of(unit);
    for (uint32_t i = 0; i < MAX_CORRIDOR; i++) {
        wend_choice on;
        const uint32_t ways = ways_on(crowd, unit, front, &here, &on);
        if (ways != 1)
            return ways > 1;
        front = here.node;
        here = on;
    }
    return false;
}

/// A unit's choices, and the unit at each. The last is to stay.
typedef struct step_options {
    wend_choice choices[MAX_CHOICES];
    wend_unit *holders[MAX_CHOICES];
    uint64_t losses[MAX_CHOICES];
    uint8_t order[MAX_CHOICES]; ///< Least loss first.
    uint32_t count;
    uint32_t sorted; ///< So many of the order have had their ties broken.
} step_options;

/// What lies straight ahead of a step on a grid: those that come count against it, and those that
/// go for it.
static int32_t traffic_along(const wend_crowd *crowd, const wend_unit *unit,
                             const wend_choice *step) {
    if (!crowd->map->ops->has_move_tables || !step->runs)
        return 0;
    const uint8_t *legal = unit->core.mover->grid.moves.legal;
    const uint32_t d =
        compass_toward(step->coord.x - unit->tile.at.x, step->coord.y - unit->tile.at.y);
    const uint32_t stride = step->node - unit->tile.node;
    // Listed first, the others come from memory all at once.
    uint32_t holders[LOOK_CELLS], before[LOOK_CELLS], count = 0;
    for (uint32_t n = 1, node = step->node; n < LOOK_CELLS && legal[node] >> d & 1U;
         n++, node += stride) {
        before[count] = node;
        holders[count] = tiles_holder_number(crowd, unit->core.layer, node + stride);
        count += holders[count] != 0;
    }
    int32_t traffic = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wend_unit *other = crowd_unit(crowd, holders[i] - 1);
        const bool comes =
            cost_for(other, before[i]) < other->tile.ahead - (1ULL << other->tile.field.shift);
        traffic += is_at_target(other) ? 1 : 3 * comes - 1;
    }
    return traffic;
}

/// Of steps that are as good, it prefers those that are in no one's way, and least of all
/// in that of the unit that pushes it.
static uint32_t nuisance_of(const wend_crowd *crowd, const wend_unit *unit, const step_options *o,
                            uint32_t i) {
    const wend_unit *holder = o->holders[i];
    // The goal of a unit in a formation keeps moving on, so it must not put off changing lanes.
    int32_t nuisance =
        unit->order.type == ORDER_MARCH
            ? (int32_t)fmin(16 * vec_length(wend_map_heading(crowd->map, o->choices[i].coord,
                                                             unit->tile.target, false)),
                            1e6)
            : LOOK_CELLS + traffic_along(crowd, unit, &o->choices[i]);
    nuisance += holder && holder != unit ? (is_at_target(holder) ? 6 : 4) : 0;
    for (uint32_t j = 0; j + 1 < o->count; j++) {
        const wend_unit *other = o->holders[j];
        if (other && j != i && !is_at_target(other) &&
            cost_for(other, o->choices[i].node) < cost_for(other, unit->tile.node))
            nuisance += !other->tile.decided                       ? 4
                        : other->tile.next.node == unit->tile.node ? 30
                                                                   : 0;
    }
    return (uint32_t)nuisance;
}

/// The choice that comes `n`th. Ties are broken only when they are come to, since that takes
/// longest.
static uint32_t nth_option(const wend_crowd *crowd, const wend_unit *unit, step_options *o,
                           uint32_t n, uint32_t habits) {
    while (o->sorted <= n) {
        const uint32_t first = o->sorted++;
        while (o->sorted < o->count && o->losses[o->order[o->sorted]] == o->losses[o->order[first]])
            o->sorted++;
        const uint32_t count = o->sorted - first;
        uint64_t keys[MAX_CHOICES];
        for (uint32_t k = 0; count > 1 && k < count; k++) {
            const uint32_t i = o->order[first + k];
            const uint64_t nuisance = habits & NO_MANNERS ? 0 : nuisance_of(crowd, unit, o, i);
            keys[k] = nuisance << 32 |
                      hash_in(crowd->tiles.rounds * MAX_CHOICES + i, unit->slot) << 8 | i;
        }
        wend_sort(keys, count > 1 ? count : 0);
        for (uint32_t k = 0; count > 1 && k < count; k++)
            o->order[first + k] = (uint8_t)keys[k];
    }
    return o->order[n];
}

static bool has_rested(const wend_crowd *crowd, const wend_unit *unit) {
    return unit && is_at_target(unit) &&
           (crowd->now - unit->tile.finish) * unit->core.speed >= 3 * cell_width(crowd->map);
}

/// Whether a step leads on to a place that is nearer and where no one rests, other than the one
/// that it leaves.
static bool leads_on(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step) {
    wend_choice next[MAX_CHOICES];
    for (uint32_t i = wend_tiles_steps(crowd, unit, step->coord, step->node, next); i-- > 0;)
        if (next[i].node != unit->tile.node &&
            cost_for(unit, next[i].node) < cost_for(unit, step->node) &&
            !has_rested(crowd, tiles_holder(crowd, unit, next[i].node)))
            return true;
    return false;
}

/// How many of its own steps a unit would lose by following a slower one into a place.
static double delay_behind(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step,
                           const wend_unit *holder) {
    const wend_unit *other =
        holder ? holder : wend_tiles_leaver(crowd, unit->core.layer, unit, step->node, crowd->now);
    const double ratio = other ? unit_pace(unit) / unit_pace(other) : 1;
    return ratio > OVERTAKING_RATIO && !(holder && is_at_target(holder)) ? fmin(ratio - 1, 4) : 0;
}

static wend_unit *first_in_way(const wend_crowd *crowd, const wend_unit *unit,
                               const wend_choice *step) {
    wend_unit *others[MAX_COVER];
    if (unit->tile.extent.x == 0)
        return tiles_holder(crowd, unit, step->node);
    return wend_tiles_in_way(crowd, unit, step, others) > 0 ? others[0] : NULL;
}

/// `bulky_pusher` is the unit that pushes it if either is large, and otherwise NULL. It then leaves
/// that one's lane, or it would be pushed on for ever.
static void list_options(const wend_crowd *crowd, const wend_unit *unit,
                         const wend_unit *bulky_pusher, uint32_t habits, step_options *o) {
    const wend_fixed_cost step = (wend_fixed_cost)unit->core.mover->cheapest * LENGTH_ONE;
    const wend_fixed_cost here = min_u64(cost_for(unit, unit->tile.node), unit->tile.ahead);
    const uint32_t steps =
        wend_tiles_steps(crowd, unit, unit->tile.at, unit->tile.node, o->choices);
    // Where every way on means disturbing a unit that rests, it would rather go round, for a while.
    bool barred = (crowd->now - unit->least_time) * unit->core.speed < 3 * cell_width(crowd->map) &&
                  here > step;
    const bool may_overtake =
        (unit->core.speed > OVERTAKING_RATIO * crowd->least_speed || unit->pace > 0) &&
        !crowd->options.whole_steps;
    wend_fixed_cost costs[MAX_CHOICES];
    wend_fixed_cost finest = step;
    wend_fixed_cost longest_delay = 0;
    for (uint32_t i = 0; i < steps; i++) {
        finest = min_u64(finest, o->choices[i].fixed_cost);
        o->holders[i] = first_in_way(crowd, unit, &o->choices[i]);
        costs[i] = local_field_cost(&unit->tile.field, o->choices[i].node);
        barred &= costs[i] >= here || (has_rested(crowd, o->holders[i]) &&
                                       !wend_slot_is_anchor(crowd, unit, o->holders[i]));
    }
    const double coarse = 16 / (double)(int64_t)max_u64(finest, step / 1024);
    o->choices[steps] = stay_of(unit);
    o->holders[steps] = crowd_unit(crowd, unit->slot);
    o->count = steps + 1;
    o->sorted = 0;
    for (uint32_t i = 0; i <= steps; i++) {
        const wend_choice *choice = &o->choices[i];
        // Waiting loses a step, and leaving the field at least two.
        wend_fixed_cost loss = is_at_target(unit) || !unit->tile.field.filled
                                   ? 0
                                   : max_u64(step, 4ULL << unit->tile.field.shift);
        if (i < steps)
            loss = costs[i] == NOT_IN_FIELD
                       ? 2 * max_u64(min_u64(choice->fixed_cost, FIXED_COST_MAX), step)
                       : max_u64(costs[i] + choice->fixed_cost, here) - here;
        const wend_fixed_cost delay =
            i == steps ? longest_delay
            : may_overtake
                ? (wend_fixed_cost)(delay_behind(crowd, unit, choice, o->holders[i]) * (double)step)
                : 0;
        // There is no point in waiting behind one that will not make way.
        const bool is_shut = i < steps && o->holders[i] && is_at_target(o->holders[i]) &&
                             unit_resists(o->holders[i], unit) &&
                             !wend_slot_is_anchor(crowd, unit, o->holders[i]);
        longest_delay =
            i < steps && costs[i] < here
                ? max_u64(longest_delay,
                          is_shut && unit_stalled_cells(crowd, unit) < 3 ? 2 * step : delay)
                : longest_delay;
        loss += delay;
        if (barred && i < steps && costs[i] < here)
            loss += step / 4;
        else if (barred && i < steps && costs[i] != NOT_IN_FIELD && !o->holders[i] &&
                 choice->fixed_cost <= unit->tile.field.bound &&
                 choice->node != unit->tile.from_node && leads_on(crowd, unit, choice))
            loss = 0;
        if (bulky_pusher)
            loss += (wend_fixed_cost)(4 *
                                      wend_tiles_overlap(crowd, unit, choice->coord, bulky_pusher,
                                                         habits & NO_MANNERS) *
                                      (double)step);
        // Losses that differ by rounding alone have to tie.
        o->losses[i] =
            (uint64_t)(int64_t)((double)(int64_t)min_u64(loss, FIXED_COST_MAX) * coarse + 0.5);
        uint32_t at = i;
        for (; at > 0 && o->losses[o->order[at - 1]] > o->losses[i]; at--)
            o->order[at] = o->order[at - 1];
        o->order[at] = (uint8_t)i;
    }
}

/// The unit that this one should draw after it rather than push on, or NULL.
static wend_unit *swap_partner(const wend_crowd *crowd, const wend_unit *unit,
                               const step_options *o) {
    const wend_choice *best = &o->choices[o->order[0]];
    wend_unit *ahead = o->holders[o->order[0]];
    if (ahead == unit || unit->tile.extent.x > 0)
        return NULL;
    if (ahead && ahead->tile.extent.x == 0 && can_be_pushed(ahead, unit) &&
        !wend_slot_is_anchor(crowd, unit, ahead) &&
        must_swap(crowd, unit, ahead, unit->tile.node, *best) && can_swap(crowd, unit, best->node))
        return ahead;
    // Or it is about to go into a corridor ahead of one that would have to come past it there.
    for (uint32_t i = 0; i + 1 < o->count; i++) {
        wend_unit *behind = o->holders[i];
        if (behind && behind != ahead && behind->tile.extent.x == 0 && behind->tile.field.filled &&
            must_swap(crowd, behind, unit, unit->tile.node, *best) &&
            can_swap(crowd, unit, best->node))
            return behind;
    }
    return NULL;
}

// A push goes at most MAX_DEPTH units deep.
// NOLINTBEGIN(misc-no-recursion)
static bool decide(wend_crowd *crowd, wend_unit *unit, const wend_unit *pusher, uint32_t depth,
                   uint32_t habits);

static bool may_displace(const wend_crowd *crowd, const wend_unit *unit, const wend_unit *holder,
                         uint32_t depth) {
    // A ring of pushes can turn only if all of it does, and a large unit may still fail after it
    // has pushed one.
    if (holder->tile.decided)
        return holder->tile.next.node != unit->tile.node &&
               !(holder->tile.is_pushing &&
                 (crowd->tiles.is_for_discs || crowd->tiles.large_units > 0));
    return can_be_pushed(holder, unit) && depth < MAX_DEPTH &&
           !wend_slot_is_anchor(crowd, unit, holder);
}

/// A large unit needs many cells, and may have to push many units. If one will not go, it gives
/// back the claims that nobody has taken over.
static bool try_large_choice(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice,
                             uint32_t depth, uint32_t habits) {
    uint32_t nodes[MAX_COVER];
    const uint32_t count =
        wend_tiles_cover(crowd->map, unit->tile.extent, choice->coord, choice->node, nodes);
    for (uint32_t i = 0; i < count; i++) {
        const wend_unit *holder = tiles_holder(crowd, unit, nodes[i]);
        if (tiles_claim(&crowd->tiles, unit, nodes[i]) ||
            (holder && holder != unit && !may_displace(crowd, unit, holder, depth)))
            return false;
    }
    claim(crowd, unit, choice);
    unit->tile.is_pushing = true;
    bool is_clear = true;
    for (uint32_t i = 0; i < count && is_clear; i++) {
        wend_unit *holder = tiles_holder(crowd, unit, nodes[i]);
        if (holder && holder != unit)
            is_clear = holder->tile.decided ? !wend_tiles_will_hold(crowd, holder, nodes[i])
                                            : decide(crowd, holder, unit, depth + 1, habits);
    }
    unit->tile.is_pushing = false;
    for (uint32_t i = 0; i < count && !is_clear; i++) {
        const wend_unit *holder = tiles_holder(crowd, unit, nodes[i]);
        if (!holder || holder == unit || !holder->tile.decided ||
            !wend_tiles_will_hold(crowd, holder, nodes[i]))
            wend_table_remove(&crowd->tiles.claims, nodes[i], unit->core.layer + 1U);
    }
    return is_clear;
}

static bool try_choice(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice,
                       wend_unit *holder, uint32_t depth, uint32_t habits) {
    if (unit->tile.extent.x > 0)
        return try_large_choice(crowd, unit, choice, depth, habits);
    if (tiles_claim(&crowd->tiles, unit, choice->node))
        return false;
    holder = holder == unit ? NULL : holder;
    if ((holder && !may_displace(crowd, unit, holder, depth)) ||
        wend_tiles_crosses(crowd, unit, choice))
        return false;
    claim(crowd, unit, choice);
    unit->tile.is_pushing = true;
    const bool is_clear =
        !holder || holder->tile.decided || decide(crowd, holder, unit, depth + 1, habits);
    unit->tile.is_pushing = false;
    return is_clear;
}

static void draw_after(wend_crowd *crowd, wend_unit *other, const wend_unit *unit) {
    const uint32_t node = unit->tile.node;
    wend_choice choices[MAX_CHOICES];
    for (uint32_t i = wend_tiles_steps(crowd, other, other->tile.at, other->tile.node, choices);
         i-- > 0;)
        if (choices[i].node == node && can_be_pushed(other, unit))
            try_choice(crowd, other, &choices[i], tiles_holder(crowd, unit, node), MAX_DEPTH, 0);
}

/// Whether a step cannot be taken back, and is not on the unit's own way: over a ledge, for
/// example.
static bool is_way_astray(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step) {
    return (is_at_target(unit) || cost_for(unit, step->node) >= cost_for(unit, unit->tile.node)) &&
           !wend_tiles_can_return(crowd, unit, step);
}

/// A large unit may need several steps to get out of the way. It takes one onto free cells, though
/// its pusher has to wait.
static bool edge_aside(wend_crowd *crowd, wend_unit *unit, const wend_unit *pusher,
                       const step_options *o, uint32_t habits) {
    const bool flips = habits & NO_MANNERS;
    for (uint32_t n = 0; n < o->count; n++) {
        const wend_choice *choice = &o->choices[o->order[n]];
        uint32_t nodes[MAX_COVER];
        bool is_free = wend_tiles_overlap(crowd, unit, choice->coord, pusher, flips) <
                           wend_tiles_overlap(crowd, unit, unit->tile.at, pusher, flips) &&
                       !is_way_astray(crowd, unit, choice);
        for (uint32_t i = wend_tiles_cover(crowd->map, unit->tile.extent, choice->coord,
                                           choice->node, nodes);
             is_free && i-- > 0;) {
            const wend_unit *holder = tiles_holder(crowd, unit, nodes[i]);
            is_free = holder == unit || (!holder && !tiles_claim(&crowd->tiles, unit, nodes[i]));
        }
        if (is_free) {
            claim(crowd, unit, choice);
            return true;
        }
    }
    return false;
}

/// Returns whether it leaves its place, or stays because it wants to.
static bool decide(wend_crowd *crowd, wend_unit *unit, const wend_unit *pusher, uint32_t depth,
                   uint32_t habits) {
    step_options o;
    const bool is_bulky = pusher && unit->tile.extent.x + pusher->tile.extent.x > 0;
    list_options(crowd, unit, is_bulky ? pusher : NULL, habits, &o);
    nth_option(crowd, unit, &o, 0, habits);
    wend_unit *partner = habits & NO_SWAPS ? NULL : swap_partner(crowd, unit, &o);
    for (uint32_t n = 0; n < o.count; n++) {
        const uint32_t i = nth_option(crowd, unit, &o, partner ? o.count - 1 - n : n, habits);
        if (is_way_astray(crowd, unit, &o.choices[i]) ||
            !try_choice(crowd, unit, &o.choices[i], o.holders[i], depth, habits))
            continue;
        if (partner && n == 0)
            draw_after(crowd, partner, unit);
        return true;
    }
    if (!is_bulky || unit->tile.extent.x == 0 || !edge_aside(crowd, unit, pusher, &o, habits))
        wend_pibt_stay(crowd, unit);
    return false;
}
// NOLINTEND(misc-no-recursion)

void wend_pibt_decide(wend_crowd *crowd, wend_unit *unit) {
    const double stalled =
        (crowd->now - unit->least_time) * unit->core.speed / cell_width(crowd->map);
    const wend_list *movers = &crowd->tiles.movers;
    const uint32_t first = movers->count;
    decide(crowd, unit, NULL, 0,
           stalled > SHAKE_STEPS ? hash_in(crowd->tiles.rounds / 8, unit->slot) : 0);
    for (uint32_t i = first + 1; i < movers->count && unit_is_on_trip(unit); i++)
        crowd_unit(crowd, movers->items[i])->returns = 0;
}

bool wend_pibt_try(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice) {
    return try_choice(crowd, unit, choice, tiles_holder(crowd, unit, choice->node), 0, 0);
}

bool wend_pibt_force(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice) {
    const bool is_small = unit->tile.extent.x == 0;
    // With its own place claimed, no push can come round and take that, so it may still stay.
    if (is_small)
        wend_pibt_stay(crowd, unit);
    const bool moves = wend_pibt_try(crowd, unit, choice);
    if (moves && is_small)
        wend_table_remove(&crowd->tiles.claims, unit->tile.node, unit->core.layer + 1U);
    else if (!moves)
        wend_pibt_stay(crowd, unit);
    return moves;
}
