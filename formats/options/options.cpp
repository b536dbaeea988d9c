#include "options/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <charconv>
#include <sstream>

#include "decl/spelling.hpp"

namespace options {
namespace {

namespace po = boost::program_options;

po::options_description describe(const std::string& caption, std::span<const Description> known) {
    constexpr unsigned kHelpWidth = 80;
    constexpr unsigned kTextWidth = 52;
    po::options_description description(caption, kHelpWidth, kTextWidth);
    for (const Description& option : known) {
        const std::string names =
            std::string(option.name) + (option.letter != 0 ? std::string{',', option.letter} : "");
        const std::string text(option.help);
        if (option.value_name.empty()) {
            description.add_options()(names.c_str(), text.c_str());
        } else {
            description.add_options()(
                names.c_str(), po::value<std::string>()->value_name(std::string(option.value_name)), text.c_str());
        }
    }
    return description;
}

std::vector<po::option> take_dashed_operand(std::vector<std::string>& arguments, std::span<const Description> known) {
    const std::string word = arguments.front();
    const bool is_short_option = word.size() == 2 && std::ranges::count(known, word[1], &Description::letter) > 0;
    if (!word.starts_with('-') || word.starts_with("--") || is_short_option) {
        return {};
    }
    arguments.erase(arguments.begin());
    po::option operand;
    operand.value = operand.original_tokens = {word};
    return {operand};
}

}  // namespace

CommandLine parse(std::span<const Description> known, std::span<const std::string> arguments,
                  bool operands_may_start_with_dash) {
    const po::options_description description = describe("", known);
    po::command_line_parser parser(std::vector<std::string>(arguments.begin(), arguments.end()));
    // An abbreviation would stop working when a later release adds a like-named option.
    parser.options(description).style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing);
    if (operands_may_start_with_dash) {
        parser.extra_style_parser([&](std::vector<std::string>& rest) { return take_dashed_operand(rest, known); });
    }
    CommandLine line;
    try {
        for (const po::option& option : parser.run().options) {
            if (option.string_key.empty()) {
                line.operands.push_back(option.value.front());
            } else {
                line.assignments.push_back({option.string_key, option.value.empty() ? "true" : option.value.front()});
            }
        }
    } catch (const po::unknown_option& error) {
        const std::string word = error.get_option_name();
        const std::string name = word.substr(0, word.find('='));
        throw UsageError(fmt::format("unknown option '{}'{}", name, suggest(name, known, "--")));
    } catch (const po::error& error) {
        throw UsageError(error.what());
    }
    return line;
}

std::string help(const std::string& caption, std::span<const Description> known) {
    std::ostringstream text;
    text << describe(caption, known);
    return text.str();
}

std::string suggest(std::string_view name, std::span<const Description> known, std::string_view prefix) {
    decl::NearestName nearest(name.substr(std::min(name.find_first_not_of('-'), name.size())));
    for (const Description& option : known) {
        nearest.consider(option.name);
    }
    return nearest.best() ? decl::did_you_mean(fmt::format("{}{}", prefix, *nearest.best())) : "";
}

int whole_number(const std::string& text, int lowest, int highest) {
    int number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc{} || stop != end || number < lowest || number > highest) {
        throw Expected(fmt::format("a whole number from {} to {}", lowest, highest));
    }
    return number;
}

}  // namespace options
