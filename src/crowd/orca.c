// Local avoidance by optimal reciprocal collision avoidance (ORCA). A disc takes the velocity
// nearest to its preferred one that keeps within a set of half-planes.
//
// Firm ones keep it out of walls, and let it close at most half of the gap to each neighbour in a
// step, so discs that are apart stay apart; standing still always obeys them. The others are
// reciprocal velocity obstacles (van den Berg, Guy, Lin and Manocha), which make it turn aside in
// good time, and are dropped where they cannot be met.
//
// That alone jams. So a disc that is in the way of one of higher rank, or of one in front of it in
// its own stream, makes room, and presses with the borrowed rank on those that are in its own way.
// One that a stream of higher rank holds up raises an alarm, which spreads through its own stream
// and makes that stand back.
#include "crowd/crowd.h"

enum { MAX_FIRM = 48, MAX_SOFT = 10, MAX_BOXES = 48 };

// Lengths are in the disc's own radii, and times in what it takes to walk one.

/// How far ahead it looks.
#define HORIZON 4.0
/// It makes room for one that is this near, and whose way leads toward it by at least this cosine.
#define ROOM 0.75
#define CONE 0.2
/// How much more it steps aside for that one than away from it.
#define SIDE 1.5
/// Ranks that are this close belong to one stream.
#define STREAM 0.3
/// What yielding within a stream lends to its rank, and what each one that passes a rank on takes
/// off.
#define LEND 0.025
#define FADE 0.005
/// How long an alarm lasts. It backs off while the alarm is above KEEN, and then waits.
#define CALM 8.0
#define KEEN 0.8

/// The velocities whose dot product with `normal` is at least `least`.
typedef struct half_plane {
    wend_flat normal;
    double least;
} half_plane;

typedef struct velocity_limits {
    half_plane planes[MAX_FIRM + MAX_SOFT];
    uint32_t count;
    half_plane soft[MAX_SOFT];
    uint32_t soft_count;
} velocity_limits;

/// The velocity on the edge of `plane` that is nearest to `wish` and obeys the first `count`
/// others.
static bool best_on_edge(const half_plane *others, uint32_t count, half_plane plane, wend_flat wish,
                         double speed, wend_flat *best) {
    const wend_flat along = {-plane.normal.y, plane.normal.x};
    const wend_flat foot = flat_scaled(plane.normal, plane.least);
    if (plane.least > speed)
        return false;
    double high = sqrt(fmax(speed * speed - plane.least * plane.least, 0));
    double low = -high;
    for (const half_plane *other = others; other < others + count; other++) {
        const double slope = flat_dot(other->normal, along);
        const double lack = other->least - flat_dot(other->normal, foot);
        if (slope > 1e-9)
            low = lack > low * slope ? lack / slope : low;
        else if (slope < -1e-9)
            high = lack > high * slope ? lack / slope : high;
        else if (lack > 1e-9 * speed)
            return false;
    }
    const double wanted = flat_dot(wish, along);
    if (low <= high)
        *best = flat_plus(foot, along, wanted < low ? low : wanted > high ? high : wanted);
    return low <= high;
}

static wend_flat solve(velocity_limits *l, wend_flat wish, double speed) {
    wend_flat velocity = wish;
    for (uint32_t i = 0; i < l->count; i++)
        if (flat_dot(velocity, l->planes[i].normal) < l->planes[i].least &&
            !best_on_edge(l->planes, i, l->planes[i], wish, speed, &velocity))
            return (wend_flat){0};
    for (const half_plane *plane = l->soft; plane < l->soft + l->soft_count; plane++)
        if (flat_dot(velocity, plane->normal) >= plane->least ||
            best_on_edge(l->planes, l->count, *plane, wish, speed, &velocity))
            l->planes[l->count++] = *plane;
    return velocity;
}

