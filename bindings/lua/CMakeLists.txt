# Builds the Lua module's one native library: the core, wend-io if its packages are there, and the shim.
# `luarocks make` runs this. With WEND_QUICK_BUILD in the environment it is not optimised, and compiles in seconds.
cmake_minimum_required(VERSION 3.16)
project(wend-lua LANGUAGES C)

if(DEFINED ENV{WEND_QUICK_BUILD})
    set(CMAKE_BUILD_TYPE None)
    add_compile_definitions(WEND_QUICK_BUILD)
elseif(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

find_package(PkgConfig QUIET)
find_package(Iconv QUIET)
if(PKG_CONFIG_FOUND AND Iconv_FOUND)
    pkg_check_modules(levels QUIET IMPORTED_TARGET jansson>=2.11 expat libpng zlib libzstd)
endif()
option(WEND_BUILD_IO "Read level files and write pictures" ${levels_FOUND})
message(STATUS "Level files and pictures: ${WEND_BUILD_IO}")

# Only the shim is exported, so that the library cannot clash with another copy of Wend.
add_compile_definitions(WEND_API=)
add_subdirectory(../.. core EXCLUDE_FROM_ALL)
if(DEFINED ENV{WEND_QUICK_BUILD})
    set_target_properties(wend-objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

add_library(wend-lua SHARED shim.c)
set_target_properties(wend-lua PROPERTIES PREFIX lib C_STANDARD 11 C_VISIBILITY_PRESET hidden)
target_link_libraries(wend-lua PRIVATE wend::wend)
if(WEND_BUILD_IO)
    target_compile_definitions(wend-lua PRIVATE WEND_LUA_IO)
    target_link_libraries(wend-lua PRIVATE wend::io)
endif()
# Finalizers may still call the library after a closing Lua state has unloaded it.
if(UNIX AND NOT APPLE)
    target_link_options(wend-lua PRIVATE LINKER:-z,nodelete)
endif()

set(LUADIR share/lua/5.1 CACHE STRING "Where the module's folder goes")
install(DIRECTORY wend DESTINATION ${LUADIR} FILES_MATCHING PATTERN *.lua)
install(TARGETS wend-lua LIBRARY DESTINATION ${LUADIR}/wend RUNTIME DESTINATION ${LUADIR}/wend)
