file(GLOB examples CONFIGURE_DEPENDS *.c)
file(GLOB outputs CONFIGURE_DEPENDS expected/*.txt)
# This one reads a level's file.
if(NOT TARGET wend-io)
    list(FILTER examples EXCLUDE REGEX "/bots[.]c$")
    list(FILTER outputs EXCLUDE REGEX "/bots[.]txt$")
endif()
foreach(source ${examples})
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    wend_configure(example_${name})
    target_link_libraries(example_${name} PRIVATE wend)
endforeach()
if(TARGET wend-io)
    target_link_libraries(example_bots PRIVATE wend-io)
endif()

# NAME.c must print what expected/NAME.txt holds. Those outputs rest on no tie between paths.
foreach(output ${outputs})
    get_filename_component(name ${output} NAME_WE)
    add_test(NAME example_${name} COMMAND ${CMAKE_COMMAND}
        -DPROGRAM=$<TARGET_FILE:example_${name}>
        -DEXPECTED=${output}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
