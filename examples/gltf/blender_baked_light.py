"""Shows a level from `bspc --emit gltf` in its baked light, and hides its collision meshes.

Import the .glb, open this file in Blender's text editor, and press Run Script. Running it again changes nothing.
"""

from typing import Any

import bpy  # type: ignore[import]

MARK = "Baked light"


def find_lightmap(tree: Any) -> Any:
    """The importer connects the lightmap to an occlusion input that no renderer reads."""
    for link in tree.links:
        if link.to_socket.name == "Occlusion":
            return link.from_node.inputs[0].links[0].from_node
    return None


def vector_math(tree: Any, operation: str, *sources: Any) -> Any:
    """Each source is a value, an output, or an input whose value or link is copied."""
    node = tree.nodes.new("ShaderNodeVectorMath")
    node.operation = operation
    node.label = MARK
    for socket, source in zip(node.inputs, sources):
        if isinstance(source, tuple):
            socket.default_value = source
        elif source.is_output or source.is_linked:
            tree.links.new(source if source.is_output else source.links[0].from_socket, socket)
        else:
            socket.default_value = source.default_value[:3]
    return node.outputs[0]


def show_baked_light(material: Any) -> None:
    """The surface glows with its colour times the lightmap, and reflects nothing, so lamps do not light it twice."""
    tree = material.node_tree
    lightmap = find_lightmap(tree)
    if lightmap is None or any(node.label == MARK for node in tree.nodes):
        return
    lightmap.image.colorspace_settings.name = "sRGB"
    inputs = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED").inputs
    color = inputs["Base Color"]
    emission = inputs.get("Emission Color") or inputs["Emission"]
    strength = inputs["Emission Strength"]
    glow = vector_math(tree, "MULTIPLY", emission, (strength.default_value,) * 3)
    light = vector_math(tree, "MULTIPLY", lightmap.outputs["Color"], (material["lightmap_scale"],) * 3)
    tree.links.new(vector_math(tree, "MULTIPLY_ADD", color, light, glow), emission)
    strength.default_value = 1
    for link in color.links:
        tree.links.remove(link)
    color.default_value = (0, 0, 0, 1)
    (inputs.get("Specular IOR Level") or inputs["Specular"]).default_value = 0


for each in bpy.data.materials:
    if "lightmap_scale" in each:
        show_baked_light(each)
for each in bpy.data.objects:
    if each.type == "MESH" and any(used and used.name.startswith("bspc_collision") for used in each.data.materials):
        each.hide_viewport = each.hide_render = True
