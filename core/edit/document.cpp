#include "core/edit/document.h"

namespace lariat {

void Document::reset(SceneIndex index, const NodeSet& selection) {
    History::reset(std::move(index), selection);
    announce(Changes::all());
}

void Document::adopt(History copy, const Changes& changes) {
    History::operator=(std::move(copy));
    announce(changes);
}

void Document::announce(const Changes& changes) {
    if (changes != Changes()) {
        Q_EMIT changed(changes);
    }
}

} // namespace lariat
