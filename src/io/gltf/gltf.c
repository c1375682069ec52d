// Reads a glTF file, or the GLB container that holds one, into a navigation mesh with floors.
#include "io/gltf/gltf.h"

#include <stdlib.h>

bool wend_is_gltf(const json_t *root) {
    const json_t *asset = json_object_get(root, "asset");
    return json_is_string(json_object_get(asset, "version")) ||
           (wend_json_has_section(root, "accessors") && wend_json_has_section(root, "meshes"));
}

/// A later minor version can be read, unless its "minVersion" says otherwise.
static bool check_version(gltf_file *file) {
    const json_t *asset = gltf_list(file, "asset");
    const char *version = json_string_value(json_object_get(asset, "version"));
    const char *least = json_string_value(json_object_get(asset, "minVersion"));
    if (!version)
        return GLTF_FAIL(file, asset, "a glTF file needs an \"asset\" with a \"version\"");
    if (least ? strcmp(least, "2.0") == 0 : strncmp(version, "2.", 2) == 0)
        return true;
    return GLTF_FAIL(file, asset, "this needs glTF %.20s, and Wend reads 2.0; export it as that",
                     least ? least : version);
}

/// Whether an extension is read, or has no bearing on where the triangles are.
static bool is_understood(const char *name) {
    static const char *const starts[] = {
        "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_materials_",      "KHR_texture_",
        "EXT_texture_",          "MSFT_texture_",           "KHR_lights_",         "EXT_lights_",
        "KHR_techniques_",       "KHR_animation_",          "KHR_node_visibility", "KHR_xmp"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

bool wend_gltf_refuse_extension(gltf_file *file, const json_t *where, const char *name) {
    return wend_json_check(
        file->json, where,
        wend_io_fail(file->json->error, WEND_ERROR_UNSUPPORTED,
                     "it needs the extension %.60s, which Wend does not read; export it without %s",
                     name, strstr(name, "compression") ? "compression" : "that"));
}

static bool check_extension(wend_json *json, json_t *item, void *file) {
    const char *name = json_string_value(item);
    if (!name)
        return JSON_FAIL(json, item, "\"extensionsRequired\" must be a list of names");
    return is_understood(name) || wend_gltf_refuse_extension(file, item, name);
}

static wend_status build(gltf_file *file) {
    wend_level *level = file->level;
    wend_error *error = file->json->error;
    const wend_model *model = &file->model;
    const size_t count = model_triangle_count(model);
    if (count == 0)
        return wend_io_fail(error, WEND_ERROR_FORMAT, "the scene has no triangles%s",
                            file->skinned ? " but those of skinned meshes, which are left out"
                                          : "");
    wend_status status =
        wend_level_add_note(level, false, error, "%zu triangles, from %g %g %g to %g %g %g", count,
                            model->extent.min.x, model->extent.min.y, model->extent.min.z,
                            model->extent.max.x, model->extent.max.y, model->extent.max.z);
    if (status == WEND_OK && file->skinned)
        status = wend_level_add_note(
            level, true, error, "skinned meshes move, so they are left out: %zu", file->skinned);
    if (status == WEND_OK && file->faceless)
        status = wend_level_add_note(level, true, error,
                                     "points and lines do not block, and are left out");
    return status == WEND_OK ? wend_level_take_model(level, model, true, file->options) : status;
}

static bool read_document(gltf_file *file) {
    wend_json *json = file->json;
    file->model = wend_model_for(file->level);
    if (!wend_json_check(json, NULL, wend_check_scale(file->options)) || !check_version(file) ||
        !wend_json_each(json, "extensionsRequired", check_extension, file))
        return false;
    file->buffers = wend_gltf_table(file, "buffers", sizeof *file->buffers);
    if (file->buffers)
        file->accessors = wend_gltf_table(file, "accessors", sizeof *file->accessors);
    if (file->accessors)
        file->materials = wend_gltf_table(file, "materials", sizeof *file->materials);
    const bool good = file->materials && wend_gltf_add_scene(file);
    wend_gltf_release_buffers(file);
    free(file->accessors);
    free(file->materials);
    const bool built = good && wend_json_check(json, NULL, build(file));
    wend_model_release(&file->model);
    return built;
}

bool wend_read_gltf(wend_json *json, wend_level *level, const wend_level_options *options) {
    return read_document(&(gltf_file){.json = json, .level = level, .options = options});
}

// GLB ---------------------------------------------------------------------------------------------

enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

typedef struct glb_chunk {
    const uint8_t *bytes;
    size_t size;
} glb_chunk;

/// Finds the JSON, which comes first, and the binary chunk if it comes second. Others are ignored.
static wend_status find_chunks(const uint8_t *bytes, size_t size, glb_chunk chunks[2],
                               wend_error *error) {
    if (size >= HEADER_BYTES && little_u32(bytes + 4) != 2)
        return wend_io_fail(error, WEND_ERROR_FORMAT,
                            "this is GLB version %u, and Wend reads 2; export it as glTF 2.0",
                            little_u32(bytes + 4));
    if (size < HEADER_BYTES || size < little_u32(bytes + 8))
        return wend_io_fail(error, WEND_ERROR_FORMAT, "the file is cut off");
    size = little_u32(bytes + 8);
    for (size_t i = 0, at = HEADER_BYTES; i < 2 && at < size; i++) {
        if (size - at < CHUNK_HEADER_BYTES ||
            size - at - CHUNK_HEADER_BYTES < little_u32(bytes + at))
            return wend_io_fail(error, WEND_ERROR_FORMAT, "a chunk reaches past the file's end");
        const glb_chunk chunk = {bytes + at + CHUNK_HEADER_BYTES, little_u32(bytes + at)};
        if (memcmp(bytes + at + 4, i ? "BIN" : "JSON", 4) == 0)
            chunks[i] = chunk;
        at += CHUNK_HEADER_BYTES + chunk.size;
    }
    // Some exporters pad it with zeros in place of spaces.
    while (chunks[0].size > 0 && chunks[0].bytes[chunks[0].size - 1] == 0)
        chunks[0].size--;
    return chunks[0].size ? WEND_OK
                          : wend_io_fail(error, WEND_ERROR_FORMAT, "its first chunk is not JSON");
}

static wend_status read_chunks(const glb_chunk chunks[2], const char *name, wend_level *level,
                               const wend_level_options *options) {
    wend_text *text = wend_text_from_memory(chunks[0].bytes, chunks[0].size, name, options->error);
    if (!text)
        return options->error->status;
    wend_json json;
    if (wend_json_read(&json, text, options->error))
        read_document(
            &(gltf_file){&json, level, options, chunks[1].bytes, .chunk_size = chunks[1].size});
    wend_text_close(text);
    return wend_json_finish(&json);
}

wend_status wend_read_glb(wend_text *text, wend_level *level, const wend_level_options *options) {
    wend_contents contents;
    glb_chunk chunks[2] = {{0}};
    wend_status status = wend_contents_read(&contents, text, options->error);
    if (status == WEND_OK)
        status = find_chunks(contents.bytes, contents.size, chunks, options->error);
    if (wend_io_blame(options->error, status, text->name, 0) == WEND_OK)
        status = read_chunks(chunks, text->name, level, options);
    wend_contents_release(&contents);
    return status;
}
