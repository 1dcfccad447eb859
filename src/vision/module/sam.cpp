#include "vision/module/loaders.hpp"
#include "vision/module/weights.hpp"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/conv_transpose2d.h>
#include <ATen/ops/einsum.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/upsample_bilinear2d.h>

#include <numbers>

namespace rigmyride {
namespace {

at::Tensor channelsLast(const at::Tensor& x) {
    return x.permute({0, 2, 3, 1});
}
at::Tensor channelsFirst(const at::Tensor& x) {
    return x.permute({0, 3, 1, 2});
}

class Sam : public MaskNetwork {
public:
    explicit Sam(const ModelFiles& files) : folder_(files.folder), weights_(files) {}

    std::vector<Mask> masks(const Image& image, std::span<const PixelBox> boxes) override try {
        const at::Tensor embedding = embed(image);
        const auto width = static_cast<std::int64_t>(image.width);
        std::vector<Mask> found;
        for (const PixelBox& box : boxes) {
            const at::Tensor corners = at::tensor({box.left, box.top, box.right, box.bottom}).view({2, 2});
            at::Tensor logits =
                decode(embedding, (corners / width + 0.5 / static_cast<double>(size_)).to(weights_.device()));
            logits = at::upsample_bilinear2d(at::upsample_bilinear2d(logits, {size_, size_}, false),
                                             {width, width}, false);
            const at::Tensor inside = (logits > 0).to(at::kCPU, at::kByte).contiguous();
            found.emplace_back(inside.data_ptr<std::uint8_t>(),
                               inside.data_ptr<std::uint8_t>() + inside.numel());
        }
        return found;
    } catch (const std::exception& failure) {
        blameModel(folder_, failure);
    }

private:
    [[nodiscard]] at::Tensor normalizeChannels(const at::Tensor& x, const std::string& name) const {
        return channelsFirst(weights_.layerNorm(channelsLast(x), name, 1e-6));
    }

    /// Attention with learnt relative positions, on [windows, side, side, channels].
    [[nodiscard]] at::Tensor attendWithin(const at::Tensor& x, const std::string& name) const {
        const std::int64_t side = x.size(1);
        const std::int64_t heads = weights_.count("/vision_config/num_attention_heads");
        const at::Tensor all = weights_.linear(x, name + ".qkv")
                                   .view({x.size(0), side * side, 3, heads, -1})
                                   .permute({2, 3, 0, 1, 4});
        const at::Tensor steps = at::arange(side, x.options().dtype(at::kLong));
        const at::Tensor offsets = (steps.unsqueeze(1) - steps + side - 1).flatten();
        const at::Tensor byRow =
            weights_[name + ".rel_pos_h"].index_select(0, offsets).view({side, side, -1});
        const at::Tensor byColumn =
            weights_[name + ".rel_pos_w"].index_select(0, offsets).view({side, side, -1});

        // A head at a time, and a band of rows at a time: the whole image's table of biases would take 800
        // MB.
        constexpr std::int64_t band = 16;
        const at::Tensor mixed = at::empty_like(all[0], at::MemoryFormat::Contiguous);
        for (std::int64_t head = 0; head < heads; ++head) {
            const at::Tensor queries = all[0][head].unflatten(1, {side, side});
            const at::Tensor keys = all[1][head].unsqueeze(1).contiguous();
            const at::Tensor values = all[2][head].unsqueeze(1).contiguous();
            const at::Tensor rows = at::einsum("bhwc,hkc->bhwk", {queries, byRow}).flatten(1, 2).contiguous();
            const at::Tensor columns =
                at::einsum("bhwc,wkc->bhwk", {queries, byColumn}).flatten(1, 2).contiguous();
            for (std::int64_t first = 0; first < side * side; first += band * side) {
                const auto part = [&](const at::Tensor& whole) {
                    return whole.slice(1, first, first + band * side).unsqueeze(1);
                };
                const at::Tensor bias = (part(rows).unsqueeze(-1) + part(columns).unsqueeze(-2)).flatten(-2);
                part(mixed[head])
                    .copy_(at::scaled_dot_product_attention(part(all[0][head]), keys, values, bias));
            }
        }
        return weights_.linear(mixed.permute({1, 2, 0, 3}).reshape(x.sizes()), name + ".proj");
    }

    [[nodiscard]] at::Tensor attendInWindows(const at::Tensor& x, const std::string& name,
                                             std::int64_t window) const {
        const std::int64_t side = x.size(1);
        const std::int64_t count = (side + window - 1) / window;
        const std::int64_t padded = count * window;
        const at::Tensor windows = at::constant_pad_nd(x, {0, 0, 0, padded - side, 0, padded - side})
                                       .view({count, window, count, window, -1})
                                       .transpose(1, 2)
                                       .reshape({count * count, window, window, -1});
        return attendWithin(windows, name)
            .view({count, count, window, window, -1})
            .transpose(1, 2)
            .reshape({1, padded, padded, -1})
            .slice(1, 0, side)
            .slice(2, 0, side);
    }

