# Sources, diagnostics, the lexer and every kind of declaration. It touches no files.
bspc_add_library(decl
    src/text/diagnostics.cpp
    src/text/lexer.cpp
    src/text/source.cpp
    src/text/text.cpp)
target_include_directories(bspc_decl PRIVATE src)
target_link_libraries(bspc_decl PRIVATE fmt::fmt)
