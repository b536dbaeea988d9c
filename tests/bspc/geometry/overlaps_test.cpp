#include "geometry/overlaps.hpp"

#include <gtest/gtest.h>

#include <random>

namespace bspc {
namespace {

std::vector<Polygon> pile_of_squares(std::size_t count, double spread, bool are_turned, std::mt19937& random) {
    const auto unit = [&] { return static_cast<double>(random()) / std::mt19937::max() * 2 - 1; };
    std::vector<Polygon> squares(count);
    for (Polygon& square : squares) {
        const Vec3 middle = Vec3{unit(), unit(), 0} * spread;
        const Vec3 right = Vec3(1, are_turned ? unit() : 0, 0).normalized() * 32;
        const Vec3 up = Vec3::UnitZ().cross(right);
        square = {middle - right - up, middle + right - up, middle + right + up, middle - right + up};
    }
    return squares;
}

std::ptrdiff_t count_covering(std::span<const Polygon> pieces, const Vec3& point) {
    return std::ranges::count_if(pieces, [&](const Polygon& piece) {
        return bounds_of(piece).contains(point) && nearest_point(piece, Vec3::UnitZ(), point) == point;
    });
}

TEST(Overlaps, AreRemovedFromAFewPiecesAndFromAPile) {
    std::mt19937 random(6);
    for (const auto& [count, spread, are_turned] :
         {std::tuple{20, 50.0, true}, {300, 50.0, false}, {300, 50.0, true}, {300, 0.0, true}, {300, 0.0, false}}) {
        const std::vector<Polygon> pile = pile_of_squares(count, spread, are_turned, random);

        const std::vector<Polygon> pieces = without_overlaps(pile, Vec3::UnitZ());

        for (const Polygon& sample : pile_of_squares(40, spread + 15, true, random)) {
            ASSERT_EQ(count_covering(pieces, sample[0]), count_covering(pile, sample[0]) > 0 ? 1 : 0) << count;
        }
    }
}

}  // namespace
}  // namespace bspc
