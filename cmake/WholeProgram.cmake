# The program with every object of every library, used or not. In a tree that is compiled with
# -flto, linking it compares all the definitions of each type and function.
set(libraries hbsalt_cli hbsalt_testing hbsalt_tools hbsalt_server hbsalt_client hbsalt_wire
              keycodec)
add_executable(whole_program EXCLUDE_FROM_ALL cli/main.cpp)
set_property(TARGET whole_program PROPERTY EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(whole_program PRIVATE ${libraries})

# CMake's own WHOLE_ARCHIVE would load a library again for each library that depends on it.
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
target_link_options(whole_program PRIVATE -Werror=odr -Werror=lto-type-mismatch
                    LINKER:--whole-archive ${archives} LINKER:--no-whole-archive)
