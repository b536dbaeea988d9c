// tinyobjloader reads a bad number as 0, knows only the materials of a .mtl file, and forgets line numbers.
// So a survey of the lines comes first, and hands it only the geometry.

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

#include "decl/source.hpp"
#include "decl/text.hpp"
#include "lwo2/geometry.hpp"
#include "model/obj_materials.hpp"
#include "model/readers.hpp"

namespace formats {
namespace {

using obj::kSpace;
using obj::take_until;
using obj::trimmed;

/// What the fields of a face's corner refer to.
constexpr std::array<std::string_view, 3> kLists{"v", "vt", "vn"};

/// For each list, a corner whose field is past its end.
constexpr std::array<std::string_view, 3> kBeyondList{"2000000000", "1/2000000000", "1//2000000000"};

struct Face {
    int line;
    std::size_t corner_count;
    std::uint32_t material;
};

/// Where a comment starts. The engines read the file with their lexer for C, so `// this` is one too, and `1//2` is
/// not.
std::size_t start_of_comment(std::string_view text) {
    for (std::size_t at = text.find_first_of("#/"); at < text.size(); at = text.find_first_of("#/", at + 1)) {
        const bool starts_word = at == 0 || kSpace.find(text[at - 1]) != std::string_view::npos;
        const std::string_view rest = text.substr(at);
        // `1.#IND` is a number.
        if (rest[0] == '#' ? starts_word || text[at - 1] != '.'
                           : starts_word && (rest.starts_with("//") || rest.starts_with("/*"))) {
            return at;
        }
    }
    return text.size();
}

class Survey {
public:
    Survey(std::string_view text, ModelReading& reading)
        : reading_(reading), materials_(reading), material_(reading.triangles.material("")) {
        for (int next_line = 1; !text.empty();) {
            line_ = next_line++;
            std::string statement(trimmed(take_until(text, "\n")));
            for (; statement.ends_with('\\') && !statement.starts_with('#'); ++next_line) {
                statement.back() = ' ';
                statement += trimmed(take_until(text, "\n"));
            }
            read_statement(statement);
        }
    }

    [[nodiscard]] const std::string& geometry() const { return geometry_; }
    [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }
    [[nodiscard]] const obj::Materials& materials() const { return materials_; }

private:
    void read_statement(std::string_view rest) {
        const std::string keyword = decl::to_lower(take_until(rest, kSpace));
        if (keyword == "usemtl") {
            material_ = materials_.material_for(trimmed(rest));
            return;
        }
        if (keyword == "mtllib") {
            materials_.name_library(trimmed(rest));
            return;
        }
        // Some exporters write the decimal mark of the user's locale.
        values_ = rest.substr(0, start_of_comment(rest));
        std::ranges::replace(values_, ',', '.');
        words_.clear();
        for (rest = trimmed(values_); !rest.empty(); rest = trimmed(rest)) {
            words_.push_back(take_until(rest, kSpace));
        }
        if (keyword == "v") {
            check_numbers(3);
        } else if (keyword == "vt") {
            std::ranges::replace_if(words_, is_not_a_number, "0");
            check_numbers(std::clamp<std::size_t>(words_.size(), 1, 2));
        } else if (keyword == "f") {
            if (!check_face()) {
                return;
            }
        } else if (keyword == "vn") {
            // Exporters print NaN for a face with no area. Such a normal is made anew.
            if (!std::ranges::all_of(words_, [](auto word) { return parse_float(word).has_value(); })) {
                words_.clear();
            }
        } else if (keyword != "s") {
            return;
        }
        if (const auto* list = std::ranges::find(kLists, keyword); list != kLists.end()) {
            ++counts_[list - kLists.begin()];
        }
        geometry_ += keyword;
        for (const std::string_view word : words_) {
            geometry_.append(" ").append(word);
        }
        geometry_ += words_.empty() ? " 0\n" : "\n";
    }

    /// As in the engines, the rest of the line is passed over from the first word that is no number.
    void check_numbers(std::size_t least) {
        words_.resize(std::max(words_.size(), least));
        const auto other = std::ranges::find_if(words_, [](auto word) { return !parse_float(word); });
        if (static_cast<std::size_t>(other - words_.begin()) < least) {
            throw ModelError::expected(line_, "a number", *other);
        }
        words_.erase(other, words_.end());
    }

    /// Returns whether the face is kept. A point or a line is not.
    bool check_face() {
        if (words_.size() < 3) {
            return false;
        }
        if (const auto excess = reading_.count_polygon(words_.size())) {
            throw ModelError(line_, *excess);
        }
        for (std::string_view& word : words_) {
            // Some exporters write `1//`.
            word = word.substr(0, std::max<std::size_t>(word.find_last_not_of('/') + 1, 1));
            check_corner(word);
        }
        faces_.push_back({line_, words_.size(), material_});
        return true;
    }

    /// One that names no line is replaced by one past every list, so that all are met in one place.
    void check_corner(std::string_view& word) const {
        std::string_view rest = word;
        for (std::size_t list = 0; !rest.empty(); ++list) {
            const std::string_view field = take_until(rest, "/");
            const std::optional<int> index = parse_number<int>(field);
            if (list >= kLists.size() || (!index && (list != 1 || !field.empty()))) {
                throw ModelError::expected(line_, "a corner such as 1/2/3, counting from 1", word);
            }
            if (index && (*index == 0 || *index < -counts_[list])) {
                word = kBeyondList[list];
                return;
            }
        }
    }

