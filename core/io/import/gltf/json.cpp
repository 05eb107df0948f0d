#include "core/io/import/gltf/json.h"

#include "core/base/limits.h"
#include "core/io/import/source.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <simdjson.h>

#include <bit>

namespace lariat::gltf {

struct JsonAccess {
    static Json wrap(simdjson::dom::element element, std::string_view key) {
        Json json;
        json.element_ = std::bit_cast<decltype(json.element_)>(element);
        json.key_ = key;
        json.present_ = !element.is_null();
        return json;
    }
    static simdjson::dom::element unwrap(const Json& json) {
        return std::bit_cast<simdjson::dom::element>(json.element_);
    }
};

namespace {

/// What `json` holds, if that is a `T`.
template <class T>
std::optional<T> valueAs(const Json& json) {
    T value{};
    return json && JsonAccess::unwrap(json).get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

Error notANumber(const Json& json) {
    return Error(Text::tr("The values of “%1” in its JSON must be numbers, and one is %2.")
                     .arg(toQString(json.key()), json ? toQString(json.written()).left(40) : Text::tr("missing")));
}

/// simdjson does not say where a text goes wrong, and Qt does.
Error syntaxError(const QByteArray& text, const QJsonParseError& error) {
    if (!text.trimmed().startsWith('{')) {
        return Error(Text::tr("It is not a glTF file."));
    }
    const qsizetype end = std::min<qsizetype>(error.offset + 1, text.size());
    const qsizetype start = std::max<qsizetype>(end - 400, 0);
    const QString before = QString::fromLatin1(text.sliced(start, end - start));
    static const QRegularExpression strayComma(R"((,\s*[,}\]]|[{\[]\s*,)\s?.?$)");
    if (const auto comma = strayComma.match(before); comma.hasMatch()) {
        return Error(Text::tr("Line %1 of its JSON has a stray comma. Remove it, or export the model again.")
                         .arg(text.first(start + before.indexOf(',', comma.capturedStart())).count('\n') + 1));
    }
    if (end == text.size() || !text.trimmed().endsWith('}')) {
        return cutShort();
    }
    const qsizetype excerpt = std::max<qsizetype>(end - 30, 0);
    return Error(Text::tr("Line %1 is not valid JSON near “%2”: %3. Correct it, or export the model again.")
                     .arg(QString::number(text.first(error.offset).count('\n') + 1),
                          QString::fromUtf8(text.mid(excerpt, 40)).simplified(), error.errorString()));
}

simdjson::error_code parseInto(simdjson::dom::document& document, const QByteArray& text) {
    simdjson::dom::parser parser;
    const auto size = static_cast<std::size_t>(text.size());
    const simdjson::error_code error = parser.allocate(size, limits::jsonDepth);
    return error != simdjson::SUCCESS ? error : parser.parse_into_document(document, text.constData(), size).error();
}

} // namespace

JsonText::JsonText(const QByteArray& utf8) {
    const auto document = std::make_shared<simdjson::dom::document>();
    simdjson::error_code error = parseInto(*document, utf8);
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    if (error != simdjson::SUCCESS) {
        QJsonParseError qtError;
        const QJsonDocument second = QJsonDocument::fromJson(utf8, &qtError);
        if (error == simdjson::DEPTH_ERROR || qtError.error == QJsonParseError::DeepNesting) {
            limits::require(limits::jsonDepth + 1, limits::jsonDepth,
                            QT_TRANSLATE_NOOP("lariat::Text", "levels of JSON"));
        }
        if (qtError.error != QJsonParseError::NoError) {
            throw syntaxError(utf8, qtError);
        }
        if (error == simdjson::NUMBER_ERROR) { // JSON allows integers of over 64 bits, which Qt takes as doubles
            error = parseInto(*document, second.toJson(QJsonDocument::Compact));
        } else if (error == simdjson::STRING_ERROR) { // and half a surrogate pair, as a name that was cut short has
            static const QRegularExpression half(R"((?:\\\\|\\ud[89ab]..\\ud[c-f]..)(*SKIP)(*FAIL)|\\ud[89a-f]..)",
                                                 QRegularExpression::CaseInsensitiveOption);
            error = parseInto(*document, QString::fromUtf8(utf8).replace(half, "\uFFFD").toUtf8());
        }
    }
    if (error != simdjson::SUCCESS) {
        throw Error(Text::tr("Its JSON is not valid (%1). A backslash in a text must be written twice, and a line end "
                             "as \\n.")
                        .arg(simdjson::error_message(error)));
    }
    root_ = JsonAccess::wrap(document->root(), {});
    document_ = document;
}

bool Json::isObject() const {
    return valueAs<simdjson::dom::object>(*this).has_value();
}

bool Json::isText() const {
    return valueAs<std::string_view>(*this).has_value();
}

bool Json::isScalar() const {
    return valueAs<double>(*this).has_value() || valueAs<bool>(*this).has_value();
}

Json Json::operator[](std::string_view key) const {
    Json member(key);
    if (present_) {
        find({&member, 1});
    }
    return member;
}

void Json::find(std::span<Json> members) const {
    if (const auto object = valueAs<simdjson::dom::object>(*this)) {
        for (const auto [key, value] : *object) {
            if (const auto member = std::ranges::find(members, key, &Json::key_); member != members.end()) {
                *member = JsonAccess::wrap(value, key);
            }
        }
    }
}

std::vector<Json> Json::members() const {
    std::vector<Json> members;
    if (const auto object = valueAs<simdjson::dom::object>(*this)) {
        for (const auto [key, value] : *object) {
            members.push_back(JsonAccess::wrap(value, key));
        }
    }
    return members;
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    if (const auto array = valueAs<simdjson::dom::array>(*this)) {
        items.reserve(array->size());
        for (const simdjson::dom::element item : *array) {
            items.push_back(JsonAccess::wrap(item, key_));
        }
    } else if (present_) {
        throw Error(Text::tr("“%1” in its JSON must be a list.").arg(toQString(key_)));
    }
    return items;
}

std::string_view Json::text() const {
    return valueAs<std::string_view>(*this).value_or("");
}

bool Json::flag(bool fallback) const {
    return valueAs<bool>(*this).value_or(fallback);
}

double Json::number(double fallback) const {
    const std::optional<double> value = valueAs<double>(*this);
    if (present_ && !value) {
        throw notANumber(*this);
    }
    return value.value_or(fallback);
}

std::size_t Json::index() const {
    const std::optional<double> value = valueAs<double>(*this);
    if (!value) {
        throw notANumber(*this);
    }
    if (*value < 0 || *value >= std::numeric_limits<std::uint32_t>::max() || *value != std::floor(*value)) {
        throw Error(Text::tr("Its JSON has %1 for an index, a count or an offset, under “%2”.")
                        .arg(QString::number(*value), toQString(key_)));
    }
    return static_cast<std::size_t>(*value);
}

void Json::copyNumbers(std::span<double> numbers) const {
    if (!present_) {
        return;
    }
    const auto array = valueAs<simdjson::dom::array>(*this);
    if (!array || array->size() != numbers.size()) {
        throw Error(Text::tr("“%1” in its JSON needs %2 numbers.").arg(toQString(key_)).arg(numbers.size()));
    }
    auto number = numbers.begin();
    for (const simdjson::dom::element item : *array) {
        if (item.get(*number++) != simdjson::SUCCESS) {
            throw notANumber(JsonAccess::wrap(item, key_));
        }
    }
}

std::string Json::written() const {
    return present_ ? simdjson::minify(JsonAccess::unwrap(*this)) : "null";
}

std::string Json::writtenWithout(std::span<const std::string_view> keys) const {
    std::string text;
    if (const auto object = valueAs<simdjson::dom::object>(*this)) {
        for (const simdjson::dom::key_value_pair member : *object) {
            if (std::ranges::count(keys, member.key) == 0) {
                text += (text.empty() ? "" : ",") + simdjson::minify(member);
            }
        }
    }
    return '{' + text + '}';
}

} // namespace lariat::gltf
