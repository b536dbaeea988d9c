#include "model/ase_scene.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/ase_words.hpp"

namespace formats::ase {
namespace {

/// Bounds the recursion through groups and sub-materials.
constexpr int kDeepestNesting = 64;

class Parser {
public:
    explicit Parser(std::string_view text) : words_(text) {}

    Scene parse() && {
        if (!words_.peek().starts_with('*')) {
            const std::string_view first = words_.take();
            throw ModelError::expected(words_.line(), "an ASE keyword such as *3DSMAX_ASCIIEXPORT", first);
        }
        while (!words_.peek().empty()) {
            const std::string_view word = words_.take();
            if (word == "}") {
                throw ModelError(words_.line(), "this '}' closes nothing");
            }
            word == "{" ? skip_block() : scene_item(word);
        }
        return std::move(scene_);
    }

private:
    [[noreturn]] static void fail_unclosed(int line) {
        throw ModelError(line, "this '{' is never closed; the file may be cut short");
    }

    void skip_block() {
        const int line = words_.line();
        for (std::size_t depth = 1; depth > 0;) {
            const std::string_view word = words_.take();
            if (word.empty()) {
                fail_unclosed(line);
            }
            depth += word == "{" ? 1 : 0;
            depth -= word == "}" ? 1 : 0;
        }
    }

    /// Reads a keyword's braces, and calls `item` with each keyword in them. What it leaves unread is passed over.
    template <typename Item>
    void block(const Item& item) {
        while (words_.has_value()) {
            words_.take();
        }
        if (const std::string_view brace = words_.take(); brace != "{") {
            throw ModelError::expected(words_.line(), "'{'", brace);
        }
        const int line = words_.line();
        if (++depth_ > kDeepestNesting) {
            throw ModelError(line, fmt::format("blocks are nested more than {} deep", kDeepestNesting));
        }
        for (std::string_view word = words_.take(); word != "}"; word = words_.take()) {
            if (word.empty()) {
                fail_unclosed(line);
            }
            word == "{" ? skip_block() : item(word);
        }
        --depth_;
    }

    Floats floats() { return {words_.number(), words_.number(), words_.number()}; }

    /// Adds to a list whose items are numbered from 0, so that a lost line cannot shift the others unnoticed.
    template <typename T>
    T& numbered(std::vector<T>& list, std::string_view keyword) {
        if (const std::uint32_t number = words_.index(); number != list.size()) {
            throw ModelError(words_.line(), fmt::format("expected {} {}, found {}", keyword, list.size(), number));
        }
        return list.emplace_back();
    }

    void scene_item(std::string_view keyword) {
        if (keyword == "*MATERIAL_LIST") {
            block([&](std::string_view word) {
                if (word == "*MATERIAL") {
                    material(numbered(scene_.materials, word));
                }
            });
        } else if (keyword == "*GROUP") {
            block([&](std::string_view word) { scene_item(word); });
        } else if (keyword == "*GEOMOBJECT") {
            object(scene_.objects.emplace_back());
        }
    }

    void material(Material& material) {
        block([&](std::string_view word) {
            if (word == "*MATERIAL_NAME") {
                material.name = words_.text();
            } else if (word == "*MAP_DIFFUSE") {
                block([&](std::string_view inner) { map_item(inner, material); });
            } else if (word == "*SUBMATERIAL") {
                this->material(numbered(material.submaterials, word));
            }
        });
    }

    void map_item(std::string_view keyword, Material& material) {
        if (keyword == "*BITMAP") {
            material.bitmap = words_.text();
        } else if (keyword == "*UVW_U_OFFSET" || keyword == "*UVW_V_OFFSET") {
            material.offset[keyword == "*UVW_U_OFFSET" ? 0 : 1] = words_.number();
        } else if (keyword == "*UVW_U_TILING" || keyword == "*UVW_V_TILING") {
            material.tiling[keyword == "*UVW_U_TILING" ? 0 : 1] = words_.number();
        } else if (keyword == "*UVW_ANGLE") {
            material.angle = words_.number();
        }
    }

