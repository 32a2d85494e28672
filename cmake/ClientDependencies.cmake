# What the client and the server link. The build and the installed package both read this file.
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CURL 7.87 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HBSALT_THRIFT REQUIRED IMPORTED_TARGET GLOBAL thrift>=0.17)
