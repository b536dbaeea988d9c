// There is one desktop, so the tests take turns at it.

#include <windows.h>

#include <map>
#include <stdexcept>

#include "runtime_loader/viewer/screen.hpp"

namespace bspview::testing {
namespace {

HWND viewer_window() {
    HWND window = nullptr;
    // The window of an OffscreenContext is of the same class.
    do {
        window = FindWindowExW(nullptr, window, L"GLFW30", nullptr);
    } while (window != nullptr && IsWindowVisible(window) == 0);
    return window != nullptr ? window : throw std::runtime_error("the viewer has no window");
}

void press(const std::string& key, DWORD flags) {
    const std::map<std::string, int> named{
        {"Control_L", VK_LCONTROL}, {"Escape", VK_ESCAPE}, {"Tab", VK_TAB}, {"space", VK_SPACE}};
    int code = VkKeyScanA(key.at(0)) & 0xff;
    if (key.size() > 1) {
        code = key[0] == 'F' ? VK_F1 + std::stoi(key.substr(1)) - 1 : named.at(key);
    }
    keybd_event(static_cast<BYTE>(code), static_cast<BYTE>(MapVirtualKeyW(code, MAPVK_VK_TO_VSC)), flags, 0);
}

}  // namespace

struct Screen::State {
    HANDLE turn = CreateMutexW(nullptr, FALSE, L"bspc tests' screen");
};

Screen::Screen(const support::GameFolder& /*folder*/) : state_(std::make_unique<State>()) {
    WaitForSingleObject(state_->turn, INFINITE);
}

Screen::~Screen() {
    ReleaseMutex(state_->turn);
    CloseHandle(state_->turn);
}

std::vector<std::string> Screen::command_for(std::vector<std::string> command) const {
    return command;
}

void Screen::send(const std::vector<std::string>& input) const {
    // As long as xdotool holds a key.
    constexpr DWORD kMillisecondsOfAPress = 12;
    HWND window = viewer_window();
    SetForegroundWindow(window);
    for (std::size_t i = 0; i < input.size();) {
        const std::string& verb = input[i++];
        const std::string& word = input.at(i++);
        if (verb == "mousemove") {
            POINT place{std::stoi(word), std::stoi(input.at(i++))};
            ClientToScreen(window, &place);
            SetCursorPos(place.x, place.y);
        } else if (verb == "mousemove_relative") {
            mouse_event(MOUSEEVENTF_MOVE, std::stoi(word), std::stoi(input.at(i++)), 0, 0);
        } else if (verb == "key" || verb == "keydown" || verb == "keyup") {
            if (verb != "keyup") {
                press(word, 0);
                Sleep(kMillisecondsOfAPress);
            }
            if (verb != "keydown") {
                press(word, KEYEVENTF_KEYUP);
            }
        } else {
            throw std::runtime_error("there is no such input on Windows: " + verb);
        }
    }
}

}  // namespace bspview::testing
