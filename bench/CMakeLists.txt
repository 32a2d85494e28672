find_package(benchmark CONFIG REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS program_options)

add_executable(codec_bench codec_bench.cpp)
hbsalt_warnings(codec_bench)
target_link_libraries(codec_bench PRIVATE hbsalt::keycodec benchmark::benchmark_main)

add_executable(client_bench client_bench.cpp)
hbsalt_warnings(client_bench)
target_link_libraries(client_bench PRIVATE hbsalt::testing benchmark::benchmark_main)

add_executable(delay_relay delay_relay.cpp)
hbsalt_warnings(delay_relay)
target_link_libraries(delay_relay PRIVATE PkgConfig::HBSALT_THRIFT Threads::Threads)

add_executable(hbsalt_bench ../integration/support/child_process.cpp ../tests/support/loopback.cpp)
add_dependencies(hbsalt_bench delay_relay hbsalt)
hbsalt_sources(hbsalt_bench src)
target_include_directories(hbsalt_bench PRIVATE src ${PROJECT_SOURCE_DIR})
target_compile_definitions(hbsalt_bench PRIVATE HBSALT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                HBSALT_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(hbsalt_bench PRIVATE hbase_client hbsalt_client_internal Boost::program_options)
