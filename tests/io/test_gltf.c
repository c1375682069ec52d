// The reader of glTF and GLB files. JSON is written here with single quotes.
#include "binary.h"
#include "wend/floors.h"

#include <math.h>

#define ASSET "'asset':{'version':'2.0'},"
#define ONE_NODE "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
#define MESH(primitive) "'meshes':[{'primitives':[{'attributes':{'POSITION':0}," primitive "}]}],"
#define SQUARE MESH("'indices':1")
#define VIEWS                                                                                      \
    "'bufferViews':[{'buffer':0,'byteLength':156},"                                                \
    "{'buffer':0,'byteOffset':96,'byteLength':32,'byteStride':8}],"
#define CORNERS "{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}"
#define INDICES(offset, type, count)                                                               \
    "{'bufferView':0,'byteOffset':" #offset ",'componentType':" #type ",'count':" #count           \
    ",'type':'SCALAR'}"
#define TWO_POINTS "{'bufferView':0,'byteOffset':128,'componentType':5126,'count':2,'type':'VEC3'}"
#define SPARSE(at)                                                                                 \
    "'sparse':{'count':2,'indices':{'bufferView':0,'byteOffset':" #at ",'componentType':5121},"    \
    "'values':{'bufferView':0,'byteOffset':128}}"
#define ACCESSORS(first, second) "'accessors':[" first "," second "," TWO_POINTS "],"
#define USUAL ACCESSORS(CORNERS, INDICES(48, 5121, 6))
#define CHUNK "'buffers':[{'byteLength':156}]"
#define GLB(middle) "{" ASSET middle VIEWS CHUNK "}"
#define NODES(list) GLB("'scenes':[{'nodes':[0]}],'nodes':[" list "]," SQUARE USUAL)
#define GLTF(uri)                                                                                  \
    "{" ASSET ONE_NODE SQUARE USUAL VIEWS "'buffers':[{'byteLength':156,'uri':'" uri "'}]}"

static void put_floats(blob *to, const float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        put_int(to, bits);
    }
}

/// A square of side 4 that faces up, in several forms.
static void put_buffer(blob *to) {
    put_floats(to, (const float[]){0, 0, 0, 0, 0, 4, 4, 0, 0, 4, 0, 4}, 12);
    put_bytes(to, "\0\1\2\2\1\3\0\0", 8);          // At 48, as a list.
    put_bytes(to, "\0\1\3\2", 4);                  // At 56, as a fan.
    put_bytes(to, "\0\0\1\0\2\0\2\0\1\0\3\0", 12); // At 60.
    for (int i = 0; i < 6; i++)                    // At 72.
        put_int(to, "\0\1\2\2\1\3"[i]);
    for (int i = 0; i < 4; i++) { // At 96, as shorts with a gap: x to -32768, and z to 32767.
        put_int(to, i & 2 ? 0x8000 : 0);
        put_int(to, i & 1 ? 0x12347FFF : 0x12340000);
    }
    put_floats(to, (const float[]){8, 0, 0, 8, 0, 4}, 6); // At 128.
    put_bytes(to, "\2\3\3\2", 4);                         // At 152.
}

static void put_json(blob *to, const char *json) {
    for (; *json; json++)
        put_bytes(to, *json == '\'' ? "\"" : json, 1);
}

static blob *glb_of(const char *json) {
    static blob file;
    file.size = 0;
    put_bytes(&file, "glTF\2\0\0\0sizesizeJSON", 20);
    put_json(&file, json);
    while (file.size % 4)
        put_json(&file, " ");
    patch_int(&file, 12, (int64_t)file.size - 20);
    put_int(&file, 156);
    put_bytes(&file, "BIN", 4);
    put_buffer(&file);
    patch_int(&file, 8, (int64_t)file.size);
    return &file;
}

static wend_level *read_glb(const char *json, wend_level_options options) {
    wend_error error = {0};
    options.error = &error;
    const blob *file = glb_of(json);
    wend_level *level = parse_blob(file, file->size, options);
    if (!level)
        fail_msg("%s", error.message);
    return level;
}

static bool stands_at(const wend_level *level, wend_vec position) {
    return wend_mover_snap(wend_map_default_mover(wend_level_map(level)), position, 0.1,
                           &(wend_place){0}) == WEND_OK;
}

typedef struct scene_case {
    const char *json, *note;
    wend_vec floors[2];
} scene_case;

/// Only the fronts of the triangles are ground, so this checks their winding too.
static void check_scenes(const scene_case *cases, int count) {
    for (const scene_case *next = cases; next < cases + count; next++) {
        wend_level *level = read_glb(next->json, (wend_level_options){.one_sided = true});
        assert_string_equal(wend_level_format(level), "gltf");
        if (!strstr(notes_of(level), next->note) || !stands_at(level, next->floors[0]) ||
            !stands_at(level, next->floors[1]))
            fail_msg("case %d gave %s", (int)(next - cases), notes_of(level));
        wend_level_destroy(level);
    }
}

