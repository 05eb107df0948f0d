#include "app/recipe/recipe.h"
#include "core/base/error.h"
#include "core/io/document/format.h"
#include "tests/support/showroom.h"

/// Any text is refused, or leaves a scene that a document can hold. Steps that write are only read.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    static const SceneIndex index{Scene(test::showroom())};
    const QString text = QString::fromUtf8(QByteArrayView(data, static_cast<qsizetype>(size)));
    OutputFolder nowhere({});
    Progress progress;
    RecipeRun run{Document(index, {}, 0), "a \"name\"", nowhere, progress};
    try {
        const Recipe recipe(text, "fuzzed");
        const bool slow = text.count('\n') > 12 || text.contains("visible"); // a step can double the scene
        if (recipe.writes() || slow) {
            return 0;
        }
        recipe.apply(run);
    } catch (const Error&) {
        return 0;
    }
    std::ignore = decode(encode(contentsOf(run.document.scene(), run.document.selection(), {})));
    return 0;
}
