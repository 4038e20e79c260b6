# scree::c, the shared library behind scree/scree_c.h. It holds the whole engine, and exports only that header's names.
file(GLOB c_api_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_library(scree_c SHARED ${c_api_sources})
add_library(scree::c ALIAS scree_c)
scree_configure_target(scree_c)
# Its users need no C++ compiler.
set_target_properties(scree_c PROPERTIES INTERFACE_COMPILE_FEATURES "" EXPORT_NAME c CXX_VISIBILITY_PRESET hidden
                                         DEFINE_SYMBOL SCREE_BUILDING_C_LIBRARY)
target_compile_definitions(scree_c PRIVATE SCREE_VERSION="${PROJECT_VERSION}")
target_include_directories(scree_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(scree_c PRIVATE scree::scree fmt::fmt)

# Hidden visibility does not cover the static engine or the standard library's templates. A DLL exports only what is marked.
if(APPLE)
    target_link_options(scree_c PRIVATE "LINKER:-exported_symbol,_scree_*")
elseif(NOT WIN32)
    target_link_options(scree_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
    set_target_properties(scree_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()

if(WIN32)
    # MinGW would call it libscree_c.dll.
    set_target_properties(scree_c PROPERTIES PREFIX "")
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(scree_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
