package dev.lakedoctor.web.jobs;

import static org.assertj.core.api.Assertions.assertThat;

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
            orders__scheduled__2026-12-25T10:00:00.123+00:00    | orders__scheduled
            2026-12-25_orders_load                              | orders_load
            load_2026-12-25_orders                              | load_orders
            orders [123e4567-e89b-12d3-a456-426614174000]       | orders
            orders-7f3a9c2b                                     | orders
            orders j-2AXF7K9PL4TM1                              | orders j
            orders-1766692800000                                | orders
            orders run 17                                       | orders run
            orders #9                                           | orders
            orders-v2                                           | orders-v2
            s3-to-ec2-shard-3                                   | s3-to-ec2-shard-3
            facade-added                                        | facade-added
            20261225                                            | (unnamed)
            """)
    void datesAndIdsAreLeftOut(String run, String job) {
        assertThat(JobNames.of(run)).isEqualTo(job);
    }
}
