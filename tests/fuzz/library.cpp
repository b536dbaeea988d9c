#include "bspview/whole_library.hpp"
#include "fuzz/target.hpp"

namespace fuzz {
namespace {

bool run(std::string_view input) {
    if (bspview::is_unfinished_library(input)) {
        return false;
    }
    require(input.size() < 6 || !bspview::is_unfinished_library(std::string(input) + "more"),
            "bytes after a whole library do not matter");
    std::string bytes(input);
    bspview::weaken_unique_symbols(bytes);
    require(bytes.size() == input.size(), "weakening symbols keeps the size");
    return true;
}

}  // namespace

const Target kLibrary{"library", run, mutate_field};

}  // namespace fuzz
