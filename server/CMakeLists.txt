hbsalt_library(server HEADERS proxy.h salted_transport.h serving.h)
target_link_libraries(hbsalt_server PUBLIC hbsalt_client
  PRIVATE $<BUILD_INTERFACE:hbsalt_client_internal> hbsalt_wire OpenSSL::SSL Threads::Threads)
target_link_libraries(hbase_client INTERFACE hbsalt_server)
