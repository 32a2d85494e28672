# What `cmake --install` and CPack install. All of it still works when the prefix is moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hbsalt)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
set(launcher_dir ${CMAKE_INSTALL_DATADIR}/hbsalt/hbase)
set(staging ${PROJECT_BINARY_DIR}/install)
file(RELATIVE_PATH prefix_from_pkgconfig /${pkgconfig_dir} /)
file(RELATIVE_PATH launcher_from_package /${package_dir} /${launcher_dir}/hbsalt-hbase)
file(RELATIVE_PATH launcher_from_bin /${CMAKE_INSTALL_BINDIR} /${launcher_dir}/hbsalt-hbase)

# Installs the targets in ARGN, with their listed headers, as one component of the package.
function(hbsalt_install_component component)
  install(TARGETS ${ARGN} EXPORT ${component} FILE_SET HEADERS
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${component} NAMESPACE hbsalt:: DESTINATION ${package_dir})
endfunction()

# The libraries are static, so what they link is in Requires and Libs, not in the private fields.
function(hbsalt_install_pkgconfig name description requires libs)
  configure_file(cmake/library.pc.in ${staging}/${name}.pc @ONLY)
  install(FILES ${staging}/${name}.pc DESTINATION ${pkgconfig_dir})
endfunction()

# The mock's header includes private ones. They are installed beside it, with their includes
# rewritten so that no name like "base/page.h" lands on a user's include path.
function(hbsalt_install_with_private_includes source destination)
  file(READ ${source} text)
  string(REGEX REPLACE "#include \"([^\"]+)\"" "#include <hbase_client/testing/internal/\\1>"
         text "${text}")
  file(GENERATE OUTPUT ${staging}/include/hbase_client/testing/${destination} CONTENT "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endfunction()

configure_package_config_file(cmake/hbsaltConfig.cmake.in ${staging}/hbsaltConfig.cmake
  INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(${staging}/hbsaltConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES ${staging}/hbsaltConfig.cmake ${staging}/hbsaltConfigVersion.cmake
  DESTINATION ${package_dir})
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

hbsalt_install_component(keycodec keycodec)
hbsalt_install_pkgconfig(hbsalt-keycodec "Row-key codecs for HBase" libcrypto -lkeycodec)

if(HBSALT_CLIENT)
  hbsalt_install_component(client hbsalt_client hbsalt_wire)
  hbsalt_install_component(server hbsalt_server)
  hbsalt_install_component(hbase_client hbase_client)
  install(FILES cmake/ClientDependencies.cmake DESTINATION ${package_dir})
  set(client_libs "-lhbsalt_client -lhbsalt_wire -pthread")
  if(HBSALT_KERBEROS)
    string(APPEND client_libs " -lsasl2")
  endif()
  hbsalt_install_pkgconfig(hbsalt-client "An HBase client, without the server and the tools"
    "hbsalt-keycodec thrift libcurl" "${client_libs}")
  set(other_libs -lhbsalt_server)
  if(HBSALT_TOOLS)
    string(APPEND other_libs " -lhbsalt_tools -lboost_json -lcsv")
  endif()
  hbsalt_install_pkgconfig(hbsalt "${PROJECT_DESCRIPTION}" "hbsalt-client openssl" "${other_libs}")

  install(DIRECTORY integration/hbase/ DESTINATION ${launcher_dir} USE_SOURCE_PERMISSIONS)
  file(CREATE_LINK ${launcher_from_bin} ${staging}/hbsalt-hbase SYMBOLIC)
  install(FILES ${staging}/hbsalt-hbase TYPE BIN)
endif()

if(TARGET hbsalt_tools)
  hbsalt_install_component(tools hbsalt_tools)
  install(TARGETS hbsalt)
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT ${staging}/completion.bash DEPENDS hbsalt
      COMMAND hbsalt completion bash > ${staging}/completion.bash)
    add_custom_target(hbsalt_completion ALL DEPENDS ${staging}/completion.bash)
    install(FILES ${staging}/completion.bash RENAME hbsalt
      DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  endif()
endif()

if(TARGET hbsalt_testing)
  hbsalt_install_component(testing hbsalt_testing)
  hbsalt_install_with_private_includes(
    hbase_client/testing/include/hbase_client/testing/mock_gateway.h mock_gateway.h)
  foreach(header base/clock.h base/page.h base/settings.h backend/backend.h
                 backend/write_context.h)
    hbsalt_install_with_private_includes(hbase_client/src/${header} internal/${header})
  endforeach()
  install(DIRECTORY ${staging}/include/ TYPE INCLUDE)
  install(FILES ${PROJECT_BINARY_DIR}/thrift/generated/hbase_client/wire/thrift2_types.h
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hbase_client/wire)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hbsalt maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libssl-dev")
if(HBSALT_CLIENT)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libthrift-dev, libboost-json1.81-dev, libcsv-dev, "
    "libboost-program-options1.81.0, libcurl4-openssl-dev, libsasl2-dev, pkg-config")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libsasl2-modules-gssapi-mit)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgmock-dev, openjdk-17-jdk-headless, maven")
endif()
include(CPack)
