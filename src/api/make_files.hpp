#pragma once

#include "core/output_file.hpp"
#include "core/warnings.hpp"
#include "request/request.hpp"
#include "scene/scene.hpp"

#include <rigmyride/rig.hpp>

// What rigging a file and rigging memory have in common.
namespace rigmyride {

/// Checks the options, with those of the corrections file `name` if there is its `text`. Throws Error.
Request requestWith(Options options, std::optional<std::string_view> text, const std::string& name);

struct Input {
    std::filesystem::path path; ///< For messages.
    Scene scene;
    Source source;
    Warnings warnings;
};

struct MadeFiles {
    Rig rig;
    std::vector<OutputFile> files; ///< Those that weren't asked for have no bytes.
};

/// Rigs the input, and encodes all that goes into the rig's folder. Throws Error.
MadeFiles makeFiles(Input input, Request request, const Options& options);

} // namespace rigmyride
