#pragma once

#include "core/io/import/part21/value.h"
#include "core/io/import/warnings.h"

#include <map>
#include <vector>

namespace lariat::ifc {

// What became of an element, and why.
inline QString leftOut(const Error& cause) {
    return Text::tr("left out, because %1").arg(messageOf(cause));
}
inline QString leftUncut(const Error& cause) {
    return Text::tr("left uncut, because %1").arg(messageOf(cause));
}

/// What could not be read, counted by cause.
class Faults {
public:
    /// `fault` says what became of the element and why, as in "left out, because ...".
    void addElement(const QString& fault, const QString& element);

    /// Calls `read`, for something other than a shape. If it throws `Error`, that is counted.
    template <class Read>
    void attempt(const Read& read) {
        try {
            read();
        } catch (const Error& error) {
            ++facts_[messageOf(error)];
        }
    }
    /// Calls `read` with the entity that each member of `references` leads to. A fault costs only that member.
    template <class Read>
    void forEach(const part21::Value& references, const Read& read) {
        for (const part21::Value& reference : references) {
            attempt([&] { read(part21::Entity(reference)); });
        }
    }

    void report(Warnings& warnings) const;

private:
    struct Sufferers {
        std::size_t count = 0;
        QStringList examples;
    };

    [[nodiscard]] QString aboutElements() const;

    std::map<QString, Sufferers> elements_;
    std::map<QString, std::size_t> facts_;
};

} // namespace lariat::ifc
