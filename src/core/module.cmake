find_path(SCREE_FAST_FLOAT_HEADERS fast_float/fast_float.h REQUIRED)
target_include_directories(scree SYSTEM PRIVATE ${SCREE_FAST_FLOAT_HEADERS})
