#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>
#include <unordered_map>
#include <utility>

#include "decl/lexer.hpp"
#include "face_flags.hpp"
#include "faces.hpp"
#include "formats/map.hpp"
#include "plain_blocks.hpp"

namespace formats {
namespace {

using decl::Token;
using decl::TokenKind;

constexpr int kLargestPatchSide = 4095;
constexpr int kMostMeshVertices = 4'000'000;
constexpr int kMostFaceCorners = 1000;

/// Two bytes make either, and each takes hundreds in memory.
constexpr std::size_t kMostEntities = 1'000'000;
constexpr std::size_t kMostPrimitives = 2'000'000;

struct SyntaxError {
    decl::Span span;
    std::string message;
};

std::string_view without_trailing_blanks(std::string_view text) {
    while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ') {
        text.remove_suffix(1);
    }
    return text;
}

enum class Texturing : std::uint8_t { matrix, texels };

class MapParser {
public:
    MapParser(Map& map, std::span<PlainBlock> blocks) : map_(map), lexer_(map.source), blocks_(blocks) {}

    void parse() {
        Token token = past_comments().next();
        if (token.is("Version")) {
            has_version_ = true;
            map_.version = whole_number("a version number", 0, 9999);
            token = lexer_.next();
        }
        for (; !token.at_end() || map_.entities.empty(); token = past_comments().next()) {
            if (!token.is('{')) {
                fail(token, map_.entities.empty() ? "'{' to start the worldspawn entity" : "'{' to start an entity");
            }
            map_.entities.push_back(parse_entity(token));
        }
    }

    [[nodiscard]] std::optional<int> entity() const { return entity_; }
    [[nodiscard]] std::optional<int> primitive() const { return primitive_; }

private:
    [[noreturn]] void fail(const Token& found, std::string_view wanted) const {
        if (found.kind == TokenKind::unclosed_string) {
            throw SyntaxError{found.span, "this string has no closing quote on its line"};
        }
        if (found.kind == TokenKind::unclosed_comment) {
            throw SyntaxError{found.span, "this comment has no closing '*/'"};
        }
        if (found.at_end() && !open_braces_.empty()) {
            throw SyntaxError{open_braces_.back(),
                              fmt::format("the file ends before this '{{' is closed; expected {}", wanted)};
        }
        throw SyntaxError{found.span, fmt::format("expected {}, found {}", wanted, decl::describe(found))};
    }

    /// QuArK starts its comments with a semicolon.
    decl::Lexer& past_comments() {
        while (!has_version_ && lexer_.accept(';')) {
            lexer_.skip_line();
        }
        return lexer_;
    }

    Token expect(char mark, std::string_view purpose) {
        const Token token = lexer_.next();
        if (!token.is(mark)) {
            fail(token, fmt::format("'{}' {}", mark, purpose));
        }
        return token;
    }

    double number(std::string_view what) {
        const Token token = lexer_.next_number();
        if (token.kind != TokenKind::number) {
            fail(token, fmt::format("a number of {}", what));
        }
        if (std::abs(token.number) > kLargestNumber) {
            throw SyntaxError{token.span, fmt::format("{} is too large for {}", decl::describe(token), what)};
        }
        return token.number;
    }

    int whole_number(std::string_view what, int least, int most) {
        const Token token = lexer_.next_number();
        if (token.kind != TokenKind::number || token.number != std::floor(token.number) || token.number < least ||
            token.number > most) {
            fail(token, fmt::format("{} from {} to {}", what, least, most));
        }
        return static_cast<int>(token.number);
    }

    template <std::size_t Size>
    std::array<double, Size> numbers(std::string_view what, std::string_view marks = "()") {
        const auto bracket = [&](char mark) {
            if (const Token token = lexer_.next(); !token.is(mark)) {
                fail(token, fmt::format("'{}' {} the {} numbers of {}", mark, mark == marks[0] ? "before" : "after",
                                        Size, what));
            }
        };
        std::array<double, Size> values{};
        bracket(marks[0]);
        for (double& value : values) {
            value = number(what);
        }
        bracket(marks[1]);
        return values;
    }

