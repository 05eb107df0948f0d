#pragma once

#include <QtGlobal>

#include <algorithm>

namespace lariat::test {

/// LARIAT_TEST_ROUNDS multiplies the number of seeds, for a longer search.
inline int rounds(int usual) {
    return usual * std::max(1, qEnvironmentVariableIntValue("LARIAT_TEST_ROUNDS"));
}

} // namespace lariat::test
