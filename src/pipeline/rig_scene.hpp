#pragma once

#include "pipeline/request.hpp"
#include "scene/image.hpp"
#include "scene/scene.hpp"

#include <rigmyride/rig.hpp>

namespace rigmyride {

struct RiggedScene {
    Rig rig;
    Scene scene; ///< The art, under the rig's nodes.
    std::optional<Image> preview{};
};

/// The scene holds more than one vehicle. The message says what to do, and lacks the file's name.
class SeveralVehicles : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Runs the stages. None if the scene has no wheels. Throws SeveralVehicles.
std::optional<RiggedScene> rigScene(const Scene& scene, const Request& request, bool withPreview = false);

} // namespace rigmyride
