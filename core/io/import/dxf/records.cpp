#include "core/io/import/dxf/records.h"

#include "core/io/import/source.h"

#include <QRegularExpression>

#include <charconv>

namespace lariat::dxf {
namespace {

const Group* groupOf(const Record& record, int code) {
    const auto found = std::ranges::find(record.groups, code, &Group::code);
    return found == record.groups.end() ? nullptr : &*found;
}

} // namespace

double numberIn(const Group& group) {
    const std::optional<double> number = toNumber(group.value);
    if (!number || !std::isfinite(*number)) {
        throw Error(Text::tr("“%1” stands where a number belongs.").arg(toQString(group.value).left(40)));
    }
    return *number;
}

int integerIn(const Group& group) {
    return static_cast<int>(std::clamp(numberIn(group), -2e9, 2e9));
}

std::string_view Record::text(int code) const {
    const Group* const group = groupOf(*this, code);
    return group != nullptr ? group->value : std::string_view();
}

double Record::number(int code, double otherwise) const {
    const Group* const group = groupOf(*this, code);
    return group != nullptr ? numberIn(*group) : otherwise;
}

int Record::integer(int code, int otherwise) const {
    const Group* const group = groupOf(*this, code);
    return group != nullptr && toNumber(group->value) ? integerIn(*group) : otherwise; // some write BYLAYER
}

Vec3 Record::point(int code, const Vec3& otherwise) const {
    return {number(code, otherwise.x), number(code + 10, otherwise.y), number(code + 20, otherwise.z)};
}

Affine Record::fromOwnPlane() const {
    const Vec3 z = unitOr(point(210, unitAxis(2)), unitAxis(2));
    const bool isNearZ = std::max(std::abs(z.x), std::abs(z.y)) < 1.0 / 64;
    const Vec3 x = glm::normalize(glm::cross(unitAxis(isNearZ ? 1 : 2), z));
    return {Mat3(x, glm::cross(z, x), z), Vec3(0.0)};
}

QString codePageOf(const QByteArray& bytes) {
    static const QRegularExpression old(R"(\$ACADVER\s+1\s+AC10[01]\d)");
    static const QRegularExpression page(R"((?i)\$DWGCODEPAGE\s+3\s+ANSI_(874|93[26]|949|950|125[0-8])\b)");
    const QString header = QString::fromLatin1(bytes.left(8192));
    const QString number = page.match(header).captured(1);
    return header.contains(old) && !number.isEmpty() ? "windows-" + number : QString();
}

std::string unescaped(std::string_view name) {
    static const QRegularExpression escape(R"(\\U\+(?!00[01])([0-9A-Fa-f]{4}))");
    if (name.find('\\') == std::string_view::npos) {
        return std::string(name);
    }
    const QString text = toQString(name);
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
        plain += text.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return (plain + text.mid(done)).toStdString();
}

std::optional<Record> Records::next() {
    if (nextType_ == "EOF") {
        return std::nullopt;
    }
    for (Record record{nextType_};;) {
        std::string_view code;
        while (code.empty() && !lines_.rest().empty()) {
            code = trimmed(lines_.next().value_or(""));
        }
        Group group{};
        const auto [end, failure] = std::from_chars(code.data(), code.data() + code.size(), group.code);
        if (!lines_.rest().empty() && (failure != std::errc() || end != code.data() + code.size())) {
            throw lines_.error(Text::tr("“%1” is no group code of DXF.").arg(toQString(code).left(40)));
        }
        const std::optional<std::string_view> value = lines_.next();
        if (!value && record.type == "ENDSEC") { // some programs write no EOF
            nextType_ = "EOF";
            return record;
        }
        if (!value) {
            throw cutShort();
        }
        group.value = trimmed(*value);
        if (group.code == 0) {
            nextType_ = group.value;
            return record;
        }
        record.groups.push_back(group);
    }
}

} // namespace lariat::dxf
