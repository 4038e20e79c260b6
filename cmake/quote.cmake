# Turns FILE, which is preprocessed GLSL, into a list of C++ characters. MSVC takes no string literal of over 16 KB.
file(READ ${FILE} text)
string(REGEX REPLACE "#(line|extension GL_GOOGLE)[^\n]*" "" text "${text}")
string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
string(HEX "${text}" bytes)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
file(WRITE ${FILE} "${bytes}\n")
