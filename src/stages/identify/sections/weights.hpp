#pragma once

#include <algorithm>

// The numbers that tune the search for sections. Lengths are in widths of the vehicle unless they
// say otherwise. A score is a bias plus weighted cues, and reads as log-odds: above 0, the thing is taken.
namespace rigmyride::identify::weights {

/// Turns a measure into a cue, which is 0 at `none` and 1 at `full`. Either may be the larger.
struct Ramp {
    double none = 0;
    double full = 1;

    constexpr double operator()(double value) const {
        return std::clamp((value - none) / (full - none), 0.0, 1.0);
    }
};

constexpr double doubtfulScore = -1.5; ///< From here to 0, a place is worth the user's look.
constexpr double certainFront = 3;
constexpr double hintSlack = 0.05; ///< In lengths: how far outside the vehicle a hint may lie.
constexpr double dropReach = 0.8;  ///< A click on the skin is half a width from the middle line.

// The grids.
constexpr double outlineCellsAcross = 24;
constexpr double mostOutlineCells = 200; ///< Along the longest side.
constexpr double contactCellsAcross = 40;
constexpr double mostContactCells = 320;
constexpr int cellsPerBlock = 5;
constexpr std::size_t mostPieces = 5000; ///< A mesh with more is torn.

// The axles.
constexpr double sameAxle = 0.6;     ///< Radii between hubs.
constexpr double openGap = 1.35;     ///< Diameters between axles, beyond which they are in different groups.
constexpr double bogieLength = 1;    ///< A gangway between axles as close as this lies over a shared bogie.
constexpr double largestProp = 0.45; ///< A jockey wheel's radius over a road wheel's.
constexpr double propReach = 0.25;   ///< From the middle line.
constexpr double leastTrack = 1;     ///< Diameters. Narrower things lean, and have no sections.

// What a cut costs, for each pair of neighbouring cells that it parts.
constexpr double throughCost = 1;
constexpr double touchingCost = 0.6;
constexpr double adjacentCost = 0.06;
constexpr double nearCost = 0.01;
constexpr int mostTouches = 4;        ///< For two patches. A plate that rests on another isn't welded to it.
constexpr double levelBond = 1.7;     ///< The least run over rise of a bond that counts as lengthwise.
constexpr double focusReach = 0.08;   ///< This far from where a cut is wanted, it costs double.
constexpr double longestWhole = 1;    ///< A shorter piece is never split.
constexpr double longestStub = 0.3;   ///< Nor is one that would lose less than this.
constexpr double centralReach = 0.08; ///< Rams and hoses further aside say little of where the pin is.

// The cues of any neck.
constexpr double bulkReach = 0.2;      ///< This far aside, a part hinders bending twice as much.
constexpr double nearlyThinnest = 1.5; ///< A cross-section over the least.
constexpr double thinBar = 0.01;       ///< In square widths. Cross-sections that differ by less are alike.
constexpr double swingDegrees = 20;
constexpr Ramp swings{0.03, 0.005};     ///< The volume that the sides sweep through each other.
constexpr double pinReach = 0.22;       ///< Half of a fifth wheel.
constexpr Ramp diffuse{0.7, 0.5};       ///< The share of the cut within that. Less doesn't place the pin.
constexpr double shortestSection = 0.6; ///< Between two necks.
constexpr double namedReach = 0.3;      ///< A node named as a coupling counts within this of a pin.

// The cues of a hitch.
constexpr Ramp stands{0.75, 1};      ///< The longest gap between the leading side's axles.
constexpr Ramp trails{0.4, 0.8};     ///< From the pin to the first trailing axle.
constexpr Ramp slender{2.2, 3.8};    ///< From the first axle to the last.
constexpr Ramp nearerLead{0.5, 0.3}; ///< The pin's place in the gap, from the leading axle.
constexpr Ramp narrow{0.17, 0.1};    ///< The cut's spread about its axis. A ladder frame's rails have more.
constexpr Ramp barLike{0.1, 0.05};   ///< The same, for a tow bar.
constexpr double usualTowBar = 0.08; ///< From a tractor's tail to its pin.
constexpr double widestBreak = 0.4;  ///< Things further apart aren't coupled.

// A saddle is a fifth wheel or a turntable. It needs all of these cues but the last.
constexpr double highestSaddle = 1.4;   ///< In wheel heights.
constexpr double longestTail = 0.8;     ///< Of a tractor, behind its last axle.
constexpr double saddleSize = 0.2;      ///< To each side of the pin.
constexpr Ramp liesOn{0.1, 0.35};       ///< The share of that in which the trailer is over the tractor.
constexpr Ramp saddleAhead{0.9, 0.6};   ///< From the middle of the axle group that carries it.
constexpr Ramp saddleBehind{0.5, 0.25}; ///< The same.
constexpr Ramp saddleSpread{0.8, 0.55}; ///< As narrow.
constexpr Ramp saddleTrails{0.9, 1.3};  ///< As trails. Less is the other axle of a bogie.
constexpr Ramp saddleHigh{0.8, 0.95};   ///< In wheel heights. Springs are lower.
constexpr Ramp flat{0.17, 0.1};         ///< The cut's spread in height.
constexpr Ramp unsevered{0.6, 0.35};    ///< Its share across pieces. A rigid frame goes on behind the axle.
constexpr Ramp plateLike{0.4, 0.2};     ///< As narrow.

namespace hitch {
constexpr double bias = -16;
constexpr double stands = 8;
constexpr double trails = 5;
constexpr double slender = 2;
constexpr double named = 0.8;
// The rest count as far as the cut is narrow or a saddle.
constexpr double joint = 2.5;
constexpr double swings = 1.5;
constexpr double saddle = 1;
constexpr double towBar = 2;
constexpr double seam = 1;
constexpr double nearerLead = 1;
} // namespace hitch

// The cues of a waist.
constexpr Ramp pinched{0.6, 0.25};      ///< The least cross-section over those on both sides.
constexpr Ramp stocky{3.6, 2.8};        ///< The gap between the axles, in diameters.
constexpr Ramp alike{0.65, 0.85};       ///< The smaller radius over the larger.
constexpr Ramp clearOfWheels{0.9, 1.2}; ///< From the pin to the nearer axle, in its radii.
constexpr Ramp frameHigh{1.15, 0.95};   ///< The cut's height over that of the smaller wheel.
constexpr Ramp pinLike{0.26, 0.12};     ///< As narrow, with room for rams.
constexpr double leastShift = 0.15;     ///< Between two places to try.
constexpr Ramp drumLike{1.2, 1.8};      ///< A lone wheel's width in radii.

namespace waist {
constexpr double bias = -27;
constexpr double clearOfWheels = 5;
constexpr double frameHigh = 5;
constexpr double neitherStands = 4;
constexpr double stocky = 3.5;
constexpr double pinLike = 4.5;
constexpr double pinched = 2;
constexpr double seam = 2;
constexpr double alike = 2;
constexpr double swings = 1.5;
constexpr double drum = 3;
constexpr double named = 1.5;
} // namespace waist

// The cues of a gangway, which is a hitch inside bellows.
constexpr double longestGroove = 1;
constexpr Ramp grooved{0.006, 0.022}; ///< How far the walls and the roof both dip.
constexpr Ramp walkable{0.42, 0.6};   ///< The groove's cross-section over the body's largest.
constexpr Ramp carLong{1.4, 2};       ///< From the groove to the nearer end.
constexpr Ramp busLong{3.2, 4.2};     ///< As slender.

namespace gangway {
constexpr double bias = -14.5;
constexpr double grooved = 4.5;
constexpr double walkable = 4.5;
constexpr double carLong = 4;
constexpr double busLong = 4;
constexpr double stands = 1; ///< Only tells the front.
} // namespace gangway

// The cues of a tow point.
constexpr double thinSection = 0.12; ///< A drawbar's cross-section over the body's largest.
constexpr double tipLength = 0.12;
constexpr Ramp tongue{0.15, 0.45}; ///< The length of the thin end.
constexpr double deepestBar = 0.15;
constexpr Ramp mostlySlim{0.2, 0.45};  ///< The share of that length that is no deeper. An arm is.
constexpr Ramp pointed{0.3, 0.18};     ///< The width of its tip.
constexpr Ramp aboveGround{0.25, 0.5}; ///< Its mean height in hub heights. Forks lie lower.
constexpr Ramp belowGuns{4, 3};        ///< The same. Guns, booms and tails are higher.
constexpr double highestCoupling = 2;  ///< The same. A higher one must join the body low down,
constexpr Ramp joinsLow{0.75, 0.55};   ///< as a share of the body's height.
constexpr Ramp overhangs{0.35, 0.5};   ///< From the end to the nearest axle, over the length.
constexpr Ramp oneGroup{0.45, 0.3};    ///< From the first axle to the last, over the length.
constexpr double apronLength = 0.8;    ///< The end of a semi-trailer, which a tractor backs under.
constexpr Ramp apronHigh{0.6, 0.85};   ///< Its underside, in wheel heights.
constexpr Ramp apronLow{2.8, 2.1};
constexpr Ramp apronWide{0.3, 0.55};
constexpr Ramp apronFar{1, 1.6};       ///< From the end to the nearest axle.
constexpr Ramp cartWheels{0.35, 0.22}; ///< Their width in radii.
constexpr Ramp tallWheels{0.1, 0.16};  ///< Their radius.
constexpr Ramp winged{1.6, 2.2};       ///< The whole width over that of the wheels.
constexpr double usualKingpin = 0.5;   ///< From the nose.
constexpr double shortestKingpin = 0.012;

namespace tow {
constexpr double bias = -5;
constexpr double drawbar = 6;
constexpr double apron = 4.5;
constexpr double unbalanced = 3;
constexpr double cartWheels = 3;
constexpr double named = 2.5;
constexpr double winged = -6;
} // namespace tow

} // namespace rigmyride::identify::weights
