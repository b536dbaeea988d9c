#!/usr/bin/env python3
"""Writes the demo's pilgrim: maps/models/demo/figure.md5mesh, and its clips idle and walk.

The figure faces +x, with its feet at the origin. Every joint's axes are the model's in the bind pose.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
Weights = dict[str, float]

FOLDER = Path(__file__).resolve().parent.parent / "maps/models/demo"
IDENTITY: Quaternion = (0, 0, 0, 1)
SIDES = (("left", 1), ("right", -1))
WALK_SPEED = 60  # Units a second.
WALK_SECONDS = 0.75
HIP, KNEE, ANKLE = 31.0, 17.0, 3.5

# Each joint's parent, and where it is in the bind pose.
JOINTS: dict[str, tuple[str, Vector]] = {
    "origin": ("", (0, 0, 0)),
    "hips": ("origin", (0, 0, 33)),
    "chest": ("hips", (0, 0, 40)),
    "head": ("chest", (0, 0, 51)),
    "hat": ("head", (-0.6, 0, 63)),
}
for name, y in SIDES:
    JOINTS |= {
        f"{name}_thigh": ("hips", (0, 3.4 * y, HIP)),
        f"{name}_shin": (f"{name}_thigh", (0, 3.4 * y, KNEE)),
        f"{name}_foot": (f"{name}_shin", (0, 3.4 * y, ANKLE)),
        f"{name}_arm": ("chest", (0, 7.4 * y, 47.5)),
        f"{name}_forearm": (f"{name}_arm", (0, 9.2 * y, 38.5)),
        f"{name}_hand": (f"{name}_forearm", (0, 10.2 * y, 30)),
    }


def plus(a: Vector, b: Vector, scale: float = 1) -> Vector:
    return (a[0] + scale * b[0], a[1] + scale * b[1], a[2] + scale * b[2])


def times(a: Quaternion, b: Quaternion) -> Quaternion:
    (x, y, z, w), (i, j, k, r) = a, b
    return (w * i + x * r + y * k - z * j, w * j - x * k + y * r + z * i, w * k + x * j - y * i + z * r,
            w * r - x * i - y * j - z * k)


def inverse(q: Quaternion) -> Quaternion:
    return (-q[0], -q[1], -q[2], q[3])


def turned(q: Quaternion, v: Vector) -> Vector:
    return times(times(q, (*v, 0)), inverse(q))[:3]


def turn(roll: float = 0, pitch: float = 0, yaw: float = 0) -> Quaternion:
    """In degrees about x, then y, then z. A positive pitch swings a hanging limb back."""
    x, y, z = (math.radians(angle) / 2 for angle in (roll, pitch, yaw))
    about_y = times((0, math.sin(y), 0, math.cos(y)), (math.sin(x), 0, 0, math.cos(x)))
    return times((0, 0, math.sin(z), math.cos(z)), about_y)


def ease(value: float, start: float, end: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def wave(phase: float) -> float:
    return math.sin(2 * math.pi * phase)


# The mesh


@dataclass
class Mesh:
    vertices: list[tuple[Vector, tuple[float, float], Weights]] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)

    def loft(self, rings: Sequence[tuple[float, ...]], weigh: Callable[[Vector], Weights], sides: int = 10,
             folds: float = 0) -> None:
        """Skins level ellipses, each (x, y, z, radius along x, radius along y), listed upward on the outside."""
        first = len(self.vertices)
        for x, y, z, along_x, along_y in rings:
            for side in range(sides + 1):
                angle = 2 * math.pi * (side % sides) / sides
                swell = 1 + (folds * ease(z, 36, 22) if side % 2 else 0)
                point = (x - along_x * swell * math.cos(angle), y - along_y * swell * math.sin(angle), z)
                self.vertices.append((point, (side / sides / 2, -z / 64), weigh(point)))
        for ring in range(len(rings) - 1):
            for side in range(sides):
                low = first + ring * (sides + 1) + side
                high = low + sides + 1
                # Clockwise from outside. A ring of no size is a point, and takes one triangle.
                self.triangles += [(low, high, low + 1)] if rings[ring][3] else []
                self.triangles += [(low + 1, high, high + 1)] if rings[ring + 1][3] else []

    def ball(self, centre: Vector, radii: Vector, joint: str, sides: int = 6) -> None:
        angles = [math.pi * (ring / (sides // 2 + 1) - 0.5) for ring in range(sides // 2 + 2)]
        rings = [(centre[0], centre[1], centre[2] + radii[2] * math.sin(angle), round(radii[0] * math.cos(angle), 6),
                  round(radii[1] * math.cos(angle), 6)) for angle in angles]
        self.loft(rings, rigid(joint), sides)


def rigid(joint: str) -> Callable[[Vector], Weights]:
    return lambda _: {joint: 1}


def bend(below: str, above: str, low: float, high: float) -> Callable[[Vector], Weights]:
    return lambda point: {below: 1 - ease(point[2], low, high), above: ease(point[2], low, high)}


def weigh_tunic(point: Vector) -> Weights:
    legs = 0.85 * ease(point[2], 35, 23)
    left = ease(point[1], -4, 4)
    chest = ease(point[2], 35, 43)
    return {"left_thigh": legs * left, "right_thigh": legs * (1 - left), "hips": 1 - legs - chest, "chest": chest}


def build_meshes() -> dict[str, Mesh]:
    meshes = {name: Mesh() for name in ("cloth", "cape", "leather", "skin", "hair", "brass")}
    cloth, cape, leather, skin, hair, brass = meshes.values()
    cloth.loft([(0, 0, 27, 0, 0), (0, 0, 21.4, 6.4, 7.8), (0, 0, 21, 7.2, 8.6), (0, 0, 25, 6.8, 8.1),
                (0, 0, 30, 6.0, 7.3), (0.2, 0, 35, 5.0, 6.1), (0.5, 0, 38, 5.6, 6.5), (0.3, 0, 43, 5.3, 6.7),
                (0, 0, 48, 4.0, 6.4), (0, 0, 50.5, 0, 0)], weigh_tunic, 16, 0.09)
    leather.loft([(0.2, 0, 33.8, 5.2, 6.3), (0.2, 0, 34, 5.8, 6.9), (0.2, 0, 36, 5.7, 6.7), (0.2, 0, 36.2, 5.0, 6.1)],
                 rigid("hips"), 16)
    brass.ball((5.9, 0, 35), (0.6, 1.5, 1.4), "hips")
    leather.ball((-4.8, -4.6, 31.6), (2.0, 2.4, 3.0), "hips", 8)
    cape.loft([(0, 0, 46, 0, 0), (-0.2, 0, 43.2, 6.2, 10.2), (-0.2, 0, 43, 6.7, 11), (-0.2, 0, 47.5, 5.5, 10.1),
               (-0.2, 0, 49.8, 4.4, 8.0), (-0.2, 0, 51.2, 3.2, 3.6), (-0.4, 0, 52.6, 3.6, 3.9), (0, 0, 52.4, 0, 0)],
              rigid("chest"), 16)
    skin.ball((0.6, 0, 56), (4.3, 4.0, 4.9), "head", 12)
    skin.ball((5.0, 0, 55.6), (1.3, 1.0, 1.2), "head")
    hair.loft([(6.9, 0, 44.6, 0, 0), (5.9, 0, 47.5, 1.4, 1.9), (4.2, 0, 51, 2.4, 3.3), (2.3, 0, 53.6, 3.2, 4.1),
               (1.2, 0, 55, 2.8, 3.7)], bend("chest", "head", 42, 52))
    hair.ball((-1.1, 0, 55.6), (3.6, 4.5, 4.2), "head", 10)
    cape.loft([(0.3, 0, 59.4, 0, 0), (0.4, 0, 58.5, 8.6, 8.4), (0.4, 0, 58.9, 8.7, 8.5), (0.2, 0, 59.9, 4.6, 4.4),
               (-0.2, 0, 62.5, 3.5, 3.4), (-0.9, 0, 65, 2.3, 2.2), (-2.2, 0, 67, 1.3, 1.2), (-4.8, 0, 68, 0, 0)],
              bend("head", "hat", 61, 66), 14)
    brass.loft([(0.2, 0, 59.7, 4.9, 4.7), (0.05, 0, 60.9, 4.4, 4.2), (0.05, 0, 60.9, 3.9, 3.8)], rigid("head"), 14)
    for name, y in SIDES:
        leather.ball((4.35, 1.6 * y, 56.9), (0.42, 0.42, 0.55), "head")
        hair.ball((4.9, 1.4 * y, 54.1), (0.9, 1.7, 0.7), "head")
        arm = [(0, 10.1, 32.5, 0), (0, 10.2, 30.7, 2.3), (0, 10.2, 30.5, 2.7), (0, 9.7, 35, 2.3), (0, 9.2, 38.5, 2.1),
               (0, 8.5, 42, 2.2), (0, 7.4, 47, 2.2), (0, 7.0, 48.5, 0)]
        cloth.loft([(x, out * y, z, radius, radius) for x, out, z, radius in arm],
                   bend(f"{name}_forearm", f"{name}_arm", 36, 41), 8)
        skin.ball((0.1, 10.3 * y, 28.9), (1.7, 1.3, 2.5), f"{name}_hand", 8)
        skin.ball((1.6, 9.9 * y, 29.3), (0.7, 0.7, 1.2), f"{name}_hand")
        leg = [(11, 1.9), (15, 2.2), (17, 2.4), (19, 2.5), (27, 2.8)]
        cape.loft([(0, 3.4 * y, z, radius, radius) for z, radius in leg],
                  bend(f"{name}_shin", f"{name}_thigh", 14.5, 19.5), 8)
        boot = [(1.6, 0, 0, 0), (1.6, 0, 4.7, 2.4), (1.6, 1.4, 4.8, 2.5), (1.1, 2.9, 3.9, 2.3), (0, 4.6, 2.2, 1.9),
                (0, 7, 2.1, 2.0), (0, 10.8, 2.4, 2.3), (0, 11, 3.0, 2.9), (0, 13, 3.1, 3.0), (0, 12.6, 0, 0)]
        leather.loft([(x, 3.4 * y, z, length, width) for x, z, length, width in boot],
                     bend(f"{name}_foot", f"{name}_shin", 3, 6.5))
    return meshes


# The clips


class Pose:
    """Each joint's position and rotation in the model's space. Set parents first."""

    def __init__(self, origin: Vector, hips: Vector, rotation: Quaternion) -> None:
        self.joints = {"origin": (origin, IDENTITY), "hips": (plus(origin, hips), rotation)}

    def position_of(self, joint: str) -> Vector:
        parent, bound = JOINTS[joint]
        position, rotation = self.joints[parent]
        return plus(position, turned(rotation, plus(bound, JOINTS[parent][1], -1)))

    def aim(self, joint: str, rotation: Quaternion) -> None:
        self.joints[joint] = (self.position_of(joint), rotation)

    def bend(self, joint: str, rotation: Quaternion) -> None:
        self.aim(joint, times(self.joints[JOINTS[joint][0]][1], rotation))

    def plant(self, side: str, ankle: Vector, foot: Quaternion) -> None:
        """Bends the leg so that its ankle is there."""
        x, y, z = plus(ankle, self.position_of(f"{side}_thigh"), -1)
        thigh, shin = HIP - KNEE, KNEE - ANKLE
        reach = min(math.hypot(x, y, z), thigh + shin - 0.01)
        roll, pitch = math.degrees(math.atan2(y, -z)), math.degrees(math.atan2(-x, math.hypot(y, z)))
        for joint, near, far, sign in (("thigh", thigh, shin, -1), ("shin", shin, thigh, 1)):
            angle = math.degrees(math.acos((near * near + reach * reach - far * far) / (2 * near * reach)))
            self.aim(f"{side}_{joint}", times(turn(roll=roll), turn(pitch=pitch + sign * angle)))
        self.aim(f"{side}_foot", foot)

    def numbers_of(self, joint: str) -> list[float]:
        position, rotation = self.joints[joint]
        if parent := JOINTS[joint][0]:
            start, undo = self.joints[parent][0], inverse(self.joints[parent][1])
            position, rotation = turned(undo, plus(position, start, -1)), times(undo, rotation)
        # The file leaves out w, and takes it to be negative.
        return [round(each, 4) + 0 for each in (*position, *(-math.copysign(1, rotation[3]) * q for q in rotation[:3]))]


def idle(phase: float) -> Pose:
    breath, sway = wave(2 * phase), wave(phase)
    pose = Pose((0, 0, 0), (0, 0.7 * sway, 32.5 + 0.1 * breath), turn(roll=1.2 * sway))
    pose.bend("chest", turn(roll=-2 * sway, pitch=1 - 1.2 * breath, yaw=3 * wave(phase - 0.1)))
    pose.bend("head", turn(pitch=-3 + 1.5 * breath, yaw=20 * math.tanh(2 * wave(phase))))
    pose.bend("hat", turn(roll=5 * wave(phase - 0.15), pitch=2 * wave(2 * phase - 0.2)))
    for name, y in SIDES:
        pose.plant(name, (0.8 * y, 4.2 * y, ANKLE), turn(yaw=12 * y))
        pose.bend(f"{name}_arm", turn(roll=y * (1 + breath), pitch=3))
        pose.bend(f"{name}_forearm", turn(pitch=-16 - 2 * breath))
        pose.bend(f"{name}_hand", turn(pitch=-6))
    return pose


def step(phase: float) -> tuple[float, float, float]:
    """A foot's x and z from the origin, and its pitch. It lands on its heel at 0, and leaves from its toe."""
    stance = 0.56
    stride = WALK_SPEED * WALK_SECONDS
    pitch = -18 * ease(phase, 0.12, 0) + 42 * ease(phase, 0.32, 0.62) - 60 * ease(phase, 0.62, 1)
    pivot = 5.5 if pitch > 0 else -2.5
    x, _, z = turned(turn(pitch=pitch), (-pivot, 0, ANKLE))
    lift = 2.2 * math.sin(math.pi * ease(phase, stance, 1))
    return 10.5 + stride * (ease(phase, stance - 0.04, 1) - phase) + pivot + x, z + lift, pitch


