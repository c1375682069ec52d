# Each test_*.c is a program of its own. The others here are what they share.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET GLOBAL cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(wend-test-support STATIC ${support_sources})
wend_configure(wend-test-support)
target_include_directories(wend-test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wend-test-support PUBLIC wend-static PkgConfig::cmocka)

function(wend_add_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.c)
    foreach(source ${sources})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        wend_configure(${name})
        target_link_libraries(${name} PRIVATE wend-test-support ${ARGN})
        add_test(NAME ${name} COMMAND ${name})
    endforeach()
endfunction()

wend_add_tests(core)
find_package(Threads REQUIRED)
target_link_libraries(test_threads PRIVATE Threads::Threads)

add_executable(test_crowd_soak soak/test_crowd_soak.c soak/scene.c soak/terrain.c)
wend_configure(test_crowd_soak)
target_link_libraries(test_crowd_soak PRIVATE wend-test-support)
add_test(NAME test_crowd_soak COMMAND test_crowd_soak)

add_executable(test_vast vast/test_vast.c)
wend_configure(test_vast)
target_link_libraries(test_vast PRIVATE wend-test-support)

add_executable(same_scenario same/scenario.c)
wend_configure(same_scenario)
target_link_libraries(same_scenario PRIVATE wend)
file(STRINGS same/hash.txt hash)
add_test(NAME same_scenario COMMAND same_scenario)
set_tests_properties(same_scenario PROPERTIES PASS_REGULAR_EXPRESSION "^${hash}\n$")

if(WEND_BUILD_IO)
    add_subdirectory(io)
endif()