/// Returns false if there is no room, and the disc had better stand still.
static bool add_firm(velocity_limits *l, wend_flat normal, double gap, double seconds) {
    if (l->count < MAX_FIRM)
        l->planes[l->count++] = (half_plane){normal, gap > 0 ? -gap / seconds : 0};
    return l->count < MAX_FIRM;
}

/// The velocities that do `share` of what avoids a touch within `horizon` seconds. `way` leads to
/// the other.
static half_plane velocity_obstacle(const wend_disc *disc, const wend_disc *other, wend_flat way,
                                    double square, double horizon, double share) {
    const double reach = disc->radius + other->radius;
    const wend_flat closing = flat_minus(disc->velocity, other->velocity);
    const wend_flat from_cap = flat_plus(closing, way, -1 / horizon);
    const double cap_square = flat_dot(from_cap, from_cap);
    const double ahead = flat_dot(from_cap, way);
    wend_flat normal;
    double depth;
    if (ahead < 0 && ahead * ahead > reach * reach * cap_square) {
        const double length = sqrt(cap_square);
        normal = flat_scaled(from_cap, 1 / length);
        depth = reach / horizon - length;
    } else {
        // Dead ahead, both keep to the same hand.
        const double hand = flat_cross(way, closing) >= 0 ? 1 : -1;
        const double tangent = sqrt(square - reach * reach) * hand;
        normal = (wend_flat){(-way.x * reach - way.y * tangent) / square,
                             (-way.y * reach + way.x * tangent) / square};
        depth = -flat_dot(closing, normal);
    }
    return (half_plane){normal, flat_dot(disc->velocity, normal) + share * depth};
}

typedef struct encounter {
    const wend_disc *disc;
    double seconds;
    velocity_limits limits;
    wend_flat spread; ///< What gets it out of overlaps that it began with.
    wend_flat room;   ///< The sum of the ways in which it is asked to make room.
    double borrowed, alarm, fading;
    bool crammed, meets_settled;
} encounter;

/// `away` leads from the other to this disc.
static void heed_rank(encounter *e, const wend_disc *other, wend_flat away, double gap) {
    const wend_disc *disc = e->disc;
    const double rank = fmax(other->rank, other->borrowed);
    // A group that closes in on its goal from all sides is still one stream.
    const bool opposed = other->rank > disc->rank + STREAM && other->goal != disc->goal;
    if (disc->hindered && other->rank > disc->rank - STREAM)
        e->alarm = fmax(e->alarm, opposed ? 1 : other->alarm - e->fading);
    const double force = flat_length(other->press);
    if (force == 0 || !(flat_dot(other->press, away) > CONE * force))
        return;
    double lent = 0;
    if (other->rank > disc->rank + STREAM ||
        (other->borrowed > fmax(disc->rank, disc->borrowed) + FADE / 2 &&
         other->borrowed > other->rank))
        lent = rank - FADE;
    // Within a stream, the one in front goes first.
    else if (other->rank > disc->rank - STREAM && !disc->rests &&
             flat_dot(away, flat_plus(disc->wish, other->wish, 1)) < 0)
        lent = disc->rank + LEND;
    else
        return;
    const wend_flat aside = {-other->press.y / force, other->press.x / force};
    const double urgency =
        fmin(1.25 - gap / (ROOM * disc->radius), 1) * fmin(force / other->speed * 2, 1);
    e->borrowed = fmax(e->borrowed, lent);
    // One that is getting on the same way need only keep going.
    if (!disc->hindered && flat_dot(disc->wish, other->press) > 0.7 * force * disc->speed)
        return;
    e->room = flat_plus(e->room, flat_plus(away, aside, flat_dot(away, aside) >= 0 ? SIDE : -SIDE),
                        urgency);
}

