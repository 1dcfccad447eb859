# A layer includes only from the layers above it, and no stage includes another. tests/test_layers.py checks that.
rigmyride_layer(core LIBRARIES TBB::tbb OpenSSL::Crypto ${CMAKE_DL_LIBS})
rigmyride_layer(geometry USES core LIBRARIES Eigen3::Eigen Qhull::qhull_r nanoflann::nanoflann)
rigmyride_layer(search USES core LIBRARIES Eigen3::Eigen)
rigmyride_layer(scene USES core geometry
  LIBRARIES assimp::assimp nlohmann_json::nlohmann_json PNG::PNG libjpeg-turbo::turbojpeg OpenSSL::Crypto)
rigmyride_layer(render USES core geometry scene LIBRARIES embree)
rigmyride_layer(vision USES core LIBRARIES CURL::libcurl nlohmann_json::nlohmann_json)
if(RIGMYRIDE_VISION)
  add_subdirectory(vision/module)
endif()
rigmyride_layer(physics USES geometry LIBRARIES Jolt::Jolt)

rigmyride_layer(stages/orient USES geometry scene)
rigmyride_layer(stages/detect USES core geometry render)
rigmyride_layer(stages/refine USES core geometry search physics)
rigmyride_layer(stages/cut USES geometry scene)
rigmyride_layer(stages/bodies USES geometry)

rigmyride_layer(export USES core geometry scene render LIBRARIES nlohmann_json::nlohmann_json)
rigmyride_layer(pipeline USES core geometry scene render vision orient detect refine cut bodies export)
set_source_files_properties(pipeline/rig_file.cpp PROPERTIES COMPILE_DEFINITIONS RIGMYRIDE_VERSION="${PROJECT_VERSION}")
add_library(rigmyride::rigmyride ALIAS rigmyride_pipeline)
