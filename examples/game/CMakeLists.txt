find_package(PkgConfig REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)

add_executable(wend-game main.c meadow.c level.c rules.c controls.c art.c panel.c paint.c
    rehearsal.c)
wend_configure(wend-game)
target_link_libraries(wend-game PRIVATE wend PkgConfig::sdl2)

add_test(NAME example_game COMMAND wend-game --rehearse)
set_tests_properties(example_game PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy)
