// The conventions by which names, classes and properties say what blocks and what it costs.
#include "io/tiled/tiled.h"

#include <string.h>

bool wend_tiled_means_collision(const char *name) {
    char word[64];
    wend_text_key(name, word, sizeof word);
    return (strstr(word, "collision") || strstr(word, "collid")) && !strstr(word, "nocolli") &&
           !strstr(word, "noncolli") && !strstr(word, "notcolli") && !strstr(word, "withoutcolli");
}

int32_t wend_tiled_truth(const json_t *value) {
    double number = 0;
    if (json_is_boolean(value))
        return json_is_true(value);
    if (wend_tiled_as_number(value, &number))
        return number != 0;
    return json_is_string(value)
               ? wend_text_choice(json_string_value(value), "false|true|no|yes") % 2
               : -1;
}

static void omit(tiled_reader *reader, const char *name, const json_t *value, const char *wanted) {
    tiled_omission *odd = &reader->odd_values;
    char number[32] = "";
    if (odd->count++ > 0)
        return;
    if (json_is_number(value))
        snprintf(number, sizeof number, "%.10g", json_number_value(value));
    snprintf(odd->first, sizeof odd->first, "'%.20s' in %.100s is '%.20s', which is not %s", name,
             reader->document->name, json_is_string(value) ? json_string_value(value) : number,
             wanted);
}

/// Leaves out what only decorates a name: the "is" of "isSolid", or Grid Engine's "ge_".
static const char *property_key(const char *name, char *key, size_t size) {
    wend_text_key(name, key, size);
    if (strncmp(key, "is", 2) == 0 || strncmp(key, "ge", 2) == 0)
        return key + 2;
    return strncmp(key, "has", 3) == 0 ? key + 3 : key;
}

static void read_property(tiled_reader *reader, const char *name, const json_t *value,
                          tiled_traits *traits) {
    static const char blocking[] =
        "collides|collide|collision|collisions|collidable|collider|solid|"
        "blocked|blocks|blocking|wall|obstacle|impassable|unwalkable";
    char whole[32];
    const char *key = property_key(name, whole, sizeof whole);
    const bool blocks = wend_text_choice(key, blocking) >= 0;
    double cost = 0;
    // That is how the editor saves a property that was given no value.
    if (json_is_string(value) && json_string_length(value) == 0)
        return;
    if (blocks || wend_text_choice(key, "walkable|passable|traversable") >= 0) {
        const int32_t truth = wend_tiled_truth(value);
        if (truth < 0)
            omit(reader, name, value, "true or false");
        else
            traits->passage = (truth == 1) == blocks ? BLOCKS : PASSES;
    } else if (wend_text_choice(key, "cost|movecost|movementcost|walkcost|pathcost") >= 0) {
        if (wend_tiled_as_number(value, &cost) && (cost == 0 || wend_legend_is_cost(cost)))
            traits->cost = cost;
        else
            omit(reader, name, value, "from 0.001 to 10000, or 0 for a wall");
    }
}

void wend_tiled_read_properties(tiled_reader *reader, const json_t *properties,
                                tiled_traits *traits) {
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        read_property(reader, wend_tiled_string(reader, property, "name", ""),
                      json_object_get(property, "value"), traits);
    }
    json_t *pairs = (json_t *)properties;
    for (void *at = json_object_iter(pairs); at; at = json_object_iter_next(pairs, at))
        read_property(reader, json_object_iter_key(at), json_object_iter_value(at), traits);
}

void wend_tiled_read_traits(tiled_reader *reader, const json_t *node, tiled_traits *traits) {
    const char *name =
        wend_tiled_string(reader, node, "class", wend_tiled_string(reader, node, "type", NULL));
    traits->class_name = name ? name : traits->class_name;
    if (name &&
        (wend_tiled_means_collision(name) || wend_text_choice(name, "wall|solid|obstacle") >= 0))
        traits->passage = BLOCKS;
    wend_tiled_read_properties(reader, json_object_get(node, "properties"), traits);
}

/// A class names its terrain, unless that name is taken or would pass for a letter or a number.
static tiled_ground price(tiled_reader *reader, const tiled_traits *traits) {
    enum { MOST_NAMED = 200 };
    wend_legend *legend = &reader->level->legend;
    const char *name = traits->class_name ? traits->class_name : "";
    const double cost = traits->cost > 0 ? traits->cost : WEND_IMPASSABLE;
    const bool usable =
        (uint8_t)name[0] >= 'A' && name[1] && memchr(name, 0, LEGEND_NAME_SIZE) != NULL;
    tiled_ground ground = {RANK_COST, {0}};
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
        return (tiled_ground){RANK_GIVEN, {(wend_terrain)given, 0}};
    if (blocks)
        return (tiled_ground){RANK_WALL, {WEND_WALL, 0}};
    return isnan(traits->cost) ? (tiled_ground){RANK_NONE, {0}} : price(reader, traits);
}

tiled_ground wend_tiled_tile_ground(tiled_reader *reader, uint32_t gid, const tiled_traits *traits,
                                    bool blocks) {
    char name[LEGEND_NAME_SIZE] = "";
    if (reader->options->cost_count > 0)
        snprintf(name, sizeof name, "gid:%u", gid & GID_TILE);
    return wend_tiled_ground(
        reader, wend_has_cost(reader->options, name) ? name : traits->class_name, traits, blocks);
}
