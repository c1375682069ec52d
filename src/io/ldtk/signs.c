// Reads the signs of walls in an LDtk level, with the vocabulary that all readers share.
#include "io/ldtk/signs.h"

#include "io/vocabulary.h"

#include <string.h>

enum { MAX_TILES = 1 << 20 };

wend_ldtk_sense wend_ldtk_stated(const wend_ldtk *ldtk, const char *name, const char *value) {
    const wend_stated stated = wend_find_stated(ldtk->level, ldtk->options, name, value);
    return stated == STATED_WALL ? SENSE_STATED_WALL : stated ? SENSE_STATED_FLOOR : SENSE_UNKNOWN;
}

wend_ldtk_sense wend_ldtk_name_sense(const wend_ldtk *ldtk, const char *name) {
    const wend_ldtk_sense stated = wend_ldtk_stated(ldtk, name, NULL);
    const wend_sign sign = wend_name_sign(name);
    if (stated || !sign.topic)
        return stated;
    if (sign.side != WEND_NO_DIRECTION)
        return SENSE_VAGUE;
    if (!sign.blocks)
        return SENSE_OPEN;
    return sign.is_vague ? SENSE_VAGUE : SENSE_WALL;
}

wend_ldtk_sense wend_ldtk_value_sense(const wend_ldtk *ldtk, const char *name) {
    const wend_ldtk_sense sense = wend_ldtk_name_sense(ldtk, name);
    // In a side view the ground is solid.
    if (sense || wend_name_is_negated(name) || wend_name_has_word(name, "ground"))
        return sense;
    if (wend_name_means_floor(name) ||
        wend_text_choice(
            name, "none|open|empty|air|path|road|bridge|ladder|ladders|stair|stairs|rope") >= 0)
        return SENSE_OPEN;
    return wend_name_has_word(name, "water|grass|sand|mud|swamp|door|doors") ? SENSE_TERRAIN
                                                                             : SENSE_UNKNOWN;
}

wend_ldtk_sense wend_ldtk_join(wend_ldtk_sense a, wend_ldtk_sense b) {
    const wend_ldtk_sense most = a > b ? a : b;
    return most == SENSE_WALL && (a == SENSE_OPEN || b == SENSE_OPEN) ? SENSE_CONFLICT : most;
}

/// A field speaks by its name and its truth, as "solid" does, or by the value of an enum.
static wend_ldtk_sense field_sense(const wend_ldtk *ldtk, const json_t *field,
                                   const json_t *value) {
    const char *name = wend_ldtk_text(field, "__identifier");
    char number[32];
    snprintf(number, sizeof number, "%g", json_number_value(value));
    const char *text = json_is_string(value)   ? json_string_value(value)
                       : json_is_number(value) ? number
                       : json_is_true(value)   ? "true"
                                               : "false";
    if (!value || json_is_null(value) || json_is_array(value))
        return SENSE_UNKNOWN;
    const int32_t truth =
        json_is_number(value) ? wend_text_choice(text, "0|1") : wend_word_truth(text);
    const wend_ldtk_sense stated = wend_ldtk_stated(ldtk, name, text);
    const wend_ldtk_sense sense = wend_ldtk_name_sense(ldtk, name);
    const bool is_plain = sense && wend_name_sign(name).is_plain;
    if (stated)
        return stated;
    if (sense >= SENSE_STATED_FLOOR)
        return truth == 0 ? SENSE_UNKNOWN : sense;
    if (truth >= 0 && is_plain && sense != SENSE_VAGUE)
        return (sense == SENSE_WALL) == truth ? SENSE_WALL : SENSE_OPEN;
    if (truth >= 0)
        return sense && !json_is_number(value) && (sense != SENSE_OPEN) == truth ? SENSE_VAGUE
                                                                                 : SENSE_UNKNOWN;
    const wend_ldtk_sense own = is_plain || strstr(wend_ldtk_text(field, "__type"), "Enum")
                                    ? wend_ldtk_name_sense(ldtk, text)
                                    : SENSE_UNKNOWN;
    return own || !is_plain ? own : SENSE_VAGUE;
}

