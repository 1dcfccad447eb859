// No system renames several files in one step. So each name first becomes a symbolic link to its old content,
// by way of one more link, `current`. Turning that one to the new content changes them all at once. Then the
// new files take their links' places.
//
// Where links can't be made, the old files are moved aside before any new one is moved in. A killed writer
// then leaves some files missing until the next one comes, but never old ones beside new ones.
#include "host/output_folder.hpp"

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "host/files.hpp"

#include <rigmyride/error.hpp>

#include <algorithm>
#include <ranges>

namespace rigmyride {
namespace {

namespace fs = std::filesystem;

/// It holds `old/`, `new/` and `current`.
constexpr std::string_view stagingName = ".rigmyride-writing";
/// What the staging folder is renamed to once none of it is needed.
constexpr std::string_view litterName = ".rigmyride-litter";

Error unwritable(const fs::path& path, const std::string& cause) {
    return {ErrorKind::BadOutput, toText(path) + ": can't be written: " + cause};
}

bool isTaken(const fs::path& path) {
    return fs::exists(fs::symlink_status(path));
}

/// A rig may be someone else's, so no link in its staging folder is followed.
bool isRealFolder(const fs::path& path) {
    return fs::is_directory(fs::symlink_status(path));
}

bool isOurLink(const fs::path& path) {
    return fs::is_symlink(path) && toText(fs::read_symlink(path)).find(stagingName) != std::string::npos;
}

/// Makes the folder that `path` is to be in.
fs::path prepared(const fs::path& path) {
    fs::create_directories(path.parent_path());
    return path;
}

std::vector<fs::path> namesUnder(const fs::path& folder) {
    std::vector<fs::path> names;
    if (isRealFolder(folder))
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
            if (entry.is_symlink() || !entry.is_directory())
                names.push_back(entry.path().lexically_relative(folder));
    std::ranges::sort(names);
    return names;
}

bool leadsThroughLink(const fs::path& folder, const fs::path& name) {
    for (fs::path inner = name.parent_path(); !inner.empty(); inner = inner.parent_path())
        if (fs::is_symlink(folder / inner)) return true;
    return false;
}

void removeEmptyFoldersOf(const fs::path& folder, const fs::path& name) {
    std::error_code isInUse;
    for (fs::path inner = name.parent_path(); !inner.empty(); inner = inner.parent_path())
        if (isRealFolder(folder / inner)) fs::remove(folder / inner, isInUse);
}

/// Ends a change at whatever step it has reached, with the files that are current. It may be cut short
/// itself.
/// A change that was found there may be anyone's, so it makes no file beyond a link.
void settle(const fs::path& folder, bool wasFound = false) {
    const fs::path staging = folder / stagingName;
    fs::remove_all(folder / litterName);
    if (!isRealFolder(staging)) {
        fs::remove(staging);
        return;
    }
    fs::path current = staging / "current";
    if (!isRealFolder(current))
        current = staging / (fs::is_symlink(current) && fs::read_symlink(current) == "new" ? "new" : "old");
    // A file that is neither our link nor missing was never replaced, or was saved by the user since.
    for (const fs::path& name : namesUnder(current))
        if (isTaken(folder / name) ? isOurLink(folder / name) : !(wasFound && leadsThroughLink(folder, name)))
            fs::rename(current / name, prepared(folder / name));
    for (const char* version : {"old", "new"})
        for (const fs::path& name : namesUnder(staging / version)) {
            if (isOurLink(folder / name)) fs::remove(folder / name);
            if (!leadsThroughLink(folder, name)) removeEmptyFoldersOf(folder, name);
        }
    fs::rename(staging, folder / litterName);
    fs::remove_all(folder / litterName);
}

/// The release that had no lock numbered its staging folders.
void removeNumberedStaging(const fs::path& folder) {
    for (int number = 0; fs::remove_all(folder / (".rigmyride-" + std::to_string(number))) > 0; ++number) {
    }
}

/// Gives each old file a second name under `old/`, and points `current` there. False if links can't be made.
bool linkOldFiles(const fs::path& folder, std::span<const fs::path> names) {
    const fs::path staging = folder / stagingName;
    // A user's own link would dangle under its second name.
    if (std::ranges::any_of(names, [&](const fs::path& name) { return fs::is_symlink(folder / name); }))
        return false;
    std::error_code error;
    for (const fs::path& name : names)
        if (!error && isTaken(folder / name))
            fs::create_hard_link(folder / name, prepared(staging / "old" / name), error);
    if (!error) fs::create_directory_symlink("old", staging / "current", error);
    if (error) fs::remove_all(staging / "old");
    return !error;
}

void switchByLinks(const fs::path& folder, std::span<const fs::path> names,
                   const std::function<void()>& check) {
    const fs::path staging = folder / stagingName;
    for (const fs::path& name : names) {
        // The link is relative, so that it still holds if the folder is moved after a kill.
        const fs::path way = fs::relative(staging, (folder / name).parent_path());
        fs::create_symlink(way / "current" / name, staging / "link");
        // Many editors save by renaming another file into place.
        if (std::error_code error;
            isTaken(folder / name) && !fs::equivalent(folder / name, staging / "old" / name, error))
            throw unwritable(folder / name, "it was edited during this run, and is kept");
        fs::rename(staging / "link", folder / name);
    }
    fs::create_directory_symlink("new", staging / "link");
    check();
    fs::rename(staging / "link", staging / "current");
}

void switchByMoves(const fs::path& folder, std::span<const fs::path> names) {
    const fs::path staging = folder / stagingName;
    for (const fs::path& name : std::views::reverse(names))
        if (isTaken(folder / name)) fs::rename(folder / name, prepared(staging / "old" / name));
    fs::rename(staging / "new", staging / "current");
}

} // namespace

OutputFolder::OutputFolder(fs::path folder) : folder_(folder.empty() ? "." : std::move(folder)) {
    try {
        lock_.emplace(folder_);
        settle(folder_, true);
        removeNumberedStaging(folder_);
    } catch (const std::system_error& error) {
        throw unwritable(folder_, error.code().message());
    }
}

bool OutputFolder::isBeingWritten(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / stagingName, error);
}

void OutputFolder::replace(std::span<const OutputFile> files, const std::function<void()>& check) const {
    const fs::path staging = folder_ / stagingName;
    try {
        std::vector<fs::path> names;
        for (const OutputFile& file : files) {
            const fs::path name = toPath(file.name);
            if (fs::is_directory(folder_ / name)) throw unwritable(folder_ / name, "it is a folder");
            if (file.bytes || isTaken(folder_ / name)) names.push_back(name);
        }
        try {
            fs::create_directories(staging / "new");
            for (const OutputFile& file : files)
                if (file.bytes) prepared(staging / "new" / toPath(file.name));
            parallelFor(files.size(), [&](std::size_t index) {
                if (const OutputFile& file = files[index]; file.bytes)
                    writeWhole(staging / "new" / toPath(file.name), *file.bytes);
            });
            for (const fs::path& name : names)
                prepared(folder_ / name);
            check();
            if (linkOldFiles(folder_, names))
                switchByLinks(folder_, names, check);
            else
                switchByMoves(folder_, names);
        } catch (...) {
            settle(folder_);
            throw;
        }
        settle(folder_);
    } catch (const std::system_error& error) {
        throw unwritable(folder_, error.code().message());
    }
}

} // namespace rigmyride