WEND_INLINE void meet(encounter *e, const wend_disc *other, wend_flat way, double square) {
    const wend_disc *disc = e->disc;
    const double distance = sqrt(square);
    const double gap = distance - disc->radius - other->radius;
    if (gap < ROOM * disc->radius || gap < 2 * disc->speed * e->seconds) {
        const wend_flat away = distance > 0 ? flat_scaled(way, -1 / distance)
                                            : (wend_flat){disc->slot < other->slot ? -1 : 1, 0};
        if (gap < 2 * disc->speed * e->seconds)
            e->crammed |= !add_firm(&e->limits, away, gap / 2, e->seconds);
        if (gap < -1e-3 * disc->radius)
            e->spread = flat_plus(e->spread, away, -gap / e->seconds);
        e->meets_settled |= other->rests && other->goal == disc->goal && gap < disc->radius / 2;
        if (!other->pinned)
            heed_rank(e, other, away, gap);
        if (gap < ROOM * disc->radius)
            return;
    }
    // One that rests is gone round, unless the goal lies that way.
    if (!disc->rests && e->limits.soft_count < MAX_SOFT &&
        !(other->rests && other->goal == disc->goal))
        e->limits.soft[e->limits.soft_count++] =
            velocity_obstacle(disc, other, way, square, HORIZON * disc->radius / disc->speed / 2,
                              other->rests || other->pinned ? 1 : 0.5);
}

typedef struct wall_box {
    wend_flat min, max;
} wall_box;

/// Lists the blocked cells and sides within `reach`. Returns MAX_BOXES if there may be more.
static uint32_t list_walls(const wend_mover *mover, wend_flat at, double reach,
                           wall_box boxes[MAX_BOXES]) {
    const wend_map *map = mover->map;
    const wend_flat cell = flat_cell(map);
    const wend_coord_box near = {
        {(int32_t)floor((at.x - reach) / cell.x), (int32_t)floor((at.y - reach) / cell.y), 0},
        {(int32_t)floor((at.x + reach) / cell.x), (int32_t)floor((at.y + reach) / cell.y), 0}};
    uint32_t count = 0;
    FOR_EACH_COORD(coord, near) {
        const wall_box whole = {{coord.x * cell.x, coord.y * cell.y},
                                {(coord.x + 1) * cell.x, (coord.y + 1) * cell.y}};
        const wend_flat off =
            flat_minus(at, (wend_flat){fmin(fmax(at.x, whole.min.x), whole.max.x),
                                       fmin(fmax(at.y, whole.min.y), whole.max.y)});
        if (flat_dot(off, off) > reach * reach || count + 4 > MAX_BOXES)
            continue;
        if (!wend_grid_single_cell_cost(&mover->view, coord)) {
            boxes[count++] = whole;
            continue;
        }
        // A side stops only what is on its own side of it.
        const uint32_t shut =
            map->grid.side_count ? grid_shut_exits(&map->grid, &map->lattice, coord) : 0;
        if (shut >> WEND_NORTH & 1U && at.y >= whole.min.y)
            boxes[count++] = (wall_box){whole.min, {whole.max.x, whole.min.y}};
        if (shut >> WEND_SOUTH & 1U && at.y < whole.max.y)
            boxes[count++] = (wall_box){{whole.min.x, whole.max.y}, whole.max};
        if (shut >> WEND_WEST & 1U && at.x >= whole.min.x)
            boxes[count++] = (wall_box){whole.min, {whole.min.x, whole.max.y}};
        if (shut >> WEND_EAST & 1U && at.x < whole.max.x)
            boxes[count++] = (wall_box){{whole.max.x, whole.min.y}, whole.max};
    }
    return count;
}

