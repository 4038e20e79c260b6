# Each test_*.py here is one test. The system's Python comes first, since packages.txt installs NumPy and scikit-image for it.
find_program(SCREE_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB python_tests CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/test_*.py)
foreach(file ${python_tests})
    cmake_path(GET file STEM module)
    add_test(NAME Python.${module} COMMAND ${SCREE_PYTHON} -B -m unittest ${module} WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR})
    set_tests_properties(Python.${module} PROPERTIES TIMEOUT 600 LABELS python
                         ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;CC=${CMAKE_C_COMPILER}")
endforeach()
