// The other process of the platform's tests. Subprocess gives it the path of its output as the last argument.
//   echo WORD... OUTPUT   writes each word on a line, and then all of its input
//   fail OUTPUT           prints two lines, and exits with status 7
//   hold PATH OUTPUT      claims PATH, starts to replace it, writes "ready", and waits for the end of its
//   input
#include <scree/file_access.h>

#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "platform/disk.h"

namespace {

std::string all_input() {
#ifdef _WIN32
    _setmode(0, _O_BINARY);
#endif
    return {std::istreambuf_iterator<char>(std::cin), {}};
}

scree::Result<> hold(const std::filesystem::path& path, std::ostream& output) {
    SCREE_ASSIGN(const std::shared_ptr<void> claim, scree::claim_path(path));
    SCREE_ASSIGN(scree::io::OutputFile file, scree::io::OutputFile::create(path));
    SCREE_TRY(file.write("half"));
    output << "ready" << std::flush;
    all_input();
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    std::ofstream output(words.back(), std::ios::binary);
    if (words[0] == "hold") return hold(words[1], output) ? 0 : 1;
    if (words[0] == "echo") {
        for (size_t i = 1; i + 1 < words.size(); ++i) output << words[i] << '\n';
        output << all_input();
        return 0;
    }
    std::cerr << "first line\nsecond line\n";
    return 7;
}
