target_link_libraries(test_land PRIVATE SQLite::SQLite3)
