add_library(wend-io-test-support STATIC command.c files.c)
wend_configure(wend-io-test-support)
target_link_libraries(wend-io-test-support PUBLIC wend-test-support wend-io-static)
target_compile_definitions(wend-io-test-support
    PUBLIC _XOPEN_SOURCE=700
    PRIVATE WEND_COMMAND="$<TARGET_FILE:wend-cli>" WEND_LEVELS="${PROJECT_SOURCE_DIR}/levels")
add_dependencies(wend-io-test-support wend-cli)

wend_add_tests(. wend-io-test-support)
target_link_libraries(test_images PRIVATE PkgConfig::readers)
target_link_libraries(test_starved PRIVATE PkgConfig::readers)
target_link_libraries(test_pictures PRIVATE PkgConfig::readers)

add_test(NAME test_published_lengths_odd COMMAND test_published_lengths)
set_tests_properties(test_published_lengths PROPERTIES ENVIRONMENT WEND_HALF=0)
set_tests_properties(test_published_lengths_odd PROPERTIES ENVIRONMENT WEND_HALF=1)
set_tests_properties(test_published_lengths test_published_lengths_odd PROPERTIES
    SKIP_REGULAR_EXPRESSION "SKIPPED")

add_test(NAME example_first_path COMMAND example_first_path)
set_tests_properties(example_first_path PROPERTIES PASS_REGULAR_EXPRESSION
    "^0,0 south(east)?\n([0-2],[0-7] [a-z]+\n)+([3-9],[7-9] [a-z]+\n)*9,9 none\n$")
