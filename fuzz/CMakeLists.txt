# Each *.c here is a libFuzzer program, which fuzz/run knows how to start. Only the target `fuzzers`
# builds them, and that takes clang with the Makefile's SANITIZE flags.
if(NOT BUILD_TESTING OR NOT WEND_BUILD_IO)
    message(FATAL_ERROR "WEND_BUILD_FUZZ needs BUILD_TESTING and WEND_BUILD_IO.")
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(wend-fuzz-support STATIC EXCLUDE_FROM_ALL ${support_sources})
wend_configure(wend-fuzz-support)
target_include_directories(wend-fuzz-support PUBLIC .)
target_compile_definitions(wend-fuzz-support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(wend-fuzz-support PUBLIC wend-test-support wend-io-static PkgConfig::readers)

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
    wend_configure(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE wend-fuzz-support -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
endforeach()
target_link_libraries(fuzz_requests PRIVATE wend-commands)
