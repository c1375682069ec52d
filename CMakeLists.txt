cmake_minimum_required(VERSION 3.16)
project(wend VERSION 0.1.0 DESCRIPTION "Pathfinding for games" LANGUAGES C)

# Embedded in another project, Wend builds its core alone, and needs no other package.
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    set(WEND_ALONE ON)
    option(BUILD_TESTING "Build the tests, which need cmocka" ON)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
    endif()
else()
    set(WEND_ALONE OFF)
endif()
option(WEND_BUILD_IO "Build wend-io and the wend command, which need Jansson, Expat, libpng, zlib and zstd" ${WEND_ALONE})
option(WEND_BUILD_BENCH "Build the benchmark, which needs libtcod, Boost.Graph and Detour" OFF)
option(WEND_BUILD_GAME "Build the example game, which needs SDL2" OFF)
option(WEND_WERROR "Treat warnings as errors" OFF)

function(wend_configure target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
            $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
            $<$<BOOL:${WEND_WERROR}>:-Werror>)
    endif()
endfunction()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
    src/base/*.c src/map/*.c src/search/*.c src/bake/*.c src/field/*.c src/crowd/*.c src/save/*.c
    src/draw/*.c)
add_library(wend ${core_sources})
add_library(wend::wend ALIAS wend)
wend_configure(wend)
target_include_directories(wend PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
if(UNIX)
    target_link_libraries(wend PUBLIC m)
endif()

if(WEND_BUILD_IO)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.11)
    pkg_check_modules(readers REQUIRED IMPORTED_TARGET expat libpng zlib libzstd)

    file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS src/io/*.c)
    add_library(wend-io ${io_sources})
    add_library(wend::io ALIAS wend-io)
    wend_configure(wend-io)
    target_include_directories(wend-io PRIVATE src)
    target_link_libraries(wend-io PUBLIC wend PRIVATE PkgConfig::jansson PkgConfig::readers)

    find_package(Threads REQUIRED)
    file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
    add_executable(wend-cli ${cli_sources})
    wend_configure(wend-cli)
    set_target_properties(wend-cli PROPERTIES OUTPUT_NAME wend)
    target_compile_definitions(wend-cli PRIVATE _POSIX_C_SOURCE=200809L)
    target_link_libraries(wend-cli PRIVATE wend-io PkgConfig::jansson Threads::Threads)
endif()

if(WEND_ALONE)
    if(BUILD_TESTING)
        enable_testing()
        add_subdirectory(tests)
    endif()
    add_subdirectory(examples)

    # web/Makefile builds the JavaScript module. This is for the warnings and the linter.
    file(GLOB glue_sources CONFIGURE_DEPENDS web/glue/*.c)
    add_library(wend-glue OBJECT EXCLUDE_FROM_ALL ${glue_sources})
    wend_configure(wend-glue)
    target_link_libraries(wend-glue PRIVATE wend)
    # Only JavaScript calls its functions.
    target_compile_options(wend-glue PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-Wno-missing-prototypes>)
endif()
if(WEND_BUILD_BENCH)
    add_subdirectory(bench)
endif()
