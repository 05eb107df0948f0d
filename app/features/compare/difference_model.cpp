#include "app/features/compare/difference_model.h"

#include "app/ui/legend_list.h"
#include "app/ui/theme.h"
#include "core/scene/hierarchy.h"

namespace lariat {

QColor colourOf(Fate fate) {
    constexpr std::array<QColor, fates.size()> colours{QColor{0x4f, 0xd0, 0x6b}, QColor{0xf5, 0x48, 0x54},
                                                       QColor{0x4a, 0x9d, 0xff}, QColor{0xbb, 0x77, 0xf2},
                                                       QColor{0xf0, 0xe0, 0x5a}};
    return colours.at(static_cast<std::size_t>(fate));
}

DifferenceModel::DifferenceModel(QObject* parent) : QAbstractTableModel(parent) {
    std::ranges::transform(fates, dots_.begin(), [](Fate fate) { return dotOf(colourOf(fate)); });
}

void DifferenceModel::display(std::shared_ptr<const Comparer::Findings> findings) {
    beginResetModel();
    findings_ = std::move(findings);
    endResetModel();
}

int DifferenceModel::firstRowOf(Fate fate) const {
    std::size_t rows = 0;
    for (const Fate each : fates) {
        rows += each < fate ? findings_->comparison[each].size() : 0;
    }
    return static_cast<int>(rows);
}

int DifferenceModel::rowCount(const QModelIndex& parent) const {
    return findings_ && !parent.isValid()
               ? firstRowOf(fates.back()) + static_cast<int>(findings_->comparison[fates.back()].size())
               : 0;
}

DifferenceModel::Entry DifferenceModel::entryAt(int row) const {
    Fate fate = fates.front();
    for (const Fate each : fates) {
        fate = firstRowOf(each) <= row ? each : fate;
    }
    return {fate, findings_->comparison[fate].at(row - firstRowOf(fate))};
}

int DifferenceModel::rowOf(NodeId object) const {
    if (!findings_ || object == none) {
        return -1;
    }
    for (const Fate fate : fates) {
        const std::vector<Difference>& list = findings_->comparison[fate];
        const auto found =
            std::ranges::find(list, object, [&](const Difference& each) { return findings_->inScene(each); });
        if (found != list.end()) {
            return firstRowOf(fate) + static_cast<int>(found - list.begin());
        }
    }
    return -1;
}

QString DifferenceModel::detailsOf(int row) const {
    constexpr std::size_t mostProperties = 200;
    const auto [fate, difference] = entryAt(row);
    const Scene& scene = findings_->sceneOf(fate);
    const NodeId id = findings_->idOf(difference);
    QStringList path;
    for (const NodeId step : pathTo(scene, id)) {
        path << displayName(scene.name(step));
    }
    QString verdict = Text::tr(wordFor(fate));
    QStringList lines = describe(difference, fate, findings_->before(), findings_->after(), mostProperties);
    if (fate == Fate::Moved) {
        verdict += ' ' + lines.takeFirst();
    }
    if (fate != findings_->absent() && !scene.selectable().contains(id)) {
        verdict += scene.shown().contains(id) ? Text::tr(" (locked)") : Text::tr(" (hidden)");
    }
    return (QStringList{path.takeLast() + ": " + verdict} + lines + QStringList{path.join(" / ")}).join('\n');
}

QVariant DifferenceModel::data(const QModelIndex& index, int role) const {
    const auto [fate, difference] = entryAt(index.row());
    if (role == Qt::DisplayRole && index.column() == 0) {
        return displayName(findings_->sceneOf(fate).name(findings_->idOf(difference)));
    }
    if (role == Qt::DisplayRole) {
        const QString how = describe(difference, fate, findings_->before(), findings_->after()).join("; ");
        return fate == Fate::Moved || fate == Fate::Changed ? displayName(how.toStdString()) : Text::tr(wordFor(fate));
    }
    if (role == Qt::DecorationRole && index.column() == 0) {
        return dots_.at(static_cast<std::size_t>(fate));
    }
    return role == Qt::ForegroundRole && index.column() == 1 ? theme::dimText : QVariant();
}

} // namespace lariat
