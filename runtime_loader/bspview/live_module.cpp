#include "bspview/live_module.hpp"

#include <fmt/core.h>

#include <utility>

#include "bspview/errors.hpp"
#include "bspview/host.hpp"
#include "bspview/whole_library.hpp"

namespace bspview {
namespace {

/// In bytes.
constexpr std::size_t kLargestState = std::size_t{1} << 30;
/// In seconds. A linker may rest for a while in the middle of its work, and its unfinished file is no fault.
constexpr double kPatience = 0.5;

platform::SharedLibrary load_if_whole(const std::filesystem::path& path, const formats::FileStamp& stamp) {
    try {
        return platform::SharedLibrary::copy_of(path, [&](const std::filesystem::path& copy) {
            std::string bytes = formats::read_file(copy);
            if (formats::stamp_of(path) != stamp || is_unfinished_library(bytes)) {
                throw Failure(path, "the module is cut short, or is still being written");
            }
            if (weaken_unique_symbols(bytes)) {
                formats::write_file_atomically(copy, bytes);
            }
        });
    } catch (const platform::CannotLoad& error) {
        throw Failure(path, std::string("cannot load the module: ") + error.what());
    } catch (const formats::FileError& error) {
        throw Failure(path, error.what());
    }
}

}  // namespace

ModuleCode load_module(const std::filesystem::path& path) {
    const formats::FileStamp stamp = formats::stamp_of(path);
    platform::SharedLibrary library = load_if_whole(path, stamp);
    auto* describe = library.find<decltype(bspview_module)>("bspview_module");
    if (describe == nullptr) {
        throw Failure(path, "it does not export bspview_module(), which bspview/module.h declares");
    }
    const BspviewModule* functions = describe();
    if (functions == nullptr) {
        throw Failure(path, "its bspview_module() returns NULL");
    }
    if (functions->version != BSPVIEW_MODULE_VERSION) {
        throw Failure(path, fmt::format("it has version {} of the module interface, and this viewer has version {}; "
                                        "build it with this viewer's bspview/module.h",
                                        functions->version, BSPVIEW_MODULE_VERSION));
    }
    if (functions->frame == nullptr) {
        throw Failure(path, "the module has no frame function");
    }
    if (functions->state_size > kLargestState) {
        throw Failure(path, fmt::format("its state of {} bytes is larger than 1 GiB", functions->state_size));
    }
    return {path, stamp, std::move(library), *functions};
}

template <class... Parameters, class... Arguments>
void LiveModule::call(void (*function)(const BspviewHost*, void*, Parameters...), Arguments... arguments) {
    // An exception must not outlive the code that threw it.
    try {
        if (function != nullptr) {
            function(host_.get(), state_.data(), arguments...);
        }
    } catch (const std::exception& error) {
        host_->report(std::string("the module threw an exception: ") + error.what());
    } catch (...) {
        host_->report("the module threw an exception");
    }
}

LiveModule::LiveModule(ModuleCode code, const Playground& playground)
    : code_(std::move(code)),
      state_(code_.functions.state_size),
      host_(std::make_unique<Host>(playground)),
      last_seen_(code_.stamp),
      last_tried_(code_.stamp) {
    call(code_.functions.start, false);
}

LiveModule::~LiveModule() {
    call(code_.functions.stop);
    for (const auto& [portal, was_open] : host_->portals_before) {
        host_->world.set_open(portal, was_open);
    }
}

bool LiveModule::frame(const Input& input, double seconds) {
    host_->lines.clear();
    host_->labels.clear();
    host_->has_set_camera = false;
    const BspviewFrame frame{.seconds = seconds,
                             .time = host_->time,
                             .forward = input.forward,
                             .right = input.right,
                             .up = input.up,
                             .held = input.buttons,
                             .pressed = input.buttons & ~held_buttons_};
    held_buttons_ = input.buttons;
    call(code_.functions.frame, &frame);
    return host_->has_set_camera;
}

void LiveModule::draw(Lines& lines, const loader::View& view) const {
    lines.insert(lines.end(), host_->lines.begin(), host_->lines.end());
    for (const auto& [place, text] : host_->labels) {
        add_label(lines, text, place, view);
    }
}

void LiveModule::look_at_file(double now) {
    const formats::FileStamp stamp = formats::stamp_of(code_.path);
    // A linker removes the file before it writes it, and leaves none if it fails.
    if (std::exchange(last_seen_, stamp) != stamp || stamp == formats::FileStamp{}) {
        refusal_.reset();
    } else if (std::exchange(last_tried_, stamp) != stamp) {
        try {
            swap_code();
        } catch (const Failure& error) {
            refusal_ = Refusal{error.what(), now};
        }
    } else if (refusal_ && now - refusal_->time >= kPatience) {
        host_->messages.push_back({refusal_->reason + "; keeping the old one", true});
        refusal_.reset();
    }
}

void LiveModule::swap_code() {
    ModuleCode next = load_module(code_.path);
    if (next.functions.state_size != state_.size()) {
        throw Failure(code_.path, fmt::format("its state has changed from {} to {} bytes, so it needs a new game, "
                                              "which F9 starts",
                                              state_.size(), next.functions.state_size));
    }
    call(code_.functions.stop);
    code_ = std::move(next);
    host_->reported.clear();
    host_->messages.push_back({"loaded " + code_.path.string()});
    call(code_.functions.start, true);
}

}  // namespace bspview
