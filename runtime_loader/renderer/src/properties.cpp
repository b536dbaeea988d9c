#include "properties.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace renderer {

std::string_view word_of(const bmap::Map& map, const bmap::Property* property, std::size_t argument) {
    return property != nullptr && argument < property->arguments.count
               ? map.text(map.arguments[property->arguments.first + argument].text)
               : std::string_view();
}

float number_of(const bmap::Map& map, const bmap::Property& property, std::size_t argument) {
    if (argument >= property.arguments.count) {
        return 0;
    }
    const auto program = map.arguments[property.arguments.first + argument].expression.of(map.instructions);
    const bool is_constant = program.size() == 1 && program[0].opcode == decl::Opcode::constant;
    const float number = is_constant ? std::bit_cast<float>(program[0].operand) : 0;
    return std::isfinite(number) ? number : 0;
}

}  // namespace renderer
