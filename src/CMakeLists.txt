# A layer includes only from the layers above it, and no stage includes another. tests/test_layers.py checks that.
rigmyride_layer(core LIBRARIES TBB::tbb OpenSSL::Crypto)
rigmyride_layer(geometry USES core LIBRARIES Eigen3::Eigen Qhull::qhull_r)
rigmyride_layer(search USES core LIBRARIES Eigen3::Eigen)
rigmyride_layer(scene USES core geometry
  LIBRARIES assimp::assimp nlohmann_json::nlohmann_json PNG::PNG libjpeg-turbo::turbojpeg OpenSSL::Crypto)
rigmyride_layer(render USES core geometry scene LIBRARIES embree)
rigmyride_layer(physics USES geometry LIBRARIES Jolt::Jolt)
