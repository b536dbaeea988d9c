#pragma once

#include <string>

namespace bspview {

struct Message {
    std::string text;
    bool is_error = false;
};

}  // namespace bspview
