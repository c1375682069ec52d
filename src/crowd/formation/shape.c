// The slots of a formation, and who gets which. Members are dealt into ranks from the front and
// from the left. Then any two change slots if that lowers the sum of their squared distances. Once
// no pair can, no two straight ways to the slots meet (Turpin, Michael and Kumar 2014).
#include "crowd/crowd.h"

#define DEFAULT_SPACING 1.5

enum { LONGEST_SINGLE_RANK = 24, MAX_PAIRS = 1 << 17, UNTANGLE_PASSES = 4, PAIRS_A_NODE = 64 };

static double least_radius(const wend_squads *squads) {
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < squads->member_count; i++)
        least = min_double(least, squads->members[i].radius);
    return least;
}

double wend_formation_spacing(const wend_squads *squads) {
    const double given = squads->members[0].unit->terms.formation.spacing;
    return max_double(given > 0 ? given : DEFAULT_SPACING * 2 * least_radius(squads),
                      2.1 * least_radius(squads));
}

static uint32_t rank_size(const wend_formation_terms *terms, uint32_t count, uint32_t rank) {
    if (terms->shape == WEND_FORMATION_WEDGE)
        return rank + 1;
    if (terms->abreast > 0)
        return (uint32_t)terms->abreast;
    if (terms->shape == WEND_FORMATION_LINE)
        return (uint32_t)ceil(count /
                              ceil(count / max_double(LONGEST_SINGLE_RANK, 3 * sqrt(count))));
    return (uint32_t)ceil(sqrt(count) / (terms->shape == WEND_FORMATION_COLUMN ? 3 : 1));
}

/// Lines up the members whose indices are in some keys, `gap` apart. Returns their largest radius.
static double fill_rank(wend_crowd *crowd, uint64_t *keys, uint32_t count, double gap) {
    wend_member *members = crowd->squads.members;
    double width = -gap;
    double largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wend_member *member = &members[(uint32_t)keys[i]];
        keys[i] = sort_key_of(member->at.x / squad_cell(&crowd->squads), (uint32_t)keys[i]);
        width += 2 * member->radius + gap;
        largest = max_double(largest, member->radius);
    }
    wend_sort(keys, count);
    double left = -width / 2;
    for (uint32_t i = 0; i < count; i++) {
        wend_member *member = &members[(uint32_t)keys[i]];
        member->slot.x = left + member->radius;
        left += 2 * member->radius + gap;
    }
    return largest;
}

static void fill_ranks(wend_crowd *crowd) {
    wend_squads *squads = &crowd->squads;
    wend_member *members = squads->members;
    const uint32_t count = squads->member_count;
    const double gap = wend_formation_spacing(squads) - 2 * least_radius(squads);
    for (uint32_t i = 0; i < count; i++)
        squads->keys[i] = sort_key_of(members[i].at.y / squad_cell(&crowd->squads), i);
    wend_sort(squads->keys, count);
    double depth = 0;
    for (uint32_t first = 0, rank = 0; first < count; rank++) {
        const uint32_t size =
            min_uint(rank_size(&members->unit->terms.formation, count, rank), count - first);
        const double radius = fill_rank(crowd, squads->keys + first, size, gap);
        for (uint32_t i = first; i < first + size; i++)
            members[(uint32_t)squads->keys[i]].slot.y = depth + radius;
        depth += 2 * radius + gap;
        first += size;
    }
    for (uint32_t i = 0; i < count; i++)
        members[i].slot.y -= (depth - gap) / 2;
}

bool wend_formation_untangle(wend_crowd *crowd, uint32_t tries, uint32_t turn, double margin) {
    wend_member *members = crowd->squads.members;
    const uint32_t count = crowd->squads.member_count;
    const wend_formation_terms *terms = &members->unit->terms.formation;
    bool has_swapped = false;
    if (terms->shape == WEND_FORMATION_KEEP ||
        (terms->shape == WEND_FORMATION_OFFSETS && terms->has_fixed_slots))
        return false;
    tries = min_uint(tries, count / 2);
    for (uint32_t k = 0; k < tries; k++) {
        const uint32_t apart = (uint32_t)(((uint64_t)turn * tries + k) % (count / 2)) + 1;
        for (uint32_t i = 0; i < count; i++) {
            wend_member *a = &members[i];
            wend_member *b = &members[i + apart - (i + apart < count ? 0 : count)];
            if (vec2_dot(vec2_minus(a->at, b->at), vec2_minus(a->slot, b->slot)) >= -margin ||
                a->is_placed != b->is_placed ||
                (a->is_placed &&
                 (a->unit->core.mover != b->unit->core.mover ||
                  a->unit->core.layer != b->unit->core.layer || a->radius != b->radius)) ||
                (a->radius != b->radius && terms->shape != WEND_FORMATION_OFFSETS))
                continue;
            const wend_vec2 slot = a->slot;
            const int32_t z = a->slot_z;
            a->slot = b->slot;
            a->slot_z = b->slot_z;
            b->slot = slot;
            b->slot_z = z;
            has_swapped = true;
        }
    }
    crowd_spend(crowd, (int64_t)tries * count / PAIRS_A_NODE);
    return has_swapped;
}

void wend_formation_lay_out(wend_crowd *crowd, wend_vec2 forward) {
    wend_squads *squads = &crowd->squads;
    const uint32_t count = squads->member_count;
    const int32_t shape = squads->members->unit->terms.formation.shape;
    for (wend_member *member = squads->members; member < squads->members + count; member++) {
        const wend_vec2 offset = member->unit->terms.formation.offset;
        member->slot = shape == WEND_FORMATION_KEEP ? frame_from_ground(offset, forward)
                                                    : (wend_vec2){offset.x, -offset.y};
    }
    if (shape != WEND_FORMATION_KEEP && shape != WEND_FORMATION_OFFSETS)
        fill_ranks(crowd);
    const uint32_t tries = min_uint(MAX_PAIRS / UNTANGLE_PASSES / count + 1, count / 2);
    const uint32_t passes = max_uint(MAX_PAIRS / max_uint(tries * count, 1), UNTANGLE_PASSES);
    for (uint32_t pass = 0; pass < passes; pass++)
        if (!wend_formation_untangle(crowd, tries, pass,
                                     1e-9 * squad_cell(&crowd->squads) *
                                         squad_cell(&crowd->squads)) &&
            tries == count / 2)
            break;
}
