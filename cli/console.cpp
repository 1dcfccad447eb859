#include "console.hpp"

#include "core/text.hpp"
#include "host/platform.hpp"
#include "rig/measures.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace rigmyride::cli {
namespace {

std::string_view noteOn(Origin origin) {
    return origin == Origin::Guessed ? " (guessed)" : "";
}

} // namespace

void showProgress(std::string_view stage) {
    if (standardErrorIsTerminal()) fmt::print(stderr, "\r\x1b[K{}{}", stage, stage.empty() ? "" : " ...");
}

void showMessage(std::string_view kind, std::string_view message) {
    showProgress("");
    fmt::print(stderr, "{}: {}\n", kind, printable(message));
}

void showSummary(const Rig& rig) {
    const double mass = totalMass(rig);
    fmt::print("{}: {} wheel{}, {:.2f} m long{}, {:.{}f} kg{}\n", printable(rig.source.name),
               rig.wheels.size(), rig.wheels.size() == 1 ? "" : "s", rig.size.z, noteOn(rig.provenance.size),
               mass, mass < 10 ? 2 : 0, noteOn(rig.provenance.mass));
    for (const Wheel& wheel : rig.wheels)
        fmt::print("  {:<20} radius {:.3f} m, width {:.3f} m{}\n", wheel.node, wheel.radius, wheel.width,
                   std::array{"", ", steers", ", caster"}[static_cast<std::size_t>(wheel.steering.role)]);
    for (const Joint& joint : rig.joints)
        fmt::print("  {:<20} joins {} to {} at z = {:.2f} m\n", joint.name, joint.child, joint.parent,
                   joint.anchor.z);
    const Layout layout = rig.handling.layout;
    fmt::print("{}; the test drive {}\n",
               layout == Layout::Towed         ? "Towed"
               : layout == Layout::Articulated ? "Articulated steering"
               : layout == Layout::Skid        ? "Skid steering"
                                               : "Wheel steering",
               rig.testDrive.passed ? "passed" : "failed");
    for (const ReviewReason& reason : rig.needsReview)
        fmt::print("Check{}{}: {}\n", reason.wheel.empty() ? "" : " ", reason.wheel,
                   printable(reason.message));
}

} // namespace rigmyride::cli
