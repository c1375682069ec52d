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
    if (*at && !wend_text_blank_length(at))
        return NULL;
    while (wend_text_blank_length(at))
        at += wend_text_blank_length(at);
    return at;
}

const char *wend_text_after_word(const char *line, const char *word) {
    for (; *word; word++, line++)
        if (*line != *word && *line != *word - 'a' + 'A')
            return NULL;
    return end_word(line);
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
    if (read_digits(&next, &digits) == 0 || digits > INT32_MAX || !end_word(next))
        return false;
    *value = (int32_t)(sign * digits);
    *at = end_word(next);
    return true;
}
