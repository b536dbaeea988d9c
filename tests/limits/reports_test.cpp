#include "cli/viewer_news.hpp"
#include "limits/limits.hpp"

namespace bspc::testing {
namespace {

TEST(ReportLimits, AtMost32PointfilesOfAKindAreWritten) {
    TestMap map = two_rooms();
    for (int i = 0; i < 33; ++i) {
        const double height = 2 + 3 * i;
        map.add(portal({8, 64, height}, {12, 96, height + 2}));
    }
    const GameFolder game{{"bspc.cfg", ""}, {"maps/a.map", map.text()}};

    EXPECT_EQ(game.run({"maps/a.map"}).status, 0);
    EXPECT_TRUE(game.has("maps/a_portal-buried-32.lin"));
    EXPECT_FALSE(game.has("maps/a_portal-buried-33.lin"));
}

TEST(ReportLimits, TheViewerGetsAtMost200FaultsWithTheErrorsFirst) {
    std::vector<decl::Diagnostic> faults;
    faults.reserve(201);
    for (int i = 1; i <= 201; ++i) {
        faults.push_back({i == 201 ? decl::Severity::error : decl::Severity::warning, "rule", fmt::format("<{}>", i)});
    }
    EXPECT_THAT(cli::faults_for_viewer(faults), AllOf(HasSubstr("<201>"), HasSubstr("<199>"), Not(HasSubstr("<200>"))));
}

}  // namespace
}  // namespace bspc::testing
