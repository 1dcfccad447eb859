#include "export/viewer.hpp"

#include "core/text.hpp"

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

std::string viewerScript() {
    std::string script;
    for (const std::string_view piece : viewerScriptPieces())
        script += piece;
    return script;
}

std::string encodeViewer(std::string_view json, std::string_view glb, std::string_view corrections,
                         std::string_view sharedScript) {
    const std::string script = sharedScript.empty() ? "<script>" + viewerScript()
                                                    : "<script src=\"" + markupText(sharedScript) + "\">";
    std::string page(viewerMarkup());
    page.reserve(page.size() + (json.size() + glb.size() + corrections.size()) / 3 * 4 + script.size() + 512);
    appendData(page, "rig-json", json);
    appendData(page, "rig-glb", glb);
    appendData(page, "corrections", corrections);
    page.append(script).append("</script>\n");
    return page;
}

} // namespace rigmyride
