# cmake --install, the package file for find_package(scree), and the .deb that CPack makes.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scree)
set_target_properties(scree_formats PROPERTIES EXPORT_NAME formats)
install(TARGETS scree scree_formats EXPORT scree_targets)
if(TARGET scree_app)
    set_target_properties(scree_app PROPERTIES EXPORT_NAME app)
    install(TARGETS scree_app EXPORT scree_targets)
    install(TARGETS scree_program)
endif()
install(EXPORT scree_targets NAMESPACE scree:: FILE screeTargets.cmake DESTINATION ${package_folder})
install(DIRECTORY include/scree TYPE INCLUDE)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DOCDIR})

get_property(searches GLOBAL PROPERTY SCREE_SEARCHES)
list(JOIN searches "\n" searches)
file(CONFIGURE OUTPUT screeConfig.cmake @ONLY CONTENT [[
# Defines scree::scree and, if it was built, scree::app. Both are static, so their own libraries are found first.
@searches@
include("${CMAKE_CURRENT_LIST_DIR}/screeTargets.cmake")
]])
# A program that was written for one release builds with every later one.
write_basic_package_version_file(screeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/screeConfig.cmake ${PROJECT_BINARY_DIR}/screeConfigVersion.cmake
        DESTINATION ${package_folder})

file(STRINGS packages.txt libraries REGEX "^build .*(-dev|pkg-config|glslang-tools|spirv-tools)$")
list(TRANSFORM libraries REPLACE "^build +" "")
list(JOIN libraries ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Scree project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg")
include(CPack)
