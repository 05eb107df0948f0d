#include "core/io/import/assimp/fbx.h"

#include <QRegularExpression>
#include <QtEndian>

#include <charconv>

namespace lariat::assimp {
namespace {

constexpr std::size_t versionAt = 23; ///< in a binary file; the first record follows it
constexpr int deepest = 4;            ///< Definitions, ObjectType, PropertyTemplate, Properties70

bool isOpened(std::string_view name, int depth) {
    constexpr std::array<std::string_view, 9> opened{"Definitions", "ObjectType",   "PropertyTemplate",
                                                     "Objects",     "Model",        "Material",
                                                     "Texture",     "Properties70", "Connections"};
    return depth < deepest && std::ranges::find(opened, name) != opened.end();
}

class BinaryRecords {
public:
    explicit BinaryRecords(std::string_view bytes) : bytes_(bytes) { wide_ = take<quint32>() >= 7500; }

    /// Reads on up to the empty record that ends a list, or to `end`.
    void readChildren(FbxRecord& parent, std::size_t end, int depth) {
        while (at_ < end) {
            const std::uint64_t recordEnd = takeSize();
            const std::uint64_t valueCount = takeSize();
            const std::uint64_t valueBytes = takeSize();
            const std::string_view name = takeText(take<quint8>());
            if (recordEnd < at_ || recordEnd > end || valueBytes > recordEnd - at_) {
                return;
            }
            FbxRecord& record = parent.children.emplace_back(FbxRecord{name, {}, {}});
            const std::size_t valuesEnd = at_ + valueBytes;
            while (record.values.size() < valueCount && at_ < valuesEnd && readValue(record.values)) {
            }
            at_ = valuesEnd;
            if (isOpened(name, depth)) {
                readChildren(record, recordEnd, depth + 1);
            }
            at_ = recordEnd;
        }
    }

private:
    /// Shorter at the end of the file.
    std::string_view takeText(std::size_t size) {
        const std::string_view text = bytes_.substr(std::min(at_, bytes_.size()), size);
        at_ += size;
        return text;
    }
    template <class T>
    T take() {
        const std::string_view bytes = takeText(sizeof(T));
        return bytes.size() == sizeof(T) ? qFromLittleEndian<T>(std::to_address(bytes.begin())) : T{};
    }
    std::uint64_t takeSize() { return wide_ ? take<quint64>() : take<quint32>(); }

    /// Returns false at an array, or other bulk.
    bool readValue(std::vector<FbxRecord::Value>& values) {
        const auto type = take<quint8>();
        if (type == 'S') {
            values.emplace_back(takeText(take<quint32>()));
        } else if (type == 'D' || type == 'F') {
            values.emplace_back(type == 'D' ? take<double>() : double{take<float>()});
        } else if (type == 'L' || type == 'I') {
            values.emplace_back(std::int64_t{type == 'L' ? take<qint64>() : take<qint32>()});
        } else if (type == 'Y' || type == 'C') {
            values.emplace_back(std::int64_t{type == 'Y' ? take<qint16>() : take<quint8>()});
        } else {
            return false;
        }
        return true;
    }

    std::string_view bytes_;
    std::size_t at_ = versionAt;
    bool wide_ = false; ///< sizes have 64 bits
};

class TextRecords {
public:
    explicit TextRecords(std::string_view text) : rest_(text) {}