    /// `is_short` says that the format leaves out `textures/`.
    std::pair<std::uint32_t, decl::Span> material(const Token& token, bool is_short) {
        if (token.kind != TokenKind::name && token.kind != TokenKind::string) {
            fail(token, "a material's name");
        }
        const auto [entry, is_new] = material_indices_[is_short ? 1 : 0].try_emplace(
            token.text, static_cast<std::uint32_t>(map_.materials.size()));
        if (is_new) {
            // Editors differ on whether a map with no version has it.
            const bool has_prefix = !has_version_ && decl::starts_with_ignoring_case(token.text, "textures/");
            map_.materials.push_back(fmt::format("{}{}", is_short && !has_prefix ? "textures/" : "", token.text));
        }
        return {entry->second, token.span};
    }

    /// TrenchBroom writes a quote inside a value as \", so such a value runs to the last quote of its line.
    Token with_escaped_quotes(Token value) {
        const std::string_view rest = map_.source.text().substr(value.span.end());
        const std::size_t last = rest.substr(0, rest.find('\n')).rfind('"');
        if (last != std::string_view::npos) {
            value.span.length += static_cast<std::uint32_t>(last + 1);
            value = lexer_.split(value, value.span.length);
            value.text = value.text.substr(1, value.text.size() - 2);
        }
        return value;
    }

    Token value_of(const Token& key) {
        const Token value = lexer_.next_word();
        if (value.starts_line || value.at_end() || value.kind == TokenKind::punctuation) {
            throw SyntaxError{key.span, fmt::format("the key {} has no value on its line", decl::describe(key))};
        }
        if (value.kind == TokenKind::unclosed_string || value.kind == TokenKind::unclosed_comment) {
            fail(value, "a value");
        }
        return !has_version_ && value.kind == TokenKind::string && value.text.ends_with('\\')
                   ? with_escaped_quotes(value)
                   : value;
    }

    void parse_property(const Token& key, MapEntity& entity) {
        const Token value = value_of(key);
        MapEntity::Property property{std::string(without_trailing_blanks(key.text)),
                                     std::string(without_trailing_blanks(value.text)), value.span};
        if (entity_ != 0 && decl::equals_ignoring_case(property.key, "origin")) {
            std::vector<double> origin = parse_numbers(property.value);
            origin.resize(3);
            if (map_.quake_family) {
                move_origin(entity, {origin[0] - origin_[0], origin[1] - origin_[1], origin[2] - origin_[2]});
            }
            std::ranges::copy(origin, origin_.begin());
        }
        if (!has_version_ && decl::equals_ignoring_case(property.key, "_external_map")) {
            map_.quake_family = true;
        }
        const auto [entry, is_new] =
            property_indices_.try_emplace(decl::to_lower(property.key), entity.properties.size());
        if (is_new) {
            entity.properties.push_back(std::move(property));
        } else {
            entity.properties[entry->second] = std::move(property);
        }
    }

    MapEntity parse_entity(const Token& brace) {
        if (map_.entities.size() == kMostEntities) {
            throw SyntaxError{brace.span, fmt::format("the map has more than the limit of {} entities", kMostEntities)};
        }
        MapEntity entity{.span = brace.span};
        entity_ = static_cast<int>(map_.entities.size());
        origin_ = {};
        property_indices_.clear();
        open_braces_.push_back(brace.span);
        for (Token token = past_comments().next_word(); !token.is('}'); token = past_comments().next_word()) {
            if (token.is('{')) {
                parse_primitive(token, entity);
            } else if (token.kind == TokenKind::string || token.kind == TokenKind::name) {
                parse_property(token, entity);
            } else {
                fail(token, "a key, a brush, a patch or '}'");
            }
        }
        open_braces_.pop_back();
        entity_.reset();
        return entity;
    }

    /// Each triangle of a mesh counts as one.
    void count_primitives(std::size_t more, decl::Span span) {
        primitive_count_ += more;
        if (primitive_count_ > kMostPrimitives) {
            throw SyntaxError{
                span, fmt::format("the map has more than the limit of {} brushes and patches", kMostPrimitives)};
        }
    }

    void parse_primitive(const Token& brace, MapEntity& entity) {
        count_primitives(1, brace.span);
        const Token keyword = past_comments().next();
        const bool is_brush = keyword.is("brushDef3") || keyword.is("brushDef2");
        if (keyword.kind == TokenKind::string && !is_brush) {
            throw SyntaxError{
                entity.span,
                fmt::format("this entity has no closing '}}' before the next one, on line {}", brace.line)};
        }
        primitive_ = static_cast<int>(entity.brushes.size() + entity.patches.size() + entity.meshes.size());
        open_braces_.push_back(brace.span);
        const MapPrimitive bare{static_cast<int>(map_.entities.size()), *primitive_, brace.line, brace.span};
        if (keyword.is('(') || keyword.is('}')) {
            lexer_.put_back(keyword);
            entity.brushes.push_back(parse_three_point_brush(bare, Texturing::texels));
        } else {
            parse_named_primitive(keyword, brace, entity);
        }
        open_braces_.pop_back();
        primitive_.reset();
    }

