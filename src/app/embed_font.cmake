# Writes OUTPUT, the source behind font.h, from the file FONT. String literals compile far faster than a list of
# numbers, but MSVC takes none of over 16 KB, so the font is cut into parts.
set(part_bytes 4000)
file(SIZE ${FONT} size)
math(EXPR last "${size} - 1")
file(WRITE ${OUTPUT} "#include \"app/font.h\"\nnamespace scree::app {\nstd::string built_in_font() {\n"
                     "using namespace std::string_view_literals;\nstd::string bytes;\n")
foreach(offset RANGE 0 ${last} ${part_bytes})
    file(READ ${FONT} part OFFSET ${offset} LIMIT ${part_bytes} HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" part "${part}")
    file(APPEND ${OUTPUT} "bytes += \"${part}\"sv;\n")
endforeach()
file(APPEND ${OUTPUT} "return bytes;\n}\n}\n")
