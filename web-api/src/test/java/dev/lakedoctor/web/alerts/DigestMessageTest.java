package dev.lakedoctor.web.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lakedoctor.core.internal.json.Json;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class DigestMessageTest {
    @Test
    void aStoredDigestGivesTheWasteAndWhatEachFixSaves() {
        String waste = """
                {"subject": "orders", "title": "Stage 3 spills", "coreHours": 40, "price": 12, "currency": "USD", "basis": ""}""";
        String digest = """
                {"event": "digest", "owner": "payments", "from": "2026-03-02T08:00:00Z", "to": "2026-03-09T08:00:00Z",
                 "open": {"total": 0, "items": []}, "opened": {"total": 0, "items": []}, "resolved": {"total": 0, "items": []},
                 "costs": {"totals": {"runs": 7, "uncostedRuns": 2, "paidCoreHours": 90, "waste": %s}, "remedies": [%s],
                   "fixes": [{"subject": {"kind": "job", "name": "clicks"},
                     "fix": {"title": "Stage 1 is skewed", "outcome": "worked", "saving": {"coreHours": 15}}}]}}""".formatted(waste, waste);
        assertThat(DigestMessage.of(UUID.randomUUID(), Json.read(digest, Digest.class))
                        .paragraphs())
                .contains(
                        "Open findings: none",
                        "Waste: 40 core-hours (12.00 USD). 7 runs paid for 90 core-hours, and the cost of 2 more is not known."
                                + "\n- 40 core-hours (12.00 USD) in orders: Stage 3 spills",
                        "Fixes: 1\n- Worked in clicks, and saves 15 core-hours a run: Stage 1 is skewed");
    }
}
