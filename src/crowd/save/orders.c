// A unit's orders in a saved crowd. The order of the calls is the format.
#include "crowd/save/save.h"

enum { QUEUED_ORDER_BYTES = 25 };

/// 0 stands for none, 1 for the default mover, and any other index is two more than the list's.
static void code_sight(wend_codec *codec, const wend_map *map, wend_order_terms *terms,
                       const wend_crowd_parts *parts) {
    int32_t index = terms->sight ? parts->mover_count + 1 : 0;
    while (index > 1 && parts->movers[index - 2] != terms->sight)
        index--;
    codec_need(codec, index != 1 || terms->sight == map->movers, WEND_ERROR_ARGUMENT);
    wend_code_i32(codec, &index);
    if (!codec->in || index == 0 ||
        !codec_check(codec, index > 0 && index - 1 <= parts->mover_count && map->ops->sees))
        return;
    const wend_mover *given = index > 1 ? parts->movers[index - 2] : map->movers;
    if (codec_check(codec, given && given->map == map) && given) {
        terms->sight = given;
        terms->sight_stamp = given->stamp;
    }
}

/// 0 stands for none, and any other index is one more than the list's.
static void code_overlay(wend_codec *codec, const wend_map *map, wend_order_terms *terms,
                         const wend_crowd_parts *parts) {
    const bool has_overlay = terms->overlay && !terms->overlay->is_destroyed;
    int32_t index = has_overlay ? parts->overlay_count : 0;
    while (index > 0 && parts->overlays[index - 1] != terms->overlay)
        index--;
    codec_need(codec, index > 0 || !has_overlay, WEND_ERROR_ARGUMENT);
    wend_code_i32(codec, &index);
    if (codec->in && index != 0 &&
        codec_check(codec, index > 0 && index <= parts->overlay_count &&
                               parts->overlays[index - 1] &&
                               parts->overlays[index - 1]->map == map))
        terms->overlay = wend_overlay_retain(parts->overlays[index - 1]);
}

/// One that is read lies within about a cell.
static void code_offset(wend_codec *codec, const wend_map *map, wend_vec *offset) {
    wend_code_vec(codec, offset);
    codec_check(codec, !map_has_lattice(map) ||
                           ground_length(map, *offset) <= 2 * vec_length(map->placement.cell));
}

static void code_formation(wend_codec *codec, const wend_map *map, wend_formation_terms *terms) {
    wend_code_u32(codec, &terms->squad);
    if (terms->squad == 0)
        return;
    wend_code_i32(codec, &terms->shape);
    wend_code_i32(codec, &terms->abreast);
    codec_check(codec, terms->shape > WEND_FORMATION_NONE &&
                           terms->shape <= WEND_FORMATION_OFFSETS && terms->abreast >= 0);
    CODE_BOOLS(codec, &terms->has_fixed_slots, &terms->is_deployed, &terms->falls_short);
    wend_code_double(codec, &terms->spacing, 0, MOST_GIVEN);
    CODE_DOUBLES(codec, -FAR, FAR, &terms->offset.x, &terms->offset.y);
    CODE_DOUBLES(codec, -2, 2, &terms->forward.x, &terms->forward.y);
    wend_code_own_coord(codec, map, &terms->goal);
    code_offset(codec, map, &terms->goal_offset);
}

static void code_order(wend_codec *codec, const wend_map *map, wend_unit_order *order,
                       wend_order_terms *terms, const wend_crowd_parts *parts) {
    wend_order_terms lasting = *terms;
    lasting.overlay = terms->overlay && !terms->overlay->is_destroyed ? terms->overlay : NULL;
    bool has_terms = !terms_are_equal(&lasting, &no_order_terms);
    wend_code_u32(codec, &order->type);
    wend_code_own_coord(codec, map, &order->goal);
    wend_code_u64(codec, &order->quarry);
    wend_code_bool(codec, &has_terms);
    if (!has_terms)
        return;
    CODE_BOOLS(codec, &terms->is_position, &terms->is_ranged, &terms->nearest, &terms->patrols,
               &terms->stands_ground);
    code_offset(codec, map, &terms->offset);
    wend_code_vec(codec, &terms->facing);
    CODE_DOUBLES(codec, 0, MOST_GIVEN, &terms->range, &terms->pace);
    code_sight(codec, map, terms, parts);
    code_overlay(codec, map, terms, parts);
    code_formation(codec, map, &terms->formation);
    codec_check(
        codec, order->type != ORDER_NONE && order->type != ORDER_FLOW &&
                   (terms->pace == 0 || terms->pace >= 1 / MOST_GIVEN) &&
                   (!terms->formation.squad || (order->type != ORDER_CHASE && !terms->is_ranged)) &&
                   !(terms->patrols && order->type == ORDER_CHASE));
}

void wend_code_orders(wend_codec *codec, wend_crowd *crowd, wend_unit *unit,
                      const wend_crowd_parts *parts) {
    wend_order_queue *queue = &unit->queue;
    uint32_t count = queue->count;
    code_order(codec, crowd->map, &unit->order, &unit->terms, parts);
    wend_code_count(codec, &count, QUEUED_ORDER_BYTES);
    if (!codec_check(codec, count <= WEND_MAX_QUEUED) ||
        !codec_need(codec, RESERVE(&crowd->memory, queue->items, queue->capacity, count),
                    WEND_ERROR_MEMORY))
        return;
    if (codec->in)
        queue->count = count;
    for (wend_queued_order *item = queue->items; count > 0 && codec->status == WEND_OK;
         item++, count--) {
        code_order(codec, crowd->map, &item->order, &item->terms, parts);
        codec_check(codec, item->order.type == (item->order.quarry ? ORDER_CHASE : ORDER_GO) &&
                               item->order.quarry != crowd_id(crowd, unit));
    }
    if (codec->in)
        wend_unit_note_terms(unit);
}
