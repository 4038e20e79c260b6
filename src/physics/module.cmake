find_package(Bullet REQUIRED)
target_include_directories(scree SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(scree PRIVATE ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
