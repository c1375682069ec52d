// Paints an LDtk level's layers. All signs of walls count together: where things overlap, the most
// expensive one counts. A doubt is kept with its cells, since it matters only if they stay open.
#include "io/ldtk/paint.h"

#include "io/vocabulary.h"

#include <string.h>

enum { MAX_PAINTED = 1 << 28 };

/// The terrain of the cells that lie outside the floor.
#define EMPTY "empty"

/// What a value, a tile or an entity does to the cells that it covers.
typedef struct effect {
    bool is_known;
    wend_terrain terrain;
    wend_ldtk_mark mark;
} effect;

typedef struct layer_painter {
    wend_ldtk_painter *all;
    wend_ldtk_layer layer;
    bool is_chosen, is_guessed;
    bool is_muted; ///< --layer names another, so only what the caller says counts.
    wend_ldtk_list walls, others;
} layer_painter;

static wend_ldtk_mark add_doubt(layer_painter *painter, const char *name, const char *cause) {
    wend_ldtk_painter *all = painter->all;
    wend_ldtk_doubt doubt = {.layer = painter->layer.name, .cause = cause};
    snprintf(doubt.name, sizeof doubt.name, "%s", name);
    int32_t i = 0;
    while (i < all->doubt_count &&
           (all->doubts[i].layer != doubt.layer || strcmp(all->doubts[i].name, doubt.name) != 0))
        i++;
    if (i == all->doubt_count && i < LDTK_MAX_DOUBTS)
        all->doubts[all->doubt_count++] = doubt;
    // Past the limit, the last doubt stands for the rest.
    const uint32_t number = (uint32_t)(i < LDTK_MAX_DOUBTS ? i + 1 : i);
    return (wend_ldtk_mark){.doubt = number & 63U};
}

/// Whether a thing blocks, given its own sense and its layer's.
static effect decide(layer_painter *painter, wend_ldtk_sense own, const char *name) {
    const wend_ldtk_layer *layer = &painter->layer;
    const wend_ldtk_sense around = layer->sense;
    effect result = {.is_known = true, .terrain = WEND_FLOOR};
    own = painter->is_muted && own < SENSE_STATED_FLOOR ? SENSE_UNKNOWN : own;
    const bool is_wall =
        around == SENSE_STATED_WALL || own == SENSE_WALL || own == SENSE_STATED_WALL;
    const bool is_open = own == SENSE_OPEN || around == SENSE_STATED_FLOOR || painter->is_muted;
    if (own == SENSE_STATED_FLOOR || (is_open && !is_wall))
        return result;
    if (own == SENSE_CONFLICT && !is_wall)
        result.mark = add_doubt(painter, name, "has signs of both wall and floor");
    else if (is_wall || around == SENSE_WALL || (!own && painter->is_guessed))
        result.terrain = WEND_WALL;
    else if (own == SENSE_VAGUE || around == SENSE_VAGUE)
        result.mark = add_doubt(painter, own == SENSE_VAGUE ? name : layer->name,
                                "may or may not mean walls");
    else if (!own && !around && layer->has_walls)
        result.mark =
            add_doubt(painter, name,
                      "lies among values that block, and its name does not say whether it does");
    else if (!own && !around && layer->form != ITEMS_TILES && !painter->all->has_signs)
        result.mark =
            add_doubt(painter, layer->name, "is one of several layers that may be the walls");
    return result;
}

/// Paints every cell that a box overlaps. The box is in pixels from the layer's corner.
static bool paint_box(layer_painter *painter, const double corner[2], const double size[2],
                      effect what) {
    wend_ldtk_painter *all = painter->all;
    const wend_ldtk_grid *grid = &all->ldtk->grid;
    const double x = corner[0] + painter->layer.grid.x - grid->x;
    const double y = corner[1] + painter->layer.grid.y - grid->y;
    const size_t left = (size_t)fmin(fmax(floor(x / grid->cell_size), 0), grid->width);
    const size_t top = (size_t)fmin(fmax(floor(y / grid->cell_size), 0), grid->height);
    const size_t right = (size_t)fmin(fmax(ceil((x + size[0]) / grid->cell_size), 0), grid->width);
    const size_t bottom =
        (size_t)fmin(fmax(ceil((y + size[1]) / grid->cell_size), 0), grid->height);
    const wend_legend_entry *entries = all->buffer.legend->entries;
    wend_terrain *cells = (wend_terrain *)all->buffer.terrains.bytes;
    wend_ldtk_mark *marks = (void *)all->marks.bytes;
    for (size_t row = top * (size_t)grid->width; row < bottom * (size_t)grid->width;
         row += (size_t)grid->width) {
        for (size_t i = row + left; i < row + right; i++, all->painted++) {
            if (what.terrain != WEND_FLOOR &&
                (cells[i] == WEND_FLOOR || entries[what.terrain].cost > entries[cells[i]].cost))
                cells[i] = what.terrain;
            marks[i].covered |= what.mark.covered;
            marks[i].walkable |= what.mark.walkable;
            marks[i].doubt = marks[i].doubt ? marks[i].doubt : what.mark.doubt;
        }
    }
    wend_json *json = all->ldtk->json;
    return all->painted <= MAX_PAINTED ||
           wend_json_check(
               json, NULL,
               wend_io_fail(json->error, WEND_ERROR_LIMIT,
                            "the layers are too large: together they may cover %d cells",
                            MAX_PAINTED));
}

