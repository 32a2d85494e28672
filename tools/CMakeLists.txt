find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
find_library(HBSALT_CSV_LIBRARY csv REQUIRED)

hbsalt_library(tools HEADERS advise.h check.h copy.h directory.h export.h heat_map.h import.h
               repair.h verify.h)
target_link_libraries(hbsalt_tools PUBLIC hbsalt_client
  PRIVATE $<BUILD_INTERFACE:hbsalt_client_internal> hbsalt_wire Boost::json ${HBSALT_CSV_LIBRARY})
target_link_libraries(hbase_client INTERFACE hbsalt_tools)
