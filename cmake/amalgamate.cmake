# Writes the core as two files, wend.h and wend.c, into OUT:
#
#   cmake -DOUT=folder -P cmake/amalgamate.cmake
#
# Each of the project's headers takes the place of its first #include.
cmake_minimum_required(VERSION 3.16)
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)

function(append_file path output)
    get_property(seen GLOBAL PROPERTY seen)
    if(path IN_LIST seen)
        return()
    endif()
    set_property(GLOBAL APPEND PROPERTY seen ${path})
    file(READ ${root}/${path} text)
    string(REGEX MATCHALL "\n#include \"[^\"]+\"" includes "${text}")
    foreach(line ${includes})
        string(REGEX REPLACE ".*\"(.+)\"" "\\1" name ${line})
        if(name MATCHES "^wend/")
            append_file(include/${name} ${output})
        else()
            append_file(src/${name} ${output})
        endif()
    endforeach()
    string(REGEX REPLACE "\n#include \"[^\"]+\"" "" text "${text}")
    file(APPEND ${output} "\n// ---- ${path}\n${text}")
endfunction()

file(READ ${root}/LICENSE licence)
set(head "// Wend's core, generated from its sources: change those, and not this file.\n/*\n${licence}*/\n")
file(WRITE ${OUT}/wend.h "${head}")
append_file(include/wend/wend.h ${OUT}/wend.h)

file(WRITE ${OUT}/wend.c "${head}#include \"wend.h\"\n")
file(GLOB_RECURSE sources RELATIVE ${root} ${root}/src/*.c)
list(FILTER sources EXCLUDE REGEX "^src/io/")
foreach(source ${sources})
    append_file(${source} ${OUT}/wend.c)
endforeach()
