// Wavefront .obj: its lines are read into lists first, since a face may use a line that comes after it.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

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

/// Indices from 0 into the lists of kLists.
using ObjCorner = std::array<int, kLists.size()>;
constexpr int kAbsent = -1;
constexpr int kBeyondList = std::numeric_limits<int>::max();

struct Face {
    int line;
    std::size_t corner_count;
    std::uint32_t material;
    std::uint32_t smoothing_group;
};

struct ObjLists {
    /// With only their positions and colours.
    std::vector<ModelVertex> vertices;
    std::vector<std::array<float, 2>> textures;
    std::vector<std::array<float, 3>> normals;
    /// Those of each face in turn.
    std::vector<ObjCorner> corners;
    std::vector<Face> faces;

    /// In the order of kLists.
    [[nodiscard]] std::array<std::ptrdiff_t, kLists.size()> sizes() const {
        return {std::ssize(vertices), std::ssize(textures), std::ssize(normals)};
    }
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

class ObjLines {
public:
    ObjLines(std::string_view text, ModelReading& reading)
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

    [[nodiscard]] const ObjLists& lists() const { return lists_; }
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
            read_vertex();
        } else if (keyword == "vt") {
            std::ranges::replace_if(words_, is_not_a_number, "0");
            read_numbers(std::clamp<std::size_t>(words_.size(), 1, 2));
            lists_.textures.push_back({numbers_[0], 1 - (numbers_.size() > 1 ? numbers_[1] : 0)});
        } else if (keyword == "vn") {
            read_normal();
        } else if (keyword == "f") {
            read_face();
        } else if (keyword == "s") {
            // It stays 0 for `off`.
            smoothing_group_ = 0;
            if (!words_.empty()) {
                std::from_chars(&words_[0].front(), &words_[0].back() + 1, smoothing_group_);
            }
        }
    }

    /// As in the engines, the rest of the line is passed over from the first word that is no number.
    void read_numbers(std::size_t least) {
        numbers_.clear();
        for (const std::string_view word : words_) {
            const std::optional<float> number = parse_float(word);
            if (!number) {
                break;
            }
            numbers_.push_back(*number);
        }
        if (numbers_.size() < least) {
            throw ModelError::expected(line_, "a number",
                                       numbers_.size() < words_.size() ? words_[numbers_.size()] : "");
        }
    }

    void read_vertex() {
        read_numbers(3);
        ModelVertex& vertex = lists_.vertices.emplace_back();
        vertex.position = {numbers_[0], numbers_[1], numbers_[2]};
        if (numbers_.size() >= 6) {
            std::ranges::transform(std::span(numbers_).subspan(3, 3), vertex.color.begin(), to_color_byte);
        }
    }

    /// Exporters print NaN for a face with no area. Such a normal is left zero, and is made anew.
    void read_normal() {
        read_numbers(0);
        if (numbers_.size() < words_.size()) {
            numbers_.clear();
        }
        numbers_.resize(3);
        lists_.normals.push_back({numbers_[0], numbers_[1], numbers_[2]});
    }

    /// A point or a line is passed over.
    void read_face() {
        if (words_.size() < 3) {
            return;
        }
        if (const auto excess = reading_.count_polygon(words_.size())) {
            throw ModelError(line_, *excess);
        }
        for (const std::string_view word : words_) {
            // Some exporters write `1//`.
            lists_.corners.push_back(
                corner_of(word.substr(0, std::max<std::size_t>(word.find_last_not_of('/') + 1, 1))));
        }
        lists_.faces.push_back({line_, words_.size(), material_, smoothing_group_});
    }

    /// A field that names no line is made to lie past its list, so that all such are met in one place.
    [[nodiscard]] ObjCorner corner_of(std::string_view word) const {
        ObjCorner corner{kAbsent, kAbsent, kAbsent};
        std::string_view rest = word;
        for (std::size_t list = 0; !rest.empty(); ++list) {
            const std::string_view field = take_until(rest, "/");
            const std::optional<int> index = parse_number<int>(field);
            if (list >= kLists.size() || (!index && (list != 1 || !field.empty()))) {
                throw ModelError::expected(line_, "a corner such as 1/2/3, counting from 1", word);
            }
            if (index) {
                const std::ptrdiff_t from_start = *index < 0 ? lists_.sizes()[list] + *index : *index - 1;
                corner[list] = from_start < 0 ? kBeyondList : static_cast<int>(from_start);
            }
        }
        return corner;
    }

    ModelReading& reading_;
    obj::Materials materials_;
    std::uint32_t material_;
    int line_ = 0;
    std::uint32_t smoothing_group_ = 0;
    std::string values_;
    std::vector<std::string_view> words_;  ///< Of `values_`.
    std::vector<float> numbers_;           ///< Of `words_`.
    ObjLists lists_;
};

