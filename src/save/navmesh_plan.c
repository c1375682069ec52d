// A saved plan. Its numbers are packed as bits, in an exponential Golomb code. A height is saved as
// the difference from the plane through the three before it, so level ground and ramps take almost
// no room.
#include "save/navmesh_floors.h"

enum { MAX_CODE_BITS = 33, MAX_PLAN_HEIGHTS = 1 << 24, POINT_ORDER = 8, HEIGHT_ORDER = 1 };

typedef struct bit_codec {
    wend_codec *bytes;
    wend_memory *memory;
    uint32_t byte, used; ///< The one in hand, and how many of its bits have been written or read.
} bit_codec;

static uint32_t code_bit(bit_codec *bits, uint32_t bit) {
    uint8_t byte = (uint8_t)(bits->byte | bit << bits->used);
    if (bits->bytes->in ? bits->used == 0 : bits->used == 7)
        wend_code_bytes(bits->bytes, &byte, 1);
    bit = (uint32_t)byte >> bits->used & 1U;
    bits->used = (bits->used + 1) % 8;
    bits->byte = bits->used ? byte : 0;
    return bit;
}

/// Returns the number that has been written or read. `order` bits are spent on even the smallest.
static uint64_t code_natural(bit_codec *bits, uint64_t value, uint32_t order) {
    const bool reads = bits->bytes->in != NULL;
    const uint64_t shifted = reads ? 0 : value + (1U << order);
    uint32_t length = order;
    while (!code_bit(bits, shifted >> length == 1))
        if (!codec_check(bits->bytes, ++length <= MAX_CODE_BITS))
            return 0;
    uint64_t whole = 1;
    while (length-- > 0)
        whole = whole << 1 | code_bit(bits, shifted >> length & 1U);
    return whole - (1U << order);
}

/// A count that is read is at most `most`.
static void code_bounded(bit_codec *bits, uint32_t *value, uint64_t most) {
    const uint64_t coded = code_natural(bits, *value, 0);
    if (bits->bytes->in)
        *value = codec_check(bits->bytes, coded <= most) ? (uint32_t)coded : 0;
}

/// A number that is read lies from `min` to `max`.
static int32_t code_near(bit_codec *bits, int32_t value, int32_t guess, uint32_t order, int32_t min,
                         int32_t max) {
    const int64_t gap = (int64_t)value - guess;
    const uint64_t coded = code_natural(bits, (uint64_t)(gap < 0 ? -2 * gap - 1 : 2 * gap), order);
    const int64_t read = guess + (coded % 2 ? -(int64_t)(coded / 2) - 1 : (int64_t)(coded / 2));
    return codec_check(bits->bytes, read >= min && read <= max) ? (int32_t)read : min;
}

static void code_point(bit_codec *bits, wend_coord2 *point, wend_coord2 guess, uint32_t order,
                       wend_plane_box within) {
    const int32_t x = code_near(bits, point->x, guess.x, order, within.min.x, within.max.x);
    const int32_t y = code_near(bits, point->y, guess.y, order, within.min.y, within.max.y);
    if (bits->bytes->in)
        *point = (wend_coord2){x, y};
}

static int32_t code_level(bit_codec *bits, int32_t height, int32_t guess) {
    return code_near(bits, height, guess, 4, -WEND_NAVMESH_RANGE, WEND_NAVMESH_RANGE);
}

/// Gives a reader room for more items, if the bytes that are left could hold them.
#define PLAN_ROOM(bits, array, count, capacity, more)                                              \
    ((bits)->bytes->in &&                                                                          \
     codec_need((bits)->bytes,                                                                     \
                RESERVE((bits)->memory, array, capacity, (uint64_t)(count) + (more)),              \
                WEND_ERROR_MEMORY))

static uint64_t bits_left(const bit_codec *bits) {
    return min_u64(8 * (uint64_t)codec_left(bits->bytes) + 8, INT32_MAX);
}

static wend_plane_box tile_and_around(const wend_floor_plan *plan) {
    return plane_box_grown((wend_plane_box){plan->corner, plan->corner}, 3 * plan->side);
}

static int32_t guess_height(const uint16_t *heights, uint32_t index, uint32_t columns) {
    const int32_t before = index % columns ? heights[index - 1] : 0;
    const int32_t above = index >= columns ? heights[index - columns] : 0;
    return before + above -
           (index % columns && index >= columns ? heights[index - columns - 1] : 0);
}

/// Each run of heights that are as guessed is followed by one that is not.
static void code_sheet_heights(bit_codec *bits, uint16_t *heights, const wend_sheet *sheet) {
    const uint32_t count = sheet_height_count(sheet);
    const uint32_t columns = max_uint(sheet_columns(sheet), 1);
    const int32_t most = min_int((sheet->high - sheet->low) >> sheet->shift, UINT16_MAX);
    const bool reads = bits->bytes->in != NULL;
    for (uint32_t i = 0; i < count && bits->bytes->status == WEND_OK; i++) {
        uint32_t run = 0;
        while (!reads && i + run < count &&
               heights[i + run] == guess_height(heights, i + run, columns))
            run++;
        code_bounded(bits, &run, count - i);
        for (; run > 0; run--, i++)
            if (reads)
                heights[i] = (uint16_t)clamp_double(guess_height(heights, i, columns), 0, most);
        if (i == count)
            break;
        const int32_t height =
            code_near(bits, heights[i], guess_height(heights, i, columns), HEIGHT_ORDER, 0, most);
        if (reads)
            heights[i] = (uint16_t)height;
    }
}

