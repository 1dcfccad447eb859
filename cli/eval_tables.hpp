#pragma once

#include "evaluate/evaluation.hpp"

namespace rigmyride::cli {

/// Every vehicle's result under one combination of settings.
struct EvalRun {
    std::map<std::string, std::string> swept;
    std::vector<Evaluation> vehicles;
};

/// The paper's tables 2 and 1, in Markdown.
std::string accuracyTable(const EvalRun& run);
std::string timeTable(const EvalRun& run);
/// Appendix A's columns, with a row for each run.
std::string sweepTable(const std::vector<EvalRun>& runs);

std::string evalJson(const std::vector<EvalRun>& runs, bool segmentOnly);

} // namespace rigmyride::cli
