// The keywords of particles, effects and animated models.

#include <array>

#include "editing/meanings.hpp"

namespace decl {
namespace {

constexpr auto kParticleKeywords = std::to_array<Meaning>({
    {"depthHack", "Draws the particles as if they were this much nearer, so that they cut into surfaces less."},
    {"material", "Names the material that each particle is drawn with."},
    {"count", "Sets how many particles the stage emits in each cycle."},
    {"time", "Sets how many seconds each particle lives."},
    {"cycles", "Sets how many times the stage runs, with 0 for ever."},
    {"timeOffset", "Delays the stage's first cycle by this many seconds."},
    {"deadTime", "Pauses for this many seconds between cycles."},
    {"randomDistribution", "Starts particles anywhere within the shape if it is 1, and on its surface if it is 0."},
    {"bunching", "Sets the share of a cycle over which particles are emitted, with 0 for all at once."},
    {"distribution", "Gives the shape in which particles start, and its size."},
    {"direction", "Chooses the way that particles fly."},
    {"orientation", "Chooses the way that each particle faces."},
    {"customPath", "Moves the particles along a fixed kind of path, in place of their direction and speed."},
    {"speed", "Sets the particles' speed: a number, a range 'A to B' over their life, or a table."},
    {"rotation", "Sets how many degrees a second the particles turn: a number, a range or a table."},
    {"size", "Sets the particles' size: a number, a range 'A to B' over their life, or a table."},
    {"aspect", "Sets the ratio of the particles' height to their width: a number, a range or a table."},
    {"angle", "Sets the angle at which each particle starts, with 0 for a random one."},
    {"entityColor", "Takes the colour from the entity instead of from 'color', if it is 1."},
    {"fadeIn", "Sets the share of its life over which a particle fades in."},
    {"fadeOut", "Sets the share of its life over which a particle fades out."},
    {"fadeIndex", "Fades the last particles of each cycle, over this share of them."},
    {"color", "Sets the particles' red, green, blue and alpha."},
    {"fadeColor", "Sets the colour that the particles fade from and to."},
    {"offset", "Moves the place where the particles start."},
    {"animationFrames", "Says how many frames lie side by side in the material's image."},
    {"animationRate", "Sets how many frames are shown a second, with 0 to spread them over a particle's life."},
    {"boundsExpansion", "Grows the bounds by which the stage is culled."},
    {"gravity", "Pulls the particles down: along the world's Z if 'world' comes first, and else along the emitter's."},
    {"diversityPeriod", "Repeats the same random particles after this many cycles."},
    {"worldAxis", "Emits along the world's axes, however the emitter is turned."},
    {"softeningRadius", "Fades particles over this distance where they meet a surface."},
    {"cutoffTimeMap", "Names an image that says how far through its life each particle is cut off."},
    {"mapLayout", "Says how the texels of the cutoff image stand for particles."},
    {"collisionStatic", "Cuts particles off where they hit the map, by an image that is computed beforehand."},
    {"collisionStaticWorldOnly", "Lets only the world, and no entities, cut particles off."},
    {"collisionStaticTimeSteps", "Sets how many straight pieces a particle's path is traced in."},
});

constexpr auto kDistributions = std::to_array<Meaning>({
    {"rect", "Starts particles within a box of these half sizes."},
    {"cylinder", "Starts particles within a cylinder, or within a ring if a fourth number follows."},
    {"sphere", "Starts particles within a sphere, or within a shell if a fourth number follows."},
});

constexpr auto kDirections = std::to_array<Meaning>({
    {"cone", "Sends particles upward within a cone of this many degrees."},
    {"outward", "Sends particles away from the middle, with this much upward bias."},
});

constexpr auto kOrientations = std::to_array<Meaning>({
    {"view", "Turns each particle to face the eye."},
    {"aimed", "Stretches each particle along its path, with this many trails over this time."},
    {"x y z", "Makes each particle face along this axis."},
});

constexpr auto kPaths = std::to_array<Meaning>({
    {"standard", "Moves particles by their direction, speed and gravity."},
    {"helix", "Winds particles round the emitter's Z axis."},
    {"flies", "Makes particles circle at random, as insects do."},
    {"spherical", "Makes particles orbit the emitter."},
});

constexpr auto kMapLayouts = std::to_array<Meaning>({
    {"linear", "Gives each particle a texel by its number."},
    {"texture", "Gives each particle a texel by where it starts on the surface, at this width and height."},
});

constexpr auto kEffectKeywords = std::to_array<Meaning>({
    {"bindTo", "Names the joint that the effect follows."},
    {"name", "Names the action, so that others can refer to it."},
    {"fire", "Names an action to start when this one starts."},
    {"delay", "Starts the action after this many seconds."},
    {"random", "Starts the action after a random delay between two numbers of seconds."},
    {"duration", "Sets how many seconds the action lasts."},
    {"restart", "Runs the action again when it ends, if this is not 0."},
    {"fadeIn", "Fades the action in over this many seconds."},
    {"fadeOut", "Fades the action out over this many seconds."},
    {"size", "Sets the size of a decal."},
    {"rotate", "Turns the action's model by this much."},
    {"offset", "Moves the action away from the effect's origin."},
    {"axis", "Points the action along this direction."},
    {"angle", "Turns the action by this pitch, yaw and roll."},
    {"trackOrigin", "Makes the action follow the effect's entity, if this is not 0."},
    {"noShadows", "Keeps the action's light from casting shadows."},
    {"ignoreMaster", "Keeps a shake from moving the entity that the effect is bound to."},
    {"particleTrackVelocity", "Is accepted for old files, and has no effect."},
    {"shake", "Shakes what is near, with a time, an amplitude, a distance, a falloff and an impulse."},
    {"light", "Makes a light, from a material, a red, green and blue, and a radius."},
    {"useLight", "Goes on with the light of the action of this name."},
    {"attachLight", "Attaches a light with this material."},
    {"model particle", "Shows a model or a particle system."},
    {"useModel", "Goes on with the model of the action of this name."},
    {"attachEntity", "Attaches an entity."},
    {"decal", "Projects this material on the surfaces that are near."},
    {"sound", "Plays a sound shader."},
    {"launch", "Launches a projectile of this class."},
    {"shockwave", "Spawns a shock wave of this class."},
});

constexpr auto kModelKeywords = std::to_array<Meaning>({
    {"inherit", "Starts from the mesh, channels and animations of another model."},
    {"mesh", "Names the .md5mesh or glTF file."},
    {"skin", "Names a skin: the model's own or, in a frame, the one to change to."},
    {"offset", "Moves the model away from its entity's origin."},
    {"channel", "Lists the joints that a channel animates."},
    {"anim", "Gives an animation's name and files, and in braces its flags and frame commands."},
    {"remove", "Drops an inherited animation."},
    {"options addoptions", "Gives options for importing the model's glTF files."},
    // In an animation
    {"frame", "Runs a command when the animation reaches this frame."},
    {"prevent_idle_override", "Keeps another channel's animation from taking over this one while it is idle."},
    {"random_cycle_start", "Starts the cycle at a random frame."},
    {"ai_no_turn", "Keeps an AI from turning during the animation."},
    {"anim_turn", "Lets the animation itself turn the AI."},
    {"no_random_headturning", "Keeps an AI from looking about during the animation."},
    // Frame commands
    {"call", "Calls a function of a script."},
    {"object_call", "Calls a function of the entity's script object."},
    {"event", "Sends the entity an event."},
    {"sound", "Plays a sound shader, or the sound of one of the entity's snd_ keys."},
    {"sound_voice sound_voice2 sound_body sound_body2 sound_body3 sound_weapon sound_item",
     "Plays a sound on this channel, in place of what is playing there."},
    {"sound_global", "Plays a sound that is heard everywhere."},
    {"sound_chatter", "Plays a sound if the AI may chatter now."},
    {"fx", "Starts an effect on the entity."},
    {"trigger", "Triggers the entity of this name."},
    {"triggerSmokeParticle", "Starts one of the AI's smoke particles."},
    {"melee", "Makes a close attack with this damage class."},
    {"direct_damage", "Hurts the AI's enemy with this damage class, wherever it is."},
    {"attack_begin", "Starts to hurt what the AI touches, with this damage class."},
    {"attack_end", "Ends what attack_begin started."},
    {"muzzle_flash", "Shows the muzzle flash at this joint."},
    {"create_missile", "Makes the AI's projectile at this joint."},
    {"create_missile_from_def", "Makes a projectile of this class at this joint."},
    {"launch_missile", "Launches the AI's projectile from this joint."},
    {"launch_projectile", "Launches a projectile of this class."},
    {"fire_missile_at_target", "Launches the AI's projectile from this joint at the entity of this name."},
    {"footstep leftfoot rightfoot", "Plays the sound of a step."},
    {"enableEyeFocus disableEyeFocus", "Turns on or off the eyes' following of what they look at."},
    {"enableGravity disableGravity", "Turns the AI's gravity on or off."},
    {"jump", "Makes the AI jump."},
    {"enableClip disableClip", "Turns the AI's collision on or off."},
    {"enableWalkIK disableWalkIK", "Turns on or off the placing of the feet on the ground."},
    {"enableLegIK disableLegIK", "Turns on or off the placing of the foot of this number."},
    {"recordDemo", "Starts to record a demo of this name or, with no name, stops."},
    {"aviGame", "Starts to record a video of this name or, with no name, stops."},
    {"trigger_fx", "Starts an effect at a joint."},
    {"start_emitter", "Starts an emitter, given its name, a joint and a particle."},
    {"stop_emitter", "Stops the emitter of this name."},
    {"setRate", "Changes the speed of the animation."},
    {"attach", "Spawns an entity of this class and attaches it, under a name and at a position."},
    {"reattach", "Moves the attachment of this name to another position."},
    {"destroy", "Removes the attachment of this name."},
    {"drop", "Lets the attachment of this name fall."},
    {"putdown", "Puts down the attachment of this name."},
    {"pickup", "Picks up an entity that is near, and attaches it under a name and at a position."},
    {"activate_at_joint", "Activates the entity that is attached at this joint."},
    {"activate_near", "Activates an entity that is near a joint."},
    {"pause", "Pauses the animation until the game resumes it."},
    {"melee_hold", "Pauses the animation with the attack or parry held ready."},
    {"melee_attack_start", "Starts an attack, given the weapon's attachment and the attack's name."},
    {"melee_attack_stop", "Ends the attack of this weapon."},
    {"melee_knockout", "Tries to knock out the one in front."},
    {"melee_parry_start", "Starts a parry, given the weapon's attachment and the parry's name."},
    {"melee_parry_stop", "Ends the parry of this weapon."},
    {"set_combat_flag clear_combat_flag", "Sets or clears one of the AI's combat flags."},
});

constexpr auto kChannels = std::to_array<Meaning>({
    {"torso legs head eyelids", "Is a group of joints that can play an animation of its own."},
});

}  // namespace

std::span<const Place> places_of_game_types() {
    static constexpr auto kPlaces = std::to_array<Place>({
        {"particle", kParticleKeywords},
        {"distribution", kDistributions},
        {"direction", kDirections},
        {"orientation", kOrientations},
        {"path", kPaths},
        {"map layout", kMapLayouts},
        {"fx", kEffectKeywords},
        {"model", kModelKeywords},
        {"channel", kChannels},
    });
    return kPlaces;
}

}  // namespace decl
