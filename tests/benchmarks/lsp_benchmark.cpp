// Times a keystroke in a game with 10 MB of materials: from the bytes of the didChange to the bytes of the last
// diagnostics that it leads to, in any file. `first_ms` is the CPU time until those of the edited file.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <sstream>

#include "benchmarks/generated_materials.hpp"
#include "lsp/protocol/uri.hpp"
#include "lsp/server.hpp"

namespace {

using bspc::lsp::Json;

constexpr std::size_t kGameBytes = 10 * generated::kMegabyte;
constexpr int kUsersOfPulse = 500;
constexpr int kUsersInAFile = 25;

/// Every other keystroke types `key` after the text `after`, and the next one takes it out again.
struct Keystroke {
    std::string_view after;
    std::string_view key;
    bool makes_a_fault;
};

class Client {
public:
    Client()
        : server_({}, [this](Json message) {
              std::ostringstream out;
              faults += message.contains("params") ? message["params"]["diagnostics"].size() : 0;
              bspc::lsp::write_message(out, std::move(message));
              first_answer = first_answer.value_or(std::clock());
          }) {}

    void send(const Json& message) {
        faults = 0;
        first_answer.reset();
        std::stringstream stream;
        bspc::lsp::write_message(stream, message);
        server_.receive(*bspc::lsp::read_message(stream));
        while (server_.work()) {
        }
    }

    std::size_t faults = 0;
    std::optional<std::clock_t> first_answer;

private:
    bspc::lsp::Server server_;
};

void keystroke(benchmark::State& state, Keystroke stroke) {
    const std::size_t files = state.range(0);
    const support::GameFolder game({{"bspc.cfg", "dialect = doom3\n"}});
    generated::write_images(game);
    std::size_t count = 0;
    const std::string text =
        "table pulse { { 0, 1 } }\n" + std::string(generated::kTable) + generated::materials(kGameBytes / files, count);
    game.write("materials/0.mtr", text);
    for (std::size_t i = 1; i < files; ++i) {
        game.write(fmt::format("materials/{}.mtr", i), generated::materials(kGameBytes / files, count));
    }

    for (int i = 0; i < kUsersOfPulse; i += kUsersInAFile) {
        std::string users;
        for (int j = i; j < i + kUsersInAFile; ++j) {
            users += fmt::format("lights/pulse_{} {{ {{ map _white rgb pulse[time] }} }}\n", j);
        }
        game.write(fmt::format("materials/lights_{}.mtr", i), users);
    }

    const std::string uri = bspc::lsp::uri_of_path(game.path() / "materials/0.mtr");
    Client client;
    client.send({{"id", 1}, {"method", "initialize"}});
    client.send({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", {{"uri", uri}, {"text", text}}}}}});

    const std::string_view before(text.data(), text.find(stroke.after) + stroke.after.size());
    const auto line = std::ranges::count(before, '\n');
    const std::size_t column = before.size() - (before.rfind('\n') + 1);
    const Json start{{"line", line}, {"character", column}};
    const Json end = stroke.key == "\n" ? Json{{"line", line + 1}, {"character", 0}}
                                        : Json{{"line", line}, {"character", column + 1}};
    double first_ms = 0;
    for (bool types = true; state.KeepRunning(); types = !types) {
        const Json change{{"range", {{"start", start}, {"end", types ? start : end}}},
                          {"text", types ? stroke.key : ""}};
        const std::clock_t began = std::clock();
        client.send({{"method", "textDocument/didChange"},
                     {"params", {{"textDocument", {{"uri", uri}}}, {"contentChanges", Json::array({change})}}}});
        if (!client.first_answer || (client.faults > 0) != (types && stroke.makes_a_fault)) {
            state.SkipWithError("the diagnostics are not the expected ones");
            return;
        }
        first_ms += 1000.0 * static_cast<double>(*client.first_answer - began) / CLOCKS_PER_SEC;
    }
    state.counters["first_ms"] = {first_ms, benchmark::Counter::kAvgIterations};
}

void in_each_layout(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("files")->Arg(100)->Arg(10)->Arg(1)->Iterations(10)->Unit(benchmark::kMillisecond);
}

}  // namespace

BENCHMARK_CAPTURE(keystroke, in_a_keyword, {"blend ad", "x", true})->Apply(in_each_layout);
BENCHMARK_CAPTURE(keystroke, new_line, {"noShadows", "\n", false})->Apply(in_each_layout);
BENCHMARK_CAPTURE(keystroke, in_a_name, {"textures/walls/panel_40", "x", false})->Apply(in_each_layout);
BENCHMARK_CAPTURE(keystroke, between_declarations, {"}\n\n", "x", true})->Apply(in_each_layout);
BENCHMARK_CAPTURE(keystroke, unclosed_brace, {"noShadows\n", "{", true})->Apply(in_each_layout);
BENCHMARK_CAPTURE(keystroke, in_values_that_a_quarter_use, {"{ 1, 0.8", "5", false})->Apply(in_each_layout);
BENCHMARK_CAPTURE(keystroke, in_a_name_that_500_use, {"table pulse", "x", true})->Apply(in_each_layout);
BENCHMARK_CAPTURE(keystroke, in_a_name_that_a_quarter_use, {"table flicker", "x", true})->Apply(in_each_layout);
