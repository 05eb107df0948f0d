#include "app/window/tool_bar.h"

#include <QMenu>
#include <QSlider>
#include <QToolButton>

namespace lariat {

ToolBar::ToolBar(Editor& editor, Commands& commands, QWidget* parent) : QToolBar(tr("Tools"), parent) {
    setObjectName("tools");
    setMovable(false);
    setIconSize({20, 20});
    toggleViewAction()->setVisible(false);

    addActions(commands.list("rectangle lasso polygon brush | move rotate scale measure-distance find-clashes | "
                             "frustum projected visible |"));
    for (QAction* mode : commands.list("frustum projected visible")) {
        qobject_cast<QToolButton*>(widgetForAction(mode))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    addChoice(tr("Rule: touch, enclose, or by drag direction"), commands.list("touch enclose by-direction"));
    QAction* test =
        addChoice(tr("What is tested: triangles, box or sphere"), commands.list("test-triangles test-box test-sphere"));
    QAction* anchor = addChoice(tr("The point that is projected"), commands.list("anchor-centre anchor-origin"));
    addChoice(tr("Level: objects, assemblies, whole models or faces"),
              commands.list("level-object level-assembly level-model level-face"));
    addSeparator();

    auto* radius = new QSlider(Qt::Horizontal);
    radius->setRange(Settings::smallestBrush, Settings::largestBrush);
    radius->setFixedWidth(110);
    radius->setFocusPolicy(Qt::TabFocus);
    radius->setToolTip(tr("Brush size"));
    connect(radius, &QSlider::valueChanged, this, [&editor](int value) { editor.set(&Settings::brushRadius, value); });
    QAction* brushSize = addWidget(radius);
    const QList<QAction*> gizmoOptions = commands.list("local-axes own-origins snap");
    const QList<QAction*> otherMeasures = commands.list("measure-gap measure-angle measure-diameter");

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    QAction* afterOptions = addWidget(gap);
    addActions(commands.list("x-ray wireframe section | orthographic frame-all | search"));

    const auto follow = [=, this, &editor] {
        const Settings& settings = editor.settings();
        test->setVisible(settings.mode != Mode::Projected);
        anchor->setVisible(settings.mode == Mode::Projected);
        brushSize->setVisible(settings.selectsWith(RegionTool::Brush));
        radius->setValue(settings.brushRadius);
        if (const QList<QAction*>& options = settings.measures() ? otherMeasures : gizmoOptions;
            !actions().contains(options.front())) {
            for (QAction* action : gizmoOptions + otherMeasures) {
                removeAction(action);
            }
            insertActions(afterOptions, options);
        }
    };
    connect(&editor, &Editor::settingsChanged, this, follow);
    follow();
}

QAction* ToolBar::addChoice(const QString& tip, const QList<QAction*>& choices) {
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    menu->addActions(choices);
    menu->setToolTipsVisible(true);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::NoFocus);
    button->setProperty("choice", true);
    button->setToolTip(tip);
    QAction* slot = addWidget(button);
    for (QAction* option : choices) {
        button->setText(option->iconText()); // as wide as the widest, so that its neighbours stay put
        button->setMinimumWidth(std::max(button->minimumWidth(), button->sizeHint().width()));
    }
    for (QAction* option : choices) {
        const auto follow = [=] {
            if (option->isChecked()) {
                button->setText(option->iconText());
                button->setEnabled(option->isEnabled());
            }
        };
        connect(option, &QAction::changed, button, follow);
        follow();
    }
    return slot;
}

} // namespace lariat
