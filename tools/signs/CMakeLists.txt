add_executable(rigmyride-signs main.cpp)
rigmyride_configure(rigmyride-signs)
rigmyride_optimise_lightly(rigmyride-signs)
target_link_libraries(rigmyride-signs PRIVATE rigmyride_pipeline rigmyride_host rigmyride_scene rigmyride_request fmt::fmt)
