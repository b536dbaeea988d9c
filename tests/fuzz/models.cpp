#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "decl/text.hpp"
#include "formats/rig.hpp"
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

void check_clip(const formats::RigClip& clip, std::size_t joints) {
    require(clip.duration >= 0 && clip.tracks.size() <= 3 * joints, "a clip has a length, and few enough tracks");
    for (const auto& [joint, part, interpolation, times, values] : clip.tracks) {
        require(joint < joints && !times.empty() && values.size() == times.size() * bmap::Track{0, part}.width(),
                "a track has a joint, and a value for each time");
        require(std::ranges::adjacent_find(times, std::greater_equal()) == times.end(), "a track's times ascend");
        require(std::ranges::all_of(values, [](float value) { return std::isfinite(value); }), "every key is finite");
    }
}

void check_rig(const formats::Rig& rig) {
    for (std::int32_t joint = 0; joint < std::ssize(rig.joints); ++joint) {
        require(rig.joints[joint].parent >= -1 && rig.joints[joint].parent < joint, "a parent comes first");
    }
    for (const bmap::Bone& bone : rig.bones) {
        require(bone.joint < rig.joints.size(), "a bone has a joint");
    }
    for (const auto& [bones, weights] : rig.weights) {
        require(std::ranges::max(bones) < rig.bones.size() && std::ranges::is_sorted(weights, std::greater()) &&
                    std::accumulate(weights.begin(), weights.end(), 0U) == bmap::VertexWeights::kWhole,
                "weights have bones, are in order, and add up");
    }
    for (const formats::RigClip& clip : rig.clips) {
        check_clip(clip, rig.joints.size());
    }
}

formats::ModelOptions options_for(std::string_view input) {
    return {static_cast<decl::DialectId>(input.size() % decl::dialects().size())};
}

bool read_rigged(std::string_view name, std::string_view input) {
    const formats::RiggedResult result = formats::read_rigged_model(name, input, options_for(input));
    require(result.rig.has_value() == result.mesh.error.empty(), "there is a rig or an error");
    if (result.rig) {
        check_rig(*result.rig);
        for (const formats::ModelPart& part : result.mesh.model.value().parts) {
            check(part);
            require(std::ranges::max(part.vertices, {}, &formats::ModelVertex::weights).weights <
                        result.rig->weights.size(),
                    "a vertex has weights");
        }
    }
    return result.rig.has_value();
}

bool read_clips(std::string_view name, std::string_view input) {
    const formats::ClipsResult result = formats::read_clips(name, input, options_for(input));
    require(result.rig.has_value() == result.error.empty(), "there are clips or an error");
    if (result.rig) {
        check_rig(*result.rig);
    }
    return result.rig.has_value();
}

bool read(std::string_view name, std::string_view input) {
    const decl::DialectId dialect = options_for(input).dialect;
    // The input is also its own .mtl or .bin file.
    const auto read_file = [&](const std::string& path) {
        require(name == "a.obj" || (!path.starts_with('/') && !path.starts_with("../")), "a link stays in the game");
        return std::string(input);
    };
    const formats::ModelResult result = formats::read_model(
        name, input, {dialect, [](std::string_view material) { return material.size() % 3 == 0; }, read_file});
    for (const formats::ModelMaterial& material : result.materials) {
        require(material.name == decl::canonical_name(material.name), "a material's name is canonical");
        for (const auto& image : {material.color_map, material.emission_map, material.normal_map}) {
            require(!image || !image->paths.empty() || image->embedded < result.images.size(), "an image is somewhere");
        }
    }
    require(result.model.has_value() == result.error.empty(), "there is a model or an error");
    if (result.model) {
        std::ranges::for_each(result.model->parts, check);
    }
    return result.model.has_value();
}

bool read_gltf_every_way(std::string_view input) {
    read_rigged("m/a.glb", input);
    read_clips("m/a.glb", input);
    return read("m/a.glb", input);
}

/// What follows `SKIN` is a skin file.
bool read_with_skin(std::string_view input) {
    if (const std::size_t mark = input.rfind("SKIN"); mark != std::string_view::npos) {
        const formats::ModelOptions options{.skin = input.substr(mark + 4),
                                            .frame = static_cast<std::uint32_t>(input.size() % 2)};
        const formats::Model model = formats::read_model("a.md3", input, options).model.value_or(formats::Model());
        std::ranges::for_each(model.parts, check);
        std::ranges::for_each(formats::with_skin_file(model, options.skin).parts, check);
    }
    return read("a.md3", input);
}

/// Keeps the length of the outer chunk right.
void mutate_lwo(std::string& input, Mutator& mutator) {
    constexpr std::size_t kHeaderSize = 8;
    mutator.mutate_bytes(input);
    for (std::size_t i = 0; i < 4 && input.size() >= kHeaderSize; ++i) {
        input[kHeaderSize - 1 - i] = static_cast<char>((input.size() - kHeaderSize) >> (8 * i));
    }
}

/// Mostly changes the JSON, and in a .glb keeps the lengths right.
void mutate_gltf(std::string& input, Mutator& mutator) {
    constexpr std::size_t kHeaderSize = 20;
    if (!input.starts_with("glTF") || input.size() < kHeaderSize || mutator.below(8) == 0) {
        mutate_text(input, mutator);
        return;
    }
    std::uint32_t size = 0;
    std::memcpy(&size, &input[12], sizeof size);
    std::string json = input.substr(kHeaderSize, size);
    std::string rest = input.substr(kHeaderSize + json.size());
    if (mutator.below(4) == 0 && rest.size() >= 8) {
        mutate_field(rest, mutator);
    } else {
        mutate_text(json, mutator);
    }
    json.append(-json.size() % 4, ' ');
    input = input.substr(0, kHeaderSize) + json + rest;
    const std::array sizes{static_cast<std::uint32_t>(input.size()), static_cast<std::uint32_t>(json.size())};
    std::memcpy(&input[8], sizes.data(), sizeof sizes);
}

}  // namespace

constexpr Target kAse{"ase", [](std::string_view input) { return read("a.ase", input); }, mutate_text};
constexpr Target kGltf{"gltf", read_gltf_every_way, mutate_gltf};
constexpr Target kLwo{"lwo", [](std::string_view input) { return read("a.lwo", input); }, mutate_lwo};
constexpr Target kMd3{"md3", read_with_skin, mutate_bytes};
constexpr Target kMd5Anim{"md5anim", [](std::string_view input) { return read_clips("a.md5anim", input); },
                          mutate_text};
constexpr Target kMd5Mesh{"md5mesh", [](std::string_view input) { return read_rigged("a.md5mesh", input); },
                          mutate_text};
constexpr Target kObj{"obj", [](std::string_view input) { return read("a.obj", input); }, mutate_text};

}  // namespace fuzz
