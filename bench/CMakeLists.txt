enable_language(CXX)
if(NOT TARGET wend-io)
    message(FATAL_ERROR "The benchmark reads maps, so it needs WEND_BUILD_IO")
endif()
find_path(TCOD_INCLUDE_DIR libtcod/path.h)
find_library(TCOD_LIBRARY tcod)
find_path(BOOST_GRAPH_INCLUDE_DIR boost/graph/astar_search.hpp)
find_path(DETOUR_INCLUDE_DIR recastnavigation/DetourCrowd.h)
find_library(RECAST_LIBRARY Recast)
find_library(DETOUR_LIBRARY Detour)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd)
find_library(DETOUR_TILE_CACHE_LIBRARY DetourTileCache)
if(NOT TCOD_INCLUDE_DIR OR NOT TCOD_LIBRARY OR NOT BOOST_GRAPH_INCLUDE_DIR
        OR NOT DETOUR_INCLUDE_DIR OR NOT DETOUR_LIBRARY OR NOT DETOUR_CROWD_LIBRARY
        OR NOT DETOUR_TILE_CACHE_LIBRARY OR NOT RECAST_LIBRARY)
    message(FATAL_ERROR "The benchmark needs libtcod, Boost.Graph and Detour: run scripts/need bench")
endif()
find_package(Threads REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(wend-bench ${bench_sources} ../tests/support/body_sweep.c)
wend_configure(wend-bench)
set_target_properties(wend-bench PROPERTIES
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_compile_definitions(wend-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(wend-bench PRIVATE ../tests/support)
target_include_directories(wend-bench SYSTEM PRIVATE
    ${TCOD_INCLUDE_DIR} ${BOOST_GRAPH_INCLUDE_DIR} ${DETOUR_INCLUDE_DIR})
target_link_libraries(wend-bench PRIVATE wend-io-static
    ${TCOD_LIBRARY} ${DETOUR_CROWD_LIBRARY} ${DETOUR_TILE_CACHE_LIBRARY} ${DETOUR_LIBRARY}
    ${RECAST_LIBRARY} ${CMAKE_DL_LIBS} Threads::Threads)

# The peers run at their best whatever the build type.
set_source_files_properties(peer_boost.cpp peer_tcod.c textbook.c theta.c PROPERTIES
    COMPILE_OPTIONS -O3 COMPILE_DEFINITIONS NDEBUG)
