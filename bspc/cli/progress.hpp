#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

namespace bspc::cli {

/// One line that says what is being done, rewritten in place and wiped at the end. Only a terminal is shown it.
class Progress {
public:
    Progress(std::ostream& stream, std::string_view subject, bool wanted);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(std::string_view activity);

private:
    /// Null where nothing is shown.
    std::ostream* terminal_;
    std::string subject_;
};

}  // namespace bspc::cli