    void parse_named_primitive(const Token& keyword, const Token& brace, MapEntity& entity) {
        const bool has_planes = keyword.is("brushDef3") || keyword.is("brushDef2");
        const bool is_mesh = decl::starts_with_ignoring_case(keyword.text, "mesh");
        if (!has_planes && !is_mesh && !keyword.is("brushDef") &&
            !decl::starts_with_ignoring_case(keyword.text, "patch")) {
            fail(keyword, "'brushDef3', 'brushDef', 'patchDef2', 'patchDef3', 'meshDef' or the '(' of a face");
        }
        const MapPrimitive identity{static_cast<int>(map_.entities.size()), *primitive_, keyword.line, keyword.span};
        const Token inner_brace = expect('{', "after the primitive's keyword");
        open_braces_.push_back(inner_brace.span);
        if (keyword.is("brushDef")) {
            entity.brushes.push_back(parse_three_point_brush(identity, Texturing::matrix));
        } else if (has_planes) {
            entity.brushes.push_back({identity, parse_sides(inner_brace), origin_});
        } else if (is_mesh) {
            entity.meshes.push_back(parse_mesh(identity));
        } else {
            entity.patches.push_back(parse_patch(identity, keyword.is("patchDef3")));
        }
        open_braces_.pop_back();
        const Token token = lexer_.next();
        if (token.is('{')) {
            throw SyntaxError{
                brace.span,
                fmt::format("this primitive has no closing '}}' before the next one, on line {}", token.line)};
        }
        if (!token.is('}')) {
            fail(token, "'}' to end the primitive");
        }
    }

    /// Editors may keep keys of their own inside a primitive. Takes any, and the closing brace if it comes next.
    bool at_end_of_primitive() {
        while (past_comments().peek().kind == TokenKind::string) {
            value_of(lexer_.next());
        }
        return lexer_.accept('}');
    }

    bool at_end_of_brush() {
        if (at_end_of_primitive()) {
            return true;
        }
        if (!lexer_.peek().is('(')) {
            fail(lexer_.peek(), "'(' to start a side, or '}' to end the brush");
        }
        return false;
    }

    void parse_matrix(MapSide& side) {
        expect('(', "before the texture matrix");
        side.texture = {numbers<3>("a texture matrix row"), numbers<3>("a texture matrix row")};
        expect(')', "after the texture matrix");
    }

    /// Null where none has been read ahead.
    PlainBlock* block_after(const Token& mark) {
        while (!blocks_.empty() && blocks_.front().span.offset < mark.span.end()) {
            blocks_ = blocks_.subspan(1);
        }
        return !blocks_.empty() && blocks_.front().span.offset == mark.span.end() ? &blocks_.front() : nullptr;
    }

    void pass_over(const PlainBlock& block, const Token& mark) {
        const auto rest = static_cast<std::uint32_t>(map_.source.text().size() - block.span.end());
        lexer_ = {map_.source, {block.span.end(), rest}, mark.line + block.line_ends};
    }

    void find_materials(std::span<MapSide> sides) {
        Token name{.kind = TokenKind::string};
        std::optional<std::uint32_t> index;
        for (MapSide& side : sides) {
            const std::string_view text = map_.source.text({side.span.offset + 1, side.span.length - 2});
            if (std::exchange(name.text, text) != text || !index) {
                index = material(name, map_.version < 2).first;
            }
            side.material = *index;
        }
    }

    std::vector<MapSide> parse_sides(const Token& brace) {
        std::vector<MapSide> sides;
        if (PlainBlock* const block = block_after(brace)) {
            sides = std::move(block->sides);
            find_materials(sides);
            pass_over(*block, brace);
        }
        while (!at_end_of_brush()) {
            MapSide& side = sides.emplace_back();
            side.plane = numbers<4>("a plane");
            parse_matrix(side);
            std::tie(side.material, side.span) = material(lexer_.next_word(), map_.version < 2);
            skip_flags();
        }
        return sides;
    }

