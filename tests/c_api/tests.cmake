target_link_libraries(test_c_api PRIVATE scree::c)

add_test(NAME CApi.ExampleKeepsEveryCell COMMAND first_program_c)
set_tests_properties(CApi.ExampleKeepsEveryCell PROPERTIES LABELS c_api TIMEOUT 600
                     PASS_REGULAR_EXPRESSION "^2176 cells of sand, 6400 of water\nWrote pond.png\n$")

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME CApi.ExportsOnlyTheNamesOfItsHeader
             COMMAND ${CMAKE_CURRENT_LIST_DIR}/check_exports.sh ${CMAKE_NM} $<TARGET_FILE:scree_c>
                     ${PROJECT_SOURCE_DIR}/include/scree/scree_c.h)
    # The C API has no switch for the validation layer, so the loader is asked for it.
    add_test(NAME CApi.ReadbackPassesValidation COMMAND test_c_api --gtest_filter=CPicture.Frames*)
    set_tests_properties(CApi.ReadbackPassesValidation PROPERTIES TIMEOUT 600
                         ENVIRONMENT VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation FAIL_REGULAR_EXPRESSION "Validation Error")
    set_tests_properties(CApi.ExportsOnlyTheNamesOfItsHeader CApi.ReadbackPassesValidation PROPERTIES LABELS c_api)
endif()
