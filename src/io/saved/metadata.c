// A level's metadata (names, counts and notes), stored as the attachment of a saved one: a list of
// records, to which a later release can add both records and fields.
//
// It is WENDLEVL and a list of records: each a tag of 4 letters, a u32 size, and that many bytes. A
// reader skips records that it does not know, and bytes past the fields that it does. A name ends
// in a zero byte.
//
//   form  the name of the source's format, and a u8 for its letters: 0 plain, 1 Moving AI, 2 a
//         volume's
//   terr  the next terrain, from 0: its name, f64 that name as a number or NaN, f64 cost, and u64
//         count of cells
//   kind  a u8 kind, its name, and a u64 count of uses
//   plac  a name and its place
//   layr  a layer's name, and the u64 count of its filled cells
//   note  a sentence, and a u64 that is 1 if it warns
//   door  one leaf of a door: the door's name, the lowest and the highest corner as two vec, and
//         the u64 id of its obstacle, or 0 while it is open
//   shut  the u64 id of a link that a shut door has disabled
//   stag  a staggered map's u8 shifted lines, as a tiling, and its first and last cell as place
//   mark  u8 0 for a text grid's S or 1 for its E, the u32 count of those, and the first two as
//         place
#include "io/level.h"

#include "io/stagger.h"

#include <string.h>

#define METADATA_MAGIC "WENDLEVL"

enum { MAGIC_BYTES = 8, TAG_BYTES = 4, SIZE_BYTES = 4 };

// Writing -----------------------------------------------------------------------------------------

typedef struct record_writer {
    wend_buffer *out;
    size_t record; ///< Where the fields of the last record start.
    bool failed;
} record_writer;

static void store_number(char *at, uint64_t number, size_t width) {
    for (size_t i = 0; i < width; i++)
        at[i] = (char)(number >> 8 * i & 0xFF);
}

static void begin_record(record_writer *to, const char *tag) {
    char head[TAG_BYTES + SIZE_BYTES] = {tag[0], tag[1], tag[2], tag[3]};
    to->failed |= wend_buffer_append(to->out, head, sizeof head, NULL) != WEND_OK;
    to->record = to->out->size;
}

static void put_bytes(record_writer *to, const void *bytes, size_t size) {
    to->failed |= wend_buffer_append(to->out, bytes, size, NULL) != WEND_OK;
    if (!to->failed)
        store_number(to->out->bytes + to->record - SIZE_BYTES, to->out->size - to->record,
                     SIZE_BYTES);
}

static void put_number(record_writer *to, uint64_t number, size_t width) {
    char bytes[8];
    store_number(bytes, number, width);
    put_bytes(to, bytes, width);
}

/// Platforms differ in the bits that they give a NaN.
static void put_double(record_writer *to, double value) {
    uint64_t bits = 0x7FF8000000000000ULL;
    if (!isnan(value))
        memcpy(&bits, &value, sizeof bits);
    put_number(to, bits, 8);
}

static void put_name(record_writer *to, const char *name) {
    put_bytes(to, name, strlen(name) + 1);
}

static void put_place(record_writer *to, wend_place place) {
    put_number(to, (uint32_t)place.x, 4);
    put_number(to, (uint32_t)place.y, 4);
    put_number(to, (uint32_t)place.z, 4);
}

static void put_names(record_writer *to, const char *tag, const wend_names *names, bool placed) {
    wend_named item;
    const char *text;
    for (int64_t i = 0; (text = wend_names_at(names, i, &item)) != NULL; i++) {
        begin_record(to, tag);
        put_name(to, text);
        if (placed)
            put_place(to, item.place);
        else
            put_number(to, (uint64_t)item.count, 8);
    }
}

static void put_position(record_writer *to, wend_vec position) {
    put_double(to, position.x);
    put_double(to, position.y);
    put_double(to, position.z);
}

static void put_doors(record_writer *to, const wend_doors *doors) {
    for (size_t i = 0; i < doors_leaf_count(doors); i++) {
        const wend_door_leaf *leaf = doors_leaf(doors, i);
        begin_record(to, "door");
        put_name(to, wend_names_at(&doors->names, leaf->door, NULL));
        put_position(to, leaf->min);
        put_position(to, leaf->max);
        put_number(to, leaf->obstacle, 8);
    }
    const wend_id *links = (const void *)doors->cut_links.bytes;
    for (size_t i = 0; i < doors->cut_links.size / sizeof *links; i++) {
        begin_record(to, "shut");
        put_number(to, links[i], 8);
    }
}

