#pragma once

#include <string>
#include <vector>

#include "input/describe_object.hpp"
#include "input/landscape.hpp"

namespace bspc {

/// Fetches the declarations, images and objects that a landscape's entities name. What is missing or broken is reported
/// at the key that is being read.
class KeyReader {
public:
    /// `rule` is that of every failure.
    KeyReader(const decl::Rule& rule, const ModelSources& sources, const decl::Library& library,
              const formats::GameFiles* files, Scene& scene, Faults& faults)
        : rule_(rule),
          library_(library),
          files_(files),
          scene_(scene),
          faults_(faults),
          describer_(library, sources, faults) {}

    void move_to(int entity, std::string_view key) {
        entity_ = entity;
        key_ = key;
    }
    [[nodiscard]] int entity() const { return entity_; }
    [[nodiscard]] const std::string& key() const { return key_; }

    void fail(std::string message);
    [[nodiscard]] bool has_failed() const { return has_failed_; }

    /// Sets `value`, and returns whether it is declared and sound.
    template <class T>
    bool take(decl::Lookup<T> lookup, decl::DeclType type, T& value) {
        value = std::move(lookup.value);
        return is_usable(lookup.status, type, value.name, lookup.diagnostics);
    }

    Pattern pattern(const decl::Pattern& declared, std::uint64_t seed);

    /// Adds a variant of the object to the scene, and returns its index.
    std::uint32_t variant_of(const std::string& name);

private:
    bool is_usable(decl::Status status, decl::DeclType type, const std::string& name, const decl::Diagnostics& causes);

    const decl::Rule& rule_;
    const decl::Library& library_;
    const formats::GameFiles* files_;
    Scene& scene_;
    Faults& faults_;
    ObjectDescriber describer_;
    int entity_ = 0;
    std::string key_;
    bool has_failed_ = false;
};

}  // namespace bspc
