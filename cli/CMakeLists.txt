find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json program_options)

# The commands are a library, so that tests can run them in-process.
add_library(hbsalt_cli STATIC)
hbsalt_sources(hbsalt_cli src)
target_include_directories(hbsalt_cli PUBLIC src)
target_link_libraries(hbsalt_cli PUBLIC hbase_client hbsalt_tools_internal Boost::json
  PRIVATE hbsalt_client_internal Boost::program_options)
set_source_files_properties(src/frame/program.cpp
  PROPERTIES COMPILE_DEFINITIONS HBSALT_VERSION="${PROJECT_VERSION}")

add_executable(hbsalt main.cpp)
hbsalt_warnings(hbsalt)
target_link_libraries(hbsalt PRIVATE hbsalt_cli)
