# The library behind one function, for the playground. web/src/engine/api.ts has the types of its requests and replies.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# The command's allocation functions make the memory limit cover every container.
add_executable(whowins_playground $<TARGET_OBJECTS:whowins_kernels> $<TARGET_OBJECTS:whowins_engine> ${sources}
                                  ${PROJECT_SOURCE_DIR}/cli/allocation.cpp)
whowins_configure(whowins_playground PUBLIC_ONLY)
target_link_libraries(whowins_playground PRIVATE whowins_render nlohmann_json::nlohmann_json)
whowins_optimise(whowins_playground -Og)
set_source_files_properties(${PROJECT_SOURCE_DIR}/cli/allocation.cpp PROPERTIES COMPILE_OPTIONS -O2)
whowins_wasm_module(whowins_playground playground -sENVIRONMENT=worker -sFILESYSTEM=0 --no-entry)
