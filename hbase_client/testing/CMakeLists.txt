add_library(hbsalt_testing STATIC)
add_library(hbsalt::testing ALIAS hbsalt_testing)
set_target_properties(hbsalt_testing PROPERTIES EXPORT_NAME testing)
hbsalt_sources(hbsalt_testing src)
# The mock's header is not listed, since cmake/Install.cmake installs a rewritten copy of it.
target_sources(hbsalt_testing
  PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/hbase_client/testing/table_fixture.h)
# Optimising a mock takes longer than any test that uses it.
target_compile_options(hbsalt_testing PRIVATE -O0)
target_link_libraries(hbsalt_testing
  PUBLIC hbase_client hbsalt_wire GTest::gmock $<BUILD_INTERFACE:hbsalt_client_internal>)
