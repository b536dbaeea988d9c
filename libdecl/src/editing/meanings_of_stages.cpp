// The keywords inside a stage's braces.

#include <array>

#include "editing/meanings.hpp"

namespace decl {
namespace {

constexpr auto kStageKeywords = std::to_array<Meaning>({
    // The picture
    {"map", "Gives the stage's image, which may be an image program."},
    {"cubeMap", "Gives a cube map in six files that end in _px, _nx, _py, _ny, _pz and _nz."},
    {"cameraCubeMap", "Gives a cube map in six files that end in _forward, _back, _left, _right, _up and _down."},
    {"cubeMapSingle", "Gives a cube map whose six faces are in one image."},
    {"quakeCubeMap", "Gives a cube map in six files that are named as Quake's sky boxes are."},
    {"panoramaMap hdriMap", "Gives a cube map as one panorama."},
    {"clampMap", "Gives an image that repeats its edge texels instead of tiling."},
    {"animMap", "Gives a number of frames a second, and the images to cycle through."},
    {"animClampMap", "Is animMap with images that do not tile."},
    {"lightMap", "Gives an image to use as the lightmap."},
    {"map32 map16", "Gives the image for a display with this many bits to a pixel."},
    {"mapComp mapNoComp", "Gives the image for a graphics card that has texture compression, or that lacks it."},
    {"animMapComp animMapNoComp", "Is animMap for a graphics card that has texture compression, or that lacks it."},
    {"videoMap", "Plays a video as the stage's image."},
    {"soundMap", "Draws the sound that is playing as the stage's image, as a meter or a waveform."},
    {"remoteRenderMap", "Shows the view of the entity's camera, at this width and height."},
    {"mirrorRenderMap", "Shows the scene's reflection as the stage's image."},
    {"xrayRenderMap", "Shows the scene with the entities' x-ray skins as the stage's image."},
    {"portalRenderMap", "Shows the sky room as the stage's image."},
    {"guiRenderMap", "Draws the entity's GUI into the stage's image, at this width and height."},
    {"renderTargetMap", "Draws another material into the stage's image, at this width and height."},
    {"megaTexture", "Gives one very large image, which is streamed in tiles."},
    // Sampling
    {"nearest", "Samples the nearest texel, with no smoothing."},
    {"linear", "Smooths between texels, with no mip levels."},
    {"clamp edgeClamp", "Makes the image repeat its edge texels instead of tiling."},
    {"noClamp", "Makes the image tile."},
    {"zeroClamp", "Makes the image black beyond its edges."},
    {"alphaZeroClamp", "Makes the image clear beyond its edges."},
    {"highQuality uncompressed", "Keeps the image uncompressed, if the player's settings allow it."},
    {"forceHighQuality", "Keeps the image uncompressed, whatever the player's settings are."},
    {"uncompressedCubeMap", "Keeps the cube map uncompressed."},
    {"noPicMip", "Keeps the image at full size when the player lowers the texture quality."},
    {"cubeMapSize", "Gives the width of each face of a cube map that is in one image."},
    // Blending and tests
    {"blend", "Says how the stage joins what is behind it, or which map of a lit surface it is."},
    {"blendFunc", "Says how the stage joins what is behind it, by a name or by two factors."},
    {"stage", "Says which kind of map the stage is."},
    {"if", "Draws the stage only while the expression is not 0."},
    {"alphaTest", "Cuts holes where the image's alpha is not above this value."},
    {"alphaFunc", "Cuts holes by comparing the image's alpha with a fixed value."},
    {"ignoreAlphaTest", "Draws the stage even in the holes that another stage's alpha test has cut."},
    {"maskRed maskGreen maskBlue maskAlpha", "Keeps the stage from writing this channel."},
    {"maskColor", "Keeps the stage from writing red, green and blue, so that it writes only alpha."},
    {"maskColorAlpha", "Keeps the stage from writing any colour or alpha."},
    {"maskDepth", "Keeps the stage from writing depth."},
    {"ignoreDepth", "Draws the stage even where something is in front of it."},
    {"depthWrite", "Makes a blended stage write depth."},
    {"depthFunc", "Chooses the depth test."},
    {"stencil", "Sets the stage's stencil test, in braces."},
    {"privatePolygonOffset", "Pulls this stage alone toward the eye."},
    // Colour
    {"red green blue alpha", "Multiplies this channel of the image by an expression."},
    {"rgb", "Multiplies red, green and blue by one expression."},
    {"rgba", "Multiplies all four channels by one expression."},
    {"color", "Multiplies red, green, blue and alpha by four expressions, with commas between them."},
    {"colored", "Multiplies the image by the colour of the entity or light, which is parm0 to parm3."},
    {"vertexColor", "Multiplies the image by the colours of the vertices."},
    {"inverseVertexColor", "Multiplies the image by 1 minus the colours of the vertices."},
    {"rgbGen", "Chooses what the image's colour is multiplied by."},
    {"alphaGen", "Chooses what the image's alpha is multiplied by."},
    // Texture coordinates
    {"scroll translate", "Shifts the image by two expressions, in repeats."},
    {"scale", "Multiplies the texture coordinates by two expressions, so that 2 makes the image half as large."},
    {"centerScale", "Is scale, about the middle of the image."},
    {"shear", "Slants the image about its middle, by two expressions."},
    {"rotate", "Turns the image about its middle, by an expression in whole turns."},
    {"tcMod", "Moves, scales or warps the texture coordinates."},
    {"texGen tcGen", "Chooses where the texture coordinates come from."},
    {"screen screen2", "Takes the texture coordinates from the place on the screen."},
    {"glassWarp", "Warps the scene behind the surface, as through uneven glass."},
    // Programs
    {"program", "Names the file of both the vertex program and the fragment program."},
    {"vertexProgram", "Names the file of the vertex program."},
    {"fragmentProgram", "Names the file of the fragment program."},
    {"vertexParm", "Gives one of the program's parameters, by its index, up to four expressions."},
    {"vertexParm2", "Gives one of the program's parameters, by its index, exactly four expressions."},
    {"fragmentMap", "Gives the fragment program an image, by its index."},
    // Parallax
    {"min", "Gives the height that black stands for in a parallax stage."},
    {"max", "Gives the height that white stands for in a parallax stage."},
    {"shadowSoftness", "Sets how soft the shadows within a parallax stage are."},
    {"grazingAngle", "Sets how shallow a view must be for the parallax to fade out."},
    {"linearSteps", "Sets how many even steps the search through the height map takes."},
    {"refineSteps", "Sets how many halving steps follow the even ones."},
    {"shadowSteps", "Sets how many steps the search for a shadow in the height map takes."},
    {"offsetExternalShadows", "Makes the shadows of other surfaces follow the height map, if it is not 0."},
    // The rest
    {"name", "Labels the stage for the material editor."},
    {"refractionIndex", "Sets how strongly a refracting stage bends the view."},
    {"fresnelPower", "Sets how sharply reflection grows as the view gets shallower."},
    {"fresnelScale", "Multiplies the reflection that a shallow view adds."},
    {"fresnelBias", "Sets the reflection that there is at any angle."},
    {"normalScale", "Multiplies the slopes of the normal map."},
    {"fogDensity", "Sets how quickly a liquid hides what is under it."},
    {"depthScale", "Sets how deep the parallax looks."},
    {"deformMagnitude", "Sets how far a heat haze shifts the scene."},
    {"blurMagnitude", "Sets how much the stage blurs the scene."},
    {"wrapAroundLighting", "Lets light reach this far round to the side that faces away from it."},
    {"wireFrame", "Draws only the edges of the triangles."},
    {"glowStage", "Marks the stage as one that glows."},
    {"detail", "Leaves the stage out when the player turns detail textures off."},
    // The Daemon engine's
    {"diffuseMap", "Gives the image of the colour that lights give the surface."},
    {"normalMap", "Gives the image of the surface's normals; in a fragmentMap, says that the image holds normals."},
    {"normalHeightMap", "Gives an image of the surface's normals, with heights in its alpha."},
    {"specularMap", "Gives the image of the colour of the highlights."},
    {"glowMap", "Gives an image that shines without any light."},
    {"heightMap", "Gives the image of the heights that make the surface look deep."},
    {"physicalMap", "Gives the image of ambient occlusion, roughness and metalness."},
    {"normalFormat", "Says which way each channel of the normal map points, as in X -Y Z."},
    {"rawColorMap linearColorMap", "Uses the colours of the image as they are, with no conversion from sRGB."},
    {"rawSpecularMap linearSpecularMap", "Uses the specular map as it is, with no conversion from sRGB."},
    {"rawRgbGen linearRgbGen", "Uses the colour of rgbGen as it is, with no conversion from sRGB."},
    {"fog", "Turns fog on or off for this stage."},
    {"fitScreen", "Scales the image down to what the screen needs."},
    {"ifStatic", "Keeps the stage only if an expression is true when the shader is loaded."},
    {"depthFade", "Fades the stage over this distance in front of what is behind it."},
    {"normalIntensity", "Multiplies the slopes of the normal map by an expression."},
    {"specularExponentMin specularExponentMax",
     "Sets one end of the range of sharpness that the specular map's alpha covers."},
    {"sClamp sEdgeClamp", "Makes the image repeat its edge texels to the left and right."},
    {"tClamp tEdgeClamp", "Makes the image repeat its edge texels above and below."},
    {"sZeroClamp", "Makes the image black to its left and right."},
    {"tZeroClamp", "Makes the image black above and below."},
    {"sAlphaZeroClamp", "Makes the image clear to its left and right."},
    {"tAlphaZeroClamp", "Makes the image clear above and below."},
    {"sNoClamp", "Makes the image tile to the left and right."},
    {"tNoClamp", "Makes the image tile up and down."},
    // Those of ioquake3's second renderer
    {"specularReflectance", "Sets how much light the highlights reflect."},
    {"specularExponent", "Sets how sharp the highlights are."},
    {"specularScale", "Multiplies the colour and the gloss of the specular map."},
    {"gloss", "Sets how smooth the surface is, from 0 to 1."},
    {"roughness", "Sets how rough the surface is, from 0 to 1."},
    {"parallaxDepth", "Sets how deep the parallax looks."},
});

}  // namespace

std::span<const Place> places_of_stages() {
    static constexpr auto kPlaces = std::to_array<Place>({
        {"stage", kStageKeywords},
    });
    return kPlaces;
}

}  // namespace decl
