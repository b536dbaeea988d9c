#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <istream>
#include <ostream>

#include "cli/bmap_operand.hpp"
#include "cli/collision_answers.hpp"
#include "cli/light_answers.hpp"
#include "cli/path_answers.hpp"
#include "decl/text.hpp"
#include "loader/collision.hpp"
#include "project/json.hpp"
#include "project/rules.hpp"

namespace bspc::cli {
namespace {

constexpr std::string_view kSpace = " \t\r";

/// Nothing where a word is not a finite number.
std::optional<std::vector<double>> numbers_in(std::string_view line) {
    std::vector<double> numbers;
    for (std::size_t at = line.find_first_not_of(kSpace); at < line.size(); at = line.find_first_not_of(kSpace, at)) {
        const std::size_t end = std::min(line.find_first_of(kSpace, at), line.size());
        double& number = numbers.emplace_back();
        const auto [stop, error] =
            std::from_chars(line.data() + at + (line[at] == '+' ? 1 : 0), line.data() + end, number);
        if (error != std::errc{} || stop != line.data() + end || !std::isfinite(number)) {
            return std::nullopt;
        }
        at = end;
    }
    return numbers;
}

std::string answer_place(const loader::World& world, std::span<const double> numbers) {
    if (numbers.empty()) {
        return "{}";
    }
    const bmap::Point eye{numbers[0], numbers[1], numbers[2]};
    const auto [area, chunk] = world.locate(eye);
    if (numbers.size() == 3) {
        return fmt::format(R"({{"area":{},"chunk":{}}})", area, chunk);
    }
    const std::int32_t other = world.locate({numbers[3], numbers[4], numbers[5]}).chunk;
    const bool is_visible = world.has_visibility_at(eye) ? world.may_see(chunk, other) : chunk >= 0 && other >= 0;
    return fmt::format(R"({{"area":{},"chunk":{},"visible":{}}})", area, chunk, is_visible);
}

std::string_view can_always_answer(const loader::World& /*world*/, std::span<const double> /*numbers*/) {
    return {};
}

std::string_view why_no_collision(const loader::World& world, std::span<const double> numbers) {
    if (world.collision() == nullptr) {
        return "this file holds no collision; compile its map again";
    }
    const auto is_too_large = [](double number) { return std::abs(number) > loader::kFurthestQuery; };
    if (std::ranges::any_of(numbers, is_too_large)) {
        return "a number is beyond the limit of 1e9";
    }
    return numbers.size() > 6 && std::ranges::min(numbers.subspan(6)) < 0 ? "a half size is negative" : "";
}

/// What the questions are about.
struct Subject {
    const loader::World& world;
    PathAnswers paths;
};

template <auto function>
auto of_world(Subject& subject, std::span<const double> numbers) {
    return function(subject.world, numbers);
}

struct Question {
    /// The line's first word, or empty for a line of numbers alone.
    std::string_view word;
    /// How many threes of numbers it takes.
    std::size_t fewest;
    std::size_t most;
    std::string_view usage;
    /// Why there is no answer, or empty.
    std::string_view (*obstacle)(Subject&, std::span<const double>);
    std::string (*answer)(Subject&, std::span<const double>);
};

/// The first that fits applies.
constexpr std::array kQuestions{
    Question{"trace", 2, 3,
             "expected six numbers after 'trace' for two points, and for a box three more for its half sizes",
             of_world<why_no_collision>, of_world<answer_trace>},
    Question{"contents", 1, 1, "expected three numbers after 'contents', x y z", of_world<why_no_collision>,
             of_world<answer_contents>},
    Question{"path", 2, 2, "expected six numbers after 'path' for two points",
             [](Subject& subject, std::span<const double>) { return subject.paths.why_none(); },
             [](Subject& subject, std::span<const double> numbers) { return subject.paths.answer(numbers); }},
    Question{"light", 2, 2, "expected six numbers after 'light' for a point and a normal", of_world<why_no_light>,
             of_world<answer_light>},
    Question{"", 0, 2,
             "expected three numbers, x y z, or six for two points; or the word 'trace', 'contents', 'path' or 'light'",
             of_world<can_always_answer>, of_world<answer_place>},
};

/// Prints the answer. If there is none, it returns why.
std::string_view ask(Subject& subject, std::string_view line, std::ostream& out) {
    line.remove_prefix(std::min(line.find_first_not_of(kSpace), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(kSpace));
    const Question& question =
        *std::ranges::find_if(kQuestions, [&](const Question& each) { return each.word == word || each.word.empty(); });
    const auto numbers = numbers_in(line.substr(question.word.size()));
    if (!numbers || numbers->size() % 3 != 0 || numbers->size() < 3 * question.fewest ||
        numbers->size() > 3 * question.most) {
        return question.usage;
    }
    const std::string_view obstacle = question.obstacle(subject, *numbers);
    if (obstacle.empty()) {
        out << question.answer(subject, *numbers) << '\n';
    }
    return obstacle;
}

void query(Invocation& invocation) {
    std::optional<BmapOperand> file = read_bmap_operand(invocation);
    if (!file) {
        return;
    }
    const loader::World world(std::move(file->map));
    Subject subject{world, {world.map(), invocation.workspace.given().agent}};
    const Streams& streams = invocation.streams;
    decl::Diagnostics faults;
    std::string line;
    for (int number = 1; std::getline(streams.in, line); ++number) {
        constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
        const std::string_view question = std::string_view(line).substr(line.starts_with(kByteOrderMark) ? 3 : 0);
        if (const std::string_view error = ask(subject, question, streams.out); !error.empty()) {
            streams.out << to_text({{"error", decl::to_utf8(error)}}) << '\n';
            decl::Diagnostic& fault = faults.add(kBadQuestion, "<stdin>", std::string(error));
            fault.line = number;
            fault.column = 1;
        }
        // A program that asks one question at a time is waiting for this answer.
        if (streams.in.rdbuf()->in_avail() <= 0) {
            streams.out.flush();
        }
    }
    invocation.workspace.report().add(std::move(faults), invocation.workspace.given());
}

}  // namespace

const Command kQueryCommand{
    .name = "query",
    .operands = "FILE.bmap",
    .summary = "Ask a compiled map where points are, and what they see or hit.",
    .details =
        "Each line of standard input gets a line of JSON. 'x y z' asks for a point's\n"
        "area and chunk, both -1 in solid space. Six numbers also ask whether the\n"
        "second point's chunk may be seen from the first's, with every portal open.\n"
        "'trace x y z x y z' sends a ray against all that is solid. Three more numbers\n"
        "make it a box of those half sizes, which player clip stops too.\n"
        "'contents x y z' asks what fills a point, and which entities hold it.\n"
        "'path x y z x y z' asks for the way on foot between two points.\n"
        "'light x y z nx ny nz' asks for the baked light on a surface with that normal.\n",
    .examples =
        "echo '-64 0 64' | bspc query maps/start.bmap\n"
        "echo '-64 0 64  64 0 64' | bspc query maps/start.bmap\n"
        "echo 'trace 0 0 64  0 0 -512  16 16 28' | bspc query maps/start.bmap\n",
    .options = "agent",
    .run = query,
    .prints_result = true,
};

}  // namespace bspc::cli
