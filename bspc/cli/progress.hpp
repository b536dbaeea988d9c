#pragma once

#include <iosfwd>
#include <string_view>

namespace bspc::cli {

/// One line that says what is being done, rewritten in place and wiped at the end. Only a terminal is shown it.
class Progress {
public:
    explicit Progress(std::ostream& stream);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { wipe(); }

    void show(std::string_view subject, std::string_view activity);
    void wipe();

private:
    /// Null where nothing is shown.
    std::ostream* terminal_;
    bool is_shown_ = false;
};

}  // namespace bspc::cli
