#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct zip; // NOLINT(readability-identifier-naming): libzip's name.

namespace rigmyride {

/// Throws Unreadable if the archive is damaged, or if all that is read from it passes the limit.
class ZipArchive {
public:
    /// `bytes` must outlive this.
    explicit ZipArchive(std::string_view bytes);

    /// None if there is no such file, in any letter case.
    std::optional<std::string> read(const std::string& name);

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::size_t unpacked_ = 0;
};

} // namespace rigmyride
