// Converts between a staggered isometric map's cells and its grid's places, through coordinates
// that count half diamonds.
#include "io/stagger.h"

#include "io/level.h"

static int32_t clamp(int64_t value) {
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

static int64_t half_down(int64_t value) {
    return (value - (value % 2 != 0)) / 2;
}

wend_place wend_stagger_place(wend_tiling stagger, wend_place cell) {
    if (stagger == WEND_SQUARES)
        return cell;
    const bool columns = stagger >= WEND_HEX_ODD_Q;
    const int64_t even = stagger_is_even(stagger);
    const int64_t shift = ((columns ? cell.x : cell.y) + even) % 2 != 0;
    const int64_t across = (columns ? cell.x : 2 * (int64_t)cell.x + shift) - even;
    const int64_t down = columns ? 2 * (int64_t)cell.y + shift : cell.y;
    return (wend_place){clamp((down + across) / 2), clamp((down - across) / 2), cell.z};
}

wend_box wend_stagger_box(wend_tiling stagger, wend_box cells) {
    const wend_place first = wend_stagger_place(stagger, cells.min);
    wend_box box = {first, first};
    box = flat_box_with(box, wend_stagger_place(stagger, wend_xy(cells.min.x, cells.max.y)));
    box = flat_box_with(box, wend_stagger_place(stagger, wend_xy(cells.max.x, cells.min.y)));
    return flat_box_with(box, wend_stagger_place(stagger, cells.max));
}

wend_box wend_level_cells(const wend_level *level, wend_tiling *stagger) {
    if (stagger)
        *stagger = level->stagger;
    return level->stagger ? level->cells : wend_map_bounds(level->map);
}

wend_place wend_level_from_cell(const wend_level *level, wend_place cell) {
    return wend_stagger_place(level->stagger, cell);
}

wend_place wend_level_to_cell(const wend_level *level, wend_place place) {
    if (level->stagger == WEND_SQUARES)
        return place;
    const bool columns = level->stagger >= WEND_HEX_ODD_Q;
    const int64_t across = (int64_t)place.x - place.y + stagger_is_even(level->stagger);
    const int64_t down = (int64_t)place.x + place.y;
    return (wend_place){clamp(columns ? across : half_down(across)),
                        clamp(columns ? half_down(down) : down), place.z};
}
