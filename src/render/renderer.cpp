#include "render/renderer.hpp"

#include "core/parallel.hpp"
#include "geometry/hull.hpp"
#include "geometry/points.hpp"

namespace rigmyride {
namespace {

/// The file's smooth normal where it has one that faces the ray's side.
Vector3 shadingNormal(const Primitive& primitive, const Corners& corners, const Transform& world,
                      const Hit& hit) {
    const Attribute* normals = primitive.attribute("NORMAL");
    if (normals == nullptr) return hit.normal;
    return alignedWith(world.normal(hit.weights.x * normals->vector(corners[0]) +
                                    hit.weights.y * normals->vector(corners[1]) +
                                    hit.weights.z * normals->vector(corners[2])),
                       hit.normal);
}

Vector3 toDisplay(Vector3 linear) {
    const auto curve = [](double value) { return std::sqrt(std::clamp(value, 0.0, 1.0)); };
    return {curve(linear.x), curve(linear.y), curve(linear.z)};
}

} // namespace

Renderer::Renderer(const Scene& scene, const Soup& soup)
    : scene_(scene), instances_(instancesOf(scene)), colors_(scene), caster_(soup.points, soup.triangles),
      bounds_(boundsOfMany(soup.points)) {}

/// The share of the sky that a point sees.
double Renderer::openness(Vector3 point, Vector3 normal) const {
    static const std::vector<Vector3> directions = sphereDirections(48);
    const Vector3 start = point + 2e-4 * bounds_.longestSide() * normal;
    double open = 0;
    double all = 0;
    for (const Vector3 direction : directions) {
        const double weight = dot(direction, normal);
        if (weight <= 0) continue;
        all += weight;
        if (!caster_.isBlocked({start, direction})) open += weight;
    }
    return open / all;
}

Vector3 Renderer::shade(const Ray& ray, const Look& look, Vector3 light) const {
    const std::optional<Hit> hit = caster_.cast(ray);
    if (!hit) {
        if (!look.groundShadow || dot(ray.direction, look.up) >= 0) return look.background;
        const Vector3 ground =
            ray.origin - (dot(ray.origin, look.up) / dot(ray.direction, look.up)) * ray.direction;
        const bool shadowed = bounds_.grown(bounds_.longestSide() / 4).contains(ground) &&
                              caster_.isBlocked({ground, normalized(3 * look.up + light)});
        return (shadowed ? 0.6 : 1) * look.background;
    }
    const Instance& instance =
        *(std::ranges::upper_bound(instances_, hit->triangle, {}, &Instance::firstTriangle) - 1);
    const Transform& world = scene_.nodes[instance.node].world;
    Corners corners = instance.primitive->triangles[hit->triangle - instance.firstTriangle];
    if (world.determinant() < 0) std::swap(corners[1], corners[2]);

    Vector3 color = colors_.at(*instance.primitive, corners, hit->weights);
    if (const auto tint = look.tints.empty() ? std::nullopt : look.tints[instance.node])
        color = (0.45 + 0.55 * std::sqrt(std::max({color.x, color.y, color.z, 0.0}))) * *tint;
    const Vector3 normal = shadingNormal(*instance.primitive, corners, world, *hit);
    const double diffuse = 0.2 + 0.1 * dot(normal, look.up) + 0.65 * std::max(0.0, dot(normal, light)) +
                           0.15 * std::abs(dot(normal, ray.direction));
    // A dull highlight shows the shape of black tyres.
    const double facing = std::max(0.0, dot(normal, normalized(light - ray.direction)));
    const double gloss = 0.015 * diffuse + 0.06 * square(square(square(square(facing))));
    const double lit =
        look.occlusion ? 0.15 + 0.85 * openness(ray.origin + hit->distance * ray.direction, hit->normal) : 1;
    return lit * (look.exposure * diffuse * color + Vector3{gloss, gloss, gloss});
}

Image Renderer::render(const Camera& camera, const Look& look) const {
    const Vector3 light = normalized(camera.frame.direction({-0.7, 0.65, -0.35}));
    const std::size_t width = camera.width;
    const auto sample = [&](std::size_t x, std::size_t y, double right, double down) {
        return toDisplay(
            shade(camera.ray(static_cast<double>(x) + right, static_cast<double>(y) + down), look, light));
    };
    std::vector<Vector3> centers(width * camera.height);
    parallelFor(camera.height, [&](std::size_t y) {
        for (std::size_t x = 0; x < width; ++x)
            centers[y * width + x] = sample(x, y, 0.5, 0.5);
    });

    Image image{width, camera.height, std::vector<std::uint8_t>(3 * centers.size())};
    parallelFor(camera.height, [&](std::size_t y) {
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t pixel = y * width + x;
            Vector3 color = centers[pixel];
            const auto differs = [&](std::size_t other) {
                return other < centers.size() && length(centers[other] - color) > 0.1;
            };
            // Only edges get more samples.
            if (differs(pixel - 1) || differs(pixel + 1) || differs(pixel - width) || differs(pixel + width))
                color = (color + sample(x, y, 0.1, 0.3) + sample(x, y, 0.7, 0.1) + sample(x, y, 0.9, 0.7) +
                         sample(x, y, 0.3, 0.9)) /
                        5;
            std::size_t channel = 3 * pixel;
            for (const double value : {color.x, color.y, color.z})
                image.pixels[channel++] = static_cast<std::uint8_t>(std::lround(255 * value));
        }
    });
    return image;
}

} // namespace rigmyride
