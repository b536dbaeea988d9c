bspc_add_tests(libdecl_tests
    SOURCES
        agent_test.cpp
        dialects_test.cpp
        edits_test.cpp
        expression_test.cpp
        faults_test.cpp
        game_kinds_test.cpp
        kinds_test.cpp
        lexer_test.cpp
        limits_test.cpp
        material_test.cpp
        model_def_test.cpp
        object_test.cpp
        sample.cpp
        settlement_test.cpp
        shader_test.cpp
        source_test.cpp
        terrain_test.cpp
    LIBRARIES bspc::decl)
if(TARGET rapidcheck)
    target_sources(libdecl_tests PRIVATE expression_property_test.cpp)
    bspc_unite_sources(libdecl_tests)
endif()

# A program of its own: it replaces operator new, and shows that the evaluator links without the parser.
bspc_add_tests(decl_eval_tests SOURCES evaluator_test.cpp glsl_test.cpp maths_test.cpp
    LIBRARIES allocation_counter bspc::decl_eval)

bspc_add_tests(decl_editing_tests SOURCES editing/analysis_test.cpp editing/mentions_test.cpp LIBRARIES bspc::decl)
