#include "app/features/outliner/outliner_model.h"

#include "app/ui/fields.h"
#include "core/operations/naming.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include "core/scene/ifc_elements.h"
#include <QDir>

namespace lariat {
namespace {

/// A single model is opened for as long as there is no choice, and a building down to its storeys.
NodeSet unfoldedAtFirst(const Scene& scene) {
    NodeSet unfolded;
    const auto order = scene.order();
    for (std::size_t i = 0; i < order.size() && scene.subtree(order[i]).size() == order.size() - i; ++i) {
        unfolded.insert(order[i]);
    }
    for (std::size_t i = 0; !unfolded.empty() && i < order.size();) {
        const NodeId id = order[i];
        if (isSpatialStructure(scene, id) && ifcClassOf(scene, id) != "IfcBuildingStorey") {
            unfolded.insert(id);
        }
        i += unfolded.contains(id) ? 1 : scene.subtree(id).size();
    }
    return unfolded;
}

} // namespace

OutlinerModel::OutlinerModel(Editor& editor, QObject* parent) : QAbstractTableModel(parent), editor_(editor) {
    connect(&editor, &Editor::changed, this, &OutlinerModel::documentChanged);
    connect(&search_, &LiveSearch::answered, this, &OutlinerModel::showMatches);
    documentChanged(Changes::all());
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const NodeId id = nodeAt(index.row());
    const Scene& scene = editor_.scene();
    if (!exists(id)) {
        return {};
    }
    if (index.column() != NameColumn) {
        const bool hides = index.column() == ShownColumn;
        const bool set = (flagsOf(id) & flagOf(index.column())) != 0;
        const QString action =
            hides ? (set ? tr("Show (,)") : tr("Hide (,)")) : (set ? tr("Unlock (.)") : tr("Lock (.)"));
        return role == Qt::ToolTipRole || role == Qt::AccessibleTextRole ? action : QVariant();
    }
    switch (role) {
    case Qt::DisplayRole:
        return captionOf(id).text;
    case Qt::ToolTipRole:
        return tipOf(id);
    case Qt::EditRole:
        return Headings::isHeading(id) ? QString() : QString::fromStdString(scene.name(id));
    case Qt::AccessibleDescriptionRole:
        if (scene.markers().contains(id)) {
            return tr("marker, level %1").arg(depthOf(id) + 1);
        }
        return (scene.objects().contains(id)
                    ? tr("object, level %1")
                    : (isUnfolded(id) ? tr("open group, level %1") : tr("closed group, level %1")))
            .arg(depthOf(id) + 1);
    default:
        return {};
    }
}

OutlinerModel::Caption OutlinerModel::captionOf(NodeId id) const {
    if (Headings::isHeading(id)) {
        const std::string value = headings_->valueOf(id);
        return {value.empty() ? tr("No %1").arg(key_) : displayName(value),
                formatCount(headings_->objectsOf(id).size())};
    }
    const Scene& scene = editor_.scene();
    const Origin& origin = scene.origin(id);
    const QString name = editor_.nameOf(id);
    const bool isTop = origin.entity == 0 && !origin.reworked().piece;
    if (origin.model == none ||
        (!isTop && scene.parent(id) != none && scene.origin(scene.parent(id)).model == origin.model)) {
        return {name, displayName(propertyOf(scene, id, longNameKey)).simplified()};
    }
    const Model& model = scene.model(origin.model);
    const QFileInfo file(model.file.path);
    const QString label = displayName(model.label);
    const QString title =
        file.completeBaseName().toStdString() == model.label ? displayName(file.fileName().toStdString()) : label;
    const SourceState state = editor_.sourceWatch().stateOf(model);
    if (isTop && model.baseline && model.baseline->size() > 0 &&
        digestOf(scene.name(id)) == model.baseline->fingerprints.front().name) {
        return {title, name == label ? QString() : name, state};
    }
    return {name, name == title ? QString() : title, state};
}

QString OutlinerModel::tipOf(NodeId id) const {
    const auto [text, aside, state] = captionOf(id);
    if (state == SourceState::Unknown) {
        return Headings::isHeading(id) ? text : QStringList{editor_.nameOf(id), aside}.join('\n').trimmed();
    }
    const Model& model = editor_.scene().model(editor_.scene().origin(id).model);
    const std::array remarks{QString(), QString(), tr("The file has changed. The File menu reloads it."),
                             tr("The file is missing. Relink says where it is.")};
    return QStringList{editor_.nameOf(id), tr("Model: %1").arg(displayName(model.label)),
                       displayName(QDir::toNativeSeparators(model.file.path).toStdString()),
                       remarks.at(static_cast<std::size_t>(state))}
        .join('\n')
        .trimmed();
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.isValid() &&
                                                                             index.column() == NameColumn &&
                                                                             !Headings::isHeading(nodeAt(index.row())));
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const NodeId id = nodeAt(index.row());
    if (role != Qt::EditRole || id == none || value.toString().trimmed().isEmpty()) {
        return false;
    }
    afterTyping(this, editor_.deferred(
                          [this, id, name = value.toString()] { editor_.perform(op::Rename{name}, NodeSet{id}); }));
    return true;
}

