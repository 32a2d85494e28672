hbsalt_library(server HEADERS proxy.h salted_transport.h serving.h)
target_link_libraries(hbsalt_server PUBLIC hbsalt_client
  PRIVATE $<BUILD_INTERFACE:hbsalt_client_internal> hbsalt_wire OpenSSL::SSL Threads::Threads)
target_link_libraries(hbase_client INTERFACE hbsalt_server)

# Under ThreadSanitizer, GCC warns that it can't follow the memory fences inside Asio.
target_compile_options(hbsalt_server PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
