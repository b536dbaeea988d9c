#include "loader/streamer.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "level_reader.hpp"
#include "texture_demand.hpp"

namespace loader {
namespace {

enum class Urgency : std::uint8_t { now, soon, kept };

/// A streamed level that some use wants. The more useful sorts first, and so a texture's coarser before its finer.
struct Claim {
    Urgency urgency;
    /// How many levels coarser this one is than the use would like: the more, the worse it would be missed.
    float surplus;
    std::uint64_t bytes;
    LevelId id;

    bool operator<(const Claim& other) const {
        return std::tie(urgency, other.surplus, bytes, id) < std::tie(other.urgency, surplus, other.bytes, other.id);
    }
};

}  // namespace

class Streamer::State {
public:
    enum class Mode : std::uint8_t { hurry, wait, settle };

    State(const World& world, const Pools& pools, const StreamerOptions& options)
        : world_(world),
          textures_(world.map().textures),
          budget_(options.budget),
          demand_(world, pools, options),
          reader_(world) {
        residency_.reserve(textures_.size());
        for (const bmap::Texture& texture : textures_) {
            residency_.push_back({.finest = texture.levels.count, .goal = texture.streamed_levels});
            base_bytes_ += bmap::bytes_from(texture, texture.streamed_levels);
        }
    }

    TextureChanges update(const Point& eye, Mode mode) {
        if (resident_bytes_ == 0) {
            load_base_levels();
        }
        if (mode == Mode::settle) {
            demand_.forget_the_way_here();
        }
        const std::span<const Demand> demands = demand_.at(eye);
        std::optional<LevelId> being_read = collect();
        // A level that is lost leaves room for others, so this may take more than one round.
        while (true) {
            plan(demands, mode != Mode::settle);
            unload_surplus();
            ask(being_read);
            if (mode == Mode::hurry || pending_bytes_ == 0) {
                return std::exchange(changes_, {});
            }
            reader_.wait();
            being_read = collect();
        }
    }

    TextureDemand& demand() { return demand_; }
    [[nodiscard]] std::uint32_t finest_level(std::uint32_t texture) const { return residency_.at(texture).finest; }
    [[nodiscard]] std::uint64_t resident_bytes() const { return resident_bytes_; }
    [[nodiscard]] std::uint64_t pending_bytes() const { return pending_bytes_; }

private:
    /// Of one texture. Each is the finest level that is so.
    struct Residency {
        std::uint32_t finest = 0;
        std::uint32_t goal = 0;
        std::uint32_t readable = 0;
    };

    [[nodiscard]] std::uint64_t bytes_of(LevelId id) const {
        return bmap::level_size(textures_[id.texture], id.level).bytes;
    }

    void load(LevelId id, std::string bytes) {
        residency_[id.texture].finest = id.level;
        resident_bytes_ += bytes.size();
        changes_.levels.push_back({LevelChange::Kind::load, id.texture, id.level, std::move(bytes)});
    }

    void load_base_levels() {
        for (std::uint32_t texture = 0; texture < textures_.size(); ++texture) {
            for (std::uint32_t level = textures_[texture].levels.count; level-- > textures_[texture].streamed_levels;) {
                auto [bytes, error] = world_.read_level(texture, level);
                if (!error.empty()) {
                    bytes.assign(static_cast<std::size_t>(bytes_of({texture, level})), '\0');
                    changes_.errors.push_back(std::move(error));
                }
                load({texture, level}, std::move(bytes));
            }
        }
    }

    /// Takes in what has arrived and is still wanted. Returns the level that is being read.
    std::optional<LevelId> collect() {
        auto [arrivals, being_read] = reader_.interrupt();
        for (auto& [id, result] : arrivals) {
            Residency& residency = residency_[id.texture];
            if (!result.error.empty()) {
                residency.readable = std::max(residency.readable, id.level + 1);
                changes_.errors.push_back(std::move(result.error));
            } else if (id.level + 1 == residency.finest && id.level >= residency.goal) {
                load(id, std::move(result.bytes));
            }
        }
        return being_read;
    }

