#include "bspview/news.hpp"

#include <cmath>

#include "fuzz/target.hpp"

namespace fuzz {
namespace {

bool run(std::string_view input) {
    bspview::News news;
    try {
        news.take(input);
    } catch (const std::runtime_error&) {
        return false;
    }
    for (const bspview::Fault& fault : news.faults) {
        for (const double number : fault.position.value_or(std::array<double, 3>{})) {
            require(std::isfinite(number), "a fault's position is finite");
        }
    }
    return true;
}

}  // namespace

const Target kNews{"news", run, mutate_bytes};

}  // namespace fuzz