/// The first list that the corner is past the end of.
std::optional<std::size_t> list_exceeded(const ObjLists& lists, const ObjCorner& corner) {
    for (std::size_t list = 0; list < kLists.size(); ++list) {
        if (corner[list] >= lists.sizes()[list]) {
            return list;
        }
    }
    return std::nullopt;
}

ModelVertex vertex_of(const ObjLists& lists, const ObjCorner& corner, int line) {
    if (const auto list = list_exceeded(lists, corner)) {
        throw ModelError(line, fmt::format("this face uses a '{}' line that is not among the {} in the file",
                                           kLists[*list], lists.sizes()[*list]));
    }
    const auto& [position, texture, normal] = corner;
    ModelVertex vertex = lists.vertices[position];
    if (texture != kAbsent) {
        vertex.texture = lists.textures[texture];
    }
    if (normal != kAbsent) {
        vertex.normal = lists.normals[normal];
    }
    return vertex;
}

void note_omissions(const ObjLists& lists, ModelReading& reading) {
    if (const auto larger =
            std::ranges::count_if(lists.faces, [](const Face& face) { return face.corner_count > 3; })) {
        reading.note(
            fmt::format("uses only the first three corners of a face, and drops the rest of {}; "
                        "triangulate the model",
                        larger));
    }
    if (std::ranges::any_of(lists.corners, [](const ObjCorner& at) { return at[1] == kAbsent || at[2] == kAbsent; })) {
        reading.note("needs texture coordinates and a normal at every corner; export the model with both");
    }
}

}  // namespace

void read_obj(std::string_view bytes, ModelReading& reading) {
    const ObjLines lines(decl::Source("", std::string(bytes)).text(), reading);
    const ObjLists& lists = lines.lists();
    if (lists.faces.empty()) {
        return;
    }
    std::vector<ModelTriangle> triangles;
    std::vector<ModelVertex> corners;
    std::vector<lwo2::Point> outline;
    std::vector<int> dropped_lines;
    std::size_t next_corner = 0;
    for (const Face& face : lists.faces) {
        const auto indices = std::span(lists.corners).subspan(next_corner, face.corner_count);
        next_corner += face.corner_count;
        // Only The Dark Mod loads such a model.
        if (reading.dialect.id == decl::DialectId::darkmod &&
            std::ranges::any_of(indices, [&](const ObjCorner& at) { return list_exceeded(lists, at).has_value(); })) {
            dropped_lines.push_back(face.line);
            continue;
        }
        corners.clear();
        outline.clear();
        for (const ObjCorner& corner : indices) {
            outline.push_back(corners.emplace_back(vertex_of(lists, corner, face.line)).position);
        }
        for (const auto& [a, b, c] : lwo2::triangulate(outline)) {
            triangles.push_back({{corners[a], corners[b], corners[c]}, face.material, face.smoothing_group});
            lines.materials().map_texture(triangles.back());
        }
    }
    smooth_missing_normals(triangles, SmoothingGroups::numbers);
    reading.triangles.add(triangles);
    note_omissions(lists, reading);
    if (!dropped_lines.empty()) {
        reading.note(
            fmt::format("drops faces that use a line which the file lacks, as bspc does: {} here, from line {}",
                        dropped_lines.size(), dropped_lines[0]));
    }
}

}  // namespace formats
