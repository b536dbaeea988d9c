#include "input/cached_meshes.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "geometry/meshes.hpp"

namespace bspc::encoding {

// clang-format off
template <> inline constexpr int kFields<formats::ModelVertex> = 4;
template <> inline constexpr int kFields<formats::ModelPart> = 3;
template <> inline constexpr int kFields<formats::Model> = 1;
template <> inline constexpr int kFields<formats::ModelResult> = 3;
template <> inline constexpr int kFields<CollisionMesh> = 2;
// clang-format on

}  // namespace bspc::encoding

namespace bspc::cached {
namespace {

formats::ModelResult read_ordered(std::string_view name, std::string_view bytes, const formats::ModelOptions& options) {
    formats::ModelResult result = formats::read_model(name, bytes, options);
    if (result.model) {
        result.model = ordered_for_gpu(std::move(*result.model));
    }
    return result;
}

}  // namespace

formats::ModelResult read_model(Cache* cache, std::string_view name, std::string_view bytes,
                                const formats::ModelOptions& options) {
    if (cache == nullptr) {
        return read_ordered(name, bytes, options);
    }
    // The reader asks which materials there are. An entry holds for as long as its questions get the same answers.
    using Answer = std::pair<std::string, bool>;
    using Entry = std::pair<std::vector<Answer>, formats::ModelResult>;
    const auto still_holds = [&](const Answer& answer) { return options.has_material(answer.first) == answer.second; };
    const Hash key = encoding::key_of("model", name, hash_of(bytes), options.dialect);
    if (auto kept = encoding::load<Entry>(*cache, key); kept && std::ranges::all_of(kept->first, still_holds)) {
        return std::move(kept->second);
    }
    Entry entry;
    const auto ask = [&](std::string_view material) {
        return entry.first.emplace_back(material, options.has_material(material)).second;
    };
    // The key does not cover another file, so a model that needs one is not kept.
    bool needs_file = false;
    const auto read_file = [&](const std::string& path) {
        needs_file = true;
        return options.read_file ? options.read_file(path) : std::nullopt;
    };
    entry.second = read_ordered(name, bytes, {options.dialect, ask, read_file});
    if (!needs_file) {
        cache->store(key, encoding::encode(entry));
    }
    return std::move(entry.second);
}

formats::Model simplified(Cache* cache, const formats::Model& model, float fraction) {
    return encoding::cached_result(
        cache, "simplified", [&] { return bspc::simplified(model, fraction); }, model, fraction);
}

CollisionMesh fit_hull(Cache* cache, const formats::Model& model) {
    return encoding::cached_result(cache, "hull", [&] { return bspc::fit_hull(model); }, model);
}

CollisionMesh collision_mesh(Cache* cache, const formats::Model& model) {
    return encoding::cached_result(cache, "collision mesh", [&] { return bspc::collision_mesh(model); }, model);
}

}  // namespace bspc::cached