#define WHOLE_SQUARE                                                                               \
    "2 triangles, from 0 0 0 to 4 0 4", {                                                          \
        {1, 0, 1}, {                                                                               \
            3, 0, 3                                                                                \
        }                                                                                          \
    }

TEST(triangles_come_as_lists_strips_and_fans) {
    static const scene_case cases[] = {
        {GLB(ONE_NODE SQUARE USUAL), WHOLE_SQUARE},
        {GLB(ONE_NODE SQUARE ACCESSORS(CORNERS, INDICES(60, 5123, 6))), WHOLE_SQUARE},
        {GLB(ONE_NODE SQUARE ACCESSORS(CORNERS, INDICES(72, 5125, 6))), WHOLE_SQUARE},
        {GLB(ONE_NODE MESH("'mode':5") USUAL), WHOLE_SQUARE},
        {GLB(ONE_NODE MESH("'mode':6,'indices':1") ACCESSORS(CORNERS, INDICES(56, 5121, 4))),
         WHOLE_SQUARE},
    };
    check_scenes(cases, COUNT_OF(cases));
}

TEST(accessors_may_be_quantized_interleaved_sparse_or_morphed) {
    static const scene_case cases[] = {
        {GLB("'extensionsRequired':['KHR_mesh_quantization','KHR_materials_unlit'],"
             "'nodes':[{'mesh':0,'scale':[-4,1,4]}]," MESH("'mode':6,'indices':1")
                 ACCESSORS("{'bufferView':1,'componentType':5122,'normalized':true,'count':4,"
                           "'type':'VEC3'}",
                           INDICES(56, 5121, 4))),
         "2 triangles, from 0 0 0 to 4 0 4",
         {{NAN, 0, 0}}},
        {GLB(ONE_NODE SQUARE ACCESSORS(
             "{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'," SPARSE(152) "}",
             INDICES(48, 5121, 6))),
         "from 0 0 0 to 8 0 4",
         {{1, 0, 1}, {7, 0, 3}}},
        {GLB("'nodes':[{'mesh':0,'weights':[0.5]}]," MESH("'mode':5,'targets':[{'POSITION':1}]")
                 ACCESSORS(CORNERS,
                           "{'componentType':5126,'count':4,'type':'VEC3'," SPARSE(152) "}")),
         "from 0 0 0 to 8 0 6",
         {{1, 0, 1}, {7, 0, 4}}},
    };
    // The quantized square faces down, and a mirror leaves it so.
    wend_level *level = read_glb(cases[0].json, (wend_level_options){.one_sided = true});
    check_note(level, cases[0].note);
    check_note(level, "no floor has room");
    wend_level_destroy(level);
    check_scenes(cases + 1, COUNT_OF(cases) - 1);
}

TEST(nodes_scale_then_rotate_then_translate_within_their_parents) {
    static const scene_case cases[] = {
        {NODES("{'mesh':0,'scale':[2,1,1],'rotation':[0,0.7071,0,0.7071],'translation':[10,3,20]}"),
         "from 10 3 12 to 14 3 20",
         {{11, 3, 13}, {13, 3, 19}}},
        {NODES("{'mesh':0,'matrix':[0,0,-2,0, 0,1,0,0, 1,0,0,0, 10,3,20,1]}"),
         "from 10 3 12 to 14 3 20",
         {{11, 3, 13}, {13, 3, 19}}},
        {NODES("{'scale':[2,2,2],'children':[1,2]},{'mesh':0},{'mesh':0,'translation':[0,2,0]}"),
         "4 triangles, from 0 0 0 to 8 4 8",
         {{7, 0, 7}, {7, 4, 7}}},
        {NODES("{'scale':[-1,1,1],'translation':[9,0,0],'children':[1]},{'mesh':0}"),
         "from 5 0 0 to 9 0 4",
         {{6, 0, 1}, {8, 0, 3}}},
        {NODES("{'mesh':0,'translation':[0,1,0],"
               "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':2}}}}"),
         "4 triangles, from 8 1 0 to 12 1 8",
         {{10, 1, 1}, {10, 1, 7}}},
        {NODES("{'mesh':0,'children':[1]},{'mesh':0,'scale':[0,0,0]}"), WHOLE_SQUARE},
    };
    check_scenes(cases, COUNT_OF(cases));
}

