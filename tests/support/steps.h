#pragma once

#include "core/document/document.h"

namespace lariat::test {

inline Changes goTo(Document& document, std::size_t steps) {
    Changes changes;
    document.goTo(steps, changes);
    return changes;
}

inline Changes undo(Document& document) {
    return goTo(document, std::max<std::size_t>(document.history().done(), 1) - 1);
}

} // namespace lariat::test
