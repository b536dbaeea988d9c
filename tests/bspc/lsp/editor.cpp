#include "bspc/lsp/editor.hpp"

#include <algorithm>
#include <sstream>
#include <thread>

#include "lsp/protocol/uri.hpp"

namespace bspc::lsp {
namespace {

Json as_json(Position position) {
    return {{"line", position.line}, {"character", position.character}};
}

std::string as_text(const Json& range) {
    return range["start"]["line"].dump() + ":" + range["start"]["character"].dump() + "-" +
           range["end"]["character"].dump();
}

}  // namespace

std::string framed(const std::string& body) {
    return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

Strings column(const Json& list, const std::string& member) {
    Strings values;
    for (const Json& each : list) {
        values.push_back(each.value(member, ""));
    }
    return values;
}

Editor::Editor(const support::Files& files, const Json& capabilities)
    : game(files), server_({}, [this](const Json& message) { take(message); }) {
    initialized = request("initialize", {{"rootUri", uri_of_path(game.path())}, {"capabilities", capabilities}});
    notify("initialized", Json::object());
}

void Editor::take(const Json& message) {
    if (!message.contains("method")) {
        response_ = message;
    } else if (message["method"] == "textDocument/publishDiagnostics") {
        diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"];
    } else {
        complaints.push_back(message["params"]["message"]);
    }
}

void Editor::wait() {
    while (server_.work() || server_.is_checking_maps()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(server_.is_checking_maps() ? 2 : 0));
    }
}

void Editor::send(const Json& message) {
    std::istringstream in(framed(message.dump()));
    server_.receive(*read_message(in));
    wait();
}

void Editor::notify(const std::string& method, const Json& params) {
    send({{"method", method}, {"params", params}});
}

Json Editor::request(const std::string& method, const Json& params) {
    send({{"id", 1}, {"method", method}, {"params", params}});
    return std::exchange(response_, {});
}

void Editor::open(const std::string& name, const std::optional<std::string>& text) {
    Json params = document(name);
    params["textDocument"]["text"] = text ? *text : game.read(name);
    params["textDocument"]["version"] = ++version_;
    notify("textDocument/didOpen", params);
}

void Editor::set_text(const std::string& name, const std::string& text) {
    Json params = document(name);
    params["contentChanges"][0]["text"] = text;
    notify("textDocument/didChange", params);
}

void Editor::edit(const std::string& name, Position start, Position end, const std::string& text) {
    Json params = document(name);
    params["contentChanges"][0] = {{"range", {{"start", as_json(start)}, {"end", as_json(end)}}}, {"text", text}};
    notify("textDocument/didChange", params);
}

void Editor::close(const std::string& name) {
    notify("textDocument/didClose", document(name));
}

void Editor::look_at_disk() {
    server_.look_at_disk();
    wait();
}

Json Editor::ask(const std::string& method, const std::string& name, std::string text) {
    const std::string before = text.substr(0, text.find('|'));
    open(name, text.erase(before.size(), 1));
    Json params = document(name);
    params["position"] =
        as_json({static_cast<std::size_t>(std::ranges::count(before, '\n')), before.size() - (before.rfind('\n') + 1)});
    params["range"] = {{"start", params["position"]}, {"end", params["position"]}};
    params["context"]["includeDeclaration"] = true;
    return request("textDocument/" + method, params).at("result");
}

std::string Editor::uri(const std::string& name) const {
    return uri_of_path(game.path() / name);
}

Strings Editor::faults(const std::string& name) const {
    Strings list;
    if (const auto shown = diagnostics.find(uri(name)); shown != diagnostics.end()) {
        for (const Json& fault : shown->second) {
            list.push_back(as_text(fault["range"]) + " " + fault["code"].get<std::string>());
        }
    }
    return list;
}

Strings Editor::places(const Json& locations) const {
    Strings list;
    for (const Json& location : locations) {
        const Path path = path_of_uri(location["uri"].get<std::string>()).value();
        list.push_back(path.lexically_relative(game.path()).string() + " " + as_text(location["range"]));
    }
    return list;
}

}  // namespace bspc::lsp
