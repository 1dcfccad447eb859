# Builds against an installed rigmyride, or with -DRIGMYRIDE_GIT=<address> against its repository.
cmake_minimum_required(VERSION 3.28)
project(list_wheels CXX)

if(RIGMYRIDE_GIT)
  include(FetchContent)
  FetchContent_Declare(rigmyride GIT_REPOSITORY ${RIGMYRIDE_GIT} GIT_TAG main EXCLUDE_FROM_ALL)
  FetchContent_MakeAvailable(rigmyride)
else()
  find_package(rigmyride REQUIRED)
endif()

add_executable(list-wheels main.cpp)
target_link_libraries(list-wheels PRIVATE rigmyride::rigmyride)
