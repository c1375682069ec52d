#include "floor_levels.h"

#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TRIPS = 1024, MOST_ITEMS = 1 << 20, LINE_SIZE = 1024 };

/// The columns of the table after the level's name.
enum { SCALE, RADIUS, HEIGHT, CLIMB, SLOPE, START = 7, GOAL = 10, REACHED = 13, FIRM, LENGTH = 16 };

static FILE *open_in(const char *folder, const char *file) {
    char path[BENCH_PATH_SIZE];
    bench_join(path, folder, file);
    return fopen(path, "r");
}

/// Returns the level's scale.
static double read_floor_trips(bench_floor_level *level, FILE *table, const char *file) {
    char line[LINE_SIZE];
    double row[LENGTH + 1] = {0};
    while (level->trip_count < MOST_TRIPS && fgets(line, sizeof line, table)) {
        char *at = line + strlen(file);
        if (strncmp(line, file, strlen(file)) != 0 || *at != '\t')
            continue;
        for (int i = 0; i <= LENGTH; i++)
            row[i] = strtod(at, &at);
        if (row[FIRM] != 0)
            level->trips[level->trip_count++] =
                (bench_floor_trip){{{row[START], row[START + 1], row[START + 2]},
                                    {row[GOAL], row[GOAL + 1], row[GOAL + 2]}},
                                   row[REACHED] != 0,
                                   row[LENGTH]};
    }
    level->rules = (wend_rules){.radius = row[RADIUS],
                                .body_height = row[HEIGHT],
                                .max_climb = row[CLIMB],
                                .slope = row[SLOPE]};
    return row[SCALE];
}

/// Both builders get the same triangles, so it takes each face as a fan, as Recast's demo does.
static void read_face(wend_mesh *mesh, uint32_t *indices, char *at) {
    uint32_t corners[3] = {0};
    for (int count = 0; mesh->triangle_count < MOST_ITEMS; count++) {
        const long index = strtol(at, &at, 10);
        if (index == 0)
            return;
        at += strcspn(at, " \t");
        corners[1] = corners[2];
        corners[count ? 2 : 0] = (uint32_t)(index < 0 ? mesh->vertex_count + index : index - 1);
        if (count >= 2)
            memcpy(indices + 3 * (size_t)mesh->triangle_count++, corners, sizeof corners);
    }
}

static wend_mesh read_triangles(FILE *file, double scale) {
    float *vertices = bench_allocate(3 * (size_t)MOST_ITEMS, sizeof *vertices);
    uint32_t *indices = bench_allocate(3 * (size_t)MOST_ITEMS, sizeof *indices);
    wend_mesh mesh = {.vertices = vertices, .indices = indices};
    char line[LINE_SIZE];
    while (mesh.vertex_count < MOST_ITEMS && fgets(line, sizeof line, file)) {
        char *at = line + 2;
        if (strncmp(line, "f ", 2) == 0)
            read_face(&mesh, indices, at);
        if (strncmp(line, "v ", 2) != 0)
            continue;
        for (int i = 0; i < 3; i++)
            vertices[3 * mesh.vertex_count + i] = (float)(strtod(at, &at) * scale);
        mesh.vertex_count++;
    }
    return mesh;
}

bool bench_floor_level_read(bench_floor_level *level, const char *folder, const char *file) {
    FILE *table = open_in(folder, "expected.tsv");
    *level = (bench_floor_level){.trips = bench_allocate(MOST_TRIPS, sizeof *level->trips)};
    const double scale = table ? read_floor_trips(level, table, file) : 0;
    FILE *model = level->trip_count > 0 ? open_in(folder, file) : NULL;
    if (table)
        fclose(table);
    if (!model) {
        free(level->trips);
        return false;
    }
    level->mesh = read_triangles(model, scale);
    fclose(model);
    return true;
}

void bench_floor_level_free(bench_floor_level *level) {
    free((void *)level->mesh.vertices);
    free((void *)level->mesh.indices);
    free(level->trips);
}

level_triangles bench_floor_level_triangles(const bench_floor_level *level) {
    const wend_mesh *mesh = &level->mesh;
    level_triangles all = {bench_allocate(3 * (size_t)mesh->triangle_count, sizeof(wend_vec)),
                           mesh->triangle_count};
    for (size_t i = 0; i < 3 * (size_t)all.count; i++) {
        const float *at =
            (const float *)mesh->vertices + 3 * (size_t)((const uint32_t *)mesh->indices)[i];
        all.corners[i] = (wend_vec){(double)at[0], (double)at[1], (double)at[2]};
    }
    return all;
}
