#include "vision/module/loaders.hpp"
#include "vision/module/weights.hpp"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/elu.h>
#include <ATen/ops/full_like.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>

namespace rigmyride {
namespace {

at::Tensor unitLength(const at::Tensor& x) {
    return x / (x.square().sum(-1, true).sqrt() + 1e-6);
}

class OwlVit : public BoxNetwork {
public:
    explicit OwlVit(const ModelFiles& files) : folder_(files.folder), weights_(files) {}

    std::vector<std::vector<PixelBox>> boxes(const Image& image, std::span<const Tokens> prompts) override
        try {
        const at::Tensor patches = embedPatches(image);
        const at::Tensor corners = cornersOf(patches) * static_cast<double>(image.width);
        const at::Tensor classes = unitLength(weights_.linear(patches, "class_head.dense0"));
        const at::Tensor shift = weights_.linear(patches, "class_head.logit_shift");
        const at::Tensor scale = at::elu(weights_.linear(patches, "class_head.logit_scale")) + 1;

        std::vector<std::vector<PixelBox>> found;
        for (const Tokens& prompt : prompts) {
            const at::Tensor scores = ((classes.matmul(embedText(prompt).t()) + shift) * scale).sigmoid();
            const at::Tensor table = at::cat({corners, scores}, 1).cpu();
            const auto rows = table.accessor<float, 2>();
            std::vector<PixelBox>& boxes = found.emplace_back();
            for (std::int64_t k = 0; k < rows.size(0); ++k)
                boxes.push_back({rows[k][0], rows[k][1], rows[k][2], rows[k][3], rows[k][4]});
        }
        return found;
    } catch (const std::exception& failure) {
        blameModel(folder_, failure);
    }

private:
    /// `tower` is "text" or "vision".
    [[nodiscard]] at::Tensor encode(at::Tensor x, const std::string& tower) const {
        const std::string config = "/" + tower + "_config/";
        const std::int64_t layers = weights_.count(config + "num_hidden_layers");
        const std::int64_t heads = weights_.count(config + "num_attention_heads");
        const bool isQuick = weights_.word(config + "hidden_act") == "quick_gelu";
        for (std::int64_t number = 0; number < layers; ++number) {
            const std::string layer = "owlvit." + tower + "_model.encoder.layers." + std::to_string(number);
            at::Tensor y = normalize(x, layer + ".layer_norm1");
            x = x + weights_.attention(y, y, y, layer + ".self_attn", heads, tower == "text");
            y = weights_.linear(normalize(x, layer + ".layer_norm2"), layer + ".mlp.fc1");
            x = x + weights_.linear(isQuick ? y * (1.702 * y).sigmoid() : at::gelu(y), layer + ".mlp.fc2");
        }
        return x;
    }

    [[nodiscard]] at::Tensor normalize(const at::Tensor& x, const std::string& name) const {
        return weights_.layerNorm(x, name, epsilon_);
    }

    /// [1, channels]
    [[nodiscard]] at::Tensor embedText(Tokens tokens) const {
        const std::string model = "owlvit.text_model.";
        const at::Tensor& positions = weights_[model + "embeddings.position_embedding.weight"];
        if (std::ssize(tokens) > positions.size(0))
            tokens.erase(tokens.begin() + positions.size(0) - 1, tokens.end() - 1);
        const at::Tensor x = weights_[model + "embeddings.token_embedding.weight"].index_select(
                                 0, at::tensor(tokens).to(weights_.device())) +
                             positions.slice(0, 0, std::ssize(tokens));
        const at::Tensor last = encode(x.unsqueeze(0), "text").select(1, -1);
        return unitLength(
            weights_.linear(normalize(last, model + "final_layer_norm"), "owlvit.text_projection"));
    }

    /// [patches, channels]
    [[nodiscard]] at::Tensor embedPatches(const Image& image) const {
        const std::string model = "owlvit.vision_model.";
        at::Tensor x = at::conv2d(weights_.prepare(image, weights_.count("/vision_config/image_size")),
                                  weights_[model + "embeddings.patch_embedding.weight"], {},
                                  weights_.count("/vision_config/patch_size"));
        x = at::cat({weights_[model + "embeddings.class_embedding"].view({1, 1, -1}),
                     x.flatten(2).transpose(1, 2)},
                    1) +
            weights_[model + "embeddings.position_embedding.weight"];
        x = normalize(encode(normalize(x, model + "pre_layernorm"), "vision"), model + "post_layernorm")[0];
        return normalize(x.slice(0, 1) * x[0], "layer_norm");
    }

    /// Left, top, right and bottom from 0 to 1. The head predicts each box's difference from its own patch.
    [[nodiscard]] at::Tensor cornersOf(const at::Tensor& patches) const {
        const std::int64_t side =
            weights_.count("/vision_config/image_size") / weights_.count("/vision_config/patch_size");
        const at::Tensor steps = at::arange(1, side + 1, patches.options()) / side;
        const at::Tensor columns = steps.repeat({side});
        const at::Tensor sizes = at::full_like(columns, 1.0 / static_cast<double>(side));
        const at::Tensor own = at::stack({columns, steps.repeat_interleave(side), sizes, sizes}, 1);

        at::Tensor x = at::gelu(weights_.linear(patches, "box_head.dense0"));
        x = weights_.linear(at::gelu(weights_.linear(x, "box_head.dense1")), "box_head.dense2");
        x = (x + (own + 1e-4).log() - (1e-4 - own).log1p()).sigmoid();
        const at::Tensor half = x.slice(1, 2) / 2;
        return at::cat({x.slice(1, 0, 2) - half, x.slice(1, 0, 2) + half}, 1);
    }

    std::string folder_;
    Weights weights_;
    double epsilon_ = weights_.number("/vision_config/layer_norm_eps", 1e-5);
};

} // namespace

std::unique_ptr<BoxNetwork> loadOwlVit(const ModelFiles& files) try {
    return std::make_unique<OwlVit>(files);
} catch (const std::exception& failure) {
    blameModel(files.folder, failure);
}

} // namespace rigmyride
