#include "core/sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <memory>
#include <stdexcept>

namespace rigmyride {
namespace {

class Hash {
public:
    Hash() { check(context_ != nullptr && EVP_DigestInit(context_.get(), EVP_sha256()) == 1); }

    void add(std::string_view bytes) {
        check(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
    }

    std::string text() {
        std::array<unsigned char, 32> digest{};
        check(EVP_DigestFinal(context_.get(), digest.data(), nullptr) == 1);
        return fmt::format("{:02x}", fmt::join(digest, ""));
    }

private:
    static void check(bool worked) {
        if (!worked) throw std::runtime_error("OpenSSL could not compute a SHA-256");
    }

    std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

} // namespace

std::string sha256(std::string_view bytes) {
    Hash hash;
    hash.add(bytes);
    return hash.text();
}

std::string sha256OfBlocks(const std::function<std::string_view()>& nextBlock) {
    Hash hash;
    for (std::string_view block = nextBlock(); !block.empty(); block = nextBlock())
        hash.add(block);
    return hash.text();
}

} // namespace rigmyride
