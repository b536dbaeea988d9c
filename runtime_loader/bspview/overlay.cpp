#include "bspview/overlay.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <fmt/core.h>
#include <imgui.h>

#include "bspview/controls.hpp"

namespace bspview {
namespace {

constexpr float kMargin = 8;
constexpr double kMessageSeconds = 4;
constexpr ImU32 kDim = IM_COL32(160, 160, 160, 255);
constexpr ImU32 kPlain = IM_COL32_WHITE;
constexpr ImU32 kOn = IM_COL32(130, 255, 130, 255);
constexpr ImU32 kError = IM_COL32(255, 120, 110, 255);

/// The corner is from (0, 0) at the top left to (1, 1).
void begin_panel(const char* name, ImVec2 corner) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({kMargin + corner.x * (size.x - 2 * kMargin), kMargin + corner.y * (size.y - 2 * kMargin)},
                            ImGuiCond_Always, corner);
    ImGui::SetNextWindowBgAlpha(0.65F);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize);
}

void text(const std::string& words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(words.c_str());
    ImGui::PopStyleColor();
}

void row(std::string_view label, const std::string& value, ImU32 color = kPlain) {
    text(fmt::format("{:<10}", label), kDim);
    ImGui::SameLine();
    text(value, color);
}

void show_state(const Session& session) {
    const loader::World& world = session.viewer.world();
    const bmap::Leaf leaf = world.locate(session.viewer.camera.position);
    const renderer::Statistics& drawn = session.statistics;
    begin_panel("state", {0, 0});
    row("camera", to_string(session.viewer.camera));
    row("area", leaf.area < 0 ? "none: in solid space" : fmt::format("{} of {}", leaf.area, world.map().areas.size()));
    row("chunk", leaf.chunk < 0 ? "none" : fmt::format("{} of {}", leaf.chunk, world.map().chunks.size()));
    ImGui::Separator();
    row("draw calls", std::to_string(drawn.draw_calls));
    row("triangles", std::to_string(drawn.triangles));
    row("drawn", fmt::format("{} chunks, {} instances, {} lights", drawn.chunks, drawn.instances, drawn.lights));
    row("textures", fmt::format("{:.1f} MiB", static_cast<double>(drawn.texture_bytes) / (1 << 20)));
    row("frame", fmt::format("{:.1f} ms", session.frame_seconds * 1000));
    ImGui::Separator();
    row("material", session.under_cursor.material);
    row("entity", session.under_cursor.entity);
    if (const std::optional<std::uint32_t> index = session.under_cursor.portal) {
        const bmap::Portal& portal = world.map().portals[*index];
        row("portal", fmt::format("{}, {}, between areas {} and {}", *index, world.is_open(*index) ? "open" : "closed",
                                  portal.front_area, portal.back_area));
    }
    ImGui::End();
}

void show_keys(const Session& session) {
    begin_panel("keys", {1, 0});
    for (const Key& key : keys()) {
        if (*key.label != '\0') {
            row(key.label, key.help, key.is_on != nullptr && key.is_on(session) ? kOn : kPlain);
        }
    }
    ImGui::End();
}

/// An error stays until there is other news.
void show_message(const Session& session) {
    if (!session.message.text.empty() && (session.message.is_error || session.message_age < kMessageSeconds)) {
        begin_panel("message", {0, 1});
        ImGui::PushTextWrapPos(ImGui::GetIO().DisplaySize.x - 4 * kMargin);
        text(session.message.text, session.message.is_error ? kError : kPlain);
        ImGui::PopTextWrapPos();
        ImGui::End();
    }
}

}  // namespace

Overlay::Overlay(float scale) {
    constexpr float kFontSize = 13;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImFontConfig font;
    font.SizePixels = kFontSize * scale;
    ImGui::GetIO().Fonts->AddFontDefault(&font);
    ImGui::GetStyle().ItemSpacing.y = 2 * scale;
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Overlay::~Overlay() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void Overlay::draw(const Session& session, Size size, bool has_crosshair) {
    const ImVec2 corner(static_cast<float>(size.width), static_cast<float>(size.height));
    ImGui::GetIO().DisplaySize = corner;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    if (session.shows_overlay) {
        show_state(session);
        show_keys(session);
        if (has_crosshair) {
            ImGui::GetForegroundDrawList()->AddCircle({corner.x / 2, corner.y / 2}, 3, kPlain);
        }
    }
    show_message(session);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace bspview
