#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace formats {

/// A .skin file of Quake 3 or DarkPlaces. Each line is `SURFACE,SHADER` or `replace SHADER SHADER`.
class SkinFile {
public:
    explicit SkinFile(std::string_view text);

    /// Nothing for a surface that is not drawn. A skin with any lines hides the surfaces that it does not name.
    [[nodiscard]] std::optional<std::string> shader_for(std::string_view surface, std::string_view shader) const;

private:
    /// By a surface's name in lower case, or a shader's canonical name.
    std::map<std::string, std::string> shaders_;
};

}  // namespace formats
