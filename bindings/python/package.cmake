# The target scree_python puts the package, with a copy of the C library, in the folder `python` of the build.
set(python_package ${PROJECT_BINARY_DIR}/python/scree)
file(GLOB python_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/scree/*.py ${CMAKE_CURRENT_LIST_DIR}/scree/py.typed)
# The old files are removed and not overwritten, which would crash a Python that has the library loaded.
add_custom_command(OUTPUT ${python_package}/__init__.py DEPENDS scree_c ${python_sources} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E rm -rf ${python_package}
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${python_package}
                   COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:scree_c> ${python_sources} ${python_package}
                   COMMENT "Assembling the Python package")
add_custom_target(scree_python ALL DEPENDS ${python_package}/__init__.py)