    void object(Object& object) {
        block([&](std::string_view word) {
            if (word == "*NODE_TM") {
                block([&](std::string_view row) {
                    if (row == "*TM_ROW0" || row == "*TM_ROW1" || row == "*TM_ROW2") {
                        object.axes[row.back() - '0'] = floats();
                    }
                });
            } else if (word == "*MESH" && object.faces.empty()) {
                block([&](std::string_view inner) { mesh_item(inner, object); });
            } else if (word == "*MATERIAL_REF") {
                object.material = words_.index();
                object.material_line = words_.line();
            }
        });
    }

    void mesh_item(std::string_view keyword, Object& object) {
        if (keyword == "*MESH_VERTEX_LIST") {
            value_list("*MESH_VERTEX", object.positions, 3);
        } else if (keyword == "*MESH_TVERTLIST") {
            value_list("*MESH_TVERT", object.textures, 2);
        } else if (keyword == "*MESH_CVERTLIST") {
            value_list("*MESH_VERTCOL", object.colors, 3);
        } else if (keyword == "*MESH_FACE_LIST") {
            block([&](std::string_view word) { face_item(word, object.faces); });
        } else if (keyword == "*MESH_TFACELIST") {
            corner_list("*MESH_TFACE", object.texture_faces);
        } else if (keyword == "*MESH_CFACELIST") {
            corner_list("*MESH_CFACE", object.color_faces);
        } else if (keyword == "*MESH_NORMALS") {
            normals(object.faces);
        }
    }

    void value_list(std::string_view keyword, std::vector<Floats>& list, std::size_t count) {
        block([&](std::string_view word) {
            if (word == keyword) {
                std::generate_n(numbered(list, word).begin(), count, [&] { return words_.number(); });
            }
        });
    }

    void corner_list(std::string_view keyword, std::vector<Corners>& list) {
        block([&](std::string_view word) {
            if (word == keyword) {
                Corners& corners = numbered(list, word);
                corners = {{words_.index(), words_.index(), words_.index()}, words_.line()};
            }
        });
    }

    void face_item(std::string_view keyword, std::vector<Face>& faces) {
        if (keyword == "*MESH_FACE") {
            Face& face = numbered(faces, keyword);
            face.line = words_.line();
            for (const std::string_view label : {"A:", "B:", "C:"}) {
                if (const std::string_view word = words_.value(); word != label) {
                    throw ModelError::expected(words_.line(), label, word);
                }
                face.indices[label[0] - 'A'] = words_.index();
            }
        } else if (keyword == "*MESH_SMOOTHING" && !faces.empty()) {
            faces.back().smoothing = smoothing_groups();
        } else if (keyword == "*MESH_MTLID" && !faces.empty()) {
            faces.back().submaterial = words_.index();
        }
    }

    /// `1,4`, or `0` or nothing for none. They run from 1 to 32.
    std::uint32_t smoothing_groups() {
        std::uint32_t bits = 0;
        while (words_.has_value()) {
            for (std::string_view list = words_.take(); !list.empty();) {
                const std::string_view word = list.substr(0, list.find(','));
                const std::uint32_t group = word.empty() ? 0 : words_.to_index(word);
                bits |= group == 0 ? 0 : 1U << ((group - 1) % 32);
                list.remove_prefix(std::min(word.size() + 1, list.size()));
            }
        }
        return bits;
    }

    /// Exporters print NaN in many ways for a face with no area. That is no reason to lose the model.
    Floats normal() {
        const auto x = parse_float(words_.value());
        const auto y = parse_float(words_.value());
        const auto z = parse_float(words_.value());
        return x && y && z ? Floats{*x, *y, *z} : Floats{};
    }

    void normals(std::vector<Face>& faces) {
        Face* face = nullptr;
        block([&](std::string_view word) {
            if (word == "*MESH_FACENORMAL") {
                const std::uint32_t number = words_.index();
                face = number < faces.size() ? &faces[number] : nullptr;
            } else if (word == "*MESH_VERTEXNORMAL" && face != nullptr) {
                const auto corner = std::ranges::find(face->indices, words_.index()) - face->indices.begin();
                if (corner < 3) {
                    face->normals[corner] = normal();
                }
            }
        });
    }

    Words words_;
    Scene scene_;
    int depth_ = 0;
};

}  // namespace

Scene parse_scene(std::string_view text) {
    return Parser(text).parse();
}

}  // namespace formats::ase
