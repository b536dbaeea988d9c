#include "platform/child_process.hpp"

#include "win32.hpp"

namespace platform {
namespace {

/// A word that the child's C library reads back as it is: backslashes are doubled only before a quote.
std::wstring quoted_word(const std::wstring& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t c : word) {
        text.append(c == L'"' ? backslashes + 1 : 0, L'\\').append(1, c);
        backslashes = c == L'\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, L'\\') + L'"';
}

/// A copy of the handle that a child may inherit, or null.
HANDLE inheritable(HANDLE handle) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

HANDLE output_for_child(const std::filesystem::path& file, DWORD own_stream) {
    return inheritable(file.empty() ? GetStdHandle(own_stream) : Handle(file, GENERIC_WRITE).get());
}

HANDLE as_handle(std::intptr_t number) {
    return reinterpret_cast<HANDLE>(number);
}

}  // namespace

ChildProcess::ChildProcess(Launch launch) {
    constexpr DWORD kPipeBytes = 1 << 18;
    std::wstring line;
    for (const std::string& word : launch.command) {
        line += (line.empty() ? L"" : L" ") + quoted_word(to_wide(word));
    }
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    if (CreatePipe(&read_end, &write_end, nullptr, kPipeBytes) == 0) {
        throw std::system_error(last_error());
    }
    Handle ours(write_end);
    const Handle in(inheritable(Handle(read_end).get()));
    const Handle out(output_for_child(launch.out, STD_OUTPUT_HANDLE));
    const Handle err(output_for_child(launch.err, STD_ERROR_HANDLE));
    STARTUPINFOW start{.cb = sizeof(STARTUPINFOW),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = in.get(),
                       .hStdOutput = out.get(),
                       .hStdError = err.get()};
    PROCESS_INFORMATION started{};
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                       launch.folder.empty() ? nullptr : launch.folder.c_str(), &start, &started) == 0) {
        throw std::system_error(last_error());
    }
    CloseHandle(started.hThread);
    process_ = reinterpret_cast<std::intptr_t>(started.hProcess);
    input_ = reinterpret_cast<std::intptr_t>(ours.release());
}

ChildProcess::~ChildProcess() {
    // Windows has no polite way to end a program, so one that ends with its input first gets the time to do that.
    constexpr DWORD kMillisecondsToEnd = 1000;
    const Handle process(as_handle(process_));
    CloseHandle(as_handle(input_));
    if (WaitForSingleObject(process.get(), kMillisecondsToEnd) != WAIT_OBJECT_0) {
        TerminateProcess(process.get(), 0);
        WaitForSingleObject(process.get(), INFINITE);
    }
}

void ChildProcess::send(std::string_view bytes) const {
    DWORD sent = 0;
    WriteFile(as_handle(input_), bytes.data(), static_cast<DWORD>(bytes.size()), &sent, nullptr);
}

std::optional<int> ChildProcess::exit_status() {
    if (DWORD status = 0; !status_ && WaitForSingleObject(as_handle(process_), 0) == WAIT_OBJECT_0) {
        GetExitCodeProcess(as_handle(process_), &status);
        status_ = status == STATUS_CONTROL_C_EXIT ? 0 : static_cast<int>(status);
    }
    return status_;
}

}  // namespace platform
