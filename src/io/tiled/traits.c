// The conventions by which names, classes and properties say what blocks and what it costs.
#include "io/tiled/tiled.h"

#include <string.h>

static void add_sign(tiled_traits *traits, wend_sign sign, const char *name) {
    if (sign.is_vague) {
        traits->unclear = name;
        return;
    }
    const bool is_side = sign.side != WEND_NO_DIRECTION;
    const uint8_t bit = (uint8_t)(1U << (is_side ? (uint32_t)sign.side : (uint32_t)sign.topic));
    *(is_side ? &traits->named_sides : &traits->topics) |= bit;
    *(is_side ? &traits->sides : &traits->blocking) |= sign.blocks ? bit : 0;
}

// NOLINTBEGIN(misc-no-recursion): the parsers bound the depth.
static void read_members(tiled_reader *reader, const json_t *properties, tiled_traits *traits);

static void read_property(tiled_reader *reader, const char *name, const json_t *value,
                          tiled_traits *traits) {
    char key[32];
    double cost = 0;
    wend_json_name text;
    if (!value)
        return;
    wend_json_text_of(value, &text);
    wend_text_key(name, key, sizeof key);
    const wend_stated stated =
        wend_find_stated_property(reader->level, reader->options, name, text.text);
    const wend_sign sign = wend_property_sign(name, text.text);
    if (stated) {
        traits->stated = traits->stated == STATED_WALL ? STATED_WALL : stated;
        const wend_topic topic = wend_name_sign(name).topic;
        traits->states_sign |= (topic && topic != TOPIC_WALKING) ||
                               wend_name_sign(text.text).topic || wend_name_has_word(name, "cost");
    } else if (json_is_object(value) || json_is_array(value)) {
        read_members(reader, value, traits);
    } else if (sign.topic) {
        add_sign(traits, sign, name);
    } else if (!*text.text) {
        // That is how the editor saves a property that was given no value.
        return;
    } else if (wend_text_choice(key, "cost|movecost|movementcost|walkcost|pathcost") < 0) {
        wend_tiled_note_unused(reader, UNUSED_PROPERTY, name);
    } else if (wend_tiled_as_number(value, &cost) && (cost == 0 || wend_legend_is_cost(cost))) {
        traits->cost = cost;
    } else {
        traits->unclear = name;
    }
}

static void read_members(tiled_reader *reader, const json_t *properties, tiled_traits *traits) {
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        const json_t *members = json_object_get(property, "properties");
        read_property(reader, wend_tiled_string(reader, property, "name", ""),
                      members ? members : json_object_get(property, "value"), traits);
    }
    json_t *pairs = (json_t *)properties;
    for (void *at = json_object_iter(pairs); at; at = json_object_iter_next(pairs, at))
        read_property(reader, json_object_iter_key(at), json_object_iter_value(at), traits);
}
// NOLINTEND(misc-no-recursion)

enum { WALKING_BIT = 1U << TOPIC_WALKING };

static bool says_walkable(const tiled_traits *traits) {
    return traits->topics & ~traits->blocking & WALKING_BIT;
}

void wend_tiled_inherit(tiled_traits *own, const tiled_traits *base) {
    // Its own answer to whether it can be walked on replaces the opposite one.
    const uint32_t kept =
        says_walkable(own)
            ? 0
            : ~(uint32_t)own->topics & ~(own->blocking && says_walkable(base) ? WALKING_BIT : 0U);
    own->unclear = own->unclear || own->topics ? own->unclear : base->unclear;
    own->blocking |= (uint8_t)(base->blocking & kept);
    own->topics |= (uint8_t)(base->topics & kept);
    own->sides |= (uint8_t)(base->sides & ~own->named_sides);
    own->named_sides |= base->named_sides;
    own->states_sign = own->stated ? own->states_sign : base->states_sign;
    own->stated = own->stated ? own->stated : base->stated;
    own->cost = isnan(own->cost) ? base->cost : own->cost;
    if (*own->class_name)
        return;
    own->class_name = base->class_name;
    own->class_sign = base->class_sign;
    own->class_stated = base->class_stated;
}

void wend_tiled_read_properties(tiled_reader *reader, const json_t *properties,
                                tiled_traits *traits) {
    tiled_traits own = NO_TRAITS;
    read_members(reader, properties, &own);
    wend_tiled_inherit(&own, traits);
    *traits = own;
}

void wend_tiled_read_traits(tiled_reader *reader, const json_t *node, tiled_traits *traits) {
    const char *name =
        wend_tiled_string(reader, node, "class", wend_tiled_string(reader, node, "type", ""));
    wend_tiled_read_properties(reader, json_object_get(node, "properties"), traits);
    wend_tiled_name_class(reader, name, traits);
}

void wend_tiled_name_class(tiled_reader *reader, const char *name, tiled_traits *traits) {
    if (!*name)
        return;
    traits->class_name = name;
    traits->class_sign = wend_name_sign(name);
    traits->class_stated = wend_find_stated(reader->level, reader->options, name, NULL);
    if (!traits->class_sign.topic && !traits->class_stated && isnan(traits->cost) &&
        !wend_has_cost(reader->options, name))
        wend_tiled_note_unused(reader, UNUSED_CLASS, name);
}

