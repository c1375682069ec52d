// The meanings of letters and numbers in plain levels and in Moving AI maps.
#include "io/legend.h"

#include "io/base/text.h"

#include <string.h>

bool wend_legend_is_cost(double cost) {
    return cost >= WEND_MIN_COST && cost <= WEND_MAX_COST;
}

bool wend_legend_take_cost(double *cost) {
    *cost = *cost > WEND_IMPASSABLE ? WEND_IMPASSABLE : *cost;
    return *cost == WEND_IMPASSABLE || wend_legend_is_cost(*cost);
}

/// A comma makes it no number, since "1,000" is one in some countries and a thousand in others.
static double name_as_number(const char *name) {
    double number = 0;
    return !strchr(name, ',') && wend_text_number(&name, &number) && !*name ? number : (double)NAN;
}

static int upper_case(char letter) {
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

static bool is_one_of(const char *name, const char *letters) {
    return name[0] && !name[1] && strchr(letters, upper_case(name[0]));
}

/// The entry with this name or number, or -1.
static int32_t find_exactly(const wend_legend *legend, const char *name, double number) {
    for (int32_t i = 0; i < legend->count; i++) {
        const wend_legend_entry *entry = &legend->entries[i];
        if (isnan(number) ? strcmp(entry->name, name) == 0 : entry->number == number)
            return i;
    }
    return -1;
}

/// The name must fit. Returns -1 if there is no room, which only a saved map's legend can lack.
static int32_t add_entry(wend_legend *legend, const char *name, double number, double cost) {
    if (legend->count == LEGEND_SIZE)
        return -1;
    wend_legend_entry *entry = &legend->entries[legend->count];
    *entry = (wend_legend_entry){.number = number, .cost = cost};
    if (isnan(number))
        snprintf(entry->name, sizeof entry->name, "%s", name);
    else
        snprintf(entry->name, sizeof entry->name, "%.15g", number);
    return legend->count++;
}

/// The last few terrains are kept for the formats' own letters, and for 0 and the lowest number.
static bool has_spare_terrain(const wend_legend *legend) {
    return legend->count < LEGEND_SIZE - 12;
}

wend_status wend_legend_give_cost(wend_legend *legend, wend_named_cost given, wend_error *error) {
    if (!given.terrain || !given.terrain[0] || strlen(given.terrain) >= LEGEND_NAME_SIZE)
        return wend_io_fail(error, WEND_ERROR_ARGUMENT, "a terrain's name has 1 to %d bytes",
                            LEGEND_NAME_SIZE - 1);
    if (!wend_legend_take_cost(&given.cost))
        return wend_io_fail(error, WEND_ERROR_ARGUMENT,
                            "terrain '%s' cannot cost %g: a cost is from %g to %g, or a wall",
                            given.terrain, given.cost, WEND_MIN_COST, WEND_MAX_COST);
    double number = name_as_number(given.terrain);
    int32_t index = find_exactly(legend, given.terrain, number);
    // The two cases of a letter may be two terrains, but "Lava" is a volume's own lava.
    if (index < 0 && legend->dialect == DIALECT_VOLUME && given.terrain[1])
        index = wend_legend_index(legend, given.terrain);
    if (index < 0 && !has_spare_terrain(legend))
        return wend_io_fail(error, WEND_ERROR_LIMIT, "too many terrains are given a cost");
    if (index < 0)
        index = add_entry(legend, given.terrain, number, given.cost);
    legend->entries[index].cost = given.cost;
    return WEND_OK;
}

wend_status wend_legend_init(wend_legend *legend, wend_dialect dialect,
                             const wend_level_options *options, wend_error *error) {
    legend->dialect = dialect;
    legend->count = 0;
    add_entry(legend, ".", NAN, 1);
    add_entry(legend, dialect == DIALECT_MOVING_AI ? "@" : "#", NAN, WEND_IMPASSABLE);
    if (dialect == DIALECT_VOLUME) {
        // In the order and at the costs of <wend/volume.h>.
        add_entry(legend, "water", NAN, 2);
        add_entry(legend, "slime", NAN, 10);
        add_entry(legend, "lava", NAN, WEND_IMPASSABLE);
        add_entry(legend, "ladder", NAN, 1);
    }
    wend_status status = WEND_OK;
    for (int32_t i = 0; i < options->cost_count && status == WEND_OK; i++)
        status = wend_legend_give_cost(legend, options->costs[i], error);
    return status;
}

void wend_legend_describe(wend_legend *legend, const wend_map *map, const int64_t *cells) {
    const bool volume = wend_map_type_of(map) == WEND_MAP_VOLUME;
    wend_legend_init(legend, volume ? DIALECT_VOLUME : DIALECT_PLAIN, &(wend_level_options){0},
                     NULL);
    for (int32_t terrain = 0; terrain < LEGEND_SIZE; terrain++)
        while (cells[terrain] > 0 && legend->count <= terrain)
            add_entry(legend, "", legend->count, 1);
    for (int32_t i = 0; i < legend->count; i++) {
        legend->entries[i].cost =
            wend_mover_terrain_cost(wend_map_default_mover(map), (wend_terrain)i);
        legend->entries[i].cells = cells[i];
    }
}

/// The terrain of the costliest number that is at most `number` and costs what it says, or -1.
static int32_t find_number_below(const wend_legend *legend, double number) {
    int32_t best = -1;
    for (int32_t i = 0; i < legend->count; i++) {
        const wend_legend_entry *entry = &legend->entries[i];
        if (entry->number == entry->cost && entry->cost <= number &&
            (best < 0 || entry->cost > legend->entries[best].cost))
            best = i;
    }
    return best;
}

wend_status wend_legend_find_number(wend_legend *legend, double number, wend_meaning *meaning,
                                    wend_error *error) {
    int32_t index = find_exactly(legend, "", number);
    double cost = number == 0 ? WEND_IMPASSABLE : number;
    *meaning = (wend_meaning){0};
    if (index < 0 && number != 0 && !wend_legend_is_cost(number))
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "%g is not a cost from %g to %g, nor 0 for a wall; give it a meaning "
                            "with --cost %g=wall or --cost %g=NUMBER",
                            number, WEND_MIN_COST, WEND_MAX_COST, number, number);
    if (index < 0 && (number == 0 || has_spare_terrain(legend))) {
        index = add_entry(legend, "", number, cost);
    } else if (index < 0) {
        index = find_number_below(legend, number);
        if (index < 0)
            index = add_entry(legend, "", WEND_MIN_COST, WEND_MIN_COST);
        meaning->extra = index < 0 ? 0 : number - legend->entries[index].cost;
    }
    if (index < 0)
        return wend_io_fail(error, WEND_ERROR_LIMIT, "the level has no free terrain for %g",
                            number);
    meaning->terrain = (wend_terrain)index;
    return WEND_OK;
}

