#include "host/files.hpp"

#include "core/parallel.hpp"
#include "core/sha256.hpp"
#include "core/text.hpp"
#include "host/signals.hpp"

#include <rigmyride/error.hpp>

#include <cerrno>
#include <fstream>
#include <random>
#include <ranges>
#include <system_error>
#include <utility>

namespace rigmyride {
namespace {

namespace fs = std::filesystem;

fs::path stagingFolder(const fs::path& folder, int attempt) {
    return folder / (".rigmyride-" + std::to_string(attempt));
}

std::error_code lastError() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

void writeWhole(const fs::path& path, const std::string& bytes) {
    errno = 0;
    std::ofstream stream(path, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    if (!stream) throw std::system_error(lastError());
}

/// Folders made and files moved, which are undone unless kept.
class Transaction {
public:
    Transaction() = default;
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    ~Transaction() {
        std::error_code error;
        bool restored = true;
        for (const auto& [from, to] : std::views::reverse(moves_)) {
            fs::rename(to, from, error);
            restored = restored && !error;
        }
        // If an earlier file could not be moved back, the staging folder holds its only copy.
        if (restored && !staging_.empty()) fs::remove_all(staging_, error);
        for (const fs::path& folder : std::views::reverse(created_))
            fs::remove(folder, error);
    }

    void createFolders(const fs::path& folder) {
        if (folder.empty() || fs::is_directory(folder)) return;
        if (folder.has_relative_path()) createFolders(folder.parent_path());
        if (fs::create_directory(folder)) created_.push_back(folder);
    }

    const fs::path& createStaging(const fs::path& folder) {
        for (int attempt = 0; staging_.empty(); ++attempt) {
            const fs::path path = stagingFolder(folder, attempt);
            if (!fs::exists(path) && fs::create_directory(path)) staging_ = path;
        }
        return staging_;
    }

    void move(const fs::path& from, const fs::path& to) {
        fs::rename(from, to);
        moves_.emplace_back(from, to);
    }

    void keep() {
        moves_.clear();
        created_.clear();
    }

private:
    fs::path staging_;
    std::vector<fs::path> created_;
    std::vector<std::pair<fs::path, fs::path>> moves_;
};

} // namespace

std::string readFile(const fs::path& path) {
    const auto failure = [&](const std::string& cause) {
        return Error(ErrorKind::BadInput, toText(path) + ": " + cause);
    };
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) throw failure("no such file");
    if (fs::is_directory(status)) throw failure("is a folder, not a file");
    if (!error && !fs::is_regular_file(status)) throw failure("is not a regular file");
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) throw failure(error.message());
    if (size > largestFile) throw failure("it is beyond the limit of 4 GB");
    std::string bytes(size, '\0');
    errno = 0;
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) throw failure(lastError().message());
    return bytes;
}

std::string sha256OfFile(const fs::path& path) {
    std::error_code error;
    if (const std::uintmax_t size = fs::file_size(path, error); error || size > largestFile)
        return sha256({});
    std::string block(1U << 18U, '\0');
    std::ifstream stream(path, std::ios::binary);
    return sha256OfBlocks([&] {
        stream.read(block.data(), std::ssize(block));
        return std::string_view(block.data(), static_cast<std::size_t>(stream.gcount()));
    });
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !path.empty() && !folder.empty() && !relative.empty() && *relative.begin() != "..";
}

void replaceFile(const fs::path& path, const std::string& bytes) {
    const InterruptionGuard guard;
    const fs::path draft =
        path.parent_path() / (".rigmyride-draft-" + std::to_string(std::random_device()()));
    try {
        fs::create_directories(path.parent_path());
        writeWhole(draft, bytes);
        fs::rename(draft, path);
    } catch (const std::system_error& error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw Error(ErrorKind::BadOutput, toText(path) + ": can't be written: " + error.code().message());
    }
}

void removeLeftovers(const fs::path& folder) {
    std::error_code ignored;
    for (int attempt = 0; fs::is_directory(stagingFolder(folder, attempt), ignored); ++attempt)
        fs::remove_all(stagingFolder(folder, attempt), ignored);
}

void writeFiles(const fs::path& folder, const std::vector<OutputFile>& files) {
    const InterruptionGuard guard;
    try {
        Transaction transaction;
        transaction.createFolders(folder);
        const fs::path& staging = transaction.createStaging(folder);
        const auto staged = [&](const char* prefix, const OutputFile& file) {
            return staging / (prefix + std::to_string(&file - files.data()));
        };
        for (const OutputFile& file : files) {
            if (fs::is_directory(folder / toPath(file.name)))
                throw Error(ErrorKind::BadOutput,
                            toText(folder / toPath(file.name)) + ": can't be written: it is a folder");
        }
        parallelFor(files.size(), [&](std::size_t index) {
            if (const OutputFile& file = files[index]; file.bytes)
                writeWhole(staged("new-", file), *file.bytes);
        });
        for (const OutputFile& file : files) {
            const fs::path target = folder / toPath(file.name);
            if (fs::exists(fs::symlink_status(target))) transaction.move(target, staged("old-", file));
            if (file.bytes) transaction.createFolders(target.parent_path());
            if (file.bytes) transaction.move(staged("new-", file), target);
        }
        transaction.keep();
    } catch (const std::system_error& error) {
        throw Error(ErrorKind::BadOutput, toText(folder) + ": can't be written: " + error.code().message());
    }
}

} // namespace rigmyride
