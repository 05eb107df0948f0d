#include "core/steps/selector.h"
#include "tests/support/showroom.h"

/// Any line is refused, or answered with selectable objects alone.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    static const SceneIndex index{Scene(test::showroom())};
    static const Selector selector(index, std::nullopt, std::nullopt);
    try {
        SelectStep query = parseJsonQuery({reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)});
        if (query.rules.mode == Mode::Visible) {
            query.viewpoint.viewport = glm::min(query.viewpoint.size(), 64.0); // it casts a ray for each pixel
        }
        Progress progress;
        if (!(selector.answer(query, progress).objects - (index.scene().objects() & index.scene().selectable()))
                 .empty()) {
            std::abort();
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
