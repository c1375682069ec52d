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

/// One graph in each form: from 1 to 3 costs 2.5, and back 6.
#define SAMPLE_NEIGHBORS                                                                           \
    "{\"1\":[[\"2\",1.5],[\"4\",3]],\n\"2\":[[\"3\",1]],\n\"3\":[[\"4\",3]],\n\"4\":[[\"1\",3],["  \
    "\"3\",3]]}\n"
#define SAMPLE_EDGES "from,to,cost,one_way\n1,2,1.5,yes\n2,3,1,yes\n1,4,3,no\n4,3,3,no\n"
#define SAMPLE_DIMACS                                                                              \
    "p sp 4 6\nc four nodes\na 1 2 1.5\na 2 3 1\na 1 4 3\na 4 1 3\na 4 3 3\na 3 4 3\n"

/// The level above as a scene, and stood on end as a volume.
#define SAMPLE_SCENE                                                                               \
    "{\"bounds\":[0,0,3,3],\n\"objects\":[{\"shape\":\"polyline\",\n\"points\":[[1.5,0],[1.5,1.5]" \
    "]}]}\n"
#define SAMPLE_VOXELS "voxel 3 1 3\n1 0 0\n1 0 1\n"
#define SAMPLE_VOXEL_SCENARIO "version 1\nv.3dmap\n0 0 0 2 0 0 6 3\n0 0 0 0 0 2 2 1\n"

#endif
