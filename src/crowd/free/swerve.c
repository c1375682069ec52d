// Turning aside early. Each disc ahead that would be met blocks a range of sideways offsets: its
// velocity obstacle, as seen across the way. The disc picks the offset that delays it least. So it
// overtakes, goes around whole clusters, and falls in behind those who go its way, which makes
// lanes.
#include "crowd/crowd.h"

enum { MAX_SEEN = 128, MAX_BANDS = 12, MAX_SWERVE_TRIES = 3 };

// Lengths and delays are in the disc's radii.

#define LOOK_RADII 8.0
#define MARGIN 0.1
/// What it costs to run into a disc that cannot be pushed, that is on a way of its own, or that
/// rests.
#define FIXED_DELAY 24.0
#define MOVING_DELAY 6.0
#define RESTING_DELAY 4.0
/// What going sideways costs for each unit of length, and what changing sides costs.
#define SHIFT_COST 0.7
#define CHANGE_COST 0.6
/// Two that meet head-on both keep to the right, unless they are further than this to the left.
#define RIGHT_BIAS 0.3
/// It keeps some push forward, against a disc that may give way.
#define MAX_PUSHING_SWERVE 0.87

typedef struct blocked_band {
    double low, high;
    double delay;
    double ahead; ///< How far the disc goes before it touches the other.
    bool is_fixed, swerves_too;
} blocked_band;

typedef struct band_list {
    blocked_band bands[MAX_BANDS];
    uint32_t count;
} band_list;

/// Returns 0 for a disc that is to be ignored. `velocity` gets what it is expected to do.
static double delay_from(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body,
                         uint32_t slot, wend_vec2 *velocity) {
    const uint32_t own = unit->slot;
    const wend_body *other = &crowd->free.bodies[slot];
    const bool is_member = other->group == body->group;
    const bool stands = vec2_is_zero(other->way) || (other->is_blocked && !is_member);
    *velocity = stands ? (wend_vec2){0} : vec2_scaled(other->way, other->speed * other->pace_share);
    if (slot + 1 == body->quarry &&
        !(unit->disc.surround.has_spot && unit->disc.surround.is_around))
        return 0;
    if (vec2_is_zero(other->way) && wend_pack_is_anchor(crowd, own, slot, NULL))
        return 0;
    if (other->is_pinned)
        return unit->route.has_path && other->left > 0 && is_member ? 0 : FIXED_DELAY;
    if (stands && wend_disc_resists(crowd, slot, own))
        return FIXED_DELAY;
    if (stands)
        return wend_gives_way(crowd, slot, own)
                   ? RESTING_DELAY * min_double(other->radius / body->radius, 1)
               : vec2_is_zero(other->way) && !is_member ? FIXED_DELAY
                                                        : RESTING_DELAY;
    if (is_member || vec2_dot(other->way, body->way) > 0.5) {
        // Mud that slows the one in front will slow this one too.
        const double ratio = unit_pace(crowd_unit(crowd, slot)) / unit_pace(unit);
        return ratio < 0.85 ? 12 * (1 - ratio) : 0;
    }
    return MOVING_DELAY * min_double(other->radius / body->radius, 1);
}

static void add_band(band_list *list, blocked_band band) {
    uint32_t at = list->count;
    if (at == MAX_BANDS) {
        at = 0;
        for (uint32_t i = 1; i < MAX_BANDS; i++)
            at = list->bands[i].ahead > list->bands[at].ahead ? i : at;
        if (list->bands[at].ahead <= band.ahead)
            return;
    }
    list->count = max_uint(list->count, at + 1);
    list->bands[at] = band;
}

