#pragma once

#include "garage/spoil.hpp"

// docs/garage.md describes each.
namespace rigmyride::garage::spoiler {

void oval(Spoiled& spoiled, Random& random);
void lumpy(Spoiled& spoiled, Random& random);
void leaning(Spoiled& spoiled, Random& random);
void camber(Spoiled& spoiled, Random& random);
void crossedAxles(Spoiled& spoiled, Random& random);
void flatTyres(Spoiled& spoiled, Random& random);
void halfWheels(Spoiled& spoiled, Random& random);
void halfCar(Spoiled& spoiled, Random& random);
void noWheels(Spoiled& spoiled, Random& random);

void fused(Spoiled& spoiled, Random& random);
void ground(Spoiled& spoiled, Random& random);

void pedestal(Spoiled& spoiled, Random& random);
void debris(Spoiled& spoiled, Random& random);
void bystander(Spoiled& spoiled, Random& random);
void lightCones(Spoiled& spoiled, Random& random);
void backdrop(Spoiled& spoiled, Random& random);
void dome(Spoiled& spoiled, Random& random);
void strayPiece(Spoiled& spoiled, Random& random);
void spike(Spoiled& spoiled, Random& random);

} // namespace rigmyride::garage::spoiler
