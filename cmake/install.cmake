include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()
set(installed rigmyride rigmyride_command)
if(RIGMYRIDE_VISION)
  list(APPEND installed rigmyride-networks)
  # The command and the library look for it there.
  install(TARGETS rigmyride-networks COMPONENT vision LIBRARY DESTINATION $<IF:$<BOOL:${WIN32}>,bin,lib>)
endif()
if(RIGMYRIDE_USD)
  list(APPEND installed rigmyride-usd)
  install(TARGETS rigmyride-usd COMPONENT usd LIBRARY DESTINATION $<IF:$<BOOL:${WIN32}>,bin,lib>)
  install(FILES src/usd/rigmyride-usd.json COMPONENT usd DESTINATION $<IF:$<BOOL:${WIN32}>,bin,lib>)
endif()
set_target_properties(${installed} PROPERTIES INSTALL_RPATH ${origin}/../lib INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS rigmyride_command COMPONENT command)
install(TARGETS rigmyride EXPORT rigmyride COMPONENT library LIBRARY DESTINATION lib ARCHIVE DESTINATION lib
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/rigmyride TYPE INCLUDE COMPONENT library)
install(EXPORT rigmyride FILE rigmyride-config.cmake NAMESPACE rigmyride:: DESTINATION lib/cmake/rigmyride COMPONENT library)
write_basic_package_version_file(rigmyride-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/rigmyride-config-version.cmake DESTINATION lib/cmake/rigmyride COMPONENT library)

# The inside of the Python package: the command, with the libraries that it loads.
install(TARGETS rigmyride_command DESTINATION rigmyride/bin COMPONENT wheel EXCLUDE_FROM_ALL)
install(CODE "set(command \"$<TARGET_FILE:rigmyride_command>\")\nfile(TO_CMAKE_PATH [[$ENV{CONDA_PREFIX}]] prefix)"
        COMPONENT wheel EXCLUDE_FROM_ALL)
install(SCRIPT cmake/bundle.cmake COMPONENT wheel EXCLUDE_FROM_ALL)
