#include "lsp/server.hpp"

#include <algorithm>
#include <array>

#include "decl/text.hpp"
#include "lsp/protocol/uri.hpp"
#include "lsp/requests.hpp"

namespace bspc::lsp {
namespace {

/// The protocol's MessageType.
constexpr int kErrorMessage = 1;

struct Request {
    std::string_view method;
    std::string_view capability;
    Json (*answer)(Session& session, const Json& params);
};

constexpr std::array kRequests{
    Request{"textDocument/codeAction", "codeActionProvider", code_actions},
    Request{"textDocument/completion", "completionProvider", completion},
    Request{"textDocument/definition", "definitionProvider", definition},
    Request{"textDocument/documentSymbol", "documentSymbolProvider", document_symbols},
    Request{"textDocument/hover", "hoverProvider", hover},
    Request{"textDocument/references", "referencesProvider", references},
    Request{"workspace/symbol", "workspaceSymbolProvider", workspace_symbols},
};

constexpr std::array<std::pair<std::string_view, Encoding>, 3> kEncodings{
    {{"utf-8", Encoding::utf8}, {"utf-16", Encoding::utf16}, {"utf-32", Encoding::utf32}}};

/// Null if there is none. It is not copied, since it may nest to any depth.
const Json& member(const Json& object, const std::string& pointer) {
    static const Json nothing;
    const Json::json_pointer path(pointer);
    return object.contains(path) ? object[path] : nothing;
}

/// The first of the client's that we know, or else the protocol's default.
std::pair<std::string_view, Encoding> choose_encoding(const Json& params) {
    for (const Json& offered : member(params, "/capabilities/general/positionEncodings")) {
        for (const auto& known : kEncodings) {
            if (offered.is_string() && offered.get<std::string>() == known.first) {
                return known;
            }
        }
    }
    return kEncodings[1];
}

Json version_in(const Json& params) {
    const Json& version = member(params, "/textDocument/version");
    return version.is_number() ? version : Json();
}

}  // namespace

Server::Server(std::vector<options::Assignment> given, std::function<void(Json)> send)
    : send_(std::move(send)), session_(std::move(given), [this](const std::string& complaint) {
          notify("window/showMessage", {{"type", kErrorMessage}, {"message", "bspc: " + decl::to_utf8(complaint)}});
      }) {}

std::optional<ProtocolError> Server::attempt(const std::function<void()>& work) {
    try {
        work();
        return std::nullopt;
    } catch (const ProtocolError& error) {
        return error;
    } catch (const Json::exception& error) {
        return ProtocolError(ErrorCode::invalid_params, error.what());
    } catch (const formats::FileError& error) {
        return ProtocolError(ErrorCode::internal_error, error.path().string() + ": " + error.what());
    } catch (const std::exception& error) {
        return ProtocolError(ErrorCode::internal_error, error.what());
    }
}

void Server::attempt_or_log(const std::function<void()>& work) {
    if (const auto error = attempt(work)) {
        notify("window/logMessage", {{"type", kErrorMessage}, {"message", decl::to_utf8(error->what())}});
    }
}

void Server::notify(std::string_view method, Json params) {
    Json message{{"method", method}};
    message["params"] = std::move(params);
    send_(std::move(message));
}

void Server::receive(const Message& message) {
    // A run of keystrokes gets one round of diagnostics, but no answer overtakes those of an open file.
    while (message.method != "textDocument/didChange" && publish_next(message.method != "shutdown")) {
    }
    if (!message.error && message.id.is_null()) {
        attempt_or_log([&] { take_notice(message); });
        return;
    }
    Json reply{{"id", message.id}};
    if (const auto error = message.error ? message.error : attempt([&] { reply["result"] = answer(message); })) {
        reply.erase("result");
        reply["error"] = {{"code", error->code}, {"message", decl::to_utf8(error->what())}};
    }
    send_(std::move(reply));
}

Json Server::answer(const Message& request) {
    if (phase_ == Phase::starting) {
        if (request.method != "initialize") {
            throw ProtocolError(ErrorCode::server_not_initialized, "the first request must be 'initialize'");
        }
        return initialize(request.params);
    }
    if (phase_ == Phase::shut_down || request.method == "initialize") {
        throw ProtocolError(ErrorCode::invalid_request,
                            is_shut_down() ? "the server has been shut down" : "the server is already initialized");
    }
    if (request.method == "shutdown") {
        phase_ = Phase::shut_down;
        return nullptr;
    }
    const auto* row = std::ranges::find(kRequests, request.method, &Request::method);
    if (row == kRequests.end()) {
        throw ProtocolError(ErrorCode::method_not_found, "unknown method '" + request.method + "'");
    }
    return row->answer(session_, request.params);
}

Json Server::initialize(const Json& params) {
    const auto [name, encoding] = choose_encoding(params);
    session_.encoding = encoding;
    folders_ = Json::array();
    for (const Json& folder : member(params, "/workspaceFolders")) {
        folders_.push_back({{"uri", folder.at("uri").get<std::string>()}});
    }
    if (const Json& root = member(params, "/rootUri"); root.is_string()) {
        folders_.push_back({{"uri", root}});
    }

    Json capabilities{{"positionEncoding", name}};
    for (const Request& request : kRequests) {
        capabilities[std::string(request.capability)] = true;
    }
    constexpr int kIncremental = 2;
    capabilities["textDocumentSync"] = {{"openClose", true}, {"change", kIncremental}, {"save", true}};
    capabilities["completionProvider"] = {{"triggerCharacters", Json::array({"/", "\""})}};
    capabilities["codeActionProvider"] = {{"codeActionKinds", Json::array({"quickfix", "source.fixAll"})}};
    capabilities["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};
    phase_ = Phase::running;
    return {{"capabilities", std::move(capabilities)}, {"serverInfo", {{"name", "bspc"}, {"version", BSPC_VERSION}}}};
}

void Server::add_folders(const Json& folders) {
    for (const Json& folder : folders) {
        if (const std::optional<Path> path = path_of_uri(folder.at("uri").get<std::string>())) {
            session_.add_folder(*path);
        }
    }
}

void Server::take_notice(const Message& notification) {
    if (phase_ != Phase::running) {
        return;
    }
    const std::string& method = notification.method;
    const Json& params = notification.params;
    const auto uri = [&] { return params.at("textDocument").at("uri").get<std::string>(); };
    if (method == "initialized") {
        add_folders(folders_);
    } else if (method == "workspace/didChangeWorkspaceFolders") {
        add_folders(params.at("event").at("added"));
    } else if (method == "workspace/didChangeWatchedFiles") {
        session_.look_at_disk();
    } else if (method == "textDocument/didOpen") {
        session_.open(uri(), params.at("textDocument").at("text").get_ref<const std::string&>(), version_in(params));
        publish_next(true);
    } else if (method == "textDocument/didChange") {
        session_.change(uri(), params.at("contentChanges"), version_in(params));
    } else if (method == "textDocument/didSave") {
        session_.save(uri());
    } else if (method == "textDocument/didClose") {
        session_.close(uri());
    }
}

bool Server::publish_next(bool only_open) {
    const std::optional<Path> path = phase_ == Phase::running ? session_.take_stale(only_open) : std::nullopt;
    if (!path) {
        return false;
    }
    attempt_or_log([&] {
        Json params;
        const bool is_clean = (params["diagnostics"] = diagnostics_of(session_, *path)).empty();
        const Document* open = session_.document(*path);
        const auto earlier = published_.extract(*path);
        if (is_clean && open == nullptr && !earlier) {
            return;
        }
        const std::string uri = session_.uri_of(*path);
        if (earlier && path_of_uri(earlier.mapped()) != path_of_uri(uri)) {
            notify("textDocument/publishDiagnostics", {{"uri", earlier.mapped()}, {"diagnostics", Json::array()}});
        }
        if (!is_clean) {
            published_.emplace(*path, uri);
        }
        params["uri"] = uri;
        if (open != nullptr && !open->version.is_null()) {
            params["version"] = open->version;
        }
        notify("textDocument/publishDiagnostics", std::move(params));
    });
    return true;
}

bool Server::work() {
    if (publish_next(false)) {
        return true;
    }
    attempt_or_log([&] {
        for (LiveGame* game : session_.games()) {
            game->watch_new_places();
        }
        session_.poll_map_checks();
    });
    return phase_ == Phase::running && session_.has_stale();
}

void Server::look_at_disk() {
    if (phase_ == Phase::running) {
        attempt_or_log([&] { session_.look_at_disk(); });
    }
}

}  // namespace bspc::lsp
