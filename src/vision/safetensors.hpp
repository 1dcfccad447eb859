#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace rigmyride {

struct StoredTensor {
    std::string type; ///< F32, F16 or BF16.
    std::vector<std::int64_t> shape;
    std::string_view bytes; ///< Exactly as many as type and shape need.
};

/// The floating-point tensors of a safetensors file, as views into `bytes`. Throws std::runtime_error.
std::map<std::string, StoredTensor> parseSafetensors(std::string_view bytes);

} // namespace rigmyride
