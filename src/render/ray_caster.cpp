#include "render/ray_caster.hpp"

#include <embree4/rtcore.h>

#include <stdexcept>

namespace rigmyride {
namespace {

RTCRay toEmbree(const Ray& ray) {
    RTCRay result{};
    result.org_x = static_cast<float>(ray.origin.x);
    result.org_y = static_cast<float>(ray.origin.y);
    result.org_z = static_cast<float>(ray.origin.z);
    result.dir_x = static_cast<float>(ray.direction.x);
    result.dir_y = static_cast<float>(ray.direction.y);
    result.dir_z = static_cast<float>(ray.direction.z);
    result.tfar = std::numeric_limits<float>::infinity();
    result.mask = ~0U;
    return result;
}

} // namespace

struct RayCaster::State {
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene{nullptr, rtcReleaseScene};
};

RayCaster::RayCaster(std::span<const Vector3> points, std::span<const Corners> triangles)
    : state_(std::make_unique<State>()) {
    RTCDevice device = state_->device.get();
    if (device == nullptr) throw std::runtime_error("Embree could not start");
    state_->scene.reset(rtcNewScene(device));
    const std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)> geometry(
        rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
    auto* coordinates = static_cast<float*>(rtcSetNewGeometryBuffer(
        geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float), points.size()));
    auto* corners = static_cast<Corners*>(rtcSetNewGeometryBuffer(
        geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(Corners), triangles.size()));
    if (coordinates == nullptr || corners == nullptr) throw std::bad_alloc();
    for (const Vector3 point : points)
        for (const double coordinate : {point.x, point.y, point.z})
            *coordinates++ = static_cast<float>(coordinate);
    std::ranges::copy(triangles, corners);

    rtcCommitGeometry(geometry.get());
    rtcAttachGeometry(state_->scene.get(), geometry.get());

    rtcCommitScene(state_->scene.get());
    if (rtcGetDeviceError(device) != RTC_ERROR_NONE)
        throw std::runtime_error("Embree could not build its scene");
}

RayCaster::~RayCaster() = default;

std::optional<Hit> RayCaster::cast(const Ray& ray) const {
    RTCRayHit query{};
    query.ray = toEmbree(ray);
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(state_->scene.get(), &query);
    const RTCHit& hit = query.hit;
    if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return Hit{hit.primID,
               query.ray.tfar,
               {1 - hit.u - hit.v, hit.u, hit.v},
               alignedWith(normalized({hit.Ng_x, hit.Ng_y, hit.Ng_z}), -ray.direction)};
}

bool RayCaster::isBlocked(const Ray& ray) const {
    RTCRay query = toEmbree(ray);
    rtcOccluded1(state_->scene.get(), &query);
    return query.tfar < 0;
}

} // namespace rigmyride
