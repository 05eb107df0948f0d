#pragma once

#include <QTest>

namespace lariat::test {

/// In milliseconds. Only a hang takes so long, under a sanitizer too.
inline constexpr int patience = 120'000;

} // namespace lariat::test

#define LARIAT_TRY_VERIFY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, lariat::test::patience)
#define LARIAT_TRY_VERIFY2(condition, text) QTRY_VERIFY2_WITH_TIMEOUT(condition, text, lariat::test::patience)
#define LARIAT_TRY_COMPARE(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, lariat::test::patience)