TEST(one_scene_is_read) {
#define SCENES(choice)                                                                             \
    GLB(choice "'scenes':[{'nodes':[0]},{'name':'Attic','nodes':[1]}],"                            \
               "'nodes':[{'mesh':0},{'mesh':0,'translation':[0,5,0]}]," SQUARE USUAL)
    static const scene_case cases[] = {
        {SCENES(""), WHOLE_SQUARE},
        {SCENES("'scene':1,"), "2 triangles, from 0 5 0", {{1, 5, 1}, {3, 5, 3}}},
        {GLB("'nodes':[{'mesh':0},{'children':[0],'translation':[0,5,0]}]," SQUARE USUAL),
         "2 triangles, from 0 5 0",
         {{1, 5, 1}, {3, 5, 3}}},
    };
    check_scenes(cases, COUNT_OF(cases));
    wend_level *level = read_glb(SCENES(""), (wend_level_options){.level = "Attic", .scale = 2});
    check_note(level, "from 0 10 0 to 8 10 8");
    wend_level_destroy(level);
}

TEST(what_cannot_block_is_left_out_with_a_warning) {
    static const scene_case cases[] = {
        {NODES("{'mesh':0,'children':[1]},{'mesh':0,'skin':0}"),
         "warning: skinned meshes move",
         {{1, 0, 1}, {3, 0, 3}}},
        {GLB(ONE_NODE MESH("'indices':1},{'attributes':{'POSITION':0},'mode':1") USUAL),
         "warning: points and lines",
         {{1, 0, 1}, {3, 0, 3}}},
    };
    check_scenes(cases, COUNT_OF(cases));
}

TEST(a_material_is_a_terrain_if_it_is_given_a_cost) {
    static const char json[] =
        GLB(ONE_NODE MESH("'indices':1,'material':1") "'materials':[{},{'name':'Lava'}]," USUAL);
    wend_level *level = read_glb(json, (wend_level_options){0});
    int64_t triangles = 0;
    assert_string_equal(wend_level_layer(level, 0, &triangles), "Lava");
    assert_int_equal(triangles, 2);
    assert_true(stands_at(level, (wend_vec){2, 0, 2}));
    wend_level_destroy(level);
    level =
        read_glb(json, (wend_level_options){.costs = &(wend_named_cost){"lava", WEND_IMPASSABLE},
                                            .cost_count = 1});
    assert_false(stands_at(level, (wend_vec){2, 0, 2}));
    wend_level_destroy(level);
}

static void write_gltf(const char *path, const char *json) {
    static blob file;
    file.size = 0;
    put_json(&file, json);
    write_bytes(path, file.bytes, file.size);
}

TEST(a_buffer_may_be_another_file_or_a_data_uri) {
    static blob buffer;
    put_buffer(&buffer);
    assert_int_equal(run("mkdir -p models/data")->status, 0);
    write_bytes("models/data/a b\xC3\xA9.bin", buffer.bytes, buffer.size);
    write_bytes("models/short.bin", buffer.bytes, 100);
    write_gltf("models/file.gltf", GLTF("data/a%20b%C3%A9.bin"));
    write_gltf("models/with.gltf", GLTF("URI"));
#define WITH(uri)                                                                                  \
    "sed \"s|URI|" uri "|\" models/with.gltf >models/x.gltf && wend info models/x.gltf"
    static const command_case cases[] = {
        {"wend info models/file.gltf --json", 0, "{\"kind\":\"navmesh\"", ""},
        {WITH("data:application/octet-stream;base64,$(cat models/data/* | base64 | tr -d '\\n')"),
         0, "2 triangles, from 0 0 0 to 4 0 4", ""},
        {WITH("data:application/octet-stream;base64,AA*A"), 2, "", "not valid base64"},
        {WITH("data:,abc"), 2, "", "must be in base64"},
        {WITH("short.bin"), 2, "", "it has 100 of its 156 bytes"},
        {WITH("missing.bin"), 2, "", "models/missing.bin"},
        {WITH("short.bin%00x"), 2, "", "a zero byte"},
        {WITH("data"), 2, "", "not an ordinary file"},
        {WITH("asset:short.bin"), 2, "", "is not fetched"},
        {"wend info models/file.gltf --level Cellar", 2, "", "no scene has the name or number"},
    };
    check_commands(cases, COUNT_OF(cases));
    buffer.size = 0;
    put_json(&buffer, GLTF("models/short.bin"));
    wend_error error = {0};
    assert_null(parse_blob(&buffer, buffer.size, (wend_level_options){.error = &error}));
    check_message(&error, "level:1: ", "no `files` option");
}

