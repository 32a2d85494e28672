hbsalt_library(client HEADERS client.h doctor.h error.h filter.h log.h move.h mutation.h
               read_options.h row.h scanner.h schema.h stats.h table.h writer.h)
target_link_libraries(hbsalt_client PUBLIC keycodec PRIVATE hbsalt_wire Threads::Threads)

# HTTP, HTTPS and SPNEGO; and Kerberos on a socket, which is optional.
target_link_libraries(hbsalt_client PRIVATE CURL::libcurl)
find_library(HBSALT_SASL_LIBRARY sasl2)
include(CMakeDependentOption)
cmake_dependent_option(HBSALT_KERBEROS "Kerberos on a socket, by Cyrus SASL" ON HBSALT_SASL_LIBRARY OFF)
if(HBSALT_KERBEROS)
  set_source_files_properties(src/backends/thrift/link/sasl_link.cpp
    PROPERTIES COMPILE_DEFINITIONS HBSALT_KERBEROS)
  target_link_libraries(hbsalt_client PRIVATE ${HBSALT_SASL_LIBRARY})
endif()

# Every library that is built. The server and the tools add themselves.
add_library(hbase_client INTERFACE)
add_library(hbsalt::hbase_client ALIAS hbase_client)
target_link_libraries(hbase_client INTERFACE hbsalt_client)