static bool paint_cell(layer_painter *painter, size_t cell, effect what) {
    const wend_ldtk_grid *grid = &painter->layer.grid;
    const size_t row = cell / (size_t)grid->width;
    const double size = grid->cell_size;
    what.mark.covered = true;
    what.mark.walkable = painter->layer.floor == FLOOR_ALL;
    return paint_box(
        painter, (const double[]){(double)(cell % (size_t)grid->width) * size, (double)row * size},
        (const double[]){size, size}, what);
}

/// Gives `*terrain`, which is wall or floor, a name. A cost from the caller overrides it.
static bool name_terrain(const wend_ldtk *ldtk, const char *name, wend_terrain *terrain) {
    wend_legend *legend = &ldtk->level->legend;
    const double cost = *terrain == WEND_WALL ? WEND_IMPASSABLE : 1;
    if (wend_legend_index(legend, name) < 0 &&
        wend_legend_give_cost(legend, (wend_named_cost){name, cost}, NULL) != WEND_OK)
        return wend_json_check(ldtk->json, NULL,
                               wend_io_fail(ldtk->json->error, WEND_ERROR_LIMIT,
                                            "the level has more values than a map has terrains"));
    const int32_t index = wend_legend_index(legend, name);
    // A name may block in one layer, and be open in another.
    if (wend_has_cost(ldtk->options, name) || legend->entries[index].cost == cost)
        *terrain = (wend_terrain)index;
    return true;
}

static void list_name(layer_painter *painter, const char *name, effect what) {
    const bool blocks = painter->all->buffer.legend->entries[what.terrain].cost == WEND_IMPASSABLE;
    wend_ldtk_list *list = blocks ? &painter->walls : &painter->others;
    char quoted[64];
    snprintf(quoted, sizeof quoted, "'%.60s'", name);
    if (!strstr(list->text, quoted))
        wend_ldtk_list_add(list, "", name);
}

/// The caller may give a value's cost by its name, or in the chosen layer by its number.
static bool decide_value(layer_painter *painter, const wend_ldtk_value *value, effect *result) {
    const wend_ldtk *ldtk = painter->all->ldtk;
    char number[16];
    char full_name[80];
    snprintf(number, sizeof number, "%d", value->number);
    snprintf(full_name, sizeof full_name, "%.60s=%s", painter->layer.name, number);
    const char *name =
        *value->name && strlen(value->name) < LEGEND_NAME_SIZE ? value->name : number;
    if (painter->is_chosen && wend_has_cost(ldtk->options, number) &&
        !wend_has_cost(ldtk->options, name))
        name = number;
    // The numbers of two layers have nothing to do with each other.
    const bool is_wall_layer = painter->is_guessed || painter->layer.has_signs;
    const bool has_name = painter->layer.form == ITEMS_TILES
                              ? painter->is_chosen && is_wall_layer
                              : painter->is_chosen || (name != number && !painter->is_muted);
    const bool is_priced = has_name && wend_has_cost(ldtk->options, name);
    *result = decide(painter, is_priced ? SENSE_STATED_FLOOR : value->sense,
                     *value->name ? value->name : full_name);
    const bool is_used = is_priced || result->terrain == WEND_WALL || painter->is_chosen ||
                         (!painter->is_muted && (painter->layer.sense || painter->layer.has_walls));
    if (!is_used) {
        wend_ldtk_list_add(&painter->all->unused, painter->layer.name, name);
        return true;
    }
    if (has_name && !name_terrain(ldtk, name, &result->terrain))
        return false;
    list_name(painter, name, *result);
    return true;
}

/// The tags of a tile, or NULL if they say nothing.
static const wend_ldtk_tag *tag_of(const wend_ldtk_painter *all, const json_t *tile) {
    const wend_ldtk_tag *tags = (const void *)all->tags.bytes;
    const json_t *old = json_array_get(json_object_get(tile, "d"), 1);
    const json_t *id = json_object_get(tile, "t");
    const double index = id || old ? json_number_value(id ? id : old) : -1;
    const size_t count = all->tags.size / sizeof *tags;
    return index >= 0 && index < (double)count && tags[(size_t)index].sense ? &tags[(size_t)index]
                                                                            : NULL;
}

