#pragma once

#include <QCoreApplication>
#include <QString>

#include <stdexcept>

namespace lariat {

/// The translation context of code that is not in a QObject.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(lariat::Text)
};

/// A failure that the user can act on. Its message is shown as it is.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
};

/// What to tell the user about `failure`.
inline QString messageOf(const std::exception& failure) {
    return dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ? Text::tr("There is not enough memory.")
                                                                    : QString::fromUtf8(failure.what());
}

} // namespace lariat
