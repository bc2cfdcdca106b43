package dev.lakedoctor.web.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orders_2026-12-25                                   | orders
            orders-20261225-1000                                | orders
            orders_20261225_10                                  | orders
            orders_20261225100000                               | orders
            orders 2026/12/25 10:00:00                          | orders
            orders 25-Dec-2026                                  | orders
            orders (Dec 25, 2026)                               | orders
            orders__scheduled__2026-12-25T10:00:00.123+00:00    | orders
            2026-12-25_orders_load                              | orders_load
            load_2026-12-25_orders                              | load_orders
            orders [123e4567-e89b-12d3-a456-426614174000]       | orders
            orders-7f3a9c2b                                     | orders
            orders j-2AXF7K9PL4TM1                              | orders j
            orders-1766692800000                                | orders
            orders run 17                                       | orders run
            orders run 2026-12-25                               | orders run
            orders #9                                           | orders
            orders_manual__2026-12-25T10:00:00.123456+00:00     | orders
            orders.manual__2026-12-25T10:00:00+00:00_Xk3pQa9Z   | orders
            orders-scheduled__2026-12-25T1000000000-9f3a2c1bd   | orders
            orders_2026-12-25T10:00:00Z_100234                  | orders_100234
            orders-x7k2p                                        | orders
            orders-bqzwt-driver                                 | orders-driver
            orders-29970000-b2vxn                               | orders
            orders-q8w1r7zt                                     | orders
            orders-1798192800                                   | orders
            orders-1798192800.123                               | orders
            orders-1798192800123456789                          | orders
            orders_20261225100000123                            | orders
            orders_202612                                       | orders
            orders_261225                                       | orders
            orders_25122026_1000                                | orders
            orders run_id=5512345                               | orders run_id
            orders application_1700000000000_0042               | orders
            nativespark-orders-jr_0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef_attempt_1 | nativespark-orders
            job-829467345123456-run-99887766554433-main         | job-829467345123456-run-main
            export_100234                                       | export_100234
            export_100234_20261225                              | export_100234
            export-tenant-4711                                  | export-tenant-4711
            export_tenant_id_100234                             | export_tenant_id_100234
            export-c100234                                      | export-c100234
            export-24567                                        | export-24567
            export-20004455                                     | export-20004455
            export-1234567890                                   | export-1234567890
            billing-123456789012                                | billing-123456789012
            account #12345678                                   | account #12345678
            sales-country-100234                                | sales-country-100234
            load-mssql                                          | load-mssql
            load-csv2json                                       | load-csv2json
            load-s3export                                       | load-s3export
            orders-v2                                           | orders-v2
            s3-to-ec2-shard-3                                   | s3-to-ec2-shard-3
            facade-added                                        | facade-added
            20261225                                            | (unnamed)
            """)
    void datesAndIdsAreLeftOut(String run, String job) {
        assertThat(JobNames.of(run, Instant.parse("2026-12-25T10:00:00Z"))).isEqualTo(job);
    }
}
