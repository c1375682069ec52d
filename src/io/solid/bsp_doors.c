// Groups the doors of a Quake 2 level, and names them. Leaves go together if they share a name or a
// team, or if they touch and one has no name.
#include "io/solid/bsp_scene.h"

typedef struct door_part {
    const bsp_entity *thing;
    wend_extent box; ///< Where it is shut.
    size_t group;    ///< The first leaf of its door.
} door_part;

static bool are_one_door(const door_part *a, const door_part *b) {
    const bsp_entity *one = a->thing;
    const bsp_entity *other = b->thing;
    if (one->team[0] && wend_text_same_name(one->team, other->team))
        return true;
    if (one->name[0] && other->name[0])
        return wend_text_same_name(one->name, other->name);
    return wend_text_same_name(one->kind, other->kind) &&
           extents_meet(extent_grown(a->box, 1), b->box);
}

static void join_leaves(door_part *leaves, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++) {
            const size_t a = leaves[i].group;
            const size_t b = leaves[j].group;
            if (a == b || !are_one_door(&leaves[i], &leaves[j]))
                continue;
            for (size_t k = 0; k <= i; k++)
                if (leaves[k].group == a || leaves[k].group == b)
                    leaves[k].group = a < b ? a : b;
        }
}

/// A door has the first name among its leaves, or else their team, or else the first one's model.
static void name_door(const door_part *leaves, size_t count, size_t group,
                      char name[BSP_NAME_SIZE]) {
    snprintf(name, BSP_NAME_SIZE, "door_%d", leaves[group].thing->model);
    for (uint32_t pass = 0; pass < 2; pass++)
        for (size_t i = count; i-- > group;) {
            const char *own = pass ? leaves[i].thing->name : leaves[i].thing->team;
            if (leaves[i].group == group && own[0])
                memcpy(name, own, BSP_NAME_SIZE);
        }
}

void wend_bsp_add_doors(bsp_scene *scene, const bsp_motion *motions) {
    wend_buffer list = {0};
    const bsp_entity *thing;
    size_t count = 0;
    for (size_t i = 0; (thing = bsp_entity_at(scene->entities, i)) != NULL; i++) {
        if (wend_bsp_role(thing) != ROLE_DOOR || bsp_is_for_deathmatch(thing))
            continue;
        const wend_extent drawn = bsp_entity_box(scene->file, thing);
        door_part leaf = {thing, extent_moved(drawn, motions[i].shut), count};
        // A lift that is shut takes up its whole shaft.
        if (motions[i].is_lift)
            leaf.box = extent_union(leaf.box, extent_moved(drawn, motions[i].open));
        count += scene_append(scene, &list, &leaf, sizeof leaf);
    }
    if (count > MAX_DOOR_LEAVES && scene->status == WEND_OK)
        scene->status = wend_io_fail(scene->error, WEND_ERROR_LIMIT, "there are more than %d doors",
                                     MAX_DOOR_LEAVES);
    door_part *leaves = (void *)list.bytes;
    if (scene->status == WEND_OK)
        join_leaves(leaves, count);
    for (size_t i = 0; i < count && scene->status == WEND_OK; i++) {
        char name[BSP_NAME_SIZE];
        name_door(leaves, count, leaves[i].group, name);
        const wend_door_leaf leaf = {.min = scaled(leaves[i].box.min, scene->file->scale),
                                     .max = scaled(leaves[i].box.max, scene->file->scale)};
        scene_check(scene, wend_doors_add_leaf(&scene->level->doors, name, leaf, scene->error));
    }
    wend_buffer_release(&list);
}
