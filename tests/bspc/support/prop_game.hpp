#pragma once

// A game folder with a few models, for maps that place objects.

#include <string>
#include <vector>

#include "bspc/compile.hpp"
#include "bspc/support/test_map.hpp"
#include "formats/bmap.hpp"
#include "formats/game_files.hpp"
#include "support/game_folder.hpp"

namespace bspc::testing {

using Keys = std::vector<std::pair<std::string, std::string>>;

/// A func_static with these keys, and the model crate.obj unless they name another or an object.
TestEntity prop(const Vec3& origin, const Keys& keys = {});

/// An OBJ file of a box.
std::string box_model(const Vec3& low, const Vec3& high, const std::string& material);

struct PropResult {
    CompileResult result;
    bmap::Map map;
    std::vector<decl::Diagnostic> diagnostics;

    [[nodiscard]] std::vector<std::string> rules() const;
    /// That of the entity with this number. Throws if it has none.
    [[nodiscard]] const bmap::Instance& instance(std::uint32_t entity) const;
    [[nodiscard]] const bmap::Object& object(std::uint32_t entity) const;
    [[nodiscard]] std::string material(std::uint32_t entity) const;
    /// Of its vertices, in the world.
    [[nodiscard]] Box bounds(std::uint32_t entity) const;
};

/// Holds crate.obj, from (-8 -4 0) to (8 4 32) in the material `crate`; low.obj; the skin `red`; and the declarations
/// given, in native's def/a.def.
class PropGame {
public:
    explicit PropGame(const std::string& declarations = "", const support::Files& more = {},
                      decl::DialectId dialect = decl::DialectId::native);

    [[nodiscard]] PropResult compile(const TestMap& map, CompileOptions options = {}) const;
    [[nodiscard]] CompileResult compile(const formats::Map& map, CompileOptions options,
                                        decl::Diagnostics& diagnostics) const;

private:
    support::GameFolder folder_;
    decl::Diagnostics ignored_;
    formats::GameFiles files_;
    decl::Library library_;
};

}  // namespace bspc::testing
