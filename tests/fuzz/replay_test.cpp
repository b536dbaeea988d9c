// Runs each target on its seeds, on the cases that once broke it, and on a few mutations that are always the same.

#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "formats/files.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

namespace fs = std::filesystem;

struct Row {
    const Target* target;
    /// Of each seed.
    int mutations;
};

void PrintTo(const Row& row, std::ostream* out) {
    *out << row.target->name;
}

std::set<fs::path> files_in(const char* kind, const Row& row) {
    std::error_code absent;
    const fs::directory_iterator entries(fs::path(BSPC_FUZZ_FOLDER) / kind / row.target->name, absent);
    return {begin(entries), end(entries)};
}

void damage(std::string& bytes, std::minstd_rand& random) {
    const std::size_t at = random() % (bytes.size() + 1);
    const std::size_t removed = random() % 4 == 0 ? random() % 8 : 1;
    bytes.replace(at, removed, 1, static_cast<char>(random()));
}

using Fuzz = testing::TestWithParam<Row>;

TEST_P(Fuzz, AcceptsItsSeeds) {
    const std::set<fs::path> seeds = files_in("seeds", GetParam());
    EXPECT_FALSE(seeds.empty());
    for (const fs::path& seed : seeds) {
        EXPECT_TRUE(GetParam().target->run(formats::read_file(seed))) << seed;
    }
}

TEST_P(Fuzz, KeepsItsPromisesForKeptCasesAndMutations) {
    const auto& [target, mutations] = GetParam();
    for (const fs::path& kept : files_in("kept", GetParam())) {
        EXPECT_NO_THROW(target->run(formats::read_file(kept))) << kept;
    }
    Mutator mutator{std::minstd_rand(1), [&](std::string& bytes) { damage(bytes, mutator.random); }};
    for (const fs::path& seed : files_in("seeds", GetParam())) {
        for (int number = 0; number < mutations; ++number) {
            std::string input = formats::read_file(seed);
            target->mutate(input, mutator);
            EXPECT_NO_THROW(target->run(input)) << "mutation " << number << " of " << seed;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, Fuzz,
                         testing::Values(Row{&kArchive, 100}, Row{&kAse, 200}, Row{&kBmap, 100}, Row{&kCache, 100},
                                         Row{&kClasses, 200}, Row{&kDeclarations, 50}, Row{&kGltf, 200},
                                         Row{&kImage, 100}, Row{&kLibrary, 200}, Row{&kLsp, 200}, Row{&kLwo, 200},
                                         Row{&kMap, 10}, Row{&kMd3, 200}, Row{&kMd5Anim, 200}, Row{&kMd5Mesh, 200},
                                         Row{&kNews, 200}, Row{&kObj, 200}, Row{&kWad, 200}));

}  // namespace
}  // namespace fuzz