int OutlinerModel::rowOf(NodeId id) const {
    const Scene& scene = editor_.scene();
    if (!exists(id)) {
        return -1;
    }
    const auto placeOf = [&](NodeId other) {
        if (Headings::isHeading(other)) {
            return std::pair<std::size_t, NodeId>(other, 0);
        }
        return std::pair<std::size_t, NodeId>(isGrouped() ? parentOf(other) : scene.position(other), other + 1);
    };
    const auto row = std::ranges::lower_bound(rows_, placeOf(id), {}, placeOf);
    return row != rows_.end() && *row == id ? static_cast<int>(row - rows_.begin()) : -1;
}

NodeSet OutlinerModel::between(int anchorRow, int row) const {
    const Scene& scene = editor_.scene();
    if (isGrouped()) {
        NodeSet objects;
        for (int each = std::min(row, anchorRow); each <= std::max(row, anchorRow); ++each) {
            if (const NodeId id = nodeAt(each); !Headings::isHeading(id)) {
                objects.insert(id);
            } else if (!isUnfolded(id)) {
                objects.insert(nodesOf(id).toVector());
            }
        }
        return objects;
    }
    const NodeId end = nodeAt(row);
    const NodeId after = nodeAt(std::max(row, anchorRow) + 1);
    NodeSet nodes{nodeAt(anchorRow)};
    if (row < anchorRow || !canUnfold(end) || !isUnfolded(end)) {
        nodes.insert(end);
    }
    for (int each = std::min(row, anchorRow); each <= std::max(row, anchorRow); ++each) {
        const NodeId id = nodeAt(each);
        const bool goesOn = after != none && scene.position(after) < scene.position(id) + scene.subtree(id).size();
        if (!goesOn && (!filter_ || inMatches_.contains(id))) {
            nodes.insert(id);
        }
    }
    return nodes;
}

NodeSet OutlinerModel::nodesOf(NodeId id) const {
    if (!Headings::isHeading(id)) {
        return {id};
    }
    NodeSet objects;
    objects.insert(headings_->objectsOf(id));
    return objects & (filter_ ? inMatches_ : editor_.scene().objects());
}

bool OutlinerModel::exists(NodeId id) const {
    return Headings::isHeading(id) ? headings_ && id < headings_->endId() : editor_.scene().nodes().contains(id);
}

NodeId OutlinerModel::parentOf(NodeId id) const {
    if (!isGrouped()) {
        return editor_.scene().parent(id);
    }
    return headings_ ? headings_->headingOf(id) : none;
}

int OutlinerModel::depthOf(NodeId id) const {
    if (isGrouped()) {
        return Headings::isHeading(id) ? 0 : 1;
    }
    return static_cast<int>(editor_.scene().depth(id));
}

NodeFlags OutlinerModel::flagsOf(NodeId id) const {
    return Headings::isHeading(id) ? headings_->stateOf(id).flags : editor_.scene().flags(id);
}

bool OutlinerModel::isSelected(NodeId id) const {
    return Headings::isHeading(id) ? exists(id) && headings_->stateOf(id).allSelected
                                   : editor_.selection().contains(id);
}

bool OutlinerModel::holdsSelected(NodeId id) const {
    return Headings::isHeading(id) ? headings_->stateOf(id).anySelected : holdsSelected_.contains(id);
}

bool OutlinerModel::canUnfold(NodeId id) const {
    return Headings::isHeading(id) || editor_.scene().subtree(id).size() > 1;
}

bool OutlinerModel::isUnfolded(NodeId id) const {
    return Headings::isHeading(id) ? unfoldedValues_.contains(headings_->valueOf(id)) : unfolded_.contains(id);
}

