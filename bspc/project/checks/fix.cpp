#include "project/checks/fix.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "decl/edits.hpp"
#include "formats/source_file.hpp"
#include "project/checks/find_faults.hpp"

namespace bspc {
namespace {

/// One fix may uncover the next, and a declaration's repeats of a fault are reported one at a time.
constexpr int kMostFixRounds = 100;

/// The edits of one file.
class EditPlan {
public:
    /// A fix that touches an earlier one is left for the next round, which sees whether it is still needed.
    void add(const decl::Fix& fix) {
        if (std::ranges::none_of(fix.edits, [&](const decl::Edit& edit) { return touches_another(edit); })) {
            for (const decl::Edit& edit : fix.edits) {
                edits_.emplace(in_order(edit.start), edit);
            }
            ++fixes_;
        }
    }

    [[nodiscard]] std::size_t fixes() const { return fixes_; }

    [[nodiscard]] std::vector<decl::Edit> edits() const {
        std::vector<decl::Edit> list;
        list.reserve(edits_.size());
        for (const auto& [start, edit] : edits_) {
            list.push_back(edit);
        }
        return list;
    }

private:
    static std::pair<int, int> in_order(decl::Location place) { return {place.line, place.column}; }

    [[nodiscard]] bool touches_another(const decl::Edit& edit) const {
        const auto after = edits_.upper_bound(in_order(edit.end));
        return after != edits_.begin() && in_order(std::prev(after)->second.end) >= in_order(edit.start);
    }

    std::map<std::pair<int, int>, decl::Edit> edits_;
    std::size_t fixes_ = 0;
};

class Fixer {
public:
    /// Returns whether anything was changed.
    bool run_round(Workspace& workspace, std::span<const std::string> operands) {
        const std::size_t before = outcome_.faults;
        for_each_game(
            workspace, operands, [&](const DeclarationInputs& inputs) { fix_game(workspace, inputs); }, Maps::wanted);
        return outcome_.faults > before;
    }

    FixOutcome finish() {
        outcome_.files = changed_.size();
        return std::move(outcome_);
    }

private:
    void fix_game(Workspace& workspace, const DeclarationInputs& inputs) {
        std::map<std::string, formats::FileStamp> stamps = inputs.stamps;
        for (const MapOperand& map : inputs.maps) {
            if (!map.is_packed) {
                stamps.emplace(map.path.string(), formats::stamp_of(map.path));
            }
        }
        Report report;
        report.add(decl::Diagnostics(find_faults(workspace, inputs, CheckDepth::text)), inputs.settings);
        std::map<std::string, EditPlan> plans;
        for (const decl::Diagnostic& fault : report.diagnostics()) {
            if (!fault.fixes.empty() && fault.fixes[0].certain && stamps.contains(fault.file)) {
                plans[fault.file].add(fault.fixes[0]);
            }
        }
        for (const auto& [file, plan] : plans) {
            try {
                if (!failed_.contains(file)) {
                    apply(file, plan, stamps.at(file), inputs.settings);
                }
            } catch (const formats::FileError& error) {
                failed_.insert(file);
                outcome_.failures.push_back(error);
            }
        }
    }

    void apply(const std::filesystem::path& path, const EditPlan& plan, const formats::FileStamp& as_read,
               const Settings& settings) {
        // An operand from outside the game folders is part of a mod, which has a folder of its own.
        std::vector<std::filesystem::path> folders = settings.own_folders;
        const auto is_spelt_within = [&](const std::filesystem::path& folder) {
            return formats::is_inside(absolute(path).lexically_normal(),
                                      absolute(folder / "x").lexically_normal().parent_path());
        };
        if (std::ranges::none_of(folders, is_spelt_within)) {
            folders.push_back(formats::find_game_folder(path));
        }
        if (formats::leads_out_of(path, folders)) {
            throw formats::FileError(path, "cannot change this file: it is hidden, or outside the game's folder");
        }
        const std::optional<std::string> mended = decl::apply_edits(formats::read_file(path), plan.edits());
        if (!mended) {
            throw formats::FileError(
                path, "cannot change this file: its encoding is damaged, or it has changed since it was checked");
        }
        formats::remove_temporaries_of(formats::identity_of(path));
        formats::replace_source_file(path, *mended, as_read);
        outcome_.faults += plan.fixes();
        changed_.insert(path);
    }

    FixOutcome outcome_;
    std::set<std::filesystem::path> changed_;
    std::set<std::string> failed_;
};

}  // namespace

FixOutcome fix(const std::vector<options::Assignment>& given, std::span<const std::string> operands) {
    Fixer fixer;
    for (int round = 0; round < kMostFixRounds; ++round) {
        // Whatever else this finds, the check that follows reports.
        if (Workspace workspace(given); !fixer.run_round(workspace, operands)) {
            break;
        }
    }
    return fixer.finish();
}

}  // namespace bspc
