// Parses TMX, TSX and TX files with Expat, into the tree that their JSON forms have.
#include "io/tiled/tiled.h"

#include <expat.h>
#include <string.h>

enum { MAX_DEPTH = 256 };

typedef enum xml_role {
    SKIPPED, ///< With all that it holds.
    ITEM,    ///< Joins the parent's list `key`.
    LAYER,   ///< The same, with a "type".
    MEMBER,  ///< Is the parent's `key`.
    WRAPPER, ///< Gives its attributes and its children to the parent.
    POINTS,  ///< Its points are the parent's `key`.
    CELL,    ///< Adds its gid to the data.
} xml_role;

static const struct xml_rule {
    const char *parents, *element;
    xml_role role;
    const char *key; ///< NULL for the element's own name.
} rules[] = {
    {"data|chunk", "tile", CELL, NULL},
    {"objectgroup", "object", ITEM, "objects"},
    {"properties", "property", ITEM, "properties"},
    {"map|tileset|tile|layer|objectgroup|group|object|property|wangset|wangcolor", "properties",
     WRAPPER, NULL},
    {"map", "tileset", ITEM, "tilesets"},
    {"map|group", "layer", LAYER, "tilelayer"},
    {"map|group", "objectgroup|group", LAYER, NULL},
    {"layer", "data", WRAPPER, NULL},
    {"data", "chunk", ITEM, "chunks"},
    {"tileset", "tile", ITEM, "tiles"},
    {"tileset", "tileoffset", MEMBER, NULL},
    {"tileset", "wangsets", WRAPPER, NULL},
    {"wangsets", "wangset", ITEM, "wangsets"},
    {"wangset", "wangcolor", ITEM, "colors"},
    {"wangset", "wangtile", ITEM, "wangtiles"},
    {"tile", "objectgroup|image", MEMBER, NULL},
    {"template", "tileset|object", MEMBER, NULL},
    {"object", "ellipse|capsule|point|text", MEMBER, NULL},
    {"object", "polygon|polyline", POINTS, NULL},
};

typedef struct xml_reader {
    XML_Parser parser;
    wend_json *document;
    int64_t lines_before;
    int32_t depth;
    struct xml_element {
        char name[16];
        json_t *node; ///< NULL if it is skipped.
    } open[MAX_DEPTH];
    wend_buffer cells; ///< The text of the data or the chunk that is open.
} xml_reader;

static int64_t line_number(const xml_reader *xml) {
    return xml->lines_before + (int64_t)XML_GetCurrentLineNumber(xml->parser);
}

static void stop(xml_reader *xml, wend_status status) {
    wend_json *document = xml->document;
    document->status = wend_io_blame(document->error, status, document->name, line_number(xml));
    XML_StopParser(xml->parser, XML_FALSE);
}

static bool holds_cells(const struct xml_element *element) {
    return element->node && wend_text_choice(element->name, "data|chunk") >= 0;
}

static const char *attribute(const char **attributes, const char *name, const char *fallback) {
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    return fallback;
}

// Jansson's setters take a NULL for either object as a failure, and free the value on any.

static bool set_string(json_t *node, const char *key, const char *value) {
    return json_object_set_new_nocheck(node, key, json_string_nocheck(value)) == 0;
}

static bool describe(const xml_reader *xml, json_t *node, const char **attributes) {
    bool good = json_object_set_new_nocheck(node, TILED_LINE, json_integer(line_number(xml))) == 0;
    for (; good && *attributes; attributes += 2)
        good = set_string(node, attributes[0], attributes[1]);
    return good;
}

static bool append(json_t *parent, const char *key, json_t *node) {
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new_nocheck(parent, key, json_array());
    return json_array_append_new(json_object_get(parent, key), node) == 0;
}

/// Returns false for a lack of memory.
static bool follow_rule(xml_reader *xml, const struct xml_rule *rule, json_t *parent,
                        struct xml_element *element, const char **attributes) {
    const char *key = rule->key ? rule->key : element->name;
    if (rule->role == CELL) {
        const char *gid = attribute(attributes, "gid", "0");
        return wend_buffer_append(&xml->cells, gid, strlen(gid), NULL) == WEND_OK &&
               wend_buffer_append(&xml->cells, ",", 1, NULL) == WEND_OK;
    }
    if (rule->role == POINTS)
        return set_string(parent, key, attribute(attributes, "points", ""));
    if (rule->role == WRAPPER) {
        element->node = parent;
        return !holds_cells(element) ||
               (set_string(parent, "encoding", attribute(attributes, "encoding", "")) &&
                set_string(parent, "compression", attribute(attributes, "compression", "")));
    }
    element->node = json_object();
    const bool placed = rule->role == MEMBER
                            ? json_object_set_new_nocheck(parent, key, element->node) == 0
                            : append(parent, rule->role == LAYER ? "layers" : key, element->node);
    return placed && describe(xml, element->node, attributes) &&
           (rule->role != LAYER || set_string(element->node, "type", key));
}

