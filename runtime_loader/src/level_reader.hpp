#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "loader/world.hpp"

namespace loader {

struct LevelId {
    std::uint32_t texture = 0;
    std::uint32_t level = 0;

    auto operator<=>(const LevelId&) const = default;
};

/// Reads mip levels on a thread of its own, in the order asked.
class LevelReader {
public:
    struct Arrival {
        LevelId id;
        bmap::LevelResult result;
    };

    struct Progress {
        std::vector<Arrival> arrivals;
        /// It will be among the next arrivals.
        std::optional<LevelId> being_read;
    };

    explicit LevelReader(const World& world) : world_(world), thread_([this] { run(); }) {}
    LevelReader(const LevelReader&) = delete;
    LevelReader& operator=(const LevelReader&) = delete;
    ~LevelReader();

    void ask(std::span<const LevelId> levels);
    /// Returns when all that was asked for has arrived.
    void wait();
    /// Forgets the requests that have not been started, and hands over what has arrived.
    Progress interrupt();

private:
    void run();

    const World& world_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<LevelId> queue_;
    Progress progress_;
    bool is_stopping_ = false;
    /// Last, so that it starts when the rest is ready.
    std::thread thread_;
};

}  // namespace loader
