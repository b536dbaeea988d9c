#include "size_limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "decl/model_formats.hpp"
#include "decl/source.hpp"
#include "decl/text.hpp"
#include "decl/types.hpp"

namespace formats {
namespace {

constexpr std::uint64_t kMebibyte = 1 << 20;

constexpr SizeLimit kDeclarations{128 * kMebibyte, "a declaration file"};
constexpr SizeLimit kModel{256 * kMebibyte, "a model"};
constexpr SizeLimit kOther{decl::Source::kMaxBytes, "any file"};

struct Row {
    std::string_view extension;
    SizeLimit limit;
};

constexpr std::array kRows{
    Row{".cfg", {kMebibyte, "a configuration file"}},
    Row{".fgd", {16 * kMebibyte, "an .fgd"}},
    Row{".map", {512 * kMebibyte, "a map"}},
    Row{".md5anim", {256 * kMebibyte, "an animation"}},
    Row{".md5mesh", kModel},
    Row{".wad", {512 * kMebibyte, "a wad"}},
};

}  // namespace

SizeLimit SizeLimit::for_file(std::string_view name) {
    if (decl::folder_for_file(name) != nullptr) {
        return kDeclarations;
    }
    if (decl::model_format_for_file(name) != nullptr) {
        return kModel;
    }
    const std::string extension = decl::to_lower(name.substr(std::min(name.rfind('.'), name.size())));
    const auto* row = std::ranges::find(kRows, extension, &Row::extension);
    return row != kRows.end() ? row->limit : kOther;
}

std::string SizeLimit::refusal() const {
    return fmt::format("it is larger than {} MiB, the limit for {}", (bytes + 1) / kMebibyte, subject);
}

}  // namespace formats
