# The renderers turn the library's results into text. Only front ends link them, so the library needs no package.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(whowins_render STATIC ${sources})
whowins_configure(whowins_render)
target_link_libraries(whowins_render PUBLIC whowins PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json)
whowins_optimise(whowins_render -Og)

# fmt's implementation is compiled here and nowhere else. A front end needs only its declarations: see format.hpp.
get_target_property(fmt_headers fmt::fmt-header-only INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(whowins_render SYSTEM INTERFACE ${fmt_headers})

# A front end must not see the rest of src/, so it gets a folder of its own with a stub for each header here.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.hpp)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT include/render/${header} CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n")
endforeach()
target_include_directories(whowins_render INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)

# Of the library's private code the renderers may use only what puts numbers and values into words.
set_property(GLOBAL PROPERTY WHOWINS_VISIBLE_FROM_render render base game/value)
set_property(GLOBAL APPEND PROPERTY WHOWINS_LAYERS render)
