#include "batch/job.hpp"

#include "core/sha256.hpp"
#include "core/text.hpp"

#include <rigmyride/error.hpp>

#include <nlohmann/json.hpp>

namespace rigmyride {

using Json = nlohmann::json;

std::string encodeJob(const Job& job) {
    // Escaped, since a file's name need not be UTF-8.
    return Json{{"id", percentEncoded(job.id)},
                {"input", percentEncoded(toText(job.input))},
                {"output", percentEncoded(toText(job.output))},
                {"options", job.options},
                {"threads", job.threads},
                {"seconds", job.seconds},
                {"gigabytes", job.gigabytes},
                {"force", job.force},
                {"origin", percentEncoded(toText(job.origin))}}
        .dump(-1, ' ', true, Json::error_handler_t::replace);
}

Job decodeJob(std::string_view line) {
    try {
        const Json json = Json::parse(line);
        const auto text = [&](const char* key) { return percentDecoded(json.at(key).get<std::string>()); };
        return {text("id"),
                text("id"),
                toPath(text("input")),
                toPath(text("output")),
                json.at("options"),
                json.at("threads"),
                json.at("seconds"),
                json.at("gigabytes"),
                json.at("force"),
                toPath(percentDecoded(json.value("origin", "")))};
    } catch (const Json::exception& error) {
        throw Error(ErrorKind::Usage, std::string("not a job: ") + error.what());
    }
}

bool BatchShard::holds(const Job& job) const {
    return std::stoul(sha256(job.id).substr(0, 8), nullptr, 16) % parts == part % parts;
}

} // namespace rigmyride