def walk(phase: float) -> Pose:
    swing = wave(phase + 0.25)
    origin = (WALK_SPEED * WALK_SECONDS * phase, 0, 0)
    pose = Pose(origin, (0, 0.6 * wave(phase), 31.6 - 0.8 * wave(2 * phase + 0.2)), turn(pitch=2, yaw=-6 * swing))
    pose.aim("chest", turn(roll=-1.5 * wave(phase), pitch=5 + wave(2 * phase + 0.1), yaw=6 * swing))
    pose.aim("head", turn(pitch=wave(2 * phase), yaw=swing))
    pose.bend("hat", turn(roll=6 * wave(phase - 0.15), pitch=-9 * wave(2 * phase - 0.05)))
    for name, y in SIDES:
        x, z, pitch = step((phase + (1 - y) / 4) % 1)
        pose.plant(name, plus(origin, (x, 3.4 * y, z)), turn(pitch=pitch))
        pose.bend(f"{name}_arm", turn(roll=2 * y, pitch=20 * y * swing))
        pose.bend(f"{name}_forearm", turn(pitch=-28 + 14 * y * wave(phase + 0.17)))
        pose.bend(f"{name}_hand", turn(pitch=-5 + 8 * y * wave(phase + 0.1)))
    return pose


# The files


def numbers(values: Sequence[float]) -> str:
    return " ".join(f"{round(value, 4) + 0:g}" for value in values)


