#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "decl/source.hpp"
#include "lsp/protocol/text.hpp"

namespace bspc::lsp {

struct MapText;

/// A file that is open in the editor.
struct Document {
    /// How the file is encoded on disk. An editor hands over UTF-8, but saves the file as it found it.
    enum class SavedAs : std::uint8_t { utf8, latin1, utf16 };

    std::string uri;             ///< As the editor spells it.
    std::filesystem::path path;  ///< As the URI has it.
    Json version;
    Text text;
    SavedAs saved_as = SavedAs::utf8;
    int edited_line = 0;  ///< From 0.
    /// For a map, once it has been asked for.
    std::shared_ptr<const MapText> map;

    [[nodiscard]] bool is_map() const;

    /// Sets `saved_as` from the file.
    void look_at_file();

    /// What `bspc check` would read if the text were saved now.
    [[nodiscard]] decl::Source source(std::string name) const;
};

}  // namespace bspc::lsp