void OutlinerModel::fold(NodeId id, bool unfolded, bool deep) {
    if (!Headings::isHeading(id)) {
        setUnfolded(deep ? withDescendants(editor_.scene(), {id}) : NodeSet{id}, unfolded);
    } else if (unfolded ? unfoldedValues_.insert(headings_->valueOf(id)).second
                        : unfoldedValues_.erase(headings_->valueOf(id)) > 0) {
        layOut();
    }
}

void OutlinerModel::unfoldAround(NodeId id) {
    if (!isGrouped()) {
        setUnfolded(withAncestors(editor_.scene(), {id}) - NodeSet{id}, true);
    } else if (parentOf(id) != none) {
        fold(parentOf(id), true, false);
    }
}

void OutlinerModel::groupBy(const QString& key) {
    if (std::exchange(key_, key) != key) {
        headings_.reset();
        unfoldedValues_.clear();
        layOut();
        regroup();
    }
}

void OutlinerModel::regroup() {
    grouping_.cancel();
    if (isGrouped()) {
        grouping_.ask([this, scene = editor_.scene(), key = key_](Progress& progress) {
            return [this, headings = std::make_shared<Headings>(scene, key, progress)] {
                headings->updateStates(editor_.scene(), editor_.selection());
                headings_ = headings;
                layOut();
            };
        });
    }
}

void OutlinerModel::setUnfolded(const NodeSet& groups, bool unfolded) {
    NodeSet next = unfolded ? unfolded_ | groups : unfolded_ - groups;
    if (next != unfolded_) {
        unfolded_ = std::move(next);
        layOut();
    }
}

void OutlinerModel::setSearch(const QString& text) {
    search_.ask(text.trimmed());
}

void OutlinerModel::showMatches() {
    const Scene& scene = editor_.scene();
    inMatches_ = withDescendants(scene, search_.result().nodes);
    listed_ = withAncestors(scene, inMatches_);
    if (!filter_) {
        unfoldedBeforeSearch_ = unfolded_;
    }
    if (search_.text().isEmpty()) {
        unfolded_ = unfoldedBeforeSearch_;
        filter_.reset();
    } else if (std::exchange(filter_, search_.text()) != search_.text()) {
        unfolded_ = listed_ - inMatches_; // open the way to each match, but not a matching group
    }
    layOut();
}

void OutlinerModel::documentChanged(const Changes& changes) {
    const Scene& scene = editor_.scene();
    if (changes.renumbering) {
        unfolded_ = changes.renumbering->nodes(unfolded_);
        unfoldedBeforeSearch_ = changes.renumbering->nodes(unfoldedBeforeSearch_);
        inMatches_ = changes.renumbering->nodes(inMatches_);
        listed_ = changes.renumbering->nodes(listed_);
    }
    if (isGrouped() && (changes.everything || changes.renumbering)) { // its ids mean nothing now
        headings_.reset();
        layOut();
    }
    if (changes.selection || changes.tree) {
        holdsSelected_ = withAncestors(scene, editor_.selection());
        if (headings_) {
            headings_->updateStates(scene, editor_.selection());
        }
    }
    if (changes.tree || changes.renumbering) {
        regroup();
    }
    if (changes.everything) {
        unfolded_ = unfoldedAtFirst(scene);
        filter_.reset();
        setSearch({});
        return;
    }
    search_.follow(changes);
    if (changes.tree && (!filter_ || search_.pending())) { // otherwise the new answer has laid them out
        layOut();
    }
}

void OutlinerModel::layOut() {
    beginResetModel();
    const Scene& scene = editor_.scene();
    rows_.clear();
    if (headings_) {
        layOutHeadings();
    }
    for (std::size_t position = 0; !isGrouped() && position < scene.order().size();) {
        const NodeId id = scene.order()[position];
        const bool listed = !filter_ || listed_.contains(id);
        if (listed) {
            rows_.push_back(id);
        }
        position += listed && isUnfolded(id) ? 1 : scene.subtree(id).size();
    }
    endResetModel();
}

void OutlinerModel::layOutHeadings() {
    const auto isListed = [&](NodeId id) {
        return editor_.scene().objects().contains(id) && (!filter_ || listed_.contains(id));
    };
    for (NodeId heading = Headings::firstId; heading < headings_->endId(); ++heading) {
        if (const std::span<const NodeId> objects = headings_->objectsOf(heading);
            std::ranges::any_of(objects, isListed)) {
            rows_.push_back(heading);
            std::ranges::copy_if(objects.first(isUnfolded(heading) ? objects.size() : 0), std::back_inserter(rows_),
                                 isListed);
        }
    }
}

} // namespace lariat
