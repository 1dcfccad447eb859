#include "api/export_lists.hpp"

#include "core/sha256.hpp"
#include "core/text.hpp"
#include "export/engines/formats.hpp"
#include "host/files.hpp"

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

/// A list may have come with someone else's rig, so it reaches nothing outside its own folder.
bool isUneditedIn(const fs::path& exportFolder, const fs::path& file, const std::string& hash) {
    std::error_code error;
    return isWithin(fs::canonical(file.parent_path(), error),
                    fs::canonical(exportFolder.parent_path(), error) / exportFolder.filename()) &&
           fs::is_regular_file(fs::symlink_status(file, error)) && sha256OfFile(file) == hash;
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
        for (const auto& [name, hash] : readList(folder, format))
            if (!list.contains(name) && isUneditedIn(folder / format, folder / toPath(name), hash) &&
                toPortableText(toPath(name).relative_path().lexically_normal()) == name)
                added.push_back({name, std::nullopt});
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
