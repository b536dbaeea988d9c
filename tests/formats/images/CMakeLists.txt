bspc_add_tests(image_tests SOURCES image_test.cpp LIBRARIES bspc::images JPEG::JPEG ZLIB::ZLIB)