TEST(bad_files_are_refused_with_their_cause) {
#define POSITIONS(accessor) GLB(ONE_NODE SQUARE ACCESSORS(accessor, INDICES(48, 5121, 6)))
    static const char *const cases[][2] = {
        {"{'asset':{'version':'1.0'}}", "needs glTF 1.0"},
        {"{'asset':{'version':'2.1','minVersion':'2.1'}}", "needs glTF 2.1"},
        {"{'asset':{'version':'2.1'}}", "no triangles"},
        {GLB("'extensionsRequired':['KHR_draco_mesh_compression'],"), "KHR_draco_mesh_compression"},
        {GLB("'extensionsRequired':['EXT_meshopt_compression'],"), "EXT_meshopt_compression"},
        {NODES("{'children':[1]},{'mesh':0,'children':[0]}"), "within itself"},
        {NODES("{'children':[1,1]},{'children':[2,2]},{'mesh':0}"), "two parents"},
        {NODES("{'mesh':1}"), "\"meshes\" has no item 1"},
        {NODES("{'mesh':0,'skin':0}"), "but those of skinned meshes"},
        {NODES("{'mesh':0,'scale':[1,1]}"), "scale must be a list of 3"},
        {NODES("{'mesh':0,'scale':[1e308,1,1]}"), "not at a finite position"},
        {POSITIONS("{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}"), "vertex 3"},
        {POSITIONS("{'bufferView':0,'componentType':5126,'count':14,'type':'VEC3'}"), "reach past"},
        {POSITIONS("{'bufferView':1,'componentType':5126,'count':2,'type':'VEC3'}"), "overlap"},
        {POSITIONS("{'bufferView':0,'componentType':5126,'count':4,'type':'VEC2'}"), "VEC3"},
        {POSITIONS("{'bufferView':0,'componentType':5124,'count':4,'type':'VEC3'}"), "5125"},
        {POSITIONS("{'componentType':5126,'count':4,'type':'VEC3'," SPARSE(154) "}"), "increase"},
        {GLB(ONE_NODE SQUARE ACCESSORS(CORNERS, INDICES(48, 5121, 5))), "cannot have 5 corners"},
        {GLB(ONE_NODE SQUARE ACCESSORS(CORNERS, INDICES(48, 5126, 6))), "unsigned integers"},
        {GLB("'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{"
             "'SCALE':1}}}}]," MESH("'mode':5")
                 ACCESSORS(CORNERS, "{'componentType':5126,'count':4000000000,'type':'VEC3'}")),
         "more than 16777216 triangles"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_error error = {0};
        const blob *file = glb_of(cases[i][0]);
        assert_null(parse_blob(file, file->size, (wend_level_options){.error = &error}));
        check_message(&error, "level:", cases[i][1]);
    }
}

TEST(a_damaged_container_is_refused_or_read) {
    blob *file = glb_of(GLB(ONE_NODE SQUARE USUAL));
    check_damage(file, 3, (wend_level_options){0});
    patch_int(file, 12, 100000);
    check_blob_refused(file, "a chunk reaches past");
    patch_int(file, 4, 1);
    check_blob_refused(file, "GLB version 1");
}

/// The GLB is a fifth of the size, and stands higher.
TEST(a_published_glb_agrees_with_its_obj) {
    wend_level *levels[2];
    levels[0] =
        wend_level_load(in_data("navmesh/3d/nav_test.glb"), &(wend_level_options){.scale = 5});
    levels[1] =
        wend_level_load(in_data("navmesh/3d/nav_test.obj"), &(wend_level_options){.navmesh = true});
    double costs[2];
    for (int i = 0; i < 2; i++) {
        assert_non_null(levels[i]);
        wend_map *map = wend_level_map(levels[i]);
        wend_search *search = wend_search_create(map, NULL);
        wend_path path;
        const double y = i ? -2.3 : 1.4;
        assert_status(wend_find(search, wend_ground_place(map, (wend_vec){6.2, y, 1.2}),
                                wend_ground_place(map, (wend_vec){-17, y, 25.6}), NULL, &path),
                      WEND_FOUND);
        costs[i] = path.cost;
        wend_search_destroy(search);
        wend_level_destroy(levels[i]);
    }
    assert_true(fabs(costs[0] - costs[1]) < 0.01 * costs[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_come_as_lists_strips_and_fans),
        cmocka_unit_test(accessors_may_be_quantized_interleaved_sparse_or_morphed),
        cmocka_unit_test(nodes_scale_then_rotate_then_translate_within_their_parents),
        cmocka_unit_test(one_scene_is_read),
        cmocka_unit_test(what_cannot_block_is_left_out_with_a_warning),
        cmocka_unit_test(a_material_is_a_terrain_if_it_is_given_a_cost),
        cmocka_unit_test(a_buffer_may_be_another_file_or_a_data_uri),
        cmocka_unit_test(bad_files_are_refused_with_their_cause),
        cmocka_unit_test(a_damaged_container_is_refused_or_read),
        cmocka_unit_test(a_published_glb_agrees_with_its_obj),
    };
    return RUN_IN_SCRATCH(tests);
}
