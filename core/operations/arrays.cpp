#include "core/operations/arrays.h"

#include "core/base/error.h"
#include "core/document/growth.h"
#include "core/operations/structure.h"
#include "core/operations/transforms.h"
#include "core/scene/hierarchy.h"

namespace lariat {

Edit numberedCopies(const Scene& scene, const NodeSet& nodes, std::size_t count,
                    const std::function<Affine(std::size_t)>& change, Progress& progress) {
    Edit edit(scene, Text::tr("Make copies"));
    const NodeSet copied = withDescendants(scene, nodes);
    const std::size_t each = copied.size();
    if (count < 2 || each == 0) {
        return edit;
    }
    Growth(scene).addCopies(copied, count - 1);
    const auto numbered = [&, digits = std::to_string(count).size()](NodeId id, std::size_t place) {
        const std::string number = std::to_string(place + 1);
        return scene.name(id) + ' ' + std::string(digits - number.size(), '0') + number;
    };
    edit.selection = nodes;
    for (const NodeId top : topmost(scene, nodes)) {
        const Affine intoParent = intoSpaceOf(scene, scene.parent(top));
        edit.patch.names.set(top, numbered(top, 0));
        for (std::size_t place = 1; place < count; ++place) {
            progress.report(edit.patch.additions.size(), each * (count - 1));
            Node copy = scene.data().node(top);
            copy.name = numbered(top, place);
            copy.local = localAfter(scene, top, change(place), intoParent);
            edit.selection->insert(addCopy(edit, scene, top, std::move(copy)));
        }
    }
    return edit;
}

} // namespace lariat
