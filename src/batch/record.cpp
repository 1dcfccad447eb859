#include "batch/record.hpp"

#include "core/sha256.hpp"
#include "host/files.hpp"

#include <rigmyride/error.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace rigmyride {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReviewReason, code, message, wheel)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Record, status, fingerprint, companions, message, warnings, needsReview,
                                   wheels, length, mass, ownsFolder)

namespace {

using Json = nlohmann::json;

constexpr std::array statusNames{"needs_review", "failed", "no_wheels", "pending", "rigged"};

std::filesystem::path recordFile(const Job& job) {
    return recordsFolder(job.output) / (sha256(job.id).substr(0, 32) + ".json");
}

} // namespace

std::string_view nameOf(Status status) {
    return statusNames.at(static_cast<std::size_t>(status));
}

std::filesystem::path recordsFolder(const std::filesystem::path& output) {
    return output / ".batch";
}

std::optional<Record> loadRecord(const Job& job) {
    try {
        const auto record = Json::parse(readFile(recordFile(job))).get<Record>();
        return static_cast<std::size_t>(record.status) < statusNames.size() ? record : Record{};
    } catch (const Error&) {
        return std::nullopt;
    } catch (const Json::exception&) {
        return Record{};
    }
}

void saveRecord(const Job& job, const Record& record) {
    replaceFile(recordFile(job), Json(record).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string describe(const Record& record) {
    if (record.status == Status::Pending) return "not done yet";
    if (!record.hasRig()) return record.message;
    return fmt::format("{} wheel{}, {:.2f} m, {:.{}f} kg{}", record.wheels, record.wheels == 1 ? "" : "s",
                       record.length, record.mass, record.mass < 10 ? 2 : 0,
                       record.status == Status::Review ? ", needs review" : "");
}

} // namespace rigmyride
