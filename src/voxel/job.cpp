#include "voxel/job.h"

namespace scree {
namespace {

class ListedSteps final : public JobFor<void> {
public:
    ListedSteps(std::vector<RecordStep> steps, std::function<void(const Result<>&)> finished)
        : steps_(std::move(steps)), finished_(std::move(finished)) {}

    Result<> record(Step& step) override {
        steps_[step.cursor](step);
        step.last = ++step.cursor == steps_.size();
        return {};
    }
    void finish(const Result<>& outcome) override {
        if (finished_) finished_(outcome);
        JobFor::finish(outcome);
    }

private:
    Result<> yield() override { return {}; }

    std::vector<RecordStep> steps_;
    std::function<void(const Result<>&)> finished_;
};

}  // namespace

std::shared_ptr<JobFor<void>> make_job(std::vector<RecordStep> steps,
                                       std::function<void(const Result<>&)> finished) {
    return std::make_shared<ListedSteps>(std::move(steps), std::move(finished));
}

}  // namespace scree
