// One look: has the shadows cast, keeps what is within the radius and the cone, and
// adds the walls.
#include "base/turn.h"
#include "base/vec2.h"
#include "map/raycast.h"
#include "sight/fov.h"

/// A cell on the edge of a cone is in it, even if the facing was rounded to floats.
#define CONE_TIE 1e-6

typedef struct fov_look {
    wend_fov *fov;
    bool has_cone;
    wend_vec facing; ///< On the ground, and of length 1.
    double cosine;   ///< Of half the cone.
    bool overlaps;   ///< The window holds some cells twice, across a seam.
} fov_look;

/// Whether a cell lies in the cone, and is the copy of itself that a line of sight would go to.
static bool is_ahead(const fov_look *look, wend_coord coord) {
    const wend_fov *fov = look->fov;
    const wend_lattice *lattice = &fov->map->lattice;
    if (look->overlaps &&
        !coord_equals(wend_lattice_offset(lattice, fov->eye, coord, false),
                      wend_lattice_offset(lattice, fov->eye, lattice_wrap(lattice, coord), true)))
        return false;
    const wend_vec way =
        vec_times(vec_minus(lattice_middle(lattice, coord), lattice_middle(lattice, fov->eye)),
                  fov->map->placement.cell);
    return !look->has_cone ||
           vec_dot(way, look->facing) >= (look->cosine - CONE_TIE) * vec_length(way);
}

static bool is_in_line_of_sight(const fov_look *look, wend_coord coord) {
    const wend_fov *fov = look->fov;
    return wend_line_sees(&fov->view, fov->eye, lattice_wrap(&fov->map->lattice, coord));
}

/// Whether a wall touches a clear cell in view, by a side or around a corner that has no thin wall.
static bool touches_view(const fov_look *look, wend_coord wall) {
    const wend_fov *fov = look->fov;
    const wend_lattice *lattice = &fov->map->lattice;
    const bool on_squares = lattice->tiling == WEND_SQUARES;
    for (uint32_t rest = on_squares ? ALL_MOVES : wend_lattice_neighbors(lattice, wall); rest;
         rest &= rest - 1) {
        const wend_coord other = coord_of(coord2_walk(coord2_of(wall), lowest_bit(rest), 1));
        const wend_coord offset = coord_minus(other, fov->eye);
        const int32_t line = fov->has_columns ? offset.x : offset.y;
        const int32_t index = fov->eye_index + (fov->has_columns ? offset.y : offset.x);
        if (line < fov->first_read || line > fov->last_read || index < 0 || index >= fov->width ||
            !fov_bit(fov_line(fov, line, FOV_SEEN), index) ||
            !fov_bit(fov_line(fov, line, FOV_CLEAR), index))
            continue;
        if ((!on_squares || lowest_bit(rest) % 2 == 0) && !fov_is_parted(fov, wall, other))
            return true;
        const wend_coord sides[2] = {{wall.x, other.y, 0}, {other.x, wall.y, 0}};
        for (uint32_t i = 0; on_squares && lowest_bit(rest) % 2 && i < 2; i++)
            if (!fov_is_parted(fov, wall, sides[i]) && !fov_is_parted(fov, sides[i], other))
                return true;
    }
    return false;
}

/// Keeps the bits of a word whose cells pass a test.
WEND_INLINE uint64_t filter_cells(const fov_look *look, int32_t line, uint32_t word, uint64_t bits,
                                  bool (*test)(const fov_look *, wend_coord)) {
    for (uint64_t rest = bits; rest; rest &= rest - 1)
        if (!test(look, fov_coord(look->fov, line, (int32_t)(word * 64 + lowest_bit(rest)))))
            bits &= ~(rest & (0 - rest));
    return bits;
}

