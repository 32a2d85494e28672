# Gives `target` the project's warnings and every .cpp file under `folder`.
function(hbsalt_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  hbsalt_warnings(${target})
endfunction()

# Makes the calling folder the library hbsalt::`name`. Only the HEADERS, which are in
# include/hbase_client, are installed. The target hbsalt_`name`_internal has the private headers too,
# for the project's own use.
function(hbsalt_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" HEADERS)
  set(target hbsalt_${name})
  add_library(${target} STATIC)
  add_library(hbsalt::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  hbsalt_sources(${target} src)
  list(TRANSFORM library_HEADERS PREPEND include/hbase_client/)
  target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${library_HEADERS})
  target_include_directories(${target} PRIVATE src)
  target_compile_features(${target} PUBLIC cxx_std_20)

  add_library(${target}_internal INTERFACE)
  target_include_directories(${target}_internal INTERFACE src)
  target_link_libraries(${target}_internal INTERFACE ${target} hbsalt_wire)
endfunction()

function(hbsalt_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion
                         -Wno-sign-conversion $<$<BOOL:${HBSALT_WERROR}>:-Werror>)
  # GCC 12 reports an overlap in std::string's own operator+ (GCC bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Sets `result` to the names of the folders under `parent` that hold GoogleTest files.
function(hbsalt_test_folders result parent)
  file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${parent} ${parent}/*/*_test.cpp)
  list(TRANSFORM folders REPLACE "/.*" "")
  list(REMOVE_DUPLICATES folders)
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

# Makes the files under `folder` one GoogleTest program, which CTest runs under `label`.
function(hbsalt_test_program target folder label)
  add_executable(${target})
  hbsalt_sources(${target} ${folder})
  target_link_libraries(${target} PRIVATE GTest::gmock_main rapidcheck ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE HBSALT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               HBSALT_BINARY_DIR="${PROJECT_BINARY_DIR}")
  # Optimising test bodies takes longer than running them.
  target_compile_options(${target} PRIVATE -O0)
  add_test(NAME ${target} COMMAND ${target} --gtest_brief=1)
  set_tests_properties(${target} PROPERTIES LABELS ${label} TIMEOUT 900
                       ENVIRONMENT RC_PARAMS=seed=1)
endfunction()
