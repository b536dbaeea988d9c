bspc_add_tests(model_tests
    SOURCES ase_test.cpp gltf_test.cpp limits_test.cpp lwo_obj_test.cpp md3_test.cpp rig_test.cpp
    LIBRARIES bspc::models)
