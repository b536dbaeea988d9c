#pragma once

#include <string>
#include <vector>

#include "platform/child_process.hpp"
#include "support/game_folder.hpp"

namespace bspview::testing {

/// Another program, which is ended with this object. Whatever waits for it throws after a minute.
class Process {
public:
    /// It runs in that folder.
    Process(const support::GameFolder& folder, std::vector<std::string> command);

    /// The next line of its standard output or error that has these words. Those before it are passed over.
    std::string wait_for_out(const std::string& words) { return wait_for("out", words, out_read_); }
    std::string wait_for_err(const std::string& words) { return wait_for("err", words, err_read_); }

    support::Outcome finish();

    [[nodiscard]] std::intptr_t id() const { return child_.id(); }

private:
    std::string wait_for(const std::string& stream, const std::string& words, std::size_t& read);
    bool has_ended() { return child_.exit_status().has_value(); }

    support::GameFolder streams_{{"out", ""}, {"err", ""}};
    platform::ChildProcess child_;
    std::size_t out_read_ = 0;
    std::size_t err_read_ = 0;
};

}  // namespace bspview::testing
