cmake_minimum_required(VERSION 3.28)
project(rigmyride VERSION 0.1.0 DESCRIPTION "Turns a vehicle mesh into a physics rig" LANGUAGES C CXX)

option(RIGMYRIDE_TESTS "Build the tests and the garage" ${PROJECT_IS_TOP_LEVEL})
option(RIGMYRIDE_WARNINGS_AS_ERRORS "Stop the build at a warning" ${PROJECT_IS_TOP_LEVEL})
option(RIGMYRIDE_VISION "Build the module that runs the vision models, which needs libtorch" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

add_subdirectory(src)
add_subdirectory(cli)
if(RIGMYRIDE_TESTS)
  enable_testing()
  add_subdirectory(garage)
  add_subdirectory(tests)
endif()
