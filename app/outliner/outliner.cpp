#include "app/outliner/outliner.h"

#include "app/widgets/theme.h"
#include "core/base/units.h"
#include "core/scene/hierarchy.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>

namespace lariat {

Outliner::Outliner(Editor& editor, QWidget* parent)
    : QWidget(parent), model_(new OutlinerModel(editor, this)), search_(new QLineEdit(this)),
      view_(new OutlinerView(editor, *model_, this)) {
    search_->setPlaceholderText(tr("Search names and properties"));
    search_->setToolTip(tr("Text, a pattern with * and ?, or key=value (Ctrl+F). Enter selects the matches."));
    search_->setClearButtonEnabled(true);
    search_->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    auto* select = new QPushButton(this);
    select->setToolTip(tr("Select the matches (Enter). Shift adds them, and Ctrl removes them."));
    select->hide();

    auto* head = new QVBoxLayout;
    head->setContentsMargins(6, 6, 6, 6);
    head->setSpacing(6);
    head->addWidget(search_);
    head->addWidget(select);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(head);
    layout->addWidget(view_);
    setTabOrder(search_, select);
    setTabOrder(select, view_);

    connect(&editor, &Editor::changed, this, [this](const Changes& changes) {
        if (changes.everything) {
            search_->clear();
        }
    });
    connect(search_, &QLineEdit::textChanged, model_, &OutlinerModel::setSearch);
    connect(search_, &QLineEdit::returnPressed, select, &QPushButton::click);
    connect(model_, &QAbstractItemModel::modelReset, this, [this, select, &editor] {
        const std::size_t count =
            model_->matches() ? (objectsIn(editor.scene(), *model_->matches()) & editor.scene().selectable()).size()
                              : 0;
        select->setVisible(model_->matches().has_value());
        select->setEnabled(count > 0);
        select->setText(count > 0 ? tr("Select %1").arg(formatObjects(count)) : tr("No object to select"));
    });
    connect(select, &QPushButton::clicked, this, [this, &editor] {
        editor.select(model_->matches().value_or(NodeSet()), combineFor(QGuiApplication::keyboardModifiers(), false),
                      tr("Select matches"));
        view_->setFocus();
    });
}

} // namespace lariat
