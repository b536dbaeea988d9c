#include "lsp/serve.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "lsp/server.hpp"

namespace bspc::lsp {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBetweenLooksAtDisk{1000};
constexpr std::chrono::milliseconds kBetweenLooksAtMapChecks{50};

/// Reads messages on a thread of its own, so that the server can tell whether one is waiting.
class Inbox {
public:
    explicit Inbox(std::istream& in) : reader_([this, &in] { read_all(in); }) {}

    /// Waits until there is a message, or until the deadline. Nothing is read after `exit`.
    std::optional<Message> take(Clock::time_point deadline) {
        std::unique_lock lock(mutex_);
        if (!arrived_.wait_until(lock, deadline, [&] { return !messages_.empty() || is_closed_; }) ||
            messages_.empty()) {
            return std::nullopt;
        }
        Message message = std::move(messages_.front());
        messages_.pop_front();
        return message;
    }

    /// Whether the input has ended, and every message has been taken.
    bool is_finished() {
        const std::scoped_lock lock(mutex_);
        return is_closed_ && messages_.empty();
    }

private:
    void read_all(std::istream& in) {
        for (bool is_last = false; !is_last;) {
            std::optional<Message> message = read_message(in);
            const std::scoped_lock lock(mutex_);
            is_closed_ = is_last = !message || message->method == "exit";
            if (message) {
                messages_.push_back(std::move(*message));
            }
            arrived_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<Message> messages_;
    bool is_closed_ = false;
    std::jthread reader_;
};

}  // namespace

bool serve(std::istream& in, std::ostream& out, std::vector<options::Assignment> given) {
    Server server(std::move(given), [&](Json message) { write_message(out, std::move(message)); });
    Inbox inbox(in);
    Clock::time_point next_look = Clock::now() + kBetweenLooksAtDisk;
    for (bool has_work = true; !inbox.is_finished();) {
        const Clock::time_point wake = server.is_checking_maps() ? Clock::now() + kBetweenLooksAtMapChecks : next_look;
        if (const std::optional<Message> message = inbox.take(has_work ? Clock::now() : wake)) {
            if (message->method == "exit") {
                return server.is_shut_down();
            }
            server.receive(*message);
            has_work = true;
        } else if (!has_work && Clock::now() >= next_look) {
            server.look_at_disk();
            next_look = Clock::now() + kBetweenLooksAtDisk;
            has_work = true;
        } else {
            has_work = server.work();
        }
    }
    return true;
}

}  // namespace bspc::lsp
