package dev.lakedoctor.web.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.DerivedIds;
import dev.lakedoctor.web.database.StoredIds;
import java.util.Map;
import java.util.UUID;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** A new job's id comes from its name. It is renewed before the ids of its findings, which come from it. */
@Component
@Order(1)
final class JobIds implements DerivedIds {
    static UUID of(String jobName) {
        return UUID.nameUUIDFromBytes(jobName.getBytes(UTF_8));
    }

    /** Only jobs from before {@link JobAssignments} need it, since those were found by their ids. */
    @Override
    public void renew(StoredIds ids) {
        Database database = ids.database();
        for (Map.Entry<UUID, String> job : database.list(
                """
                select id, latest.* from jobs,
                    lateral (select name, started_at from job_runs where job_id = jobs.id
                        order by started_at desc limit 1) latest
                where strpos(latest.name, ?) > 0 and not exists (select from job_naming)
                order by last_run_at desc, id""",
                row -> Map.entry(row.id("id"), JobNames.of(row.text("name"), row.time("started_at"))),
                Secrets.MASK)) {
            UUID old = job.getKey();
            String name = job.getValue();
            UUID id = of(name);
            if (ids.move("jobs", old, id)) {
                database.update("update jobs set name = ? where id = ?", name, id);
                database.update("update tracked_findings set subject = ? where job_id = ?", name, id);
                database.update("update analyses set job_id = ? where job_id = ?", id, old);
                database.update(
                        "update alerts set subject_id = ?, message = replace(message, ?, ?) where subject_id = ?",
                        id,
                        old.toString(),
                        id.toString(),
                        old);
            }
        }
    }
}
