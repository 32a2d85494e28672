add_library(hbsalt_integration_support STATIC)
hbsalt_sources(hbsalt_integration_support support)
target_compile_definitions(hbsalt_integration_support
  PRIVATE HBSALT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HBSALT_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_compile_options(hbsalt_integration_support PRIVATE -O0)
target_link_libraries(hbsalt_integration_support PUBLIC hbsalt_test_support)

# Folders that start gateways of their own, need the local HBase, or run for minutes.
set(slow_folders gateways faults safety)
# Folders that run the hbsalt program.
set(program_folders cli directory faults tools safety)

hbsalt_test_folders(folders ${CMAKE_CURRENT_SOURCE_DIR}/tests)
foreach(folder IN LISTS folders)
  set(label integration)
  if(folder IN_LIST slow_folders)
    set(label slow)
  endif()
  hbsalt_test_program(${folder}_integration tests/${folder} ${label} hbsalt_integration_support)
  if(folder IN_LIST program_folders)
    add_dependencies(${folder}_integration hbsalt)
  endif()
endforeach()
target_link_libraries(cli_integration PRIVATE hbsalt_cli)

add_test(NAME api_integration COMMAND api_tests --gtest_brief=1)
add_test(NAME cases_integration
  COMMAND differential_tests --gtest_brief=1 --gtest_filter=-Memory*)
set_tests_properties(api_integration cases_integration PROPERTIES LABELS integration TIMEOUT 900
                     ENVIRONMENT HBSALT_TEST_ON_HBASE=1)

add_test(NAME examples_integration
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples_test.sh ${PROJECT_BINARY_DIR})
add_test(NAME package_integration
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(examples_integration PROPERTIES LABELS integration RESOURCE_LOCK events)
set_tests_properties(package_integration PROPERTIES LABELS slow RESOURCE_LOCK events TIMEOUT 1500)

add_test(NAME idl_integration COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/tests/idl/idl_test.py)
set_tests_properties(idl_integration PROPERTIES LABELS integration TIMEOUT 900)

add_subdirectory(tests/proxy)
