scree_choose_system_source(${CMAKE_CURRENT_LIST_DIR}/posix.cpp ${CMAKE_CURRENT_LIST_DIR}/windows.cpp)

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # This standard library turns a path into a string as UTF-8, but a string into a path byte by byte. The linker
    # redirects the latter conversion, std::codecvt<wchar_t, char>::do_in, to a function in windows.cpp.
    set(scree_do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/windows.cpp PROPERTY COMPILE_DEFINITIONS SCREE_WRAPPED_DO_IN=__wrap_${scree_do_in})
    target_link_options(scree INTERFACE LINKER:--wrap=${scree_do_in},--undefined=__wrap_${scree_do_in})
endif()
