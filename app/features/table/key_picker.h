#pragma once

#include <QFrame>
#include <QLineEdit>
#include <QListWidget>

namespace lariat {

/// A list of keys to tick, under a search field, that pops up from a button and deletes itself when it closes.
class KeyPicker : public QFrame {
    Q_OBJECT

public:
    /// The `ticked` keys come first.
    KeyPicker(QWidget& button, const QStringList& keys, const QStringList& ticked);

Q_SIGNALS:
    void toggled(const QString& key, bool ticked);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fill();
    void toggle(int row);

    QStringList keys_;
    QStringList ticked_;
    QLineEdit* search_;
    QListWidget* list_;
};

} // namespace lariat