static wend_status fail_meaningless(const char *name, wend_error *error) {
    uint8_t first = (uint8_t)name[0];
    if (wend_text_check_name(name, error) != WEND_OK)
        return WEND_ERROR_FORMAT;
    if (!first || strlen(name) >= LEGEND_NAME_SIZE)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "a terrain's name has 1 to %d bytes",
                            LEGEND_NAME_SIZE - 1);
    if (is_one_of(name, ",;\t"))
        return wend_io_fail(
            error, WEND_ERROR_FORMAT,
            "%s has no meaning as a cell; in a table it stands between all the cells of "
            "every row, and anywhere else it needs a --cost",
            first == ','   ? "a comma"
            : first == ';' ? "a semicolon"
                           : "a tab");
    int32_t word = wend_text_choice(name, "wall|solid|blocked|floor|open|air");
    if (word >= 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "'%s' has no meaning; %s", name,
                            word < 3 ? "a wall is '#'" : "open floor or air is '.'");
    if (first == '\'' && !name[1])
        return wend_io_fail(
            error, WEND_ERROR_FORMAT,
            "' has no meaning; give it one with --cost \"'=NUMBER\" or --cost \"'=wall\"");
    if (!name[1] && (first < ' ' || first == 0x7F))
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "the byte 0x%02X has no meaning; is this file a level?", first);
    return wend_io_fail(error, WEND_ERROR_FORMAT,
                        "'%.40s' has no meaning; give it one with --cost '%.40s=NUMBER' or --cost "
                        "'%.40s=wall'",
                        name, name, name);
}

int32_t wend_legend_index(const wend_legend *legend, const char *name) {
    int32_t index = find_exactly(legend, name, name_as_number(name));
    for (int32_t i = 0; i < legend->count && index < 0; i++)
        if (wend_text_same_name(legend->entries[i].name, name))
            index = i;
    return index;
}

wend_status wend_legend_find(wend_legend *legend, const char *name, bool any_format,
                             wend_meaning *meaning, wend_error *error) {
    double number = name_as_number(name);
    bool moving_ai = legend->dialect == DIALECT_MOVING_AI;
    bool plain = !moving_ai || any_format;
    int32_t index = wend_legend_index(legend, name);
    if (index < 0 && plain && !isnan(number))
        return wend_legend_find_number(legend, number, meaning, error);

    char letter[2] = {(char)upper_case(name[0]), '\0'};
    if (index < 0 && moving_ai && is_one_of(name, "GSOTW"))
        index = add_entry(legend, letter, NAN, is_one_of(name, "GS") ? 1 : WEND_IMPASSABLE);
    if (index < 0 && plain && is_one_of(name, "OSE"))
        index = WEND_FLOOR;
    if (index < 0 && plain && is_one_of(name, "#X@"))
        index = moving_ai ? WEND_WALL : add_entry(legend, letter, NAN, WEND_IMPASSABLE);
    if (index < 0)
        return fail_meaningless(name, error);
    *meaning = (wend_meaning){.terrain = (wend_terrain)index};
    return WEND_OK;
}

bool wend_legend_has_walls(const wend_legend *legend) {
    for (int32_t i = 0; i < legend->count; i++)
        if (legend->entries[i].cells > 0 && legend->entries[i].cost == WEND_IMPASSABLE)
            return true;
    return false;
}

void wend_legend_apply(const wend_legend *legend, int32_t first, wend_map *map) {
    for (int32_t i = first; i < legend->count; i++)
        wend_mover_set_terrain_cost(wend_map_default_mover(map), (wend_terrain)i,
                                    legend->entries[i].cost);
}

wend_status wend_legend_need_wall(wend_legend *legend, const char *name, wend_terrain *terrain,
                                  wend_error *error) {
    const wend_status status =
        wend_legend_index(legend, name) < 0
            ? wend_legend_give_cost(legend, (wend_named_cost){name, WEND_IMPASSABLE}, error)
            : WEND_OK;
    *terrain = (wend_terrain)wend_legend_index(legend, name);
    return status;
}
