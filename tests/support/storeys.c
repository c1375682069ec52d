#include "support/storeys.h"

static void storeys_triangle(storeys *level, wend_vec a, wend_vec b, wend_vec c) {
    assert_true(level->count < MAX_STOREY_TRIANGLES);
    const wend_vec corners[3] = {a, b, c};
    memcpy(level->corners + 3 * (size_t)level->count, corners, sizeof corners);
    level->terrains[level->count++] = level->terrain;
}

void storeys_quad(storeys *level, wend_vec a, wend_vec b, wend_vec c, wend_vec d) {
    storeys_triangle(level, a, b, c);
    storeys_triangle(level, a, c, d);
}

void storeys_floor(storeys *level, wend_vec min, wend_vec max) {
    storeys_quad(level, min, (wend_vec){min.x, min.y, max.z}, (wend_vec){max.x, min.y, max.z},
                 (wend_vec){max.x, min.y, min.z});
}

void storeys_box(storeys *level, wend_vec min, wend_vec max) {
    const double xs[4] = {min.x, max.x, max.x, min.x};
    const double zs[4] = {min.z, min.z, max.z, max.z};
    storeys_floor(level, (wend_vec){min.x, max.y, min.z}, max);
    storeys_floor(level, (wend_vec){max.x, min.y, min.z}, (wend_vec){min.x, min.y, max.z});
    for (int i = 0, j = 3; i < 4; j = i++)
        storeys_quad(level, (wend_vec){xs[j], min.y, zs[j]}, (wend_vec){xs[j], max.y, zs[j]},
                     (wend_vec){xs[i], max.y, zs[i]}, (wend_vec){xs[i], min.y, zs[i]});
}

static wend_vec along_strip(wend_vec from, wend_vec to, double ahead, double up) {
    return (wend_vec){from.x + (to.x - from.x) * ahead, from.y + (to.y - from.y) * up,
                      from.z + (to.z - from.z) * ahead};
}

static void add_strip(storeys *level, wend_vec a, wend_vec b, wend_vec side) {
    storeys_quad(level, (wend_vec){a.x - side.x, a.y, a.z - side.z},
                 (wend_vec){a.x + side.x, a.y, a.z + side.z},
                 (wend_vec){b.x + side.x, b.y, b.z + side.z},
                 (wend_vec){b.x - side.x, b.y, b.z - side.z});
}

void storeys_ramp(storeys *level, wend_vec from, wend_vec to, double width, int steps) {
    const double scale =
        width / 2 / sqrt((to.x - from.x) * (to.x - from.x) + (to.z - from.z) * (to.z - from.z));
    const wend_vec side = {(from.z - to.z) * scale, 0, (to.x - from.x) * scale};
    if (steps == 0)
        add_strip(level, from, to, side);
    for (int i = 0; i < steps; i++) {
        const double near = (double)i / steps;
        const double far = (i + 1.0) / steps;
        add_strip(level, along_strip(from, to, near, near), along_strip(from, to, near, far), side);
        add_strip(level, along_strip(from, to, near, far), along_strip(from, to, far, far), side);
    }
}

void storeys_yard(storeys *level) {
    storeys_floor(level, (wend_vec){0, 0, 0}, (wend_vec){30, 0, 20});
    storeys_box(level, (wend_vec){10, 2.8, 0}, (wend_vec){30, 3, 10});
    storeys_ramp(level, (wend_vec){2, 0, 5}, (wend_vec){10, 3, 5}, 2, 0);
}

