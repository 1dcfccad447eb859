#include "host/files.hpp"
#include "host/process.hpp"
#include "host/scene_file.hpp"
#include "host/signals.hpp"
#include "scene/read_scene.hpp"

#include <rigmyride/error.hpp>

#include <gtest/gtest.h>

#include <csignal>

namespace rigmyride {
namespace {

TEST(SceneInMemory, ReadsNoCompanionThoughItLiesThere) {
    const auto folder = std::filesystem::path(testing::TempDir()) / "rigmyride-companions";
    replaceFile(folder / "a.mtl", "newmtl a\nKd 1 0 0\n");
    replaceFile(folder / "a.bin", std::string(36, '\0'));
    const std::string obj = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    Warnings warnings;
    EXPECT_EQ(readSceneFile(folder / "a.obj", obj, warnings).companions, std::vector<std::string>{"a.mtl"});
    EXPECT_TRUE(warnings.messages().empty());
    EXPECT_TRUE(readSceneInMemory(folder / "a.obj", obj, warnings).companions.empty());
    EXPECT_EQ(warnings.messages().size(), 1U);

    const std::string gltf = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "a.bin"}]})";
    try {
        readSceneInMemory(folder / "a.gltf", gltf, warnings);
        ADD_FAILURE() << "it was read";
    } catch (const Error& error) {
        EXPECT_TRUE(std::string_view(error.what()).ends_with("embed it, as GLB and USDZ do")) << error.what();
    }
    std::filesystem::remove_all(folder);
}

TEST(Process, SaysWhatCannotStart) {
    EXPECT_THROW(Process("no-such-program", {}), std::system_error);
}

#ifndef _WIN32
TEST(Process, PassesArgumentsAsTheyAre) {
    const Outcome outcome = Process("printf", {"[%s]", "a b", "$HOME;*", "", "\"\xe9"}).finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.output, "[a b][$HOME;*][][\"\xe9]");
}

TEST(Process, TellsASignalFromAnExitStatus) {
    const Outcome exited = Process("sh", {"-c", "exit 4"}).finish();
    EXPECT_TRUE(exited.is(ExitStatus::BadFile));
    EXPECT_EQ(exited.ending, "exit status 4");
    const Outcome killed = Process("sh", {"-c", "kill -9 $$"}).finish();
    EXPECT_EQ(killed.status, std::nullopt);
    EXPECT_EQ(killed.ending, "signal 9");
}

TEST(Process, TakesMoreThanAPipeHoldsOnBothStreams) {
    const std::string whole = Process("seq", {"100000"}).finish().output;
    ASSERT_TRUE(whole.ends_with("99999\n100000\n"));
    Process child("sh", {"-c", "seq 100000 >&2; seq 100000; seq 100000 >&2"});
    std::string output;
    for (const std::size_t size : {3U, 0U, 300'000U, 8U}) {
        std::string part(size, '?');
        EXPECT_EQ(child.read(part), size);
        output += part;
    }
    const Outcome outcome = child.finish();
    EXPECT_TRUE(output + outcome.output == whole);
    EXPECT_TRUE(outcome.errors == whole + whole);
}

TEST(Process, EndsAChildThatIsNotFinished) {
    int number = 0;
    {
        Process child("sh", {"-c", "printf %9d $$; exec sleep 100000"});
        std::string text(9, ' ');
        ASSERT_EQ(child.read(text), text.size());
        number = std::stoi(text);
    }
    EXPECT_NE(kill(number, 0), 0);
}
#endif

volatile std::sig_atomic_t heard = 0;

TEST(InterruptionGuard, LeavesSignalsToTheHostProgram) {
    for (const int number : {SIGINT, SIGTERM}) {
        const auto previous = std::signal(number, [](int arrived) { heard = arrived; });
        {
            const InterruptionGuard guard;
            std::raise(number);
            EXPECT_EQ(int{heard}, number);
        }
        std::signal(number, previous);
    }
}

} // namespace
} // namespace rigmyride
