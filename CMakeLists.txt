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
include(CMakeDependentOption)
option(WEND_BUILD_IO "Build wend-io and the command, which need the packages in README.md" ${WEND_ALONE})
cmake_dependent_option(WEND_BUILD_SHARED "Build shared libraries beside the static ones" ${WEND_ALONE}
    "NOT BUILD_SHARED_LIBS;NOT WIN32" OFF)
option(WEND_INSTALL "Add the rules that install and package Wend" ${WEND_ALONE})
option(WEND_BUILD_BENCH "Build the benchmark, which needs libtcod, Boost.Graph and Detour" OFF)
option(WEND_BUILD_GAME "Build the example game, which needs SDL2" OFF)
option(WEND_BUILD_FUZZ "Build the fuzzers, which need clang and the tests" OFF)
option(WEND_WERROR "Treat warnings as errors" OFF)

function(wend_configure target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
        target_compile_options(${target} PRIVATE
            -fno-fast-math -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
            $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
            $<$<BOOL:${MINGW}>:-Wno-float-conversion> # Its own isfinite() sets that off.
            $<$<BOOL:${WEND_WERROR}>:-Werror>)
    endif()
endfunction()

# Makes the library NAME, known to users as wend::ALIAS, from the objects in NAME-objects. With
# WEND_BUILD_SHARED the same objects also make NAME-shared, or wend::ALIAS-shared.
function(wend_add_library name alias)
    add_library(${name}-objects OBJECT ${ARGN})
    wend_configure(${name}-objects)
    target_include_directories(${name}-objects PRIVATE include src)
    set_target_properties(${name}-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${name}-objects PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    if(WIN32 AND BUILD_SHARED_LIBS)
        target_compile_definitions(${name}-objects PRIVATE WEND_MAKING_DLL)
    endif()
    add_library(${name} $<TARGET_OBJECTS:${name}-objects>)
    if(WEND_BUILD_SHARED)
        add_library(${name}-shared SHARED $<TARGET_OBJECTS:${name}-objects>)
    endif()
    foreach(ending "" -shared)
        if(NOT TARGET ${name}${ending})
            continue()
        endif()
        add_library(wend::${alias}${ending} ALIAS ${name}${ending})
        set_target_properties(${name}${ending} PROPERTIES OUTPUT_NAME ${name}
            EXPORT_NAME ${alias}${ending} VERSION ${PROJECT_VERSION} SOVERSION 0)
        target_include_directories(${name}${ending} INTERFACE
            $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
        target_link_libraries(${name}${ending} PUBLIC $<$<BOOL:${UNIX}>:m>)
        set_property(GLOBAL APPEND PROPERTY wend_libraries ${name}${ending})
    endforeach()
endfunction()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS src/io/*.c)
list(REMOVE_ITEM core_sources ${io_sources})
wend_add_library(wend wend ${core_sources})

if(WEND_BUILD_IO)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.11)
    pkg_check_modules(readers REQUIRED IMPORTED_TARGET jansson expat libpng zlib libzstd)

    wend_add_library(wend-io io ${io_sources})
    target_include_directories(wend-io-objects SYSTEM PRIVATE ${readers_INCLUDE_DIRS})
    target_link_libraries(wend-io PUBLIC wend PRIVATE ${readers_LDFLAGS})
    if(WEND_BUILD_SHARED)
        target_link_libraries(wend-io-shared PUBLIC wend-shared PRIVATE ${readers_LDFLAGS})
    endif()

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
if(WEND_BUILD_FUZZ)
    add_subdirectory(fuzz)
endif()
if(WEND_INSTALL)
    include(cmake/install.cmake)
endif()
