// The walls are measured here from the rectangles themselves, with no help from the mesh.
#include "support/navmesh_scene.h"

wend_vec scene_world(const navmesh_scene *s, double x, double y) {
    const double scale = s->options.scale;
    return s->options.y_up ? (wend_vec){x * scale, 0, y * scale}
                           : (wend_vec){x * scale, y * scale, 0};
}

wend_place scene_place(const navmesh_scene *s, double x, double y) {
    return wend_navmesh_place(s->map, scene_world(s, x, y));
}

void scene_open(navmesh_scene *s, scene_options options) {
    options.scale = options.scale > 0 ? options.scale : 1;
    *s = (navmesh_scene){.options = options};
    s->map =
        wend_navmesh_create(&(wend_navmesh_options){.axes = options.y_up ? WEND_Y_UP : WEND_Z_UP,
                                                    .flip_rows = options.y_up,
                                                    .origin = scene_world(s, 3, -2),
                                                    .rules.radius = SCENE_RADIUS * options.scale});
    const double x = options.width / 2;
    const double y = options.height / 2;
    const wend_vec outline[] = {scene_world(s, -x, -y), scene_world(s, x, -y), scene_world(s, x, y),
                                scene_world(s, -x, y)};
    assert_status(wend_navmesh_add_outline(s->map, outline, 4, NULL), WEND_OK);
    s->crowd = wend_crowd_create(
        s->map,
        &(wend_crowd_options){.mode = options.has_paths_only ? WEND_CROWD_PATHS : WEND_CROWD_FREE,
                              .search_budget = options.budget});
    assert_non_null(s->crowd);
}

void scene_close(navmesh_scene *s) {
    wend_crowd_destroy(s->crowd);
    wend_map_destroy(s->map);
}

wend_pose scene_pose(const navmesh_scene *s, int unit) {
    wend_pose pose;
    assert_status(wend_unit_pose(s->crowd, s->ids[unit], &pose), WEND_OK);
    return pose;
}

scene_point scene_at(const navmesh_scene *s, int unit) {
    const wend_vec at = scene_pose(s, unit).position;
    return (scene_point){at.x / s->options.scale,
                         (s->options.y_up ? at.z : at.y) / s->options.scale};
}

double scene_distance(const navmesh_scene *s, int unit, double x, double y) {
    const scene_point at = scene_at(s, unit);
    return hypot(at.x - x, at.y - y);
}

wend_id scene_add_block(navmesh_scene *s, double x, double y, double width, double height,
                        double angle) {
    const double scale = s->options.scale;
    const double radians = angle * 3.141592653589793 / 180;
    const wend_object block = {.solid = true,
                               .position = scene_world(s, x, y),
                               .angle = angle,
                               .size = {width * scale, height * scale, 0}};
    wend_id id;
    assert_status(wend_object_add(s->map, &block, &id), WEND_OK);
    assert_true(s->block_count < MAX_SCENE_BLOCKS);
    s->blocks[s->block_count++] = (scene_block){
        {x, y}, {width / 2, height / 2}, {cos(radians), sin(radians)}, s->now > 0 ? s->now + 3 : 0};
    return id;
}

void scene_add_door(navmesh_scene *s, double x, double y, double width, double thickness) {
    const double length = s->options.height;
    scene_add_block(s, x, y + (width + length) / 2, thickness, length, 0);
    scene_add_block(s, x, y - (width + length) / 2, thickness, length, 0);
}

int scene_add_unit(navmesh_scene *s, double x, double y, wend_unit_options options) {
    options.speed = (options.speed > 0 ? options.speed : SCENE_SPEED) * s->options.scale;
    assert_true(s->count < MAX_SCENE_UNITS);
    assert_status(wend_unit_add(s->crowd, scene_place(s, x, y), &options, &s->ids[s->count]),
                  WEND_OK);
    return s->count++;
}

