#include "write/bmap_writer.hpp"

namespace bspc {

void BmapWriter::add_settlement(const Settlement& settlement, std::span<const std::uint32_t> buildings) {
    bmap::Settlement& records = out_.map.settlement;
    records = settlement.records;
    for (std::size_t i = 0; i < records.towns.size(); ++i) {
        records.towns[i].name = out_.add_text(settlement.town_names[i][0]);
        records.towns[i].kind = out_.add_text(settlement.town_names[i][1]);
    }
    for (std::size_t i = 0; i < records.waypoints.size(); ++i) {
        records.waypoints[i].name = out_.add_text(settlement.waypoint_names[i]);
    }
    for (std::size_t i = 0; i < records.plots.size(); ++i) {
        records.plots[i].instance = buildings[i];
    }
}

}  // namespace bspc
