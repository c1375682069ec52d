// The parts of a line of text: blanks, letters, words and numbers.
#include "io/text.h"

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

size_t wend_text_letter_length(const char *at) {
    uint8_t lead = (uint8_t)*at;
    size_t length = lead > 0xF4 ? 1 : 1U + (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
    for (size_t i = 1; i < length; i++)
        if (((uint8_t)at[i] & 0xC0) != 0x80)
            return 1;
    return length;
}

/// Returns what follows a word that ends at `at`, or NULL if the word goes on.
static const char *end_word(const char *at) {
    return *at && !wend_text_blank_length(at) ? NULL : wend_text_skip_blanks(at);
}

const char *wend_text_after_word(const char *line, const char *word) {
    size_t length = shared_length(line, word);
    return word[length] ? NULL : end_word(line + length);
}

/// Adds digits to `value`, and returns how many there were.
static int32_t read_digits(const char **at, double *value) {
    int32_t count = 0;
    for (; **at >= '0' && **at <= '9' && count < 300; ++*at, count++)
        *value = *value * 10 + (**at - '0');
    return count;
}

static double read_sign(const char **at) {
    if (**at != '-' && **at != '+')
        return 1;
    return *(*at)++ == '-' ? -1 : 1;
}

bool wend_text_number(const char **at, double *value) {
    const char *next = *at;
    double sign = read_sign(&next);
    double digits = 0;
    int32_t whole = read_digits(&next, &digits);
    int32_t decimals = 0;
    if (*next == '.' || *next == ',') {
        next++;
        decimals = read_digits(&next, &digits);
    }
    double exponent = 0;
    if (*next == 'e' || *next == 'E') {
        next++;
        double exponent_sign = read_sign(&next);
        if (read_digits(&next, &exponent) == 0)
            return false;
        exponent *= exponent_sign;
    }
    exponent -= decimals;
    double scale = 1;
    for (int32_t i = 0; i < fabs(exponent) && isfinite(scale); i++)
        scale *= 10;
    *value = sign * (exponent < 0 ? digits / scale : digits * scale);
    next = end_word(next);
    if (!next || whole + decimals == 0 || !isfinite(*value))
        return false;
    *at = next;
    return true;
}

bool wend_text_integer(const char **at, int32_t *value) {
    const char *next = *at;
    double sign = read_sign(&next);
    double digits = 0;
    if (read_digits(&next, &digits) == 0 || digits > INT32_MAX)
        return false;
    next = end_word(next);
    if (!next)
        return false;
    *value = (int32_t)(sign * digits);
    *at = next;
    return true;
}

bool wend_text_place(const char **at, bool with_z, wend_place *place) {
    return wend_text_integer(at, &place->x) && wend_text_integer(at, &place->y) &&
           (!with_z || wend_text_integer(at, &place->z));
}
