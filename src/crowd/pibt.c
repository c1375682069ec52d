// Priority inheritance with backtracking (Okumura, Machida, Défago and Tamura): a unit takes the
// best place that it can, and one that stands there must decide at once, with the pusher's
// priority, or else the pusher tries its next best.
//
// In a corridor pushing can never get one unit past another. There the pusher backs away and draws
// the other after it, until a branch lets them change places (after Okumura's LaCAM*).
#include "crowd/crowd.h"
#include "map/arcs.h"

enum { MAX_DEPTH = 64, MAX_CORRIDOR = 256 };
#ifndef W_HIND
#define W_HIND 2
#endif
#ifndef W_OCC
#define W_OCC 1
#endif
#ifndef W_REST
#define W_REST 4
#endif

wend_unit *wend_tiles_find(const wend_crowd *crowd, const wend_table *table, uint32_t node) {
    const wend_pair *pair = table_first(table, node);
    return pair ? crowd_unit(crowd, pair->value - 1) : NULL;
}

static uint32_t steps_by_arcs(const wend_mover *mover, wend_site site,
                              wend_choice choices[MAX_CHOICES]) {
    uint32_t count = 0;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &mover->view, site, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (!site_equals(arc->site, site) && count < MAX_CHOICES - 1)
            choices[count++] =
                (wend_choice){arc->site, arc->node, arc->ticks, arc->link, arc->wraps, arc->runs};
    return count;
}

uint32_t wend_tiles_steps(const wend_crowd *crowd, const wend_mover *mover, wend_site site,
                          uint32_t node, wend_choice choices[MAX_CHOICES]) {
    const wend_moves *moves = &mover->grid.moves;
    if (!map_is(crowd->map, WEND_MAP_GRID) || !moves->plain)
        return view_milli(&mover->view, site) ? steps_by_arcs(mover, site, choices) : 0;
    uint32_t count = 0;
    for (uint32_t legal = moves->legal[node] & moves->allowed; legal; legal &= legal - 1) {
        const uint32_t d = lowest_bit(legal);
        const uint32_t next = layout_walk(&moves->layout, node, d, 1);
        choices[count++] = (wend_choice){site_of(spot_walk(spot_of(site), d, 1)),
                                         next,
                                         (wend_ticks)mover_milli(mover, mover->pricing, next) *
                                             mover->grid.length[d % 2],
                                         0,
                                         false,
                                         true};
    }
    return count;
}

static wend_unit *holder_of(const wend_crowd *crowd, uint32_t node) {
    return wend_tiles_find(crowd, &crowd->tiles.holders, node);
}

static bool is_berthed(const wend_unit *unit) {
    return site_equals(unit->tile.at, unit->tile.berth);
}

static wend_ticks cost_for(const wend_unit *unit, uint32_t node) {
    return node == unit->tile.node && is_berthed(unit) ? 0 : guide_cost(&unit->tile.guide, node);
}

static bool can_be_pushed(const wend_unit *unit) {
    return unit->tile.ready && !unit->tile.decided && !unit->immovable;
}

static wend_choice stay_of(const wend_unit *unit) {
    return (wend_choice){.site = unit->tile.at, .node = unit->tile.node};
}

/// A claim is never given back: if the unit there cannot leave, it takes the claim over.
static void claim(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice) {
    wend_tiles *tiles = &crowd->tiles;
    if (!unit->tile.decided)
        tiles->movers.items[tiles->movers.count++] = crowd_slot(crowd, unit);
    unit->tile.decided = true;
    unit->tile.next = *choice;
    if (!table_first(&tiles->claims, choice->node))
        wend_table_add(&tiles->claims, choice->node, 1);
}

void wend_pibt_stay(wend_crowd *crowd, wend_unit *unit) {
    const wend_choice stay = stay_of(unit);
    claim(crowd, unit, &stay);
}

/// Whether a diagonal step would cross another unit's.
static bool crosses(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *choice) {
    const wend_lattice *lattice = &crowd->map->lattice;
    if (!(choice->runs || choice->wraps) || lattice->tiling != WEND_SQUARES)
        return false;
    const wend_site at = unit->tile.at;
    const wend_site step = wend_lattice_offset(lattice, at, choice->site, choice->wraps);
    const wend_block box = block_union(block_of((wend_site){0}), block_of(step));
    if (block_cells(box) <= 2 || block_cells(box) > 8)
        return false;
    FOR_EACH_SITE(corner, box) {
        const wend_site site = lattice_wrap(lattice, site_plus(at, corner));
        const wend_site opposite = lattice_wrap(lattice, site_plus(at, site_minus(step, corner)));
        const wend_unit *other = holder_of(crowd, crowd->map->world->node(crowd->map, site));
        if (other && other != unit &&
            (other->tile.ready ? other->tile.decided && site_equals(other->tile.next.site, opposite)
                               : site_equals(other->tile.from, opposite)))
            return true;
    }
    return false;
}

