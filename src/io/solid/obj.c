// Reads the polygons of a Wavefront OBJ file (Advanced Visualizer, appendix B1) into a volume, or
// into a navigation mesh with floors.
#include "io/solid/model.h"

enum { MAX_VERTICES = 1 << 26, MAX_CORNERS = 1 << 27 };

/// Statements that have no bearing on where the faces are.
#define HARMLESS                                                                                   \
    "vt|vn|vp|g|o|s|mg|usemtl|mtllib|usemap|maplib|bevel|c_interp|d_interp|lod|shadow_obj|"        \
    "trace_obj|ctech|stech|cstype|deg|bmat|step|parm|trim|hole|scrv|sp|end|con"

/// A material, and the first face that has it.
typedef struct obj_material {
    size_t first_face;
    wend_material meaning;
} obj_material;

typedef struct obj_file {
    wend_text *text;
    wend_level *level;
    wend_error *error;
    const wend_level_options *options;
    wend_buffer statement;
    wend_buffer vertices;  ///< Of wend_vec.
    wend_buffer faces;     ///< Of uint32_t: each face's count of corners, and then those.
    wend_buffer materials; ///< Of obj_material, for a navigation mesh.
    size_t face_count, triangle_count;
    wend_extent extent;
    int64_t highest, highest_line; ///< The highest vertex that a face uses, which may come later.
    char skipped[200];             ///< The kinds of statement that were warned of.
} obj_file;

static size_t vertex_count(const obj_file *file) {
    return file->vertices.size / sizeof(wend_vec);
}

static size_t word_length(const char *at) {
    size_t length = 0;
    while (at[length] && !wend_text_blank_length(at + length))
        length++;
    return length;
}

static bool is_only_in_obj(const char *line, const wend_level_options *options) {
    const char *at = wend_has_cost(options, "v") ? NULL : wend_text_after_word(line, "v");
    // Some programs write all the normals or the texture's corners first.
    at = at ? at : wend_text_after_word(line, "vn");
    const char *corner = wend_text_after_word(line, "vt");
    double number;
    int32_t numbers = corner != NULL;
    at = at ? at : corner;
    while (at && wend_text_number(&at, &number))
        numbers++;
    return numbers >= 3 || (at && numbers > 0 && *at == '\\') ||
           wend_text_after_word(line, "mtllib") || wend_text_after_word(line, "usemtl");
}

wend_status wend_detect_obj(wend_text *text, const wend_level_options *options, bool *found) {
    // The rows of a maze look like comments, so even those are only read so far.
    enum { MOST_LINES = 1000, MOST_STRANGE_LINES = 4 };
    wend_status status = WEND_OK;
    for (int32_t i = 0, strange = 0; i < MOST_LINES && strange <= MOST_STRANGE_LINES && !*found;
         i++) {
        const char *line = NULL;
        status = wend_text_read(text, &line, options->error);
        if (!line)
            break;
        *found = is_only_in_obj(line, options);
        strange += line[0] != '#' && !wend_text_after_word(line, "o") &&
                   !wend_text_after_word(line, "g") && !wend_text_after_word(line, "vt") &&
                   !wend_text_after_word(line, "vn");
    }
    return status;
}

/// Reads up to a comment or the end of a line, and on if that is a backslash. Sets `found`.
static wend_status read_statement(obj_file *file, bool *found) {
    file->statement.size = 0;
    *found = false;
    for (bool goes_on = true; goes_on;) {
        const char *line = NULL;
        wend_status status = wend_text_read(file->text, &line, file->error);
        if (!line)
            return status;
        const size_t length = strcspn(line, "#");
        goes_on = !line[length] && line[length - 1] == '\\';
        status = wend_buffer_append(&file->statement, line, length, file->error);
        if (status != WEND_OK)
            return status;
        if (goes_on)
            file->statement.bytes[file->statement.size - 1] = ' ';
        *found = true;
    }
    return WEND_OK;
}

