#include "app/features/outliner/outliner_model.h"

#include "core/operations/naming.h"
#include "core/scene/baseline.h"
#include "core/scene/hierarchy.h"
#include <QDir>

namespace lariat {

OutlinerModel::OutlinerModel(Editor& editor, QObject* parent) : QAbstractTableModel(parent), editor_(editor) {
    connect(&editor, &Editor::changed, this, &OutlinerModel::documentChanged);
    connect(&search_, &LiveSearch::answered, this, &OutlinerModel::showMatches);
    documentChanged(Changes::all());
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const NodeId id = nodeAt(index.row());
    const Scene& scene = editor_.scene();
    if (!scene.nodes().contains(id)) {
        return {};
    }
    if (index.column() != NameColumn) {
        const bool hides = index.column() == ShownColumn;
        const bool set = (scene.flags(id) & flagOf(index.column())) != 0;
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
        return QString::fromStdString(scene.name(id));
    case Qt::AccessibleDescriptionRole:
        return (scene.isObject(id) ? tr("object, level %1")
                                   : (isUnfolded(id) ? tr("open group, level %1") : tr("closed group, level %1")))
            .arg(scene.depth(id) + 1);
    default:
        return {};
    }
}

OutlinerModel::Caption OutlinerModel::captionOf(NodeId id) const {
    const Scene& scene = editor_.scene();
    const Origin& origin = scene.origin(id);
    const QString name = editor_.nameOf(id);
    const bool isTop = origin.entity == 0 && !origin.reworked().piece;
    if (origin.model == none ||
        (!isTop && scene.parent(id) != none && scene.origin(scene.parent(id)).model == origin.model)) {
        return {name};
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
    const SourceState state = captionOf(id).state;
    if (state == SourceState::Unknown) {
        return editor_.nameOf(id);
    }
    const Model& model = editor_.scene().model(editor_.scene().origin(id).model);
    const std::array remarks{QString(), QString(), tr("The file has changed. F5 reloads it."),
                             tr("The file is missing. Relink says where it is.")};
    return QStringList{editor_.nameOf(id), tr("Model: %1").arg(displayName(model.label)),
                       displayName(QDir::toNativeSeparators(model.file.path).toStdString()),
                       remarks.at(static_cast<std::size_t>(state))}
        .join('\n')
        .trimmed();
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable,
                                                     index.isValid() && index.column() == NameColumn);
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const NodeId id = nodeAt(index.row());
    if (role != Qt::EditRole || id == none || value.toString().trimmed().isEmpty()) {
        return false;
    }
    // The edit resets this model, so it waits until the view has closed its text field.
    QTimer::singleShot(0, this, editor_.deferred([this, id, name = value.toString()] {
        editor_.perform(op::Rename{name}, NodeSet{id});
    }));
    return true;
}

int OutlinerModel::rowOf(NodeId id) const {
    const Scene& scene = editor_.scene();
    if (!scene.nodes().contains(id)) {
        return -1;
    }
    const auto row =
        std::ranges::lower_bound(rows_, scene.position(id), {}, [&](NodeId other) { return scene.position(other); });
    return row != rows_.end() && *row == id ? static_cast<int>(row - rows_.begin()) : -1;
}

NodeSet OutlinerModel::between(int anchorRow, int row) const {
    const Scene& scene = editor_.scene();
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
    if (changes.selection || changes.tree) {
        holdsSelected_ = withAncestors(scene, editor_.selection());
    }
    if (changes.everything) { // open the model, and on down, for as long as there is no choice
        unfolded_ = {};
        filter_.reset();
        const auto chain = scene.order();
        for (std::size_t i = 0; i < chain.size() && scene.subtree(chain[i]).size() == chain.size() - i; ++i) {
            unfolded_.insert(chain[i]);
        }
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
    for (std::size_t position = 0; position < scene.order().size();) {
        const NodeId id = scene.order()[position];
        const bool listed = !filter_ || listed_.contains(id);
        if (listed) {
            rows_.push_back(id);
        }
        position += listed && isUnfolded(id) ? 1 : scene.subtree(id).size();
    }
    endResetModel();
}

} // namespace lariat
