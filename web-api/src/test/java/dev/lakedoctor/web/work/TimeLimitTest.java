package dev.lakedoctor.web.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.web.api.LimitSettings;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class TimeLimitTest {
    private final Binder binder = new Binder(new MapConfigurationPropertySource(Map.of("limits.analysis-time", "1ms")));
    private final WorkSettings settings = binder.bindOrCreate("work", WorkSettings.class);
    private final TimeLimit timeLimit = new TimeLimit(
            binder.bindOrCreate("limits", LimitSettings.class),
            settings,
            new AbandonedThreads(settings, new SimpleMeterRegistry()),
            event -> {});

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
        assertThatThrownBy(() -> timeLimit.call(hanging, () -> {})).isInstanceOf(TimeoutException.class);
        assertThat(ended.await(1, TimeUnit.MINUTES)).isTrue();
    }
}
