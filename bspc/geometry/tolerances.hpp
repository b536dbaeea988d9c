#pragma once

// Every tolerance of the geometry stages. Lengths are in map units.

namespace bspc {

/// Openings narrower than this carry no flood. Editors round planes, which leaves gaps that nobody means. dmap's flood
/// ignores openings under 0.2 across, and real maps rely on that for gaps of more than a tenth of a unit.
constexpr double kHairline = 3.0 / 16;

/// How far brushes and areaportals are grown for the flood, so that both sides of a hairline gap meet.
constexpr double kSkin = kHairline / 2;

/// The furthest a face moves to share a plane with others, and a vertex to be welded or to join an edge.
/// Small enough that a brush 0.05 thick keeps both its sides.
constexpr double kSnap = 0.02;

/// The largest angle, in radians, between planes that may be merged. It matters only for faces a few units wide;
/// kSnap is the tighter bound on all others.
constexpr double kSnapAngle = 0.002;

/// A face that lies this close to an axial plane on the editors' finest grid was meant to lie on it.
constexpr double kGridSnap = 0.002;

/// A vertex this close to the line between its neighbours adds nothing to an outline. Well under kSnap, so that it
/// finds its way back onto the edge if another surface keeps it.
constexpr double kStraight = kSnap / 4;

/// A triangle this close to a chunk is drawn with it, and a sight line this close to an opening passes. It is more than
/// a surface can have moved from the tree's planes.
constexpr double kTouching = 1.0 / 16;

/// Points this close differ only by floating-point rounding, which stays under 1e-6 over the whole world.
constexpr double kRounding = 1e-5;

/// Texture coordinates this close, in repeats, are the same: one texel of a 1,024-texel image.
constexpr double kSameTexture = 1.0 / 1024;

/// Unit normals whose components are this close shade alike: under half a step of an 8-bit colour.
constexpr double kSameNormal = 0.002;

}  // namespace bspc
