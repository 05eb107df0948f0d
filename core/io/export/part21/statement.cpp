#include "core/io/export/part21/statement.h"

#include "core/base/utf8.h"

#include <QString>

namespace lariat::part21 {

std::string stringLiteral(std::string_view utf8) {
    std::string text = "'";
    int digits = 0; // of each character of the escape that is open
    const auto switchTo = [&](int wanted) {
        if (wanted != digits) {
            text += digits > 0 ? "\\X0\\" : "";
            text += wanted == 4 ? "\\X2\\" : (wanted == 8 ? "\\X4\\" : "");
            digits = wanted;
        }
    };
    for (const char32_t code : toQString(utf8).toStdU32String()) {
        if (code >= ' ' && code <= '~') {
            switchTo(0);
            text.append(code == '\'' || code == '\\' ? 2 : 1, static_cast<char>(code));
        } else {
            switchTo(code > 0xffff ? 8 : 4);
            text += QByteArray::number(code, 16).toUpper().rightJustified(digits, '0').toStdString();
        }
    }
    switchTo(0);
    return text + '\'';
}

std::string realLiteral(double number) {
    std::string text = QByteArray::number(number + 0.0, 'G', 15).toStdString();
    if (text.find('.') == std::string::npos) {
        text.insert(std::min(text.find('E'), text.size()), ".");
    }
    return text;
}

std::string tripleLiteral(const Vec3& numbers, double noise) {
    const auto one = [&](int axis) { return realLiteral(std::abs(numbers[axis]) < noise ? 0 : numbers[axis]); };
    return listLiteral(std::array{one(0), one(1), one(2)});
}

std::string listLiteral(std::span<const std::string> members) {
    std::string text = "(";
    for (const std::string& member : members) {
        text.append(&member == members.data() ? "" : ",").append(member);
    }
    return text + ')';
}

Statement Statement::parse(std::string_view text) {
    const char* const end = std::to_address(text.end());
    const char* const bracket = afterKeyword(std::to_address(text.begin()), end);
    Statement statement{upperCase({std::to_address(text.begin()), bracket}), {}};
    for (const Value& attribute : Value(nullptr, bracket, end)) {
        statement.attributes.emplace_back(attribute.written());
    }
    return statement;
}

std::string& Statement::operator[](std::size_t place) {
    attributes.resize(std::max(attributes.size(), place + 1), std::string(unset));
    return attributes[place];
}

std::string withReferences(std::string_view text, const Substitute& substitute) {
    const int depthOfAttributes = text.starts_with('(') ? 2 : 1; // an instance of several types has further brackets
    const char* const end = std::to_address(text.end());
    std::string result;
    std::vector<std::uint64_t> numbers;
    int depth = 0;
    for (const char* at = afterBlanks(std::to_address(text.begin()), end); at < end; at = afterBlanks(at, end)) {
        if (*at == '\'') {
            const std::string_view string(at, afterString(at, end));
            result += isAscii(string) ? std::string(string) : stringLiteral(Value(nullptr, at, end).text());
            at += string.size();
            continue;
        }
        std::uint64_t number = 0;
        const auto [after, failure] = std::from_chars(at + 1, *at == '#' ? end : at + 1, number);
        if (failure != std::errc()) {
            depth += *at == '(' ? 1 : (*at == ')' ? -1 : 0);
            result += *at++;
            continue;
        }
        at = afterBlanks(after, end);
        numbers.clear();
        substitute(number, numbers);
        for (const std::uint64_t& each : numbers) {
            result.append(&each == numbers.data() ? "#" : ",#").append(std::to_string(each));
        }
        if (!numbers.empty()) {
            continue;
        }
        if (depth <= depthOfAttributes) {
            result += unset;
        } else if (result.ends_with(',')) {
            result.pop_back();
        } else if (at < end && *at == ',') {
            ++at;
        }
    }
    return result;
}

} // namespace lariat::part21