static void code_loop(bit_codec *bits, wend_floor_plan *plan, wend_loop *loop) {
    uint32_t terrain = (uint32_t)(loop->terrain - GROUND_LOOP);
    code_bounded(bits, &terrain, TERRAIN_COUNT);
    code_bounded(bits, &loop->count, bits_left(bits) / POINT_ORDER);
    if (PLAN_ROOM(bits, plan->points, plan->point_count, plan->point_capacity, loop->count)) {
        *loop = (wend_loop){plan->point_count, loop->count, (int32_t)terrain + GROUND_LOOP};
        plan->point_count += loop->count;
    }
    for (uint32_t i = 0; i < loop->count && bits->bytes->status == WEND_OK; i++) {
        wend_coord2 *point = &plan->points[loop->first + i];
        code_point(bits, point, i ? point[-1] : plan->corner, POINT_ORDER, tile_and_around(plan));
    }
}

static void code_sheet_frame(bit_codec *bits, const wend_floor_plan *plan, wend_sheet *sheet) {
    const wend_coord2 end = {plan->corner.x + plan->side, plan->corner.y + plan->side};
    const wend_coord2 cells = {plan->cells, plan->cells};
    code_point(bits, &sheet->box.min, plan->corner, 0,
               (wend_plane_box){plan->corner, {end.x - 1, end.y - 1}});
    code_point(bits, &sheet->box.max, end, 0,
               (wend_plane_box){{sheet->box.min.x + 1, sheet->box.min.y + 1}, end});
    code_point(bits, &sheet->samples.min, (wend_coord2){0}, 3,
               (wend_plane_box){{0}, {cells.x - 1, cells.y - 1}});
    code_point(bits, &sheet->samples.max, sheet->samples.min, 3,
               (wend_plane_box){{sheet->samples.min.x + 1, sheet->samples.min.y + 1}, cells});
    sheet->low = code_level(bits, sheet->low, 0);
    sheet->high = code_level(bits, sheet->high, sheet->low);
    codec_check(bits->bytes, sheet->low <= sheet->high);
    uint32_t terrain = sheet->terrain;
    code_bounded(bits, &terrain, TERRAIN_COUNT - 1);
    sheet->terrain = (wend_terrain)terrain;
    code_bounded(bits, &sheet->shift, 24);
    code_bounded(bits, &sheet->loop_count, bits_left(bits) / 2);
}

static void code_sheet(bit_codec *bits, wend_floor_plan *plan, uint32_t number) {
    wend_sheet sheet = bits->bytes->in ? (wend_sheet){0} : plan->sheets[number];
    code_sheet_frame(bits, plan, &sheet);
    const uint32_t heights = sheet_height_count(&sheet);
    if (codec_check(bits->bytes, plan->height_count + heights <= MAX_PLAN_HEIGHTS) &&
        PLAN_ROOM(bits, plan->heights, plan->height_count, plan->height_capacity, heights) &&
        PLAN_ROOM(bits, plan->loops, plan->loop_count, plan->loop_capacity, sheet.loop_count) &&
        PLAN_ROOM(bits, plan->sheets, plan->sheet_count, plan->sheet_capacity, 1)) {
        sheet.first_height = plan->height_count;
        sheet.first_loop = plan->loop_count;
        plan->height_count += heights;
        plan->loop_count += sheet.loop_count;
        plan->sheets[plan->sheet_count++] = sheet;
    }
    if (heights > 0 && bits->bytes->status == WEND_OK)
        code_sheet_heights(bits, plan->heights + sheet.first_height, &sheet);
    for (uint32_t i = 0; i < sheet.loop_count && bits->bytes->status == WEND_OK; i++) {
        wend_loop loop = bits->bytes->in ? (wend_loop){0} : plan->loops[sheet.first_loop + i];
        code_loop(bits, plan, &loop);
        if (bits->bytes->in)
            plan->loops[sheet.first_loop + i] = loop;
    }
}

static void code_leap(bit_codec *bits, wend_floor_plan *plan, uint32_t number) {
    const wend_floor_leap leap = bits->bytes->in ? (wend_floor_leap){0} : plan->leaps[number];
    wend_coord2 from = coord2_of(leap.from);
    wend_coord2 to = coord2_of(leap.to);
    code_point(bits, &from, plan->corner, POINT_ORDER, tile_and_around(plan));
    code_point(bits, &to, from, POINT_ORDER, tile_and_around(plan));
    const int32_t start = code_level(bits, leap.from.z, 0);
    const int32_t end = code_level(bits, leap.to.z, start);
    const bool is_jump = code_bit(bits, leap.kind == WEND_KIND_JUMP);
    const int32_t hurdle = is_jump ? max_int(code_level(bits, leap.hurdle, 0), 0) : 0;
    if (PLAN_ROOM(bits, plan->leaps, plan->leap_count, plan->leap_capacity, 1))
        plan->leaps[plan->leap_count++] =
            (wend_floor_leap){{from.x, from.y, start},
                              {to.x, to.y, end},
                              is_jump ? WEND_KIND_JUMP : WEND_KIND_DROP,
                              hurdle};
}

void wend_code_floor_plan(wend_codec *codec, wend_floor_plan *plan, wend_memory *memory) {
    bit_codec bits = {codec, memory, 0, 0};
    uint32_t sheets = plan->sheet_count;
    uint32_t leaps = plan->leap_count;
    code_bounded(&bits, &sheets, bits_left(&bits));
    for (uint32_t i = 0; i < sheets && codec->status == WEND_OK; i++)
        code_sheet(&bits, plan, i);
    code_bounded(&bits, &leaps, bits_left(&bits));
    for (uint32_t i = 0; i < leaps && codec->status == WEND_OK; i++)
        code_leap(&bits, plan, i);
    while (bits.used > 0)
        code_bit(&bits, 0);
}
