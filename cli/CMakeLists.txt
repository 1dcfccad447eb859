file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rigmyride_command ${sources})
rigmyride_configure(rigmyride_command)
set_target_properties(rigmyride_command PROPERTIES OUTPUT_NAME rigmyride)
target_link_libraries(rigmyride_command PRIVATE rigmyride::rigmyride rigmyride_core rigmyride_vision CLI11::CLI11 fmt::fmt
                                                nlohmann_json::nlohmann_json)
if(RIGMYRIDE_VISION)
  add_dependencies(rigmyride_command rigmyride-networks)
endif()
