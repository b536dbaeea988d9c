// A stream of messages from an editor: their framing, their URIs, and the edits that they make to one text.

#include <algorithm>
#include <sstream>

#include "fuzz/target.hpp"
#include "lsp/protocol/text.hpp"
#include "lsp/protocol/uri.hpp"

namespace fuzz {
namespace {

using namespace bspc::lsp;

void check_text(const Text& text, Encoding encoding) {
    const Text fresh(text.bytes());
    const decl::Source source("", text.bytes());
    const Ruler ruler(source, encoding);
    for (std::size_t line = 0; line <= std::min<std::size_t>(text.bytes().size(), 64); ++line) {
        require(text.offset_of({line, 2}, encoding) == fresh.offset_of({line, 2}, encoding),
                "an edited text has the lines of a fresh one");
        const std::size_t offset = ruler.offset_of({line, 3});
        require(offset <= source.text().size(), "a position is within the text");
        require(ruler.offset_of(ruler.position_of(source.locate(offset))) == offset, "a position leads to its offset");
    }
}

void use_message(const Message& message, Text& text, Encoding encoding) {
    if (const auto path = path_of_uri(message.params.at("textDocument").at("uri").get<std::string>())) {
        require(path_of_uri(uri_of_path(*path)).value_or(*path) == path, "a path survives as a URI");
    }
    for (const Json& change : message.params.at("contentChanges")) {
        text.apply(change, encoding);
        check_text(text, encoding);
    }
}

bool run(std::string_view input) {
    std::istringstream in{std::string(input)};
    Text text;
    std::size_t accepted = 0;
    std::size_t count = 0;
    for (; const std::optional<Message> message = read_message(in); ++count) {
        std::stringstream echo;
        write_message(echo, {{"id", message->id}, {"method", "x" + message->method}});
        const std::optional<Message> again = read_message(echo);
        require(again && !again->error && again->method == "x" + message->method, "what is written can be read");
        try {
            use_message(*message, text, static_cast<Encoding>(count % 3));
            ++accepted;
        } catch (const ProtocolError&) {
            continue;
        } catch (const Json::exception&) {
            continue;
        }
    }
    return accepted == count;
}

}  // namespace

const Target kLsp{"lsp", run, mutate_bytes};

}  // namespace fuzz
