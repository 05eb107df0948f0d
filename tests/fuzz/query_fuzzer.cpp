#include "app/options/answerer.h"
#include "tests/support/showroom.h"

/// Any line is refused, or answered with selectable objects alone.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace lariat;
    static const SceneIndex index{Scene(test::showroom())};
    static const cli::Answerer answerer(index, std::nullopt, std::nullopt, false);
    try {
        cli::PlaceQuery query = cli::parseQuery({reinterpret_cast<const char*>(data), size});
        if (query.options.mode == Mode::Visible) {
            query.viewport = glm::min(query.viewport, 64.0); // it casts a ray for each pixel
        }
        Progress progress;
        if (!(answerer.answer(query, progress).objects - (index.scene().objects() & index.scene().selectable()))
                 .empty()) {
            std::abort();
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
