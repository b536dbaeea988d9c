#pragma once

// Small skinned models, written by hand.

#include <cmath>
#include <numbers>

#include "formats/models/corners.hpp"
#include "formats/models/gltf_file.hpp"

namespace formats {

/// An arm that stands along z, with an elbow 16 units up. Its one triangle faces +x: the origin moves (0 0 0), the
/// elbow moves (0 0 32), and they share (0 8 16). The elbow's own axes are turned a quarter about z.
inline constexpr const char* kArmMesh = R"(MD5Version 10
commandline "mesh "c:\arm.mb""
numJoints 2
numMeshes 1
joints {
    "origin" -1 ( 0 0 0 ) ( 0 0 0 )
    "elbow" 0 ( 0 0 16 ) ( 0 0 -0.70710678 ) // origin
}
mesh {
    shader "crate"
    numverts 3
    vert 0 ( 0 1 ) 0 1
    vert 1 ( 0 0 ) 1 1
    vert 2 ( 1 0.5 ) 2 2
    numtris 1
    tri 0 0 1 2
    numweights 4
    weight 0 0 1 ( 0 0 0 )
    weight 1 1 1.0 ( 0 0 1.6e1 )
    weight 2 0 0.5 ( 0 8 16 )
    weight 3 1 0.5 ( 8 0 0 )
}
)";

struct ArmFrame {
    /// The forearm leans so many degrees toward +x.
    double lean = 0;
    double origin_x = 0;
    double origin_z = 0;
};

/// At one frame a second.
inline std::string arm_clip(const std::vector<ArmFrame>& frames, const std::string& elbow = "elbow") {
    std::string bounds;
    std::string numbers;
    int index = 0;
    for (const auto& [lean, x, z] : frames) {
        const double half = lean * std::numbers::pi / 360;
        const std::string sine = std::to_string(-std::sin(half) / std::numbers::sqrt2);
        bounds += "( 0 0 0 ) ( 0 0 0 )\n";
        numbers.append("frame ").append(std::to_string(index++)).append(" {\n").append(std::to_string(x)).append(" ");
        numbers.append(std::to_string(z)).append("\n").append(sine).append(" ").append(sine).append(" ");
        numbers.append(std::to_string(-std::cos(half) / std::numbers::sqrt2)).append("\n}\n");
    }
    return "MD5Version 10\ncommandline \"\"\nnumFrames " + std::to_string(frames.size()) +
           "\nnumJoints 2\nframeRate 1\nnumAnimatedComponents 5\nhierarchy {\n\"origin\" -1 5 0\n\"" + elbow +
           "\" 0 56 2\n}\nbounds {\n" + bounds + "}\nbaseframe {\n( 0 0 " + std::to_string(frames[0].origin_z) +
           " ) ( 0 0 0 )\n( 0 0 16 ) ( 0 0 0 )\n}\n" + numbers;
}

/// GltfFile's triangle, in the material `crate`, with a `hip` that moves its two lower corners and a `head`, 1 m above
/// that, which moves the third. They are nodes 1 and 2.
struct SkinnedGltf : GltfFile {
    SkinnedGltf() {
        set("scenes", R"({"nodes":[0,1]})").set("materials", R"({"name":"crate"})");
        set("nodes", R"({"mesh":0,"skin":0,"translation":[9,9,9]},{"name":"hip","children":[2]},
            {"name":"head","translation":[0,1,0]})");
        const std::string joints = add_floats("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0});
        const std::string weights = add_floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
        set_attributes(R"("JOINTS_0":)" + joints + R"(,"WEIGHTS_0":)" + weights);
        const std::string binds = add_floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,  //
                                                      1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
        set("skins", R"({"joints":[1,2],"inverseBindMatrices":)" + binds + "}");
    }

    void set_attributes(const std::string& more) {
        set("meshes", R"({"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,)" + more + R"(},"material":0}]})");
    }

    /// Returns the number of the accessor.
    std::string add_floats(const std::string& type, const std::vector<float>& values) {
        const std::map<std::string, std::size_t> widths{{"SCALAR", 1}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
        const std::string number = std::to_string(accessors++);
        add_view(packed(values));
        lists["accessors"] += R"(,{"bufferView":)" + number + R"(,"componentType":5126,"type":")" + type +
                              R"(","count":)" + std::to_string(values.size() / widths.at(type)) + "}";
        return std::to_string(accessors - 1);
    }

    SkinnedGltf& animate(const std::string& name, int node, const std::string& path, const std::string& interpolation,
                         const std::vector<float>& times, const std::vector<float>& values) {
        const std::string input = add_floats("SCALAR", times);
        const std::string output = add_floats(path == "rotation" ? "VEC4" : "VEC3", values);
        std::string& animations = lists["animations"];
        animations += (animations.empty() ? R"({"name":")" : R"(,{"name":")") + name +
                      R"(","channels":[{"sampler":0,"target":{"node":)" + std::to_string(node) + R"(,"path":")" + path +
                      R"("}}],"samplers":[{"input":)" + input + R"(,"output":)" + output + R"(,"interpolation":")" +
                      interpolation + R"("}]})";
        return *this;
    }

    int accessors = 5;
};

}  // namespace formats
