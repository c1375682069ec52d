// Reads an LDtk project: chooses one of its worlds' levels, and opens that level's own file if it
// has one.
#include "io/ldtk/ldtk.h"

#include "io/reference.h"

#include <string.h>

const char *wend_ldtk_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool wend_ldtk_whole(wend_json *json, const json_t *object, const char *key, int32_t least,
                     int32_t *number) {
    const json_t *member = json_object_get(object, key);
    const double value = json_number_value(member);
    if (!json_is_number(member) || value != floor(value) || value < least || value > INT32_MAX)
        return JSON_FAIL(json, json_is_number(member) || json_is_string(member) ? member : object,
                         "\"%s\" %s a whole number%s", key,
                         member ? "must be" : "is missing: it is",
                         least > 0    ? " above 0"
                         : least == 0 ? " from 0 on"
                                      : "");
    *number = (int32_t)value;
    return true;
}

const json_t *wend_ldtk_find_uid(const json_t *list, const json_t *uid, size_t most) {
    for (size_t i = 0; uid && i < json_array_size(list) && i < most; i++)
        if (json_equal(json_object_get(json_array_get(list, i), "uid"), uid))
            return json_array_get(list, i);
    return NULL;
}

void wend_ldtk_list_add(wend_ldtk_list *list, const char *owner, const char *name) {
    const size_t used = strlen(list->text);
    const size_t room = sizeof list->text - used;
    const int size = snprintf(list->text + used, room, "%s'%.60s%s%.60s'", used ? ", " : "", owner,
                              *owner ? "/" : "", name);
    if ((size_t)size + sizeof ", ..." > room)
        snprintf(list->text + used, room, "%s", list->text[used - 1] == '.' ? "" : ", ...");
}

bool wend_is_ldtk(const json_t *root) {
    return strcmp(wend_ldtk_text(json_object_get(root, "__header__"), "app"), "LDtk") == 0 ||
           *wend_ldtk_text(root, "jsonVersion") || wend_json_has_section(root, "layerInstances") ||
           *wend_ldtk_text(root, "uniqueIdentifer");
}

typedef struct level_choice {
    const json_t *world, *level;
    int32_t fit;          ///< How well its name fits the one that was asked for.
    size_t rivals, count; ///< The levels that fit as well, and all levels.
    wend_ldtk_list names;
} level_choice;

/// 2 for an exact match, 1 for a match that ignores case, and otherwise 0.
static int32_t fit_of(const char *wanted, const char *world, const json_t *level) {
    const char *name = wend_ldtk_text(level, "identifier");
    char whole[256];
    snprintf(whole, sizeof whole, "%.120s/%.120s", world, name);
    const char *own = strchr(wanted, '/') ? whole : name;
    if (strcmp(wanted, own) == 0 || (*wanted && strcmp(wanted, wend_ldtk_text(level, "iid")) == 0))
        return 2;
    return wend_text_same_name(wanted, own);
}

static void consider(level_choice *choice, const json_t *world, const char *world_name,
                     const json_t *level, const char *wanted) {
    const int32_t fit = wanted ? fit_of(wanted, world_name, level) : choice->count == 0;
    choice->count++;
    choice->rivals += fit > 0 && fit == choice->fit;
    wend_ldtk_list_add(&choice->names, world_name, wend_ldtk_text(level, "identifier"));
    if (fit <= choice->fit)
        return;
    choice->world = world;
    choice->level = level;
    choice->fit = fit;
    choice->rivals = 0;
}

