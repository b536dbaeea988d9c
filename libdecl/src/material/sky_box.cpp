// The box of a Quake 3 sky, as the stage that id Tech 4 would have for it.

#include <algorithm>

#include "decl/image_files.hpp"
#include "library/references.hpp"
#include "material/material_reader.hpp"

namespace decl {
namespace {

/// Quake 3's descendants also take the file names of the other two layouts.
ImageLayout layout_of_box(const Parser& parser, std::string_view name) {
    if (const FindFile& find_file = parser.catalog().find_file()) {
        for (const ImageLayout layout : {ImageLayout::quake_cube, ImageLayout::cube, ImageLayout::camera_cube}) {
            if (find_image_file(find_file, parser.dialect(), name, face_suffixes(layout).front())) {
                return layout;
            }
        }
    }
    return ImageLayout::quake_cube;
}

void add_box(MaterialDraft& draft, const Token& name) {
    Parser& parser = draft.parser;
    // `full` and `half` once said how far down the clouds reach.
    if (parser.failed() || name.text == "-" || name.is("full") || name.is("half")) {
        return;
    }
    Stage box;
    box.texture = {
        .image = {.function = ImageFunction::file, .path = std::string(name.text), .span = parser.in_file(name.span)},
        .layout = layout_of_box(parser, name.text),
        .wrap = Wrap::clamp};
    box.tex_gen = TexGen::skybox;
    box.flags.set(StageFlag::implicit);
    if (References* references = parser.references()) {
        references->image(parser, box.texture.image, box.texture.layout);
    }
    std::vector<Stage>& stages = draft.material.stages;
    if (!stages.empty() && stages.front().flags.has(StageFlag::implicit)) {
        stages.front() = std::move(box);
    } else {
        stages.insert(stages.begin(), std::move(box));
    }
}

}  // namespace

void read_sky_box(MaterialDraft& draft, std::string_view signature_of_rest) {
    const Token name = draft.parser.word("a name");
    Property property = read_property(draft.parser, "skyParms", signature_of_rest);
    property.arguments.emplace(property.arguments.begin(), std::string(name.text));
    draft.material.properties.push_back(std::move(property));
    add_box(draft, name);
}

}  // namespace decl
