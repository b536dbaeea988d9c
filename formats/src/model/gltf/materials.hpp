#pragma once

#include <Eigen/Geometry>

#include <map>

#include "model/gltf/document.hpp"

namespace formats::gltf {

/// What a primitive needs to know of its material.
struct MaterialChoice {
    /// From TriangleList::material().
    std::uint32_t number = 0;
    /// The attribute that holds its texture coordinates, and what is to be done to those.
    std::string coordinates = "TEXCOORD_0";
    Eigen::Affine2d transform = Eigen::Affine2d::Identity();
};

/// Chooses between the game's material and the file's own, and takes from the file only the images that are used.
class Materials {
public:
    Materials(const tinygltf::Model& document, ModelReading& reading) : document_(document), reading_(reading) {}

    /// -1 is glTF's default material.
    const MaterialChoice& choose(int index);

private:
    std::optional<ModelImage> image_of(int texture_index);
    ModelMaterial describe(const tinygltf::Material& material, int color_texture);

    const tinygltf::Model& document_;
    ModelReading& reading_;
    std::map<int, MaterialChoice> chosen_;
    /// By the index of an image, without its sampler.
    std::map<int, ModelImage> images_;
    std::size_t embedded_bytes_ = 0;
};

}  // namespace formats::gltf
