# Expressions and tables, ready to evaluate: all that a game needs at run time.
bspc_add_library(decl_eval
    src/eval/expression.cpp
    src/eval/table.cpp)

if(BSPC_LOADER_ONLY)
    return()
endif()

# Sources, diagnostics, the lexer and every kind of declaration. It touches no files.
bspc_add_library(decl
    src/expression/expression_reader.cpp
    src/expression/portability.cpp
    src/expression/shunting_yard.cpp
    src/expression/variables.cpp
    src/kinds/agent.cpp
    src/kinds/ancestry.cpp
    src/kinds/entity_def.cpp
    src/kinds/object.cpp
    src/kinds/skin.cpp
    src/kinds/sound.cpp
    src/kinds/statements.cpp
    src/kinds/table.cpp
    src/kinds/terrain.cpp
    src/library/built_in_materials.cpp
    src/library/catalog.cpp
    src/library/checker.cpp
    src/library/dialect.cpp
    src/library/engine_split.cpp
    src/library/image_files.cpp
    src/library/library.cpp
    src/library/references.cpp
    src/library/rules.cpp
    src/library/splitter.cpp
    src/library/types.cpp
    src/material/derive.cpp
    src/material/guides.cpp
    src/material/image_reader.cpp
    src/material/material_keywords.cpp
    src/material/material_reader.cpp
    src/material/property_reader.cpp
    src/material/stage_blending.cpp
    src/material/stage_keywords.cpp
    src/material/stage_programs.cpp
    src/material/stage_quake3.cpp
    src/material/stage_reader.cpp
    src/parse/engine_tokens.cpp
    src/parse/keywords.cpp
    src/parse/parser.cpp
    src/parse/parser_arguments.cpp
    src/text/diagnostics.cpp
    src/text/lexer.cpp
    src/text/source.cpp
    src/text/spelling.cpp
    src/text/text.cpp)
target_include_directories(bspc_decl PRIVATE src)
target_link_libraries(bspc_decl PUBLIC bspc::decl_eval PRIVATE fmt::fmt Threads::Threads $<BUILD_INTERFACE:Boost::headers>)
