// A pattern of moves: how many leaps a knight needs from the corner of a chessboard.
#include <stdio.h>
#include <wend/wend.h>

static wend_place square(const char *name) {
    return wend_xy(name[0] - 'a', name[1] - '1');
}

static void ride(wend_search *search, const char *from, const char *to) {
    wend_path path;
    if (wend_find(search, square(from), square(to), NULL, &path) == WEND_FOUND)
        printf("%s to %s: %g\n", from, to, path.cost);
    else
        printf("%s to %s: %s\n", from, to, wend_status_name(path.status));
}

int main(void) {
    static const int offsets[8][2] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                      {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
    wend_move leaps[8];
    for (int i = 0; i < 8; i++)
        leaps[i] = (wend_move){.offset = wend_xy(offsets[i][0], offsets[i][1]), .cost = 1};

    wend_map *board = wend_grid_create(8, 8, NULL);
    wend_mover_set_pattern(wend_map_default_mover(board), leaps, 8);

    wend_search *search = wend_search_create(board, NULL);
    ride(search, "a1", "b3");
    ride(search, "a1", "b2");
    ride(search, "a1", "h8");

    // It leaps over its own pieces, but cannot land on them.
    wend_map_set_terrain(board, square("b3"), WEND_WALL);
    wend_map_set_terrain(board, square("c2"), WEND_WALL);
    ride(search, "a1", "h8");

    wend_search_destroy(search);
    wend_map_destroy(board);
    return 0;
}
