#pragma once

#include "support/game_folder.hpp"

namespace fuzz {

/// For the readers that take a path. It lasts as long as the process.
inline const support::GameFolder& scratch() {
    static const support::GameFolder folder;
    return folder;
}

}  // namespace fuzz
