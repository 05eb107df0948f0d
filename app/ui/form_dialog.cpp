#include "app/ui/form_dialog.h"

#include "app/ui/fields.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>

namespace lariat {

FormDialog::FormDialog(QWidget& parent, const QString& title, const QString& acceptLabel)
    : QDialog(&parent), form_(new QFormLayout), complaint_(plainLabel()) {
    setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton(acceptLabel, QDialogButtonBox::AcceptRole);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 14);
    layout->setSpacing(10);
    layout->addLayout(form_);
    layout->addWidget(complaint_);
    layout->addWidget(buttons);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(380);
    complaint_->setObjectName("complaint");
    complaint_->hide();
    accept_->setDefault(true);
    connect(this, &FormDialog::choiceChanged, this, &FormDialog::edited);
}

void FormDialog::addRow(const QString& label, QWidget* field, const QString& tip) {
    field->setToolTip(tip);
    form_->addRow(label, field);
    if (std::exchange(last_, field) == nullptr) {
        field->setFocus();
    }
}

void FormDialog::note(const QString& text) {
    add(plainLabel(text));
}

void FormDialog::add(QWidget* widget) {
    form_->addRow(widget);
}

void FormDialog::standAside() {
    constexpr int margin = 12;
    adjustSize();
    const QWidget& window = *parentWidget();
    move(window.mapToGlobal(QPoint(window.width() - width() - margin, window.height() / 8)));
}

bool FormDialog::valid() const {
    return accept_->isEnabled();
}

std::function<int()> FormDialog::choice(const QString& label, const QStringList& options, const QString& tip,
                                        int first) {
    auto* box = new QComboBox;
    box->addItems(options);
    box->setCurrentIndex(std::clamp(first, 0, box->count() - 1));
    addRow(label, box, tip);
    connect(box, &QComboBox::currentIndexChanged, this, &FormDialog::choiceChanged);
    return [box] { return box->currentIndex(); };
}

void FormDialog::enableLastWhen(std::function<bool()> condition) {
    const auto follow = [this, field = last_, holds = std::move(condition)] {
        field->setEnabled(holds());
        if (QWidget* label = form_->labelForField(field)) {
            label->setEnabled(holds());
        }
        validate();
    };
    connect(this, &FormDialog::choiceChanged, this, follow);
    follow();
}

std::function<bool()> FormDialog::flag(const QString& label, const QString& tip) {
    auto* box = new QCheckBox(label);
    addRow({}, box, tip);
    connect(box, &QCheckBox::toggled, this, &FormDialog::edited);
    return [box] { return box->isChecked(); };
}

std::function<std::optional<double>()> FormDialog::number(const QString& label, const QString& first,
                                                          const Parse& parse, const QString& expected,
                                                          const QString& whenEmpty) {
    const auto typed =
        text(label, first, [parse](const QString& given) { return parse(given).has_value(); }, expected, whenEmpty);
    return [=] { return parse(typed()); };
}

std::function<QString()> FormDialog::text(const QString& label, const QString& first,
                                          const std::function<bool(const QString&)>& valid, const QString& expected,
                                          const QString& whenEmpty) {
    QLineEdit* field = checkedField(first, valid, expected, whenEmpty);
    addRow(label, field, expected);
    return [field] { return field->text(); };
}

std::function<QStringList()> FormDialog::triple(const QString& label, const QStringList& first, bool zUp,
                                                const std::function<bool(const QString&)>& valid,
                                                const QString& expected) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    const std::array names{tr("X"), zUp ? tr("Y") : tr("Y (up)"), zUp ? tr("Z (up)") : tr("Z")};
    std::array<QLineEdit*, 3> fields{};
    for (int axis = 0; axis < 3; ++axis) {
        QLineEdit* field = fields.at(axis) = checkedField(first[axis], valid, expected, {});
        field->setToolTip(expected);
        field->setAccessibleName(label + ' ' + names.at(axis));
        field->setFixedWidth(fontMetrics().horizontalAdvance('0') * std::max<int>(10, first[axis].size() + 2));
        auto* name = new QLabel(names.at(axis));
        name->setProperty("dim", true);
        layout->addWidget(name);
        layout->addWidget(field);
    }
    row->setFocusProxy(fields.front());
    addRow(label, row, expected);
    return [fields] { return QStringList{fields[0]->text(), fields[1]->text(), fields[2]->text()}; };
}

QLineEdit* FormDialog::checkedField(const QString& first, const std::function<bool(const QString&)>& valid,
                                    const QString& expected, const QString& whenEmpty) {
    auto* field = new QLineEdit(first);
    field->setPlaceholderText(whenEmpty);
    field->selectAll();
    checks_.emplace_back([=] {
        const bool suits = field->text().isEmpty() ? !whenEmpty.isEmpty() : valid(field->text());
        return suits || !field->isEnabled() ? QString() : expected;
    });
    if (first.isEmpty() && whenEmpty.isEmpty()) { // with no complaint yet
        accept_->setEnabled(false);
    }
    connect(field, &QLineEdit::textChanged, this, &FormDialog::validate);
    connect(field, &QLineEdit::textChanged, this, &FormDialog::edited);
    return field;
}

void FormDialog::validate() {
    QString complaint;
    for (const auto& check : checks_) {
        complaint = complaint.isEmpty() ? check() : complaint;
    }
    complaint_->setText(complaint);
    complaint_->setVisible(!complaint.isEmpty());
    accept_->setEnabled(complaint.isEmpty());
}

Forecast::Forecast(FormDialog& dialog, int lines, std::function<Work()> prepare)
    : dialog_(dialog), prepare_(std::move(prepare)), task_(new LatestTask) {
    task_->setParent(dialog.parent()); // so that closing the dialog never waits for work that is slow to cancel
    setObjectName("forecast");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAlignment(Qt::AlignTop);
    setMinimumHeight(lines * fontMetrics().lineSpacing());
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    dialog.add(this);

    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &Forecast::start);
    connect(&ticks_, &QTimer::timeout, this, &Forecast::showWaiting);
    connect(task_, &LatestTask::failed, this, &Forecast::conclude);
    connect(&dialog, &FormDialog::edited, this, [this] {
        task_->cancel();
        showWaiting();
        pause_.start(250);
    });
    start();
}

Forecast::~Forecast() {
    task_->abandon();
}

void Forecast::start() {
    if (!dialog_.valid()) {
        conclude({});
        return;
    }
    task_->start([this, work = prepare_()](Progress& progress) -> LatestTask::Finish {
        return [this, outcome = work(progress)] {
            if (outcome.show) {
                outcome.show();
            }
            conclude(outcome.text);
        };
    });
    showWaiting();
    ticks_.start(300);
}

void Forecast::showWaiting() {
    const auto percent = static_cast<int>(task_->fraction() * 100);
    setText(percent == 0 ? tr("Working it out…") : tr("Working it out… %1%").arg(percent));
    setEnabled(false);
}

void Forecast::conclude(const QString& text) {
    ticks_.stop();
    setText(text);
    setEnabled(true);
}

} // namespace lariat
