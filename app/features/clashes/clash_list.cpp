#include "app/features/clashes/clash_list.h"

#include "app/editor/editor.h"
#include "app/ui/theme.h"
#include "core/scene/measure.h"

#include <unordered_map>

namespace lariat {
namespace {

// The internal id of a pair's row is one more than the row of its group.
constexpr quintptr groupRowId = 0;

NodeId partnerOf(const ObjectPair& pair, NodeId object) {
    return pair.a == object ? pair.b : pair.a;
}

constexpr std::size_t mostMarks = 200;

bool encloses(const Box& outer, const Box& inner) {
    const Box roomy{outer.min - touchingGap, outer.max + touchingGap};
    return roomy.contains(inner.min) && roomy.contains(inner.max);
}

} // namespace

PairGroups PairGroups::of(std::vector<ObjectPair> pairs, const NodeSet& first) {
    std::unordered_map<NodeId, std::size_t> counts;
    for (const ObjectPair& pair : pairs) {
        ++counts[pair.a];
        ++counts[pair.b];
    }
    std::vector<Group> groups;
    std::unordered_map<NodeId, std::size_t> places;
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        const ObjectPair& pair = pairs[i];
        const NodeId owner = first.contains(pair.b) && counts[pair.b] > counts[pair.a] ? pair.b : pair.a;
        const auto [place, isNew] = places.try_emplace(owner, groups.size());
        if (isNew) {
            groups.push_back({owner});
        }
        groups[place->second].pairs.push_back(i);
    }
    std::ranges::stable_sort(groups, std::greater(), [](const Group& group) { return group.pairs.size(); });
    return {std::move(pairs), std::move(groups)};
}

void ClashList::setPairs(std::shared_ptr<const PairGroups> pairs, bool withGaps) {
    beginResetModel();
    found_ = std::move(pairs);
    withGaps_ = withGaps;
    endResetModel();
}

const PairGroups::Group& ClashList::groupOf(const QModelIndex& row) const {
    return found_->groups.at(row.internalId() == groupRowId ? row.row() : row.internalId() - 1);
}

std::span<const std::uint32_t> ClashList::pairsOf(const QModelIndex& row) const {
    const std::span all(groupOf(row).pairs);
    return row.internalId() == groupRowId ? all : all.subspan(row.row(), 1);
}

ClashList::Focus ClashList::focusOf(const QModelIndex& row) const {
    if (!row.isValid()) {
        return {};
    }
    Focus focus{groupOf(row).object};
    for (const std::uint32_t pair : pairsOf(row)) {
        focus.others.insert(partnerOf(found_->pairs[pair], focus.object));
        focus.places.push_back(found_->pairs[pair].at);
    }
    return focus;
}

QModelIndex ClashList::rowOf(NodeId object, NodeId other) const {
    for (int row = 0; row < rowCount(); ++row) {
        const PairGroups::Group& group = found_->groups[row];
        if (other == none && group.object == object) {
            return index(row, 0);
        }
        const auto pair = std::ranges::find_if(group.pairs, [&](std::uint32_t i) {
            return std::minmax(found_->pairs[i].a, found_->pairs[i].b) == std::minmax(object, other);
        });
        if (pair != group.pairs.end()) {
            return index(static_cast<int>(pair - group.pairs.begin()), 0, index(row, 0));
        }
    }
    return {};
}

QModelIndex ClashList::index(int row, int column, const QModelIndex& parent) const {
    const quintptr id = parent.isValid() ? static_cast<quintptr>(parent.row()) + 1 : groupRowId;
    return hasIndex(row, column, parent) ? createIndex(row, column, id) : QModelIndex();
}

QModelIndex ClashList::parent(const QModelIndex& child) const {
    return child.internalId() == groupRowId ? QModelIndex()
                                            : createIndex(static_cast<int>(child.internalId() - 1), 0, groupRowId);
}

int ClashList::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return static_cast<int>(found_->groups.size());
    }
    return parent.internalId() == groupRowId && parent.column() == 0 ? static_cast<int>(pairsOf(parent).size()) : 0;
}

QVariant ClashList::data(const QModelIndex& row, int role) const {
    const bool isGroup = row.internalId() == groupRowId;
    const ObjectPair& pair = found_->pairs[pairsOf(row).front()];
    const NodeId object = groupOf(row).object;
    if (row.column() == 0) {
        const NodeId id = isGroup ? object : partnerOf(pair, object);
        const QString name = displayName(scene_.name(id));
        if (role == Qt::ToolTipRole && scene_.parent(id) != none) {
            return tr("%1, in %2").arg(name, displayName(scene_.name(scene_.parent(id))));
        }
        return role == Qt::DisplayRole || role == Qt::ToolTipRole ? name : QVariant();
    }
    switch (role) {
    case Qt::DisplayRole:
        return isGroup ? formatCount(pairsOf(row).size())
                       : (withGaps_ ? formatLength(pair.gap, std::max(pair.gap, 1e-3)) : QString());
    case Qt::ForegroundRole:
        return theme::dimText;
    case Qt::TextAlignmentRole:
        return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    default:
        return {};
    }
}

Appearance appearanceOf(const ClashList::Focus& focus, const Scene& scene) {
    const NodeSet object{focus.object};
    Appearance look{.paints = {{focus.others, {0x3f, 0xb8, 0x8a}}, {object, {0xe8, 0x55, 0x5f}}},
                    .ghosted = scene.objects() - focus.others - object};
    for (const NodeId other : focus.others) {
        if (encloses(scene.looseBounds(focus.object), scene.looseBounds(other))) {
            look.ghosted.insert(focus.object);
        } else if (encloses(scene.looseBounds(other), scene.looseBounds(focus.object))) {
            look.ghosted.insert(other);
        }
    }
    look.marks = focus.places;
    look.marks.resize(std::min(look.marks.size(), mostMarks));
    return look;
}

Box boxToFrame(const ClashList::Focus& focus, const Scene& scene) {
    const Box object = tightBounds(scene, {focus.object});
    const Box others = tightBounds(scene, focus.others);
    Box both = object;
    both.add(others);
    Box smaller = object.diagonal() < others.diagonal() ? object : others;
    for (const Vec3& place : focus.places) {
        smaller.add(place);
    }
    const double room = 1.5 * smaller.diagonal();
    return room > 0 ? both.intersected({smaller.min - room, smaller.max + room}) : both;
}

Box boxOfPlaces(const ClashList::Focus& focus, const Scene& scene) {
    const double room = boxToFrame(focus, scene).diagonal() / 60;
    Box box;
    for (const Vec3& place : focus.places) {
        box.add(Box::around(place, Vec3(room)));
    }
    return box;
}

} // namespace lariat