wend_ldtk_sense wend_ldtk_entity_sense(const wend_ldtk *ldtk, const json_t *entity) {
    const json_t *tags = json_object_get(entity, "__tags");
    const json_t *fields = json_object_get(entity, "fieldInstances");
    wend_ldtk_sense type = wend_ldtk_name_sense(ldtk, wend_ldtk_text(entity, "__identifier"));
    wend_ldtk_sense own = SENSE_UNKNOWN;
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (json_is_string(json_array_get(tags, i)))
            type = wend_ldtk_join(
                type, wend_ldtk_name_sense(ldtk, json_string_value(json_array_get(tags, i))));
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const json_t *field = json_array_get(fields, i);
        const json_t *value = json_object_get(field, "__value");
        own = wend_ldtk_join(own, field_sense(ldtk, field, value));
        for (size_t j = 0; j < json_array_size(value); j++)
            own = wend_ldtk_join(own, field_sense(ldtk, field, json_array_get(value, j)));
    }
    // What the caller says of a field makes an exception to what it says of the type.
    return own >= SENSE_STATED_FLOOR ? own : wend_ldtk_join(type, own);
}

void wend_ldtk_find_stated_entities(const wend_ldtk *ldtk) {
    for (size_t i = 0; i < json_array_size(ldtk->entity_types); i++)
        wend_ldtk_stated(ldtk, wend_ldtk_text(json_array_get(ldtk->entity_types, i), "identifier"),
                         NULL);
}

static bool add_tag(wend_json *json, wend_buffer *tags, const json_t *tile, wend_ldtk_tag tag) {
    const double id = json_number_value(tile);
    if (!tag.sense)
        return true;
    if (!json_is_number(tile) || id < 0 || id >= MAX_TILES)
        return JSON_FAIL(json, NULL, "a tile with a tag must have a number from 0 to %d",
                         MAX_TILES - 1);
    const size_t size = ((size_t)id + 1) * sizeof tag;
    if (size > tags->size) {
        const size_t more = size - tags->size;
        void *added = wend_buffer_extend(tags, more);
        if (!added)
            return wend_json_check(json, NULL, wend_io_fail_memory(json->error));
        memset(added, 0, more);
    }
    wend_ldtk_tag *all = (void *)tags->bytes;
    wend_ldtk_tag *own = &all[(size_t)id];
    own->name = tag.sense > own->sense ? tag.name : own->name;
    own->sense = wend_ldtk_join(own->sense, tag.sense);
    return true;
}

bool wend_ldtk_read_tags(const wend_ldtk *ldtk, const json_t *layer, wend_buffer *tags) {
    const json_t *tileset =
        wend_ldtk_find_uid(ldtk->tilesets, json_object_get(layer, "__tilesetDefUid"), SIZE_MAX);
    const json_t *enums = json_object_get(tileset, "enumTags");
    const json_t *custom = json_object_get(tileset, "customData");
    bool good = true;
    tags->size = 0;
    for (size_t i = 0; good && i < json_array_size(enums); i++) {
        const char *name = wend_ldtk_text(json_array_get(enums, i), "enumValueId");
        const json_t *tiles = json_object_get(json_array_get(enums, i), "tileIds");
        const wend_ldtk_tag tag = {wend_ldtk_name_sense(ldtk, name), name};
        for (size_t j = 0; good && j < json_array_size(tiles); j++)
            good = add_tag(ldtk->json, tags, json_array_get(tiles, j), tag);
    }
    // Custom data is free text, of which only a bare name is understood.
    for (size_t i = 0; good && i < json_array_size(custom); i++) {
        const char *text = wend_ldtk_text(json_array_get(custom, i), "data");
        wend_ldtk_tag tag = {wend_ldtk_name_sense(ldtk, text), NULL};
        if (tag.sense && tag.sense < SENSE_STATED_FLOOR &&
            (!wend_name_sign(text).is_plain || strpbrk(text, ":=")))
            tag.sense = SENSE_VAGUE;
        good = add_tag(ldtk->json, tags, json_object_get(json_array_get(custom, i), "tileId"), tag);
    }
    return good;
}
