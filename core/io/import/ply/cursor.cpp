#include "core/io/import/ply/cursor.h"

#include "core/base/limits.h"

#include <QtEndian>

namespace lariat::ply {
namespace {

bool isCount(double value) {
    return value >= 0 && value < 1e15 && value == static_cast<double>(static_cast<std::int64_t>(value));
}

} // namespace

Cursor::Cursor(const Source& source) : bytes_(source.bytes) {
    if (!bytes_.left(4096).toLower().contains("binary_")) {
        bytes_ = source.decode(bytes_);
    }
    lines_ = Lines(viewOf(bytes_));
    readHeader(source);
    std::size_t least = 0; // each value takes a byte at the very least
    for (const Element& element : elements_) {
        limits::requireMeshElements(element.count);
        least += element.count * element.fields.size();
    }
    if (least > binary_.size()) {
        throw cutShort();
    }
}

void Cursor::readHeader(const Source& source) {
    bool begun = false;
    bool crlf = false;
    while (const auto line = lines_.next()) {
        Words words(*line);
        const std::string key = lowered(words.next());
        if (key.empty()) {
            continue;
        }
        if (!std::exchange(begun, true) && key != "ply") {
            throw Error(Text::tr("It does not begin as a PLY file does, with “ply”."));
        }
        const std::string_view after = viewOf(bytes_).substr(line->data() + line->size() - bytes_.constData());
        if (key == "end_header") {
            // The data may start with a byte that looks like a line end, so take just what ended the other lines.
            binary_ = after.substr(std::min<std::size_t>(crlf && after.starts_with("\r\n") ? 2 : 1, after.size()));
            return;
        }
        crlf = crlf || !after.starts_with('\r') || after.starts_with("\r\n");
        if (key == "format") {
            const std::string format = lowered(words.next());
            isText_ = !format.starts_with("binary");
            bigEndian_ = format == "binary_big_endian";
        } else if (key == "comment" && isKeyword(words.next(), "texturefile")) {
            textures_.append(toQString(isText_ ? words.name() : source.decodeName(words.name())));
        } else if (key == "element") {
            const std::string name = lowered(words.next());
            const double count = words.number().value_or(-1);
            if (!isCount(count)) {
                throw lines_.error(Text::tr("an element needs a count."));
            }
            elements_.push_back({name, static_cast<std::size_t>(count), {}});
        } else if (key == "property" && !elements_.empty() && !lines_.rest().empty()) {
            Field& field = elements_.back().fields.emplace_back();
            std::string_view type = words.next();
            if (isKeyword(type, "list")) {
                field.listLength = typeOf(words.next());
                type = words.next();
            }
            field.type = typeOf(type);
            field.name = lowered(words.next());
        }
    }
    throw cutShort();
}

Cursor::Type Cursor::typeOf(std::string_view word) const {
    static const std::map<std::string, Type> types{
        {"char", Type::Int8},   {"int8", Type::Int8},     {"uchar", Type::Uint8},   {"uint8", Type::Uint8},
        {"short", Type::Int16}, {"int16", Type::Int16},   {"ushort", Type::Uint16}, {"uint16", Type::Uint16},
        {"int", Type::Int32},   {"int32", Type::Int32},   {"uint", Type::Uint32},   {"uint32", Type::Uint32},
        {"float", Type::Float}, {"float32", Type::Float}, {"double", Type::Double}, {"float64", Type::Double},
    };
    const auto found = types.find(lowered(word));
    if (found == types.end()) {
        throw lines_.error(Text::tr("the type “%1” is unknown.").arg(toQString(word).left(40)));
    }
    return found->second;
}

template <class T>
double Cursor::take() {
    if (binary_.size() < sizeof(T)) {
        throw cutShort();
    }
    const char* const bytes = std::to_address(binary_.begin());
    binary_.remove_prefix(sizeof(T));
    return bigEndian_ ? qFromBigEndian<T>(bytes) : qFromLittleEndian<T>(bytes);
}

inline double Cursor::next(Type type) {
    if (isText_) {
        return nextWord();
    }
    switch (type) {
    case Type::Int8:
        return take<qint8>();
    case Type::Uint8:
        return take<quint8>();
    case Type::Int16:
        return take<qint16>();
    case Type::Uint16:
        return take<quint16>();
    case Type::Int32:
        return take<qint32>();
    case Type::Uint32:
        return take<quint32>();
    case Type::Float:
        return take<float>();
    default:
        return take<double>();
    }
}

const Cursor::Item& Cursor::read(const Element& element) {
    const bool sharesLine = isText_ && Words(words_).number().has_value();
    const std::size_t leftBefore = lines_.rest().size();
    item_.values_.clear();
    item_.starts_.resize(element.fields.size() + 1);
    auto start = item_.starts_.begin();
    for (const Field& field : element.fields) {
        std::size_t length = 1;
        if (field.listLength) {
            const double stated = next(*field.listLength);
            if (!isCount(stated)) {
                throw Error(Text::tr("A list has the length %1.").arg(stated));
            }
            length = static_cast<std::size_t>(stated);
        }
        for (; length > 0; --length) {
            item_.values_.push_back(next(field.type));
        }
        *++start = item_.values_.size();
    }
    // An item may share a line, or take several. One that does both has slipped against the header.
    if (sharesLine && lines_.rest().size() != leftBefore) {
        throw lines_.error(Text::tr("the lines before it have more or fewer values than the header lists."));
    }
    return item_;
}

bool Cursor::hasSpareText() const {
    return isText_ && (Words(words_).number() || Words(lines_.rest()).number());
}

double Cursor::nextWord() {
    while (true) {
        if (const std::optional<double> value = words_.number()) {
            return *value;
        }
        const std::string_view word = words_.next();
        if (lines_.rest().empty()) {
            throw cutShort();
        }
        if (!word.empty() && !isKeyword(word, "comment")) {
            throw lines_.error(Text::tr("“%1” is not a number.").arg(toQString(word).left(40)));
        }
        words_ = Words(*lines_.next());
    }
}

} // namespace lariat::ply
