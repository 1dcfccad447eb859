#pragma once

#include "vision/networks.hpp"

#include <ATen/core/Tensor.h>

#include <map>

namespace rigmyride {

/// A model's tensors and configuration, and the layers that both networks are made of.
class Weights {
public:
    /// Puts the tensors on a GPU if libtorch has one.
    explicit Weights(const ModelFiles& files);

    [[nodiscard]] const at::Tensor& operator[](const std::string& name) const;
    [[nodiscard]] bool has(const std::string& name) const { return tensors_.contains(name); }
    /// From config.json, by a JSON pointer.
    [[nodiscard]] std::int64_t count(const std::string& pointer) const;
    [[nodiscard]] double number(const std::string& pointer, double fallback) const;
    [[nodiscard]] std::vector<std::int64_t> counts(const std::string& pointer) const;
    [[nodiscard]] std::string word(const std::string& pointer) const;
    [[nodiscard]] at::Device device() const { return device_; }

    [[nodiscard]] at::Tensor linear(const at::Tensor& x, const std::string& name) const;
    /// Over the last dimension.
    [[nodiscard]] at::Tensor layerNorm(const at::Tensor& x, const std::string& name, double epsilon) const;
    /// With the layers `name`.q_proj, k_proj, v_proj and out_proj, on [batch, tokens, channels].
    [[nodiscard]] at::Tensor attention(const at::Tensor& queries, const at::Tensor& keys,
                                       const at::Tensor& values, const std::string& name, std::int64_t heads,
                                       bool isCausal = false) const;

    /// Resized and normalised as preprocessor_config.json says: [1, 3, size, size].
    [[nodiscard]] at::Tensor prepare(const Image& image, std::int64_t size) const;

private:
    std::string config_;
    std::string preprocessor_;
    at::Device device_;
    std::map<std::string, at::Tensor> tensors_;
};

/// Throws BadInput for a failure that a model's files caused.
[[noreturn]] void blameModel(const std::string& folder, const std::exception& failure);

} // namespace rigmyride
