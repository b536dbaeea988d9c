bspc_add_tests(image_tests
    SOURCES hdr_test.cpp image_test.cpp index_image_test.cpp wad_test.cpp
    LIBRARIES bspc::images JPEG::JPEG ZLIB::ZLIB)
