#include "model/ase_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "model/ase_words.hpp"

namespace formats::ase {
namespace {

/// Bounds the recursion through groups and sub-materials.
constexpr int kDeepestNesting = 64;

/// Stands for an index that is no whole number, such as the -1 of a face with no texture coordinates.
constexpr std::uint32_t kNoIndex = std::numeric_limits<std::uint32_t>::max();

/// The numbers that the items of a list were written with.
struct Numbering {
    std::vector<std::uint32_t> numbers;
    /// Set at the first item whose number is not its place in the list.
    std::optional<ModelError> surprise;
};

enum class Holds : std::uint8_t { no_objects, objects };

class Parser {
public:
    Parser(std::string_view text, Rules rules) : words_(text), rules_(rules) {}

    Scene parse() && {
        const std::string_view first = words_.peek();
        // The engines pass over whatever they do not know between blocks, a stray brace too.
        while (!words_.peek().empty()) {
            const std::string_view word = words_.take();
            word == "{" ? skip_block() : scene_item(word);
        }
        if (scene_.objects.empty() && !first.starts_with('*')) {
            throw ModelError::expected(1, "an ASE keyword such as *3DSMAX_ASCIIEXPORT", first);
        }
        scene_.has_decimal_commas = words_.has_met_decimal_comma();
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
    void block(const Item& item, Holds holds = Holds::no_objects) {
        while (words_.has_value()) {
            words_.take();
        }
        if (const std::string_view brace = words_.take(); brace != "{") {
            throw ModelError::expected(words_.line(), "'{'", brace);
        }
        const int line = words_.line();
        may_end_ = false;
        if (++depth_ > kDeepestNesting) {
            throw ModelError(line, fmt::format("blocks are nested more than {} deep", kDeepestNesting));
        }
        // Some exporters leave out a closing brace, so an object also ends any block that cannot hold it.
        while (holds == Holds::objects || words_.peek() != "*GEOMOBJECT") {
            const std::string_view word = words_.take();
            if (word == "}" || (word.empty() && may_end_)) {
                break;
            }
            if (word.empty()) {
                fail_unclosed(line);
            }
            word == "{" ? skip_block() : item(word);
        }
        --depth_;
    }

    /// Reads the number of the list's next item.
    template <typename T>
    T& add_item(std::vector<T>& list, std::string_view keyword, Numbering& numbering) {
        const std::uint32_t number = Words::to_index(words_.value()).value_or(kNoIndex);
        if (number != list.size() && !numbering.surprise) {
            numbering.surprise.emplace(words_.line(), fmt::format("{} {} is missing", keyword, list.size()));
        }
        numbering.numbers.push_back(number);
        return list.emplace_back();
    }

    /// Exporters number items from 1, or all as 0, or on from the last object. Such numbers are ignored, unless the
    /// list is shorter than the mesh says: a lost line must not shift the others unnoticed.
    template <typename T>
    void finish_list(std::vector<T>& list, const Numbering& numbering, std::string_view count_keyword) {
        if (!numbering.surprise) {
            return;
        }
        if (list.size() < counts_[count_keyword]) {
            throw ModelError(*numbering.surprise);
        }
        std::vector<std::uint32_t> sorted = numbering.numbers;
        std::ranges::sort(sorted);
        if (rules_ == Rules::max && sorted.back() == list.size() - 1 &&
            std::ranges::adjacent_find(sorted) == sorted.end()) {
            std::vector<T> ordered(list.size());
            for (std::size_t i = 0; i < list.size(); ++i) {
                ordered[numbering.numbers[i]] = std::move(list[i]);
            }
            list = std::move(ordered);
        }
    }

    void scene_item(std::string_view keyword) {
        if (keyword == "*MATERIAL_LIST") {
            block([&](std::string_view word) {
                if (word == "*MATERIAL") {
                    material(scene_.materials.emplace_back());
                }
            });
        } else if (keyword == "*GROUP") {
            block([&](std::string_view word) { scene_item(word); }, Holds::objects);
        } else if (keyword == "*GEOMOBJECT") {
            object(scene_.objects.emplace_back());
        }
    }

    void material(Material& material) {
        material.number = Words::to_index(words_.value()).value_or(kNoIndex);
        block([&](std::string_view word) {
            if (word == "*MATERIAL_NAME") {
                material.name = words_.text();
            } else if (word == "*MAP_DIFFUSE") {
                block([&](std::string_view inner) { map_item(inner, material); });
            } else if (word == "*SUBMATERIAL") {
                this->material(material.submaterials.emplace_back());
            }
        });
        if (rules_ == Rules::max) {
            std::ranges::stable_sort(material.submaterials, {}, &Material::number);
        }
    }

    void map_item(std::string_view keyword, Material& material) {
        if (keyword == "*BITMAP") {
            material.bitmap = words_.text();
        } else if (keyword == "*UVW_U_OFFSET" || keyword == "*UVW_V_OFFSET") {
            material.offset[keyword == "*UVW_U_OFFSET" ? 0 : 1] = words_.number_or(0);
        } else if (keyword == "*UVW_U_TILING" || keyword == "*UVW_V_TILING") {
            material.tiling[keyword == "*UVW_U_TILING" ? 0 : 1] = words_.number_or(1);
        } else if (keyword == "*UVW_ANGLE") {
            material.angle = words_.number_or(0);
        } else if (keyword == "*MAP_GENERIC") {
            // A map that mixes or tints others holds their bitmaps.
            block([&](std::string_view inner) { map_item(inner, material); });
        }
    }

    void object(Object& object) {
        block([&](std::string_view word) {
            if (word == "*NODE_TM") {
                block([&](std::string_view row) {
                    if (row == "*TM_ROW0" || row == "*TM_ROW1" || row == "*TM_ROW2") {
                        object.axes[row.back() - '0'] = {words_.number_or(0), words_.number_or(0), words_.number_or(0)};
                    }
                });
            } else if (word == "*MESH" && object.faces.empty()) {
                counts_.clear();
                block([&](std::string_view inner) { mesh_item(inner, object); });
            } else if (word == "*MATERIAL_REF") {
                object.material = Words::to_index(words_.value());
                object.material_line = words_.line();
            }
            may_end_ = !object.faces.empty() && (object.material || scene_.materials.size() <= 1);
        });
    }

    void mesh_item(std::string_view keyword, Object& object) {
        if (keyword.starts_with("*MESH_NUM")) {
            counts_[keyword] = Words::to_index(words_.value()).value_or(0);
        } else if (keyword == "*MESH_VERTEX_LIST") {
            list("*MESH_VERTEX", "*MESH_NUMVERTEX", object.positions,
                 [&] { return Floats{words_.number(), words_.number(), words_.number()}; });
        } else if (keyword == "*MESH_TVERTLIST") {
            list("*MESH_TVERT", "*MESH_NUMTVERTEX", object.textures,
                 [&] { return Floats{words_.number_or(0), words_.number_or(0)}; });
        } else if (keyword == "*MESH_CVERTLIST") {
            list("*MESH_VERTCOL", "*MESH_NUMCVERTEX", object.colors,
                 [&] { return Floats{words_.number_or(1), words_.number_or(1), words_.number_or(1)}; });
        } else if (keyword == "*MESH_FACE_LIST") {
            face_list(object.faces);
        } else if (keyword == "*MESH_TFACELIST") {
            list("*MESH_TFACE", "*MESH_NUMTVFACES", object.texture_faces, [&] { return corners(); });
        } else if (keyword == "*MESH_CFACELIST") {
            list("*MESH_CFACE", "*MESH_NUMCVFACES", object.color_faces, [&] { return corners(); });
        } else if (keyword == "*MESH_NORMALS") {
            normals(object.faces);
        } else if (keyword == "*MESH_MAPPINGCHANNEL" && (rules_ == Rules::id_tech4 || object.textures.empty())) {
            block([&](std::string_view inner) { mesh_item(inner, object); });
        }
    }

    template <typename T, typename Read>
    void list(std::string_view keyword, std::string_view count_keyword, std::vector<T>& items, const Read& read) {
        Numbering numbering;
        items.clear();
        block([&](std::string_view word) {
            if (word == keyword) {
                T& item = add_item(items, word, numbering);
                item = read();
            }
        });
        finish_list(items, numbering, count_keyword);
    }

    Corners corners() {
        const auto index = [&] { return Words::to_index(words_.value()).value_or(kNoIndex); };
        return {{index(), index(), index()}, words_.line()};
    }

    void face_list(std::vector<Face>& faces) {
        Numbering numbering;
        faces.clear();
        block([&](std::string_view keyword) {
            if (keyword == "*MESH_FACE") {
                Face& face = add_item(faces, keyword, numbering);
                face.line = words_.line();
                for (std::uint32_t& index : face.indices) {
                    words_.value();  // Its label: `A:`.
                    index = words_.index();
                }
            } else if (keyword == "*MESH_SMOOTHING" && !faces.empty()) {
                faces.back().smoothing = smoothing_groups();
            } else if (keyword == "*MESH_MTLID" && !faces.empty()) {
                faces.back().submaterial = Words::to_index(words_.value()).value_or(0);
            }
        });
        finish_list(faces, numbering, "*MESH_NUMFACES");
    }

    /// `1,4`, or `0` or nothing for none. They run from 1 to 32.
    std::uint32_t smoothing_groups() {
        std::uint32_t bits = 0;
        while (words_.has_value()) {
            for (std::string_view list = words_.take(); !list.empty();) {
                const std::string_view word = list.substr(0, list.find(','));
                const std::uint32_t group = Words::to_index(word).value_or(0);
                bits |= group == 0 ? 0 : 1U << ((group - 1) % 32);
                list.remove_prefix(std::min(word.size() + 1, list.size()));
            }
        }
        return bits;
    }

    /// Exporters print NaN in many ways for a face with no area. That is no reason to lose the model.
    Floats normal() {
        const auto x = words_.to_number(words_.value());
        const auto y = words_.to_number(words_.value());
        const auto z = words_.to_number(words_.value());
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
    Rules rules_;
    Scene scene_;
    /// The *MESH_NUM... values of the mesh that is being read.
    std::map<std::string_view, std::uint32_t> counts_;
    /// The last object is whole, so the file may end without its closing braces.
    bool may_end_ = false;
    int depth_ = 0;
};

}  // namespace

Scene parse_scene(std::string_view text, Rules rules) {
    return Parser(text, rules).parse();
}

}  // namespace formats::ase