static void list_bands(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body,
                       band_list *list) {
    const double look =
        min_double(LOOK_RADII * body->radius, 4 * body->radius + 2 * unit_cell(unit));
    const wend_vec2 right = vec2_right(body->way);
    uint32_t slots[MAX_SEEN];
    const uint32_t count =
        wend_discs_near(crowd, unit, body->coord, vec2_plus(body->at, body->way, look / 2),
                        look / 2 + body->radius, slots, MAX_SEEN);
    list->count = 0;
    for (uint32_t i = 0; i < min_uint(count, MAX_SEEN - 1); i++) {
        const wend_body *other = &crowd->free.bodies[slots[i]];
        const wend_vec2 offset = vec2_minus(other->at, body->at);
        const double x = vec2_dot(offset, body->way);
        wend_vec2 velocity = {0};
        const double delay = x > 0 ? delay_from(crowd, unit, body, slots[i], &velocity) : 0;
        const wend_vec2 closing = {
            delay > 0 ? body->speed * body->pace_share - vec2_dot(velocity, body->way) : 0,
            delay > 0 ? -vec2_dot(velocity, right) : 0};
        if (closing.x < 0.12 * body->speed)
            continue;
        const double touch = body->radius + other->radius;
        const double ahead = max_double(x - 0.7 * touch, 0.15 * touch) * body->speed / closing.x;
        const double middle = vec2_dot(offset, right) - x * closing.y / closing.x;
        const double half =
            (touch + MARGIN * body->radius) * min_double(vec2_length(closing) / closing.x, 2);
        if (ahead < 1.5 * look && ahead < body->reach + 0.3 * touch)
            add_band(list,
                     (blocked_band){middle - half, middle + half,
                                    delay * body->radius * (1 - 0.4 * ahead / look), ahead,
                                    delay == FIXED_DELAY,
                                    closing.x > 0.9 * body->speed && !vec2_is_zero(velocity)});
    }
}

static double delay_at(const band_list *list, double offset) {
    double delay = 0;
    for (const blocked_band *band = list->bands; band < list->bands + list->count; band++)
        delay += offset > band->low && offset < band->high ? band->delay : 0;
    return delay;
}

/// The nearest band that an offset avoids or has to cross.
static const blocked_band *first_avoided(const band_list *list, double offset) {
    const blocked_band *first = NULL;
    for (const blocked_band *band = list->bands; band < list->bands + list->count; band++)
        if (band->low < max_double(offset, 0) && band->high > min_double(offset, 0) &&
            !(offset > band->low && offset < band->high) && (!first || band->ahead < first->ahead))
            first = band;
    return first;
}

/// Whether the walls leave room to pass at an offset. A disc that comes the other way will move
/// over too, so for that one any room will do.
static bool has_room(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body,
                     const blocked_band *band, double offset) {
    const double side =
        offset + (offset > 0 ? 1 : -1) * (0.9 * disc_inset(unit) - MARGIN * body->radius);
    const wend_vec2 beside = vec2_plus(vec2_plus(body->at, body->way, band->ahead + body->radius),
                                       vec2_right(body->way), side);
    return band->swerves_too || wend_disc_cast(crowd, unit, beside).share == 1;
}

double wend_choose_swerve(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body) {
    band_list list;
    list_bands(crowd, unit, body, &list);
    const double straight = delay_at(&list, 0);
    double offsets[2 * MAX_BANDS];
    double costs[2 * MAX_BANDS];
    const uint32_t count = straight > 0 ? 2 * list.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const double offset = offsets[i] = i % 2 ? list.bands[i / 2].high : list.bands[i / 2].low;
        costs[i] = delay_at(&list, offset) + SHIFT_COST * fabs(offset) +
                   body->radius * ((offset * unit->disc.swerve_goal < 0 ? CHANGE_COST : 0) +
                                   (offset < 0 ? RIGHT_BIAS : 0));
    }
    for (uint32_t tries = 0; count > 0 && tries < MAX_SWERVE_TRIES; tries++) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < count; i++)
            best = costs[i] < costs[best] ? i : best;
        const double offset = offsets[best];
        const blocked_band *band = first_avoided(&list, offset);
        if (costs[best] >= straight || !band)
            break;
        if (has_room(crowd, unit, body, band, offset)) {
            const double most = band->is_fixed ? 1 : MAX_PUSHING_SWERVE * (1 - 0.6 * body->jam);
            return clamp_double(offset / sqrt(offset * offset + band->ahead * band->ahead), -most,
                                most);
        }
        costs[best] = HUGE_VAL;
    }
    return 0;
}
