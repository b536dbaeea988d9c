#pragma once

#include <charconv>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "formats/rig.hpp"
#include "model/triangles.hpp"

namespace formats {

/// What the reader of a format is given, and what it adds to.
struct ModelReading {
    std::string_view name;
    const ModelOptions& options;
    const decl::Dialect& dialect;
    TriangleList triangles;
    std::vector<std::string> notes;
    std::size_t triangles_counted = 0;
    std::map<std::string, ModelMaterial> materials;  ///< By name.
    std::vector<std::string> images;
    Rigging rigging = Rigging::never;
    std::optional<Rig> rig;

    [[nodiscard]] bool is_for_id_tech4() const { return dialect.syntax == decl::Syntax::id_tech4; }

    /// To be called before a polygon is triangulated. Returns the limit that it passes, or nothing.
    std::optional<std::string> count_polygon(std::size_t corners);

    /// The same, for triangles that are about to be made.
    std::optional<std::string> count_triangles(std::size_t count);

    /// "<engine> <does>", in the dialects whose model loaders are known.
    void note(std::string_view does) {
        if (is_for_id_tech4()) {
            notes.push_back(std::string(dialect.engine).append(" ").append(does));
        }
    }
};

class ModelError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// A fault in a text file.
    ModelError(int line, const std::string& message)
        : std::runtime_error("line " + std::to_string(line) + ": " + message) {}

    /// "expected <what>, found '<word>'".
    static ModelError expected(int line, std::string_view what, std::string_view word);
};

// These throw ModelError or lwo2::Error.
void read_ase(std::string_view bytes, ModelReading& reading);
void read_gltf(std::string_view bytes, ModelReading& reading);
void read_lwo(std::string_view bytes, ModelReading& reading);
void read_md3(std::string_view bytes, ModelReading& reading);
void read_md5_mesh(std::string_view bytes, ModelReading& reading);
void read_obj(std::string_view bytes, ModelReading& reading);

// These give only a rig.
void read_gltf_clips(std::string_view bytes, ModelReading& reading);
void read_md5_clip(std::string_view bytes, ModelReading& reading);

/// The value of a word that is a finite number and nothing more.
template <typename T>
std::optional<T> parse_number(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    T value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc() && end == word.data() + word.size() && std::isfinite(value) ? std::optional(value)
                                                                                            : std::nullopt;
}

/// As above, but a number too small for a float is 0, and an `f` may follow it as in C.
std::optional<float> parse_float(std::string_view word);

/// Whether the word is how some C library prints NaN or an infinity: `nan`, `-nan(ind)`, `1.#QNAN`, `-1.#IND`, `inf`.
bool is_not_a_number(std::string_view word);

/// In lower case, with forward slashes and one more in front, so that every folder lies between two.
std::string as_rooted_path(std::string_view path);

/// The part of a rooted path from its first folder `models` or `textures` on, or nothing. This is how q3map2 finds the
/// game's name for an image on the artist's disk.
std::string_view game_path_in(std::string_view path);

}  // namespace formats
