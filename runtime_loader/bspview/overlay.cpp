#include "bspview/overlay.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "bspview/controls.hpp"
#include "decl/text.hpp"

namespace bspview {
namespace {

constexpr float kMargin = 8;
/// In times the font's height. The keys are left out where they would leave the other panels less than this.
constexpr float kLeastPanelWidth = 22;
constexpr double kMessageSeconds = 4;
constexpr ImU32 kDim = IM_COL32(160, 160, 160, 255);
constexpr ImU32 kPlain = IM_COL32_WHITE;
constexpr ImU32 kOn = IM_COL32(130, 255, 130, 255);
constexpr ImU32 kError = IM_COL32(255, 120, 110, 255);
constexpr ImU32 kWarning = IM_COL32(255, 215, 110, 255);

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

std::string padded(std::string_view label) {
    return fmt::format("{:<10}", label);
}

void row(std::string_view label, const std::string& value, ImU32 color = kPlain) {
    text(padded(label), kDim);
    ImGui::SameLine();
    text(value, color);
}

/// Lines in the current panel wrap so that it is no wider than this. Undo it with ImGui::PopTextWrapPos().
void wrap_at(float width) {
    ImGui::PushTextWrapPos(width - ImGui::GetStyle().WindowPadding.x);
}

/// Returns where it ends, from the top.
float show_state(const Session& session, float width) {
    const loader::World& world = session.viewer.world();
    const bmap::Leaf leaf = world.locate(session.viewer.camera.position);
    const renderer::Statistics& drawn = session.statistics;
    begin_panel("state", {0, 0});
    wrap_at(width);
    row("camera", to_string(session.viewer.camera));
    row("area", leaf.area < 0 ? "none: in solid space" : fmt::format("{} of {}", leaf.area, world.map().areas.size()));
    row("chunk", leaf.chunk < 0 ? "none" : fmt::format("{} of {}", leaf.chunk, world.map().chunks.size()));
    ImGui::Separator();
    row("draw calls", std::to_string(drawn.draw_calls));
    row("triangles", std::to_string(drawn.triangles));
    row("drawn", fmt::format("{}, {}, {}", decl::counted(drawn.chunks, "chunk"),
                             decl::counted(drawn.instances, "instance"), decl::counted(drawn.lights, "light")));
    row("textures", fmt::format("{:.1f} MiB", static_cast<double>(drawn.texture_bytes) / (1 << 20)));
    row("shadows", fmt::format("{:.1f} MiB, {}", static_cast<double>(drawn.shadow_bytes) / (1 << 20),
                               decl::counted(drawn.shadow_draw_calls, "draw call")));
    row("frame", fmt::format("{:.1f} ms", session.frame_seconds * 1000));
    ImGui::Separator();
    row("material", session.under_cursor.material);
    row("entity", session.under_cursor.entity);
    if (const std::optional<std::uint32_t> index = session.under_cursor.portal) {
        const bmap::Portal& portal = world.map().portals[*index];
        row("portal", fmt::format("{}, {}, between areas {} and {}", *index, world.is_open(*index) ? "open" : "closed",
                                  portal.front_area, portal.back_area));
    }
    ImGui::PopTextWrapPos();
    const float bottom = kMargin + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

/// Returns the width that it takes, with its margin, or 0 if the window is too small for it.
float show_keys(const Session& session) {
    const ImGuiStyle& style = ImGui::GetStyle();
    float width = 0;
    float rows = 0;
    for (const Key& key : keys()) {
        width = std::max(width, ImGui::CalcTextSize((padded(key.label) + key.help).c_str()).x);
        rows += *key.label != '\0' ? 1 : 0;
    }
    width += style.ItemSpacing.x + 2 * style.WindowPadding.x + kMargin;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float spare_per_row = (display.y - 2 * (kMargin + style.WindowPadding.y)) / rows - ImGui::GetFontSize();
    if (spare_per_row < 0 || display.x - 2 * kMargin - width < kLeastPanelWidth * ImGui::GetFontSize()) {
        return 0;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        {style.ItemSpacing.x, std::min(style.ItemSpacing.y, std::floor(spare_per_row))});
    begin_panel("keys", {1, 0});
    for (const Key& key : keys()) {
        if (*key.label != '\0') {
            row(key.label, key.help, key.is_on != nullptr && key.is_on(session) ? kOn : kPlain);
        }
    }
    ImGui::End();
    ImGui::PopStyleVar();
    return width;
}

/// The fault that the tour is at, or else the first few errors. Without a tour there are no keys to list.
void show_faults(const News& news, const FaultTour* tour) {
    constexpr std::size_t kMostErrors = 3;
    if (news.faults.empty()) {
        return;
    }
    text(news.headline, news.faults.front().is_error ? kError : kWarning);
    const std::optional<std::size_t> current = tour != nullptr ? tour->current() : std::nullopt;
    if (current) {
        text(fmt::format("Fault {} of {}. J: next, H: previous", *current + 1, news.faults.size()), kDim);
        text(news.faults[*current].text, kPlain);
        return;
    }
    if (const Fault& first = news.faults.front();
        tour != nullptr && (news.faults.size() > 1 || first.position || !first.is_error)) {
        text("J goes to each fault in turn", kDim);
    }
    for (std::size_t i = 0; i < std::min(news.faults.size(), kMostErrors) && news.faults[i].is_error; ++i) {
        text(news.faults[i].text, kPlain);
    }
}

/// What does not fit in `room` is cut off at the bottom.
void show_messages(const Message& message, const News& news, const FaultTour* tour, ImVec2 room) {
    if (message.text.empty() && news.activity.empty() && news.faults.empty()) {
        return;
    }
    ImGui::SetNextWindowSizeConstraints({0, 0}, room);
    begin_panel("message", {0, 1});
    wrap_at(room.x);
    if (!message.text.empty()) {
        text(message.text, message.is_error ? kError : kPlain);
    }
    if (!news.activity.empty()) {
        text(news.activity + "...", kDim);
    }
    show_faults(news, tour);
    ImGui::PopTextWrapPos();
    ImGui::End();
}

/// Returns the room within the margins.
ImVec2 begin_frame(Size size) {
    const ImVec2 corner(static_cast<float>(size.width), static_cast<float>(size.height));
    ImGui::GetIO().DisplaySize = corner;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    return {corner.x - 2 * kMargin, corner.y - 2 * kMargin};
}

void end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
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
    ImVec2 room = begin_frame(size);
    if (session.shows_overlay) {
        if (has_crosshair) {
            ImGui::GetForegroundDrawList()->AddCircle({kMargin + room.x / 2, kMargin + room.y / 2}, 3, kPlain);
        }
        room.x -= show_keys(session);
        room.y -= show_state(session, room.x);
    }
    // An error stays until there is other news.
    const bool is_current = session.message.is_error || session.message_age < kMessageSeconds;
    show_messages(is_current ? session.message : Message{}, session.news, &session.tour, room);
    end_frame();
}

void Overlay::draw(const News& news, Size size) {
    show_messages({}, news, nullptr, begin_frame(size));
    end_frame();
}

}  // namespace bspview