wend_status wend_metadata_write(const wend_level *level, wend_buffer *out, wend_error *error) {
    record_writer to = {out, 0,
                        wend_buffer_append(out, METADATA_MAGIC, MAGIC_BYTES, NULL) != WEND_OK};
    begin_record(&to, "form");
    put_name(&to, level->format);
    put_number(&to, level->legend.dialect, 1);
    for (int32_t i = 0; i < level->legend.count; i++) {
        const wend_legend_entry *entry = &level->legend.entries[i];
        begin_record(&to, "terr");
        put_name(&to, entry->name);
        put_double(&to, entry->number);
        put_double(&to, entry->cost);
        put_number(&to, (uint64_t)entry->cells, 8);
    }
    for (uint32_t kind = 0; kind < KINDS_SIZE; kind++) {
        if (!kinds_has(&level->kinds, (int32_t)kind))
            continue;
        begin_record(&to, "kind");
        put_number(&to, kind, 1);
        put_name(&to, level->kinds.names[kind]);
        put_number(&to, (uint64_t)level->kinds.uses[kind], 8);
    }
    put_names(&to, "plac", &level->places, true);
    put_names(&to, "layr", &level->layers, false);
    put_names(&to, "note", &level->notes, false);
    put_doors(&to, &level->doors);
    if (level->stagger) {
        begin_record(&to, "stag");
        put_number(&to, level->stagger, 1);
        put_place(&to, level->cells.min);
        put_place(&to, level->cells.max);
    }
    for (uint32_t i = 0; level->lettered && i < MARKER_COUNT; i++) {
        begin_record(&to, "mark");
        put_number(&to, i, 1);
        put_number(&to, (uint32_t)level->markers[i].count, 4);
        put_place(&to, level->markers[i].places[0]);
        put_place(&to, level->markers[i].places[1]);
    }
    return to.failed ? wend_io_fail_memory(error) : WEND_OK;
}

// Reading -----------------------------------------------------------------------------------------

typedef struct record_reader {
    const char *at;
    size_t left;
    bool failed;
} record_reader;

/// Returns NULL if there are not so many.
static const char *get_bytes(record_reader *from, size_t size) {
    from->failed |= size > from->left;
    if (from->failed)
        return NULL;
    from->at += size;
    from->left -= size;
    return from->at - size;
}

static uint64_t get_number(record_reader *from, size_t width) {
    const char *bytes = get_bytes(from, width);
    uint64_t number = 0;
    for (size_t i = 0; bytes && i < width; i++)
        number |= (uint64_t)(uint8_t)bytes[i] << 8 * i;
    return number;
}

/// A number that must be below `limit`, and is 0 if it is not.
static uint64_t get_below(record_reader *from, size_t width, uint64_t limit) {
    const uint64_t number = get_number(from, width);
    from->failed |= number >= limit;
    return from->failed ? 0 : number;
}

