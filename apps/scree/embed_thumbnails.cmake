# Writes OUTPUT, a source file that defines embedded_thumbnails() with the bytes of each .bmp file in FOLDER.
file(GLOB files ${FOLDER}/*.bmp)
set(arrays "")
set(entries "")
foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "    static const uint8_t ${name}[] = {${bytes}};\n")
    string(APPEND entries "        {\"${name}\", ${name}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"sandbox/ui/scene_gallery.h\"

std::map<std::string, std::span<const uint8_t>> scree::sandbox::embedded_thumbnails() {
${arrays}    return {
${entries}    };
}
")
