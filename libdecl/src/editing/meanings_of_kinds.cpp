// The types of declaration, and the keywords of all but materials.

#include <array>

#include "editing/meanings.hpp"

namespace decl {
namespace {

constexpr auto kTypes = std::to_array<Meaning>({
    {"table", "Declares a list of numbers that expressions can look up."},
    {"material", "Declares how a surface or a light is drawn, and what a brush holds."},
    {"skin", "Declares which materials replace which on a model."},
    {"sound", "Declares a sound shader: samples, and how they are played."},
    {"entityDef", "Declares a class of entity, with its default keys."},
    {"mapDef", "Declares the keys with which the game lists a map."},
    {"object", "Declares a model with its size, collision and levels of detail."},
    {"terrain", "Declares ground that is made from a height map or from noise."},
    {"scatter", "Declares a rule that spreads objects over terrain."},
    {"road", "Declares how the roads of a terrain are routed and built."},
    {"town", "Declares a kind of town: its buildings, and how its streets grow."},
    {"sites", "Declares a rule that finds places for towns."},
    {"agent", "Declares the size of a walker, for which a navigation mesh is built."},
    {"guide inlineGuide", "Declares a template for materials, or makes a material from one."},
    {"fx", "Declares an effect: lights, particles, sounds and decals in a sequence."},
    {"particle", "Declares a particle system."},
    {"articulatedFigure", "Declares the bodies and joints of a ragdoll."},
    {"pda", "Declares a PDA, with its emails, audio logs and videos."},
    {"email", "Declares an email in a PDA."},
    {"video", "Declares a video in a PDA."},
    {"audio", "Declares an audio log in a PDA."},
    {"model", "Declares an animated model: its mesh, its skin and its animations."},
    {"export", "Holds the commands that export models from Maya."},
    {"xdata", "Declares the text of a book, a scroll or a briefing."},
    {"subtitles", "Declares the subtitles of sounds and videos."},
});

constexpr auto kTableKeywords = std::to_array<Meaning>({
    {"snap", "Takes the value at or before a position, instead of blending between two."},
    {"clamp", "Holds the first and last values beyond the ends, instead of repeating."},
});

constexpr auto kSkinKeywords = std::to_array<Meaning>({
    {"model", "Names a model for which editors offer this skin."},
});

constexpr auto kSoundKeywords = std::to_array<Meaning>({
    {"minDistance", "Sets the distance in metres within which the sound is at its full volume."},
    {"maxDistance", "Sets the distance in metres beyond which the sound is silent."},
    {"volume", "Makes the sound louder or quieter, in decibels."},
    {"leadin", "Names a sample that is played once before the others."},
    {"leadinVolume", "Sets the volume of the lead-in sample."},
    {"shakes", "Shakes the view as the sound plays, by this much."},
    {"minSamples", "Keeps this many samples even where the player's settings load fewer."},
    {"soundClass", "Puts the sound in one of four groups that the game can fade separately."},
    {"description", "Describes the sound for an editor."},
    {"altSound", "Names the sound to play in this one's place, as when a lamp is broken."},
    {"fromVideo", "Plays the sound of a material's video."},
    {"reverb", "Takes two numbers, and has no effect."},
    {"editor_displayFolder", "Names the folder under which an editor lists the sound."},
    {"ordered plain onDemand", "Is accepted for old files, and has no effect."},
    {"looping", "Repeats the sound until it is stopped."},
    {"playOnce", "Keeps the sound from starting again while it is playing."},
    {"global", "Plays the sound at its full volume everywhere."},
    {"omnidirectional", "Plays the sound equally in all speakers, while it still fades with distance."},
    {"unclamped", "Lets the volume rise above full."},
    {"private", "Plays the sound only for the player who makes it."},
    {"antiPrivate", "Plays the sound for all but the player who makes it."},
    {"no_occlusion", "Lets the sound pass straight through walls and closed portals."},
    {"no_dups", "Keeps the same sample from being played twice in a row."},
    {"no_flicker", "Keeps the sound from driving the sound variable of materials."},
    {"no_efx", "Plays the sound without the room's reverberation."},
    {"mask_center mask_left mask_right mask_backLeft mask_backRight mask_lfe",
     "Plays the sound in this speaker, and in no other that is not named."},
});

constexpr auto kObjectKeywords = std::to_array<Meaning>({
    {"model", "Names the .lwo, .ase or .obj file."},
    {"skin", "Names a skin to apply to the model."},
    {"size", "Scales the model along each axis, until its bounds have these three lengths."},
    {"scale", "Scales the model evenly by this factor."},
    {"height", "Scales the model evenly to this height."},
    {"maxHeight", "Scales the model evenly down to this height, if it is taller."},
    {"static", "Says that the game never moves the object, which is the default."},
    {"upAxis", "Names the axis that points up in the object's model files."},
    {"mobile", "Lets the game move the object."},
    {"collision", "Chooses the shape that the object collides by."},
    {"lod", "Draws another model, or a simplified one, from this distance outward."},
    {"cullDistance", "Sets the distance beyond which the object is not drawn, or never."},
    {"normalMapDistance", "Sets the distance beyond which the normal map is left out, or never."},
});

constexpr auto kUpAxisMeanings = std::to_array<Meaning>({
    {"y", "Takes the files' Y for up, as Blender writes OBJ."},
    {"z", "Takes the files' Z for up, as the game does."},
});

constexpr auto kCollisionShapes = std::to_array<Meaning>({
    {"none", "Lets everything pass through the object."},
    {"box", "Collides by the model's bounds."},
    {"cylinder", "Collides by the cylinder of least volume round the model."},
    {"sphere", "Collides by the smallest sphere round the model."},
    {"hull", "Collides by the model's convex hull."},
    {"mesh", "Collides by the model's own triangles."},
    {"model", "Collides by the triangles of another, simpler model."},
});

constexpr auto kGroundKeywords = std::to_array<Meaning>({
    {"extent", "Sets the terrain's size along X and Y."},
    {"cell", "Sets the distance between the terrain's heights."},
    {"material", "Names the material that covers the terrain wherever no layer does."},
    {"textureSize", "Sets the width of one repeat of the material."},
    {"height", "Gives a range of heights: those that a terrain spans, or those for a layer or for objects."},
    {"maxError", "Sets the most that simplifying may change a height."},
    {"heightMap", "Names the image that gives the heights."},
    {"layer", "Names a material that covers the terrain where the conditions in its braces hold."},
    {"on", "Puts the layer only on roads, streets or plots."},
    {"coverMap", "Names the image that gives how much the layer covers at each place."},
    {"holeMap", "Names the image that is dark where the terrain has holes."},
    {"object", "Names an object to scatter, with an optional weight."},
    {"density", "Sets how many objects there are in each 1,000 x 1,000 units."},
    {"spacing", "Sets the least distance between two of these objects."},
    {"threshold", "Puts the layer or the objects only where the pattern is above this value."},
    {"slope", "Gives the range of slopes for the layer or the objects, in degrees."},
    {"yaw", "Gives the range of each object's random yaw, in degrees."},
    {"scale", "Gives the range of each object's random scale."},
    {"densityMap", "Names the image that gives the share of the density at each place."},
    {"noise", "Makes the pattern from noise of this kind and wavelength."},
    {"octaves", "Sets how many layers of finer noise there are."},
    {"gain", "Sets the strength of each layer of noise, as a multiple of the one before."},
    {"lacunarity", "Sets the frequency of each layer of noise, as a multiple of the one before."},
    {"seed", "Sets the random seed."},
});

constexpr auto kRoadKeywords = std::to_array<Meaning>({
    {"width", "Sets the width of the roads between places."},
    {"gradient", "Sets the most that a road or a street may rise, in percent."},
    {"cell", "Sets the distance between the places that a route is chosen from."},
    {"maxSlope", "Sets the slope, in degrees, above which the ground is all but impassable."},
    {"height", "Gives the range of heights outside which the ground is all but impassable."},
    {"slopeCost", "Sets what a climb at the full gradient adds to the cost of level ground, which is 1."},
    {"costMap", "Names the image that paints a cost on the ground. White is all but impassable."},
    {"cost", "Sets the cost that the pattern adds where it is 1."},
    {"reuse", "Sets the cost of going along an earlier road, as a share of that of a new, level one."},
    {"bank", "Sets how much steeper than the ground a cutting or an embankment is, in degrees."},
});

constexpr auto kTownKeywords = std::to_array<Meaning>({
    {"building", "Names an object to stand on the plots, with an optional weight. Its front is toward +x."},
    {"houses", "Gives the number of plots, or a range to draw it from."},
    {"streetWidth", "Sets the width of the streets."},
    {"yard", "Sets the width of the level ground round each building."},
    {"setback", "Sets the least distance from a street's edge to a plot."},
    {"maxSlope", "Sets the steepest ground that is built on, in degrees."},
    {"radius", "Sets the furthest that a street or a plot may be from the centre."},
    {"loops", "Sets the share of the dead ends that look for a street to join."},
});

constexpr auto kSitesKeywords = std::to_array<Meaning>({
    {"town", "Names a kind of town to found, with an optional weight."},
    {"count", "Sets how many towns to found."},
    {"spacing", "Sets the least distance between two towns' centres."},
    {"resourceMap", "Adds an image to the resources, whose mean says how good a site is."},
    {"noise", "Adds noise of this kind and wavelength to the resources."},
    {"threshold", "Sets the mean of the resources that a site must pass."},
    {"slope", "Gives the range of the mean slope round a site, in degrees."},
    {"height", "Gives the range of heights at which a site may be."},
});

constexpr auto kLayerPlaces = std::to_array<Meaning>({
    {"roads", "Covers the roads, and the streets of towns."},
    {"streets", "Covers the streets of towns."},
    {"plots", "Covers the plots of towns, and foundations."},
});

constexpr auto kNoiseKinds = std::to_array<Meaning>({
    {"plain", "Makes rolling hills."},
    {"ridged", "Makes sharp crests."},
});

constexpr auto kAgentKeywords = std::to_array<Meaning>({
    {"radius", "Sets the radius of the upright cylinder that stands for the agent."},
    {"height", "Sets the agent's height."},
    {"step", "Sets the highest ledge that the agent walks up or down."},
    {"slope", "Sets the steepest floor that the agent walks on, in degrees."},
    {"clip", "Chooses which clip brushes stop the agent."},
    {"cell", "Sets how finely the level is sampled for this agent."},
});

constexpr auto kClipKinds = std::to_array<Meaning>({
    {"monster", "Lets monsterClip and aasSolid brushes stop the agent."},
    {"player", "Lets playerClip brushes stop the agent."},
});

}  // namespace

std::span<const Place> places_of_kinds() {
    static constexpr auto kPlaces = std::to_array<Place>({
        {"type", kTypes},
        {"table", kTableKeywords},
        {"skin", kSkinKeywords},
        {"sound", kSoundKeywords},
        {"object", kObjectKeywords},
        {"up axis", kUpAxisMeanings},
        {"collision shape", kCollisionShapes},
        {"terrain", kGroundKeywords},
        {"scatter", kGroundKeywords},
        // A keyword takes its first sentence, so these have only the pattern's from the second list.
        {"road", kRoadKeywords},
        {"road", kGroundKeywords},
        {"town", kTownKeywords},
        {"town", kGroundKeywords},
        {"sites", kSitesKeywords},
        {"sites", kGroundKeywords},
        {"place for a layer", kLayerPlaces},
        {"kind of noise", kNoiseKinds},
        {"agent", kAgentKeywords},
        {"kind of clip", kClipKinds},
    });
    return kPlaces;
}

}  // namespace decl