static double get_double(record_reader *from) {
    const uint64_t bits = get_number(from, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static const char *get_name(record_reader *from) {
    const char *end = memchr(from->at, '\0', from->left);
    const char *name = get_bytes(from, end ? (size_t)(end - from->at) + 1 : SIZE_MAX);
    return name ? name : "";
}

static void get_short_name(record_reader *from, char to[LEGEND_NAME_SIZE]) {
    const char *name = get_name(from);
    from->failed |= !*name || strlen(name) >= LEGEND_NAME_SIZE;
    snprintf(to, LEGEND_NAME_SIZE, "%s", name);
}

static wend_place get_place(record_reader *from) {
    wend_place place;
    place.x = (int32_t)(uint32_t)get_number(from, 4);
    place.y = (int32_t)(uint32_t)get_number(from, 4);
    place.z = (int32_t)(uint32_t)get_number(from, 4);
    return place;
}

static void read_terrain(record_reader *from, wend_legend *legend) {
    wend_legend_entry entry;
    get_short_name(from, entry.name);
    entry.number = get_double(from);
    entry.cost = get_double(from);
    entry.cells = (int64_t)get_below(from, 8, INT64_MAX);
    from->failed |= legend->count == LEGEND_SIZE || !wend_legend_take_cost(&entry.cost);
    if (!from->failed)
        legend->entries[legend->count++] = entry;
}

static void read_stagger(record_reader *from, wend_level *level) {
    level->stagger = (wend_tiling)get_below(from, 1, WEND_HEX_EVEN_Q + 1);
    const wend_place min = level->cells.min = get_place(from);
    const wend_place max = level->cells.max = get_place(from);
    const wend_box grid = wend_stagger_box(level->stagger, level->cells);
    from->failed |= min.x > max.x || min.y > max.y || min.z != 0 || max.z != 0 ||
                    wend_map_type_of(level->map) != WEND_MAP_GRID ||
                    !wend_map_contains(level->map, grid.min) ||
                    !wend_map_contains(level->map, grid.max);
}

static wend_vec get_position(record_reader *from) {
    wend_vec position;
    position.x = get_double(from);
    position.y = get_double(from);
    position.z = get_double(from);
    from->failed |= !isfinite(position.x + position.y + position.z);
    return position;
}

static wend_status read_door(record_reader *from, wend_level *level, wend_error *error) {
    const char *name = get_name(from);
    wend_door_leaf leaf = {0};
    leaf.min = get_position(from);
    leaf.max = get_position(from);
    leaf.obstacle = get_number(from, 8);
    from->failed |= doors_leaf_count(&level->doors) == MAX_DOOR_LEAVES;
    return wend_doors_add_leaf(&level->doors, name, leaf, error);
}

/// Returns an error only for a lack of memory.
static wend_status read_record(const char *tag, record_reader *from, wend_level *level,
                               wend_error *error) {
    if (memcmp(tag, "form", TAG_BYTES) == 0) {
        level->format = wend_format_name(get_name(from));
        const uint64_t dialect = get_number(from, 1);
        level->legend.dialect = dialect <= DIALECT_VOLUME ? (wend_dialect)dialect : DIALECT_PLAIN;
    } else if (memcmp(tag, "terr", TAG_BYTES) == 0) {
        read_terrain(from, &level->legend);
    } else if (memcmp(tag, "kind", TAG_BYTES) == 0) {
        const uint64_t kind = get_number(from, 1);
        get_short_name(from, level->kinds.names[kind]);
        level->kinds.uses[kind] = (int64_t)get_below(from, 8, INT64_MAX);
    } else if (memcmp(tag, "plac", TAG_BYTES) == 0) {
        const char *name = get_name(from);
        return wend_level_add_place(level, name, get_place(from), error);
    } else if (memcmp(tag, "layr", TAG_BYTES) == 0 || memcmp(tag, "note", TAG_BYTES) == 0) {
        const char *text = get_name(from);
        return wend_names_add(*tag == 'l' ? &level->layers : &level->notes, text, (wend_place){0},
                              (int64_t)get_below(from, 8, INT64_MAX), error);
    } else if (memcmp(tag, "door", TAG_BYTES) == 0) {
        return read_door(from, level, error);
    } else if (memcmp(tag, "shut", TAG_BYTES) == 0) {
        const wend_id link = get_number(from, 8);
        return wend_buffer_append(&level->doors.cut_links, &link, sizeof link, error);
    } else if (memcmp(tag, "stag", TAG_BYTES) == 0) {
        read_stagger(from, level);
    } else if (memcmp(tag, "mark", TAG_BYTES) == 0) {
        wend_marker *marker = &level->markers[get_below(from, 1, MARKER_COUNT)];
        marker->count = (int32_t)get_below(from, 4, INT32_MAX);
        marker->places[0] = get_place(from);
        marker->places[1] = get_place(from);
        level->lettered = true;
    }
    return WEND_OK;
}

bool wend_is_metadata(wend_attachment attachment) {
    return attachment.size >= MAGIC_BYTES &&
           memcmp(attachment.bytes, METADATA_MAGIC, MAGIC_BYTES) == 0;
}

wend_status wend_metadata_read(wend_level *level, wend_attachment attachment, wend_error *error) {
    record_reader all = {.at = attachment.bytes, .left = attachment.size};
    wend_status status = WEND_OK;
    get_bytes(&all, MAGIC_BYTES);
    level->legend = (wend_legend){0};
    while (status == WEND_OK && all.left > 0 && !all.failed) {
        const char *tag = get_bytes(&all, TAG_BYTES);
        record_reader record = {.left = (size_t)get_number(&all, SIZE_BYTES)};
        record.at = get_bytes(&all, record.left);
        if (tag && record.at)
            status = read_record(tag, &record, level, error);
        all.failed |= record.failed;
    }
    if (status == WEND_OK && (all.failed || level->legend.count <= WEND_WALL))
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "this saved map makes no sense in its names of terrains and places");
    return status;
}
