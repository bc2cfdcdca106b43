package dev.lakedoctor.web.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class TimeLimitTest {
    @Test
    void workThatHangsIsInterruptedAndLeftBehind() throws InterruptedException {
        CountDownLatch ended = new CountDownLatch(1);
        Callable<Void> hanging = () -> {
            try {
                new CountDownLatch(1).await();
                return null;
            } finally {
                ended.countDown();
            }
        };
        assertThatThrownBy(() -> new TimeLimit(Duration.ofMillis(1)).call(hanging, () -> {}))
                .isInstanceOf(TimeoutException.class);
        assertThat(ended.await(1, TimeUnit.MINUTES)).isTrue();
    }
}
