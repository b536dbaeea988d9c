# Prepares a level from `bspc --emit gltf` for Godot 4: shows its baked light, and scales its lamps.
# Select the .glb, and name this file as the Import Script in the Import dock.
@tool
extends EditorScenePostImport

# The lux that show a surface in its own colour, as an energy of 1 does.
const FULL_LIGHT = 683.0 * PI
# White in the lightmap is 4 in linear light. This is that in sRGB.
const LIGHTMAP_WHITE = Color(1.825, 1.825, 1.825)


func _post_import(scene):
	prepare(scene)
	return scene


func prepare(node):
	if node is DirectionalLight3D:
		node.light_energy /= FULL_LIGHT
	elif node is Light3D:
		# Godot's lamps fade with the distance and not with its square. The two then agree at half the range.
		node.light_energy /= FULL_LIGHT * maxf(node.get_param(Light3D.PARAM_RANGE) / 2, 0.01)
	elif node is MeshInstance3D:
		for surface in node.mesh.get_surface_count():
			show_baked_light(node.mesh.surface_get_material(surface))
	for child in node.get_children():
		prepare(child)


func show_baked_light(material):
	if not material is BaseMaterial3D or not material.ao_enabled:
		return
	material.ao_enabled = false
	material.detail_enabled = true
	material.detail_albedo = material.ao_texture
	material.detail_blend_mode = BaseMaterial3D.BLEND_MODE_MUL
	material.detail_uv_layer = BaseMaterial3D.DETAIL_UV_2
	material.albedo_color *= LIGHTMAP_WHITE
	# So that the lamps, which light the models, do not light this surface twice.
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
