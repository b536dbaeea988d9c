#include "write/to_cm.hpp"

#include "base/parallel.hpp"
#include "write/join_parts.hpp"

namespace bspc {

std::string to_cm(std::span<const formats::CmModel> models, std::uint32_t checksum) {
    return join_parts(formats::cm_header(checksum), map_parallel(models, formats::to_cm_text));
}

}  // namespace bspc
