#include "app/features/colours/colour_panel.h"

#include "app/features/workspace.h"
#include "app/ui/fields.h"
#include "app/ui/legend_list.h"
#include "core/operations/colouring.h"
#include "core/query/scene_keys.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QGuiApplication>
#include <QHideEvent>

namespace lariat {

ColourPanel::ColourPanel(Editor& editor)
    : Panel(editor, {"colours", tr("Colours"), Right}), keys_(new QComboBox), complaint_(plainLabel()),
      legend_(new LegendList), makeReal_(new QPushButton(tr("Make These the Materials"))) {
    keys_->setEditable(true);
    keys_->setInsertPolicy(QComboBox::NoInsert);
    keys_->setMaxVisibleItems(24);
    keys_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    keys_->setAccessibleName(tr("Key"));
    keys_->setToolTip(tr("The key to colour by. Type any part of its name."));
    keys_->completer()->setCompletionMode(QCompleter::PopupCompletion);
    keys_->completer()->setFilterMode(Qt::MatchContains);
    complaint_->setObjectName("complaint");
    complaint_->hide();
    makeReal_->setToolTip(tr("Give every object a plain material in its colour, which is saved and exported"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 6);
    layout->addWidget(keys_);
    layout->addWidget(complaint_);
    layout->addWidget(legend_, 1);
    layout->addWidget(makeReal_);
    setFocusProxy(keys_);

    connect(keys_, &QComboBox::textActivated, this, &ColourPanel::colourBy);
    connect(keys_->lineEdit(), &QLineEdit::returnPressed, this, [this] { colourBy(keys_->currentText().trimmed()); });
    connect(legend_, &LegendList::chosen, this, &ColourPanel::selectRow);
    connect(makeReal_, &QPushButton::clicked, this, [this] {
        editor_.perform(op::ColourAllBy{{shown_.key}});
        editor_.inTurn([this] { dismiss(); });
    });
    connect(&task_, &LatestTask::failed, this,
            [this](const QString& text) { display({shown_.keys, wanted_, {}, text}); });
}

void ColourPanel::follow(const Changes& changes) {
    if (changes.everything) {
        wanted_.clear();
        dismiss();
    } else if (isVisible() && (changes.tree || changes.picture || changes.renumbering)) {
        for (LegendRow& row : shown_.rows) {
            row.objects = changes.renumbering ? changes.renumbering->nodes(row.objects) : row.objects;
        }
        colourBy(wanted_);
    }
}

void ColourPanel::frontChanged() {
    if (inFront() && !shown_.rows.empty()) { // its colours then cover those of any other panel
        override_.show(appearance());
    }
}

void ColourPanel::showEvent(QShowEvent* event) {
    if (!event->spontaneous()) {
        colourBy(wanted_);
    }
}

void ColourPanel::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) {
        task_.cancel();
        display({});
    }
}

void ColourPanel::colourBy(const QString& key) {
    wanted_ = key;
    task_.start([this, key, scene = editor_.scene()](Progress& progress) -> LatestTask::Finish {
        const auto result = std::make_shared<Result>(Result{keyNames(scene, progress), key});
        if (key.isEmpty()) {
            result->key = result->keys.contains("class") ? "class" : "material";
        }
        if (const std::optional<QString> complaint =
                complaintAbout(QueryKey(result->key), scene, scene.objects(), progress)) {
            result->complaint = *complaint;
        } else {
            result->rows = legendOf(scene, QueryKey(result->key), progress);
        }
        return [this, result] { display(std::move(*result)); };
    });
}

void ColourPanel::display(Result result) {
    if (result.keys != shown_.keys || result.key != shown_.key) { // otherwise the user may be typing
        keys_->clear();
        keys_->addItems(result.keys);
        keys_->setCurrentIndex(keys_->findText(result.key));
        keys_->setEditText(result.key);
        keys_->lineEdit()->selectAll();
        legend_->setCurrentIndex({});
    }
    shown_ = std::move(result);
    complaint_->setText(shown_.complaint);
    complaint_->setVisible(!shown_.complaint.isEmpty());
    makeReal_->setEnabled(!shown_.rows.empty());
    std::vector<LegendList::Entry> entries;
    entries.reserve(shown_.rows.size());
    for (const LegendRow& row : shown_.rows) {
        entries.push_back({displayName(row.label.toStdString()), QColor(row.colour.r, row.colour.g, row.colour.b),
                           (row.objects & editor_.scene().shown()).size()});
    }
    legend_->display(entries);
    if (shown_.rows.empty()) {
        override_.hide();
    } else {
        override_.update(appearance());
    }
}

Appearance ColourPanel::appearance() const {
    Appearance look;
    for (const LegendRow& row : shown_.rows) {
        look.paints.push_back({row.objects, row.colour});
    }
    return look;
}

void ColourPanel::selectRow(std::size_t row) {
    const LegendRow chosen = shown_.rows.at(row);
    const Combine how = combineFor(QGuiApplication::keyboardModifiers(), false);
    const QString label = tr("Select %1").arg(displayName(chosen.label.toStdString()));
    editor_.performLong(label, [=](const SceneIndex& index, const NodeSet& selection, Progress& progress) {
        Edit edit = selectionEdit(index.scene(), combine(index.scene(), selection, chosen.objects, how), label);
        if (queryFindsJust(chosen, index, progress)) {
            edit.step = std::make_shared<const Step>(SelectStep::where(chosen.query, how));
        }
        return edit;
    });
}

void Features::colours(Workspace& window) {
    Editor& editor = window.editor();
    ColourPanel& panel = window.add(new ColourPanel(editor));
    window.menu("camera")
        .add("colours", tr("Colour B&y…"), "Alt+C",
             tr("Draw the scene in a colour for each value of a key, with a legend"))
        .when(anyObjects(editor))
        .does([&] { panel.present(); });
}

} // namespace lariat