/// Where a corridor leads on from `here`, coming from `behind`. Returns how many ways on there are.
/// A dead end with a unit at its berth in it is no way.
static uint32_t ways_on(const wend_crowd *crowd, const wend_mover *mover, uint32_t behind,
                        const wend_choice *here, wend_choice *on) {
    wend_choice choices[MAX_CHOICES];
    uint32_t ways = 0;
    for (uint32_t i = wend_tiles_steps(crowd, mover, here->site, here->node, choices);
         i-- > 0 && ways < 2;) {
        const wend_unit *holder =
            choices[i].node == behind ? NULL : holder_of(crowd, choices[i].node);
        wend_choice beyond[MAX_CHOICES];
        if (choices[i].node == behind ||
            (holder && is_berthed(holder) &&
             (holder->immovable ||
              wend_tiles_steps(crowd, mover, choices[i].site, choices[i].node, beyond) == 1)))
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
    for (uint32_t i = 0; i < MAX_CORRIDOR && cost_for(pusher, front.node) < cost_for(pusher, back);
         i++) {
        wend_choice on;
        const uint32_t ways = ways_on(crowd, other->core.mover, back, &front, &on);
        if (ways >= 2)
            return false;
        if (ways == 0)
            break;
        back = front.node;
        front = on;
    }
    const bool pusher_is_done = cost_for(pusher, back) == 0 && pusher->tile.beyond == 0;
    return cost_for(other, back) < cost_for(other, front.node) &&
           (pusher_is_done || cost_for(pusher, front.node) < cost_for(pusher, back));
}

/// Whether backing away from `front` leads to a branch.
static bool can_swap(const wend_crowd *crowd, const wend_unit *unit, uint32_t front) {
    wend_choice here = stay_of(unit);
    for (uint32_t i = 0; i < MAX_CORRIDOR; i++) {
        wend_choice on;
        const uint32_t ways = ways_on(crowd, unit->core.mover, front, &here, &on);
        if (ways != 1)
            return ways > 1;
        front = here.node;
        here = on;
    }
    return false;
}

/// A unit's choices, best first, and the unit at each.
typedef struct options {
    wend_choice choices[MAX_CHOICES];
    wend_unit *holders[MAX_CHOICES];
    uint8_t order[MAX_CHOICES];
    uint32_t count;
} options;

/// Of steps that are as good, it prefers those that are in no one's way.
static uint64_t nuisance_of(const wend_crowd *crowd, const wend_unit *unit, const options *o,
                            uint32_t i) {
    const wend_unit *holder = o->holders[i];
    uint64_t nuisance = holder && holder != unit ? (is_berthed(holder) ? W_REST : W_OCC) : 0;
    for (uint32_t j = 0; j < o->count; j++) {
        const wend_unit *other = o->holders[j];
        if (other && other != unit && j != i &&
            cost_for(other, o->choices[i].node) < cost_for(other, unit->tile.node))
            nuisance += W_HIND;
    }
    return min_ticks(nuisance, 255) << 8 |
           (hash_in(hash_in(crowd->tiles.rounds, crowd_slot(crowd, unit)), i) & 0xFF);
}

static void list_options(const wend_crowd *crowd, const wend_unit *unit, options *o) {
    const wend_ticks step = (wend_ticks)unit->core.mover->cheapest * LENGTH_ONE;
    const wend_ticks here = min_ticks(cost_for(unit, unit->tile.node), unit->tile.ahead);
    const double coarse = 16 / (double)(int64_t)step;
    o->count =
        wend_tiles_steps(crowd, unit->core.mover, unit->tile.at, unit->tile.node, o->choices);
    o->choices[o->count++] = stay_of(unit);
    for (uint32_t i = 0; i < o->count; i++)
        o->holders[i] = holder_of(crowd, o->choices[i].node);
    uint64_t keys[MAX_CHOICES];
    for (uint32_t i = 0; i < o->count; i++) {
        const wend_choice *choice = &o->choices[i];
        const wend_ticks there = cost_for(unit, choice->node);
        // What the step loses. Waiting loses a step, and leaving the guide at least two.
        wend_ticks loss = there == NOT_GUIDED ? add_ticks(choice->ticks, choice->ticks)
                                              : max_ticks(there + choice->ticks, here) - here;
        if (i + 1 == o->count)
            loss = is_berthed(unit) || there == NOT_GUIDED ? 0 : step;
        const uint64_t key =
            (uint64_t)fmin((double)(int64_t)min_ticks(loss, TICKS_MAX) * coarse + 0.5, 1e12) << 16 |
            nuisance_of(crowd, unit, o, i);
        uint32_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
            o->order[at] = o->order[at - 1];
        }
        keys[at] = key;
        o->order[at] = (uint8_t)i;
    }
}

