// Reads the signs of walls in an LDtk level, with the vocabulary that all readers share.
#include "io/ldtk/signs.h"

#include "io/vocabulary.h"

#include <string.h>

enum { MAX_TILES = 1 << 20 };

static wend_ldtk_sense sense_of_stated(wend_stated stated) {
    return stated == STATED_WALL ? SENSE_STATED_WALL : stated ? SENSE_STATED_FLOOR : SENSE_UNKNOWN;
}

static wend_ldtk_sense sense_of_sign(wend_sign sign) {
    if (!sign.topic)
        return SENSE_UNKNOWN;
    if (sign.side != WEND_NO_DIRECTION || sign.is_vague)
        return SENSE_VAGUE;
    return sign.blocks ? SENSE_WALL : SENSE_OPEN;
}

wend_ldtk_sense wend_ldtk_stated(const wend_ldtk *ldtk, const char *name, const char *value) {
    return sense_of_stated(wend_find_stated(ldtk->level, ldtk->options, name, value));
}

wend_ldtk_sense wend_ldtk_name_sense(const wend_ldtk *ldtk, const char *name) {
    const wend_ldtk_sense stated = wend_ldtk_stated(ldtk, name, NULL);
    wend_sign sign = wend_name_sign(name);
    sign.is_vague &= sign.blocks;
    return stated ? stated : sense_of_sign(sign);
}

wend_ldtk_sense wend_ldtk_value_sense(const wend_ldtk *ldtk, const char *name) {
    const wend_ldtk_sense sense = wend_ldtk_name_sense(ldtk, name);
    // In a side view the ground is solid.
    if (sense || wend_name_is_negated(name) || wend_name_has_word(name, "ground"))
        return sense;
    // In a layer of walls, "floor_lamp" is no floor.
    char key[16];
    wend_text_key(name, key, sizeof key);
    if (strncmp(key, "floor", 5) == 0 && key[5 + strspn(key + 5, "s0123456789")])
        return wend_name_means_floor(name) ? SENSE_TERRAIN : SENSE_UNKNOWN;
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

/// A value of an enum, which the caller may name. In an enum such as "Collision", any value speaks
/// of walls.
static wend_ldtk_sense enum_sense(const wend_ldtk *ldtk, const char *type, const char *value) {
    const wend_ldtk_sense own = wend_ldtk_name_sense(ldtk, value);
    return own ? own : sense_of_sign(wend_property_sign(type, value));
}

static wend_ldtk_sense property_sense(const wend_ldtk *ldtk, const char *name, const char *value) {
    const wend_stated stated = wend_find_stated_property(ldtk->level, ldtk->options, name, value);
    return stated ? sense_of_stated(stated) : sense_of_sign(wend_property_sign(name, value));
}

/// A field speaks by its name and its truth, as "solid" does, or by the value of an enum.
static wend_ldtk_sense field_sense(const wend_ldtk *ldtk, const json_t *field,
                                   const json_t *value) {
    const char *type = strstr(wend_ldtk_text(field, "__type"), "Enum");
    wend_json_name text;
    wend_json_text_of(value, &text);
    if (!*text.text)
        return SENSE_UNKNOWN;
    const wend_ldtk_sense own =
        property_sense(ldtk, wend_ldtk_text(field, "__identifier"), text.text);
    const wend_ldtk_sense told =
        type ? enum_sense(ldtk, type + strlen("Enum"), text.text) : SENSE_UNKNOWN;
    return own >= SENSE_STATED_FLOOR || (own && own != SENSE_VAGUE && told < SENSE_STATED_FLOOR) ||
                   !told
               ? own
               : told;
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
    if (tag.sense > own->sense)
        memcpy(own->name, tag.name, sizeof tag.name);
    own->sense = wend_ldtk_join(own->sense, tag.sense);
    return true;
}

/// Copies `length` bytes without the blanks, quotes and brackets around them.
static void copy_bare(const char *text, size_t length, char bare[LDTK_TAG_SIZE]) {
    static const char wrapping[] = " \t\r\"'{}[]";
    while (length > 0 && strchr(wrapping, text[length - 1]))
        length--;
    for (; length > 0 && strchr(wrapping, *text); length--)
        text++;
    snprintf(bare, LDTK_TAG_SIZE, "%.*s", (int)fmin((double)length, LDTK_TAG_SIZE), text);
}

/// Custom data is free text. It is read as a list of names, and of pairs such as "solid: true".
static wend_ldtk_tag read_custom_data(const wend_ldtk *ldtk, const char *text) {
    wend_ldtk_tag tag = {0};
    for (size_t length = 0; *text; text += length + (text[length] != '\0')) {
        char name[LDTK_TAG_SIZE];
        char value[LDTK_TAG_SIZE];
        length = strcspn(text, ",;\n");
        const size_t split = strcspn(text, ",;\n:=");
        copy_bare(text, split, name);
        copy_bare(text + split + (split < length), length - split - (split < length), value);
        wend_ldtk_sense sense =
            *value ? property_sense(ldtk, name, value) : wend_ldtk_name_sense(ldtk, name);
        if (sense && sense < SENSE_STATED_FLOOR && !*value && !wend_name_sign(name).is_plain)
            sense = SENSE_VAGUE;
        if (sense > tag.sense)
            memcpy(tag.name, name, sizeof name);
        tag.sense = wend_ldtk_join(tag.sense, sense);
    }
    return tag;
}

bool wend_ldtk_read_tags(const wend_ldtk *ldtk, const json_t *layer, wend_buffer *tags) {
    const json_t *tileset =
        wend_ldtk_find_uid(ldtk->tilesets, json_object_get(layer, "__tilesetDefUid"), SIZE_MAX);
    const json_t *type =
        wend_ldtk_find_uid(ldtk->enums, json_object_get(tileset, "tagsSourceEnumUid"), SIZE_MAX);
    const json_t *enums = json_object_get(tileset, "enumTags");
    const json_t *custom = json_object_get(tileset, "customData");
    bool good = true;
    tags->size = 0;
    for (size_t i = 0; good && i < json_array_size(enums); i++) {
        const char *name = wend_ldtk_text(json_array_get(enums, i), "enumValueId");
        const json_t *tiles = json_object_get(json_array_get(enums, i), "tileIds");
        wend_ldtk_tag tag = {.sense = enum_sense(ldtk, wend_ldtk_text(type, "identifier"), name)};
        snprintf(tag.name, sizeof tag.name, "%s", name);
        for (size_t j = 0; good && j < json_array_size(tiles); j++)
            good = add_tag(ldtk->json, tags, json_array_get(tiles, j), tag);
    }
    for (size_t i = 0; good && i < json_array_size(custom); i++) {
        const json_t *item = json_array_get(custom, i);
        good = add_tag(ldtk->json, tags, json_object_get(item, "tileId"),
                       read_custom_data(ldtk, wend_ldtk_text(item, "data")));
    }
    return good;
}
