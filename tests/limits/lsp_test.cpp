#include <sstream>

#include "bspc/lsp/editor.hpp"
#include "limits/limits.hpp"
#include "lsp/protocol/text.hpp"

namespace bspc::testing {
namespace {

constexpr const char* kNotification = R"({"method":"exit"})";

TEST(LspLimits, AMessageOfMoreThan256MibIsAnErrorAndTheNextIsRead) {
    const auto stream_with = [](std::size_t length) {
        return std::istringstream(fmt::format("Content-Length: {}\r\n\r\n{{}}{}", length, lsp::framed(kNotification)));
    };
    std::istringstream longest = stream_with(256 * kMebibyte);
    EXPECT_FALSE(lsp::read_message(longest).has_value()) << "the stream ends within its body";

    std::istringstream beyond = stream_with(256 * kMebibyte + 1);
    EXPECT_THAT(lsp::read_message(beyond).value().error.value().what(), HasSubstr("the limit is 268435456"));
    EXPECT_EQ(lsp::read_message(beyond).value().method, "exit");
}

TEST(LspLimits, AnEditCannotTakeAFileBeyond256Mib) {
    lsp::Text text("ab");
    lsp::Json change;
    change["range"]["start"] = {{"line", 0U}, {"character", 0U}};
    change["range"]["end"] = {{"line", 0U}, {"character", 1U}};
    change["text"] = std::string(256 * kMebibyte, ' ');

    EXPECT_THAT([&] { text.apply(change, lsp::Encoding::utf8); },
                ::testing::ThrowsMessage<lsp::ProtocolError>(HasSubstr("at most 268435456 bytes")));
    EXPECT_EQ(text.bytes(), "ab");
}

TEST(LspLimits, OnlyTheEndOfAHeadersLineOfMoreThan4096BytesIsRead) {
    const auto method_after = [](std::string line, std::size_t bytes) {
        line.resize(bytes, ' ');
        std::istringstream in(fmt::format("{}\n\n{}", line, kNotification));
        return lsp::read_message(in).value().method;
    };
    const std::string header = fmt::format("Content-Length: {}", std::string_view(kNotification).size());

    EXPECT_EQ(method_after(header, 4096), "exit");
    EXPECT_EQ(method_after(header, 4097), "");
    EXPECT_EQ(method_after(std::string(5000, 'x') + header, 5100), "exit");
}

TEST(LspLimits, ACompletionOrASearchListsThe200BestNames) {
    for (const std::size_t others : {199, 200}) {
        lsp::Editor editor(
            {{"materials/a.mtr", numbered("table a_wave# { { 1 } }\n", others) + "table wave { { 1 } }"}});
        const lsp::Json completion = editor.ask("completion", "materials/new.mtr", "m { { rgb wave|[0] } }");
        const lsp::Json symbols = editor.request("workspace/symbol", {{"query", "wave"}})["result"];

        const auto is_the_best = AllOf(::testing::SizeIs(200), Contains("wave"));
        EXPECT_THAT(lsp::column(completion["items"], "label"), is_the_best);
        EXPECT_THAT(lsp::column(symbols, "name"), is_the_best);
        EXPECT_EQ(completion["isIncomplete"].get<bool>(), others == 200);
    }
}

}  // namespace
}  // namespace bspc::testing
