// glTF accessors: typed elements within buffer views, which may be interleaved, quantized or
// sparse. They are read in place, so sharing one between many primitives costs nothing.
#include "io/gltf/gltf.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

/// Returns 0 for a code that is no type.
static size_t size_of(size_t component) {
    return component == BYTE || component == UNSIGNED_BYTE     ? 1
           : component == SHORT || component == UNSIGNED_SHORT ? 2
           : component == UNSIGNED_INT || component == FLOAT   ? 4
                                                               : 0;
}

static bool is_unsigned(int32_t component) {
    return component == UNSIGNED_BYTE || component == UNSIGNED_SHORT || component == UNSIGNED_INT;
}

static double number_at(const gltf_array *array, size_t index, size_t part, bool normalized) {
    if (!array->bytes)
        return 0;
    const size_t size = size_of((size_t)array->component);
    const uint8_t *at = array->bytes + index * array->stride + part * size;
    const uint32_t bits = size == 1 ? *at : size == 2 ? little_u16(at) : little_u32(at);
    if (array->component == FLOAT) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return (double)number;
    }
    const double range = (double)(UINT64_C(1) << 8 * size);
    if (is_unsigned(array->component))
        return normalized ? bits / (range - 1) : bits;
    const double number = bits < range / 2 ? bits : bits - range;
    return normalized ? fmax(number / (range / 2 - 1), -1) : number;
}

static bool read_component(gltf_file *file, const json_t *json, gltf_array *array) {
    size_t component = 0;
    if (!wend_gltf_size(file, json, "componentType", &component))
        return false;
    if (size_of(component) == 0)
        return GLTF_FAIL(file, json, "\"componentType\" must be 5120 to 5123, 5125 or 5126");
    array->component = (int32_t)component;
    return true;
}

/// Finds the bytes of an array that has its count and component, if `json` names a buffer view.
static bool locate_array(gltf_file *file, const json_t *json, size_t width, gltf_array *array) {
    const size_t element = width * size_of((size_t)array->component);
    size_t view = GLTF_NONE;
    size_t offset = 0;
    size_t size = 0;
    if (!wend_gltf_index(file, json_object_get(json, "bufferView"), "bufferViews", &view) ||
        !wend_gltf_size(file, json, "byteOffset", &offset))
        return false;
    if (view == GLTF_NONE)
        return true;
    if (!wend_gltf_view(file, view, &array->bytes, &size, &array->stride))
        return false;
    array->stride = array->stride ? array->stride : element;
    if (array->stride < element)
        return GLTF_FAIL(file, json, "elements of %zu bytes overlap in a \"byteStride\" of %zu",
                         element, array->stride);
    const uint64_t length =
        array->count ? (uint64_t)(array->count - 1) * array->stride + element : 0;
    if (offset > size || length > size - offset)
        return GLTF_FAIL(file, json, "%zu elements reach past the %zu bytes of buffer view %zu",
                         array->count, size, view);
    array->bytes += offset;
    return true;
}

static bool open_sparse(gltf_file *file, const json_t *sparse, gltf_accessor *accessor) {
    gltf_array *indices = &accessor->sparse_indices;
    gltf_array *values = &accessor->sparse_values;
    const json_t *places = json_object_get(sparse, "indices");
    if (!places)
        return GLTF_FAIL(file, sparse, "a sparse accessor needs \"indices\"");
    if (!wend_gltf_size(file, sparse, "count", &indices->count) ||
        !read_component(file, places, indices) || !locate_array(file, places, 1, indices))
        return false;
    *values = (gltf_array){.count = indices->count, .component = accessor->dense.component};
    if (!locate_array(file, json_object_get(sparse, "values"), accessor->width, values))
        return false;
    if (!indices->bytes || !values->bytes || !is_unsigned(indices->component))
        return GLTF_FAIL(file, sparse,
                         "a sparse accessor needs buffer views of unsigned indices and of values");
    file->sparse_count += indices->count;
    if (file->sparse_count > 3 * (uint64_t)GLTF_MAX_TRIANGLES)
        return wend_json_check(file->json, sparse,
                               wend_io_fail(file->json->error, WEND_ERROR_LIMIT,
                                            "the sparse accessors have more than %d values",
                                            3 * GLTF_MAX_TRIANGLES));
    double last = -1;
    for (size_t i = 0; i < indices->count; i++) {
        const double index = number_at(indices, i, 0, false);
        if (index <= last || index >= (double)accessor->dense.count)
            return GLTF_FAIL(file, sparse, "sparse indices must increase, and stay below %zu",
                             accessor->dense.count);
        last = index;
    }
    return true;
}

static bool open_accessor(gltf_file *file, const json_t *json, gltf_accessor *accessor) {
    const json_t *sparse = json_object_get(json, "sparse");
    if (!json_object_get(json, "count"))
        return GLTF_FAIL(file, json, "an accessor needs a \"count\"");
    return wend_gltf_size(file, json, "count", &accessor->dense.count) &&
           wend_json_flag(file->json, json, "normalized", &accessor->normalized) &&
           read_component(file, json, &accessor->dense) &&
           locate_array(file, json, accessor->width, &accessor->dense) &&
           (!sparse || open_sparse(file, sparse, accessor));
}

const gltf_accessor *wend_gltf_accessor(gltf_file *file, const json_t *value, size_t width) {
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    size_t index = GLTF_NONE;
    if (!wend_gltf_index(file, value, "accessors", &index))
        return NULL;
    gltf_accessor *accessor = &file->accessors[index];
    if (accessor->width == width)
        return accessor;
    const json_t *json = gltf_item(file, "accessors", index);
    const char *type = json_string_value(json_object_get(json, "type"));
    if (!type || strcmp(type, types[width]) != 0) {
        (void)GLTF_FAIL(file, value, "accessor %zu must have the \"type\" %s to be used here",
                        index, types[width]);
        return NULL;
    }
    accessor->width = width;
    return open_accessor(file, json, accessor) ? accessor : NULL;
}

bool wend_gltf_holds_indices(const gltf_accessor *accessor) {
    return is_unsigned(accessor->dense.component) && !accessor->normalized;
}

void wend_gltf_element(const gltf_accessor *accessor, size_t index, double *numbers) {
    const gltf_array *array = &accessor->dense;
    for (size_t low = 0, high = accessor->sparse_indices.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const size_t found = (size_t)number_at(&accessor->sparse_indices, middle, 0, false);
        if (found == index) {
            array = &accessor->sparse_values;
            index = middle;
            break;
        }
        low = found < index ? middle + 1 : low;
        high = found < index ? high : middle;
    }
    for (size_t part = 0; part < accessor->width; part++)
        numbers[part] = number_at(array, index, part, accessor->normalized);
}