    void add_claims(std::uint32_t index, const Demand& demand, bool keeps) {
        const bmap::Texture& texture = textures_[index];
        const Residency& residency = residency_[index];
        std::uint32_t level = texture.streamed_levels;
        const auto claim_down_to = [&](float wanted, Urgency urgency, std::uint32_t limit) {
            for (const std::uint32_t last = std::max(bmap::level_to_hold(texture, wanted), limit); level > last;) {
                const LevelId id{index, --level};
                claims_.push_back({urgency, static_cast<float>(level) - wanted, bytes_of(id), id});
            }
        };
        claim_down_to(demand.now, Urgency::now, residency.readable);
        claim_down_to(demand.soon, Urgency::soon, residency.readable);
        if (keeps) {
            claim_down_to(demand.kept, Urgency::kept, residency.finest);
        }
    }

    /// Sets each goal, and leaves in claims_ those that the budget grants, the most useful first.
    void plan(std::span<const Demand> demands, bool keeps) {
        claims_.clear();
        for (std::uint32_t texture = 0; texture < textures_.size(); ++texture) {
            residency_[texture].goal = textures_[texture].streamed_levels;
            if (demands[texture].kept != Demand::kNone) {
                add_claims(texture, demands[texture], keeps);
            }
        }
        std::sort(claims_.begin(), claims_.end());
        std::uint64_t room = budget_ - std::min(budget_, base_bytes_);
        std::size_t granted = 0;
        for (const Claim& claim : claims_) {
            if (std::uint32_t& goal = residency_[claim.id.texture].goal;
                claim.id.level + 1 == goal && claim.bytes <= room) {
                goal = claim.id.level;
                room -= claim.bytes;
                claims_[granted++] = claim;
            }
        }
        claims_.resize(granted);
    }

    void unload_surplus() {
        for (std::uint32_t texture = 0; texture < textures_.size(); ++texture) {
            for (Residency& residency = residency_[texture]; residency.finest < residency.goal; ++residency.finest) {
                resident_bytes_ -= bytes_of({texture, residency.finest});
                changes_.levels.push_back({LevelChange::Kind::unload, texture, residency.finest});
            }
        }
    }

    /// A read cannot be stopped, so it takes room even if its claim has gone. What does not fit beside it is put off.
    void ask(const std::optional<LevelId>& being_read) {
        requests_.clear();
        pending_bytes_ = being_read ? bytes_of(*being_read) : 0;
        for (const Claim& claim : claims_) {
            if (claim.id.level < residency_[claim.id.texture].finest && claim.id != being_read) {
                if (resident_bytes_ + pending_bytes_ + claim.bytes > budget_) {
                    break;
                }
                pending_bytes_ += claim.bytes;
                requests_.push_back(claim.id);
            }
        }
        reader_.ask(requests_);
    }

    const World& world_;
    std::span<const bmap::Texture> textures_;
    std::uint64_t budget_;
    /// Of the levels that are always resident.
    std::uint64_t base_bytes_ = 0;
    std::uint64_t resident_bytes_ = 0;
    std::uint64_t pending_bytes_ = 0;
    std::vector<Residency> residency_;
    std::vector<Claim> claims_;
    std::vector<LevelId> requests_;
    TextureChanges changes_;
    TextureDemand demand_;
    LevelReader reader_;
};

Streamer::Streamer(const World& world, const StreamerOptions& options)
    : state_(std::make_unique<State>(world, *world.pools_, options)) {}
Streamer::Streamer(Streamer&&) noexcept = default;
Streamer& Streamer::operator=(Streamer&&) noexcept = default;
Streamer::~Streamer() = default;

TextureChanges Streamer::update(const Point& eye) {
    return state_->update(eye, State::Mode::hurry);
}

TextureChanges Streamer::update_and_wait(const Point& eye) {
    return state_->update(eye, State::Mode::wait);
}

TextureChanges Streamer::settle(const Point& eye) {
    return state_->update(eye, State::Mode::settle);
}

void Streamer::retain(std::uint32_t texture) {
    state_->demand().retain(texture);
}

void Streamer::release(std::uint32_t texture) {
    state_->demand().release(texture);
}

std::uint32_t Streamer::finest_level(std::uint32_t texture) const {
    return state_->finest_level(texture);
}

std::uint64_t Streamer::resident_bytes() const {
    return state_->resident_bytes();
}

std::uint64_t Streamer::pending_bytes() const {
    return state_->pending_bytes();
}

}  // namespace loader
