#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/operation.h"
#include "gpu/commands.h"
#include "voxel/layout.h"

namespace scree {

class WorldStore;

/// The context that a job gets for recording one step.
struct Step {
    WorldStore& store;
    gpu::Commands& commands;
    WorldRef world;
    uint64_t cursor;   ///< The job's own progress counter, from 0. The job advances it.
    uint64_t tick;     ///< The world's tick at this point of the queue. The job may advance it.
    bool last = true;  ///< The job clears this to be asked for another step.
};

/// GPU work in a world's queue. It is recorded in steps, and a step either happens whole or changes nothing.
/// After a step has stalled, it and all later ones are recorded again, with `cursor` and `tick` as they were.
class Job {
public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    virtual Result<> record(Step& step) = 0;
    /// Whether the step at `cursor` has to see the status that all earlier steps left.
    [[nodiscard]] virtual bool waits_at(uint64_t /*cursor*/) const { return false; }
    /// Called, before finish(), when the step at `cursor` does not fit the memory budget. The job ends with
    /// the world at `tick`.
    virtual void abandon(uint64_t /*cursor*/, uint64_t /*tick*/) {}
    /// Called once: after the last step has finished, or with the reason why the rest will not run.
    virtual void finish(const Result<>& outcome) = 0;
};

/// A job that yields a T for its ticket.
template <class T>
class JobFor : public Job {
public:
    using Outcome = std::optional<Result<T>>;

    void finish(const Result<>& outcome) override {
        *outcome_ = outcome ? yield() : Result<T>(outcome.error());
    }
    /// Shared, so that the job and its buffers can go before the ticket is read.
    [[nodiscard]] const std::shared_ptr<Outcome>& outcome() const { return outcome_; }

protected:
    virtual Result<T> yield() = 0;

private:
    std::shared_ptr<Outcome> outcome_ = std::make_shared<Outcome>();
};

using RecordStep = std::function<void(Step&)>;

/// A job of these steps, of which there must be at least one. `finished`, if given, is told its outcome
/// before any later job finishes.
std::shared_ptr<JobFor<void>> make_job(std::vector<RecordStep> steps,
                                       std::function<void(const Result<>&)> finished = {});
inline std::shared_ptr<JobFor<void>> make_job(RecordStep step,
                                              std::function<void(const Result<>&)> finished = {}) {
    return make_job(std::vector<RecordStep>{std::move(step)}, std::move(finished));
}

}  // namespace scree
