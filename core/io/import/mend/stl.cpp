#include "core/io/import/mend/mend.h"
#include "core/io/import/text.h"

#include <QtEndian>

namespace lariat {
namespace {

constexpr qsizetype headerSize = 84;
constexpr qsizetype facetSize = 50;

qsizetype statedSize(const QByteArray& bytes) {
    return headerSize +
           (bytes.size() < headerSize ? 0 : facetSize * qFromLittleEndian<quint32>(bytes.constData() + 80));
}

/// Many binary files begin with "solid" too, so the first word does not tell.
bool isText(const QByteArray& bytes) {
    if (statedSize(bytes) == bytes.size()) {
        return false;
    }
    const QByteArray start = decodeText(bytes.left(4096)).toLower();
    return start.contains("endfacet") || (!start.contains('\0') && start.contains("solid"));
}

QByteArray mendBinary(QByteArray bytes, Warnings& warnings) {
    if (bytes.size() < statedSize(bytes)) {
        throw cutShort();
    }
    const qsizetype spare = bytes.size() - statedSize(bytes);
    if (statedSize(bytes) == headerSize && spare % facetSize == 0) { // written as a stream, and never counted
        qToLittleEndian(static_cast<quint32>(spare / facetSize), bytes.data() + 80);
    } else if (spare >= facetSize && !trimmed(viewOf(bytes).substr(statedSize(bytes))).empty()) {
        warnings.addCount(Text::tr("Bytes after the last triangle were ignored: %1."), spare);
    }
    bytes.truncate(statedSize(bytes));
    if (bytes.size() == headerSize) {
        throw noGeometry();
    }
    return bytes;
}

/// A solid's name ends with the line, or at the first facet: a file may be all on one line.
std::string takeName(Words& words) {
    const std::string_view rest = words.name();
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
        if (isKeyword(word, "facet") && isKeyword(Words(words).next(), "normal")) {
            return std::string(unquoted(trimmed(rest.substr(0, word.data() - rest.data()))));
        }
    }
    return std::string(rest);
}

/// Writes the solids again in the one spelling that Assimp reads.
class TextMender {
public:
    explicit TextMender(Mended& mended) : mended_(mended) {}

    void read(std::string_view text) {
        for (Lines lines(text); const auto line = lines.next();) {
            Words words(*line);
            for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
                if (isKeyword(word, "vertex")) {
                    readVertex(words, lines);
                } else if (isKeyword(word, "endloop") || isKeyword(word, "endfacet") || isKeyword(word, "facet")) {
                    closeFacet(lines);
                } else if (isKeyword(word, "solid") || isKeyword(word, "endsolid")) {
                    closeFacet(lines);
                    closeSolid();
                    ended_ = isKeyword(word, "endsolid");
                    const Words afterKeyword = words;
                    const std::string name = takeName(words);
                    name_ = ended_ ? "" : name;
                    if (ended_ && !words.name().empty()) { // the next solid starts on this line
                        words = afterKeyword;
                    }
                }
            }
        }
        if (!ended_) {
            throw cutShort();
        }
        if (mended_.bytes.isEmpty()) {
            throw noGeometry();
        }
    }

private:
    void readVertex(Words& words, const Lines& lines) {
        QByteArray& corner = corners_.emplace_back("vertex");
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<double> value = words.number();
            if (!value) {
                throw lines.rest().empty() ? cutShort() : lines.error(Text::tr("a vertex needs three numbers."));
            }
            appendNumber(corner, toFloat(*value));
        }
        corner += '\n';
        ended_ = false;
    }

    void closeFacet(const Lines& lines) {
        if (corners_.size() == 1 || corners_.size() == 2) {
            throw lines.error(Text::tr("a facet needs three vertices."));
        }
        for (std::size_t last = 2; last < corners_.size(); ++last) {
            if (!std::exchange(open_, true)) {
                mended_.bytes.append("solid ").append(mended_.addNode({name_}).c_str()).append('\n');
            }
            mended_.bytes.append("facet normal 0 0 0\n")
                .append(corners_[0])
                .append(corners_[last - 1])
                .append(corners_[last]);
        }
        corners_.clear();
    }

    void closeSolid() {
        if (std::exchange(open_, false)) {
            mended_.bytes += "endsolid\n";
        }
    }

    Mended& mended_;
    std::string name_;
    std::vector<QByteArray> corners_;
    bool open_ = false;
    bool ended_ = false;
};

} // namespace

Mended mendStl(const Source& source) {
    Mended mended{.format = Format::Stl, .extension = "stl", .bytes = {}};
    if (isText(source.bytes)) {
        TextMender(mended).read(viewOf(decodeText(source.bytes)));
    } else {
        mended.bytes = mendBinary(source.bytes, source.warnings);
    }
    return mended;
}

} // namespace lariat
