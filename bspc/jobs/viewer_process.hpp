#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bspc {

/// A bspview that runs beside this program. It ends when its standard input closes, so it does not outlive this
/// program even if that is killed.
class ViewerProcess {
public:
    /// Starts the bspview that lies beside this program. Throws FileError.
    explicit ViewerProcess(std::vector<std::string> arguments);
    ViewerProcess(const ViewerProcess&) = delete;
    ViewerProcess& operator=(const ViewerProcess&) = delete;
    /// Ends it, and waits for that.
    ~ViewerProcess();

    /// To its standard input. Does nothing once it has ended.
    void send(std::string_view bytes) const;

    /// Nothing while it runs. An end by SIGINT or SIGTERM counts as 0, and by another signal as 128 more than that.
    std::optional<int> exit_status();

private:
    pid_t id_ = 0;
    int socket_ = -1;
    std::optional<int> status_;
};

}  // namespace bspc
