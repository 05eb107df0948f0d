#pragma once

#include "core/io/import/source.h"

#include <span>
#include <vector>

namespace lariat::ply {

/// The header of a PLY file, and a cursor over its values that never runs past the end.
/// A copy reads on by itself.
class Cursor {
public:
    enum class Type { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float, Double };
    struct Field {
        std::string name; ///< in lower case
        Type type = Type::Float;
        std::optional<Type> listLength;
    };
    struct Element {
        std::string name; ///< in lower case
        std::size_t count = 0;
        std::vector<Field> fields;
    };

    /// The values of one item.
    class Item {
    public:
        /// The value of a field that is not a list.
        [[nodiscard]] double operator[](std::size_t field) const { return values_[starts_[field]]; }
        [[nodiscard]] std::span<const double> list(std::size_t field) const {
            return std::span(values_).subspan(starts_[field], starts_[field + 1] - starts_[field]);
        }

    private:
        friend Cursor;
        std::vector<double> values_;
        std::vector<std::size_t> starts_; ///< of each field's values, and then their end
    };

    explicit Cursor(const Source& source);

    [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }
    /// The files that the header's `TextureFile` comments name.
    [[nodiscard]] const QStringList& textures() const { return textures_; }

    [[nodiscard]] bool isText() const { return isText_; }
    /// How much of the file has been read, from 0 to 1.
    [[nodiscard]] double fraction() const {
        return 1 - static_cast<double>((isText_ ? lines_.rest() : binary_).size()) / static_cast<double>(bytes_.size());
    }

    /// Reads the next item, which is one of `element`. The result lasts until the next call.
    const Item& read(const Element& element);
    /// Whether a text file goes on with numbers that have not been read.
    [[nodiscard]] bool hasSpareText() const;

private:
    void readHeader(const Source& source);
    [[nodiscard]] Type typeOf(std::string_view word) const;
    double next(Type type);
    double nextWord();
    template <class T>
    double take();

    QByteArray bytes_;
    Lines lines_{{}};
    Words words_;
    std::string_view binary_;
    bool isText_ = true;
    bool bigEndian_ = false;
    std::vector<Element> elements_;
    QStringList textures_;
    Item item_;
};

} // namespace lariat::ply
