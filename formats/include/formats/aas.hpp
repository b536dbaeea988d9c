#pragma once

// The navigation file that id Tech 4 engines load (DewmAAS 1.07). Its space is that of the origin of an AI's box.
// Entry 0 of the edges, faces, areas, nodes, portals and clusters is never used.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace formats {

/// The keys of one size's entityDef.
struct AasSettings {
    /// In units.
    struct Heights {
        double step = 0;
        double barrier = 0;
        double water_jump = 0;
        /// 0 for no limit.
        double fall = 0;
    };

    /// In hundredths of a second.
    struct Times {
        double barrier_jump = 0;
        double start_crouching = 0;
        double water_jump = 0;
        double start_fall = 0;
    };

    std::string extension;
    std::array<double, 3> mins{};
    std::array<double, 3> maxs{};
    std::array<double, 3> gravity{};
    bool uses_patches = false;
    bool floods_from_players = false;
    bool allows_swimming = false;
    bool allows_flying = false;
    /// A slope is a floor if its normal points up by more than this.
    double least_floor_cosine = 0;
    Heights heights;
    Times times;
};

struct Aas {
    using Point = std::array<double, 3>;

    struct Face {
        // Flags
        static constexpr int kSolid = 1;
        static constexpr int kFloor = 4;

        int plane = 0;
        int flags = 0;
        /// In front of the plane and behind it, or 0.
        std::array<int, 2> areas{};
        /// Only a floor has edges. They run clockwise from above.
        int first_edge = 0;
        int edge_count = 0;
    };

    struct Link {
        // Kinds
        static constexpr int kWalk = 2;
        static constexpr int kFall = 8;
        static constexpr int kBarrier = 16;
        static constexpr int kSwim = 128;
        static constexpr int kWaterJump = 256;
        static constexpr int kFly = 2048;

        int kind = kWalk;
        int to = 0;
        Point start{};
        Point end{};
        /// The edge of the first area's floor that it crosses, or 0. An AI takes the other edges for walls.
        int edge = 0;
        int time = 0;
    };

    struct Area {
        // Flags
        static constexpr int kFloor = 1;
        static constexpr int kGap = 2;
        static constexpr int kLedge = 4;
        static constexpr int kWalkable = 64;
        static constexpr int kFlyable = 128;
        // Contents
        static constexpr int kWater = 2;
        static constexpr int kPortal = 4;
        static constexpr int kObstacle = 8;

        int flags = 0;
        int contents = 0;
        int first_face = 0;
        int face_count = 0;
        /// For a portal, minus its number. 0 where no AI can be.
        int cluster = 0;
        int number_in_cluster = 0;
        std::vector<Link> links;
    };

    struct Node {
        int plane = 0;
        /// Front, then back. Positive is a node, 0 is solid, and -n is area n.
        std::array<int, 2> children{};
    };

    struct Portal {
        int area = 0;
        std::array<int, 2> clusters{};
        std::array<int, 2> number_in_cluster{};
    };

    struct Cluster {
        /// With its portals.
        int area_count = 0;
        int first_portal = 0;
        int portal_count = 0;
    };

    /// A normal and a distance along it. Each even one is followed by its opposite.
    std::vector<std::array<double, 4>> planes;
    std::vector<Point> vertices;
    std::vector<std::array<int, 2>> edges;
    /// A negative edge runs backwards.
    std::vector<int> edge_index;
    std::vector<Face> faces;
    /// A negative face has the area behind it.
    std::vector<int> face_index;
    std::vector<Area> areas;
    /// The root is node 1.
    std::vector<Node> nodes;
    std::vector<Portal> portals;
    std::vector<int> portal_index;
    std::vector<Cluster> clusters;
};

/// `checksum` is the map's.
std::string to_aas_text(const Aas& aas, const AasSettings& settings, std::uint32_t checksum);

}  // namespace formats
