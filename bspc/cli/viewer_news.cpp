#include "cli/viewer_news.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "cli/report/formats.hpp"
#include "project/rules.hpp"

namespace bspc::cli {
namespace {

constexpr std::size_t kMostFaultsForViewer = 200;
/// In bytes. A message may quote a name of any length.
constexpr std::size_t kLongestMessageForViewer = 2000;

/// The first diagnostic is the fault, and the notes that belong to it follow.
void write_fault(std::span<const decl::Diagnostic> fault_and_notes, std::ostream& out) {
    const decl::Diagnostic& fault = fault_and_notes.front();
    std::ostringstream text;
    std::string pointfile;
    for (const decl::Diagnostic& each : fault_and_notes) {
        if (each.rule == kPointfile.name) {
            pointfile = each.file;
            continue;
        }
        decl::Diagnostic shown = each;
        shown.message.resize(std::min(shown.message.size(), kLongestMessageForViewer));
        // The viewer flies to a position, and only a fault with none needs its line quoted.
        shown.source_line = each.position ? "" : each.source_line;
        shown.position.reset();
        print_text({&shown, 1}, decl::Severity::note, text);
    }
    const bool has_position =
        fault.position && std::ranges::all_of(*fault.position, [](double n) { return std::isfinite(n); });
    const auto [x, y, z] = has_position ? *fault.position : std::array<double, 3>{};
    out << ' ' << (fault.severity == decl::Severity::error) << ' ' << std::quoted(text.str()) << ' '
        << std::quoted(pointfile) << ' ' << has_position << fmt::format(" {} {} {}", x, y, z);
}

}  // namespace

std::string activity_message(const std::string& activity) {
    std::ostringstream out;
    out << "activity " << std::quoted(activity) << '\0';
    return out.str();
}

std::string faults_for_viewer(std::span<const decl::Diagnostic> diagnostics) {
    std::vector<std::span<const decl::Diagnostic>> faults;
    for (auto start = diagnostics.begin(); start != diagnostics.end();) {
        const auto end = std::find_if_not(start + 1, diagnostics.end(), is_attachment);
        if (start->severity != decl::Severity::note) {
            faults.emplace_back(start, end);
        }
        start = end;
    }
    // A bypassed portal matters more here than a hundred missing models.
    std::ranges::stable_sort(faults, std::greater{}, [](std::span<const decl::Diagnostic> each) {
        return std::pair(each.front().severity, each.back().rule == kPointfile.name);
    });
    faults.resize(std::min(faults.size(), kMostFaultsForViewer));
    std::ostringstream out;
    for (const std::span<const decl::Diagnostic> fault : faults) {
        write_fault(fault, out);
    }
    return out.str();
}

std::string result_message(const std::filesystem::path& map, const std::string& headline, const std::string& faults) {
    std::ostringstream out;
    out << "result " << map << ' ' << std::quoted(headline) << faults << '\0';
    return out.str();
}

}  // namespace bspc::cli
