// The keywords that follow another in a material, and those of expressions and image programs.

#include <array>

#include "editing/meanings.hpp"

namespace decl {
namespace {

constexpr auto kBlendModes = std::to_array<Meaning>({
    {"blend", "Mixes the stage with what is behind it, by the stage's alpha."},
    {"add", "Adds the stage to what is behind it."},
    {"addAlpha", "Adds the stage, times its alpha, to what is behind it."},
    {"filter modulate", "Multiplies what is behind the stage by it."},
    {"none", "Leaves what is behind the stage as it is."},
    {"colorMap", "Draws the image without lighting it."},
    {"diffuseMap baseColorMap", "Makes the image the colour that lights give the surface."},
    {"bumpMap normalMap", "Makes the image the surface's normals."},
    {"normalParallaxMap bumpParallaxMap", "Makes the image the surface's normals, with heights in its alpha."},
    {"specularMap", "Makes the image the colour of the highlights."},
    {"rmaoMap physicalMap", "Makes the image the surface's roughness, metalness and ambient occlusion."},
    {"parallaxMap", "Makes the image the heights that make the surface look deep."},
    {"glowMap", "Makes the image shine without any light."},
    {"reflectionMap", "Reflects a cube map in the surface."},
    {"refractionMap", "Shows a cube map as it is bent by the surface."},
    {"dispersionMap", "Shows a cube map with each colour bent by a different amount."},
    {"skyboxMap", "Shows a cube map as if it were infinitely far away."},
    {"screenMap", "Draws the image by its place on the screen."},
    {"portalMap", "Shows the view through a portal."},
    {"heatHazeMap", "Shifts the scene behind the surface by the image's normals."},
    {"liquidMap", "Draws the surface as a liquid that reflects and refracts."},
    {"attenuationMapXY", "Makes the image the pattern that a light projects."},
    {"attenuationMapZ", "Makes the image a light's fade along its own Z axis."},
});

constexpr auto kBlendFactors = std::to_array<Meaning>({
    {"GL_ZERO", "Multiplies by 0."},
    {"GL_ONE", "Multiplies by 1."},
    {"GL_SRC_COLOR", "Multiplies by the stage's colour."},
    {"GL_ONE_MINUS_SRC_COLOR", "Multiplies by 1 minus the stage's colour."},
    {"GL_SRC_ALPHA", "Multiplies by the stage's alpha."},
    {"GL_ONE_MINUS_SRC_ALPHA", "Multiplies by 1 minus the stage's alpha."},
    {"GL_DST_COLOR", "Multiplies by the colour behind the stage."},
    {"GL_ONE_MINUS_DST_COLOR", "Multiplies by 1 minus the colour behind the stage."},
    {"GL_DST_ALPHA", "Multiplies by the alpha behind the stage."},
    {"GL_ONE_MINUS_DST_ALPHA", "Multiplies by 1 minus the alpha behind the stage."},
    {"GL_SRC_ALPHA_SATURATE", "Multiplies by the lesser of the stage's alpha and 1 minus the alpha behind it."},
});

constexpr auto kSortOrders = std::to_array<Meaning>({
    {"subview portal", "Draws the surface first, as a mirror or a portal needs."},
    {"opaque", "Draws the surface with the opaque ones."},
    {"portalSky sky environment", "Draws the surface with the sky."},
    {"decal", "Draws the surface just after the opaque ones."},
    {"far", "Draws the surface before the other translucent ones."},
    {"medium", "Draws the surface among the translucent ones, where they go by default."},
    {"close", "Draws the surface after the ordinary translucent ones."},
    {"almostNearest", "Draws the surface after those that are close, as for gun smoke."},
    {"nearest", "Draws the surface after the other translucent ones, as for blood on the screen."},
    {"afterFog", "Draws the surface after the fog."},
    {"postProcess", "Draws the surface after the scene has been copied to _currentRender."},
    {"last", "Draws the surface after everything else."},
    {"seeThrough", "Draws the surface after decals, as for a grate."},
    {"banner", "Draws the surface after those that are seeThrough."},
    {"underwater", "Draws the surface before the surface of the water."},
    {"additive", "Draws the surface after the ordinary blended ones."},
});

constexpr auto kDeforms = std::to_array<Meaning>({
    {"sprite autoSprite", "Turns each quad to face the eye."},
    {"tube autoSprite2", "Turns each quad about its long axis to face the eye."},
    {"flare", "Spreads a glow of this size round a quad that faces the eye."},
    {"expand", "Moves each vertex along its normal by an expression."},
    {"move", "Moves the whole surface: along X by an expression, or in Quake 3 along a vector by a wave."},
    {"turbulent", "Ripples the texture coordinates by a table, with a range, a time and a domain."},
    {"eyeBall", "Turns an eye to look where its marker triangle points."},
    {"particle", "Emits a particle from the surface, in numbers that grow with its area."},
    {"particle2", "Emits a particle from the surface, in the same numbers whatever its area is."},
    {"wave", "Moves each vertex along its normal by a wave that travels across the surface."},
    {"normal", "Wobbles the normals, by an amplitude and a frequency."},
    {"bulge", "Sends a bulge of this width, height and speed along the surface."},
    {"projectionShadow", "Flattens the model onto the ground as a shadow."},
    {"text0 text1 text2 text3 text4 text5 text6 text7",
     "Replaces the surface with one of the game's eight lines of text."},
    {"rotGrow", "Turns and grows a sprite over time."},
});

constexpr auto kSides = std::to_array<Meaning>({
    {"front", "Draws only the side that faces outward, as is usual."},
    {"back backSide backSided", "Draws only the side that faces inward."},
    {"none twoSided disable", "Draws both sides."},
});

constexpr auto kEyes = std::to_array<Meaning>({
    {"left right", "Draws the surface for this eye alone."},
});

constexpr auto kVideoOptions = std::to_array<Meaning>({
    {"loop", "Starts the video again when it ends."},
    {"withAudio", "Lets a sound shader play the video's sound."},
});

constexpr auto kTexGens = std::to_array<Meaning>({
    {"normal", "Looks up a cube map by the surface's normal."},
    {"reflect reflect2", "Looks up a cube map by the view's reflection in the surface."},
    {"skybox", "Looks up a cube map by the direction of the view."},
    {"wobbleSky", "Is skybox with a tilt in degrees, a speed of wobbling and a speed of turning."},
    {"environment firerisenv", "Looks up a flat image by the view's reflection in the surface."},
    {"lightmap", "Uses the lightmap's texture coordinates."},
    {"texture base", "Uses the surface's own texture coordinates."},
    {"vector", "Projects the image along two vectors in the world."},
});

constexpr auto kGenerators = std::to_array<Meaning>({
    {"identity", "Multiplies by 1."},
    {"identityLighting", "Multiplies by 1, less what the display's overbright bits will add."},
    {"wave", "Multiplies by a wave with a base, an amplitude, a phase and a frequency."},
    {"const", "Multiplies by a fixed value."},
    {"entity", "Multiplies by the entity's colour or alpha."},
    {"oneMinusEntity", "Multiplies by 1 minus the entity's colour or alpha."},
    {"vertex vertexLit", "Multiplies by the colours or alphas of the vertices."},
    {"exactVertex exactVertexLit", "Multiplies by the colours of the vertices, with no allowance for overbright bits."},
    {"oneMinusVertex", "Multiplies by 1 minus the colours or alphas of the vertices."},
    {"lightingDiffuse", "Multiplies by the light that the grid gives a model."},
    {"lightingSpecular", "Multiplies by a highlight that moves with the view."},
    {"portal", "Makes the stage more opaque with distance, up to this range."},
    {"normalZFade", "Fades the stage by how far the surface's normal points upward."},
});

constexpr auto kWaveforms = std::to_array<Meaning>({
    {"sin", "Swings smoothly between -1 and 1."},
    {"square", "Jumps between 1 and -1."},
    {"triangle", "Runs in straight lines between -1 and 1."},
    {"sawtooth", "Rises from 0 to 1, and then drops."},
    {"inverseSawtooth", "Falls from 1 to 0, and then jumps."},
    {"noise", "Wanders at random between -1 and 1."},
});

constexpr auto kAlphaFuncs = std::to_array<Meaning>({
    {"GT0", "Keeps the texels whose alpha is above 0."},
    {"GE128", "Keeps the texels whose alpha is a half or more."},
    {"LT128", "Keeps the texels whose alpha is under a half."},
    {"GTENT", "Keeps the texels whose alpha is above a level that the entity sets."},
    {"LTENT", "Keeps the texels whose alpha is below a level that the entity sets."},
});

constexpr auto kDepthFuncs = std::to_array<Meaning>({
    {"lequal", "Draws where nothing is nearer, as is usual."},
    {"equal", "Draws only where an earlier stage has written the same depth."},
});

constexpr auto kTcMods = std::to_array<Meaning>({
    {"scroll", "Shifts the image by two speeds, in repeats a second."},
    {"scale", "Multiplies the texture coordinates by two numbers."},
    {"rotate", "Turns the image about its middle, in degrees a second."},
    {"stretch", "Grows and shrinks the image about its middle by a wave."},
    {"turb", "Swirls the image, with a base, an amplitude, a phase and a frequency."},
    {"transform", "Applies a 2 x 2 matrix and an offset to the texture coordinates."},
    {"entityTranslate", "Shifts the image at a speed that the entity sets."},
    {"swap", "Exchanges the two texture coordinates."},
    {"page", "Steps through a sheet of frames, given its columns, its rows and a delay."},
});

constexpr auto kStencilValues = std::to_array<Meaning>({
    {"Greater GEqual Less LEqual Equal NotEqual", "Passes where Ref compares with the stencil value in this way."},
    {"Always", "Passes everywhere."},
    {"Never", "Passes nowhere."},
    {"Keep", "Leaves the stencil value as it is."},
    {"Zero", "Sets the stencil value to 0."},
    {"Replace", "Sets the stencil value to Ref."},
    {"IncrSat", "Adds 1 to the stencil value, up to 255."},
    {"DecrSat", "Takes 1 from the stencil value, down to 0."},
    {"Invert", "Flips the bits of the stencil value."},
    {"IncrWrap", "Adds 1 to the stencil value, going from 255 to 0."},
    {"DecrWrap", "Takes 1 from the stencil value, going from 0 to 255."},
});

constexpr auto kVariables = std::to_array<Meaning>({
    {"time", "Is the game's time in seconds."},
    {"parm0 parm1 parm2", "Is the red, green or blue of the entity or light, for 0, 1 and 2."},
    {"parm3", "Is the alpha of the entity or light."},
    {"parm4", "Is the entity's shaderParm4, which by custom is an offset to the time."},
    {"parm5", "Is the entity's shaderParm5, which by custom is a random number from 0 to 1."},
    {"parm7", "Is the entity's shaderParm7, which by custom is its mode or its time of death."},
    {"parm11", "Is the entity's shaderParm11, which in The Dark Mod is above 0 while the player may use it."},
    {"parm6 parm8 parm9 parm10", "Is the entity's shaderParm key of this number."},
    {"global0 global1 global2 global3 global4 global5 global6 global7",
     "Is a value that the game sets for the whole view."},
    {"sound", "Is the loudness of the entity's sound at this moment."},
    {"fragmentPrograms fragmentShaders glslPrograms", "Is 1 if the graphics card can run such programs."},
    {"frameBufferObjects", "Is 1 if the graphics card can draw into images."},
    {"distance", "Is the distance from the eye."},
    {"isMultiplayer", "Is 1 in a game of several players."},
});

constexpr auto kFunctions = std::to_array<Meaning>({
    {"min", "Gives the least of its values."},
    {"max", "Gives the greatest of its values."},
});

constexpr auto kImageFunctions = std::to_array<Meaning>({
    {"heightmap", "Makes a normal map from an image of heights, and a strength."},
    {"addNormals", "Adds the slopes of two normal maps."},
    {"smoothNormals", "Blurs a normal map."},
    {"add", "Adds two images."},
    {"scale", "Multiplies an image's red, green, blue and alpha by four numbers."},
    {"invertAlpha", "Replaces an image's alpha with 1 minus it."},
    {"invertColor", "Replaces an image's red, green and blue with 1 minus each."},
    {"invertGreen", "Flips an image's green, for a normal map that was baked the other way up."},
    {"makeIntensity", "Copies an image's red to all four channels."},
    {"makeAlpha", "Makes an image white, with its former brightness as its alpha."},
    {"combineRGBA", "Makes one image whose red, green and blue come from three."},
    {"displaceMap", "Puts a height map into the alpha of a normal map."},
    {"nativeLayout", "Reads a cube map from six files that are named by axis."},
    {"cameraLayout", "Reads a cube map from six files that are named by the direction of a camera."},
    {"bakeAmbientDiffuse", "Blurs a cube map into the light that a matt surface gets from it."},
    {"bakeAmbientSpecular", "Blurs a cube map into the light that a shiny surface reflects from it."},
});

constexpr auto kBuiltInImages = std::to_array<Meaning>({
    {"_default $default *default", "Is the image that stands in for a missing one."},
    {"_white $whiteimage $white *white", "Is plain white."},
    {"*identityLight", "Is white, less what the display's overbright bits will add."},
    {"_black $blackimage $black *black", "Is plain black."},
    {"_blackDiffuse", "Is plain black, stored as a diffuse map."},
    {"_cyan _redClay", "Is this plain colour."},
    {"_chromeSpec _plasticSpec", "Is a plain specular map for this kind of surface."},
    {"_flat $flatimage $flat *flat", "Is a normal map with no bumps."},
    {"_whiteCubeMap $whiteCube", "Is a white cube map."},
    {"_blackCubeMap $blackCube", "Is a black cube map."},
    {"_alphaNotch", "Is a step in alpha, with which the engine clips at a mirror's plane."},
    {"_fog *fog", "Is the thickness of fog by distance."},
    {"_fogEnter", "Is the fade of fog where the view enters it."},
    {"_noFalloff", "Is a light's falloff that does not fade."},
    {"_quadratic", "Is a light's falloff that fades with the square of the distance."},
    {"_round", "Is a round spot of light."},
    {"_ramp", "Runs from black to white."},
    {"_alphaRamp", "Runs from clear to opaque."},
    {"_borderClamp", "Is white, with a clear border."},
    {"_ambient", "Is the fixed normal that ambient lights use."},
    {"_normalCubeMap", "Is a cube map that turns any direction into a unit vector."},
    {"_specularTable _specular2DTable", "Is the curve that shapes highlights."},
    {"_scratch _scratch2 _scratchCubeMap *scratch _accum _dynamic",
     "Is an image that the engine draws into as it runs."},
    {"_cinematic", "Is the current frame of a video."},
    {"_currentRender _currentRenderHDR _currentRenderLDR", "Is a copy of the scene as it has been drawn so far."},
    {"_currentDepth", "Is the depth of the scene at each pixel."},
    {"_currentNormals", "Is the normal of the scene at each pixel."},
    {"_currentStencilFbo", "Is the scene's stencil buffer."},
    {"_portalRender", "Is the view through a portal."},
    {"_xray", "Is the x-ray view."},
    {"_guiRender _guiEdit", "Is an image that a GUI is drawn into."},
    {"_guiEditDepthStencil", "Is the depth and stencil buffer of the GUI editor."},
    {"_camera1 _camera2 _camera3 _camera4 _camera5 _camera6 _camera7 _camera8 _camera9",
     "Is the view of one of the security cameras."},
    {"_ambientWorldDiffuseCubeMap _defaultUACIrradiance", "Is the default cube map of diffuse ambient light."},
    {"_ambientWorldSpecularCubeMap _defaultUACRadiance", "Is the default cube map of reflected ambient light."},
    {"_shadowDepthFbo _shadowAtlas _shadowMapAtlas", "Holds the depths from which the engine draws shadows."},
    {"_jitter1 _jitter4 _jitter16 _random256 _blueNoise256 _grain1", "Is a pattern of noise."},
    {"_heatmap5 _heatmap7", "Is a scale of false colours."},
    {"_taaMotionVectors _taaResolved _taaFeedback1 _taaFeedback2", "Is a working image of temporal anti-aliasing."},
    {"_smaaInput _smaaArea _smaaSearch _smaaEdges _smaaBlend", "Is a working image of SMAA anti-aliasing."},
    {"_envprobeHDR _envprobeDepth", "Is a working image for capturing an environment probe."},
    {"_bloomRender0 _bloomRender1", "Is a working image of the bloom."},
    {"_ao0 _ao1 _cszBuffer", "Is a working image of ambient occlusion."},
    {"_imguiFont", "Is the font of the engine's tools."},
    {"_brdfLut", "Is the table that shapes reflections of the environment."},
    {"$lightmap", "Is the surface's lightmap."},
    {"$deluxemap", "Is the direction from which the surface's baked light comes."},
    {"$dlight *dlight", "Is the spot that a dynamic light makes."},
    {"$colorGrade", "Is the table that grades the scene's colours."},
});

}  // namespace

std::span<const Place> places_of_arguments() {
    static constexpr auto kPlaces = std::to_array<Place>({
        {"blend mode", kBlendModes},
        {"kind of stage", kBlendModes},
        {"blend factor", kBlendFactors},
        {"sort order", kSortOrders},
        {"deform", kDeforms},
        {"side to cull", kSides},
        {"eye", kEyes},
        {"video option", kVideoOptions},
        {"texGen", kTexGens},
        {"rgbGen", kGenerators},
        {"alphaGen", kGenerators},
        {"wave function", kWaveforms},
        {"alphaFunc", kAlphaFuncs},
        {"depthFunc", kDepthFuncs},
        {"tcMod", kTcMods},
        {"stencil value", kStencilValues},
        {"variable", kVariables},
        {"function", kFunctions},
        {"image function", kImageFunctions},
        {"built-in image", kBuiltInImages},
    });
    return kPlaces;
}

}  // namespace decl
