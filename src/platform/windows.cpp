// os.h for Windows. Paths go to the wide calls, so they do not depend on the program's code page.
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#include <winioctl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <locale>
#include <optional>
#include <random>

#include "core/hash.h"
#include "core/try.h"
#include "platform/os.h"

namespace scree::os {
namespace {

namespace fs = std::filesystem;

/// As on POSIX systems, having a file open keeps nobody else from using it.
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr DWORD kReadWrite = GENERIC_READ | GENERIC_WRITE;

Error last_error(DWORD code = GetLastError()) {
    return error_of(std::system_category().default_error_condition(static_cast<int>(code)));
}

/// The threads of core/tasks.cpp last as long as the process, so a DLL that holds their code must too.
[[maybe_unused]] const BOOL kModuleIsPinned = [] {
    HMODULE module = nullptr;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                              reinterpret_cast<LPCWSTR>(&kShareAll), &module);
}();

HANDLE handle_of(const File& file) { return reinterpret_cast<HANDLE>(file.native()); }
HANDLE handle_of(const Child& child) { return reinterpret_cast<HANDLE>(child.id); }
File owning(HANDLE handle) { return File(reinterpret_cast<intptr_t>(handle)); }

Result<File> open_file(const fs::path& path, DWORD access, DWORD disposition,
                       DWORD flags = FILE_ATTRIBUTE_NORMAL) {
    const HANDLE handle = CreateFileW(path.c_str(), access, kShareAll, nullptr, disposition, flags, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return last_error();
    return owning(handle);
}

/// Repeats `call`, which is ReadFile or WriteFile, until it has moved all of `bytes` or moves no more.
template <class Call, class Byte>
Result<size_t> transfer(Call call, const File& file, std::span<Byte> bytes, std::optional<uint64_t> offset) {
    constexpr size_t kMaxCallBytes = size_t{1} << 30;
    size_t done = 0;
    while (done < bytes.size()) {
        const uint64_t position = offset.value_or(0) + done;
        OVERLAPPED place{};
        place.Offset = static_cast<DWORD>(position);
        place.OffsetHigh = static_cast<DWORD>(position >> 32);
        const auto wanted = static_cast<DWORD>(std::min(bytes.size() - done, kMaxCallBytes));
        DWORD count = 0;
        const BOOL moved = call(handle_of(file), &bytes[done], wanted, &count, offset ? &place : nullptr);
        if (moved == FALSE && GetLastError() != ERROR_HANDLE_EOF) return last_error();
        if (count == 0) break;
        done += count;
    }
    return done;
}

Result<> write_all(const File& file, std::span<const std::byte> bytes, std::optional<uint64_t> offset) {
    SCREE_ASSIGN(const size_t written, transfer(WriteFile, file, bytes, offset));
    if (written < bytes.size()) return last_error(ERROR_DISK_FULL);
    return {};
}

/// Unlike FILE_FLAG_DELETE_ON_CLOSE, this can be taken back.
bool set_deleted_on_close(const File& file, bool deleted) {
    FILE_DISPOSITION_INFO info{static_cast<BOOLEAN>(deleted)};
    return SetFileInformationByHandle(handle_of(file), FileDispositionInfo, &info, sizeof info) != FALSE;
}

/// An argument as a program's C runtime will parse it back: backslashes are doubled only before a quote.
std::wstring quote_argument(std::wstring_view argument) {
    std::wstring text = L"\"";
    size_t backslashes = 0;
    for (const wchar_t letter : argument) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

std::wstring widened(std::string_view utf8) { return fs::path(std::u8string(utf8.begin(), utf8.end())); }

/// Starts a process that inherits these two files and no others. Its one thread's handle is closed.
Result<HANDLE> create_process(std::wstring command, const File& input, const File& log) {
    std::array handles{handle_of(input), handle_of(log)};
    for (const HANDLE handle : handles)
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T list_bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &list_bytes);
    std::vector<std::byte> list(list_bytes);

    STARTUPINFOEXW start{};
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = handle_of(input);
    start.StartupInfo.hStdOutput = start.StartupInfo.hStdError = handle_of(log);
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data());
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &list_bytes);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(),
                              sizeof handles, nullptr, nullptr);
    PROCESS_INFORMATION process{};
    const BOOL started = CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE,
                                        EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, nullptr, nullptr,
                                        &start.StartupInfo, &process);
    const DWORD code = GetLastError();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    if (started == FALSE && code == ERROR_FILE_NOT_FOUND)
        return fail(ErrorCode::kUnsupported, "{}", last_error(code));
    if (started == FALSE) return last_error(code);
    CloseHandle(process.hThread);
    return process.hProcess;
}

}  // namespace

