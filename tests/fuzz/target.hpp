#pragma once

// The fuzz targets. scripts/fuzz runs each under libFuzzer, and replay_test.cpp briefly in the ordinary suite.

#include <functional>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fuzz {

struct Mutator {
    std::minstd_rand random;
    /// Knows no format.
    std::function<void(std::string&)> mutate_bytes;

    std::size_t below(std::size_t count) { return random() % count; }
};

struct Target {
    /// Also that of its folder in seeds/ and in kept/.
    std::string_view name;
    /// Returns whether the input was accepted. Throws where the code under test breaks a promise.
    bool (*run)(std::string_view input);
    void (*mutate)(std::string& input, Mutator& mutator);
};

extern const Target kArchive;
extern const Target kAse;
extern const Target kBmap;
extern const Target kCache;
extern const Target kClasses;
extern const Target kDeclarations;
extern const Target kGltf;
extern const Target kImage;
extern const Target kLibrary;
extern const Target kLsp;
extern const Target kLwo;
extern const Target kMap;
extern const Target kMd3;
extern const Target kMd5Anim;
extern const Target kMd5Mesh;
extern const Target kNews;
extern const Target kObj;
extern const Target kWad;

inline void require(bool holds, std::string_view promise) {
    if (!holds) {
        throw std::logic_error("a promise is broken: " + std::string(promise));
    }
}

inline void mutate_bytes(std::string& input, Mutator& mutator) {
    mutator.mutate_bytes(input);
}

/// Mostly changes numbers and whole lines, so that the text gets past its parser.
void mutate_text(std::string& input, Mutator& mutator);

/// Sets a field of 4 or 8 bytes to a value that is likely to be an edge case. Keeps the size.
void mutate_field(std::string& bytes, Mutator& mutator);

}  // namespace fuzz
