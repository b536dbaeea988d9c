#include <gmock/gmock.h>

#include <sstream>

#include "bspc/lsp/editor.hpp"
#include "lsp/protocol/uri.hpp"

namespace bspc::lsp {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string call(int id, const std::string& method, const std::string& params = "{}") {
    return framed(R"({"jsonrpc":"2.0","id":)" + std::to_string(id) + R"(,"method":")" + method + R"(","params":)" +
                  params + "}");
}

std::string exit_message() {
    return framed(R"({"jsonrpc":"2.0","method":"exit"})");
}

/// Each response as its id and its error's code, or `ok`; and each notification as its method.
Strings answers_in(const std::string& output) {
    Strings answers;
    for (std::size_t at = 0; at < output.size();) {
        const std::size_t body = output.find("\r\n\r\n", at) + 4;
        at = body + std::stoul(output.substr(output.find(' ', at), 12));
        const Json message = Json::parse(output.substr(body, at - body));
        EXPECT_EQ(message["jsonrpc"], "2.0");
        answers.push_back(message.contains("method")
                              ? message["method"].get<std::string>()
                              : message["id"].dump() + " " +
                                    (message.contains("result") ? "ok" : message["error"]["code"].dump()));
    }
    return answers;
}

/// The answers to this input, between a start and an end that must both succeed.
Strings answers_to(const std::string& input) {
    const support::Outcome outcome =
        support::GameFolder().run({"lsp"}, call(1, "initialize") + input + call(9, "shutdown") + exit_message());
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    const Strings all = answers_in(outcome.out);
    EXPECT_EQ(all.at(0), "1 ok");
    EXPECT_EQ(all.back(), "9 ok");
    return {all.begin() + 1, all.end() - 1};
}

TEST(LspProtocol, FollowsTheLifeCycle) {
    const support::GameFolder game;
    const auto outcome = game.run({"lsp"}, call(1, "shutdown") + call(2, "initialize") + call(3, "initialize") +
                                               call(4, "shutdown") + call(5, "workspace/symbol") + exit_message());

    EXPECT_THAT(answers_in(outcome.out), ElementsAre("1 -32002", "2 ok", "3 -32600", "4 ok", "5 -32600"));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(game.run({"lsp"}, call(1, "initialize") + exit_message()).status, 1);
    EXPECT_EQ(game.run({"lsp"}, call(1, "initialize") + "Content-Length: 50\r\n\r\n{").status, 0);
}

TEST(LspProtocol, AnswersABadMessageWithAnErrorAndGoesOn) {
    EXPECT_THAT(answers_to(framed("{not json")), ElementsAre("null -32700"));
    EXPECT_THAT(answers_to(framed("")), ElementsAre("null -32700"));
    EXPECT_THAT(answers_to(framed("[1]")), ElementsAre("null -32600"));
    EXPECT_THAT(answers_to(framed(R"({"id":{},"method":"x"})")), ElementsAre("null -32600"));
    EXPECT_THAT(answers_to(framed(R"({"id":"a","method":5})")), ElementsAre("\"a\" -32600"));
    EXPECT_THAT(answers_to(call(2, "no/such")), ElementsAre("2 -32601"));
    EXPECT_THAT(answers_to(call(2, "textDocument/hover", "[]")), ElementsAre("2 -32602"));
    EXPECT_THAT(answers_to(call(2, "textDocument/completion", R"({"position":{"line":-1,"character":0}})")),
                ElementsAre("2 -32602"));
    EXPECT_THAT(answers_to(framed(R"({"method":"textDocument/didOpen"})")), ElementsAre("window/logMessage"));
    EXPECT_THAT(answers_to(framed(R"({"method":"$/cancelRequest"})") + framed(R"({"id":7,"result":null})")), IsEmpty());
}

TEST(LspProtocol, FindsTheNextMessageAfterBadFraming) {
    EXPECT_THAT(answers_to("Content-Type: x\r\n\r\n{}"), ElementsAre("null -32700"));
    EXPECT_THAT(answers_to("Content-Length: -4\r\n\r\n{}"), ElementsAre("null -32700"));
    EXPECT_THAT(answers_to("Content-Length: 999999999999\r\n\r\n{}"), ElementsAre("null -32600"));
    EXPECT_THAT(answers_to("Content-Length: 1\r\n\r\n{" + std::string(3 * kLongestHeaderLine, ' ') + "}"),
                ElementsAre("null -32700"));
    EXPECT_THAT(answers_to("content-length:21\nContent-Type: x\n\n"
                           R"({"id":2,"method":"x"})"),
                ElementsAre("2 -32601"));
}

TEST(LspProtocol, SurvivesAnyDepthOfNesting) {
    const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');

    EXPECT_THAT(answers_to(call(2, "workspace/symbol", R"({"query":)" + deep + "}")), ElementsAre("2 -32602"));
}

TEST(LspProtocol, PublishesFaultsBeforeItShutsDown) {
    const support::GameFolder game({{"materials/a.mtr", "m { }"}});
    const Json open{{"method", "textDocument/didOpen"},
                    {"params",
                     {{"textDocument",
                       {{"uri", uri_of_path(game.path() / "materials/a.mtr")}, {"text", "m { frobstage_none }"}}}}}};

    const auto outcome =
        game.run({"lsp", "--dialect", "doom3"}, call(1, "initialize") + framed(open.dump()) + call(2, "shutdown"));

    EXPECT_THAT(answers_in(outcome.out), ElementsAre("1 ok", "textDocument/publishDiagnostics", "2 ok"));
    EXPECT_THAT(outcome.out, testing::HasSubstr("wrong-dialect"));
}

TEST(LspProtocol, ReadsAndWritesFileUris) {
    EXPECT_EQ(path_of_uri("file:///a%20b/%C3%a9%23%25.mtr"), "/a b/é#%.mtr");
    EXPECT_EQ(path_of_uri("FILE://localhost/a/100%"), "/a/100%");
    EXPECT_EQ(path_of_uri("file:/a"), "/a");
    EXPECT_EQ(uri_of_path("/a b/é#%.mtr"), "file:///a%20b/%C3%A9%23%25.mtr");
    for (const char* other : {"untitled:Untitled-1", "file://host/a", "file:///a%00b", ""}) {
        EXPECT_EQ(path_of_uri(other), std::nullopt) << other;
    }
}

TEST(LspProtocol, AnEditMayMakeOrPartALineEnd) {
    Text text("a\r\nb\rc");
    const auto edit = [&](const char* range, const char* inserted) {
        text.apply({{"range", Json::parse(range)}, {"text", inserted}}, Encoding::utf16);
    };

    edit(R"({"start":{"line":2,"character":0},"end":{"line":2,"character":0}})", "\n");
    EXPECT_EQ(text.offset_of({2, 0}, Encoding::utf16), 6);
    edit(R"({"start":{"line":0,"character":99},"end":{"line":1,"character":0}})", "-");
    edit(R"({"start":{"line":1,"character":1},"end":{"line":99,"character":0}})", "!");
    EXPECT_EQ(text.bytes(), "a-b\r\nc!");
}

}  // namespace
}  // namespace bspc::lsp
