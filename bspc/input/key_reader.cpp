#include "input/key_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "decl/spelling.hpp"
#include "formats/files.hpp"

namespace bspc {

void KeyReader::fail(std::string message) {
    faults_.report(rule_, entity_, key_, std::move(message));
    has_failed_ = true;
}

bool KeyReader::is_usable(decl::Status status, decl::DeclType type, const std::string& name,
                          const decl::Diagnostics& causes) {
    if (status == decl::Status::broken) {
        fail(fmt::format("the {} '{}' has an error in its declaration", to_string(type), name));
        faults_.explain_with(causes);
    } else if (status != decl::Status::declared) {
        fail(fmt::format("the {} '{}' is not declared{}", to_string(type), name,
                         decl::did_you_mean(library_.nearest_name(type, name))));
    }
    return status == decl::Status::declared;
}

Pattern KeyReader::pattern(const decl::Pattern& declared, std::uint64_t seed) {
    Pattern pattern{.noise = declared.noise, .seed = seed};
    if (declared.image.empty()) {
        return pattern;
    }
    try {
        const formats::GameFile* file = files_ != nullptr ? files_->find(declared.image) : nullptr;
        pattern.image = file != nullptr ? formats::read_grey_image(declared.image, files_->read(*file))
                                        : formats::GreyImage{.error = "it is not in the game folders"};
    } catch (const formats::FileError& error) {
        pattern.image.error = error.what();
    }
    if (!pattern.image.error.empty()) {
        fail(fmt::format("the image '{}' cannot be used: {}", declared.image, pattern.image.error));
    }
    return pattern;
}

std::uint32_t KeyReader::variant_of(const std::string& name) {
    std::vector<SceneObject>& objects = scene_.objects;
    const auto object = static_cast<std::uint32_t>(
        std::ranges::find(objects, name, [](const SceneObject& other) { return other.descriptor.name; }) -
        objects.begin());
    if (object == objects.size()) {
        objects.push_back(describer_.declared(name, entity_, key_));
    }
    scene_.variants.push_back({object});
    return static_cast<std::uint32_t>(scene_.variants.size() - 1);
}

}  // namespace bspc
