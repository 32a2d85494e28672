# Each X_fuzzer.cpp is a libFuzzer program. To run one for ten minutes:
#
#   CXX=clang++ cmake -B build-fuzz -DHBSALT_FUZZ=ON -DHBSALT_TESTS=OFF -DCMAKE_BUILD_TYPE=RelWithDebInfo
#   cmake --build build-fuzz --target fuzzers
#   build-fuzz/bin/spec_fuzzer -dict=tests/fuzz/spec_fuzzer.dict -max_total_time=600
#
# Without HBSALT_FUZZ they are compiled but not linked, so that they keep up with the code.

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
add_custom_target(fuzzers)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM fuzzer)
  if(fuzzer STREQUAL "spec_fuzzer")
    set(library hbsalt::keycodec)
  elseif(HBSALT_CLIENT)
    set(library hbsalt_client_internal)
  else()
    continue()
  endif()

  if(HBSALT_FUZZ)
    add_executable(${fuzzer} ${source})
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${fuzzer} OBJECT ${source})
  endif()
  hbsalt_warnings(${fuzzer})
  target_link_libraries(${fuzzer} PRIVATE ${library})
  add_dependencies(fuzzers ${fuzzer})
endforeach()
