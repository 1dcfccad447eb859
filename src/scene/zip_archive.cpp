#include "scene/zip_archive.hpp"

#include "scene/limits.hpp"

#include <zip.h>

#include <algorithm>

namespace rigmyride {

ZipArchive::ZipArchive(std::string_view bytes) : archive_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    throw Unreadable("the file is truncated or damaged: it is no whole zip archive");
}

std::optional<std::string> ZipArchive::read(const std::string& name) {
    zip_stat_t entry;
    if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0) return std::nullopt;
    unpacked_ += std::min<std::size_t>(entry.size, mostUnpackedBytes + 1);
    checkLimit(unpacked_, mostUnpackedBytes, "bytes when unpacked");
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
    // The checksum is compared only when a read meets the end.
    std::string bytes(entry.size, '\0');
    char beyond = 0;
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        zip_fread(file.get(), &beyond, 1) != 0)
        throw Unreadable("its part '" + name + "' is damaged or encrypted");
    return bytes;
}

} // namespace rigmyride
