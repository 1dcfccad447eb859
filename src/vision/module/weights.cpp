#include "vision/module/weights.hpp"

#include "vision/safetensors.hpp"

#include <rigmyride/error.hpp>

#include <ATen/Context.h>
#include <ATen/TensorOperators.h>
#include <ATen/ops/_upsample_bicubic2d_aa.h>
#include <ATen/ops/_upsample_bilinear2d_aa.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/tensor.h>
#include <nlohmann/json.hpp>

namespace rigmyride {
namespace {

using Json = nlohmann::json;

template <class Value>
Value lookUp(const std::string& text, const std::string& pointer) {
    return Json::parse(text).at(Json::json_pointer(pointer)).get<Value>();
}

} // namespace

Weights::Weights(const ModelFiles& files)
    : config_(files.config), preprocessor_(files.preprocessor),
      device_(at::hasCUDA() ? at::kCUDA : at::kCPU) {
    std::map<std::string, StoredTensor> stored;
    try {
        stored = parseSafetensors(files.weights);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(std::string("model.safetensors: ") + error.what());
    }
    for (const auto& [name, tensor] : stored) {
        const at::ScalarType half = tensor.type == "F16" ? at::kHalf : at::kBFloat16;
        const at::Tensor values = at::empty(tensor.shape, tensor.type == "F32" ? at::kFloat : half);
        std::memcpy(values.data_ptr(), tensor.bytes.data(), tensor.bytes.size());
        tensors_[name] = values.to(device_, at::kFloat);
    }
}

const at::Tensor& Weights::operator[](const std::string& name) const {
    if (!has(name)) throw std::runtime_error("model.safetensors lacks " + name);
    return tensors_.at(name);
}

std::int64_t Weights::count(const std::string& pointer) const {
    const auto value = lookUp<std::int64_t>(config_, pointer);
    if (value <= 0) throw std::runtime_error("config.json's " + pointer + " isn't positive");
    return value;
}

double Weights::number(const std::string& pointer, double fallback) const {
    return Json::parse(config_).value(Json::json_pointer(pointer), fallback);
}

std::vector<std::int64_t> Weights::counts(const std::string& pointer) const {
    return lookUp<std::vector<std::int64_t>>(config_, pointer);
}

std::string Weights::word(const std::string& pointer) const {
    return lookUp<std::string>(config_, pointer);
}

at::Tensor Weights::linear(const at::Tensor& x, const std::string& name) const {
    return at::linear(x, (*this)[name + ".weight"],
                      has(name + ".bias") ? (*this)[name + ".bias"] : at::Tensor());
}

at::Tensor Weights::layerNorm(const at::Tensor& x, const std::string& name, double epsilon) const {
    return at::layer_norm(x, {x.size(-1)}, (*this)[name + ".weight"], (*this)[name + ".bias"], epsilon);
}

at::Tensor Weights::attention(const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values,
                              const std::string& name, std::int64_t heads, bool isCausal) const {
    const auto project = [&](const at::Tensor& x, const char* layer) {
        return linear(x, name + layer).unflatten(-1, {heads, -1}).transpose(1, 2);
    };
    const at::Tensor mixed = at::scaled_dot_product_attention(
        project(queries, ".q_proj"), project(keys, ".k_proj"), project(values, ".v_proj"), {}, 0, isCausal);
    return linear(mixed.transpose(1, 2).flatten(2), name + ".out_proj");
}

at::Tensor Weights::prepare(const Image& image, std::int64_t size) const {
    constexpr int bicubic = 3; // As Pillow numbers its filters.
    at::Tensor pixels = at::empty(
        {1, static_cast<std::int64_t>(image.height), static_cast<std::int64_t>(image.width), 3}, at::kByte);
    std::memcpy(pixels.data_ptr(), image.pixels.data(), image.pixels.size());
    pixels = pixels.permute({0, 3, 1, 2});
    pixels = lookUp<int>(preprocessor_, "/resample") == bicubic
                 ? at::_upsample_bicubic2d_aa(pixels, {size, size}, false)
                 : at::_upsample_bilinear2d_aa(pixels, {size, size}, false);
    const auto perChannel = [&](const char* pointer) {
        return at::tensor(lookUp<std::vector<float>>(preprocessor_, pointer)).view({1, 3, 1, 1});
    };
    return ((pixels.to(at::kFloat) / 255 - perChannel("/image_mean")) / perChannel("/image_std"))
        .contiguous()
        .to(device_);
}

void blameModel(const std::string& folder, const std::exception& failure) {
    const std::string cause = failure.what();
    throw Error(ErrorKind::BadInput,
                folder + ": the model is damaged or of another kind: " + cause.substr(0, cause.find('\n')));
}

} // namespace rigmyride
