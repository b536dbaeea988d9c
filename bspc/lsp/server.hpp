#pragma once

#include <functional>
#include <map>
#include <vector>

#include "lsp/session.hpp"

namespace bspc::lsp {

/// The protocol's life cycle and methods. It waits for nothing: the caller feeds it messages, and gives it the time
/// between them. No function throws; a failure goes to the client.
class Server {
public:
    /// `given` are the command line's options. `send` gets each message for the client.
    Server(std::vector<options::Assignment> given, std::function<void(Json)> send);

    void receive(const Message& message);

    /// Does one step of what is waiting, such as publishing one file's diagnostics. Returns whether there may be more.
    bool work();

    /// Takes in the files that have changed on disk.
    void look_at_disk();

    [[nodiscard]] bool is_checking_maps() const { return session_.is_checking_maps(); }
    [[nodiscard]] bool is_shut_down() const { return phase_ == Phase::shut_down; }

private:
    enum class Phase : std::uint8_t { starting, running, shut_down };

    Json answer(const Message& request);
    Json initialize(const Json& params);
    void take_notice(const Message& notification);
    void add_folders(const Json& folders);
    bool publish_next(bool only_open);
    void notify(std::string_view method, Json params);

    /// Returns why the work failed, if it did.
    static std::optional<ProtocolError> attempt(const std::function<void()>& work);
    void attempt_or_log(const std::function<void()>& work);

    std::function<void(Json)> send_;
    Session session_;
    Phase phase_ = Phase::starting;
    Json folders_;
    /// The URI under which the client holds diagnostics for a file.
    std::map<Path, std::string> published_;
};

}  // namespace bspc::lsp
