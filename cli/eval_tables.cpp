#include "eval_tables.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rigmyride::cli {
namespace {

using Json = nlohmann::ordered_json;
using Row = std::vector<std::string>;

std::string percent(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char character : printable(text)) {
        if (std::string_view("\\|<>&`*[").find(character) != std::string_view::npos) safe += '\\';
        safe += character;
    }
    return safe;
}

std::string table(std::vector<Row> rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (Row& row : rows)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], (row[column] = escaped(row[column])).size());
    Row& rule = *rows.emplace(rows.begin() + 1);
    for (const std::size_t width : widths)
        rule.emplace_back(width, '-');
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            text += fmt::format("| {:<{}} ", row[column], widths[column]);
        text += "|\n";
    }
    return text;
}

struct Summary {
    double truePositive = 0;
    double falsePositive = 0;
    double sameCount = 0;
    double moreWheels = 0;
};

Summary summarize(const EvalRun& run, Capture Evaluation::* stage) {
    Summary sum;
    const double weight = 1 / static_cast<double>(run.vehicles.size());
    for (const Evaluation& vehicle : run.vehicles) {
        const Capture& capture = vehicle.*stage;
        sum.truePositive += weight * capture.truePositive;
        sum.falsePositive += weight * capture.falsePositive;
        sum.sameCount += capture.wheels == vehicle.trueWheels ? weight : 0;
        sum.moreWheels += capture.wheels > vehicle.trueWheels ? weight : 0;
    }
    return sum;
}

} // namespace

std::string accuracyTable(const EvalRun& run) {
    std::vector<Row> rows{{"Model", "Wheels", "Created", "Segmentation TP", "Segmentation FP",
                           "Optimization TP", "Optimization FP", "Front"}};
    for (const Evaluation& each : run.vehicles)
        rows.push_back({each.name, std::to_string(each.trueWheels), std::to_string(each.optimized.wheels),
                        percent(each.segmented.truePositive), percent(each.segmented.falsePositive),
                        percent(each.optimized.truePositive), percent(each.optimized.falsePositive),
                        each.isFrontRight ? "right" : "wrong"});
    const Summary before = summarize(run, &Evaluation::segmented);
    const Summary after = summarize(run, &Evaluation::optimized);
    const std::size_t count = run.vehicles.size();
    rows.push_back(
        {"Average", "", fmt::format("{:.0f} of {}", after.sameCount * static_cast<double>(count), count),
         percent(before.truePositive), percent(before.falsePositive), percent(after.truePositive),
         percent(after.falsePositive),
         fmt::format("{} of {}", std::ranges::count(run.vehicles, true, &Evaluation::isFrontRight), count)});
    return table(rows);
}

std::string timeTable(const EvalRun& run) {
    const auto longest = std::ranges::max_element(run.vehicles, {},
                                                  [](const Evaluation& each) { return each.seconds.size(); });
    std::vector<Row> rows{{"Model", "Faces"}};
    for (const auto& [stage, seconds] : longest->seconds)
        rows.front().push_back(stage + " (s)");
    for (const Evaluation& each : run.vehicles) {
        Row row{each.name, std::to_string(each.triangles)};
        for (const auto& [stage, seconds] : each.seconds)
            row.push_back(fmt::format("{:.2f}", seconds));
        row.resize(rows.front().size());
        rows.push_back(row);
    }
    return table(rows);
}

std::string sweepTable(const std::vector<EvalRun>& runs) {
    std::vector<Row> rows(1);
    for (const auto& [name, value] : runs.front().swept)
        rows.front().push_back(name);
    rows.front().insert(rows.front().end(), {"TP", "FP", "Same count", "More wheels"});
    for (const EvalRun& run : runs) {
        Row& row = rows.emplace_back();
        for (const auto& [name, value] : run.swept)
            row.push_back(value);
        const Summary sum = summarize(run, &Evaluation::segmented);
        row.insert(row.end(), {percent(sum.truePositive), percent(sum.falsePositive), percent(sum.sameCount),
                               percent(sum.moreWheels)});
    }
    return table(rows);
}

std::string evalJson(const std::vector<EvalRun>& runs, bool segmentOnly) {
    std::vector<std::pair<const char*, Capture Evaluation::*>> stages{
        {"segmentation", &Evaluation::segmented}};
    if (!segmentOnly) stages.emplace_back("optimization", &Evaluation::optimized);
    Json all = Json::array();
    for (const EvalRun& run : runs) {
        Json entry{{"swept", run.swept}};
        for (const auto& [name, stage] : stages) {
            const Summary sum = summarize(run, stage);
            entry[name] = {{"tp", sum.truePositive},
                           {"fp", sum.falsePositive},
                           {"same_count", sum.sameCount},
                           {"more_wheels", sum.moreWheels}};
        }
        for (const Evaluation& each : run.vehicles) {
            Json vehicle{{"name", each.name}, {"faces", each.triangles}, {"wheels", each.trueWheels}};
            for (const auto& [name, stage] : stages)
                vehicle[name] = {{"wheels", (each.*stage).wheels},
                                 {"tp", (each.*stage).truePositive},
                                 {"fp", (each.*stage).falsePositive}};
            if (!segmentOnly) vehicle["front_is_right"] = each.isFrontRight;
            for (const auto& [stage, seconds] : each.seconds)
                vehicle["seconds"][stage] = seconds;
            entry["vehicles"].push_back(vehicle);
        }
        all.push_back(entry);
    }
    return Json{{"version", 1}, {"runs", all}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace rigmyride::cli
