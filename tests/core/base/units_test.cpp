#include "core/base/units.h"

#include <QTest>

using namespace lariat;

class UnitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QLocale::setDefault(QLocale::English); }

    void readsLengths() {
        QCOMPARE(parseLength("2.5").value(), 2.5);
        QCOMPARE(parseLength(" 1,5 km ").value(), 1500.0);
        QCOMPARE(parseLength("−40MM").value(), -0.04);
        QCOMPARE(parseLength("1e2in").value(), 2.54);
        for (const char* text : {"", "mm", "3 furlongs", "nan", "inf", "1e999", "1e308km", "1,2,3"}) {
            QVERIFY2(!parseLength(text), text);
        }
    }

    void worksOutSums_data() {
        QTest::addColumn<double>("metres"); // where plain numbers are millimetres
        const std::initializer_list<std::pair<const char*, double>> sums{
            {"0.001*2", 2e-6},    {"2+3*4", 0.014},     {"(2+3)*4", 0.02},   {"10-2-3", 0.005},    {"8/2/2", 0.002},
            {"2*-3", -0.006},     {"-(1+1) m", -2},     {"1m + 20", 1.02},   {"3 × 40 cm", 1.2},   {"1 m ÷ 4", 0.25},
            {"1m*1m/2m", 0.5},    {"1m/10cm", 0.01},    {"5ft 3in", 1.6002}, {"-5' 3\"", -1.6002}, {"3/4in", 0.01905},
            {"2 1/2 in", 0.0635}, {"1e3-1e-1", 0.9999}, {"1,5+1,5", 0.003}};
        for (const auto& [text, metres] : sums) {
            QTest::newRow(text) << metres;
        }
    }
    void worksOutSums() {
        QFETCH(double, metres);
        QCOMPARE(parseLengthIn({"mm", 0.001}, QTest::currentDataTag()).value_or(NAN), metres);
    }

    void refusesWhatIsNoSum() {
        for (const char* text :
             {"1+", "*2", "(1", "1)", "()", "1 2", "1/0", "0/0", "1m*1m", "1/(2m)", "1m 2", "--1", "1+1,500"}) {
            QVERIFY2(!parseLength(text), text);
        }
        QVERIFY(!parseLength(QString(5000, '(') + '1' + QString(5000, ')')));
        QVERIFY(!parseSum("2m"));
        QVERIFY(!parseNumber("1+1"));
        QCOMPARE(parseSum("360/8").value_or(0), 45.0);
    }

    void aCommaBeforeThreeDigitsIsNeverGuessedAt() {
        QLocale::setDefault(QLocale::German);
        QCOMPARE(parseLength("1,500 m").value(), 1.5);
        QLocale::setDefault(QLocale::English);
        for (const char* text : {"1,500", "-20,000", " 1,500 mm", "−999,999"}) {
            QVERIFY2(!parseLength(text), text);
        }
        QCOMPARE(parseLength("0,125").value(), 0.125);
        QCOMPARE(parseLength("1000,125").value(), 1000.125);
    }

    void readsCountsAsAnyLocaleWritesThem() {
        for (const char* locale : {"en_GB", "de_DE", "de_CH", "fr_FR"}) {
            QLocale::setDefault(QLocale(locale));
            for (const std::size_t count : {0, 7, 20'000, 1'234'567}) {
                QCOMPARE(parseCount(formatCount(count)).value_or(-1), static_cast<double>(count));
            }
        }
        for (const char* text : {"", "1.5", "12,34", "-3", "3 mm"}) {
            QVERIFY2(!parseCount(text), text);
        }
    }

    void writesLengths() {
        QCOMPARE(formatLength(0), "0 m");
        QCOMPARE(formatLength(0.45), "450 mm");
        QCOMPARE(formatLength(-1.234), "-1.23 m");
        QCOMPARE(formatLength(2500), "2.5 km");
    }
};

QTEST_GUILESS_MAIN(UnitsTest)
#include "units_test.moc"
