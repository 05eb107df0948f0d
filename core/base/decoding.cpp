#include "core/base/decoding.h"

#include "core/base/error.h"

#include <QFile>
#include <QStringDecoder>

namespace lariat {

DecodedText decodeText(const QByteArray& bytes, const QString& encoding) {
    QByteArray name = encoding.isEmpty() ? "UTF-8" : encoding.toUtf8();
    if (const auto marked = QStringConverter::encodingForData(bytes)) {
        name = QStringConverter::nameForEncoding(*marked);
    }
    QByteArray text = bytes;
    bool valid = name == "UTF-8" && bytes.isValidUtf8(); // then a large file is not copied
    if (!valid) {
        QStringDecoder decoder(name.constData(), QStringDecoder::Flag::Stateless);
        if (!decoder.isValid()) {
            throw Error(Text::tr("The encoding “%1” is unknown. Try a name such as windows-1252.").arg(encoding));
        }
        text = QString(decoder(bytes)).toUtf8();
        valid = !decoder.hasError();
    }
    valid = valid && !text.left(2).contains('\0'); // UTF-16 without its mark passes for UTF-8
    while (text.startsWith("\xef\xbb\xbf")) {
        text.remove(0, 3);
    }
    const std::string_view all(text.constData(), text.size());
    const std::size_t length = all.find_last_not_of(std::string_view("\0\x1a", 2)) + 1;
    text.truncate(static_cast<qsizetype>(length));
    return {text, name, valid};
}

QByteArray decodeStrictly(const QByteArray& bytes, const QString& path, const QString& encoding) {
    const DecodedText text = decodeText(bytes, encoding);
    if (!text.valid) {
        throw Error(Text::tr("The text of %1 is not valid %2. Save it again as UTF-8.").arg(path, text.encoding));
    }
    return text.utf8;
}

QByteArray readTextFile(const QString& path, int mostMebibytes, const QString& encoding) {
    const qint64 mostBytes = qint64{mostMebibytes} << 20;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        throw Error(Text::tr("Cannot open %1: %2").arg(path, file.errorString()));
    }
    const QByteArray bytes = file.read(mostBytes + 1);
    if (bytes.size() > mostBytes) {
        throw Error(Text::tr("%1 is too large: it may have at most %2 MiB.").arg(path, QString::number(mostMebibytes)));
    }
    return decodeStrictly(bytes, path, encoding);
}

} // namespace lariat