    ModelReading& reading_;
    obj::Materials materials_;
    std::uint32_t material_;
    int line_ = 0;
    std::array<int, kLists.size()> counts_{};
    std::string values_;
    std::vector<std::string_view> words_;  ///< Of `values_`.
    std::string geometry_;
    std::vector<Face> faces_;
};

template <std::size_t Size>
std::array<float, Size> item_of(const std::vector<float>& list, int index, std::string_view keyword, int line) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size() / Size) {
        throw ModelError(line, fmt::format("this face uses a '{}' line that is not among the {} in the file", keyword,
                                           list.size() / Size));
    }
    std::array<float, Size> item{};
    std::ranges::copy(std::span(list).subspan(static_cast<std::size_t>(index) * Size, Size), item.begin());
    if (!std::ranges::all_of(item, [](float value) { return std::isfinite(value); })) {
        throw ModelError(line, fmt::format("this face uses a '{}' line whose numbers are too large", keyword));
    }
    return item;
}

ModelVertex vertex_of(const tinyobj::attrib_t& lists, const tinyobj::index_t& corner, int line) {
    constexpr int kAbsent = -1;
    ModelVertex vertex{.position = item_of<3>(lists.vertices, corner.vertex_index, "v", line)};
    std::ranges::transform(item_of<3>(lists.colors, corner.vertex_index, "v", line), vertex.color.begin(),
                           to_color_byte);
    if (corner.texcoord_index != kAbsent) {
        const auto [u, v] = item_of<2>(lists.texcoords, corner.texcoord_index, "vt", line);
        vertex.texture = {u, 1 - v};
    }
    if (corner.normal_index != kAbsent) {
        vertex.normal = item_of<3>(lists.normals, corner.normal_index, "vn", line);
    }
    return vertex;
}

bool is_within(const tinyobj::attrib_t& lists, const tinyobj::index_t& corner) {
    return corner.vertex_index < std::ssize(lists.vertices) / 3 &&
           corner.texcoord_index < std::ssize(lists.texcoords) / 2 &&
           corner.normal_index < std::ssize(lists.normals) / 3;
}

void note_omissions(const std::vector<Face>& faces, const tinyobj::mesh_t& mesh, ModelReading& reading) {
    if (const auto larger = std::ranges::count_if(faces, [](const Face& face) { return face.corner_count > 3; })) {
        reading.note(
            fmt::format("uses only the first three corners of a face, and drops the rest of {}; "
                        "triangulate the model",
                        larger));
    }
    if (std::ranges::any_of(mesh.indices,
                            [](const auto& at) { return at.texcoord_index < 0 || at.normal_index < 0; })) {
        reading.note("needs texture coordinates and a normal at every corner; export the model with both");
    }
}

}  // namespace

void read_obj(std::string_view bytes, ModelReading& reading) {
    const Survey survey(decl::Source("", std::string(bytes)).text(), reading);
    if (survey.faces().empty()) {
        return;
    }
    std::istringstream stream(survey.geometry());
    tinyobj::attrib_t lists;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> unused;
    std::string warnings;
    std::string error;
    // With no groups left, there is one shape.
    if (!tinyobj::LoadObj(&lists, &shapes, &unused, &warnings, &error, &stream, nullptr, false) || shapes.size() != 1 ||
        shapes[0].mesh.smoothing_group_ids.size() != survey.faces().size()) {
        throw ModelError(survey.faces()[0].line, "the faces from here on cannot be read: " + error);
    }

    const tinyobj::mesh_t& mesh = shapes[0].mesh;
    std::vector<ModelTriangle> triangles;
    std::vector<ModelVertex> corners;
    std::vector<lwo2::Point> outline;
    std::vector<int> dropped_lines;
    for (std::size_t i = 0, next_corner = 0; i < survey.faces().size(); ++i) {
        const Face& face = survey.faces()[i];
        const auto indices = std::span(mesh.indices).subspan(next_corner, face.corner_count);
        next_corner += face.corner_count;
        // Only The Dark Mod loads such a model.
        if (reading.dialect.id == decl::DialectId::darkmod &&
            !std::ranges::all_of(indices, [&](const auto& corner) { return is_within(lists, corner); })) {
            dropped_lines.push_back(face.line);
            continue;
        }
        corners.clear();
        outline.clear();
        for (const tinyobj::index_t& corner : indices) {
            outline.push_back(corners.emplace_back(vertex_of(lists, corner, face.line)).position);
        }
        for (const auto& [a, b, c] : lwo2::triangulate(outline)) {
            triangles.push_back({{corners[a], corners[b], corners[c]}, face.material, mesh.smoothing_group_ids[i]});
            survey.materials().map_texture(triangles.back());
        }
    }
    smooth_missing_normals(triangles, SmoothingGroups::numbers);
    reading.triangles.add(triangles);
    note_omissions(survey.faces(), mesh, reading);
    if (!dropped_lines.empty()) {
        reading.note(
            fmt::format("drops faces that use a line which the file lacks, as bspc does: {} here, from line {}",
                        dropped_lines.size(), dropped_lines[0]));
    }
}

}  // namespace formats
