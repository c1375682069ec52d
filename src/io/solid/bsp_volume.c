// Makes a volume of a Quake 2 level. Doors are taken to be open, and what moves is left out.
#include "io/solid/bsp.h"

static const wend_scale quake = {WEND_Z_UP,
                                 {16, 16, 8},
                                 .walks = true,
                                 .width = PLAYER_WIDTH,
                                 .height = PLAYER_HEIGHT,
                                 .step = PLAYER_STEP,
                                 .drop = PLAYER_DROP};

/// The player is scaled with the level, so that it fits where it does in the game. The margin
/// keeps rounding from adding a cell to it.
static wend_scale scaled_player(double factor) {
    const double margin = 1e-12;
    wend_scale scale = quake;
    scale.cell = scaled(quake.cell, factor);
    scale.width *= factor * (1 - margin);
    scale.height *= factor * (1 - margin);
    scale.step *= factor * (1 + margin);
    scale.drop *= factor * (1 + margin);
    return scale;
}

static wend_status note_roles(const int32_t counts[ROLE_COUNT], wend_level *level,
                              wend_error *error) {
    wend_status status = WEND_OK;
    if (counts[ROLE_DOOR] + counts[ROLE_OTHER] > 0)
        status = wend_level_add_note(
            level, false, error,
            "doors and walls that can be removed are taken as open: %d; other brush "
            "entities that are left out: %d",
            counts[ROLE_DOOR], counts[ROLE_OTHER]);
    if (status == WEND_OK && counts[ROLE_RIDE] > 0)
        status = wend_level_add_note(level, true, error,
                                     "lifts, trains and jump pads are not modelled: %d",
                                     counts[ROLE_RIDE]);
    return status;
}

typedef struct cell_finder {
    const bsp_file *file;
    const wend_map *map;
    wend_vec cell;
} cell_finder;

/// Finds an open place for the default mover that touches a point of the file, or the ground below
/// it.
static bool find_footing(const cell_finder *finder, wend_vec point, wend_place *place) {
    const bsp_file *file = finder->file;
    const wend_map *map = finder->map;
    const wend_vec cell = finder->cell;
    // A player's middle is 24 over its feet and an item's 15. Each reaches about 16 to a side.
    const double reach = fmax(48 * file->scale, 1.5 * fmax(cell.x, fmax(cell.y, cell.z)));
    const wend_mover *mover = wend_map_default_mover(map);
    point = scaled(point, file->scale);
    if (wend_mover_snap(mover, (wend_vec){point.x, point.y, point.z - 16 * file->scale}, reach,
                        place) == WEND_OK)
        return true;
    wend_place ground;
    if (wend_map_from_world(map, point, &ground) != WEND_OK)
        return false;
    for (; wend_map_terrain(map, ground) == WEND_FLOOR; ground.z--)
        point.z = wend_map_to_world(map, ground).z;
    return wend_mover_snap(mover, point, reach, place) == WEND_OK;
}

/// A trigger is entered at the middle of its foot, or else of its whole.
static bool find_cell(void *context, const bsp_entity *thing, wend_place *place) {
    const cell_finder *finder = context;
    if (thing->model == 0)
        return find_footing(finder, thing->origin, place);
    const wend_extent box = bsp_entity_box(finder->file, thing);
    const wend_vec middle = extent_middle(box);
    return find_footing(finder, (wend_vec){middle.x, middle.y, box.min.z + 16}, place) ||
           find_footing(finder, middle, place);
}

wend_status wend_bsp_make_volume(const bsp_file *file, const wend_buffer *entities, bsp_part *parts,
                                 wend_level *level, const wend_level_options *options) {
    wend_error *error = options->error;
    const wend_scale player = scaled_player(file->scale);
    const wend_extent world = {scaled(little_vec(file->models.bytes), file->scale),
                               scaled(little_vec(file->models.bytes + MODEL_MAX), file->scale)};
    wend_frame frame = {0};
    int32_t counts[ROLE_COUNT] = {0};
    wend_bsp_find_parts(entities, parts, counts);
    wend_status status = wend_level_start_space(level, world, &player, options, &frame);
    if (status == WEND_OK)
        status = note_roles(counts, level, error);
    if (status == WEND_OK)
        status = wend_bsp_fill(file, parts, &frame, level, error);
    if (status != WEND_OK)
        return status;
    // Snapping needs a map that is finished.
    wend_legend_apply(&level->legend, 0, level->map);
    wend_map_end_edit(level->map);
    const bsp_locator locator = {find_cell, &(cell_finder){file, level->map, frame.cell_size},
                                 file->scale};
    status = wend_bsp_add_places(entities, &locator, level, error);
    if (status == WEND_OK)
        status = wend_bsp_add_teleporters(entities, &locator, level, error);
    wend_map_begin_edit(level->map);
    return status;
}
