"""Compares bspc's baked light with Blender's Cycles on a few small scenes, and fails if they differ by over 10%.

usage: blender --background --python-exit-code 1 --python scripts/compare_cycles.py -- PATH/TO/bspc
"""

import itertools
import json
import math
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy  # type: ignore[import]
from mathutils import Vector  # type: ignore[import]

Triple = tuple[float, float, float]

TOLERANCE = 0.10
SAMPLES = 1024

# Linear colours: what each material reflects, and what it gives.
MATERIALS: dict[str, tuple[Triple, Triple]] = {
    "white": ((0.7, 0.7, 0.7), (0, 0, 0)),
    "grey": ((0.4, 0.4, 0.4), (0, 0, 0)),
    "red": ((0.6, 0.1, 0.1), (0, 0, 0)),
    "green": ((0.1, 0.6, 0.1), (0, 0, 0)),
    "panel": ((0, 0, 0), (8, 7, 5)),
}


@dataclass(frozen=True)
class Box:
    low: Triple
    high: Triple
    material: str


@dataclass(frozen=True)
class Sensor:
    point: Triple
    normal: Triple


@dataclass(frozen=True)
class Scene:
    name: str
    boxes: list[Box]
    # A lamp that falls off by the square of the distance. It makes the map one of Quake's.
    lamp: Triple | None = None
    # These are in bspc's unit. The sun shines along SUN_TRAVEL.
    sun: float = 0
    sky: float = 0


SIZE = (384, 384, 256)
SUN_YAW, SUN_PITCH = 30, -55
SUN_TRAVEL = (
    math.cos(math.radians(SUN_YAW)) * math.cos(math.radians(SUN_PITCH)),
    math.sin(math.radians(SUN_YAW)) * math.cos(math.radians(SUN_PITCH)),
    math.sin(math.radians(SUN_PITCH)),
)


def room(materials: str) -> list[Box]:
    """The walls round SIZE toward -x, +x, -y, +y, -z and +z, which have these materials."""
    walls = []
    for side, material in enumerate(materials.split()):
        axis = side // 2
        low = [-16.0] * 3
        high = [size + 16.0 for size in SIZE]
        low[axis], high[axis] = (SIZE[axis], SIZE[axis] + 16) if side % 2 else (-16, 0)
        walls.append(Box((low[0], low[1], low[2]), (high[0], high[1], high[2]), material))
    return walls


BLOCK = Box((224, 96, 0), (320, 192, 128), "white")
SCENES = [
    Scene("coloured walls", room("red green white white white white") + [BLOCK], lamp=(160, 208, 176)),
    Scene("round a corner", room("grey " * 6) + [Box((176, 0, 0), (208, 256, 256), "grey")], lamp=(80, 240, 128)),
    Scene("glowing panel", room("red green white white white white")
          + [BLOCK, Box((128, 128, 248), (256, 256, 256), "panel")]),
    Scene("sun and sky", room("grey grey white red grey sky") + [BLOCK], sun=1, sky=0.4),
]


def sensors_of(scene: Scene) -> list[Sensor]:
    """A grid on each of the room's faces, less the points that are covered."""
    sensors = []
    for side, s, t in itertools.product(range(6), (0.1, 0.3, 0.7, 0.9), (0.1, 0.4, 0.9)):
        axis, sign = side // 2, -1 if side % 2 else 1
        point, normal = [0.0] * 3, [0.0] * 3
        point[axis], normal[axis] = (SIZE[axis] if side % 2 else 0) + 0.25 * sign, sign
        point[(axis + 1) % 3], point[(axis + 2) % 3] = s * SIZE[(axis + 1) % 3], t * SIZE[(axis + 2) % 3]
        is_covered = any(all(box.low[i] <= point[i] <= box.high[i] for i in range(3)) for box in scene.boxes)
        if not is_covered and scene.boxes[side].material != "sky":
            sensors.append(Sensor((point[0], point[1], point[2]), (normal[0], normal[1], normal[2])))
    return sensors


def words(numbers: Any, separator: str = " ") -> str:
    return separator.join(f"{number:g}" for number in numbers)


def brush_text(box: Box, is_quake: bool) -> str:
    sides = []
    for axis, sign in itertools.product(range(3), (-1, 1)):
        normal, u, v = (Vector([float(i == (axis + step) % 3) for i in range(3)]) for step in range(3))
        corner = Vector(box.high if sign > 0 else box.low)
        if is_quake:
            points = " ".join(f"( {words(point)} )" for point in (corner, corner + v * sign, corner + u))
            sides.append(f"{points} {box.material} 0 0 0 1 1")
        else:
            plane = words([*(normal * sign), -sign * corner[axis]])
            sides.append(f'( {plane} ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) "textures/{box.material}" 0 0 0')
    body = "\n".join(sides)
    return f"{{\n{body}\n}}\n" if is_quake else f"{{\nbrushDef3\n{{\n{body}\n}}\n}}\n"


def map_text(scene: Scene) -> str:
    def entity(keys: dict[str, object], rest: str = "") -> str:
        return "{\n" + "".join(f'"{key}" "{value}"\n' for key, value in keys.items()) + rest + "}\n"

    dome = 255 * scene.sky / 0.8
    world = {"classname": "worldspawn", "_anglescale": 1, "_sunlight": 255 * scene.sun,
             "_sun_mangle": f"{SUN_YAW} {SUN_PITCH} 0", "_sunlight2": dome, "_sunlight3": dome}
    text = "// Game: Quake\n" if scene.lamp else "Version 2\n"
    text += entity(world, "".join(brush_text(box, scene.lamp is not None) for box in scene.boxes))
    text += entity({"classname": "info_player_start", "origin": "64 64 32"})
    if scene.lamp:
        text += entity({"classname": "light", "origin": words(scene.lamp), "light": 255, "delay": 2})
    return text


