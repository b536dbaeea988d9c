#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace decl {

/// Finds the name that a misspelt word most likely stands for. Letter case is ignored, and a swap of neighbouring
/// letters is one slip. The word and the candidates must outlive it.
class NearestName {
public:
    explicit NearestName(std::string_view word);

    /// Of candidates that are equally near, the first is kept.
    void consider(std::string_view candidate);

    /// The nearest candidate, or nothing if none was near enough to be a misspelling.
    [[nodiscard]] std::optional<std::string_view> best() const { return best_; }

private:
    std::string_view word_;
    std::optional<std::string_view> best_;
    std::size_t slips_to_beat_;
    std::vector<std::size_t> rows_;
};

/// The end of a message: "; did you mean 'blend'?", or nothing if there is no name.
std::string did_you_mean(std::optional<std::string_view> name);

}  // namespace decl
