package dev.lakedoctor.web.analyses;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.json.Json;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.database.Database;
import dev.lakedoctor.web.database.StoredText;
import dev.lakedoctor.web.work.TimeLimit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

/** Makes analyses of runs that were read elsewhere. The sender is not trusted to have masked them. */
@Component
public final class ReceivedFacts {
    private static final AnalysisSpec SPEC =
            new AnalysisSpec(List.of(), false, false, null, AnalysisParameters.NONE, Map.of(), Map.of());

    private final Database database;
    private final TransactionTemplate transaction;
    private final AnalysisRunner runner;
    private final AnalysisResults results;
    private final TimeLimit timeLimit;

    ReceivedFacts(
            Database database,
            TransactionTemplate transaction,
            AnalysisRunner runner,
            AnalysisResults results,
            TimeLimit timeLimit) {
        this.database = database;
        this.transaction = transaction;
        this.runner = runner;
        this.results = results;
        this.timeLimit = timeLimit;
    }

    /**
     * The facts of one application's runs, masked by this release's rules.
     *
     * @throws BadInputException if the JSON is anything else
     */
    public static Facts read(JsonNode json) {
        Facts facts;
        try {
            facts = Json.read(StoredText.mask(json.toString()), Facts.class);
        } catch (RuntimeException malformed) {
            throw unusable(malformed);
        }
        if (facts.runs().isEmpty()
                || facts.runs().stream()
                        .anyMatch(run -> Stream.of(
                                        run.source(),
                                        run.application(),
                                        run.environment(),
                                        run.coverage(),
                                        run.totals())
                                .anyMatch(Objects::isNull))
                || !facts.tables().isEmpty()
                || !facts.logs().isEmpty()) {
            throw new BadInputException("'facts' must hold the runs of an event log, and no table or other log.");
        }
        return facts;
    }

    /**
     * Judges facts, and stores them as a finished analysis.
     *
     * @param claim called first in the same transaction, with the analysis's id. If it says false, nothing is stored
     */
    public Optional<UUID> store(String name, Facts facts, Predicate<UUID> claim) {
        String title = Words.clip(Secrets.mask(name), AnalysisParameters.LONGEST_NAME);
        Report report = timeLimit.reading(title, () -> {
            try {
                return runner.judge(facts, SPEC);
            } catch (RuntimeException incomplete) {
                throw unusable(incomplete);
            }
        });
        UUID id = UUID.randomUUID();
        try {
            return transaction.execute(status -> {
                if (!claim.test(id)) {
                    return Optional.empty();
                }
                database.update(
                        "insert into analyses (id, name, source, request, started_at) values (?, ?, ?, ?, now())",
                        id,
                        title,
                        Analysis.Channel.BACKFILL,
                        Json.write(SPEC));
                results.store(id, new AnalysisRunner.Result(facts, report, title));
                return Optional.of(id);
            });
        } catch (DataIntegrityViolationException unstorable) {
            throw unusable(unstorable);
        }
    }

    private static BadInputException unusable(RuntimeException cause) {
        String said = Secrets.mask(String.valueOf(cause.getMessage()))
                .lines()
                .findFirst()
                .orElse("");
        return new BadInputException(
                "'facts' are not as a backfill of this release or an earlier one sends them: " + Words.clip(said, 200));
    }
}
