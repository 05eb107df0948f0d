#include "core/io/import/part21/value.h"

#include "core/base/error.h"
#include "core/io/import/part21/file.h"
#include "core/io/import/part21/tokens.h"

#include <QString>
#include <QStringDecoder>

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <map>

namespace lariat::part21 {
namespace {

/// Takes a number of exactly `digits` hexadecimal digits from the front of `rest`.
std::optional<char32_t> takeHex(std::string_view& rest, std::size_t digits) {
    std::uint32_t code = 0;
    const char* const first = std::to_address(rest.begin());
    if (rest.size() < digits || std::from_chars(first, first + digits, code, 16).ptr != first + digits) {
        return std::nullopt;
    }
    rest.remove_prefix(digits);
    return code;
}

bool take(std::string_view& rest, std::string_view prefix) {
    const bool found = rest.starts_with(prefix);
    rest.remove_prefix(found ? prefix.size() : 0);
    return found;
}

/// The characters up to \X0\. UTF-16's pairs are joined, though the standard wants \X4\ for them.
std::string takeWide(std::string_view& rest, std::size_t digits) {
    QString text;
    while (const std::optional<char32_t> code = takeHex(rest, digits)) {
        text += QChar::fromUcs4(*code <= QChar::LastValidCodePoint ? *code : char32_t{QChar::ReplacementCharacter});
    }
    take(rest, "\\X0\\");
    return text.toStdString();
}

/// A character of ISO 8859-`part`.
std::string fromCodePage(int part, char byte) {
    if (part == 1) {
        return QString(QChar::fromLatin1(byte)).toStdString();
    }
    QStringDecoder decoder(("ISO-8859-" + std::to_string(part)).c_str());
    const QString text = decoder.isValid() ? QString(decoder(QByteArrayView(&byte, 1))) : QString();
    return (text.isEmpty() ? QString(QChar::ReplacementCharacter) : text).toStdString();
}

/// What stands between a string's apostrophes, as UTF-8. It decodes '', \\, \S\ in the code page that \P?\ chose,
/// \X\, \X2\ and \X4\, and drops line ends, \N\ and \F\. A backslash that begins no escape stays, as in a path.
std::string unescaped(std::string_view written) {
    if (written.find_first_of("\\'\r\n") == std::string_view::npos) {
        return std::string(written);
    }
    std::string unbroken(written); // a line may end anywhere, also within an escape
    std::erase_if(unbroken, [](char c) { return c == '\r' || c == '\n'; });

    std::string text;
    int codePage = 1;
    for (std::string_view rest = unbroken; !rest.empty();) {
        std::string_view afterX = rest;
        if (take(rest, "''")) {
            text += '\'';
        } else if (take(rest, "\\\\")) {
            text += '\\';
        } else if (rest.size() > 3 && static_cast<unsigned char>(rest[3]) < 0x80 && take(rest, "\\S\\")) {
            text += fromCodePage(codePage, static_cast<char>(rest[0] | 0x80));
            rest.remove_prefix(rest.starts_with("''") ? 2 : 1);
        } else if (rest.starts_with("\\P") && rest.size() > 3 && rest[2] >= 'A' && rest[2] <= 'I' && rest[3] == '\\') {
            codePage = rest[2] - 'A' + 1;
            rest.remove_prefix(4);
        } else if (take(rest, "\\X2\\")) {
            text += takeWide(rest, 4);
        } else if (take(rest, "\\X4\\")) {
            text += takeWide(rest, 8);
        } else if (const auto code = take(afterX, "\\X\\") ? takeHex(afterX, 2) : std::nullopt) {
            text += fromCodePage(1, static_cast<char>(*code));
            rest = afterX;
        } else if (!take(rest, "\\N\\") && !take(rest, "\\F\\")) {
            text += rest[0];
            rest.remove_prefix(1);
        }
    }
    return text;
}

/// The comma or closing bracket that ends the value at `at`, or `end`.
const char* endOfValue(const char* at, const char* end) {
    for (std::size_t depth = 0;; ++at) {
        at = depth == 0 ? findOutsideText<'(', ')', ','>(at, end) : findOutsideText<'(', ')'>(at, end);
        if (at == end || (depth == 0 && *at != '(')) {
            return at;
        }
        depth += *at == '(' ? 1 : -1;
    }
}

} // namespace

Value::Value(const File* file, const char* begin, const char* end)
    : file_(file), at_(afterBlanks(begin, end)), end_(end) {
    if (at_ < end && isLetter(*at_)) {
        const char* const nameEnd = afterKeyword(at_, end);
        const char* const bracket = afterBlanks(nameEnd, end);
        if (bracket < end && *bracket == '(') {
            type_ = {at_, nameEnd};
            at_ = afterBlanks(bracket + 1, end);
        }
    }
}

Value::Kind Value::kind() const {
    if (at_ == end_) {
        return Kind::Unset;
    }
    switch (*at_) {
    case '$':
    case '*':
    case ',':
    case ')':
        return Kind::Unset;
    case '#':
        return Kind::Reference;
    case '(':
        return Kind::List;
    case '\'':
        return Kind::Text;
    case '"':
        return Kind::Binary;
    case '.':
        return at_ + 1 < end_ && isDigit(at_[1]) ? Kind::Number : Kind::Word;
    default:
        return Kind::Number;
    }
}

std::string_view Value::written() const {
    const char* const begin = type_.empty() ? at_ : type_.data();
    return {begin, endOfValue(begin, end_)};
}

double Value::number() const {
    if (kind() == Kind::Number) {
        double number = 0;
        const auto [after, failure] = fast_float::from_chars(at_ + (*at_ == '+' ? 1 : 0), end_, number);
        const char* const next = afterBlanks(after, end_);
        if (failure == std::errc() && std::isfinite(number) && next < end_ && (*next == ',' || *next == ')')) {
            return number;
        }
    }
    throw Error(Text::tr("a number is missing or malformed"));
}

std::uint32_t Value::place(std::size_t count) const {
    const double ordinal = number();
    if (ordinal < 1 || ordinal > static_cast<double>(count)) {
        throw Error(Text::tr("an index is out of range"));
    }
    return static_cast<std::uint32_t>(ordinal) - 1;
}

std::string Value::text() const {
    if (kind() == Kind::Binary) {
        return {at_ + 1, afterKeyword(at_ + 1, end_)};
    }
    if (kind() != Kind::Text) {
        return {};
    }
    return unescaped({at_ + 1, std::max(at_ + 1, afterString(at_, end_) - 1)});
}

std::string Value::word() const {
    return kind() == Kind::Word ? upperCase({at_ + 1, afterKeyword(at_ + 1, end_)}) : std::string();
}

std::optional<Entity> Value::target() const {
    std::uint64_t id = 0;
    if (kind() != Kind::Reference || std::from_chars(at_ + 1, end_, id).ec != std::errc()) {
        return std::nullopt;
    }
    return file_->find(id);
}

Value::Iterator Value::begin() const {
    Iterator first;
    first.inList_ = kind() == Kind::List;
    first.member_ = first.inList_ ? Value(file_, at_ + 1, end_) : *this;
    const Value& member = first.member_;
    first.done_ = first.inList_ ? member.at_ == end_ || (*member.at_ == ')' && member.type_.empty()) : !*this;
    return first;
}

Value::Iterator& Value::Iterator::operator++() {
    const char* const end = member_.end_;
    const char* const after = endOfValue(member_.type_.empty() ? member_.at_ : member_.type_.data(), end);
    done_ = !inList_ || after == end || *after != ',';
    if (!done_) {
        member_ = Value(member_.file_, after + 1, end);
    }
    return *this;
}

std::size_t Value::size() const {
    std::size_t count = 0;
    for (Iterator member = begin(); member != end(); ++member) {
        ++count;
    }
    return count;
}

Value Value::operator[](std::size_t member) const {
    for (const Value& value : *this) {
        if (member-- == 0) {
            return value;
        }
    }
    return {};
}

std::vector<Entity> Value::entities() const {
    std::vector<Entity> entities;
    for (const Value& member : *this) {
        entities.emplace_back(member);
    }
    return entities;
}

std::optional<double> siPrefix(const Value& word) {
    static const std::map<std::string_view, double> prefixes{
        {"", 1},         {"EXA", 1e18},  {"PETA", 1e15},  {"TERA", 1e12},   {"GIGA", 1e9},   {"MEGA", 1e6},
        {"KILO", 1e3},   {"HECTO", 1e2}, {"DECA", 1e1},   {"DECI", 1e-1},   {"CENTI", 1e-2}, {"MILLI", 1e-3},
        {"MICRO", 1e-6}, {"NANO", 1e-9}, {"PICO", 1e-12}, {"FEMTO", 1e-15}, {"ATTO", 1e-18}};
    const auto prefix = prefixes.find(word.word());
    return prefix == prefixes.end() ? std::nullopt : std::optional(prefix->second);
}

Entity::Entity(const Value& reference) {
    const std::optional<Entity> target = reference.target();
    if (!target) {
        throw Error(reference.kind() == Value::Kind::Reference ? Text::tr("a reference leads to a missing entity")
                                                               : Text::tr("a required reference is not given"));
    }
    *this = *target;
}

std::string_view Entity::type() const {
    return file_->types_[file_->records_[index_].type].name;
}

std::string_view Entity::written() const {
    const File::Record& record = file_->records_[index_];
    return {file_->text_.constData() + record.begin, record.end - record.begin};
}

Value Entity::attributes() const {
    const std::string_view text = written();
    return {file_, text.data(), text.data() + text.size()};
}

Value Entity::part(std::string_view upperCaseType) const {
    const std::string_view text = written();
    const char* const end = text.data() + text.size();
    for (const char* at = type().empty() ? text.data() : end; at < end;) { // at the bracket before a part
        const char* const name = afterBlanks(at + 1, end);
        const char* const nameEnd = afterKeyword(name, end);
        at = afterBlanks(nameEnd, end);
        if (at == end || *at != '(') {
            break;
        }
        if (upperCase({name, nameEnd}) == upperCaseType) {
            return {file_, at, end};
        }
        while (at < end && *at != ')') {
            at = endOfValue(at + 1, end);
        }
    }
    return {};
}

} // namespace lariat::part21
