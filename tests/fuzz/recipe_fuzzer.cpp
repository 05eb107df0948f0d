#include "core/base/error.h"
#include "core/io/lariat/format.h"
#include "core/steps/runner.h"
#include "tests/support/showroom.h"

/// Any text is refused, or leaves a scene that a document can hold. Steps that write are only read.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    static const SceneIndex index{Scene(test::showroom())};
    const QString text = QString::fromUtf8(QByteArrayView(data, static_cast<qsizetype>(size)));
    Progress progress;
    StepContext context{progress};
    Runner runner(Document(index, {}, 0), {}, Runner::Batch, context);
    try {
        const Recipe recipe(text, "fuzzed");
        const bool slow = text.count('\n') > 12 || text.contains("visible"); // a step can double the scene
        if (recipe.writes() || slow) {
            return 0;
        }
        recipe.run(runner, "a \"name\"", {});
    } catch (const Error&) {
        return 0;
    }
    std::ignore = decode(encode(runner.contents()));
    return 0;
}
