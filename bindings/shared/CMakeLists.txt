foreach(name scenario baseline)
    add_executable(wend-${name} ${name}.c)
    wend_configure(wend-${name})
    target_link_libraries(wend-${name} PRIVATE wend)
endforeach()

add_test(NAME bindings_scenario COMMAND ${CMAKE_COMMAND}
    -DPROGRAM=$<TARGET_FILE:wend-scenario>
    -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/scenario.txt
    -P ${PROJECT_SOURCE_DIR}/examples/check.cmake)