int scene_add_group(navmesh_scene *s, double x, double y, int columns, int rows) {
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            scene_add_unit(s, x + column - (columns - 1) / 2.0, y + row - (rows - 1) / 2.0,
                           (wend_unit_options){0});
    return s->count - columns * rows;
}

void scene_order(navmesh_scene *s, int first, int count, wend_order order) {
    assert_status(wend_crowd_order(s->crowd, s->ids + first, count, &order), WEND_OK);
}

void scene_send(navmesh_scene *s, int first, int count, double x, double y) {
    scene_order(s, first, count, (wend_order){.place = scene_place(s, x, y)});
}

static double distance_to_walls(const navmesh_scene *s, scene_point at) {
    double least = fmin(s->options.width / 2 - fabs(at.x), s->options.height / 2 - fabs(at.y));
    for (const scene_block *block = s->blocks; block < s->blocks + s->block_count; block++) {
        const scene_point off = {at.x - block->middle.x, at.y - block->middle.y};
        const double x =
            fmax(fabs(off.x * block->along.x + off.y * block->along.y) - block->half.x, 0);
        const double y =
            fmax(fabs(off.y * block->along.x - off.x * block->along.y) - block->half.y, 0);
        least = s->now >= block->solid_from ? fmin(least, sqrt(x * x + y * y)) : least;
    }
    return least;
}

static void check_frame(navmesh_scene *s) {
    const double brisk = 0.3 * SCENE_SPEED * s->options.scale;
    const bool is_calm = s->block_count == 0 || s->now >= s->blocks[s->block_count - 1].solid_from;
    scene_point points[MAX_SCENE_UNITS];
    for (int i = 0; i < s->count; i++) {
        const scene_point at = points[i] = scene_at(s, i);
        const wend_vec now = scene_pose(s, i).velocity;
        const wend_vec last = s->velocities[i];
        s->reversals += now.x * last.x + now.y * last.y + now.z * last.z < -brisk * brisk;
        s->velocities[i] = now;
        if (!s->options.crosses_walls && distance_to_walls(s, at) < 0.99 * SCENE_RADIUS)
            fail_msg("unit %d is in a wall at %g,%g after %g s", i, at.x, at.y, s->now);
        for (int j = 0; j < i && is_calm && !s->options.has_paths_only; j++) {
            const scene_point off = {at.x - points[j].x, at.y - points[j].y};
            if (off.x * off.x + off.y * off.y < 3.9 * SCENE_RADIUS * SCENE_RADIUS)
                fail_msg("units %d and %d overlap after %g s", i, j, s->now);
        }
    }
}

void scene_run(navmesh_scene *s, double seconds) {
    for (long frames = lround(seconds / SCENE_FRAME); frames > 0; frames--) {
        int32_t count;
        assert_status(wend_crowd_update(s->crowd, SCENE_FRAME), WEND_OK);
        s->now += SCENE_FRAME;
        for (const wend_event *event = wend_crowd_events(s->crowd, &count); count-- > 0; event++)
            s->events |= event->type;
        check_frame(s);
    }
}

static int find_restless(const navmesh_scene *s) {
    for (int i = 0; i < s->count; i++) {
        const wend_pose pose = scene_pose(s, i);
        if (pose.moving ||
            (pose.activity != WEND_ACTIVITY_ARRIVED && pose.activity != WEND_ACTIVITY_IDLE))
            return i;
    }
    return -1;
}

void scene_settle(navmesh_scene *s, double most_seconds) {
    const double end = s->now + most_seconds;
    for (double calm = 0; calm < 2;) {
        scene_run(s, SCENE_FRAME);
        const int unit = find_restless(s);
        calm = unit < 0 ? calm + SCENE_FRAME : 0;
        if (unit >= 0 && s->now > end)
            fail_msg("unit %d has activity %d at %g,%g after %g s", unit,
                     scene_pose(s, unit).activity, scene_at(s, unit).x, scene_at(s, unit).y,
                     s->now);
    }
}