    TexelAxes parse_texel_axes(const MapSide& side, const std::array<Point, 3>& points) {
        const auto pair = [&](std::string_view what) { return std::array{number(what), number(what)}; };
        if (lexer_.peek().is('[')) {
            const TexelAxes axes{numbers<4>("a texture axis", "[]"), numbers<4>("a texture axis", "[]")};
            number("the texture's rotation");
            return scaled_axes(axes, pair("the texture's scale"));
        }
        const std::array shift = pair("the texture's shift");
        const double rotation = number("the texture's rotation");
        const std::array scale = pair("the texture's scale");
        const std::string_view rest = map_.source.text().substr(side.span.end());
        // QuArK's numbers only approximate the texturing, which it keeps in the points.
        const std::string_view line = without_trailing_blanks(rest.substr(0, rest.find('\n')));
        if (line.ends_with("//TX1")) {
            return quark_axes(points[0], points[2], points[1]);
        }
        return line.ends_with("//TX2") ? quark_axes(points[0], points[1], points[2])
                                       : classic_axes(side.plane, shift, rotation, scale);
    }

    MapBrush parse_three_point_brush(const MapPrimitive& identity, Texturing texturing) {
        MapBrush brush{identity};
        while (!at_end_of_brush()) {
            map_.quake_family = !has_version_;
            MapSide& side = brush.sides.emplace_back();
            const std::array points{numbers<3>("a point"), numbers<3>("a point"), numbers<3>("a point")};
            side.plane = plane_through(points);
            if (texturing == Texturing::matrix) {
                parse_matrix(side);
            }
            std::tie(side.material, side.span) =
                material(lexer_.next_field(), texturing == Texturing::texels || map_.version < 2);
            if (texturing == Texturing::texels) {
                brush.texel_axes.push_back(parse_texel_axes(side, points));
            }
            if (const FaceFlags flags = parse_face_flags(lexer_); flags != FaceFlags{} || !brush.flags.empty()) {
                brush.flags.resize(brush.sides.size());
                brush.flags.back() = flags;
            }
        }
        move_origin(brush, origin_);
        return brush;
    }

    /// A brushDef3 side may end in three numbers, which mean nothing.
    void skip_flags() {
        for (int count = 0; count < 3; ++count) {
            if (const Token token = lexer_.next_number(); token.kind != TokenKind::number || token.starts_line) {
                lexer_.put_back(token);
                break;
            }
        }
    }

    void parse_points(MapPatch& patch) {
        const Token bracket = expect('(', "before the patch's points");
        if (PlainBlock* const block = block_after(bracket);
            block != nullptr && block->columns == patch.width &&
            std::cmp_equal(block->points.size(), patch.width * patch.height)) {
            patch.points = std::move(block->points);
            pass_over(*block, bracket);
            lexer_.next();
            return;
        }
        const std::string end_of_column =
            fmt::format("after the {} points that the patch's height gives", patch.height);
        for (int column = 0; column < patch.width; ++column) {
            expect('(', "to start as many columns as the patch's width gives");
            for (int row = 0; row < patch.height; ++row) {
                const auto [x, y, z, s, t] = numbers<5>("a patch point");
                patch.points.push_back({{x, y, z}, {s, t}});
            }
            expect(')', end_of_column);
        }
        expect(')', fmt::format("after the {} columns that the patch's width gives", patch.width));
    }

    MapPatch parse_patch(const MapPrimitive& identity, bool has_subdivisions) {
        MapPatch patch{identity};
        patch.material = material(lexer_.next_word(), map_.version < 2).first;
        expect('(', "before the patch's size");
        patch.width = whole_number("a patch width", 0, kLargestPatchSide);
        patch.height = whole_number("a patch height", 0, kLargestPatchSide);
        if (has_subdivisions) {
            patch.subdivisions = {{whole_number("a number of subdivisions", 0, kLargestPatchSide),
                                   whole_number("a number of subdivisions", 0, kLargestPatchSide)}};
        }
        for (int count = 0; count < 3; ++count) {
            number("the patch's flags");
        }
        expect(')', "after the patch's size");

        parse_points(patch);
        for (auto& [position, texture] : patch.points) {
            position = {position[0] - origin_[0], position[1] - origin_[1], position[2] - origin_[2]};
        }
        if (!at_end_of_primitive()) {
            fail(lexer_.peek(), "'}' to end the patch");
        }
        return patch;
    }

