#include "host/download.hpp"

#include "core/sha256.hpp"
#include "core/text.hpp"
#include "host/files.hpp"
#include "host/platform.hpp"

#include <rigmyride/error.hpp>

#include <curl/curl.h>
#include <fmt/format.h>

#include <fstream>
#include <thread>

namespace rigmyride {
namespace {

namespace fs = std::filesystem;

constexpr int attempts = 5;

struct Transfer {
    std::ofstream stream;
    curl_off_t resumedAt = 0;
    std::function<void(double, double)> progress;
};

struct Outcome {
    CURLcode code = CURLE_OK;
    long status = 0;
};

std::size_t onData(char* data, std::size_t size, std::size_t count, void* context) {
    std::ofstream& stream = static_cast<Transfer*>(context)->stream;
    return stream.write(data, static_cast<std::streamsize>(size * count)) ? size * count : 0;
}

int onProgress(void* context, curl_off_t total, curl_off_t bytes, curl_off_t /*toSend*/,
               curl_off_t /*sent*/) {
    const Transfer& transfer = *static_cast<Transfer*>(context);
    if (total > 0)
        transfer.progress(static_cast<double>(transfer.resumedAt + bytes),
                          static_cast<double>(transfer.resumedAt + total));
    return 0;
}

Outcome append(const std::string& address, const fs::path& part,
               const std::function<void(double, double)>& progress) {
    Transfer transfer{std::ofstream(part, std::ios::binary | std::ios::app), 0, progress};
    if (!transfer.stream) return {CURLE_WRITE_ERROR};
    transfer.resumedAt = static_cast<curl_off_t>(fs::file_size(part));

    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(), curl_easy_cleanup);
    CURL* curl = owner.get();
    curl_easy_setopt(curl, CURLOPT_URL, address.c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 30L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 60L);
    curl_easy_setopt(curl, CURLOPT_RESUME_FROM_LARGE, transfer.resumedAt);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, onData);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, onProgress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    // The curl command reads these for networks with a certificate authority of their own; the library
    // doesn't.
    for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"})
        if (const auto bundle = environmentVariable(name))
            curl_easy_setopt(curl, CURLOPT_CAINFO, bundle->c_str());

    Outcome outcome{curl_easy_perform(curl)};
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &outcome.status);
    return transfer.stream.flush() ? outcome : Outcome{CURLE_WRITE_ERROR};
}

/// The cause of the failure, or nothing if `part` is now the right file.
std::string attempt(std::span<const std::string> addresses, const fs::path& part, std::string_view checksum,
                    const std::function<void(double, double)>& progress) {
    Outcome outcome;
    for (const std::string& address : addresses) {
        outcome = append(address, part, progress);
        if (outcome.status != 403 && outcome.status != 404) break;
    }
    if (outcome.code == CURLE_WRITE_ERROR)
        throw Error(ErrorKind::BadOutput, toText(part) + ": can't be written");
    const bool cannotResume = outcome.code == CURLE_RANGE_ERROR || outcome.status == 416;
    if (outcome.code != CURLE_OK && !cannotResume)
        return outcome.status >= 400 ? fmt::format("the server answered {}", outcome.status)
                                     : curl_easy_strerror(outcome.code);
    if (sha256(readFile(part)) == checksum) return {};
    fs::remove(part);
    return "what arrived has the wrong checksum";
}

} // namespace

void download(std::span<const std::string> addresses, const fs::path& target, std::string_view checksum,
              const std::function<void(double bytes, double total)>& progress) {
    const fs::path part = fs::path(target) += ".part";
    std::string failure;
    try {
        fs::create_directories(target.parent_path());
        for (int count = 0; count < attempts; ++count) {
            if (count > 1) std::this_thread::sleep_for(std::chrono::milliseconds(125 << count));
            failure = attempt(addresses, part, checksum, progress);
            if (failure.empty()) {
                fs::rename(part, target);
                return;
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw Error(ErrorKind::BadOutput,
                    fmt::format("{}: can't be written: {}", toText(target), error.code().message()));
    }
    throw Error(ErrorKind::BadInput,
                fmt::format("{}: can't be downloaded: {}. Run the command again to resume", addresses.front(),
                            failure));
}

} // namespace rigmyride
