#include "scene/texture_files.hpp"

#include "core/files.hpp"
#include "core/text.hpp"
#include "scene/image.hpp"

#include <rigmyride/error.hpp>

#include <algorithm>

namespace rigmyride {

std::string findTextureFile(const std::filesystem::path& folder, std::string reference) {
    std::ranges::replace(reference, '\\', '/');
    const std::filesystem::path given = toPath(reference);
    // An absolute path belongs to the author's machine, and on Windows may lead to the network.
    for (const std::filesystem::path& path : {folder / given.relative_path(), folder / given.filename()}) {
        try {
            std::string bytes = readFile(path);
            if (!imageType(bytes).empty()) return bytes;
        } catch (const Error&) {
            continue;
        }
    }
    return {};
}

} // namespace rigmyride