/// Leaves in the seen and the doubtful layers only what is in range, and decides the clear cells.
static void settle_clear_cells(const fov_look *look, int32_t line, bool has_ties) {
    const wend_fov *fov = look->fov;
    const uint64_t *clear = fov_line(fov, line, FOV_CLEAR);
    uint64_t *seen = fov_line(fov, line, FOV_SEEN);
    uint64_t *doubtful = fov_line(fov, line, FOV_DOUBTFUL);
    for (uint32_t word = 0; word < fov->words; word++) {
        uint64_t kept = fov_line(fov, line, FOV_IN_RANGE)[word];
        if (look->has_cone || look->overlaps)
            kept = filter_cells(look, line, word, kept & (seen[word] | doubtful[word]), is_ahead);
        seen[word] &= kept;
        doubtful[word] &= kept;
        if (has_ties)
            seen[word] |= filter_cells(look, line, word, doubtful[word] & clear[word] & ~seen[word],
                                       is_in_line_of_sight);
    }
}

static uint64_t clear_in_view(const wend_fov *fov, int32_t line, uint32_t word) {
    return fov_line(fov, line, FOV_CLEAR)[word] & fov_line(fov, line, FOV_SEEN)[word];
}

/// The cells of a word that touch a clear cell in view.
WEND_INLINE uint64_t cells_touching_view(const wend_fov *fov, int32_t line, uint32_t word) {
    const int32_t start = fov_line_start(fov, line);
    uint64_t touching = 0;
    for (int32_t other = max_int(line - 1, fov->first_read);
         other <= min_int(line + 1, fov->last_read); other++) {
        const int32_t shift = fov_line_start(fov, other) - start;
        const uint64_t own = clear_in_view(fov, other, word);
        const uint64_t below = word > 0 ? clear_in_view(fov, other, word - 1) >> 63 : 0;
        const uint64_t above =
            word + 1 < fov->words ? clear_in_view(fov, other, word + 1) << 63 : 0;
        touching |= own | (shift >= 0 ? own << 1 | below : 0) | (shift <= 0 ? own >> 1 | above : 0);
    }
    return touching;
}

static void add_walls(const fov_look *look, int32_t line) {
    const wend_fov *fov = look->fov;
    for (uint32_t word = 0; word < fov->words; word++) {
        const uint64_t walls =
            ~fov_line(fov, line, FOV_CLEAR)[word] & fov_line(fov, line, FOV_IN_RANGE)[word];
        if (!walls)
            continue;
        uint64_t shown = walls & cells_touching_view(fov, line, word);
        if (look->has_cone || look->overlaps)
            shown = filter_cells(look, line, word, shown, is_ahead);
        if (fov->map->grid.side_count > 0)
            shown = filter_cells(look, line, word, shown, touches_view);
        const uint64_t doubtful = walls & fov_line(fov, line, FOV_DOUBTFUL)[word] & ~shown;
        fov_line(fov, line, FOV_SEEN)[word] |=
            shown | filter_cells(look, line, word, doubtful, is_in_line_of_sight);
    }
}

/// Does as the two above, where no cell has to be looked at alone. The doubtful layer, which is
/// then empty, takes the cells that touch a clear one in view of their own line.
WEND_INLINE void finish_plain_view(const wend_fov *fov, size_t words) {
    const size_t stride = FOV_LAYERS * words;
    uint64_t *const first = fov_line(fov, fov->first_read, FOV_CLEAR);
    uint64_t *const last = fov_line(fov, fov->last_read, FOV_CLEAR);
    for (uint64_t *line = first; line <= last; line += stride) {
        uint64_t *touching = line + FOV_DOUBTFUL * words;
        for (uint64_t word = 0, before = 0; word < words; word++) {
            const uint64_t lit =
                line[word] & (line[FOV_SEEN * words + word] &= line[FOV_IN_RANGE * words + word]);
            touching[word] = lit | lit << 1 | lit >> 1 | before >> 63;
            if (word > 0)
                touching[word - 1] |= lit << 63;
            before = lit;
        }
    }
    for (uint64_t *line = first; line <= last; line += stride) {
        const uint64_t *above = (line > first ? line - stride : line) + FOV_DOUBTFUL * words;
        const uint64_t *below = (line < last ? line + stride : line) + FOV_DOUBTFUL * words;
        for (size_t word = 0; word < words; word++)
            line[FOV_SEEN * words + word] |=
                (above[word] | line[FOV_DOUBTFUL * words + word] | below[word]) & ~line[word] &
                line[FOV_IN_RANGE * words + word];
    }
}