def pair(values: Sequence[float]) -> str:
    return f"( {numbers(values[:3])} ) ( {numbers(values[3:])} )"


def parent_of(joint: str) -> int:
    return list(JOINTS).index(JOINTS[joint][0]) if JOINTS[joint][0] else -1


def block(name: str, lines: Sequence[str]) -> str:
    return f"\n{name} {{\n" + "".join(f"\t{line}\n" for line in lines) + "}\n"


def write(name: str, counts: dict[str, int], blocks: Sequence[str]) -> None:
    head = 'MD5Version 10\ncommandline "scripts/make_figure.py"\n\n'
    (FOLDER / name).write_text(head + "".join(f"{key} {count}\n" for key, count in counts.items()) + "".join(blocks))


def mesh_block(material: str, mesh: Mesh) -> str:
    vertices: list[str] = []
    weights: list[str] = []
    for index, (point, texture, shares) in enumerate(mesh.vertices):
        kept = {joint: share for joint, share in shares.items() if share > 1e-3}
        vertices.append(f"vert {index} ( {numbers(texture)} ) {len(weights)} {len(kept)}")
        for joint, share in kept.items():
            weights.append(f"weight {len(weights)} {list(JOINTS).index(joint)} {numbers([share / sum(kept.values())])}"
                           f" ( {numbers(plus(point, JOINTS[joint][1], -1))} )")
    triangles = [f"tri {index} {a} {b} {c}" for index, (a, b, c) in enumerate(mesh.triangles)]
    return block("mesh", [f'shader "textures/demo/figure_{material}"', f"numverts {len(vertices)}", *vertices,
                          f"numtris {len(triangles)}", *triangles, f"numweights {len(weights)}", *weights])


