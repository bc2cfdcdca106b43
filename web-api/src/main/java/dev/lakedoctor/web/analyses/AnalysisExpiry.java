package dev.lakedoctor.web.analyses;

import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.EmbeddedPostgres;
import dev.lakedoctor.web.work.RecurringWork;
import java.time.Instant;
import java.util.Optional;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Deletes old analyses, and uploads that nothing waits for. */
@Configuration(proxyBeanMethods = false)
class AnalysisExpiry {
    private static final int BATCH = 1000;
    private static final String UNFINISHED = "select id from analyses where finished_at is null";

    /** A running log's analysis is updated in place, so its age counts from its last reading. */
    private static final String DELETE = """
            delete from analyses where id in (
                select id from analyses old
                where created_at < ? and finished_at is not null and (source = 'scan') = ?
                    and (source <> 'watch' or finished_at < ?)
                    and (table_id is null or exists (
                        select from analyses newer
                        where newer.table_id = old.table_id and newer.created_at > old.created_at
                            and newer.finished_at is not null
                            and (newer.status = 'done' or old.status = 'failed')))
                limit ?)""";

    @Bean
    RecurringWork expireAnalyses(Database database, Spool spool, RetentionSettings retention) {
        return new RecurringWork("expire-analyses", retention.sweepEvery(), () -> {
            Instant now = Instant.now();
            spool.sweep(now.minus(retention.uploads()), database.ids(UNFINISHED));
            Instant analyses = now.minus(retention.analyses());
            Instant scans = now.minus(retention.scans());
            int deleted;
            do {
                deleted = database.update(DELETE, analyses, false, analyses, BATCH)
                        + database.update(DELETE, scans, true, scans, BATCH);
            } while (deleted >= BATCH);
        });
    }

    /** A service with the embedded database has no replicas, so what a crash left need not wait to grow old. */
    @Bean
    InitializingBean clearSpool(Database database, Spool spool, Optional<EmbeddedPostgres> embedded) {
        return () -> {
            if (embedded.isPresent() && spool.isInDataFolder()) {
                spool.sweep(Instant.now(), database.ids(UNFINISHED));
            }
        };
    }
}