Result<File> File::open_to_read(const fs::path& path) { return open_file(path, GENERIC_READ, OPEN_EXISTING); }

Result<File> File::open_to_write(const fs::path& path) {
    return open_file(path, GENERIC_WRITE, OPEN_EXISTING);
}

Result<File> File::create_scratch() {
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error);
    if (error) return error_of(error.default_error_condition());
    std::random_device random;
    SCREE_ASSIGN(File file,
                 open_file(folder / fmt::format("scree-{:08x}{:08x}", random(), random()), kReadWrite,
                           CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE));
    // Only a sparse file can have holes.
    DWORD ignored = 0;
    DeviceIoControl(handle_of(file), FSCTL_SET_SPARSE, nullptr, 0, nullptr, 0, &ignored, nullptr);
    return file;
}

Result<size_t> File::read(std::span<std::byte> bytes) const { return transfer(ReadFile, *this, bytes, {}); }

Result<> File::write(std::span<const std::byte> bytes) const { return write_all(*this, bytes, {}); }

Result<size_t> File::read_at(uint64_t offset, std::span<std::byte> bytes) const {
    return transfer(ReadFile, *this, bytes, offset);
}

Result<> File::write_at(uint64_t offset, std::span<const std::byte> bytes) const {
    return write_all(*this, bytes, offset);
}

void File::punch_hole(uint64_t offset, uint64_t size) const {
    FILE_ZERO_DATA_INFORMATION range{};
    range.FileOffset.QuadPart = static_cast<LONGLONG>(offset);
    range.BeyondFinalZero.QuadPart = static_cast<LONGLONG>(offset + size);
    DWORD ignored = 0;
    DeviceIoControl(handle_of(*this), FSCTL_SET_ZERO_DATA, &range, sizeof range, nullptr, 0, &ignored,
                    nullptr);
}

Result<> File::sync() const {
    if (FlushFileBuffers(handle_of(*this)) == FALSE) return last_error();
    return {};
}

Result<> File::close() {
    if (*this && CloseHandle(reinterpret_cast<HANDLE>(std::exchange(native_, kNone))) == FALSE)
        return last_error();
    return {};
}

Result<Draft> create_draft(const fs::path& path, const fs::path& target) {
    // The rename would fail too, but only after all the work.
    const DWORD attributes = GetFileAttributesW(target.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
        return last_error(ERROR_ACCESS_DENIED);
    SCREE_ASSIGN(File file, open_file(path, kReadWrite | DELETE, CREATE_NEW));
    const bool vanishes = set_deleted_on_close(file, true);
    return Draft{std::move(file), path, !vanishes};
}

Result<> keep(Draft& draft) {
    if (!draft.kept && !set_deleted_on_close(draft.file, false)) return last_error();
    draft.kept = true;
    return {};
}

Result<> replace(const fs::path& from, const fs::path& to) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == FALSE)
        return last_error();
    return {};
}

// Windows has no streams in memory, so the bytes go through a scratch file.
Result<std::FILE*> open_memory_stream(std::span<char> bytes) {
    SCREE_ASSIGN(const File file, File::create_scratch());
    SCREE_TRY(file.write(std::as_bytes(bytes)));
    SetFilePointer(handle_of(file), 0, nullptr, FILE_BEGIN);
    HANDLE copy = nullptr;
    const HANDLE self = GetCurrentProcess();
    if (DuplicateHandle(self, handle_of(file), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) == FALSE)
        return last_error();
    const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(copy), _O_RDONLY | _O_BINARY);
    std::FILE* const stream = descriptor < 0 ? nullptr : _fdopen(descriptor, "rb");
    if (stream != nullptr) return stream;
    if (descriptor < 0) CloseHandle(copy);
    if (descriptor >= 0) _close(descriptor);
    return error_of(std::errc::too_many_files_open);
}

