#pragma once

#include "scene/image.hpp"

// Decoders for the textures of games. They give four values a pixel, and none for a kind of file that they
// don't know or that is cut short. They throw Unreadable if it is too large.
namespace rigmyride {

/// True colour, grey or with a palette; plain or run-length coded.
std::optional<Image> decodeTga(std::string_view bytes);

/// Of 1 to 32 bits a pixel, not compressed.
std::optional<Image> decodeBmp(std::string_view bytes);

/// The largest level of its first image: BC1 to BC5, BC7, or plain pixels of up to 32 bits.
std::optional<Image> decodeDds(std::string_view bytes);

} // namespace rigmyride