static void add_random_deck(storeys *level, rng *dice) {
    const double height = 2.4 * (1 + roll(dice, 2));
    wend_vec min = {.x = roll_real(dice, 0, 16), .y = height - 0.2};
    min.z = roll_real(dice, 0, 16);
    wend_vec max = {.x = min.x + roll_real(dice, 3, 10), .y = height};
    max.z = min.z + roll_real(dice, 3, 10);
    storeys_box(level, min, max);
    for (int i = 0; i < 2; i++) {
        const double run = height * roll_real(dice, 1.05, 2);
        const double width = roll_real(dice, 1, 3);
        const wend_vec top =
            i ? (wend_vec){min.x, height, min.z + 1.5} : (wend_vec){min.x + 1.5, height, max.z};
        storeys_ramp(level, (wend_vec){top.x - run * i, 0, top.z + run * !i}, top, width,
                     chance(dice, 50) ? (int)(height / 0.2) : 0);
    }
}

void storeys_random(storeys *level, rng *dice) {
    const int first = 3 * level->count;
    storeys_floor(level, (wend_vec){0, 0, 0}, (wend_vec){24, 0, 24});
    for (int i = 1 + roll(dice, 4); i > 0; i--)
        add_random_deck(level, dice);
    for (int i = roll(dice, 24); i > 0; i--) {
        wend_vec min = {.x = roll_real(dice, 0, 22)};
        min.z = roll_real(dice, 0, 22);
        min.y = chance(dice, 70) ? 0 : roll_real(dice, 0, 4);
        wend_vec max = {.x = min.x + roll_real(dice, 0, 4)};
        max.y = min.y + roll_real(dice, 0.05, 2.5);
        max.z = min.z + roll_real(dice, 0, 2);
        storeys_box(level, min, max);
    }
    // The tangent of half the angle gives a turn with no help from libm.
    const double half = chance(dice, 30) ? 0 : roll_real(dice, -1, 1);
    const double cosine = (1 - half * half) / (1 + half * half);
    const double sine = 2 * half / (1 + half * half);
    const double shift = chance(dice, 30) ? 0 : roll_real(dice, -40, 40);
    for (wend_vec *at = level->corners + first; at < level->corners + 3 * (size_t)level->count;
         at++)
        *at = (wend_vec){at->x * cosine - at->z * sine + shift, at->y + shift / 4,
                         at->x * sine + at->z * cosine};
}

wend_mesh storeys_mesh(const storeys *level) {
    return (wend_mesh){.vertices = level->corners,
                       .vertex_count = 3 * level->count,
                       .triangle_count = level->count,
                       .doubles = true,
                       .terrains = level->terrains};
}

level_triangles storeys_triangles(storeys *level) {
    return (level_triangles){level->corners, level->count};
}

wend_map *storeys_build(const storeys *level, wend_navmesh_options options) {
    wend_error error = {0};
    options.axes = WEND_Y_UP;
    options.error = &error;
    const wend_mesh mesh = storeys_mesh(level);
    wend_map *map = wend_navmesh_from_mesh(&mesh, &options);
    assert_string_equal(error.message, "");
    return map;
}

wend_vec storeys_point(const storeys *level, rng *dice) {
    const wend_vec *t =
        level->corners + 3 * (size_t)roll(dice, chance(dice, 40) ? 2 : level->count);
    const double across = roll_real(dice, 0, 1);
    const double out = sqrt(roll_real(dice, 0, 1));
    return along_strip(t[0], along_strip(t[1], t[2], across, across), out, out);
}

static void hash_polygon(void *context, const wend_navmesh_polygon *polygon) {
    uint64_t *hash = context;
    for (int i = 0; i < polygon->count; i++) {
        const wend_vec at = polygon->points[i];
        const double numbers[] = {at.x, at.y, at.z, polygon->neighbors[i], polygon->terrain};
        for (int j = 0; j < COUNT_OF(numbers); j++)
            *hash = (*hash ^ (uint64_t)(int64_t)(numbers[j] * 4096)) * 0x100000001B3ULL;
    }
}

uint64_t hash_polygons(const wend_mover *mover) {
    uint64_t hash = 1;
    assert_true(wend_navmesh_each_polygon(mover, hash_polygon, &hash) >= 0);
    return hash;
}
