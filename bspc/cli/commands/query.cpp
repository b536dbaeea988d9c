#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <istream>
#include <ostream>

#include "cli/bmap_operand.hpp"
#include "loader/world.hpp"
#include "project/rules.hpp"

namespace bspc::cli {
namespace {

/// Nothing where a word is not a finite number.
std::optional<std::vector<double>> numbers_in(std::string_view line) {
    constexpr std::string_view kSpace = " \t\r";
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

std::string answer(const loader::World& world, std::span<const double> numbers) {
    if (numbers.empty()) {
        return "{}";
    }
    const auto [area, chunk] = world.locate({numbers[0], numbers[1], numbers[2]});
    if (numbers.size() == 3) {
        return fmt::format(R"({{"area":{},"chunk":{}}})", area, chunk);
    }
    const std::int32_t other = world.locate({numbers[3], numbers[4], numbers[5]}).chunk;
    return fmt::format(R"({{"area":{},"chunk":{},"visible":{}}})", area, chunk, world.may_see(chunk, other));
}

void query(Invocation& invocation) {
    std::optional<BmapOperand> file = read_bmap_operand(invocation);
    if (!file) {
        return;
    }
    const loader::World world(std::move(file->map));
    const Streams& streams = invocation.streams;
    decl::Diagnostics faults;
    std::string line;
    for (int number = 1; std::getline(streams.in, line); ++number) {
        constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
        const auto numbers = numbers_in(std::string_view(line).substr(line.starts_with(kByteOrderMark) ? 3 : 0));
        if (numbers && numbers->size() % 3 == 0 && numbers->size() <= 6) {
            streams.out << answer(world, *numbers) << '\n';
        } else {
            constexpr const char* kExpected = "expected three numbers, x y z, or six for two points";
            streams.out << fmt::format(R"({{"error":"{}"}})", kExpected) << '\n';
            decl::Diagnostic& fault = faults.add(kBadQuestion, "<stdin>", kExpected);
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
    .summary = "Say where points are in a compiled map, and what they may see.",
    .details =
        "Each line of standard input gets a line of JSON. 'x y z' asks for a point's\n"
        "area and chunk, both -1 in solid space. Six numbers also ask whether the\n"
        "second point's chunk may be seen from the first's, with every portal open.\n",
    .examples =
        "echo '-64 0 64' | bspc query maps/start.bmap\n"
        "echo '-64 0 64  64 0 64' | bspc query maps/start.bmap\n",
    .run = query,
    .prints_result = true,
};

}  // namespace bspc::cli
