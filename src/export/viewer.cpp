#include "export/viewer.hpp"

#include <openssl/evp.h>

namespace rigmyride {
namespace {

/// As base 64, so that no name in the data can end the element.
void appendData(std::string& page, std::string_view id, std::string_view bytes) {
    page.append(R"(<script type="application/octet-stream" id=")").append(id).append(R"(">)");
    constexpr std::size_t chunk = 3U << 16U;
    for (std::size_t start = 0; start < bytes.size(); start += chunk) {
        const std::string_view part = bytes.substr(start, chunk);
        const std::size_t end = page.size();
        page.resize(end + (part.size() + 2) / 3 * 4);
        EVP_EncodeBlock(reinterpret_cast<unsigned char*>(&page[end]),
                        reinterpret_cast<const unsigned char*>(part.data()), static_cast<int>(part.size()));
    }
    page += "</script>\n";
}

} // namespace

std::string encodeViewer(std::string_view json, std::string_view glb, std::string_view corrections) {
    std::string page;
    for (const std::string_view piece : viewerPage())
        page += piece;
    appendData(page, "rig-json", json);
    appendData(page, "rig-glb", glb);
    appendData(page, "corrections", corrections);
    return page;
}

} // namespace rigmyride
