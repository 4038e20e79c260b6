add_executable(first_program first_program.cpp)
scree_configure_target(first_program)
target_link_libraries(first_program PRIVATE scree::scree)

if(TARGET scree::app)
    add_executable(maze maze.cpp)
    scree_configure_target(maze)
    target_link_libraries(maze PRIVATE scree::scree scree::app)
endif()