static bool open_element(xml_reader *xml, struct xml_element *element, const char **attributes) {
    if (element == xml->open) {
        element->node = xml->document->root = json_object();
        return describe(xml, element->node, attributes) &&
               set_string(element->node, "type", element->name);
    }
    const struct xml_element *parent = element - 1;
    for (size_t i = 0; parent->node && i < sizeof rules / sizeof *rules; i++)
        if (wend_text_choice(element->name, rules[i].element) >= 0 &&
            wend_text_choice(parent->name, rules[i].parents) >= 0)
            return follow_rule(xml, &rules[i], parent->node, element, attributes);
    return true;
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes) {
    xml_reader *xml = context;
    wend_error *error = xml->document->error;
    if (xml->depth == MAX_DEPTH) {
        stop(xml,
             wend_io_fail(error, WEND_ERROR_LIMIT, "elements nest at most %d deep", MAX_DEPTH));
        return;
    }
    struct xml_element *element = &xml->open[xml->depth++];
    *element = (struct xml_element){0};
    if (strlen(name) < sizeof element->name)
        memcpy(element->name, name, strlen(name) + 1);
    if (xml->depth == 1 && wend_text_choice(name, "map|tileset|template") < 0)
        stop(xml, wend_io_fail(error, WEND_ERROR_FORMAT,
                               "this is XML, but not a Tiled map: its root is <%.40s>", name));
    else if (!open_element(xml, element, attributes))
        stop(xml, wend_io_fail_memory(error));
    else if (holds_cells(element))
        xml->cells.size = 0;
}

static void XMLCALL on_end(void *context, const char *name) {
    xml_reader *xml = context;
    (void)name;
    if (xml->document->status != WEND_OK)
        return;
    const struct xml_element *element = &xml->open[--xml->depth];
    const size_t size = xml->cells.size;
    if (holds_cells(element) &&
        json_object_set_new_nocheck(element->node, "data",
                                    json_stringn_nocheck(size ? xml->cells.bytes : "", size)) != 0)
        stop(xml, wend_io_fail_memory(xml->document->error));
}

static void XMLCALL on_text(void *context, const char *text, int size) {
    xml_reader *xml = context;
    if (xml->document->status == WEND_OK && holds_cells(&xml->open[xml->depth - 1]) &&
        wend_buffer_append(&xml->cells, text, (size_t)size, xml->document->error) != WEND_OK)
        stop(xml, WEND_ERROR_MEMORY);
}

/// Entities could make a small file a vast one, and Tiled writes none.
static void XMLCALL on_doctype(void *context, const char *name, const char *system_id,
                               const char *public_id, int has_declarations) {
    xml_reader *xml = context;
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop(xml, wend_io_fail(xml->document->error, WEND_ERROR_FORMAT,
                               "a DOCTYPE with declarations, such as entities, is not supported"));
}

/// An `encoding` overrides the one that the document declares.
static bool run_parser(xml_reader *xml, const char *source, const char *encoding) {
    XML_ParserReset(xml->parser, encoding);
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    return XML_Parse(xml->parser, source, (int)strlen(source), XML_TRUE) == XML_STATUS_OK;
}

static void parse(xml_reader *xml, const char *source, bool converted) {
    wend_json *document = xml->document;
    if (run_parser(xml, source, converted ? "UTF-8" : NULL))
        return;
    // Some tools declare UTF-16, or a code page that Expat lacks, and then write ASCII or UTF-8.
    const enum XML_Error first = XML_GetErrorCode(xml->parser);
    const bool retries =
        first == XML_ERROR_UNKNOWN_ENCODING || first == XML_ERROR_INCORRECT_ENCODING;
    if ((retries && run_parser(xml, source, "UTF-8")) || document->status != WEND_OK)
        return;
    const enum XML_Error fault = XML_GetErrorCode(xml->parser);
    const bool cut_off = fault == XML_ERROR_NO_ELEMENTS || fault == XML_ERROR_UNCLOSED_TOKEN;
    const XML_Index at = XML_GetCurrentByteIndex(xml->parser);
    const bool bad_byte = at >= 0 && !wend_utf8_decode(source + at, &(uint32_t){0});
    stop(xml, fault == XML_ERROR_NO_MEMORY
                  ? wend_io_fail_memory(document->error)
                  : wend_io_fail(document->error, WEND_ERROR_FORMAT, "%s: %s",
                                 cut_off ? "the file is cut off" : "this is not valid XML",
                                 bad_byte ? "a byte is not valid UTF-8; give the file's --encoding"
                                          : XML_ErrorString(fault)));
}

bool wend_tiled_read_xml(wend_json *document, wend_text *text, wend_error *error) {
    *document = (wend_json){.name = text->name, .error = error};
    wend_buffer all = {0};
    document->status = wend_text_read_all(text, &all, error);
    if (document->status == WEND_OK) {
        xml_reader xml = {.document = document, .lines_before = (int64_t)strspn(all.bytes, "\n")};
        xml.parser = XML_ParserCreate(NULL);
        if (xml.parser)
            parse(&xml, all.bytes + xml.lines_before, text->converts);
        else
            document->status = wend_io_blame(error, wend_io_fail_memory(error), text->name, 0);
        XML_ParserFree(xml.parser);
        wend_buffer_release(&xml.cells);
    }
    wend_buffer_release(&all);
    return document->status == WEND_OK;
}

wend_status wend_read_tmx(wend_text *text, wend_level *level, const wend_level_options *options) {
    wend_json document;
    if (wend_tiled_read_xml(&document, text, options->error))
        wend_read_tiled(&document, level, options);
    return wend_json_finish(&document);
}
