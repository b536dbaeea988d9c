#include <fmt/core.h>

#include "formats/files.hpp"
#include "project/init/setup.hpp"
#include "project/json.hpp"

namespace bspc {
namespace {

namespace fs = std::filesystem;

/// The game's path is only ever a variable's value, so it is no command.
constexpr std::string_view kWorkflowStart = R"(# Checks the game's declarations and maps, and annotates each fault.
# The repository's variable BSPC_REPOSITORY names bspc's source, as OWNER/NAME, and BSPC_REF may name a tag.
name: bspc

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - name: Ask where bspc is
        if: vars.BSPC_REPOSITORY == ''
        run: echo "::error::Set the repository's variable BSPC_REPOSITORY to the OWNER/NAME of bspc" && exit 1
      - name: Install Git
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git git-lfs zstd
      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false
      - name: Fetch bspc
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.BSPC_REPOSITORY }}
          ref: ${{ vars.BSPC_REF }}
          path: .bspc
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: bspc-${{ hashFiles('.bspc/**/*.cpp', '.bspc/**/*.hpp') }}
      - name: Build bspc
        run: env -u CI .bspc/scripts/build --no-viewer
      - name: Check the game
        run: .bspc/build/bin/bspc check --format github "$GAME"
        env:
          GAME: )";

/// A string of YAML in which GitHub finds no expression.
std::string workflow_string(std::string text) {
    constexpr std::string_view kStart = "${{";
    constexpr std::string_view kLiteralStart = "${{ '${{' }}";
    for (std::size_t at = 0; (at = text.find(kStart, at)) != std::string::npos; at += kLiteralStart.size()) {
        text.replace(at, kStart.size(), kLiteralStart);
    }
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<fs::path> repository_of(const fs::path& game) {
    std::error_code ignored;
    for (fs::path folder = game; folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::exists(folder / ".git", ignored)) {
            return folder;
        }
    }
    return std::nullopt;
}

}  // namespace

void set_up_workflow(const Settings& settings, Setup& setup) {
    const fs::path game = formats::identity_of(settings.own_folders.back());
    const std::optional<fs::path> repository = repository_of(game);
    const fs::path top = repository.value_or(game);
    const std::string path = top == game ? "." : "./" + game.lexically_relative(top).generic_string();
    setup.files.push_back({(top == game ? settings.own_folders.back() : top) / ".github/workflows/bspc.yml",
                           std::string(kWorkflowStart) + workflow_string(path) + '\n'});
    if (!repository) {
        setup.steps.emplace_back(
            "The workflow takes the game folder for the top of a repository. Run 'git init' there.");
    }
    setup.steps.emplace_back(
        "On GitHub, set the repository's Actions variable BSPC_REPOSITORY to the OWNER/NAME that has bspc's source.");
    for (const fs::path& folder : settings.game_folders) {
        if (!formats::is_inside(formats::identity_of(folder), top)) {
            setup.steps.push_back(
                fmt::format("The base game {} is not in the repository. Add a step to the workflow "
                            "that fetches it.",
                            formats::identity_of(folder).string()));
        }
    }
}

}  // namespace bspc
