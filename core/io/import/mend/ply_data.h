#pragma once

#include "core/io/import/text.h"

#include <vector>

namespace lariat {

/// The header of a PLY file, and a cursor over its values that never runs past the end.
class PlyData {
public:
    struct Type {
        std::size_t size = 0;
        char kind = 'f'; ///< float, int or unsigned
    };
    struct Field {
        std::string name; ///< in lower case
        Type type;
        std::optional<Type> listLength;
    };
    struct Element {
        std::string name; ///< in lower case
        std::size_t count = 0;
        std::vector<Field> fields;
    };

    explicit PlyData(const QByteArray& bytes);

    [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }
    [[nodiscard]] const std::string& texture() const { return texture_; }

    /// Reads the next item, which is one of `element`. `values[f]` gets field f: one number, or a list's.
    void read(const Element& element, std::vector<std::vector<double>>& values);
    /// Whether a text file goes on with numbers that have not been read.
    [[nodiscard]] bool hasSpareText() const;

private:
    void readHeader();
    [[nodiscard]] Type typeOf(std::string_view word) const;
    double next(Type type);

    QByteArray bytes_;
    Lines lines_{{}};
    Words words_;
    std::string_view binary_;
    bool isText_ = true;
    bool bigEndian_ = false;
    std::vector<Element> elements_;
    std::string texture_;
};

} // namespace lariat
