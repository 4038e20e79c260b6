find_library(SCREE_TEEM_LIBRARY teem REQUIRED)
find_path(SCREE_TEEM_HEADERS teem/nrrd.h REQUIRED)
target_include_directories(scree_formats SYSTEM PRIVATE ${SCREE_TEEM_HEADERS})
target_link_libraries(scree_formats PRIVATE ${SCREE_TEEM_LIBRARY})

# DCMTK's own package files ask for libraries that only its network and sound tools use.
find_path(SCREE_DCMTK_HEADERS dcmtk/dcmdata/dcfilefo.h REQUIRED)
target_include_directories(scree_formats SYSTEM PRIVATE ${SCREE_DCMTK_HEADERS})
foreach(library dcmjpeg dcmjpls dcmdata oflog ofstd)
    find_library(SCREE_DCMTK_${library} ${library} REQUIRED)
    target_link_libraries(scree_formats PRIVATE ${SCREE_DCMTK_${library}})
endforeach()

scree_search(find_package TIFF 4.5 REQUIRED)
scree_search(pkg_check_modules scree_openjpeg REQUIRED IMPORTED_TARGET GLOBAL libopenjp2)
scree_search(find_package JPEG REQUIRED)
# libzip's own package file asks for its command-line tools.
scree_search(pkg_check_modules scree_zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
target_link_libraries(scree_formats PRIVATE TIFF::TIFF JPEG::JPEG PkgConfig::scree_openjpeg PkgConfig::scree_zip)

if(MINGW)
    # scripts/build_windows.sh links these statically. Their headers otherwise declare the functions of DLLs.
    target_compile_definitions(scree_formats PRIVATE OPJ_STATIC TEEM_STATIC)
endif()
