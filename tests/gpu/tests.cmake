# The tests of submissions dispatch a kernel of the library.
target_include_directories(test_gpu PRIVATE ${PROJECT_BINARY_DIR}/generated)
# The test of the device's limits reads every kernel's SPIR-V.
target_compile_definitions(test_gpu PRIVATE SCREE_GENERATED_DIR="${PROJECT_BINARY_DIR}/generated")