    /// [1, channels, side, side]
    [[nodiscard]] at::Tensor embed(const Image& image) const {
        const std::string model = "vision_encoder.";
        const std::int64_t layers = weights_.count("/vision_config/num_hidden_layers");
        const std::int64_t window = weights_.count("/vision_config/window_size");
        const std::vector<std::int64_t> global = weights_.counts("/vision_config/global_attn_indexes");
        const double epsilon = weights_.number("/vision_config/layer_norm_eps", 1e-6);

        at::Tensor x = at::conv2d(
            weights_.prepare(image, size_), weights_[model + "patch_embed.projection.weight"],
            weights_[model + "patch_embed.projection.bias"], weights_.count("/vision_config/patch_size"));
        x = (channelsLast(x) + weights_[model + "pos_embed"]).contiguous();
        for (std::int64_t number = 0; number < layers; ++number) {
            const std::string layer = model + "layers." + std::to_string(number);
            at::Tensor y = weights_.layerNorm(x, layer + ".layer_norm1", epsilon);
            x += std::ranges::count(global, number) > 0 ? attendWithin(y, layer + ".attn")
                                                        : attendInWindows(y, layer + ".attn", window);
            y = weights_.linear(weights_.layerNorm(x, layer + ".layer_norm2", epsilon), layer + ".mlp.lin1");
            x += weights_.linear(at::gelu_(y), layer + ".mlp.lin2");
        }
        x = normalizeChannels(at::conv2d(channelsFirst(x), weights_[model + "neck.conv1.weight"]),
                              model + "neck.layer_norm1");
        return normalizeChannels(at::conv2d(x, weights_[model + "neck.conv2.weight"], {}, 1, 1),
                                 model + "neck.layer_norm2");
    }

    /// Fourier features of points whose x and y run from 0 to 1.
    [[nodiscard]] at::Tensor encodePositions(const at::Tensor& points) const {
        const at::Tensor phases =
            2 * std::numbers::pi *
            (2 * points - 1).matmul(weights_["shared_image_embedding.positional_embedding"]);
        return at::cat({phases.sin(), phases.cos()}, -1);
    }

    /// The prompt's tokens and the image's attend to each other in turn. Returns both.
    [[nodiscard]] std::pair<at::Tensor, at::Tensor> exchange(const at::Tensor& prompt, at::Tensor image,
                                                             const at::Tensor& places) const {
        const std::string model = "mask_decoder.transformer.";
        const std::int64_t layers = weights_.count("/mask_decoder_config/num_hidden_layers");
        const std::int64_t heads = weights_.count("/mask_decoder_config/num_attention_heads");
        const double epsilon = weights_.number("/mask_decoder_config/layer_norm_eps", 1e-6);
        at::Tensor tokens = prompt;
        const auto readImage = [&](const std::string& name) {
            return tokens + weights_.attention(tokens + prompt, image + places, image, name, heads);
        };
        for (std::int64_t number = 0; number < layers; ++number) {
            const std::string layer = model + "layers." + std::to_string(number);
            tokens = number == 0 ? weights_.attention(tokens, tokens, tokens, layer + ".self_attn", heads)
                                 : tokens + weights_.attention(tokens + prompt, tokens + prompt, tokens,
                                                               layer + ".self_attn", heads);
            tokens = weights_.layerNorm(tokens, layer + ".layer_norm1", epsilon);
            tokens = weights_.layerNorm(readImage(layer + ".cross_attn_token_to_image"),
                                        layer + ".layer_norm2", epsilon);
            tokens = tokens + weights_.linear(weights_.linear(tokens, layer + ".mlp.lin1").relu(),
                                              layer + ".mlp.lin2");
            tokens = weights_.layerNorm(tokens, layer + ".layer_norm3", epsilon);
            image = image + weights_.attention(image + places, tokens + prompt, tokens,
                                               layer + ".cross_attn_image_to_token", heads);
            image = weights_.layerNorm(image, layer + ".layer_norm4", epsilon);
        }
        return {weights_.layerNorm(readImage(model + "final_attn_token_to_image"),
                                   model + "layer_norm_final_attn", 1e-5),
                image};
    }

    /// The logits of the one mask that SAM gives for an unambiguous prompt: [1, 1, 4 side, 4 side].
    [[nodiscard]] at::Tensor decode(const at::Tensor& embedding, const at::Tensor& corners) const {
        const std::string model = "mask_decoder.";
        const std::int64_t side = embedding.size(-1);
        const at::Tensor steps = (at::arange(side, embedding.options()) + 0.5) / side;
        const at::Tensor places =
            encodePositions(at::stack({steps.repeat({side}), steps.repeat_interleave(side)}, 1));
        const at::Tensor box =
            encodePositions(corners) + at::cat({weights_["prompt_encoder.point_embed.2.weight"],
                                                weights_["prompt_encoder.point_embed.3.weight"]});
        const at::Tensor prompt =
            at::cat({weights_[model + "iou_token.weight"], weights_[model + "mask_tokens.weight"], box});
        const auto [tokens, image] = exchange(
            prompt.unsqueeze(0),
            embedding.flatten(2).transpose(1, 2) + weights_["prompt_encoder.no_mask_embed.weight"], places);

        const auto enlarge = [&](const at::Tensor& x, const std::string& name) {
            return at::conv_transpose2d(x, weights_[model + name + ".weight"],
                                        weights_[model + name + ".bias"], 2);
        };
        at::Tensor x = enlarge(image.transpose(1, 2).reshape(embedding.sizes()), "upscale_conv1");
        x = at::gelu(enlarge(at::gelu(normalizeChannels(x, model + "upscale_layer_norm")), "upscale_conv2"));
        const std::string head = model + "output_hypernetworks_mlps.0.";
        at::Tensor mix = weights_.linear(tokens[0][1], head + "proj_in").relu();
        mix = weights_.linear(weights_.linear(mix, head + "layers.0").relu(), head + "proj_out");
        return (x * mix.view({1, -1, 1, 1})).sum(1, true);
    }

    std::string folder_;
    Weights weights_;
    std::int64_t size_ = weights_.count("/vision_config/image_size");
};

} // namespace

std::unique_ptr<MaskNetwork> loadSam(const ModelFiles& files) try {
    return std::make_unique<Sam>(files);
} catch (const std::exception& failure) {
    blameModel(files.folder, failure);
}

} // namespace rigmyride