static bool paint_items(layer_painter *painter) {
    wend_ldtk_layer *layer = &painter->layer;
    effect effects[LDTK_MAX_VALUES] = {0};
    for (size_t i = 0; i < json_array_size(layer->items); i++) {
        size_t cell = 0;
        int32_t value = -1;
        if (!wend_ldtk_read_item(painter->all->ldtk, layer, i, &cell, &value))
            return false;
        if (value < 0)
            continue;
        const wend_ldtk_tag *tag = tag_of(painter->all, json_array_get(layer->items, i));
        const char *name = tag ? tag->name : layer->name;
        effect what = {0};
        if (tag) {
            what = decide(painter, tag->sense, name);
            list_name(painter, name, what);
        } else if (layer->form == ITEMS_TILES && !layer->sense && !painter->is_guessed) {
            what.terrain = WEND_FLOOR;
        } else if (effects[value].is_known ||
                   decide_value(painter, &layer->values[value], &effects[value])) {
            what = effects[value];
        } else {
            return false;
        }
        if (!paint_cell(painter, cell, what))
            return false;
    }
    return true;
}

/// The tiles that an IntGrid layer's rules draw block only by their tags.
static bool paint_rule_tiles(layer_painter *painter, const json_t *instance) {
    wend_ldtk_layer *layer = &painter->layer;
    layer->form = ITEMS_TILES;
    layer->items = json_object_get(instance, "autoLayerTiles");
    layer->sense = layer->sense == SENSE_STATED_FLOOR ? layer->sense : SENSE_UNKNOWN;
    layer->floor = FLOOR_NONE;
    layer->has_walls = layer->has_signs = painter->is_guessed = false;
    layer->value_count = 1;
    layer->values[0] = (wend_ldtk_value){1, "tile", SENSE_UNKNOWN};
    return paint_items(painter);
}

static bool paint_entity(layer_painter *painter, const json_t *entity) {
    const wend_ldtk *ldtk = painter->all->ldtk;
    const char *name = wend_ldtk_text(entity, "__identifier");
    const json_t *pivot = json_object_get(entity, "__pivot");
    const json_t *position = json_object_get(entity, "px");
    const effect what = decide(painter, wend_ldtk_entity_sense(ldtk, entity), name);
    double corner[2] = {0};
    double size[2] = {0};
    if (what.terrain == WEND_FLOOR && !what.mark.doubt)
        return true;
    if (!wend_json_numbers(ldtk->json, position ? position : entity, "\"px\"", 2, 2, corner))
        return false;
    for (size_t i = 0; i < 2; i++) {
        size[i] = json_number_value(json_object_get(entity, i ? "height" : "width"));
        size[i] = size[i] > 0 ? size[i] : painter->layer.grid.cell_size;
        corner[i] -= json_number_value(json_array_get(pivot, i)) * size[i];
    }
    list_name(painter, name, what);
    return paint_box(painter, corner, size, what);
}

static bool explain(const layer_painter *painter, bool is_guess) {
    const wend_ldtk *ldtk = painter->all->ldtk;
    const char *why = painter->is_chosen && ldtk->options->layer ? " as --layer says"
                      : is_guess
                          ? " as a guess, since no name suggests walls (see --wall and --floor)"
                          : "";
    return LDTK_NOTE(ldtk, is_guess && *painter->walls.text,
                     "layer '%.60s' is used%s; walls: %s; open: %s", painter->layer.name, why,
                     *painter->walls.text ? painter->walls.text : "none",
                     *painter->others.text ? painter->others.text : "none");
}

/// Settles what the layer as a whole means, now that the other layers are known.
static void settle_layer(layer_painter *painter) {
    const wend_ldtk_painter *all = painter->all;
    wend_ldtk_layer *layer = &painter->layer;
    const bool is_asked = all->ldtk->options->layer && painter->is_chosen;
    const bool is_stated = layer->sense >= SENSE_STATED_FLOOR;
    if (painter->is_muted) {
        layer->sense = is_stated ? layer->sense : SENSE_UNKNOWN;
        layer->floor = FLOOR_NONE;
    } else if (is_asked && !is_stated && !layer->has_walls && layer->floor != FLOOR_ALL) {
        layer->sense = layer->sense == SENSE_WALL ? SENSE_WALL : SENSE_UNKNOWN;
        layer->floor = FLOOR_NONE;
        painter->is_guessed = true;
    } else if (!all->has_signs && !all->has_stated_tiles && !all->unnamed && !all->tags.size &&
               !is_stated && layer->floor == FLOOR_DRAWN &&
               wend_name_has_word(layer->name, "ground")) {
        // In a side view the ground is solid.
        layer->sense = SENSE_VAGUE;
    } else {
        painter->is_guessed = !all->has_signs && all->unnamed == 1 && !layer->sense &&
                              !layer->has_walls && layer->form != ITEMS_TILES;
    }
}

