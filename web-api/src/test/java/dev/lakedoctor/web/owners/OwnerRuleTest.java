package dev.lakedoctor.web.owners;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lakedoctor.core.internal.masking.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class OwnerRuleTest {
    @Test
    void allConditionsMustHold() {
        OwnerRule rule = rule(Map.of("owner", "a", "name", "orders-*", "user", "etl"));
        assertThat(rule.ownerOf("orders-eu", List.of(), by("etl", Map.of()))).contains("a");
        assertThat(rule.ownerOf("orders-eu", List.of(), by("etl2", Map.of()))).isEmpty();
        assertThat(rule.ownerOf("old-orders-eu", List.of(), by("etl", Map.of())))
                .isEmpty();
        assertThat(rule(Map.of("owner", "a", "user", "*")).ownerOf("table", List.of(), Submission.UNKNOWN))
                .isEmpty();
    }

    @Test
    void aPathMatchesWholeFoldersHoweverS3IsSpelt() {
        OwnerRule rule = rule(Map.of("owner", "a", "path", "s3a://lake/*/sales"));
        assertThat(at(rule, "s3://lake/raw/sales/")).contains("a");
        assertThat(at(rule, "s3://lake/raw/sales/orders/")).contains("a");
        assertThat(at(rule, "s3://lake/raw/salesforce/")).isEmpty();
        assertThat(at(rule(Map.of("owner", "a", "path", "*/sales/")), "/data/sales"))
                .contains("a");
    }

    @Test
    void theQueueIsYarnsOrYuniKorns() {
        assertThat(by("", Map.of("spark.master", "yarn")).queue()).contains("default");
        assertThat(by("", Map.of("spark.master", "yarn", "spark.yarn.queue", "etl"))
                        .queue())
                .contains("etl");
        assertThat(by("", Map.of("spark.kubernetes.driver.label.queue", "root.etl"))
                        .queue())
                .contains("root.etl");
        assertThat(by("", Map.of("spark.master", "local[2]")).queue()).isEmpty();
    }

    @Test
    void aPropertysValueIsAnOwnerOnlyAsOneUnmaskedLine() {
        OwnerRule rule = rule(Map.of("property", "spark.team"));
        assertThat(rule.ownerOf("j", List.of(), by("", Map.of("spark.team", " a\nb "))))
                .contains("a b");
        assertThat(rule.ownerOf("j", List.of(), by("", Map.of("spark.team", " "))))
                .isEmpty();
        assertThat(rule.ownerOf("j", List.of(), by("", Map.of("spark.team", Secrets.MASK))))
                .isEmpty();
    }

    @Test
    void anIncompleteRuleIsRefused() {
        assertThatThrownBy(() -> rule(Map.of("name", "a*"))).rootCause().hasMessageContaining("needs an owner");
        assertThatThrownBy(() -> rule(Map.of("owner", "a", "value", "b")))
                .rootCause()
                .hasMessageContaining("no property");
        assertThatThrownBy(() -> rule(Map.of("owner", "a", "user", "")))
                .rootCause()
                .hasMessageContaining("blank");
    }

    private static Optional<String> at(OwnerRule rule, String place) {
        return rule.ownerOf("t", List.of(place), Submission.UNKNOWN);
    }

    private static Submission by(String user, Map<String, String> properties) {
        return new Submission(user, "", properties);
    }

    private static OwnerRule rule(Map<String, String> fields) {
        return new Binder(new MapConfigurationPropertySource(fields)).bindOrCreate("", OwnerRule.class);
    }
}
