#include "plain_blocks.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <span>

namespace formats {
namespace {

/// Takes brackets, decimal numbers and quoted names, and returns false at anything else.
class PlainReader {
public:
    PlainReader(std::string_view text, std::size_t offset)
        : base_(text.data()), at_(base_ + offset), end_(base_ + text.size()) {}

    [[nodiscard]] std::uint32_t offset() const { return static_cast<std::uint32_t>(at_ - base_); }
    [[nodiscard]] int line_ends() const { return line_ends_; }

    [[nodiscard]] bool is_at(char mark) {
        for (; at_ != end_ && is_blank(*at_); ++at_) {
            line_ends_ += *at_ == '\n' ? 1 : 0;
        }
        return at_ != end_ && *at_ == mark;
    }

    bool take(char mark) {
        const bool found = is_at(mark);
        at_ += found ? 1 : 0;
        return found;
    }

    /// Takes a number that is on the current line.
    bool take(double& value) {
        const char* at = at_;
        while (at != end_ && *at == ' ') {
            ++at;
        }
        const bool is_negative = at != end_ && *at == '-';
        at = read_unsigned(is_negative ? at + 1 : at, value);
        if (at == nullptr || at == end_ || (!is_blank(*at) && *at != ')')) {
            return false;
        }
        value = is_negative ? -value : value;
        at_ = at;
        return true;
    }

    /// Takes that many numbers, in round brackets.
    bool take(std::span<double> values) {
        bool is_plain = take('(');
        for (double& value : values) {
            is_plain = is_plain && take(value);
        }
        return is_plain && take(')');
    }

    /// Takes a string in double quotes.
    bool take(decl::Span& string) {
        if (!take('"')) {
            return false;
        }
        const std::string_view rest(at_, end_);
        const std::string_view inside = rest.substr(0, rest.find('"'));
        if (inside.size() == rest.size() || inside.find('\n') != std::string_view::npos) {
            return false;
        }
        string = {offset() - 1, static_cast<std::uint32_t>(inside.size() + 2)};
        at_ += inside.size() + 1;
        return true;
    }

private:
    static bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
    static bool is_digit(char c) { return c >= '0' && c <= '9'; }

    /// Returns the number's end, or null.
    const char* read_unsigned(const char* start, double& value) const {
        if (start == end_ || !is_digit(*start)) {
            return nullptr;
        }
        // Most are whole, and those are read in a fraction of the time.
        std::uint32_t whole = 0;
        if (const auto [stop, error] = std::from_chars(start, end_, whole);
            error == std::errc{} && stop != end_ && *stop == ' ') {
            value = whole;
            return stop;
        }
        const auto [stop, error] = std::from_chars(start, end_, value);
        return error == std::errc{} && value <= kLargestNumber ? stop : nullptr;
    }

    const char* base_;
    const char* at_;
    const char* end_;
    int line_ends_ = 0;
};

bool read_sides(PlainReader& reader, PlainBlock& block) {
    while (reader.is_at('(')) {
        block.sides.reserve(6);
        MapSide& side = block.sides.emplace_back();
        if (!reader.take(side.plane) || !reader.take('(') || !reader.take(side.texture[0]) ||
            !reader.take(side.texture[1]) || !reader.take(')') || !reader.take(side.span)) {
            return false;
        }
        double flag = 0;
        for (int count = 0; count < 3 && reader.take(flag); ++count) {
        }
    }
    return reader.is_at('}');
}

bool read_points(PlainReader& reader, PlainBlock& block) {
    for (std::size_t height = 0; reader.take('(');) {
        while (!reader.take(')')) {
            std::array<double, 5> numbers{};
            if (!reader.take(numbers)) {
                return false;
            }
            const auto [x, y, z, s, t] = numbers;
            block.points.push_back({{x, y, z}, {s, t}});
        }
        height = ++block.columns == 1 ? block.points.size() : height;
        if (block.points.size() != height * block.columns) {
            return false;
        }
    }
    return reader.is_at(')');
}

/// Those whose mark ends a line, where that line's end is in the range.
std::vector<PlainBlock> read_range(std::string_view text, std::size_t begin, std::size_t end) {
    std::vector<PlainBlock> blocks;
    const std::string_view range = text.substr(0, end);
    for (std::size_t at = range.find('\n', std::max<std::size_t>(begin, 1)); at < end; at = range.find('\n', at + 1)) {
        const char mark = text[at - 1];
        PlainReader reader(text, at);
        PlainBlock block;
        const bool is_plain = (mark == '{' && read_sides(reader, block)) || (mark == '(' && read_points(reader, block));
        if (is_plain && !(block.sides.empty() && block.points.empty())) {
            block.span = {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(reader.offset() - at)};
            block.line_ends = reader.line_ends();
            at = reader.offset();
            blocks.push_back(std::move(block));
        }
    }
    return blocks;
}

}  // namespace

std::vector<PlainBlock> read_plain_blocks(std::string_view text, const ForEachIndex& for_each_index) {
    constexpr std::size_t kBytesInAJob = 1 << 16;
    std::vector<std::vector<PlainBlock>> found(text.size() / kBytesInAJob + 1);
    const auto read = [&](std::size_t job) {
        found[job] = read_range(text, job * kBytesInAJob, (job + 1) * kBytesInAJob);
    };
    for_each_index(found.size(), read);
    std::vector<PlainBlock> blocks;
    for (std::vector<PlainBlock>& of_job : found) {
        std::ranges::move(of_job, std::back_inserter(blocks));
    }
    return blocks;
}

}  // namespace formats
