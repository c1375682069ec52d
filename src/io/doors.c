// Shuts and opens a level's doors. An obstacle only carves the ground, so the links that pass
// through a shut door are disabled too.
#include "io/level.h"

#include "wend/floors.h"

#include <stdlib.h>
#include <string.h>

wend_status wend_doors_add_leaf(wend_doors *doors, const char *name, wend_door_leaf leaf,
                                wend_error *error) {
    leaf.door = wend_names_find(&doors->names, name);
    if (leaf.door < 0) {
        leaf.door = (int64_t)names_count(&doors->names);
        if (wend_names_add(&doors->names, name, (wend_place){0}, 0, error) != WEND_OK)
            return WEND_ERROR_MEMORY;
    }
    return wend_buffer_append(&doors->leaves, &leaf, sizeof leaf, error);
}

void wend_doors_release(wend_doors *doors) {
    wend_names_release(&doors->names);
    wend_buffer_release(&doors->leaves);
    wend_buffer_release(&doors->cut_links);
}

const char *wend_level_door(const wend_level *level, int32_t index, wend_door_info *info) {
    const wend_doors *doors = &level->doors;
    wend_door_info found = {0};
    for (size_t i = 0, count = 0; i < doors_leaf_count(doors); i++) {
        const wend_door_leaf *leaf = doors_leaf(doors, i);
        if (leaf->door != index)
            continue;
        const wend_vec min = count ? found.min : leaf->min;
        const wend_vec max = count++ ? found.max : leaf->max;
        found.min = (wend_vec){fmin(min.x, leaf->min.x), fmin(min.y, leaf->min.y),
                               fmin(min.z, leaf->min.z)};
        found.max = (wend_vec){fmax(max.x, leaf->max.x), fmax(max.y, leaf->max.y),
                               fmax(max.z, leaf->max.z)};
        found.is_shut |= leaf->obstacle != 0;
    }
    if (info)
        *info = found;
    return wend_names_at(&doors->names, index, NULL);
}

/// Narrows the shares of a line to those at which it lies between two values along one axis.
static void keep_between(double from, double to, double low, double high, double shares[2]) {
    if (from == to) {
        shares[1] = from > low && from < high ? shares[1] : -1;
        return;
    }
    const double first = (low - from) / (to - from);
    const double second = (high - from) / (to - from);
    shares[0] = fmax(shares[0], fmin(first, second));
    shares[1] = fmin(shares[1], fmax(first, second));
}

/// Whether a body meets a leaf as it goes up to the higher end's height, across, and down.
static bool passes_through(const wend_door_leaf *leaf, const wend_rules *rules, wend_vec from,
                           wend_vec to) {
    const double top = fmax(from.z, to.z);
    const wend_vec way[4] = {from, {from.x, from.y, top}, {to.x, to.y, top}, to};
    const double radius = 0.9 * rules->radius;
    for (uint32_t i = 0; i < 3; i++) {
        double shares[2] = {0, 1};
        keep_between(way[i].x, way[i + 1].x, leaf->min.x - radius, leaf->max.x + radius, shares);
        keep_between(way[i].y, way[i + 1].y, leaf->min.y - radius, leaf->max.y + radius, shares);
        keep_between(way[i].z, way[i + 1].z, leaf->min.z - rules->body_height,
                     leaf->max.z - fmax(rules->max_climb, 0), shares);
        if (shares[0] < shares[1])
            return true;
    }
    return false;
}

static bool is_cut(const wend_level *level, const wend_link_info *link, const wend_rules *rules) {
    if (strstr(level->kinds.names[link->kind], "teleporter"))
        return false;
    const wend_vec from = wend_map_to_world(level->map, link->from);
    const wend_vec to = wend_map_to_world(level->map, link->to);
    for (size_t i = 0; i < doors_leaf_count(&level->doors); i++) {
        const wend_door_leaf *leaf = doors_leaf(&level->doors, i);
        if (leaf->obstacle && passes_through(leaf, rules, from, to))
            return true;
    }
    return false;
}

/// Takes an id out of a list, and returns whether it was there.
static bool take_id(wend_buffer *list, wend_id id) {
    wend_id *ids = (void *)list->bytes;
    const size_t count = list->size / sizeof id;
    for (size_t i = 0; i < count; i++)
        if (ids[i] == id) {
            ids[i] = ids[count - 1];
            list->size -= sizeof id;
            return true;
        }
    return false;
}

/// A link that the game has disabled stays so.
static wend_status update_links(wend_level *level, wend_error *error) {
    const int64_t count = wend_map_links(level->map, NULL, NULL, 0);
    wend_link_info *links = calloc((size_t)count + 1, sizeof *links);
    if (!links)
        return wend_io_fail_memory(error);
    wend_map_links(level->map, NULL, links, count);
    wend_rules rules;
    wend_mover_rules(wend_map_default_mover(level->map), &rules);
    wend_buffer *cut = &level->doors.cut_links;
    wend_status status = WEND_OK;
    for (const wend_link_info *link = links; link < links + count && status == WEND_OK; link++) {
        if (link->enabled != is_cut(level, link, &rules))
            continue;
        const bool was_cut = take_id(cut, link->id);
        if (link->enabled)
            status = wend_buffer_append(cut, &link->id, sizeof link->id, error);
        if (status == WEND_OK && (link->enabled || was_cut))
            wend_link_set_enabled(level->map, link->id, !link->enabled);
    }
    free(links);
    return status;
}

static wend_status set_leaf(wend_map *map, wend_door_leaf *leaf, bool shut) {
    if (shut == (leaf->obstacle != 0))
        return WEND_OK;
    if (!shut) {
        // The game may have removed it already.
        wend_object_remove(map, leaf->obstacle);
        leaf->obstacle = 0;
        return WEND_OK;
    }
    const wend_vec min = leaf->min;
    const wend_vec max = leaf->max;
    const wend_object box = {.solid = true,
                             .position = {(min.x + max.x) / 2, (min.y + max.y) / 2, min.z},
                             .size = {max.x - min.x, max.y - min.y, max.z - min.z}};
    return wend_object_add(map, &box, &leaf->obstacle);
}

static wend_status explain_no_door(const wend_level *level, const char *name, wend_error *error) {
    const size_t count = names_count(&level->doors.names);
    if (count == 0)
        return wend_io_fail(error, WEND_ERROR_NOT_FOUND,
                            "the level has no doors; a Quake 2 level has them with --navmesh");
    return wend_io_fail(error, WEND_ERROR_NOT_FOUND,
                        "the level has no door named '%.100s' (it has %zu, such as '%.100s')", name,
                        count, wend_names_at(&level->doors.names, 0, NULL));
}

wend_status wend_level_set_door(wend_level *level, const char *name, bool shut, wend_error *error) {
    const int64_t door = wend_names_find(&level->doors.names, name);
    if (door < 0)
        return explain_no_door(level, name, error);
    wend_status status = WEND_OK;
    wend_map_begin_edit(level->map);
    for (size_t i = 0; i < doors_leaf_count(&level->doors) && status == WEND_OK; i++)
        if (doors_leaf(&level->doors, i)->door == door)
            status = wend_level_check(
                level, set_leaf(level->map, doors_leaf(&level->doors, i), shut), error);
    if (status == WEND_OK)
        status = update_links(level, error);
    const wend_status ended = wend_map_end_edit(level->map);
    return status == WEND_OK ? wend_level_check(level, ended, error) : status;
}
