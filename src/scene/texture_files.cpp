#include "scene/texture_files.hpp"

#include "core/files.hpp"
#include "core/text.hpp"
#include "scene/image.hpp"

#include <rigmyride/error.hpp>

#include <algorithm>
#include <array>

namespace rigmyride {

namespace {

namespace fs = std::filesystem;

/// Adds the files called `name`, in any letter case, in `folder` and in those below it that are named for
/// textures. Other folders may belong to other models.
void addNamesakes(const fs::path& folder, const std::string& name, int depth, std::vector<fs::path>& found) {
    constexpr auto usual =
        std::to_array<std::string_view>({"textures", "texture", "tex", "materials", "images", "maps"});
    std::error_code error;
    std::vector<fs::path> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        entries.push_back(entry->path());
    std::ranges::sort(entries);
    for (const fs::path& entry : entries) {
        const std::string own = lowerCase(toText(entry.filename()));
        if (own == name) found.push_back(entry);
        if (depth > 0 && std::ranges::count(usual, own) > 0) addNamesakes(entry, name, depth - 1, found);
    }
}

} // namespace

std::string findTextureFile(const std::filesystem::path& folder, std::string reference) {
    std::ranges::replace(reference, '\\', '/');
    const std::filesystem::path given = toPath(reference);
    // An absolute path belongs to the author's machine, and on Windows may lead to the network.
    std::vector<fs::path> places{folder / given.relative_path()};
    if (std::error_code error; !fs::is_regular_file(places.front(), error))
        for (const char* start : {".", ".."})
            addNamesakes(folder / start, lowerCase(toText(given.filename())), 2, places);
    for (const fs::path& path : places) {
        try {
            std::string bytes = asPngOrJpeg(readFile(path));
            if (!imageType(bytes).empty()) return bytes;
        } catch (const Error&) {
            continue;
        }
    }
    return {};
}

} // namespace rigmyride
