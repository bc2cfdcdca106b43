package dev.lakedoctor.web.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.web.Client;
import dev.lakedoctor.web.TestServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** The figures of docs/cost.md. It is no part of the test suite: that page has its command. */
class WasteBenchmark {
    private static final int REQUESTS = 2;

    private final TestServer server = TestServer.shared();
    private final JdbcTemplate sql = server.bean(JdbcTemplate.class);

    /** 200,000 runs of 2,000 jobs in 50 days, each with two causes of waste. */
    @Test
    void routes() {
        sql.execute("""
                begin;
                set local session_replication_role = replica;
                insert into jobs (id, name, last_run_at, verdict, owner)
                select md5('' || n)::uuid, 'job-' || n, now(), 'degraded', 'team-' || n % 20 from generate_series(1, 2000) n;
                insert into job_runs (job_id, application_id, name, started_at, duration_ms, verdict, comparable, detail)
                select id, name || '-' || n, name, now() - n * interval '12 hours', 600000, verdict, true, '{}'
                from generate_series(100, 1, -1) n, jobs;
                insert into run_costs
                select job_id, application_id, started_at, started_at + interval '10 minutes', 9, 4, 40, 10, false from job_runs;
                insert into run_findings
                select job_id, application_id, id, started_at, ended_at, random(), random()
                from run_costs, unnest(array['run/spill', 'run/skew']) id;
                insert into run_states select job_id, application_id, '{}' from job_runs;
                commit;
                analyze""");
        Client client = server.client();
        String job = client.get("jobs").each("id").get(0);
        for (String route : List.of(
                "waste",
                "waste?by=owner",
                "waste/totals",
                "waste/export",
                "waste?owner=team-1",
                "waste?job=" + job,
                "waste/totals?job=" + job,
                "jobs/" + job + "/fixes")) {
            long cpu = databaseCpuMs();
            long start = System.nanoTime();
            for (int request = 0; request < REQUESTS; request++) {
                assertThat(client.get(route).status()).isEqualTo(200);
            }
            System.out.printf(
                    "%s: %d ms, with %d ms of the database's CPU%n",
                    route, (System.nanoTime() - start) / 1_000_000 / REQUESTS, (databaseCpuMs() - cpu) / REQUESTS);
        }
    }

    private long databaseCpuMs() {
        return sql
                .queryForList("select pid from pg_stat_activity where backend_type = 'client backend'", Long.class)
                .stream()
                .flatMap(pid ->
                        ProcessHandle.of(pid).flatMap(process -> process.info().totalCpuDuration()).stream())
                .mapToLong(Duration::toMillis)
                .sum();
    }
}
