#pragma once

#include <chrono>
#include <functional>
#include <string_view>
#include <vector>

#include "bspc/compile.hpp"

namespace bspc {

/// Times the stages and keeps their counts. A stage lasts until the next one starts.
class StageLog {
public:
    explicit StageLog(std::function<void(std::string_view)> on_stage = {}) : on_stage_(std::move(on_stage)) {}

    void start(std::string_view name) {
        stop_clock();
        stages_.push_back({std::string(name)});
        if (on_stage_) {
            on_stage_(name);
        }
    }

    void count(std::string_view what, std::size_t count) { stages_.back().counts.emplace_back(what, count); }

    std::vector<StageReport> finish() {
        stop_clock();
        return std::move(stages_);
    }

private:
    void stop_clock() {
        const auto now = std::chrono::steady_clock::now();
        if (!stages_.empty()) {
            stages_.back().seconds = std::chrono::duration<double>(now - started_).count();
        }
        started_ = now;
    }

    std::function<void(std::string_view)> on_stage_;
    std::vector<StageReport> stages_;
    std::chrono::steady_clock::time_point started_;
};

}  // namespace bspc
