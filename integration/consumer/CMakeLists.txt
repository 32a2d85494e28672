# A user's project, which package_test.sh builds in each way that hbsalt can be brought in.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(hbsalt GIT_REPOSITORY ${FROM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(hbsalt)
elseif(FROM_FOLDER)
  add_subdirectory(${FROM_FOLDER} hbsalt)
else()
  find_package(hbsalt 0.1 REQUIRED ${COMPONENTS})
endif()

add_executable(program ${SOURCE})
target_link_libraries(program PRIVATE hbsalt::${LIBRARY})
