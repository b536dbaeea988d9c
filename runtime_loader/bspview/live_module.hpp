#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bspview/guides.hpp"
#include "bspview/input.hpp"
#include "bspview/message.hpp"
#include "bspview/module.h"
#include "formats/files.hpp"
#include "platform/shared_library.hpp"

namespace bspview {

/// What a module plays in. All of it must outlive the LiveModule.
struct Playground {
    loader::World& world;
    const loader::Entities& entities;
    Camera& camera;
    /// The viewer's clock, in seconds.
    const double& time;
    /// Where the module's messages go.
    std::vector<Message>& messages;
};

/// One version of a module's file, loaded and checked. Copies share the library.
struct ModuleCode {
    std::filesystem::path path;
    formats::FileStamp stamp{};
    platform::SharedLibrary library;
    BspviewModule functions{};
};

/// Throws Failure.
ModuleCode load_module(const std::filesystem::path& path);

struct Host;

/// A module's game in one level, whose code is swapped when its file changes.
class LiveModule {
public:
    /// Starts the game, with a state of zeros.
    LiveModule(ModuleCode code, const Playground& playground);
    LiveModule(const LiveModule&) = delete;
    LiveModule& operator=(const LiveModule&) = delete;
    /// Stops the game, and puts back the portals that it set.
    ~LiveModule();

    [[nodiscard]] const ModuleCode& code() const { return code_; }

    /// Returns whether the module has set the camera.
    bool frame(const Input& input, double seconds);

    /// Adds what the module drew in its last frame.
    void draw(Lines& lines, const loader::View& view) const;

    /// Swaps the code if the file has changed, and has then stayed the same since the last look: a linker may still be
    /// writing a file that has only just changed. If the file cannot be used, the old code stays, and a message
    /// follows unless the file soon changes again. `now` is in seconds, on a clock that does not stop.
    void look_at_file(double now);

private:
    struct Refusal {
        std::string reason;
        double time = 0;
    };

    void swap_code();
    template <class... Parameters, class... Arguments>
    void call(void (*function)(const BspviewHost*, void*, Parameters...), Arguments... arguments);

    ModuleCode code_;
    std::vector<std::byte> state_;
    std::unique_ptr<Host> host_;
    std::uint32_t held_buttons_ = 0;
    formats::FileStamp last_seen_;
    formats::FileStamp last_tried_;
    /// Not yet reported.
    std::optional<Refusal> refusal_;
};

}  // namespace bspview
