#include <algorithm>
#include <cmath>

#include "formats/model.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

void check(const formats::ModelPart& part) {
    require(
        !part.indices.empty() && part.indices.size() % 3 == 0 && std::ranges::max(part.indices) < part.vertices.size(),
        "a part is whole triangles of its own vertices");
    for (const formats::ModelVertex& vertex : part.vertices) {
        const auto is_finite = [](float value) { return std::isfinite(value); };
        require(std::ranges::all_of(vertex.position, is_finite) && std::ranges::all_of(vertex.texture, is_finite),
                "every number is finite");
        const auto [x, y, z] = vertex.normal;
        require(std::abs(std::hypot(x, y, z) - 1) < 1e-3F, "a normal is of unit length");
    }
}

bool read(std::string_view name, std::string_view input) {
    const auto dialect = static_cast<decl::DialectId>(input.size() % decl::dialects().size());
    const formats::ModelResult result =
        formats::read_model(name, input, {dialect, [](std::string_view material) { return material.size() % 3 == 0; }});
    require(result.model.has_value() == result.error.empty(), "there is a model or an error");
    if (result.model) {
        std::ranges::for_each(result.model->parts, check);
    }
    return result.model.has_value();
}

/// Keeps the length of the outer chunk right.
void mutate_lwo(std::string& input, Mutator& mutator) {
    constexpr std::size_t kHeaderSize = 8;
    mutator.mutate_bytes(input);
    for (std::size_t i = 0; i < 4 && input.size() >= kHeaderSize; ++i) {
        input[kHeaderSize - 1 - i] = static_cast<char>((input.size() - kHeaderSize) >> (8 * i));
    }
}

}  // namespace

constexpr Target kAse{"ase", [](std::string_view input) { return read("a.ase", input); }, mutate_text};
constexpr Target kLwo{"lwo", [](std::string_view input) { return read("a.lwo", input); }, mutate_lwo};
constexpr Target kObj{"obj", [](std::string_view input) { return read("a.obj", input); }, mutate_text};

}  // namespace fuzz
