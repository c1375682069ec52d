// A font of pen strokes, for the text of a PNG. Its widths are near those of the usual sans-serif
// fonts, so they lay out an SVG's text too.
#include "io/picture/surface.h"

enum { UNITS_PER_EM = 17, CAPITAL_HEIGHT = 12, LETTER_GAP = 3, REPLACEMENT = 0xFFFD };

/// The letters from the space to the tilde, and one for all others. A point is two digits of base
/// 36: x, and y down from the top of a capital, with the baseline at c. A space lifts the pen. The
/// pen bends toward a point that follows a ~, and between two such passes through their middle.
// clang-format off
static const char *const glyphs[] = {
    /*   */ "", "0008 0c0c", "0003 3033", "301c 705c 0484 0888",
    /* $ */ "72~6141~0103~0546~7779~7b3b~1b0a 404d",
    /* % */ "02~00~4042~45~0502 7a~77~b7ba~bc~7c7a 902c",
    /* & */ "9c23~10~6062~6436~0709~0c4c~8c96", "0003", "30~03~0b3e", "00~33~3b0e",
    /* * */ "3036 0165 6105", "434b 0787", "1b1c0e", "0747", "0c0c", "500d",
    /* 0 */ "06~00~7076~7c~0c06", "12404c 1c7c", "02~1040~7073~7548~1a0c7c",
    /* 3 */ "01~2040~7073~7536~7679~7c3c~1c0b", "6c600989", "701005~2535~7578~7c3c~1c0b",
    /* 6 */ "60~0007~0c~7c78~7545~1507", "00702c", "36~06~00~70~7646 36~06~0c~7c~7646",
    /* 9 */ "1c~7c75~70~0004~0737~6775", "0404 0c0c", "1414 1b1c0e", "73077b", "0575 0979",
    /* < */ "03770b", "01~1030~6063~65~3638 3c3c",
    /* @ */ "84~33~3a88 8488~8b~cb~c0~00~0e9d", "0c408c 1878", "000c4c~8c~8646 0646~76~704000",
    /* C */ "91~7050~0006~0c5c~7c9b", "000c3c~9c96~903000", "70000c7c 0666", "70000c 0666",
    /* G */ "91~7050~0006~0c5c~8c9b9656", "000c 808c 0686", "000c", "4049~4c1c0c", "000c 7007 258c",
    /* L */ "000c7c", "0c0059a0ac", "0c008c80", "06~00~a0a6~ac~0c06", "0c0040~80~874707",
    /* Q */ "06~00~a0a6~ac~0c06 6a9e", "0c0040~80~864606 468c", "71~6040~0003~0546~8779~7c4c~1c0b",
    /* T */ "0080 404c", "0008~0c~8c8880", "004c80", "003c629cc0", "008c 800c", "004680 464c",
    /* Z */ "00800c8c", "30000e3e", "005d", "00303e0e", "053065", "0e7e", "0022",
    /* a */ "14~2333~63666c 6737~07~0c3c~5c6a", "000c 07~03~73~7c~0c08", "64~5343~03~0c4c~5c6b",
    /* d */ "707c 77~73~03~0c~7c78", "0777~73~03~0c4c~5c6b", "50~20222c 0353",
    /* g */ "737c~7g3g~2g1f 77~73~03~0c~7c78", "000c 06~1343~63666c", "0000 030c", "2020 232e~2g0g",
    /* k */ "000c 6309 276c", "000c", "030c 06~1333~53565c 56~6383~a3a6ac", "030c 06~1343~63666c",
    /* o */ "07~03~73~7c~0c07", "030g 07~03~73~7c~0c08", "737g 77~73~03~0c~7c78", "030c 07~1343",
    /* s */ "54~4333~0305~0737~686a~6c3c~1c0b", "202a~2c5c 0353", "0309~0c2c~5c69 636c", "033c63",
    /* w */ "032c548ca3", "036c 630c", "033c 632f~1g0g", "03630c6c", "40~2022~2707~272c~2e4e",
    /* | */ "000f", "00~2022~2747~272c~2e0e", "08~25~5976", "01717c0c01",
};
// clang-format on

_Static_assert(sizeof glyphs / sizeof *glyphs == '~' - ' ' + 2, "a glyph for each letter");