/// Faces come first, since the corners between the cells of a straight wall lie behind them.
static void meet_walls(encounter *e, const wend_mover *mover) {
    const wend_disc *disc = e->disc;
    const wend_flat cell = flat_cell(mover->map);
    // A disc as wide as a corridor could never find its way in.
    const double radius = fmin(disc->radius, 0.49 * mover->rules.size * fmin(cell.x, cell.y));
    wall_box boxes[MAX_BOXES];
    half_plane edges[MAX_BOXES];
    const uint32_t count = list_walls(mover, disc->at, radius + disc->speed * e->seconds, boxes);
    uint32_t edge_count = 0;
    for (uint32_t i = 0; i < 2 * count; i++) {
        const wall_box *b = &boxes[i % count];
        const wend_flat point = {fmin(fmax(disc->at.x, b->min.x), b->max.x),
                                 fmin(fmax(disc->at.y, b->min.y), b->max.y)};
        const double distance = flat_length(flat_minus(disc->at, point));
        bool hidden =
            (point.x != disc->at.x && point.y != disc->at.y) != (i >= count) || distance == 0;
        for (const half_plane *edge = edges; edge < edges + edge_count && !hidden; edge++)
            hidden = flat_dot(edge->normal,
                              (wend_flat){edge->normal.x > 0 ? b->max.x : b->min.x,
                                          edge->normal.y > 0 ? b->max.y : b->min.y}) <= edge->least;
        if (hidden)
            continue;
        const wend_flat away = flat_scaled(flat_minus(disc->at, point), 1 / distance);
        edges[edge_count++] = (half_plane){away, flat_dot(away, point) + 1e-9 * cell.x};
        e->crammed |= !add_firm(&e->limits, away, distance - radius, e->seconds);
        if (distance < radius * (1 - 1e-3))
            e->spread = flat_plus(e->spread, away, (radius - distance) / e->seconds);
    }
}

/// Whether all the places round the disc's are open, so that no wall is within its reach.
static bool is_in_the_open(const wend_mover *mover, wend_flat at) {
    const wend_flat cell = flat_cell(mover->map);
    const wend_coord coord = {(int32_t)(at.x / cell.x - 0.5 * mover->body.x),
                              (int32_t)(at.y / cell.y - 0.5 * mover->body.y), 0};
    const wend_moves *moves = &mover->grid.moves;
    return lattice_holds(moves->lattice, coord) &&
           moves->legal[layout_cell(&moves->layout, coord2_of(coord))] == ALL_MOVES &&
           (moves->corners == WEND_CORNERS_AVOID || moves->grid->side_count == 0);
}

/// Discs are sorted into buckets by a hash that keeps a row of squares side by side.
typedef struct disc_buckets {
    double per_unit;
    uint32_t stride, mask;
} disc_buckets;

static bool sort_discs(wend_crowd *crowd, double seconds, disc_buckets *b) {
    wend_free *f = &crowd->free;
    double range = 0;
    for (const wend_disc *disc = f->discs; disc < f->discs + f->count; disc++)
        range = fmax(range, fmax((2 + HORIZON) * disc->radius,
                                 2 * disc->radius + 2 * disc->speed * seconds));
    const wend_flat cell = flat_cell(crowd->map);
    range = fmax(range, fmax(cell.x, cell.y) / 64);
    const uint32_t size = 4U << highest_bit(f->count + 16);
    *b = (disc_buckets){
        1 / range,
        min_uint((uint32_t)(crowd->map->lattice.size.x * cell.x / range) + 3, size / 4 + 3),
        size - 1};
    if (!RESERVE(&crowd->memory, f->sorted, f->sorted_capacity, f->count) ||
        !RESERVE(&crowd->memory, f->keys, f->key_capacity, f->count) ||
        !RESERVE(&crowd->memory, f->starts, f->start_capacity, size + 2))
        return false;
    memset(f->starts, 0, (size + 2) * sizeof *f->starts);
    for (uint32_t i = 0; i < f->count; i++) {
        const wend_flat at = f->discs[i].at;
        f->keys[i] =
            ((uint32_t)(at.y * b->per_unit + 1) * b->stride + (uint32_t)(at.x * b->per_unit + 1)) &
            b->mask;
        f->starts[f->keys[i] + 2]++;
    }
    for (uint32_t key = 2; key < size + 2; key++)
        f->starts[key] += f->starts[key - 1];
    for (uint32_t i = 0; i < f->count; i++)
        f->sorted[f->starts[f->keys[i] + 1]++] = f->discs[i];
    return true;
}

