find_package(assimp 6.0 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(embree 4 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(Jolt CONFIG REQUIRED)
find_package(libjpeg-turbo CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PNG REQUIRED)
find_package(Qhull CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

# conda-forge builds Jolt without its profiler and debug renderer, but the imported target asks for both in
# Release and Debug builds. Jolt then aborts at start-up, without a message.
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER jolt_definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