// The lock is the existence of a named mutex, which goes when its last handle is closed. Its name comes from
// the folder's identity and the file's name in capitals, so that every spelling of the path gives the same.
Result<File> lock_path(const fs::path& path) {
    const Result<File> folder = open_file(path.parent_path(), 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    BY_HANDLE_FILE_INFORMATION identity{};
    if (!folder || GetFileInformationByHandle(handle_of(*folder), &identity) == FALSE) return File();
    std::wstring file_name = path.filename();
    CharUpperW(file_name.data());
    uint64_t hash = 0;
    for (const wchar_t letter : file_name) hash = mix64(hash ^ letter);
    const std::string name = fmt::format("Global\\scree-{:x}-{:x}-{:x}-{:x}", identity.dwVolumeSerialNumber,
                                         identity.nFileIndexHigh, identity.nFileIndexLow, hash);
    const HANDLE mutex = CreateMutexA(nullptr, FALSE, name.c_str());
    const DWORD code = GetLastError();
    File lock = mutex != nullptr ? owning(mutex) : File();
    // Access is denied to another user's mutex.
    if (code == ERROR_ALREADY_EXISTS || code == ERROR_ACCESS_DENIED)
        return fail(ErrorCode::kLocked, "another process has it open for writing");
    return lock;
}

fs::path cache_root() {
    const wchar_t* const folder = _wgetenv(L"LOCALAPPDATA");
    return folder != nullptr ? folder : L"";
}

Result<Child> spawn(std::vector<std::string> arguments, Draft& output, const File& log) {
    // The child opens the output by name. Most programs cannot while a handle has the right to delete it.
    SCREE_TRY(keep(output));
    SCREE_ASSIGN(output.file, open_file(output.path, kReadWrite, OPEN_EXISTING));
    std::wstring command;
    for (const std::string& argument : arguments) command += quote_argument(widened(argument)) + L' ';
    // An absolute path cannot be taken for an option or a URL.
    std::error_code ignored;
    command += quote_argument(fs::absolute(output.path, ignored).native());

    constexpr DWORD kPipeBytes = 1 << 20;
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (CreatePipe(&reading, &writing, nullptr, kPipeBytes) == FALSE) return last_error();
    File input = owning(writing);
    SCREE_ASSIGN(const HANDLE process, create_process(std::move(command), owning(reading), log));
    return Child{reinterpret_cast<intptr_t>(process), std::move(input)};
}

bool feed(const Child& child, std::span<const std::byte> bytes) {
    return static_cast<bool>(child.input.write(bytes));
}

void kill(const Child& child) { TerminateProcess(handle_of(child), EXIT_FAILURE); }

ExitStatus wait(Child child) {
    (void)child.input.close();
    WaitForSingleObject(handle_of(child), INFINITE);
    DWORD code = 0;
    GetExitCodeProcess(handle_of(child), &code);
    CloseHandle(handle_of(child));
    return {.code = static_cast<int>(code)};
}

}  // namespace scree::os

#ifdef SCREE_WRAPPED_DO_IN
/// Makes std::filesystem::path take a string as UTF-8; module.cmake says why. Invalid bytes become U+FFFD.
extern "C" std::codecvt_base::result SCREE_WRAPPED_DO_IN(const void* /*facet*/, std::mbstate_t& /*state*/,
                                                         const char* from, const char* from_end,
                                                         const char*& from_next, wchar_t* to, wchar_t* to_end,
                                                         wchar_t*& to_next) {
    const int count = MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to,
                                          static_cast<int>(to_end - to));
    from_next = count > 0 ? from_end : from;
    to_next = to + count;
    return from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::error;
}
#endif
