#include "vision/segmenter.hpp"

#include "core/parallel.hpp"
#include "core/sha256.hpp"
#include "host/files.hpp"
#include "host/platform.hpp"
#include "vision/model_store.hpp"
#include "vision/tokenizer.hpp"

#include <rigmyride/error.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace rigmyride {
namespace {

constexpr float mostOverlap = 0.3F;

float overlap(const PixelBox& a, const PixelBox& b) {
    const float shared = std::max(0.0F, std::min(a.right, b.right) - std::max(a.left, b.left)) *
                         std::max(0.0F, std::min(a.bottom, b.bottom) - std::max(a.top, b.top));
    return shared /
           ((a.right - a.left) * (a.bottom - a.top) + (b.right - b.left) * (b.bottom - b.top) - shared);
}

template <class Values>
std::string bytesOf(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0])};
}

std::filesystem::path answersFolder() {
    return cacheFolder() / "answers";
}

/// Entries end with their own checksum, so a damaged one is simply worked out again.
template <class Value>
std::vector<Value> recall(const std::string& question) {
    constexpr std::size_t checksumSize = 64;
    std::string entry;
    try {
        entry = readFile(answersFolder() / sha256(question));
    } catch (const Error&) {
        return {};
    }
    if (entry.size() <= checksumSize) return {};
    const std::string_view answer = std::string_view(entry).substr(0, entry.size() - checksumSize);
    if (!entry.ends_with(sha256(answer))) return {};
    std::vector<Value> values(answer.size() / sizeof(Value));
    std::memcpy(values.data(), entry.data(), values.size() * sizeof(Value));
    return values;
}

void remember(const std::string& question, const std::string& answer) {
    try {
        replaceFile(answersFolder() / sha256(question), answer + sha256(answer));
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a cache that can't be written only costs time.
    }
}

/// The pixels at which the mask changes, and then its size.
std::vector<std::uint32_t> edgesOf(const Mask& mask) {
    std::vector<std::uint32_t> edges;
    for (std::uint32_t pixel = 0; pixel < mask.size(); ++pixel)
        if (mask[pixel] != edges.size() % 2) edges.push_back(pixel);
    edges.push_back(static_cast<std::uint32_t>(mask.size()));
    return edges;
}

void paint(Mask& mask, const std::vector<std::uint32_t>& edges) {
    for (std::size_t k = 1; k < edges.size(); k += 2)
        for (std::size_t pixel = edges[k - 1]; pixel < std::min<std::size_t>(edges[k], mask.size()); ++pixel)
            mask[pixel] = 1;
}

const NetworkModule& readyModule() {
    networkModule().setThreads(threadCount());
    return networkModule();
}

} // namespace

std::vector<PixelBox> bestBoxes(std::vector<PixelBox> boxes, double cutoff) {
    std::erase_if(boxes, [&](const PixelBox& box) { return !(box.score >= cutoff); });
    std::ranges::stable_sort(boxes, std::greater{}, &PixelBox::score);
    std::vector<PixelBox> kept;
    for (const PixelBox& box : boxes)
        if (std::ranges::none_of(kept,
                                 [&](const PixelBox& better) { return overlap(box, better) > mostOverlap; }))
            kept.push_back(box);
    return kept;
}

Segmenter::Segmenter(std::string_view boxModel, std::string_view maskModel,
                     const std::vector<std::string>& prompts)
    : boxFiles_(readModel(boxModel)), maskFiles_(readModel(maskModel)) {
    const std::string vocabulary = readModelFile(boxModel, "vocab.json");
    const std::string merges = readModelFile(boxModel, "merges.txt");
    try {
        const Tokenizer tokenizer(vocabulary, merges);
        for (const std::string& prompt : prompts)
            prompts_.push_back(tokenizer.encode(prompt));
    } catch (const std::runtime_error& error) {
        throw Error(ErrorKind::BadInput, boxFiles_.folder + ": " + error.what());
    }
}

// The image stands for the mesh and for every option that shapes a view.
std::vector<std::vector<PixelBox>> Segmenter::boxes(const Image& image) {
    const std::string seen = boxFiles_.digest + sha256(bytesOf(image.pixels));
    std::vector<std::vector<PixelBox>> found;
    found.reserve(prompts_.size());
    for (const Tokens& prompt : prompts_)
        found.push_back(recall<PixelBox>(seen + bytesOf(prompt)));
    if (std::ranges::none_of(found, [](const auto& boxes) { return boxes.empty(); })) return found;

    if (!boxNetwork_) boxNetwork_ = readyModule().loadBoxNetwork(boxFiles_);
    found = boxNetwork_->boxes(image, prompts_);
    for (std::size_t prompt = 0; prompt < prompts_.size(); ++prompt)
        remember(seen + bytesOf(prompts_[prompt]), bytesOf(found[prompt]));
    return found;
}

Mask Segmenter::mask(const Image& image, std::span<const PixelBox> boxes) {
    const std::string seen = maskFiles_.digest + sha256(bytesOf(image.pixels));
    const auto question = [&](const PixelBox& box) {
        return seen + bytesOf(std::array{std::lround(box.left), std::lround(box.top), std::lround(box.right),
                                         std::lround(box.bottom)});
    };
    Mask all(image.width * image.height);
    std::vector<PixelBox> unknown;
    for (const PixelBox& box : boxes) {
        const auto edges = recall<std::uint32_t>(question(box));
        if (edges.empty()) unknown.push_back(box);
        paint(all, edges);
    }
    if (unknown.empty()) return all;

    if (!maskNetwork_) maskNetwork_ = readyModule().loadMaskNetwork(maskFiles_);
    const std::vector<Mask> masks = maskNetwork_->masks(image, unknown);
    for (std::size_t k = 0; k < masks.size(); ++k) {
        const std::vector<std::uint32_t> edges = edgesOf(masks[k]);
        remember(question(unknown[k]), bytesOf(edges));
        paint(all, edges);
    }
    return all;
}

} // namespace rigmyride
