#include "core/io/import/mend/ply_data.h"

#include "core/io/import/limits.h"
#include "core/io/import/mend/mend.h"

#include <bit>

namespace lariat {
namespace {

bool isCount(double value) {
    return value >= 0 && value < 1e15 && value == std::floor(value);
}

} // namespace

PlyData::PlyData(const QByteArray& bytes) : bytes_(bytes) {
    if (!bytes.left(4096).toLower().contains("binary_")) {
        bytes_ = decodeText(bytes);
    }
    lines_ = Lines(viewOf(bytes_));
    readHeader();
    std::size_t least = 0; // each value takes a byte at the very least
    for (const Element& element : elements_) {
        limits::requireMeshElements(element.count);
        least += element.count * element.fields.size();
    }
    if (least > binary_.size()) {
        throw cutShort();
    }
}

void PlyData::readHeader() {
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
            texture_ = toUtf8(words.name());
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

PlyData::Type PlyData::typeOf(std::string_view word) const {
    static const std::map<std::string, Type> types{
        {"char", {1, 'i'}},  {"int8", {1, 'i'}},    {"uchar", {1, 'u'}},  {"uint8", {1, 'u'}},
        {"short", {2, 'i'}}, {"int16", {2, 'i'}},   {"ushort", {2, 'u'}}, {"uint16", {2, 'u'}},
        {"int", {4, 'i'}},   {"int32", {4, 'i'}},   {"uint", {4, 'u'}},   {"uint32", {4, 'u'}},
        {"float", {4, 'f'}}, {"float32", {4, 'f'}}, {"double", {8, 'f'}}, {"float64", {8, 'f'}},
    };
    const auto found = types.find(lowered(word));
    if (found == types.end()) {
        throw lines_.error(Text::tr("the type “%1” is unknown.").arg(toQString(word).left(40)));
    }
    return found->second;
}

void PlyData::read(const Element& element, std::vector<std::vector<double>>& values) {
    const bool sharesLine = Words(words_).number().has_value();
    const std::size_t leftBefore = lines_.rest().size();
    values.resize(element.fields.size());
    for (std::size_t f = 0; f < values.size(); ++f) {
        const Field& field = element.fields[f];
        const double length = field.listLength ? next(*field.listLength) : 1;
        if (!isCount(length)) {
            throw Error(Text::tr("A list has the length %1.").arg(length));
        }
        values[f].clear();
        for (auto left = static_cast<std::size_t>(length); left > 0; --left) {
            values[f].push_back(next(field.type));
        }
    }
    // An item may share a line, or take several. One that does both has slipped against the header.
    if (sharesLine && lines_.rest().size() != leftBefore) {
        throw lines_.error(Text::tr("the lines before it have more or fewer values than the header lists."));
    }
}

bool PlyData::hasSpareText() const {
    return isText_ && (Words(words_).number() || Words(lines_.rest()).number());
}

double PlyData::next(Type type) {
    while (isText_) {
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
    if (binary_.size() < type.size) {
        throw cutShort();
    }
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < type.size; ++i) {
        bits = bits << 8 | static_cast<unsigned char>(binary_[bigEndian_ ? i : type.size - 1 - i]);
    }
    binary_.remove_prefix(type.size);
    if (type.kind == 'f') {
        return type.size == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    }
    const std::size_t spare = 64 - 8 * type.size;
    return static_cast<double>(type.kind == 'u' ? static_cast<std::int64_t>(bits)
                                                : static_cast<std::int64_t>(bits << spare) >> spare);
}

} // namespace lariat
