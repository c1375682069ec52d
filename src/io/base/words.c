// The parts of a line of text: blanks, letters, words and numbers.
#include "io/base/text.h"

#include <stdlib.h>
#include <string.h>

size_t wend_text_blank_length(const char *at) {
    // 0x1A ends a file from DOS. The others are no-break, narrow and zero-width spaces.
    static const char wide[][4] = {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
    if ((uint8_t)*at < 0x80)
        return *at == ' ' || *at == '\t' || *at == '\f' || *at == '\v' || *at == 0x1A;
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++)
        if (strncmp(at, wide[i], strlen(wide[i])) == 0)
            return strlen(wide[i]);
    return 0;
}

const char *wend_text_skip_blanks(const char *at) {
    while (wend_text_blank_length(at))
        at += wend_text_blank_length(at);
    return at;
}

size_t wend_text_trimmed_size(const char *at, size_t size) {
    for (size_t back = 1; back <= 3 && size >= back; back++) {
        if (wend_text_blank_length(at + size - back) == back) {
            size -= back;
            back = 0;
        }
    }
    return size;
}

int wend_text_lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/// How many bytes two texts start with in common, whatever their case.
static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && wend_text_lower_case(a[length]) == wend_text_lower_case(b[length]))
        length++;
    return length;
}

bool wend_text_same_name(const char *a, const char *b) {
    size_t length = shared_length(a, b);
    return !a[length] && !b[length];
}

int32_t wend_text_choice(const char *word, const char *choices) {
    for (int32_t index = 0;; index++) {
        size_t length = strcspn(choices, "|");
        if (shared_length(word, choices) == length && !word[length])
            return index;
        if (!choices[length])
            return -1;
        choices += length + 1;
    }
}

void wend_text_key(const char *name, char *key, size_t size) {
    size_t used = 0;
    for (; *name && used + 1 < size; name++) {
        const int letter = wend_text_lower_case(*name);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
            (uint8_t)letter >= 0x80)
            key[used++] = (char)letter;
    }
    key[used] = '\0';
}

size_t wend_utf8_decode(const char *at, uint32_t *code) {
    static const uint32_t least[5] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)*at;
    const size_t length = 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    *code = length == 1 ? lead : lead & 0xFFU >> length;
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)at[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | ((uint8_t)at[i] & 0x3FU);
    }
    if (length == 1)
        return lead < 0x80;
    const bool surrogate = *code >= 0xD800 && *code < 0xE000;
    return *code >= least[length] && *code <= 0x10FFFF && !surrogate ? length : 0;
}

size_t wend_text_letter_length(const char *at) {
    const size_t length = wend_utf8_decode(at, &(uint32_t){0});
    return length ? length : 1;
}

wend_status wend_text_check_name(const char *name, wend_error *error) {
    for (const char *at = name; *at; at += wend_text_letter_length(at))
        if (!wend_utf8_decode(at, &(uint32_t){0}))
            return wend_io_fail(
                error, WEND_ERROR_FORMAT,
                "a name is not valid UTF-8: it holds the byte 0x%02X; save the file "
                "as UTF-8, or give its --encoding, such as windows-1252",
                (uint8_t)*at);
    return WEND_OK;
}

/// Returns what follows a word that ends at `at`, or NULL if the word goes on.
static const char *end_word(const char *at) {
    return *at && !wend_text_blank_length(at) ? NULL : wend_text_skip_blanks(at);
}

const char *wend_text_after_word(const char *line, const char *word) {
    size_t length = shared_length(line, word);
    return word[length] ? NULL : end_word(line + length);
}

static const char *skip_sign(const char *at) {
    return at + (*at == '-' || *at == '+');
}

static const char *skip_digits(const char *at) {
    return at + strspn(at, "0123456789");
}

bool wend_text_number(const char **at, double *value) {
    enum { MOST_DIGITS = 600, MOST_EXPONENT = 9999 };
    const char *mark = skip_digits(skip_sign(*at));
    const char *fraction = mark + (*mark == '.' || *mark == ',');
    const char *end = skip_digits(fraction);
    const char *next = end;
    long exponent = 0;
    if ((*end == 'e' || *end == 'E') && skip_digits(skip_sign(end + 1)) != skip_sign(end + 1)) {
        exponent = strtol(end + 1, NULL, 10);
        next = skip_digits(skip_sign(end + 1));
    }
    next = end_word(next);
    if (!next || (mark == skip_sign(*at) && end == fraction) || end - *at > MOST_DIGITS)
        return false;
    // The locale chooses strtod's decimal mark, so it gets none: "1.25" becomes "125e-2".
    char plain[MOST_DIGITS + sizeof "e-99999"];
    char *to = plain;
    for (const char *from = *at; from < end; from++)
        if (from < mark || from >= fraction)
            *to++ = *from;
    exponent =
        (long)fmax(fmin((double)exponent, MOST_EXPONENT), -MOST_EXPONENT) - (long)(end - fraction);
    // snprintf() would take longer than strtod() does.
    *to++ = 'e';
    *to++ = exponent < 0 ? '-' : '+';
    for (long power = 10000; power > 0; power /= 10)
        *to++ = (char)('0' + labs(exponent) / power % 10);
    *to = '\0';
    *value = strtod(plain, NULL);
    *at = isfinite(*value) ? next : *at;
    return isfinite(*value);
}

bool wend_text_integer(const char **at, int32_t *value) {
    const char *end = skip_digits(skip_sign(*at));
    const char *next = end_word(end);
    const long long whole = strtoll(*at, NULL, 10);
    if (end == skip_sign(*at) || !next || whole < -INT32_MAX || whole > INT32_MAX)
        return false;
    *value = (int32_t)whole;
    *at = next;
    return true;
}

bool wend_text_place(const char **at, bool with_z, wend_place *place) {
    return wend_text_integer(at, &place->x) && wend_text_integer(at, &place->y) &&
           (!with_z || wend_text_integer(at, &place->z));
}

bool wend_base64_decode(const char *at, uint8_t *bytes, size_t *size) {
    static const char letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0};
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)letters[i]] = (uint8_t)(i + 1);
    *size = 0;
    for (uint32_t bits = 0, held = 0; *at; at++) {
        const uint8_t letter = (uint8_t)*at;
        if (!values[letter] && letter > ' ')
            return !at[strspn(at, "= \t\r\n")];
        if (!values[letter])
            continue;
        bits = bits << 6 | (values[letter] - 1U);
        held += 6;
        if (held >= 8)
            bytes[(*size)++] = (uint8_t)(bits >> (held -= 8));
    }
    return true;
}
