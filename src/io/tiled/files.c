// Objects and their templates, and the files that hold templates and tilesets. Each is read once. A
// map may refer to both kinds and a template to a tileset; anything else could form a cycle, and is
// refused.
#include "io/tiled/tiled.h"

#include "io/reference.h"

#include <stdlib.h>
#include <string.h>

// Files -------------------------------------------------------------------------------------------

const char *wend_tiled_type_of(const json_t *root) {
    const char *type = json_string_value(json_object_get(root, "type"));
    if (type && wend_text_choice(type, "map|tileset|template|world") >= 0)
        return type;
    if (!json_is_number(json_object_get(root, "tilewidth")))
        return "";
    return json_object_get(root, "layers") ? "map" : "tileset";
}

static tiled_file *new_file(tiled_reader *reader, const char *name) {
    tiled_file *file = calloc(1, sizeof *file + strlen(name) + 1);
    if (!file) {
        wend_tiled_fail(reader, NULL, WEND_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    memcpy(file->name, name, strlen(name) + 1);
    file->next = reader->files;
    return reader->files = file;
}

static tiled_file *recall(const tiled_reader *reader, const char *key) {
    const json_t *number = json_object_get(reader->file_numbers, key);
    tiled_file *const *files = (const void *)reader->opened.bytes;
    return number ? files[json_integer_value(number)] : NULL;
}

static void remember(tiled_reader *reader, const char *key, tiled_file *file) {
    const size_t number = reader->opened.size / sizeof(tiled_file *);
    wend_tiled_append(reader, &reader->opened, (const void *)&file, sizeof(tiled_file *));
    if (tiled_ok(reader) && json_object_set_new_nocheck(reader->file_numbers, key,
                                                        json_integer((json_int_t)number)) != 0)
        wend_tiled_fail(reader, NULL, WEND_ERROR_MEMORY, "out of memory");
}

static wend_status parse_file(tiled_file *file, wend_text *text, wend_error *error) {
    const char *line = NULL;
    text->keeping = true;
    const wend_status status = wend_text_read(text, &line, error);
    text->keeping = false;
    if (status != WEND_OK)
        return status;
    if (!line)
        return TEXT_FAIL(text, error, "the file is empty");
    wend_text_rewind(text);
    (*line == '<' ? wend_tiled_read_xml : wend_json_read)(&file->document, text, error);
    file->document.name = file->name;
    return file->document.status;
}

/// A missing tileset is an error, since it says which tiles block, unless the caller has named the
/// blocking layer.
static void miss_file(tiled_reader *reader, const json_t *node, const char *type) {
    const wend_error cause = *reader->error;
    const bool tileset = strcmp(type, "tileset") == 0;
    char layers[200] = "";
    if (tileset)
        wend_tiled_name_layers(reader, layers, sizeof layers);
    if (tileset && reader->options->layer && cause.status == WEND_ERROR_FILE)
        TILED_NOTE(reader, true, "a tileset is left out: %s", cause.message);
    else
        wend_tiled_fail(reader, node, cause.status, "cannot read a %s: %s%s%s", type, cause.message,
                        tileset ? "; with --layer NAME the map is read without it, and " : "",
                        layers);
}

static tiled_file *open_file(tiled_reader *reader, const json_t *node, const char *reference,
                             const char *type) {
    wend_source source;
    tiled_file *file = NULL;
    if (wend_source_follow(&source, reader->level, reader->document->name, reference,
                           reader->options) != WEND_OK)
        miss_file(reader, node, type);
    else
        file = recall(reader, source.text->name);
    if (source.text && !file && (file = new_file(reader, source.text->name)) != NULL) {
        reader->status = parse_file(file, source.text, reader->error);
        remember(reader, file->name, file);
    }
    wend_source_close(&source);
    return file;
}

/// The file that `node` refers to, or NULL.
static tiled_file *follow(tiled_reader *reader, const json_t *node, const char *reference,
                          const char *type) {
    char key[8200];
    snprintf(key, sizeof key, "%.4096s\n%.4096s", reader->document->name, reference);
    tiled_file *file = recall(reader, key);
    if (!file && ++reader->references > TILED_MAX_FILES)
        wend_tiled_fail(reader, node, WEND_ERROR_LIMIT, "a map refers to at most %d files",
                        TILED_MAX_FILES);
    if (!file && tiled_ok(reader) && (file = open_file(reader, node, reference, type)) != NULL)
        remember(reader, key, file);
    const char *found = file ? wend_tiled_type_of(file->document.root) : type;
    if (!wend_text_same_name(found, type))
        TILED_FAIL(reader, node, "'%.200s' should be a %s, but is %s%s", reference, type,
                   *found ? "a " : "not one of Tiled's files", found);
    return tiled_ok(reader) ? file : NULL;
}

static void refuse_chain(tiled_reader *reader, const json_t *node, const char *key,
                         const char *type) {
    const char *reference = wend_tiled_string(reader, node, key, NULL);
    if (reference)
        TILED_FAIL(reader, node, "a %s cannot refer to another ('%.200s'): that could be circular",
                   type, reference);
}

const tiled_tileset *wend_tiled_find_tileset(tiled_reader *reader, const json_t *node) {
    const char *reference = wend_tiled_string(reader, node, "source", NULL);
    // Such a path is to one of the editor's own, for automapping.
    if (reference && (*reference == ':' || strncmp(reference, "qrc:", 4) == 0))
        return NULL;
    tiled_file *file =
        reference ? follow(reader, node, reference, "tileset") : new_file(reader, "");
    if (file && !file->is_read) {
        wend_json *outer = reader->document;
        reader->document = reference ? &file->document : outer;
        node = reference ? file->document.root : node;
        refuse_chain(reader, node, "source", "tileset");
        wend_tiled_read_tileset(reader, &file->tileset, node);
        reader->document = outer;
        file->is_read = true;
    }
    return file ? &file->tileset : NULL;
}

void wend_tiled_release_files(tiled_reader *reader) {
    while (reader->files) {
        tiled_file *file = reader->files;
        reader->files = file->next;
        wend_json_finish(&file->document);
        wend_buffer_release(&file->tileset.tiles);
        free(file);
    }
    json_decref(reader->file_numbers);
    wend_buffer_release(&reader->opened);
    wend_buffer_release(&reader->tilesets);
}

// Objects -----------------------------------------------------------------------------------------

static uint32_t gid_of(tiled_reader *reader, const json_t *node) {
    const json_t *gid = json_object_get(node, "gid");
    return gid ? wend_tiled_gid(reader, node, gid) : 0;
}

/// Changes what `node` states, but for its tile.
static void read_object(tiled_reader *reader, const json_t *node, tiled_object *object) {
    static const char *const marks[] = {
        [ELLIPSE] = "ellipse",   [CAPSULE] = "capsule", [POLYGON] = "polygon",
        [POLYLINE] = "polyline", [POINT] = "point",     [TEXT] = "text"};
    object->name = wend_tiled_string(reader, node, "name", object->name);
    object->position.x = wend_tiled_number(reader, node, "x", 0);
    object->position.y = wend_tiled_number(reader, node, "y", 0);
    object->size.x = wend_tiled_number(reader, node, "width", object->size.x);
    object->size.y = wend_tiled_number(reader, node, "height", object->size.y);
    object->rotation = wend_tiled_number(reader, node, "rotation", object->rotation);
    wend_tiled_read_traits(reader, node, &object->traits);
    for (int32_t shape = ELLIPSE; shape <= TEXT; shape++) {
        if (!tiled_has_mark(node, marks[shape]))
            continue;
        object->shape = (tiled_shape)shape;
        object->points = json_object_get(node, marks[shape]);
        if (shape == POLYGON || shape == POLYLINE)
            wend_tiled_read_points(reader, node, object->points);
    }
}

static void read_template(tiled_reader *reader, tiled_file *file, tiled_object blank) {
    const json_t *node = json_object_get(file->document.root, "object");
    const json_t *tileset = json_object_get(file->document.root, "tileset");
    wend_json *outer = reader->document;
    reader->document = &file->document;
    if (!json_is_object(node))
        TILED_FAIL(reader, file->document.root, "the template has no object");
    refuse_chain(reader, node, "template", "template");
    file->object = blank;
    read_object(reader, node, &file->object);
    const uint32_t gid = gid_of(reader, node);
    if (gid & GID_TILE) {
        const uint32_t first = (uint32_t)wend_tiled_integer(reader, tileset, "firstgid", 1, 1);
        file->object.tile =
            wend_tiled_tile_of(wend_tiled_find_tileset(reader, tileset), (gid & GID_TILE) - first);
        file->object.gid = gid & ~GID_TILE;
    }
    reader->document = outer;
    file->is_read = true;
}

tiled_object wend_tiled_object(tiled_reader *reader, const json_t *node) {
    const char *reference = wend_tiled_string(reader, node, "template", NULL);
    tiled_file *file = reference ? follow(reader, node, reference, "template") : NULL;
    tiled_object object = {.name = "", .traits = NO_TRAITS};
    if (file && !file->is_read)
        read_template(reader, file, object);
    object = file ? file->object : object;
    read_object(reader, node, &object);
    const uint32_t gid = gid_of(reader, node);
    if (gid & GID_TILE) {
        object.tile = wend_tiled_tile(reader, gid);
        object.gid = gid;
    }
    if (object.tile) {
        wend_tiled_inherit(&object.traits, &object.tile->traits);
        object.size.x = object.size.x != 0 ? object.size.x : object.tile->size.x;
        object.size.y = object.size.y != 0 ? object.size.y : object.tile->size.y;
    }
    return object;
}
