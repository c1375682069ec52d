# Installs the libraries, the headers, the command and its manual, with what CMake and pkg-config need
# to find them wherever the folder is moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY wend_libraries)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wend)
install(TARGETS ${libraries} EXPORT wend INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/wend TYPE INCLUDE PATTERN internal EXCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(EXPORT wend NAMESPACE wend:: FILE wend-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(wend-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/wend-config-version.cmake DESTINATION ${package_folder})

set(pkgconfig_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH to_headers ${pkgconfig_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
function(wend_install_pkgconfig name summary needs)
    configure_file(cmake/wend.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
wend_install_pkgconfig(wend "${PROJECT_DESCRIPTION}" "Libs.private: -lm")

if(WEND_BUILD_IO)
    list(JOIN readers_LDFLAGS " " flags)
    wend_install_pkgconfig(wend-io "Level files and pictures for Wend"
        "Requires: wend\nLibs.private: ${flags}")
    install(TARGETS wend-cli)
    if(UNIX AND NOT APPLE)
        foreach(target wend-cli ${libraries})
            file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
            set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/${to_libraries}")
        endforeach()
    endif()
    if(NOT CMAKE_CROSSCOMPILING)
        add_custom_command(TARGET wend-cli POST_BUILD COMMAND ${CMAKE_COMMAND}
            -DWEND=$<TARGET_FILE:wend-cli> -DOUT=${PROJECT_BINARY_DIR}/wend.1
            -P ${PROJECT_SOURCE_DIR}/cmake/manual.cmake)
        install(FILES ${PROJECT_BINARY_DIR}/wend.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
endif()

if(WEND_ALONE)
    set(CPACK_PACKAGE_CONTACT "The Wend maintainers")
    set(CPACK_PACKAGE_DESCRIPTION "Finds paths on grids, volumes and graphs, and moves units along them.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
        "libjansson-dev, libexpat1-dev, libpng-dev, zlib1g-dev, libzstd-dev")
    set(CPACK_SOURCE_PACKAGE_FILE_NAME wend-${PROJECT_VERSION})
    string(REGEX REPLACE "[^A-Za-z0-9/_-]" "." root ${PROJECT_SOURCE_DIR})
    set(CPACK_SOURCE_IGNORE_FILES "^${root}/(build|[.]git$|[.]git/|[.]cache)"
        "^${root}/web/(node_modules|dist|objects)")
    include(CPack)
endif()