def write_mesh() -> None:
    meshes = build_meshes()
    joints = [f'"{joint}" {parent_of(joint)} {pair((*bound, 0, 0, 0))}' for joint, (_, bound) in JOINTS.items()]
    write("figure.md5mesh", {"numJoints": len(JOINTS), "numMeshes": len(meshes)},
          [block("joints", joints), *(mesh_block(material, mesh) for material, mesh in meshes.items())])


def write_clip(name: str, pose_at: Callable[[float], Pose], seconds: float, rate: int) -> None:
    steps = round(seconds * rate)
    frames = [[pose_at(frame / steps).numbers_of(joint) for joint in JOINTS] for frame in range(steps + 1)]
    moving = [[i for i in range(6) if any(frame[joint][i] != frames[0][joint][i] for frame in frames)]
              for joint in range(len(JOINTS))]
    firsts = [sum(map(len, moving[:index])) if own else 0 for index, own in enumerate(moving)]
    hierarchy = [f'"{joint}" {parent_of(joint)} {sum(1 << i for i in own)} {first}'
                 for joint, own, first in zip(JOINTS, moving, firsts)]
    bounds = [pair((frame[0][0] - 24, -16, 0, frame[0][0] + 24, 16, 70)) for frame in frames]
    write(f"figure_{name}.md5anim",
          {"numFrames": len(frames), "numJoints": len(JOINTS), "frameRate": rate,
           "numAnimatedComponents": sum(map(len, moving))},
          [block("hierarchy", hierarchy), block("bounds", bounds), block("baseframe", list(map(pair, frames[0]))),
           *(block(f"frame {index}", [numbers([joint[i] for joint, own in zip(frame, moving) for i in own])])
             for index, frame in enumerate(frames))])


if __name__ == "__main__":
    write_mesh()
    write_clip("idle", idle, 6, 10)
    write_clip("walk", walk, WALK_SECONDS, 32)
