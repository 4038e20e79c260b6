// Runs the program on a copy of one folder of tests/cli/inputs.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/program.h"
#include "support/heavy_formats.h"

namespace scree::test {

class Inputs : public Program {
protected:
    explicit Inputs(const char* kind) {
        copy(source_path("tests/cli/inputs") / kind, folder_.path(),
             std::filesystem::copy_options::recursive);
    }

    /// The --json report of a run that must succeed.
    nlohmann::json report(Words arguments) {
        arguments.emplace_back("--json");
        return nlohmann::json::parse(output_of(arguments));
    }

    /// What a run that must succeed tells the user on standard error.
    std::string remarks(const Words& arguments) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.err;
    }
};

}  // namespace scree::test
