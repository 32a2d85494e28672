find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Boost 1.81 CONFIG REQUIRED)
find_path(HBSALT_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(keycodec STATIC)
add_library(hbsalt::keycodec ALIAS keycodec)
hbsalt_sources(keycodec src)
target_compile_features(keycodec PUBLIC cxx_std_20)
set(headers codec.h codec_options.h directory_map.h error.h escape.h row_range.h salt_draw.h
            scan_plan.h)
list(TRANSFORM headers PREPEND include/keycodec/)
target_sources(keycodec PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_include_directories(keycodec SYSTEM PRIVATE ${HBSALT_XXHASH_INCLUDE_DIR})
target_link_libraries(keycodec PRIVATE OpenSSL::Crypto $<BUILD_INTERFACE:Boost::headers>)
