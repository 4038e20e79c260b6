# The tests of submissions dispatch a kernel of the library.
target_include_directories(test_gpu PRIVATE ${PROJECT_BINARY_DIR}/generated)