static void finish_view(const fov_look *look) {
    const wend_fov *fov = look->fov;
    if (fov_is_plain(fov) && !look->has_cone && !look->overlaps) {
        if (fov->words == 1)
            finish_plain_view(fov, 1);
        else
            finish_plain_view(fov, fov->words);
        return;
    }
    const bool has_ties = fov_has_ties(fov);
    for (int32_t line = fov->first_read; line <= fov->last_read; line++)
        settle_clear_cells(look, line, has_ties);
    for (int32_t line = fov->first_read; line <= fov->last_read; line++)
        add_walls(look, line);
}

static wend_vec ground_facing(const wend_map *map, const wend_viewer *viewer) {
    wend_vec facing = placement_ground(&map->placement, viewer->facing);
    facing.z = 0;
    return vec_scaled(facing, 1 / vec_length(facing));
}

static bool viewer_has_cone(const wend_viewer *viewer) {
    return viewer->cone > 0 && viewer->cone < 360;
}

wend_status wend_fov_check(wend_fov *fov, const wend_viewer *viewer) {
    const wend_map *map = fov->map;
    wend_error *error = &fov->error;
    if (!IS_ZEROED(viewer->reserved))
        return wend_fail_reserved(error, "wend_viewer");
    if ((viewer->mover && viewer->mover->map != map) ||
        (viewer->overlay && viewer->overlay->map != map))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "the viewer's mover or overlay belongs to another map");
    if (!(viewer->radius >= 0) || viewer->metric < 0 || viewer->metric > WEND_METRIC_OCTILE)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a viewer cannot see %g far by metric %d",
                         viewer->radius, viewer->metric);
    if (!(viewer->cone >= 0 && viewer->cone <= 360) ||
        (viewer_has_cone(viewer) && !(fabs(vec_length(ground_facing(map, viewer)) - 1) < 0.5)))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a cone is from 0 to 360 degrees, and needs a facing along the ground");
    if (!wend_map_contains(map, viewer->place))
        return wend_map_fail_off(map, error, "the viewer", viewer->place);
    return map->edit_depth == 0
               ? WEND_OK
               : wend_fail(error, WEND_ERROR_STATE,
                           "the map is being edited: call wend_map_end_edit first");
}

wend_status wend_fov_look(wend_fov *fov, const wend_viewer *viewer) {
    const wend_map *map = fov->map;
    const wend_status status = wend_fov_check(fov, viewer);
    if (status != WEND_OK)
        return status;
    fov_look look = {.fov = fov, .has_cone = viewer_has_cone(viewer)};
    fov->metric = viewer->metric;
    fov->radius = min_double(viewer->radius, 4 * WEND_GRID_MAX_SIDE);
    if (look.has_cone) {
        look.facing = ground_facing(map, viewer);
        look.cosine = wend_turn_by(viewer->cone / 2).cosine;
    }
    fov->error.message[0] = '\0';
    fov->view = wend_view_make(viewer->mover ? viewer->mover : map->movers, viewer->overlay);
    map_locate(map, viewer->place, &fov->eye);
    if (!wend_fov_lay_window(fov, &look.overlaps) || !wend_fov_cast(fov)) {
        fov->last_read = fov->first_read - 1;
        return wend_fail(&fov->error, WEND_ERROR_MEMORY, "no memory for a field of view");
    }
    finish_view(&look);
    return WEND_OK;
}