WEND_INLINE void meet_range(encounter *e, const wend_free *f, uint32_t first_key,
                            uint32_t end_key) {
    const wend_disc *disc = e->disc;
    const double reach = fmax(HORIZON * disc->radius, 2 * disc->speed * e->seconds) + disc->radius;
    for (const wend_disc *other = f->sorted + f->starts[first_key],
                         *end = f->sorted + f->starts[end_key];
         other < end; other++) {
        const wend_flat way = flat_minus(other->at, disc->at);
        const double square = flat_dot(way, way);
        if (square < (reach + other->radius) * (reach + other->radius) && other != disc)
            meet(e, other, way, square);
    }
}

static wend_dodge dodge(const wend_crowd *crowd, const disc_buckets *b, const wend_disc *disc,
                        uint32_t key, double seconds) {
    encounter e;
    e.disc = disc;
    e.seconds = seconds;
    e.limits.count = e.limits.soft_count = 0;
    e.spread = e.room = (wend_flat){0};
    e.borrowed = 0;
    e.fading = seconds * disc->speed / (CALM * disc->radius);
    e.alarm = fmax(disc->alarm - e.fading, 0);
    e.crammed = e.meets_settled = false;
    const wend_mover *mover = crowd_unit(crowd, disc->slot)->core.mover;
    if (!disc->ghostly && !is_in_the_open(mover, disc->at))
        meet_walls(&e, mover);
    for (uint32_t row = 0; row < 3; row++) {
        const uint32_t first = (key + (row - 1) * b->stride - 1) & b->mask;
        meet_range(&e, &crowd->free, first, min_uint(first + 3, b->mask + 1));
        if (WEND_RARELY(first + 2 > b->mask))
            meet_range(&e, &crowd->free, 0, first + 2 - b->mask);
    }
    wend_flat wish = disc->wish;
    if (e.alarm > 0)
        wish = flat_scaled(wish, e.alarm > KEEN ? -0.5 : 0);
    // A wish that wavers breaks up the arches that discs form in a doorway.
    if (disc->hindered) {
        const uint32_t luck =
            hash_in(disc->slot, (uint32_t)fmod(crowd->now * disc->speed / disc->radius / 2, 1e9));
        wish = flat_plus(wish, (wend_flat){-wish.y, wish.x}, ((luck & 255) / 127.5 - 1));
    }
    const double room = fmin(flat_length(e.room), 1);
    if (room > 0) {
        wish = flat_plus(flat_scaled(wish, 1 - room), flat_limited(e.room, 1), disc->speed);
        e.limits.soft_count = 0;
    }
    wish = flat_limited(flat_plus(wish, e.spread, 1), disc->speed);
    const wend_flat velocity = e.crammed ? (wend_flat){0} : solve(&e.limits, wish, disc->speed);
    // Numbers at the ends of a double's range must not spread to where the discs are.
    if (!isfinite(velocity.x + velocity.y + wish.x + wish.y))
        return (wend_dodge){0};
    return (wend_dodge){velocity, wish, e.borrowed, e.meets_settled, e.alarm};
}

bool wend_avoid(wend_crowd *crowd, double seconds,
                void (*apply)(wend_crowd *crowd, const wend_disc *disc, const wend_dodge *dodge,
                              double seconds)) {
    const wend_free *f = &crowd->free;
    disc_buckets b;
    if (!sort_discs(crowd, seconds, &b))
        return false;
    for (const wend_disc *disc = f->sorted; disc < f->sorted + f->count; disc++) {
        const uint32_t key = (uint32_t)(disc->at.y * b.per_unit + 1) * b.stride +
                             (uint32_t)(disc->at.x * b.per_unit + 1);
        const wend_dodge chosen =
            disc->pinned ? (wend_dodge){0} : dodge(crowd, &b, disc, key, seconds);
        apply(crowd, disc, &chosen, seconds);
    }
    return true;
}
