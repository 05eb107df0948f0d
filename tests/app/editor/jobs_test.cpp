#include "tests/app/editor/held_job.h"
#include "tests/support/patience.h"

#include <QSignalSpy>
#include <QTest>

namespace lariat::test {

class JobsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Jobs> jobs_;
    QString log_;

    Jobs::Finish logs(const QString& word) {
        return [this, word] { log_ += word; };
    }
    Jobs::Prepare longJob(const QString& word) {
        return [this, word] { return [this, word](Progress&) { return logs(word); }; };
    }

private Q_SLOTS:
    void init() {
        jobs_ = std::make_unique<Jobs>();
        log_.clear();
    }

    void onlyTheWorkLeavesTheThread() {
        QList<QThread*> threads;
        jobs_->run({}, [&]() -> Jobs::Work {
            threads << QThread::currentThread();
            return [&](Progress&) -> Jobs::Finish {
                return [&, worker = QThread::currentThread()] { threads << worker << QThread::currentThread(); };
            };
        });
        LARIAT_TRY_COMPARE(threads.size(), 3);
        QVERIFY(threads[0] == thread() && threads[1] != thread() && threads[2] == thread());
    }

    void followUpsComeBeforeLaterRequestsAndChoresLast() {
        jobs_->inTurn(logs("a"));
        QCOMPARE(log_, "a");
        HeldJob held(*jobs_);
        jobs_->inTurn([this] {
            jobs_->runChore({}, longJob("f"));
            jobs_->runChore({}, longJob("twice"));
            jobs_->run({}, longJob("c"));
            jobs_->inTurn(logs("d"));
            log_ += "b";
        });
        jobs_->run({}, longJob("e"));
        held.finish();
        LARIAT_TRY_VERIFY(!jobs_->busy());
        QCOMPARE(log_, "abcdef");
    }

    void whatWaitsIsListed() {
        const HeldJob held(*jobs_);
        jobs_->inTurn(logs("a"), "Delete");
        jobs_->leave("Open", logs("b"));
        jobs_->runChore("Sweeping", longJob("c"));
        jobs_->leave("Close", logs("d"));
        QCOMPARE(jobs_->label(), "Grinding");
        QCOMPARE(jobs_->waiting(), (QStringList{"Delete", "Close"}));
        QCOMPARE(jobs_->leaving(), "Close");
        LARIAT_TRY_COMPARE(jobs_->fraction(), 0.5);
    }

    void aJobThatEndsEarlyTakesWhatWaitsWithIt_data() {
        QTest::addColumn<bool>("cancelled");
        QTest::addColumn<QString>("done");
        QTest::addColumn<QString>("told");
        QTest::newRow("cancelled") << true << "close chore" << "What you asked for meanwhile was not done: Delete.";
        QTest::newRow("failed") << false << "chore"
                                << "It broke. What you asked for meanwhile was not done: Delete, Close.";
    }
    void aJobThatEndsEarlyTakesWhatWaitsWithIt() {
        QFETCH(bool, cancelled);
        const QSignalSpy failures(jobs_.get(), &Jobs::failed);
        HeldJob held(*jobs_);
        jobs_->inTurn(logs("delete "), "Delete");
        jobs_->leave("Close", logs("close "));
        jobs_->runChore({}, longJob("chore"));
        if (cancelled) {
            jobs_->cancel();
        } else {
            held.fail();
        }
        LARIAT_TRY_VERIFY(!jobs_->busy());
        QTEST(log_, "done");
        QCOMPARE(failures.size(), 1);
        QTEST(failures[0][0].toString(), "told");
    }

    void nothingIsDroppedWithAChore() {
        jobs_->runChore({}, [] { return [](Progress&) -> Jobs::Finish { throw Cancelled(); }; });
        jobs_->inTurn(logs("save"));
        LARIAT_TRY_COMPARE(log_, "save");
    }

    void aLackOfMemoryAtAnyStageIsAMessage_data() {
        QTest::addColumn<int>("stage");
        QTest::newRow("prepare") << 0;
        QTest::newRow("work") << 1;
        QTest::newRow("finish") << 2;
    }
    void aLackOfMemoryAtAnyStageIsAMessage() {
        QFETCH(int, stage);
        const auto reach = [stage](int number) {
            if (number == stage) {
                throw std::bad_alloc();
            }
        };
        const QSignalSpy failures(jobs_.get(), &Jobs::failed);
        jobs_->run({}, [=]() -> Jobs::Work {
            reach(0);
            return [=](Progress&) -> Jobs::Finish {
                reach(1);
                return [=] { reach(2); };
            };
        });
        LARIAT_TRY_COMPARE(failures.size(), 1);
        QVERIFY(failures[0][0].toString().contains("memory"));
        jobs_->run({}, longJob("next"));
        LARIAT_TRY_COMPARE(log_, "next");
    }

    void destroyingItStopsTheJobAndDropsTheRest() {
        const HeldJob held(*jobs_);
        jobs_->inTurn(logs("late"));
        jobs_.reset();
        QCoreApplication::processEvents();
        QCOMPARE(log_, "");
    }
};

} // namespace lariat::test

QTEST_GUILESS_MAIN(lariat::test::JobsTest)
#include "jobs_test.moc"
