#include "api/export_lists.hpp"

#include "core/sha256.hpp"
#include "core/text.hpp"
#include "export/engines/formats.hpp"
#include "host/files.hpp"

#include <algorithm>
#include <map>
#include <sstream>

namespace rigmyride {
namespace {

namespace fs = std::filesystem;

/// Each file's SHA-256, by its path from the rig's folder.
using List = std::map<std::string, std::string>;

std::string listName(std::string_view format) {
    return std::string(format) + "/.rigmyride-files";
}

List readList(const fs::path& folder, std::string_view format) {
    const fs::path file = folder / listName(format);
    if (std::error_code error; !fs::is_regular_file(file, error)) return {};
    List list;
    std::istringstream lines(readFile(file));
    for (std::string hash, name; lines >> hash >> name;)
        list[percentDecoded(name)] = hash;
    return list;
}

/// The removals of what the earlier list has and `list` has not. None if any of those was edited, since it
/// may need the others.
std::vector<OutputFile> staleFiles(const fs::path& folder, std::string_view format, const List& list) {
    std::error_code error;
    const fs::path own = fs::canonical(folder, error) / format;
    std::vector<OutputFile> removals;
    for (const auto& [name, hash] : readList(folder, format)) {
        const fs::path file = folder / toPath(name);
        // A list may have come with someone else's rig, so it reaches nothing outside its own folder.
        if (list.contains(name) || toPortableText(toPath(name).relative_path().lexically_normal()) != name ||
            !isWithin(fs::canonical(file.parent_path(), error), own) ||
            !fs::is_regular_file(fs::symlink_status(file, error)))
            continue;
        if (sha256OfFile(file) != hash) return {};
        removals.push_back({name, std::nullopt});
    }
    return removals;
}

} // namespace

void addExportLists(const fs::path& folder, std::string_view rigJson, std::vector<OutputFile>& files) {
    std::vector<OutputFile> added;
    for (const std::string_view format : formatNames()) {
        List list;
        for (const OutputFile& file : files)
            if (file.name.starts_with(std::string(format) + "/"))
                list[file.name] = sha256(file.bytes.value());
        if (list.empty()) continue;
        std::ranges::move(staleFiles(folder, format, list), std::back_inserter(added));
        list["rig.json"] = sha256(rigJson);
        std::string text;
        for (const auto& [name, hash] : list)
            text += hash + "  " + percentEncoded(name) + "\n";
        added.push_back({listName(format), std::move(text)});
    }
    files.insert(files.begin(), added.begin(), added.end());
}

std::vector<std::string> outdatedExports(const fs::path& folder, std::string_view rigJson) {
    std::vector<std::string> formats;
    for (const std::string_view format : formatNames())
        if (List list = readList(folder, format); !list.empty() && list["rig.json"] != sha256(rigJson))
            formats.emplace_back(format);
    return formats;
}

} // namespace rigmyride
