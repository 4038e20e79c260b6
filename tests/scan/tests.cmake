find_package(nlohmann_json REQUIRED)
target_link_libraries(test_scan PRIVATE nlohmann_json::nlohmann_json)
# It sorts the edges of large meshes.
set_source_files_properties(scan/surface.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O2>)
