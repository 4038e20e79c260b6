# Its own CMake target would give every source of the library a definition that only exports its symbols.
find_library(SCREE_MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
target_link_libraries(scree PRIVATE ${SCREE_MESHOPTIMIZER_LIBRARY})
