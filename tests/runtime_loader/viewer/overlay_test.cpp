#include "bspview/overlay.hpp"

#include <gtest/gtest.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <sstream>

#include "decl/text.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {
namespace {

/// Where the panels are, once they have taken the size of some long texts.
std::vector<ImRect> panels_at(Size size) {
    Studio studio(compile(bspc::testing::one_room()));
    std::ostringstream ignored;
    Session session{studio.viewer, ignored, ignored};
    session.under_cursor.material = "textures/" + std::string(60, 'm');
    session.say({std::string(120, 'e'), true});
    session.news.faults.assign(9, {true, std::string(2000, 'f')});
    const Overlay overlay(1);
    for (int frame = 0; frame < 3; ++frame) {
        Overlay::draw(session, size, false);
    }
    std::vector<ImRect> panels;
    for (const char* name : {"state", "keys", "message"}) {
        if (const ImGuiWindow* window = ImGui::FindWindowByName(name)) {
            panels.push_back(window->Rect());
        }
    }
    return panels;
}

TEST(Overlay, KeepsItsPanelsApartAndInTheWindow) {
    for (const auto& [size, count] : {std::pair{Size{1280, 720}, 3}, {Size{640, 400}, 3}, {Size{480, 360}, 2}}) {
        const std::vector<ImRect> panels = panels_at(size);
        const ImRect window(0, 0, static_cast<float>(size.width), static_cast<float>(size.height));
        EXPECT_EQ(panels.size(), count) << size.width;
        for (const ImRect& panel : panels) {
            EXPECT_TRUE(window.Contains(panel)) << size.width;
            EXPECT_EQ(std::ranges::count_if(panels, [&](const ImRect& other) { return panel.Overlaps(other); }), 1)
                << size.width;
        }
    }
}

TEST(Overlay, CountsOneInTheSingular) {
    EXPECT_EQ(decl::counted(1, "light"), "1 light");
    EXPECT_EQ(decl::counted(0, "light"), "0 lights");
}

}  // namespace
}  // namespace bspview::testing