def materials_text() -> str:
    def color(linear: Triple) -> str:
        return words((12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in linear), ", ")

    return "textures/sky { portalSky { map _white rgb 0 } }\n" + "".join(
        f"textures/{name} {{ {{ blend diffusemap map _white color {color(albedo)}, 1 }}"
        f" {{ blend add map _white color {color(glow)}, 1 }} }}\n"
        for name, (albedo, glow) in MATERIALS.items())


def light_by_bspc(bspc: str, scene: Scene, sensors: list[Sensor], quality: str) -> list[list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (("maps/a.map", map_text(scene)), ("materials/a.mtr", materials_text())):
            Path(folder, name).parent.mkdir()
            Path(folder, name).write_text(text)
        subprocess.run([bspc, "maps/a.map", "--light", quality, "--no-cache", "-q"], cwd=folder, check=True)
        questions = "".join(f"light {words(sensor.point)} {words(sensor.normal)}\n" for sensor in sensors)
        answers = subprocess.run([bspc, "query", "maps/a.bmap"], cwd=folder, input=questions, text=True,
                                 capture_output=True, check=True).stdout
    return [[a + b for a, b in zip(answer["direct"], answer["bounced"])]
            for answer in map(json.loads, answers.splitlines())]


def add_object(data: Any) -> Any:
    added = bpy.data.objects.new(data.name, data)
    bpy.context.collection.objects.link(added)
    return added


def make_material(albedo: Triple, glow: Triple) -> Any:
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    both = nodes.new("ShaderNodeAddShader")
    for slot, (kind, color) in enumerate((("ShaderNodeBsdfDiffuse", albedo), ("ShaderNodeEmission", glow))):
        node = nodes.new(kind)
        node.inputs["Color"].default_value = (*color, 1)
        links.new(node.outputs[0], both.inputs[slot])
    links.new(both.outputs[0], nodes["Material Output"].inputs["Surface"])
    return material


def build_in_blender(scene: Scene) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for box in scene.boxes:
        if box.material != "sky":
            # The sky's brush hides the tops of the walls, which reach up beside it.
            top = min(box.high[2], SIZE[2]) if scene.sky else box.high[2]
            low, high = Vector(box.low), Vector((box.high[0], box.high[1], top))
            bpy.ops.mesh.primitive_cube_add(size=1, location=(low + high) / 2, scale=high - low)
            bpy.context.object.data.materials.append(make_material(*MATERIALS[box.material]))
    if scene.lamp:
        lamp = add_object(bpy.data.lights.new("lamp", "POINT"))
        lamp.location, lamp.data.shadow_soft_size = scene.lamp, 0
        lamp.data.energy = 4 * math.pi**2 * 128**2
    sun = add_object(bpy.data.lights.new("sun", "SUN"))
    sun.data.energy, sun.data.angle = math.pi * scene.sun, 0
    sun.rotation_euler = Vector(SUN_TRAVEL).to_track_quat("-Z", "Y").to_euler()
    bpy.context.scene.world = bpy.data.worlds.new("sky")
    bpy.context.scene.world.color = (scene.sky,) * 3


def light_by_cycles(scene: Scene, sensors: list[Sensor]) -> list[list[float]]:
    """Bakes the light on a tiny white triangle at each sensor."""
    build_in_blender(scene)
    corners = []
    for sensor in sensors:
        point, across = Vector(sensor.point), Vector(sensor.normal).orthogonal().normalized() * 0.05
        corners += [point, point + across, point + Vector(sensor.normal).cross(across)]
    mesh = bpy.data.meshes.new("sensors")
    mesh.from_pydata(corners, [], [(i, i + 1, i + 2) for i in range(0, len(corners), 3)])
    mesh.materials.append(make_material((1, 1, 1), (0, 0, 0)))
    mesh.color_attributes.active_color = mesh.color_attributes.new("light", "FLOAT_COLOR", "POINT")
    bpy.ops.object.select_all(action="DESELECT")
    bpy.context.view_layer.objects.active = add_object(mesh)
    bpy.context.object.select_set(True)
    bpy.context.scene.render.engine = "CYCLES"
    cycles = bpy.context.scene.cycles
    cycles.samples, cycles.use_adaptive_sampling, cycles.use_denoising = SAMPLES, False, False
    cycles.max_bounces, cycles.diffuse_bounces, cycles.sample_clamp_indirect = 32, 32, 0
    bpy.ops.object.bake(type="DIFFUSE", pass_filter={"DIRECT", "INDIRECT"}, target="VERTEX_COLORS")
    colors = mesh.color_attributes["light"].data
    return [[sum(colors[i + j].color[channel] for j in range(3)) / 3 for channel in range(3)]
            for i in range(0, len(corners), 3)]


def main() -> None:
    bspc = str(Path(sys.argv[-1]).resolve())
    means = []
    for scene in SCENES:
        sensors = sensors_of(scene)
        reference = light_by_cycles(scene, sensors)
        for quality in ("fast", "full"):
            errors = sorted(sum(abs(a - b) for a, b in zip(ours, theirs)) / sum(theirs)
                            for ours, theirs in zip(light_by_bspc(bspc, scene, sensors, quality), reference))
            means.append(sum(errors) / len(errors))
            print(f"{scene.name}, {quality}: mean error {means[-1]:.1%}, worst {errors[-1]:.1%},"
                  f" {sum(error <= TOLERANCE for error in errors)} of {len(errors)} points within {TOLERANCE:.0%}")
    if max(means) > TOLERANCE:
        raise RuntimeError("baked light differs from Cycles")


main()
