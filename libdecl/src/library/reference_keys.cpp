// Which keys of an entity name what. Most follow what the games load in advance for each entity, going by the start of
// each key (CacheDictionaryMedia), and the rest are looked up as the entity is spawned.

#include <algorithm>
#include <array>

#include "decl/references.hpp"
#include "decl/text.hpp"

namespace decl {
namespace {

constexpr Flags<KeyFamily> kTech4Keys{KeyFamily::id_tech4};
constexpr Flags<KeyFamily> kQuakeKeys{KeyFamily::quake};
constexpr Flags<KeyFamily> kAllKeys{KeyFamily::id_tech4, KeyFamily::quake};

struct KeyRow {
    /// A final `*` is any text, and a final `#` is nothing or a number, as in `target`, `target2` and `target_2`.
    std::string_view pattern;
    Referent referent;
    Flags<KeyFamily> families = kTech4Keys;
};

/// The first row that fits applies.
constexpr std::array kKeyRows{
    KeyRow{"classname", Referent::entity_class, kAllKeys},
    KeyRow{"def_head", Referent::head},
    KeyRow{"def_*", Referent::entity_class},

    KeyRow{"model", Referent::model, kAllKeys},
    KeyRow{"model2", Referent::model, kAllKeys},
    KeyRow{"model_*", Referent::model},
    KeyRow{"broken", Referent::model},
    KeyRow{"clipmodel", Referent::model},
    KeyRow{"skin#", Referent::skin},
    KeyRow{"skin_*", Referent::skin},
    KeyRow{"object", Referent::object, kAllKeys},
    KeyRow{"terrain", Referent::terrain, kAllKeys},
    KeyRow{"scatter*", Referent::scatter, kAllKeys},
    KeyRow{"road", Referent::road, kAllKeys},
    KeyRow{"town", Referent::placed_town, kAllKeys},
    KeyRow{"sites#", Referent::sites, kAllKeys},

    KeyRow{"texture", Referent::material},
    KeyRow{"shader", Referent::material},
    KeyRow{"mtr_*", Referent::material},
    KeyRow{"inv_icon", Referent::material},
    KeyRow{"gui#", Referent::gui},

    KeyRow{"s_shader", Referent::sound},
    KeyRow{"snd_*", Referent::sound},
    KeyRow{"noise", Referent::sample, kQuakeKeys},

    KeyRow{"smoke_joint*", Referent::nothing},
    KeyRow{"smoke*", Referent::particle},
    KeyRow{"fx_orient", Referent::nothing},
    KeyRow{"fx_joint*", Referent::nothing},
    KeyRow{"fx_weapon_joint", Referent::nothing},
    KeyRow{"fx*", Referent::effect},

    KeyRow{"articulatedFigure", Referent::figure},
    KeyRow{"ragdoll", Referent::figure},
    KeyRow{"pda_name", Referent::pda},
    KeyRow{"xdata_contents", Referent::xdata},

    KeyRow{"target#", Referent::entity, kAllKeys},
    KeyRow{"targetname*", Referent::nothing},
    KeyRow{"target*", Referent::entity},
    KeyRow{"bind", Referent::entity},
    KeyRow{"cameraTarget", Referent::entity},
    KeyRow{"buddy#", Referent::entity},
    KeyRow{"syncLock", Referent::entity},
    KeyRow{"frob_master", Referent::entity},
    KeyRow{"frob_peer*", Referent::entity},
    KeyRow{"open_peer*", Referent::entity},
    KeyRow{"lock_peer*", Referent::entity},
    KeyRow{"killtarget#", Referent::entity, kQuakeKeys},
    KeyRow{"pathtarget", Referent::entity, kQuakeKeys},
    KeyRow{"deathtarget", Referent::entity, kQuakeKeys},
    KeyRow{"combattarget", Referent::entity, kQuakeKeys},
    KeyRow{"team", Referent::team, kAllKeys},
};

bool fits(std::string_view key, std::string_view pattern) {
    const std::string_view start = pattern.substr(0, pattern.find_first_of("*#"));
    return starts_with_ignoring_case(key, start) &&
           (key.size() == start.size() || pattern.ends_with('*') ||
            (pattern.ends_with('#') && key.find_first_not_of("0123456789_", start.size()) == std::string_view::npos));
}

/// The Dark Mod hands `set KEY on NAME` to the attachment of that name.
std::string_view without_attachment(std::string_view key) {
    constexpr std::string_view kSet = "set ";
    return starts_with_ignoring_case(key, kSet) ? key.substr(kSet.size(), key.find(' ', kSet.size()) - kSet.size())
                                                : key;
}

bool is_numbers(std::string_view value) {
    return value.find_first_not_of("0123456789+-. ") == std::string_view::npos;
}

bool has_ending(std::string_view name, std::string_view ending) {
    return name.size() >= ending.size() && equals_ignoring_case(name.substr(name.size() - ending.size()), ending);
}

}  // namespace

Referent referent_of_key(std::string_view key, Flags<KeyFamily> families) {
    key = without_attachment(key);
    const auto* row = std::ranges::find_if(kKeyRows, [&](const KeyRow& each) {
        return !key.empty() && to_lower(key[0]) == each.pattern[0] && (each.families.bits() & families.bits()) != 0 &&
               fits(key, each.pattern);
    });
    return row != kKeyRows.end() ? row->referent : Referent::nothing;
}

std::optional<Reference> reference_in(std::string_view value, Referent referent) {
    if (referent == Referent::nothing || trimmed(value).empty() || value == "-") {
        return std::nullopt;
    }
    if (referent == Referent::entity || referent == Referent::entity_class) {
        // Half-Life has `!activator`, and the games of Quake 3 have `$target`.
        const bool is_variable = value.starts_with('!') || value.starts_with('$');
        const bool is_flag = referent == Referent::entity_class && (value == "0" || value == "1");
        return is_variable || is_flag ? std::nullopt : std::optional(Reference{referent, value});
    }
    // A number is a flag, a side in a fight, or one of a Quake model's skins. `*` starts a brush model or a player's
    // sound, `!` a sentence, and `#` a translated text.
    if (is_numbers(value) || value.find_first_of("_*!#") == 0 || value.find(',') != std::string_view::npos) {
        return std::nullopt;
    }
    if (referent == Referent::model && (has_ending(value, ".beam") || has_ending(value, ".sprite"))) {
        return std::nullopt;
    }
    if (referent == Referent::model && (has_ending(value, ".prt") || has_ending(value, ".fx"))) {
        return Reference{has_ending(value, ".fx") ? Referent::effect : Referent::particle, value};
    }
    return Reference{referent, value};
}

std::optional<Reference> reference_in(std::string_view key, std::string_view value, Flags<KeyFamily> families) {
    const Referent referent = referent_of_key(key, families);
    // Id Tech 4 takes any key that starts with `target` for one, even `target_offset`.
    if (!families.has(KeyFamily::quake) && is_numbers(value)) {
        return std::nullopt;
    }
    // The smoke of `name-joint` comes from that joint.
    return reference_in(referent == Referent::particle ? value.substr(0, value.find('-', 1)) : value, referent);
}

}  // namespace decl
