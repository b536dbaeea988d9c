#pragma once

#include <span>

#include "formats/cm.hpp"

namespace bspc {

std::string to_cm(std::span<const formats::CmModel> models, std::uint32_t checksum);

}  // namespace bspc