static wend_status read_vertex(obj_file *file, const char *at) {
    const char *all = at;
    wend_vec vertex;
    double rest; // A weight, or a colour.
    const bool good = wend_text_number(&at, &vertex.x) && wend_text_number(&at, &vertex.y) &&
                      wend_text_number(&at, &vertex.z);
    while (good && wend_text_number(&at, &rest))
        continue;
    if (!good || *at)
        return wend_io_fail(file->error, WEND_ERROR_FORMAT,
                            "a vertex is three finite numbers, not '%.60s'", all);
    if (vertex_count(file) == MAX_VERTICES)
        return wend_io_fail(file->error, WEND_ERROR_LIMIT, "there are more than %d vertices",
                            MAX_VERTICES);
    vertex = scaled(vertex, scale_factor(file->options));
    if (!isfinite(vertex.x) || !isfinite(vertex.y) || !isfinite(vertex.z))
        return wend_io_fail(file->error, WEND_ERROR_LIMIT,
                            "the vertex is too far for this --scale");
    wend_extent_add(&file->extent, vertex);
    return wend_buffer_append(&file->vertices, &vertex, sizeof vertex, file->error);
}

/// Reads "v", "v/t", "v//n" or "v/t/n". A negative v counts back from the last vertex so far.
static wend_status read_corner(obj_file *file, const char *word, size_t length) {
    char first[16] = {0};
    const char *slash = memchr(word, '/', length);
    const size_t digits = slash ? (size_t)(slash - word) : length;
    const char *at = digits < sizeof first ? memcpy(first, word, digits) : first;
    int32_t number = 0;
    if (!wend_text_integer(&at, &number) || number == 0)
        return wend_io_fail(file->error, WEND_ERROR_FORMAT,
                            "a face's corner is a vertex's number, from 1 or from -1, not '%.*s'",
                            length < 40 ? (int)length : 40, word);
    const int64_t index = number > 0 ? number : (int64_t)vertex_count(file) + number + 1;
    if (index < 1)
        return wend_io_fail(file->error, WEND_ERROR_FORMAT,
                            "the face uses vertex %d, but only %zu come before it", number,
                            vertex_count(file));
    if (index > file->highest) {
        file->highest = index;
        file->highest_line = file->text->number;
    }
    if (file->faces.size / sizeof(uint32_t) - file->face_count > MAX_CORNERS)
        return wend_io_fail(file->error, WEND_ERROR_LIMIT, "the faces have more than %d corners",
                            MAX_CORNERS);
    return wend_buffer_append(&file->faces, &(uint32_t){(uint32_t)index - 1}, sizeof(uint32_t),
                              file->error);
}

static wend_status read_face(obj_file *file, const char *at) {
    const size_t head = file->faces.size;
    uint32_t count = 0;
    wend_status status = wend_buffer_append(&file->faces, &count, sizeof count, file->error);
    for (; status == WEND_OK && *at; count++) {
        const size_t length = word_length(at);
        status = read_corner(file, at, length);
        at = wend_text_skip_blanks(at + length);
    }
    if (status != WEND_OK)
        return status;
    if (count < 3)
        return wend_io_fail(file->error, WEND_ERROR_FORMAT,
                            "a face has at least three corners, not %u", count);
    memcpy(file->faces.bytes + head, &count, sizeof count);
    file->face_count++;
    file->triangle_count += count - 2;
    return WEND_OK;
}

static wend_status read_material(obj_file *file, const char *name) {
    obj_material material = {.first_face = file->face_count};
    const wend_status status =
        wend_level_find_material(file->level, name, file->options, &material.meaning);
    return status == WEND_OK
               ? wend_buffer_append(&file->materials, &material, sizeof material, file->error)
               : status;
}

