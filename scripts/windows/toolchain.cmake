# Cross-compiles for 64-bit Windows with Debian's MinGW, against the libraries that build_libraries.sh installs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
# Only the POSIX variant of GCC 12 has std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# Everything is linked statically, so that no DLL of MinGW's or of a library's has to be shipped.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
set(ZLIB_USE_STATIC_LIBS ON)

get_filename_component(scree_windows_prefix ${CMAKE_CURRENT_LIST_DIR}/../../build-windows/libraries/prefix ABSOLUTE)
set(CMAKE_FIND_ROOT_PATH ${scree_windows_prefix} /usr/x86_64-w64-mingw32)
set(CMAKE_SYSTEM_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${scree_windows_prefix}/lib/pkgconfig:/usr/x86_64-w64-mingw32/lib/pkgconfig)
