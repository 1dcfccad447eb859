#include "vision/safetensors.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

namespace rigmyride {

std::map<std::string, StoredTensor> parseSafetensors(std::string_view bytes) {
    std::uint64_t headerSize = 0;
    if (bytes.size() >= sizeof headerSize) std::memcpy(&headerSize, bytes.data(), sizeof headerSize);
    if (headerSize == 0 || headerSize > bytes.size() - sizeof headerSize)
        throw std::runtime_error("it has no header");
    const std::string_view data = bytes.substr(sizeof headerSize + headerSize);

    std::map<std::string, StoredTensor> tensors;
    try {
        const auto header = nlohmann::json::parse(bytes.substr(sizeof headerSize, headerSize));
        for (const auto& [name, entry] : header.items()) {
            if (name == "__metadata__") continue;
            StoredTensor tensor{
                entry.at("dtype").get<std::string>(), entry.at("shape").get<std::vector<std::int64_t>>(), {}};
            const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
            if (begin > end || end > data.size()) throw std::runtime_error("it is truncated");
            if (tensor.type != "F32" && tensor.type != "F16" && tensor.type != "BF16") continue;
            double size = tensor.type == "F32" ? 4 : 2;
            for (const std::int64_t extent : tensor.shape)
                size *= extent > 0 ? static_cast<double>(extent) : 0;
            if (size == 0 || size != static_cast<double>(end - begin))
                throw std::runtime_error(name + " isn't as large as its shape");
            tensor.bytes = data.substr(begin, end - begin);
            tensors.emplace(name, std::move(tensor));
        }
    } catch (const nlohmann::json::exception&) {
        throw std::runtime_error("its header is malformed");
    }
    return tensors;
}

} // namespace rigmyride
