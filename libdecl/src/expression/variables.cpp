#include "expression/variables.hpp"

namespace decl {

const KeywordTable<std::uint32_t>& built_in_variables() {
    constexpr auto kAt = [](Variable variable, std::uint32_t offset = 0) { return load(variable, offset).operand; };
    static const KeywordTable<std::uint32_t> table{
        {"time", kEvery, kAt(Variable::time)},
        {"parm0", kEvery, kAt(Variable::parm0, 0)},
        {"parm1", kEvery, kAt(Variable::parm0, 1)},
        {"parm2", kEvery, kAt(Variable::parm0, 2)},
        {"parm3", kEvery, kAt(Variable::parm0, 3)},
        {"parm4", kEvery, kAt(Variable::parm0, 4)},
        {"parm5", kEvery, kAt(Variable::parm0, 5)},
        {"parm6", kEvery, kAt(Variable::parm0, 6)},
        {"parm7", kEvery, kAt(Variable::parm0, 7)},
        {"parm8", kEvery, kAt(Variable::parm0, 8)},
        {"parm9", kEvery, kAt(Variable::parm0, 9)},
        {"parm10", kEvery, kAt(Variable::parm0, 10)},
        {"parm11", kEvery, kAt(Variable::parm0, 11)},
        {"global0", kEvery, kAt(Variable::global0, 0)},
        {"global1", kEvery, kAt(Variable::global0, 1)},
        {"global2", kEvery, kAt(Variable::global0, 2)},
        {"global3", kEvery, kAt(Variable::global0, 3)},
        {"global4", kEvery, kAt(Variable::global0, 4)},
        {"global5", kEvery, kAt(Variable::global0, 5)},
        {"global6", kEvery, kAt(Variable::global0, 6)},
        {"global7", kEvery, kAt(Variable::global0, 7)},
        {"sound", kEvery, kAt(Variable::sound)},
        {"fragmentPrograms", kEvery, kAt(Variable::fragment_programs)},
        {"fragmentShaders", kTech3, kAt(Variable::fragment_programs)},
        {"frameBufferObjects", kTech3, kAt(Variable::frame_buffer_objects)},
        {"distance", kTech3, kAt(Variable::distance)},
        {"glslPrograms", kNativeOnly, kAt(Variable::glsl_programs)},
        {"isMultiplayer", kNativeOnly, kAt(Variable::is_multiplayer)},
    };
    return table;
}

}  // namespace decl