    /// Reads on up to the brace that ends a list.
    void readChildren(FbxRecord& parent, int depth) {
        for (std::string_view token = next(); !token.empty() && token != "}"; token = next()) {
            if (token.ends_with(':') && token[0] != '"') {
                parent.children.push_back({token.substr(0, token.size() - 1), {}, {}});
            } else if (token != "{" && !parent.children.empty()) {
                parent.children.back().values.push_back(valueOf(token));
            } else if (!parent.children.empty() && isOpened(parent.children.back().name, depth)) {
                readChildren(parent.children.back(), depth + 1);
            } else if (token == "{") {
                skipList();
            }
        }
    }

private:
    static FbxRecord::Value valueOf(std::string_view token) {
        std::int64_t whole = 0;
        const char* const end = std::to_address(token.end());
        if (const auto [stop, error] = std::from_chars(std::to_address(token.begin()), end, whole);
            stop == end && error == std::errc()) {
            return whole;
        }
        const std::optional<double> number = token[0] == '"' ? std::nullopt : toNumber(token);
        return number ? FbxRecord::Value(*number) : unquoted(token);
    }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// A brace, a name with its colon, a string with its quotes, or a bare word. Empty at the end.
    std::string_view next() {
        constexpr std::string_view gaps = " \t\r\n,";
        for (take(rest_.find_first_not_of(gaps)); rest_.starts_with(';'); take(rest_.find_first_not_of(gaps))) {
            take(rest_.find_first_of("\r\n"));
        }
        if (rest_.starts_with('"')) {
            return take(std::min(rest_.find('"', 1), rest_.size()) + 1);
        }
        const std::size_t end = std::min(rest_.find_first_of(" \t\r\n,;:{}\""), rest_.size());
        return take(end == 0 || rest_.substr(end).starts_with(':') ? end + 1 : end);
    }

    void skipList() {
        for (std::size_t open = 1; open > 0 && !rest_.empty();) {
            take(std::ranges::find_if(rest_, [](char c) { return c == '{' || c == '}' || c == '"' || c == ';'; }) -
                 rest_.begin());
            const std::string_view token = next();
            open += token == "{" ? 1 : 0;
            open -= token == "}" ? 1 : 0;
        }
    }

    std::string_view rest_;
};

} // namespace

std::int64_t FbxRecord::whole(std::size_t place) const {
    const auto* value = place < values.size() ? std::get_if<std::int64_t>(&values[place]) : nullptr;
    return value == nullptr ? 0 : *value;
}

double FbxRecord::number(std::size_t place) const {
    const auto* value = place < values.size() ? std::get_if<double>(&values[place]) : nullptr;
    return value == nullptr ? static_cast<double>(whole(place)) : *value;
}

std::string_view FbxRecord::text(std::size_t place) const {
    const auto* value = place < values.size() ? std::get_if<std::string_view>(&values[place]) : nullptr;
    return value == nullptr ? std::string_view() : *value;
}

const std::vector<FbxRecord>& FbxRecord::section(std::string_view childName) const {
    static const std::vector<FbxRecord> nothing;
    const auto child = std::ranges::find(children, childName, &FbxRecord::name);
    return child == children.end() ? nothing : child->children;
}

void requireReadableFbx(const QByteArray& bytes) {
    static const QRegularExpression stated(R"(FBXVersion:\s*(\d+))");
    const QByteArray start = bytes.left(1 << 16);
    if (!isBinaryFbx(bytes) && !start.contains("FBX")) {
        throw Error(Text::tr("It does not begin as an FBX file does."));
    }
    const unsigned version =
        isBinaryFbx(bytes) ? qFromLittleEndian<quint32>(start.leftJustified(versionAt + 4, 0).constData() + versionAt)
                           : stated.match(QString::fromLatin1(start)).captured(1).toUInt();
    if (version > 0 && version < 7100) {
        throw Error(Text::tr("It is FBX %1.%2, and Lariat reads FBX 7.1 (2011) and later. Export it again in a newer "
                             "version, or convert it with Autodesk's FBX Converter.")
                        .arg(version / 1000)
                        .arg(version / 100 % 10));
    }
}

FbxRecord readFbxRecords(const QByteArray& bytes) {
    FbxRecord file;
    if (isBinaryFbx(bytes)) {
        BinaryRecords(viewOf(bytes)).readChildren(file, bytes.size(), 0);
    } else {
        TextRecords(viewOf(bytes)).readChildren(file, 0);
    }
    return file;
}

} // namespace lariat::assimp
