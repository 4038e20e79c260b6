target_link_libraries(test_stream PRIVATE SQLite::SQLite3)
