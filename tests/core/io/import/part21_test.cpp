#include "core/base/error.h"
#include "core/io/import/part21/file.h"

#include <QTest>

using namespace lariat;
using namespace lariat::part21;

namespace {

struct Opened {
    explicit Opened(const QByteArray& data)
        : file("ISO-10303-21;HEADER;FILE_SCHEMA (('DEMO'));ENDSEC;DATA;\n" + data + "\nENDSEC;END-ISO-10303-21;",
               progress) {}

    Progress progress;
    File file;
};

/// A value as it was understood.
std::string described(const Value& value) {
    std::string text(value.type());
    switch (value.kind()) {
    case Value::Kind::Unset:
        return text + "-";
    case Value::Kind::Number:
        return text + QByteArray::number(value.number()).toStdString();
    case Value::Kind::Text:
    case Value::Kind::Binary:
        return text + '"' + value.text() + '"';
    case Value::Kind::Word:
        return text + value.word();
    case Value::Kind::Reference:
        return text + (value.target() ? '@' + std::string(value.target()->type()) : "@?");
    case Value::Kind::List:
        break;
    }
    text += '[';
    for (const Value& member : value) {
        text += described(member) + ' ';
    }
    return text + ']';
}

} // namespace

class StepTextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsValues_data();
    void readsValues();
    void decodesStrings_data();
    void decodesStrings();
    void findsEntities();
    void namesTheLineOfABadStatement();
};

void StepTextTest::readsValues_data() {
    QTest::addColumn<QByteArray>("written");
    QTest::addColumn<QByteArray>("read");
    const auto row = [](const char* name, const QByteArray& written, const QByteArray& read) {
        QTest::newRow(name) << written << read;
    };
    row("nothing", "( )", "[]");
    row("numbers", "(1,-2.,+3.5E+1,.5,1.e-003)", "[1 -2 35 0.5 0.001 ]");
    row("unset", "($,*,,$)", "[- - - - ]");
    row("words and binary", "(.T.,.right_hand.,\"0FF\")", "[T RIGHT_HAND \"0FF\" ]");
    row("references", "(#1,#2,#99999999999999999999999)", "[@A @? @? ]");
    row("lists", "((),((1,2),(3)),4)", "[[] [[1 2 ] [3 ] ] 4 ]");
    row("typed", "(LABEL('a,b)'),ARC ((1,2)),REAL(2.),5)", "[LABEL\"a,b)\" ARC[1 2 ] REAL2 5 ]");
    row("comments and lines", "( /* it's; (*/ 1 /*,*/ ,\r\n\t'/*;' /**/ , ( /*)*/ 2 ) )", "[1 \"/*;\" [2 ] ]");
}

void StepTextTest::readsValues() {
    QFETCH(QByteArray, written);
    const Opened opened("#1 = A " + written + " ;");
    QTEST(QByteArray::fromStdString(described(opened.file.find(1)->attributes())), "read");
}

void StepTextTest::decodesStrings_data() {
    QTest::addColumn<QByteArray>("written");
    QTest::addColumn<QString>("read");
    const auto row = [](const char* name, const QByteArray& written, const QString& read) {
        QTest::newRow(name) << written << read;
    };
    row("empty", "", "");
    row("apostrophes", "''Al''s'',''", "'Al's','");
    row("an apostrophe not doubled", "5' 3\" wide", "5' 3\" wide");
    row("backslashes", R"(a\\S\\b)", R"(a\S\b)");
    row("a path", R"(C:\Plans\Xmas\x)", R"(C:\Plans\Xmas\x)");
    row("upper half", R"(T\S\|r)", "Tür");
    row("upper apostrophe", R"(\S\'1 \S\''2 \S\')", "§1 §2 §");
    row("code pages", R"(\PE\\S\A\PG\\S\a\PB\\S\#\PA\\S\#)", "СαŁ£");
    row("one byte", R"(\X\FC\X\e9)", "üé");
    row("two bytes", R"(\X2\20AC03B1\X0\!)", "€α!");
    row("surrogates", R"(\X2\D83DDD29\X0\)", "🔩");
    row("four bytes", R"(\X4\0001F529000000E4\X0\)", "🔩ä");
    row("broken over lines", "a\r\nb\\X2\\00\nE4\\X0\\\\N\\", "abä");
    row("UTF-8", "Стена", "Стена");
}

void StepTextTest::decodesStrings() {
    QFETCH(QByteArray, written);
    const Opened opened("#1=A('" + written + "',7);#2=B();");
    QTEST(QString::fromStdString(opened.file.find(1)->attributes()[0].text()), "read");
    QCOMPARE(opened.file.find(1)->attributes()[1].number(), 7);
    QCOMPARE(opened.file.size(), 2U);
}

void StepTextTest::findsEntities() {
    const Opened opened("#9000000000000=Point(1);#2=POINT(2);ENDSEC;DATA('second',('DEMO'));#2=LINE(3);#0=(A()B());");
    const File& file = opened.file;
    QCOMPARE(file.schema(), "DEMO");
    QCOMPARE(file.all("POINT").size(), 2U);
    QCOMPARE(file.find(9'000'000'000'000)->attributes()[0].number(), 1);
    QVERIFY(file.find(2)->is("POINT") && file.repeatedIds() == 1);
    QVERIFY(file.find(0)->type().empty() && !file.find(1) && !file.find(2)->attributes()[5]);
    QVERIFY_THROWS_EXCEPTION(Error, static_cast<void>(Entity(file.find(2)->attributes()[0])));
    QVERIFY_THROWS_EXCEPTION(Error, static_cast<void>(file.find(2)->attributes()[0].place(1)));
}

void StepTextTest::namesTheLineOfABadStatement() {
    for (const QByteArray statement : {"#2 A();", "#=A();", "#2=A;", "2=A();"}) {
        try {
            const Opened opened("#1=A();\n" + statement);
            QFAIL(statement);
        } catch (const Error& error) {
            QVERIFY(messageOf(error).startsWith("Line 3 "));
        }
    }
}

QTEST_GUILESS_MAIN(StepTextTest)
#include "part21_test.moc"
