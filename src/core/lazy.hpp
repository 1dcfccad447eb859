#pragma once

#include "core/parallel.hpp"

#include <mutex>
#include <optional>

namespace rigmyride {

/// A value that is made when a thread first asks for it.
template <class Value>
class Lazy {
public:
    template <class Make>
    const Value& get(const Make& make) const {
        // While it waited in a parallel loop of its own, this thread could take up a task that asks again.
        std::call_once(once_, [&] { withThreads(1, [&] { value_.emplace(make()); }); });
        return *value_; // NOLINT(bugprone-unchecked-optional-access): the call above has set it.
    }

private:
    mutable std::once_flag once_;
    mutable std::optional<Value> value_;
};

} // namespace rigmyride
