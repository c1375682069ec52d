// Measures how sharply the ground of a face bends, so that a path need not sample all of it.
#include "map/navmesh/floors/floors.h"

static wend_vec2 sample_of_side(const wend_tile_mesh *mesh, const wend_sheet *sheet,
                                uint32_t side) {
    return vec2_minus(plan_sample(mesh->plan, plane_vec(mesh->sides[side].from)),
                      plane_vec(sheet->samples.min));
}

/// How far a face reaches to the left, in x, and to the right, in y, between a row and the next.
static wend_vec2 face_range(const wend_tile_mesh *mesh, const wend_tile_face *face, int32_t row) {
    const wend_sheet *sheet = &mesh->plan->sheets[face->sheet];
    wend_vec2 range = {HUGE_VAL, -HUGE_VAL};
    wend_vec2 a = sample_of_side(mesh, sheet, face[1].first - 1);
    for (uint32_t side = face->first; side < face[1].first; side++) {
        const wend_vec2 b = sample_of_side(mesh, sheet, side);
        const bool meets = max_double(a.y, b.y) >= row && min_double(a.y, b.y) <= row + 1;
        for (int32_t i = 0; meets && i < 2; i++) {
            const double share = a.y == b.y ? i : clamp_double((row + i - a.y) / (b.y - a.y), 0, 1);
            const double x = a.x + (b.x - a.x) * share;
            range = (wend_vec2){min_double(range.x, x), max_double(range.y, x)};
        }
        a = b;
    }
    return range;
}

uint8_t wend_face_stride(const wend_tile_mesh *mesh, const wend_tile_face *face, double play) {
    const wend_floor_plan *plan = mesh->plan;
    const wend_sheet *sheet = &plan->sheets[face->sheet];
    if (sheet->low == sheet->high)
        return LEVEL_FACE;
    const wend_coord2 size = plane_minus(sheet->samples.max, sheet->samples.min);
    const int32_t first =
        (int32_t)plan_sample(plan, plane_vec(face->box.min)).y - sheet->samples.min.y;
    const int32_t last =
        (int32_t)plan_sample(plan, plane_vec(face->box.max)).y - sheet->samples.min.y;
    int32_t slope = 0;
    int32_t bend = 0;
    // The squares of the row before, whose far samples are the near ones of this row.
    int32_t before[2] = {0, -1};
    for (int32_t y = max_int(first, 0); y <= min_int(last, size.y - 1); y++) {
        const wend_vec2 range = face_range(mesh, face, y);
        const int32_t left = (int32_t)clamp_double(range.x, 0, size.x - 1);
        const int32_t right = (int32_t)clamp_double(range.y, 0, size.x - 1);
        const uint16_t *near =
            plan->heights + sheet->first_height + (size_t)y * sheet_columns(sheet);
        const uint16_t *far = near + size.x + 1;
        for (int32_t x = left; x <= right; x++) {
            const int32_t across = near[x + 1] - near[x];
            const int32_t along = far[x] - near[x];
            const int32_t twist = far[x + 1] - far[x] - across;
            slope |= across | along | twist;
            bend = max_int(bend, abs(twist));
            if (x > left)
                bend = max_int(bend, abs(across - near[x] + near[x - 1]));
            if (x >= before[0] && x <= before[1])
                bend = max_int(bend, abs(along - near[x] + near[x - size.x - 1]));
        }
        before[0] = left;
        before[1] = right;
    }
    return slope == 0 ? LEVEL_FACE
                      : (uint8_t)clamp_double(
                            sqrt(8 * play / ((bend + 0.1) * (1U << sheet->shift))), 2, UINT8_MAX);
}