uint32_t wend_letter_read(const char **text) {
    uint32_t code = 0;
    const size_t length = wend_utf8_decode(*text, &code);
    *text += length ? length : 1;
    // A whole invalid sequence becomes one replacement.
    while (!length && ((uint8_t)(*text)[0] & 0xC0) == 0x80)
        ++*text;
    const bool control = code < ' ' || (code >= 0x7F && code < 0xA0);
    return !length || control || (code & 0xFFFE) == 0xFFFE ? REPLACEMENT : code;
}

/// Latin-1 letters lose their accents.
static const char *glyph_of(uint32_t letter) {
    static const char plain[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    if (letter >= 0xC0 && letter <= 0xFF)
        letter = (uint8_t)plain[letter - 0xC0];
    return glyphs[(letter <= '~' ? letter : '~' + 1) - ' '];
}

static int digit(char sign) {
    return sign <= '9' ? sign - '0' : sign - 'a' + 10;
}

static int advance_of(const char *glyph) {
    int most = *glyph ? 0 : 2;
    for (const char *at = glyph; *at; at += 2) {
        at += *at == ' ' || *at == '~';
        most = digit(*at) > most ? digit(*at) : most;
    }
    return most + LETTER_GAP + (most == 0);
}

double wend_letters_width(const char *text, double size) {
    double units = 0;
    while (*text) {
        const uint32_t letter = wend_letter_read(&text);
        // East Asian letters are square.
        units += letter >= 0x2E80 ? UNITS_PER_EM : advance_of(glyph_of(letter));
    }
    return units * size / UNITS_PER_EM;
}

typedef struct font_pen {
    wend_raster *raster;
    wend_point corner; ///< Of the letter.
    double unit, width;
    uint32_t color;
} font_pen;

static wend_point point_at(const font_pen *pen, const char *digits) {
    return (wend_point){pen->corner.x + digit(digits[0]) * pen->unit,
                        pen->corner.y + digit(digits[1]) * pen->unit};
}

static wend_point between(wend_point a, wend_point b, double share) {
    return (wend_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static void stroke_curve(const font_pen *pen, wend_point from, wend_point bend, wend_point to) {
    enum { PIECES = 5 };
    wend_point last = from;
    for (int i = 1; i <= PIECES; i++) {
        const double share = (double)i / PIECES;
        const wend_point next =
            between(between(from, bend, share), between(bend, to, share), share);
        wend_raster_line(pen->raster, last, next, pen->width, pen->color);
        last = next;
    }
}

static void stroke_glyph(const font_pen *pen, const char *glyph) {
    wend_point last = {0};
    for (const char *at = glyph; *at; at += 2) {
        if (at == glyph || *at == ' ') {
            at += *at == ' ';
            last = point_at(pen, at);
        } else if (*at == '~') {
            const wend_point bend = point_at(pen, ++at);
            const wend_point to =
                at[2] == '~' ? between(bend, point_at(pen, at + 3), 0.5) : point_at(pen, at + 2);
            stroke_curve(pen, last, bend, to);
            last = to;
        } else {
            wend_raster_line(pen->raster, last, point_at(pen, at), pen->width, pen->color);
            last = point_at(pen, at);
        }
    }
}

static void stroke_text(font_pen pen, const char *text) {
    while (*text) {
        const char *glyph = glyph_of(wend_letter_read(&text));
        stroke_glyph(&pen, glyph);
        pen.corner.x += advance_of(glyph) * pen.unit;
    }
}

void wend_raster_text(wend_raster *raster, const char *text, const wend_lettering *lettering) {
    const double unit = lettering->size / UNITS_PER_EM;
    const double shift = lettering->from_left ? 0 : wend_letters_width(text, lettering->size) / 2;
    const wend_point corner = {lettering->at.x - shift + LETTER_GAP * unit / 2,
                               lettering->at.y - CAPITAL_HEIGHT * unit / 2};
    const double width = unit * (lettering->bold ? 2 : 1.55);
    if (lettering->halo)
        stroke_text((font_pen){raster, corner, unit, width + 3, PAPER_COLOR}, text);
    stroke_text((font_pen){raster, corner, unit, width, lettering->color}, text);
}
