#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <sstream>

#include "decl/source.hpp"
#include "decl/spelling.hpp"
#include "decl/text.hpp"

namespace bspc::cli {
namespace {

namespace po = boost::program_options;

std::vector<Option> options_of(std::span<const Command* const> some) {
    std::vector<Option> options(common_options().begin(), common_options().end());
    for (const Command* command : some) {
        options.insert(options.end(), command->options.begin(), command->options.end());
    }
    return options;
}

po::options_description describe(const std::string& caption, std::span<const Option> options) {
    constexpr unsigned kHelpWidth = 80;
    constexpr unsigned kTextWidth = 52;
    po::options_description description(caption, kHelpWidth, kTextWidth);
    for (const Option& option : options) {
        const std::string names =
            std::string(option.name) + (option.letter != 0 ? std::string{',', option.letter} : "");
        const std::string help(option.help);
        if (option.kind == Option::Kind::flag) {
            description.add_options()(names.c_str(), help.c_str());
        } else {
            description.add_options()(
                names.c_str(), po::value<std::string>()->value_name(std::string(option.value_name)), help.c_str());
        }
    }
    return description;
}

std::string suggest(std::string_view name, std::span<const Option> options, std::string_view prefix) {
    decl::NearestName nearest(name.substr(std::min(name.find_first_not_of('-'), name.size())));
    for (const Option& option : options) {
        nearest.consider(option.name);
    }
    return nearest.best() ? decl::did_you_mean(fmt::format("{}{}", prefix, *nearest.best())) : "";
}

/// Takes `-2 * 3` for an operand rather than for short options.
std::vector<po::option> parse_dashed_operand(std::vector<std::string>& arguments) {
    const std::string word = arguments.front();
    if (!word.starts_with('-') || word.starts_with("--") || word == "-h" || word == "-o" || word == "-q") {
        return {};
    }
    arguments.erase(arguments.begin());
    po::option operand;
    operand.value = operand.original_tokens = {word};
    return {operand};
}

std::string flag_value(const std::string& text, const std::string& origin) {
    const std::string word = decl::to_lower(text);
    if (word == "true" || word == "yes" || word == "on" || word == "1") {
        return "true";
    }
    if (word == "false" || word == "no" || word == "off" || word == "0") {
        return "false";
    }
    throw UsageError(fmt::format("{}expected true or false, found '{}'", origin, text));
}

Assignment interpret(const po::option& setting, const std::filesystem::path& file, const std::string& origin) {
    const std::vector<Option> options = options_of(commands());
    const std::string name = decl::to_lower(setting.string_key);
    const auto option = std::ranges::find(options, name, &Option::name);
    if (option == options.end()) {
        throw UsageError(fmt::format("{}unknown option '{}'{}", origin, setting.string_key,
                                     suggest(setting.string_key, options, "")));
    }
    // Or else a change that is being checked could excuse its own faults, and write to any path.
    if (name == "write-baseline") {
        throw UsageError(origin + "write-baseline is only for the command line");
    }
    std::string value = setting.value.empty() ? "" : setting.value.front();
    if (value.size() >= 2 && value.front() == '"' && value.back() == '"') {
        value = value.substr(1, value.size() - 2);
    }
    if (option->kind == Option::Kind::flag) {
        value = flag_value(value, origin);
    } else if (option->kind == Option::Kind::path) {
        std::ranges::replace(value, '\\', '/');
        value = (file.parent_path() / value).lexically_normal().string();
    }
    return {name, value, origin};
}

/// No-break spaces arrive with text that is pasted from a web page.
std::string with_plain_spaces(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const std::string_view before = text;
        const bool is_no_break = decl::take_character(text) == U'\u00a0';
        plain += is_no_break ? " " : before.substr(0, before.size() - text.size());
    }
    return plain;
}

}  // namespace

CommandLine parse_command_line(const Command& command, std::span<const std::string> arguments) {
    const std::vector<Option> options = options_of(std::array{&command});
    const po::options_description description = describe("", options);
    po::command_line_parser parser(std::vector<std::string>(arguments.begin(), arguments.end()));
    // An abbreviation would stop working when a later release adds a like-named option.
    parser.options(description).style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing);
    if (command.operands_may_start_with_dash) {
        parser.extra_style_parser(parse_dashed_operand);
    }
    CommandLine line;
    try {
        for (const po::option& option : parser.run().options) {
            if (option.string_key.empty()) {
                line.operands.push_back(option.value.front());
            } else {
                line.assignments.push_back(
                    {option.string_key, option.value.empty() ? "true" : option.value.front(), ""});
            }
        }
    } catch (const po::unknown_option& error) {
        const std::string word = error.get_option_name();
        const std::string name = word.substr(0, word.find('='));
        throw UsageError(fmt::format("unknown option '{}'{}", name, suggest(name, options, "--")));
    } catch (const po::error& error) {
        throw UsageError(error.what());
    }
    return line;
}

std::vector<Assignment> parse_configuration(const std::filesystem::path& file, std::string text) {
    const decl::Source source(file.string(), std::move(text));
    std::istringstream lines(with_plain_spaces(source.text()));
    const po::options_description none;
    std::vector<Assignment> assignments;
    int number = 0;
    // Line by line, because Boost's errors do not say where they are.
    for (std::string line; std::getline(lines, line);) {
        const std::string origin = fmt::format("{}:{}: ", source.name(), ++number);
        const std::string malformed = origin + "expected 'option = value', or a comment after '#'";
        if (line.starts_with('[')) {
            throw UsageError(malformed);
        }
        std::istringstream stream(line);
        try {
            for (const po::option& setting : po::parse_config_file(stream, none, true).options) {
                assignments.push_back(interpret(setting, file, origin));
            }
        } catch (const po::error&) {
            throw UsageError(malformed);
        }
    }
    return assignments;
}

std::string help_for(const Command& command) {
    std::ostringstream help;
    help << "usage: bspc " << command.name << " [OPTION]... " << command.operands << "\n\n"
         << command.summary << "\n\n"
         << command.details << '\n';
    if (!command.options.empty()) {
        help << describe("Options", command.options) << '\n';
    }
    help << describe("Common options", common_options()) << "\nExamples:\n";
    std::istringstream examples{std::string(command.examples)};
    for (std::string line; std::getline(examples, line);) {
        help << "  " << line << '\n';
    }
    return help.str();
}

std::string general_help() {
    std::ostringstream help;
    help << R"(usage: bspc COMMAND [OPTION]... OPERAND...

Compile and check id Tech 4 style maps and declarations.

'bspc COMMAND --help' gives a command's own options, with examples. The game
folder is found from the input's path. A bspc.cfg there holds defaults for
options, as 'dialect = doom3'.

Commands:
)";
    for (const Command* command : commands()) {
        help << fmt::format("  {:<9}{}\n", command->name, command->summary);
    }
    help << '\n'
         << describe("Common options", common_options()) << R"(
Examples:
  bspc maps/start.map
  bspc check .

Exit status:
  0  done
  1  the input has an error, or a file could not be read or written
  2  the command was wrong
)";
    return help.str();
}

}  // namespace bspc::cli
