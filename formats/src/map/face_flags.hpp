#pragma once

#include "decl/lexer.hpp"
#include "formats/face_flags.hpp"

namespace formats {

/// Takes the rest of a three-point face's line. Three or more numbers start with the flags; Daikatana and Heretic II
/// add a colour. Hexen II's one number is no flag. SiN and Medal of Honor write words, such as `+detail`.
FaceFlags parse_face_flags(decl::Lexer& lexer);

}  // namespace formats
