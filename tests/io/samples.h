// One small file of each format. The three levels are one level, which each scenario fits.
#ifndef WEND_TESTS_IO_SAMPLES_H
#define WEND_TESTS_IO_SAMPLES_H

#define SAMPLE_DRAWING ".#.\n.#.\n...\n"
#define SAMPLE_TEXT "SXE\n.#.\n.O.\n"
#define SAMPLE_JSON "[[1,0,1],\n[1,\"X\",1.0],\n\"...\"]\n"
#define SAMPLE_MAP "type octile\nheight 3\nwidth 3\nmap\n.@.\n.T.\n.G.\n"

#define SAMPLE_SCENARIO "version 1\n0\ta.map\t3\t3\t0\t0\t2\t0\t6\n0\ta.map\t3\t3\t0\t0\t0\t2\t2\n"

/// Builds the wall between its two queries, with the patches in "a.patch".
#define SAMPLE_CHANGES                                                                             \
    "version 2\nheight 3\nwidth 3\ncost 1 octile\npatch a.patch\ncommands\n"                       \
    "Q 0 0 0 2 0 2\nP 0 1 1 0\nQ 0 0 0 2 0 6\n"
#define SAMPLE_PATCHES                                                                             \
    "type patch\npatches 2\npatch 0\nheight 1\nwidth 2\nmap\n..\n"                                 \
    "patch 1\nheight 2\nwidth 1\nmap\n@\nT\n"

#endif
