#pragma once

#include <string_view>
#include <vector>

#include "decl/stage.hpp"
#include "material/property_reader.hpp"
#include "parse/parser.hpp"

namespace decl {

/// A stage while its keywords are read.
struct StageDraft {
    Parser& parser;
    Stage& stage;
    Token keyword;
    bool has_image = false;
    std::vector<Stage> companions;
    /// Those of an `animMap` after its first, and how many it shows in a second.
    std::vector<Image> later_frames;
    float frame_rate = 0;
};

/// Reads a stage's keywords and closing brace into a stage that holds the material's defaults.
/// Returns the further stages that it stands for, where it names several images.
std::vector<Stage> read_stage(Parser& parser, const Token& brace, Stage& stage);

const KeywordTable<Action<StageDraft>>& stage_keywords();

bool is_stage_keyword(std::string_view word, const Dialect& dialect);

// The keywords that XreaL has from Quake 3.
void read_blend_func(StageDraft& draft);
void read_rgb_gen(StageDraft& draft);
void read_alpha_gen(StageDraft& draft);
void read_alpha_func(StageDraft& draft);
void read_depth_func(StageDraft& draft);
void read_tc_mod(StageDraft& draft);
void read_anim_map(StageDraft& draft);

/// Once a stage is read, gives each frame of its `animMap` a copy of it.
void add_later_frames(StageDraft& draft);

/// `diffuseMap`, `normalMap` and the like, which the Daemon engine takes inside a stage.
void read_layer(StageDraft& draft);

// Blending.
void read_blend(StageDraft& draft);
void read_stage_kind(StageDraft& draft);

// GPU programs.
void read_program(StageDraft& draft);
void read_vertex_parm(StageDraft& draft);
void read_fragment_map(StageDraft& draft);
void read_stencil(StageDraft& draft);

/// A word that says how a texture is sampled.
using TextureOption = void (*)(Texture&);
const KeywordTable<TextureOption>& texture_options();

/// The keywords that give an image, and its layout.
const KeywordTable<ImageLayout>& image_layouts();

}  // namespace decl