tiled_passage wend_tiled_passage(const tiled_traits *traits) {
    const wend_stated stated = traits->stated ? traits->stated : traits->class_stated;
    const wend_sign *sign = &traits->class_sign;
    // "Not a wall" leaves open whether it collides.
    const uint32_t denials =
        1U << TOPIC_COLLISION | 1U << TOPIC_SOLID | 1U << TOPIC_BLOCKING | 1U << sign->topic;
    if (stated)
        return stated == STATED_WALL ? STATED_BLOCKS
               : (traits->stated ? traits->states_sign
                                 : sign->blocks || (!says_walkable(traits) &&
                                                    (traits->blocking || traits->unclear)))
                   ? STATED_DECOR
                   : STATED_OPEN;
    if (traits->blocking)
        return says_walkable(traits)             ? IN_DOUBT
               : traits->blocking == WALKING_BIT ? UNWALKABLE
                                                 : BLOCKS;
    if (traits->unclear)
        return IN_DOUBT;
    if (says_walkable(traits))
        return WALKABLE;
    if (traits->topics & denials)
        return NO_COLLISION;
    if (!sign->topic || (sign->topic != TOPIC_COLLISION && !isnan(traits->cost)))
        return UNSPECIFIED;
    if (sign->topic == TOPIC_WALKING)
        return sign->blocks ? UNWALKABLE : WALKABLE;
    return !sign->blocks ? NO_COLLISION : sign->is_vague ? IN_DOUBT : BLOCKS;
}

int32_t wend_tiled_hindrance(const tiled_traits *traits) {
    const tiled_passage passage = wend_tiled_passage(traits);
    return passage >= UNWALKABLE || traits->cost == 0 ? 2 : passage == IN_DOUBT;
}

bool wend_tiled_shape_blocks(const tiled_traits *traits) {
    const tiled_passage passage = wend_tiled_passage(traits);
    if (passage == UNSPECIFIED)
        return !wend_name_has_word(traits->class_name,
                                   "navigation|nav|occluder|occlusion|trigger|sensor|light|shadow");
    return !tiled_passes(passage);
}

/// A class names its terrain, unless that name is taken or would pass for a letter or a number.
static tiled_ground price(tiled_reader *reader, const tiled_traits *traits) {
    enum { MOST_NAMED = 200 };
    wend_legend *legend = &reader->level->legend;
    const char *name = traits->class_name ? traits->class_name : "";
    const double cost = traits->cost > 0 ? traits->cost : WEND_IMPASSABLE;
    const bool usable =
        (uint8_t)name[0] >= 'A' && name[1] && memchr(name, 0, LEGEND_NAME_SIZE) != NULL;
    tiled_ground ground = {.rank = RANK_COST,
                           .cell.wall = traits->cost > 0 ? NO_WALL : UNWALKABLE_GROUND};
    if (usable && wend_legend_index(legend, name) < 0 && legend->count < MOST_NAMED)
        wend_legend_give_cost(legend, (wend_named_cost){name, cost}, NULL);
    const int32_t index = usable ? wend_legend_index(legend, name) : -1;
    if (index >= 0 && legend->entries[index].cost == cost)
        ground.meaning.terrain = (wend_terrain)index;
    else if (tiled_ok(reader))
        wend_tiled_check(
            reader, NULL,
            wend_legend_find_number(legend, traits->cost, &ground.meaning, reader->error));
    return ground;
}

tiled_ground wend_tiled_ground(tiled_reader *reader, const char *priced, const tiled_traits *traits,
                               bool blocks) {
    const int32_t given = priced && wend_has_cost(reader->options, priced)
                              ? wend_legend_index(&reader->level->legend, priced)
                              : -1;
    if (given >= 0)
        return (tiled_ground){
            .rank = RANK_GIVEN,
            .meaning.terrain = (wend_terrain)given,
            .cell.wall = reader->level->legend.entries[given].cost == WEND_IMPASSABLE ? WALL_OF_TILE
                                                                                      : NO_WALL};
    if (blocks)
        return (tiled_ground){
            .rank = RANK_WALL, .meaning.terrain = WEND_WALL, .cell.wall = WALL_OF_TILE};
    return isnan(traits->cost) ? (tiled_ground){.rank = RANK_NONE} : price(reader, traits);
}

tiled_ground wend_tiled_tile_ground(tiled_reader *reader, uint32_t gid, const tiled_traits *traits,
                                    bool blocks) {
    char name[LEGEND_NAME_SIZE] = "";
    if (reader->options->cost_count > 0)
        snprintf(name, sizeof name, "gid:%u", gid & GID_TILE);
    return wend_tiled_ground(
        reader, wend_has_cost(reader->options, name) ? name : traits->class_name, traits, blocks);
}
