#include "host/process.hpp"

#include "core/text.hpp"

#include <array>
#include <cerrno>
#include <future>
#include <mutex>
#include <system_error>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
extern char** environ;
#endif

namespace rigmyride {
namespace {

namespace fs = std::filesystem;

/// A child that inherited another's pipe would hold it open.
std::mutex startMutex;

struct CloseStream {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

struct Pipe {
    Stream reading;
    Stream writing;
};

std::string restOf(std::FILE* stream) {
    std::string text;
    std::array<char, 4096> block{};
    while (std::feof(stream) == 0 && std::ferror(stream) == 0)
        text.append(block.data(), std::fread(block.data(), 1, block.size(), stream));
    return text;
}

#ifdef _WIN32
using Child = HANDLE;

Pipe makePipe() {
    std::array<int, 2> ends{};
    if (_pipe(ends.data(), 1 << 20, _O_BINARY | _O_NOINHERIT) != 0)
        throw std::system_error(errno, std::generic_category(), "can't make a pipe");
    return {Stream(_fdopen(ends[0], "rb")), Stream(_fdopen(ends[1], "wb"))};
}

/// Backslashes are plain unless a quotation mark follows them.
std::wstring quotedArgument(const std::wstring& argument) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : argument) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L"\" ";
}

Child start(const fs::path& program, const std::vector<std::string>& arguments, std::FILE* output,
            std::FILE* errors) {
    std::wstring line = quotedArgument(program.native());
    for (const std::string& argument : arguments)
        line += quotedArgument(toPath(argument).native());
    const auto inherited = [](std::FILE* stream) {
        const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        return handle;
    };
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdOutput = inherited(output);
    startup.hStdError = inherited(errors);
    PROCESS_INFORMATION made{};
    if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                        &made))
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category(),
                                "can't start " + toText(program));
    CloseHandle(made.hThread);
    return made.hProcess;
}

Outcome waitFor(Child child) {
    DWORD status = 0;
    WaitForSingleObject(child, INFINITE);
    GetExitCodeProcess(child, &status);
    CloseHandle(child);
    if (status > 255) return {std::nullopt, "exception " + std::to_string(status), {}, {}};
    return {static_cast<int>(status), "exit status " + std::to_string(status), {}, {}};
}
#else
using Child = pid_t;

Pipe makePipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "can't make a pipe");
    for (const int end : ends)
        fcntl(end, F_SETFD, FD_CLOEXEC);
#ifdef F_SETPIPE_SZ
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
#endif
    return {Stream(fdopen(ends[0], "rb")), Stream(fdopen(ends[1], "wb"))};
}

Child start(const fs::path& program, std::vector<std::string> arguments, std::FILE* output,
            std::FILE* errors) {
    arguments.insert(arguments.begin(), program.native());
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t index = 0; index < arguments.size(); ++index)
        pointers[index] = arguments[index].data();
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
    Child child = 0;
    const int failure = posix_spawnp(&child, program.c_str(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        throw std::system_error(failure, std::generic_category(), "can't start " + toText(program));
    return child;
}

Outcome waitFor(Child child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR) return {std::nullopt, "a status that was lost, since SIGCHLD is ignored", {}, {}};
    if (WIFSIGNALED(status)) return {std::nullopt, "signal " + std::to_string(WTERMSIG(status)), {}, {}};
    return {WEXITSTATUS(status), "exit status " + std::to_string(WEXITSTATUS(status)), {}, {}};
}
#endif

} // namespace

struct Process::Native {
    Child child{};
    Stream output;
    std::future<std::string> errors;
};

Process::Process(const fs::path& program, const std::vector<std::string>& arguments)
    : native_(std::make_unique<Native>()) {
    const std::scoped_lock lock(startMutex);
    Pipe output = makePipe();
    Pipe errors = makePipe();
    native_->child = start(program, arguments, output.writing.get(), errors.writing.get());
    native_->output = std::move(output.reading);
    native_->errors =
        std::async(std::launch::async, [stream = std::move(errors.reading)] { return restOf(stream.get()); });
}

Process::~Process() {
    if (!native_->output) return;
    native_->output.reset();
    waitFor(native_->child);
}

std::size_t Process::read(std::span<char> bytes) {
    return bytes.empty() ? 0 : std::fread(bytes.data(), 1, bytes.size(), native_->output.get());
}

Outcome Process::finish() {
    std::string output = restOf(native_->output.get());
    native_->output.reset();
    Outcome outcome = waitFor(native_->child);
    outcome.output = std::move(output);
    outcome.errors = native_->errors.get();
    return outcome;
}

std::string reportedError(const Outcome& outcome) {
    const std::string_view marker = "\nerror: ";
    const std::string lines = "\n" + outcome.errors;
    const std::size_t start = lines.rfind(marker);
    return start == std::string::npos ? "" : std::string(trimmed(lines.substr(start + marker.size())));
}

fs::path ownExecutable() {
#ifdef _WIN32
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
#elif defined(__APPLE__)
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    return fs::canonical(path.data());
#else
    return fs::read_symlink("/proc/self/exe");
#endif
}

std::FILE* takeStandardOutput() {
#ifdef _WIN32
    const int own = _dup(1);
    _dup2(2, 1);
    _setmode(own, _O_BINARY);
    std::FILE* stream = _fdopen(own, "wb");
#else
    const int own = dup(STDOUT_FILENO);
    std::FILE* stream = own < 0 ? nullptr : fdopen(own, "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);
#endif
    if (stream == nullptr) throw std::system_error(errno, std::generic_category(), "standard output");
    return stream;
}

} // namespace rigmyride
