// Repeats the paper's figure 10 on each four-wheeler among the given files: bench-suspension FILE...
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "host/files.hpp"
#include "host/scene_file.hpp"
#include "paper/springs.hpp"
#include "physics/ride.hpp"
#include "pipeline/rig_scene.hpp"

#include <fmt/format.h>

namespace {

using namespace rigmyride;

constexpr int frames = 430;
/// The tuning and the test drive use the grounds of seeds 0 and ~0.
constexpr std::uint64_t unseenSeed = 1000;

struct Result {
    double stability = 0;
    double contact = 0;
    double travelUsed = 0;
};

Result measure(const Mechanism& rig) {
    const std::vector<RideFrame> ride = rideJointed(rig, terrainFor(rig, unseenSeed), frames);
    return {stabilityTerm(ride), contactTerm(ride),
            std::ranges::max(ride, {}, &RideFrame::travelUsed).travelUsed};
}

Mechanism withoutSuspension(Mechanism rig) {
    for (const graph::Tyre& tyre : rig.tyres) {
        rig.joints[tyre.travel].spring = {};
        rig.joints[tyre.travel].limits = {0, 0};
    }
    return rig;
}

int run(std::span<char*> files) {
    fmt::print("| Vehicle | Equation 5: none | stiffest | tuned | Equation 6: none | stiffest | tuned | "
               "Travel used | Tuned wins |\n"
               "|---|---|---|---|---|---|---|---|---|\n");
    int count = 0;
    int wins = 0;
    for (const char* file : files) {
        Warnings warnings;
        const std::optional<RiggedScene> rigged =
            rigScene(readSceneFile(toPath(file), readFile(toPath(file)), warnings), requestFrom({}));
        if (!rigged || rigged->rig.wheels.size() != 4) continue;
        const std::array rigs{withoutSuspension(rigged->mechanism),
                              withSpring(rigged->mechanism, 1e9, 1e9, 0), rigged->mechanism};
        const std::vector<Result> results =
            parallelMap(rigs.size(), [&](std::size_t k) { return measure(rigs[k]); });
        const Result& none = results[0];
        const Result& stiffest = results[1];
        const Result& tuned = results[2];
        const bool isWin = tuned.stability < std::min(none.stability, stiffest.stability) &&
                           tuned.contact <= std::min(none.contact, stiffest.contact) &&
                           tuned.travelUsed < 0.99;
        fmt::print("| {} | {:.3f} | {:.3f} | {:.3f} | {:.3f} | {:.3f} | {:.3f} | {:.0f}% | {} |\n",
                   printable(toText(toPath(file).stem())), none.stability, stiffest.stability,
                   tuned.stability, none.contact, stiffest.contact, tuned.contact, 100 * tuned.travelUsed,
                   isWin ? "yes" : "no");
        ++count;
        wins += isWin ? 1 : 0;
    }
    fmt::print("\nTuned wins on {} of {}.\n", wins, count);
    return count > 0 && wins >= 0.9 * count ? 0 : 1;
}

} // namespace

int main(int count, char** arguments) {
    try {
        return run(std::span(arguments, static_cast<std::size_t>(count)).subspan(1));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
