#include "decl/spelling.hpp"

#include <algorithm>
#include <span>

#include "decl/text.hpp"

namespace decl {
namespace {

constexpr std::size_t kMostSlips = 3;
constexpr std::size_t kLettersPerSlip = 3;

/// The optimal string alignment distance, or `limit` if it is not below that. Only the diagonal band that can stay
/// below the limit is computed (Ukkonen, "Algorithms for approximate string matching", 1985).
std::size_t count_slips(std::string_view a, std::string_view b, std::size_t limit, std::vector<std::size_t>& rows) {
    if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) >= limit) {
        return limit;
    }
    // Paths mostly differ near their ends.
    while (!a.empty() && !b.empty() && to_lower(a.front()) == to_lower(b.front())) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    const std::size_t width = b.size() + 1;
    rows.assign(3 * width, limit);
    std::span older(rows.data(), width);
    std::span above(&rows[width], width);
    std::span row(&rows[2 * width], width);
    for (std::size_t j = 0; j < std::min(width, limit); ++j) {
        above[j] = j;
    }
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::size_t first = i > limit ? i - limit : 1;
        row[first - 1] = first == 1 ? i : limit;
        std::size_t least = row[first - 1];
        for (std::size_t j = first; j <= std::min(b.size(), i + limit); ++j) {
            const std::size_t change = to_lower(a[i - 1]) == to_lower(b[j - 1]) ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
            if (i > 1 && j > 1 && to_lower(a[i - 1]) == to_lower(b[j - 2]) &&
                to_lower(a[i - 2]) == to_lower(b[j - 1])) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
            least = std::min(least, row[j]);
        }
        if (least >= limit) {
            return limit;
        }
        std::swap(older, above);
        std::swap(above, row);
    }
    return std::min(above.back(), limit);
}

}  // namespace

NearestName::NearestName(std::string_view word)
    : word_(word), slips_to_beat_(std::min(word.size() / kLettersPerSlip, kMostSlips) + 1) {}

void NearestName::consider(std::string_view candidate) {
    const std::size_t slips = count_slips(word_, candidate, slips_to_beat_, rows_);
    if (slips < slips_to_beat_) {
        slips_to_beat_ = slips;
        best_ = candidate;
    }
}

std::string did_you_mean(std::optional<std::string_view> name) {
    return name ? "; did you mean '" + std::string(*name) + "'?" : "";
}

}  // namespace decl
