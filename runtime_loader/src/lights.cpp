#include "loader/lights.hpp"

namespace loader {

void find_beams(const World& world, std::uint32_t light, std::vector<Beam>& beams) {
    const bmap::Map& map = world.map();
    const bmap::Range own = map.lights.at(light).beams;
    beams.clear();
    for (std::uint32_t index = own.first; index < own.end(); ++index) {
        const bmap::Beam& beam = map.beams[index];
        if (beam.portal < 0 || world.is_open(beam.portal)) {
            beams.push_back({beam.area, beam.planes.of(map.beam_planes)});
        } else {
            index += beam.descendants;
        }
    }
}

}  // namespace loader