static bool paint_layer(wend_ldtk_painter *all, size_t index) {
    const wend_ldtk *ldtk = all->ldtk;
    const json_t *instance = json_array_get(ldtk->layers, index);
    const json_t *entities = json_object_get(instance, "entityInstances");
    layer_painter painter = {.all = all,
                             .is_chosen = index == all->chosen,
                             .is_muted = ldtk->options->layer && index != all->chosen};
    wend_ldtk_layer *layer = &painter.layer;
    if (!wend_ldtk_open_layer(ldtk, index, layer) ||
        !wend_ldtk_read_tags(ldtk, instance, &all->tags))
        return false;
    settle_layer(&painter);
    if (layer->floor > all->floor) {
        all->floor = layer->floor;
        all->floor_layer = layer->name;
    }
    const bool is_guess = painter.is_guessed && !ldtk->options->layer;
    const bool has_tiles = layer->form == ITEMS_TILES && layer->filled > 0;
    bool good = paint_items(&painter);
    for (size_t i = 0; good && i < json_array_size(entities); i++)
        good = paint_entity(&painter, json_array_get(entities, i));
    good = good && (layer->form == ITEMS_TILES || paint_rule_tiles(&painter, instance));
    if (*painter.walls.text || *painter.others.text)
        return good && explain(&painter, is_guess);
    if (has_tiles && !(painter.is_muted && layer->sense))
        wend_ldtk_list_add(&all->unused, "", layer->name);
    return good;
}

/// Where a layer marks the floor, what lies outside it blocks.
static bool block_outside(wend_ldtk_painter *all) {
    wend_terrain *cells = (wend_terrain *)all->buffer.terrains.bytes;
    const wend_ldtk_mark *marks = (const void *)all->marks.bytes;
    wend_terrain outside = WEND_WALL;
    long long count = 0;
    for (size_t i = 0; all->floor && i < all->marks.size / sizeof *marks; i++) {
        if ((all->floor == FLOOR_ALL ? marks[i].walkable : marks[i].covered) ||
            all->buffer.legend->entries[cells[i]].cost == WEND_IMPASSABLE)
            continue;
        if (count++ == 0 && !name_terrain(all->ldtk, EMPTY, &outside))
            return false;
        cells[i] = outside;
    }
    return count == 0 ||
           LDTK_NOTE(
               all->ldtk, false,
               "layer '%.60s' marks the floor, so %lld empty cells block, unless --cost " EMPTY
               "=1 is given",
               all->floor_layer, count);
}

static bool report_doubts(const wend_ldtk_painter *all) {
    const wend_ldtk *ldtk = all->ldtk;
    const wend_terrain *cells = (const wend_terrain *)all->buffer.terrains.bytes;
    const wend_ldtk_mark *marks = (const void *)all->marks.bytes;
    bool reported[LDTK_MAX_DOUBTS + 1] = {true};
    for (size_t i = 0; all->doubt_count > 0 && i < all->marks.size / sizeof *marks; i++) {
        if (reported[marks[i].doubt] ||
            all->buffer.legend->entries[cells[i]].cost == WEND_IMPASSABLE)
            continue;
        const wend_ldtk_doubt *doubt = &all->doubts[marks[i].doubt - 1];
        reported[marks[i].doubt] = true;
        if (!LDTK_DOUBT(ldtk, "in layer '%.60s', '%s' %s; give --wall %s or --floor %s",
                        doubt->layer, doubt->name, doubt->cause, doubt->name, doubt->name))
            return false;
    }
    return true;
}

bool wend_ldtk_paint(wend_ldtk_painter *painter) {
    const wend_ldtk *ldtk = painter->ldtk;
    const size_t count = (size_t)ldtk->grid.width * (size_t)ldtk->grid.height;
    painter->buffer.width = ldtk->grid.width;
    painter->buffer.height = ldtk->grid.height;
    if (!wend_buffer_extend(&painter->buffer.terrains, count) ||
        !wend_buffer_extend(&painter->marks, count * sizeof(wend_ldtk_mark)))
        return wend_json_check(ldtk->json, NULL, wend_io_fail_memory(ldtk->json->error));
    memset(painter->buffer.terrains.bytes, WEND_FLOOR, count);
    memset(painter->marks.bytes, 0, painter->marks.size);
    wend_ldtk_find_stated_entities(ldtk);
    for (size_t i = 0; i < json_array_size(ldtk->layers); i++)
        if (!paint_layer(painter, i))
            return false;
    return block_outside(painter) && report_doubts(painter) &&
           (!*painter->unused.text ||
            LDTK_NOTE(ldtk, false, "layers and values that are not used: %s",
                      painter->unused.text));
}