/// Warns of the first statement of each kind that may have been meant to block, and refuses those
/// that make surfaces.
static wend_status skip_statement(obj_file *file, const char *line) {
    char word[24] = {0};
    const size_t length = word_length(line);
    memcpy(word, line, length < sizeof word ? length : sizeof word - 1);
    const size_t used = strlen(file->skipped);
    if (wend_text_choice(word, HARMLESS) >= 0 || wend_text_choice(word, file->skipped) >= 0)
        return WEND_OK;
    snprintf(file->skipped + used, sizeof file->skipped - used, "|%s", word);
    if (wend_text_choice(word, "surf|call") >= 0)
        return wend_level_doubt(file->level, file->options,
                                "'%s' statements are not read, so their walls would be missing; "
                                "export the model as polygons in one file",
                                word);
    return wend_level_add_note(
        file->level, true, file->error, "'%s' statements are left out, from line %lld on: %s", word,
        (long long)file->text->number,
        wend_text_choice(word, "l|p|curv|curv2") < 0 ? "they are no part of OBJ"
                                                     : "points, lines and curves do not block");
}

static wend_status read_statements(obj_file *file) {
    bool found;
    wend_status status;
    while ((status = read_statement(file, &found)) == WEND_OK && found) {
        const char *line = wend_text_skip_blanks(file->statement.bytes);
        const char *vertex = wend_text_after_word(line, "v");
        const char *face = wend_text_after_word(line, line[0] && line[1] == 'o' ? "fo" : "f");
        const char *material = file->options->navmesh ? wend_text_after_word(line, "usemtl") : NULL;
        if (*line)
            status = vertex     ? read_vertex(file, vertex)
                     : material ? read_material(file, material)
                     : face     ? read_face(file, face)
                                : skip_statement(file, line);
        if (status != WEND_OK)
            return wend_io_blame(file->error, status, file->text->name, file->text->number);
    }
    if (status == WEND_OK && file->face_count == 0)
        return TEXT_FAIL(file->text, file->error, "this OBJ file has no faces ('f' lines)");
    if (status == WEND_OK && file->highest > (int64_t)vertex_count(file))
        return wend_io_blame(file->error,
                             wend_io_fail(file->error, WEND_ERROR_FORMAT,
                                          "the face uses vertex %lld, but there are only %zu",
                                          (long long)file->highest, vertex_count(file)),
                             file->text->name, file->highest_line);
    return status;
}

/// A volume's bottom is ground, so it gets a layer that is neither passable nor ground.
static wend_status add_void(wend_level *level, wend_error *error) {
    wend_status status = WEND_OK;
    if (wend_legend_index(&level->legend, "void") < 0)
        status = wend_legend_give_cost(&level->legend, (wend_named_cost){"void", WEND_IMPASSABLE},
                                       error);
    if (status != WEND_OK)
        return status;
    const wend_terrain terrain = (wend_terrain)wend_legend_index(&level->legend, "void");
    wend_box box = wend_map_bounds(level->map);
    box.max.z = box.min.z;
    level_count_cells(level, terrain,
                      (int64_t)(box.max.x - box.min.x + 1) * (box.max.y - box.min.y + 1));
    wend_mover_set_footing(wend_map_default_mover(level->map), terrain, WEND_FOOTING_LIQUID);
    return wend_level_check(level, wend_map_fill_terrain(level->map, box, terrain), error);
}

/// Returns how many faces were too tangled, and grows `used` to hold every corner.
static size_t triangulate(const obj_file *file, uint32_t *triangles, wend_extent *used) {
    const wend_vec *vertices = (const wend_vec *)(const void *)file->vertices.bytes;
    uint32_t *face = (uint32_t *)(void *)file->faces.bytes;
    size_t tangled = 0;
    for (size_t i = 0; i < file->face_count; i++, face += *face + 1) {
        for (size_t k = 1; k <= *face; k++)
            wend_extent_add(used, vertices[face[k]]);
        tangled += !wend_triangulate(vertices, face + 1, *face, triangles);
        triangles += (size_t)3 * (*face - 2);
    }
    return tangled;
}