/// A project with no list of worlds counts as one world, and a level's file counts as a world with
/// one level.
static bool choose_level(wend_json *json, const char *wanted, level_choice *choice) {
    const json_t *root = json->root;
    const json_t *worlds = json_object_get(root, "worlds");
    if (json_object_get(root, "layerInstances"))
        consider(choice, NULL, "", root, wanted);
    for (size_t i = 0; i <= json_array_size(worlds); i++) {
        const json_t *world = i == 0 ? root : json_array_get(worlds, i - 1);
        const json_t *levels = json_object_get(world, "levels");
        for (size_t j = 0; j < json_array_size(levels); j++)
            consider(choice, world, i == 0 ? "" : wend_ldtk_text(world, "identifier"),
                     json_array_get(levels, j), wanted);
    }
    if (choice->count == 0)
        return JSON_FAIL(json, root, "%s",
                         json_object_get(root, "uniqueIdentifer")
                             ? "this is LDtk's simplified export; open the .ldtk project, or a "
                               "layer's .csv file"
                             : "the LDtk project has no \"levels\"");
    return (choice->level && choice->rivals == 0) ||
           wend_json_check(json, NULL,
                           wend_io_fail(json->error, WEND_ERROR_ARGUMENT,
                                        "%s named '%.60s'; --level takes %s",
                                        choice->level ? "several levels are" : "no level is",
                                        wanted, choice->names.text));
}

/// In a linear layout, levels have no world position, and store -1.
static bool read_position(wend_ldtk *ldtk, const level_choice *choice) {
    if (!json_object_get(choice->level, "worldX") ||
        strncmp(wend_ldtk_text(choice->world, "worldLayout"), "Linear", 6) == 0)
        return true;
    if (!wend_ldtk_whole(ldtk->json, choice->level, "worldX", INT32_MIN, &ldtk->world_x) ||
        !wend_ldtk_whole(ldtk->json, choice->level, "worldY", INT32_MIN, &ldtk->world_y))
        return false;
    if (!choice->world && ldtk->world_x == -1 && ldtk->world_y == -1)
        ldtk->world_x = ldtk->world_y = 0;
    return true;
}

static bool read_contents(wend_ldtk *ldtk, const json_t *level) {
    ldtk->layers = json_object_get(level, "layerInstances");
    if (!json_is_array(ldtk->layers))
        return JSON_FAIL(ldtk->json, level, "the level has no list of \"layerInstances\"");
    return wend_ldtk_make_map(ldtk) && wend_ldtk_read_entities(ldtk);
}

/// A level's file refers to no other, so there can be no cycle.
static wend_status read_external(wend_ldtk ldtk, const char *path) {
    wend_source source;
    wend_status status =
        wend_source_follow(&source, ldtk.level, ldtk.json->name, path, ldtk.options);
    if (status == WEND_OK) {
        wend_json file;
        ldtk.json = &file;
        if (wend_json_read(&file, source.text, ldtk.options->error))
            read_contents(&ldtk, file.root);
        status = wend_json_finish(&file);
    }
    wend_source_close(&source);
    return status;
}

bool wend_read_ldtk(wend_json *json, wend_level *level, const wend_level_options *options) {
    level_choice choice = {0};
    const json_t *definitions = json_object_get(json->root, "defs");
    wend_ldtk ldtk = {.json = json,
                      .definitions = json_object_get(definitions, "layers"),
                      .tilesets = json_object_get(definitions, "tilesets"),
                      .entity_types = json_object_get(definitions, "entities"),
                      .enums = json_object_get(definitions, "enums"),
                      .level = level,
                      .options = options};
    if (!wend_json_check(json, NULL, wend_level_refuse_shape(&options->frame, json->error)) ||
        !choose_level(json, options->level, &choice) || !read_position(&ldtk, &choice))
        return false;
    const char *name = wend_ldtk_text(choice.level, "identifier");
    const bool noted =
        options->level || choice.count == 1
            ? LDTK_NOTE(&ldtk, false, "the level is '%.60s'", name)
            : LDTK_NOTE(&ldtk, true, "the level is '%.60s', the first of %zu; --level takes %s",
                        name, choice.count, choice.names.text);
    const json_t *path = json_object_get(choice.level, "externalRelPath");
    if (json_is_string(path) && !json_is_array(json_object_get(choice.level, "layerInstances")))
        return noted && wend_json_check(json, path, read_external(ldtk, json_string_value(path)));
    return noted && read_contents(&ldtk, choice.level);
}