/// The unit that this one should draw after it rather than push on, or NULL.
static wend_unit *swap_partner(const wend_crowd *crowd, const wend_unit *unit, const options *o) {
    const wend_choice *best = &o->choices[o->order[0]];
    wend_unit *ahead = o->holders[o->order[0]];
    if (ahead == unit)
        return NULL;
    if (ahead && can_be_pushed(ahead) && must_swap(crowd, unit, ahead, unit->tile.node, *best) &&
        can_swap(crowd, unit, best->node))
        return ahead;
    // Or it is about to go into a corridor ahead of one that would have to come past it there.
    for (uint32_t i = 0; i + 1 < o->count; i++) {
        wend_unit *behind = o->holders[i];
        if (behind && behind != ahead && behind->tile.guide.filled &&
            must_swap(crowd, behind, unit, unit->tile.node, *best) &&
            can_swap(crowd, unit, best->node))
            return behind;
    }
    return NULL;
}

/// Units that were sent to one place need not push past each other: they can trade berths.
static bool trade_berths(wend_crowd *crowd, wend_unit *unit, wend_unit *other) {
    if (!other || other == unit || !is_berthed(other) || other->activity != WEND_ARRIVED ||
        other->immovable || other->held || unit->errand != ERRAND_GO ||
        other->errand != ERRAND_GO || !site_equals(unit->goal, other->goal) ||
        unit->core.mover != other->core.mover || unit->wants_path || other->wants_path ||
        !other->tile.ready || other->tile.decided)
        return false;
    wend_berth_trade(crowd, unit, other);
    return true;
}

// A push goes at most MAX_DEPTH units deep.
// NOLINTBEGIN(misc-no-recursion)
static bool decide(wend_crowd *crowd, wend_unit *unit, uint32_t depth);

static bool try_choice(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice,
                       wend_unit *holder, uint32_t depth) {
    if (table_first(&crowd->tiles.claims, choice->node))
        return false;
    holder = holder == unit ? NULL : holder;
    if (holder && (holder->tile.decided ? holder->tile.next.node == unit->tile.node
                                        : !can_be_pushed(holder) || depth == MAX_DEPTH))
        return false;
    if (crosses(crowd, unit, choice))
        return false;
    claim(crowd, unit, choice);
    return !holder || holder->tile.decided || decide(crowd, holder, depth + 1);
}

static void draw_after(wend_crowd *crowd, wend_unit *other, uint32_t node) {
    wend_choice choices[MAX_CHOICES];
    for (uint32_t i =
             wend_tiles_steps(crowd, other->core.mover, other->tile.at, other->tile.node, choices);
         i-- > 0;)
        if (choices[i].node == node && can_be_pushed(other))
            try_choice(crowd, other, &choices[i], holder_of(crowd, node), MAX_DEPTH);
}

/// Returns whether it leaves its place, or stays because it wants to.
static bool decide(wend_crowd *crowd, wend_unit *unit, uint32_t depth) {
    options o;
    list_options(crowd, unit, &o);
    if (trade_berths(crowd, unit, o.holders[o.order[0]]))
        list_options(crowd, unit, &o);
    wend_unit *partner = swap_partner(crowd, unit, &o);
    for (uint32_t n = 0; n < o.count; n++) {
        const uint32_t i = o.order[partner ? o.count - 1 - n : n];
        if (!try_choice(crowd, unit, &o.choices[i], o.holders[i], depth))
            continue;
        if (partner && n == 0)
            draw_after(crowd, partner, unit->tile.node);
        return true;
    }
    wend_pibt_stay(crowd, unit);
    return false;
}
// NOLINTEND(misc-no-recursion)

void wend_pibt_decide(wend_crowd *crowd, wend_unit *unit) {
    decide(crowd, unit, 0);
}

bool wend_pibt_force(wend_crowd *crowd, wend_unit *unit, const wend_choice *choice) {
    // With its own place claimed, no push can come round and take that, so it may still stay.
    wend_pibt_stay(crowd, unit);
    const bool moves = try_choice(crowd, unit, choice, holder_of(crowd, choice->node), 0);
    if (moves)
        wend_table_remove(&crowd->tiles.claims, unit->tile.node, 1);
    else
        wend_pibt_stay(crowd, unit);
    return moves;
}