static wend_status build_volume(const obj_file *file, const uint32_t *triangles, wend_extent used) {
    const wend_level_options *options = file->options;
    wend_level *level = file->level;
    wend_scale metres = {0};
    const wend_mesh mesh = {file->vertices.bytes, triangles, (int32_t)vertex_count(file),
                            (int32_t)file->triangle_count, .doubles = true};
    int64_t walls = 0;
    wend_status status = wend_scale_in_metres(level, &mesh, used, options, &metres);
    if (status == WEND_OK)
        status = wend_level_start_space(level, used, &metres, options, &(wend_frame){0});
    if (status == WEND_OK)
        status = wend_level_check(level, wend_volume_add_mesh(level->map, &mesh, WEND_WALL, &walls),
                                  file->error);
    level_count_cells(level, WEND_WALL, walls);
    if (status == WEND_OK)
        status = add_void(level, file->error);
    if (status == WEND_OK)
        status = wend_level_add_note(level, false, file->error,
                                     "walls are the cells that a face passes through; the layer of "
                                     "'void' under them all is no ground");
    return status;
}

static wend_status build_floors(const obj_file *file, const uint32_t *corner) {
    const wend_vec *vertices = (const void *)file->vertices.bytes;
    const uint32_t *face = (const void *)file->faces.bytes;
    const obj_material *materials = (const void *)file->materials.bytes;
    const size_t material_count = file->materials.size / sizeof *materials;
    wend_model model = wend_model_for(file->level);
    wend_status status = WEND_OK;
    for (size_t i = 0, next = 0; i < file->face_count; i++, face += *face + 1) {
        while (next < material_count && materials[next].first_face == i)
            model.material = materials[next++].meaning;
        for (uint32_t k = 2; k < *face && status == WEND_OK; k++, corner += 3)
            status = wend_model_add_triangle(
                &model,
                (wend_vec[3]){vertices[corner[0]], vertices[corner[1]], vertices[corner[2]]},
                file->error);
    }
    if (status == WEND_OK)
        status = wend_level_take_model(file->level, &model, false, file->options);
    wend_model_release(&model);
    return status;
}

static wend_status build(const obj_file *file, uint32_t *triangles) {
    wend_level *level = file->level;
    wend_extent used = NO_EXTENT;
    const size_t tangled = triangulate(file, triangles, &used);
    wend_status status = wend_note_faces(level, vertex_count(file), file->face_count,
                                         file->triangle_count, file->extent, file->error);
    if (status == WEND_OK)
        status = file->options->navmesh ? build_floors(file, triangles)
                                        : build_volume(file, triangles, used);
    if (status == WEND_OK && tangled)
        status = wend_level_add_note(level, true, file->error,
                                     "faces that cross themselves, or are concave with over 1024 "
                                     "corners, may block more than they cover: %zu",
                                     tangled);
    return status;
}

wend_status wend_read_obj(wend_text *text, wend_level *level, const wend_level_options *options) {
    obj_file file = {text, level, options->error, options, .extent = NO_EXTENT};
    wend_buffer indices = {0};
    wend_status status = wend_io_blame(file.error, wend_check_scale(options), text->name, 0);
    if (status == WEND_OK)
        status = read_statements(&file);
    if (status == WEND_OK) {
        uint32_t *triangles =
            wend_buffer_extend(&indices, file.triangle_count * 3 * sizeof(uint32_t));
        status = triangles ? build(&file, triangles) : wend_io_fail_memory(file.error);
        wend_io_blame(file.error, status, text->name, 0);
    }
    wend_buffer_release(&indices);
    wend_buffer_release(&file.statement);
    wend_buffer_release(&file.vertices);
    wend_buffer_release(&file.faces);
    wend_buffer_release(&file.materials);
    return status;
}