    MapMesh::Face parse_mesh_face(int vertex_count) {
        MapMesh::Face face;
        std::tie(face.material, face.span) = material(lexer_.next_word(), false);
        face.corners.resize(whole_number("a number of corners", 3, kMostFaceCorners));
        count_primitives(face.corners.size() - 2, face.span);
        expect('=', "before the face's corners");
        const bool has_brackets = lexer_.accept('(');
        for (std::uint32_t& corner : face.corners) {
            corner = whole_number("the number of a vertex", 0, vertex_count - 1);
        }
        if (has_brackets) {
            expect(')', "after the face's corners");
        }
        return face;
    }

    /// Unlike a patch's points, a mesh's are written in the entity's space.
    MapMesh parse_mesh(const MapPrimitive& identity) {
        MapMesh mesh{identity};
        expect('(', "before the mesh's size");
        const int vertex_count = whole_number("a number of vertices", 0, kMostMeshVertices);
        const int face_count = whole_number("a number of faces", 0, kMostPrimitives);
        for (int count = 0; count < 3; ++count) {
            number("the mesh's flags");
        }
        expect(')', "after the mesh's size");
        expect('(', "before the mesh's vertices");
        for (int count = 0; count < vertex_count; ++count) {
            const auto [x, y, z, s, t, normal_x, normal_y, normal_z] = numbers<8>("a mesh vertex");
            mesh.vertices.push_back({{x, y, z}, {s, t}, {normal_x, normal_y, normal_z}});
        }
        expect(')', fmt::format("after the {} vertices that the mesh's size gives", vertex_count));
        expect('(', "before the mesh's faces");
        for (int count = 0; count < face_count; ++count) {
            mesh.faces.push_back(parse_mesh_face(vertex_count));
        }
        expect(')', fmt::format("after the {} faces that the mesh's size gives", face_count));
        expect('}', "to end the mesh");
        return mesh;
    }

    Map& map_;
    decl::Lexer lexer_;
    /// Those that the lexer has not passed.
    std::span<PlainBlock> blocks_;
    bool has_version_ = false;
    /// For names that are written in full, and for short ones.
    std::array<std::unordered_map<std::string_view, std::uint32_t>, 2> material_indices_;
    std::unordered_map<std::string, std::size_t> property_indices_;
    std::vector<decl::Span> open_braces_;
    std::optional<int> entity_;
    std::optional<int> primitive_;
    std::size_t primitive_count_ = 0;
    std::array<double, 3> origin_{};
};

}  // namespace

const MapEntity::Property* MapEntity::find(std::string_view key) const {
    const auto found = std::ranges::find_if(
        properties, [key](const Property& property) { return decl::equals_ignoring_case(property.key, key); });
    return found == properties.end() ? nullptr : &*found;
}

std::optional<Map> parse_map(decl::Source source, decl::Diagnostics& diagnostics) {
    return parse_map(std::move(source), diagnostics, [](std::size_t count, const auto& work) {
        for (std::size_t index = 0; index < count; ++index) {
            work(index);
        }
    });
}

std::optional<Map> parse_map(decl::Source source, decl::Diagnostics& diagnostics, const ForEachIndex& for_each_index) {
    if (source.saved_form().unmarked) {
        diagnostics.add(rules::kMapSyntax, source, {}, std::string(decl::kUnmarkedText));
        return std::nullopt;
    }
    Map map{std::move(source)};
    std::vector<PlainBlock> blocks = read_plain_blocks(map.source.text(), for_each_index);
    MapParser parser(map, blocks);
    try {
        parser.parse();
    } catch (const SyntaxError& error) {
        decl::Diagnostic& diagnostic = diagnostics.add(rules::kMapSyntax, map.source, error.span, error.message);
        diagnostic.entity = parser.entity();
        diagnostic.primitive = parser.primitive();
        return std::nullopt;
    }
    return map;
}

std::vector<double> parse_numbers(std::string_view value) {
    std::vector<double> numbers;
    numbers.reserve(3);
    while (true) {
        value.remove_prefix(std::min(value.size(), value.find_first_not_of(" \t+")));
        double number = 0;
        const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
        if (error != std::errc{} || !(std::abs(number) <= kLargestNumber)) {
            return numbers;
        }
        numbers.push_back(number);
        value.remove_prefix(end - value.data());
    }
}

}  // namespace formats
