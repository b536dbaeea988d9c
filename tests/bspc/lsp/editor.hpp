#pragma once

#include <map>
#include <string>
#include <vector>

#include "lsp/server.hpp"
#include "support/game_folder.hpp"

namespace bspc::lsp {

using Strings = std::vector<std::string>;

std::string framed(const std::string& body);

/// A client, with a game in a temporary folder. Every message goes to the server as bytes, and each call returns once
/// the server is idle. Files are named within the game.
class Editor {
public:
    explicit Editor(const support::Files& files, const Json& capabilities = Json::object());
    Editor(std::initializer_list<support::Files::value_type> files) : Editor(support::Files(files)) {}

    void notify(const std::string& method, const Json& params);
    /// Returns the whole response.
    Json request(const std::string& method, const Json& params);

    /// With the file's text on disk, unless another is given.
    void open(const std::string& name, const std::optional<std::string>& text = {});
    void set_text(const std::string& name, const std::string& text);
    void edit(const std::string& name, Position start, Position end, const std::string& text);
    void close(const std::string& name);
    void look_at_disk();

    /// Opens a file with this text, and returns the result of a request at the `|` in it. The text must be ASCII.
    Json ask(const std::string& method, const std::string& name, std::string text);

    [[nodiscard]] std::string uri(const std::string& name) const;
    [[nodiscard]] Json document(const std::string& name) const { return {{"textDocument", {{"uri", uri(name)}}}}; }

    /// What the editor shows in a file, each as `line:start-end rule`, counted from 0.
    [[nodiscard]] Strings faults(const std::string& name) const;

    /// Each location as `name line:start-end`.
    [[nodiscard]] Strings places(const Json& locations) const;

    support::GameFolder game;
    Json initialized;
    std::map<std::string, Json> diagnostics;  ///< By URI.
    Strings complaints;                       ///< What the server has shown or logged.

private:
    void send(const Json& message);
    void take(const Json& message);
    void wait();

    Server server_;
    Json response_;
    int version_ = 0;
};

/// One member of each element.
Strings column(const Json& list, const std::string& member);

}  // namespace bspc::lsp
