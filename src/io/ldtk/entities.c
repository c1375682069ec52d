// Makes named places of an LDtk level's entities.
#include "io/ldtk/ldtk.h"

#include <string.h>

typedef struct entity_reader {
    const wend_ldtk *ldtk;
    wend_ldtk_grid layer;
    wend_ldtk_list outside;
} entity_reader;

static bool add_place(entity_reader *reader, const char *name, wend_place place) {
    wend_json *json = reader->ldtk->json;
    return wend_json_check(json, NULL,
                           wend_level_add_place(reader->ldtk->level, name, place, json->error));
}

/// A pivot at an entity's feet lies on the edge of the cell below, so the pixel is kept within the
/// cell that the editor names.
static bool find_pixel(const entity_reader *reader, const json_t *entity, double pixel[2]) {
    wend_json *json = reader->ldtk->json;
    const json_t *position = json_object_get(entity, "px");
    const json_t *named = json_object_get(entity, "__grid");
    const double size = reader->layer.cell_size;
    double cell[2] = {0};
    if (!position || !*wend_ldtk_text(entity, "__identifier"))
        return JSON_FAIL(json, entity, "an entity needs \"__identifier\" and \"px\"");
    if (!wend_json_numbers(json, position, "\"px\"", 2, 2, pixel) ||
        (named && !wend_json_numbers(json, named, "\"__grid\"", 2, 2, cell)))
        return false;
    // The editor rounds toward 0, which would bring in an entity that lies just outside.
    for (int i = 0; i < 2 && named; i++)
        pixel[i] = fmin(pixel[i], (cell[i] + 1) * size - 1);
    return true;
}

static bool read_entity(entity_reader *reader, const json_t *entity) {
    const wend_ldtk_grid *grid = &reader->ldtk->grid;
    const char *name = wend_ldtk_text(entity, "__identifier");
    double pixel[2] = {0};
    if (!find_pixel(reader, entity, pixel))
        return false;
    const double x = floor((pixel[0] + reader->layer.x - grid->x) / grid->cell_size);
    const double y = floor((pixel[1] + reader->layer.y - grid->y) / grid->cell_size);
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height) {
        wend_ldtk_list_add(&reader->outside, "", name);
        return true;
    }
    const wend_place place = wend_xy((int32_t)x, (int32_t)y);
    const json_t *fields = json_object_get(entity, "fieldInstances");
    bool good = add_place(reader, name, place);
    for (size_t i = 0; good && i < json_array_size(fields); i++) {
        const json_t *field = json_array_get(fields, i);
        const char *own = wend_ldtk_text(field, "__value");
        if (*own && strcmp(own, name) != 0 &&
            wend_text_same_name(wend_ldtk_text(field, "__identifier"), "name"))
            good = add_place(reader, own, place);
    }
    return good;
}

bool wend_ldtk_read_entities(const wend_ldtk *ldtk) {
    entity_reader reader = {.ldtk = ldtk};
    bool good = true;
    for (size_t i = 0; good && i < json_array_size(ldtk->layers); i++) {
        const json_t *layer = json_array_get(ldtk->layers, i);
        const json_t *entities = json_object_get(layer, "entityInstances");
        good = wend_ldtk_read_grid(ldtk->json, layer, &reader.layer);
        for (size_t j = 0; good && j < json_array_size(entities); j++)
            good = read_entity(&reader, json_array_get(entities, j));
    }
    good = good &&
           wend_json_check(ldtk->json, NULL, wend_level_add_ends(ldtk->level, ldtk->json->error));
    return good && (!*reader.outside.text ||
                    LDTK_NOTE(ldtk, true, "entities that lie off the map are left out: %s",
                              reader.outside.text));
}
