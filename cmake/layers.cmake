# Gives a target the project's warnings and include paths.
function(rigmyride_configure target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                       PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${RIGMYRIDE_WARNINGS_AS_ERRORS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8)
    target_compile_definitions(${target} PRIVATE NOMINMAX)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -fno-math-errno
                                             ${RIGMYRIDE_INSTRUCTIONS})
  endif()
endfunction()

# For targets that take none of a rig's time. They then compile in half of theirs.
function(rigmyride_optimise_lightly)
  if(NOT MSVC)
    set_property(TARGET ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Makes the static library rigmyride_<last part of folder> from a folder's sources.
function(rigmyride_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES")
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(rigmyride_${name} STATIC ${sources})
  rigmyride_configure(rigmyride_${name})
  list(TRANSFORM layer_USES PREPEND rigmyride_)
  target_link_libraries(rigmyride_${name} PRIVATE ${layer_USES} ${layer_LIBRARIES} fmt::fmt)
endfunction()
