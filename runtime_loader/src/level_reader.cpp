#include "level_reader.hpp"

#include <utility>

namespace loader {

LevelReader::~LevelReader() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void LevelReader::ask(std::span<const LevelId> levels) {
    if (!levels.empty()) {
        const std::scoped_lock lock(mutex_);
        queue_.insert(queue_.end(), levels.begin(), levels.end());
        changed_.notify_all();
    }
}

void LevelReader::wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return queue_.empty() && !progress_.being_read; });
}

LevelReader::Progress LevelReader::interrupt() {
    const std::scoped_lock lock(mutex_);
    queue_.clear();
    return {std::exchange(progress_.arrivals, {}), progress_.being_read};
}

void LevelReader::run() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return is_stopping_ || !queue_.empty(); });
        if (is_stopping_) {
            return;
        }
        const LevelId id = queue_.front();
        queue_.pop_front();
        progress_.being_read = id;
        lock.unlock();
        bmap::LevelResult result = world_.read_level(id.texture, id.level);
        lock.lock();
        progress_.being_read.reset();
        progress_.arrivals.push_back({id, std::move(result)});
        changed_.notify_all();
    }
}

}  // namespace loader
